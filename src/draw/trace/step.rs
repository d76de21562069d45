//! One step of a trace.

use std::fmt;

use crate::search::story::{Kind, Node, Prospects, Story};
use crate::search::{Level, Stats};

/// A node that backtracking has checked, or a start or a move of local search. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The work so far.
    pub stats: Stats,
    /// The unfinished solution, if it has at most 500 numbers: columns, colours, a route, items, cells or
    /// letters. `u32::MAX` is an empty row, a bare vertex, or the end of one of a route's separate paths.
    /// A pruned node is as it would have been, or else as its parent.
    /// Until its last step, local search for a circuit leaves out the vertices whose edges are forced.
    pub state: Option<Vec<u32>>,
    pub(crate) level: Level,
    pub(super) story: Story,
}

impl Step {
    /// `promising`, `pruned` or `solution` for a node, and `start`, `move` or `stay` for local search.
    pub fn kind(&self) -> &'static str {
        match self.story.kind {
            Kind::Checked(Node::Open) => "promising",
            Kind::Checked(Node::Pruned) => "pruned",
            Kind::Checked(Node::Solution) => "solution",
            Kind::Started => "start",
            Kind::Moved => "move",
            Kind::Stayed => "stay",
        }
    }

    /// The choice or the move.
    pub fn action(&self) -> &str {
        &self.story.action
    }

    /// Why the node was pruned, or why the move was taken or left. It may be empty.
    pub fn reason(&self) -> &str {
        &self.story.reason
    }

    /// The levels that backtracking went up before this choice.
    pub fn backtracks(&self) -> usize {
        self.story.backtracks
    }

    /// The depth of a node.
    pub fn depth(&self) -> Option<usize> {
        match self.level {
            Level::Depth(depth) | Level::Pruned(depth) => Some(depth),
            Level::Conflicts(_) => None,
        }
    }

    /// What local search has left to remove.
    pub fn conflicts(&self) -> Option<u64> {
        if let Level::Conflicts(conflicts) = self.level { Some(conflicts) } else { None }
    }

    /// The row that min-conflicts has chosen in, on a board of up to 128 queens.
    pub fn prospects(&self) -> Option<&Prospects> {
        self.story.prospects.as_ref()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.story.fmt(f)
    }
}
