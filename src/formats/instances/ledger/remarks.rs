//! What a reader tells the user about a ledger that it has taken.

use serde::Serialize;

use crate::formats::io::error::first_few;
use crate::formats::io::{ReadError, Text};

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
    /// Warns that the rows on these lines are skipped, if there are any, with words around their numbers.
    pub(super) fn skip(&mut self, text: &Text, before: &str, numbers: &[usize], after: &str) {
        let warning = || text.error(format!("skipped {before}{}{after}", lines(numbers)));
        self.warnings.extend((!numbers.is_empty()).then(warning));
    }
}

/// "line 4", or "lines 4, 9 and 12".
pub(super) fn lines(numbers: &[usize]) -> String {
    let named = first_few(numbers.iter().map(usize::to_string), 8);
    format!("line{} {named}", if numbers.len() == 1 { "" } else { "s" })
}
