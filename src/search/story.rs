//! One step of a search in words, for whoever watches it.

pub(crate) use super::tree::Namer;
use super::tree::Node;

/// What a step did, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Story {
    pub(crate) kind: Kind,
    /// The choice or the move.
    pub(crate) action: String,
    /// Why the node was pruned, or why the move was taken or left. It may be empty.
    pub(crate) reason: String,
    /// The levels that backtracking went up before this choice.
    pub(crate) backtracks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Checked(Node),
    Started,
    Moved,
    Stayed,
}

impl Story {
    pub(crate) fn new(kind: Kind, action: String, reason: String) -> Self {
        Self { kind, action, reason, backtracks: 0 }
    }
}
