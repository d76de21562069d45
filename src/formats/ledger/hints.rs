//! What the user says about a ledger, where the file leaves it open.

use super::amount::Mark;
use super::vocabulary::Side;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// A name, or a number from 1.
    pub(crate) column: Option<String>,
    pub(crate) mark: Option<Mark>,
    pub(crate) negative: Option<Side>,
}

impl Hints {
    pub(super) fn column_number(&self) -> Option<usize> {
        self.column.as_ref()?.trim().parse().ok()
    }

    pub(super) fn names(&self, name: &str) -> bool {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        !name.is_empty() && self.column.as_ref().is_some_and(|wanted| plain(wanted) == plain(name))
    }
}
