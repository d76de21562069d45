//! What a reader tells the user about a ledger that it has taken.

use serde::Serialize;

use crate::formats::io::ReadError;
use crate::human::{grouped, listed};

/// Where a file's amounts were found.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// `csv`, or `text` if no character parts the cells.
    pub(crate) format: &'static str,
    /// One column, or the debits and the credits.
    pub(crate) columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Column {
    Named(String),
    /// From 1.
    Numbered(usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub(crate) layout: Option<Layout>,
    pub(crate) warnings: Vec<ReadError>,
}

impl Remarks {
    pub(super) fn warn(&mut self, warning: ReadError) {
        self.warnings.push(warning);
    }
}

/// "line 4", or "lines 4, 9 and 12".
pub(super) fn lines(numbers: &[usize]) -> String {
    const NAMED: usize = 8;
    let more = (numbers.len() > NAMED).then(|| format!("{} more", grouped(numbers.len() - NAMED)));
    let named = numbers.iter().take(NAMED).map(usize::to_string).chain(more);
    format!("line{} {}", if numbers.len() == 1 { "" } else { "s" }, listed(named, "and"))
}
