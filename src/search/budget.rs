//! Repeatable limits.

use super::Method;

/// Caps on counted work, summed over restarts. `u64::MAX` is no cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    pub(crate) steps: u64,
    pub(crate) nodes: u64,
    pub(crate) clauses: u64,
}

impl Budget {
    pub(crate) const UNLIMITED: Self = Self { steps: u64::MAX, nodes: u64::MAX, clauses: u64::MAX };

    pub(crate) fn caps_nodes(self) -> bool {
        self.nodes != u64::MAX
    }

    /// Whether it caps the kind of work that `method` does.
    pub(crate) fn caps(self, method: Method) -> bool {
        match method {
            Method::Sat => self.clauses != u64::MAX,
            _ if method.is_local() => self.steps != u64::MAX,
            _ => self.caps_nodes(),
        }
    }
}
