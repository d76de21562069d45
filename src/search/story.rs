//! One step of a search in words, for whoever watches it.

/// Gives what the user calls the vertex, item, amount or variable of a number.
pub(crate) type Namer<'a> = &'a dyn Fn(u32) -> String;

/// What the test of a node found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// No solution lies below it.
    Pruned,
    /// It is promising, and its children are to be tried.
    Open,
    /// It is a solution, and has no children.
    Solution,
}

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
