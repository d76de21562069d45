//! A ledger once it is read.

use super::amount::Mark;
use super::remarks::Remarks;
use crate::problems::subset::Decimal;

/// One item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Its line, if it comes from a file.
    pub(crate) line: Option<usize>,
    pub(crate) label: Box<str>,
    pub(crate) amount: Decimal,
}

impl From<Decimal> for Row {
    fn from(amount: Decimal) -> Self {
        Self { line: None, label: Box::default(), amount }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) rows: Vec<Row>,
    /// `None` if no amount shows one.
    pub(crate) mark: Option<Mark>,
    pub(crate) remarks: Remarks,
}

impl Ledger {
    /// The most decimals that an amount has.
    pub(crate) fn scale(&self) -> u32 {
        self.rows.iter().map(|row| row.amount.scale).max().unwrap_or(0)
    }
}
