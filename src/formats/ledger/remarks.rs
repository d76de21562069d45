//! What a reader tells the user about a ledger that it has taken.

use crate::formats::ReadError;
use crate::human::{grouped, listed};

#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    /// How it was understood.
    pub(crate) note: Option<String>,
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
