//! One step of a search in words, for whoever watches it.

use std::fmt;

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
    /// A few characters that name the choice in a drawing of the tree.
    pub(crate) label: String,
    pub(crate) prospects: Option<Prospects>,
}

/// The squares among which min-conflicts chose for the queen of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prospects {
    /// Her row, from 0.
    pub row: u32,
    /// Her column before the step.
    pub from: u32,
    /// The conflicts that she would have in each column.
    pub conflicts: Vec<u64>,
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
        Self { kind, action, reason, backtracks: 0, label: String::new(), prospects: None }
    }
}

impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, reason) = match self.kind {
            Kind::Checked(Node::Open) => ("↓", "promising"),
            Kind::Checked(Node::Pruned) => ("✗ pruned", &*self.reason),
            Kind::Checked(Node::Solution) => ("✓", "a solution"),
            Kind::Started => ("↻", &*self.reason),
            Kind::Moved => ("→", &*self.reason),
            Kind::Stayed => ("✗", &*self.reason),
        };
        let colon = if reason.is_empty() { "" } else { ": " };
        write!(f, "{sign} {}{colon}{reason}", self.action)
    }
}
