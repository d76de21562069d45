//! What the user says about a ledger, where the file leaves it open.

use super::amount::Mark;
use super::vocabulary::Side;
use crate::formats::io::table::header::is_called;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// A name, or a number from 1.
    pub(crate) column: Option<String>,
    /// Whether the first row of the table holds headings.
    pub(crate) header: Option<bool>,
    pub(crate) mark: Option<Mark>,
    pub(crate) negative: Option<Negative>,
    /// The one to keep, with commas between its spellings.
    pub(crate) currency: Option<String>,
    /// Whether the rows that may be totals or items are totals.
    pub(crate) skips_totals: Option<bool>,
    /// The decimals to round to.
    pub(crate) round: Option<u32>,
}

/// Which amounts are negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Negative {
    Side(Side),
    /// Those whose row has one of these in a column of marks.
    Flagged(Vec<String>),
    /// Only those that have a minus.
    Nothing,
}

impl From<&str> for Negative {
    fn from(typed: &str) -> Self {
        match typed {
            "debits" => Self::Side(Side::Debit),
            "credits" => Self::Side(Side::Credit),
            "none" => Self::Nothing,
            _ => Self::Flagged(typed.split(',').map(|value| value.trim().to_owned()).collect()),
        }
    }
}

impl Hints {
    /// Whether any says more than the decimal mark, and so applies only to a table.
    pub(crate) fn needs_table(&self) -> bool {
        self.column.is_some()
            || self.header.is_some()
            || self.negative.is_some()
            || self.currency.is_some()
            || self.skips_totals.is_some()
            || self.round.is_some()
    }

    pub(super) fn column_number(&self) -> Option<usize> {
        self.column.as_ref()?.trim().parse().ok()
    }

    pub(super) fn names(&self, name: &str) -> bool {
        self.column.as_ref().is_some_and(|wanted| is_called(name, wanted))
    }
}
