//! The names of the ways to search.

use std::fmt;

/// A way to search, as users name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cli", serde(rename_all = "kebab-case"))]
pub(crate) enum Method {
    /// The fastest way that the problem has.
    Auto,
    /// The problem's tuned local search.
    Repair,
    /// The classic heuristic, step for step.
    MinConflicts,
    /// The generic engine on the problem's best tree.
    Backtrack,
    /// The generic engine on the plain tree of the books.
    Textbook,
    /// A formula, without search.
    Construct,
    /// Clause learning.
    Sat,
    /// Dynamic programming.
    Dynamic,
    /// Joins the sums of two halves.
    MeetInTheMiddle,
}

impl Method {
    pub(crate) const ALL: [Self; 9] = [
        Self::Auto,
        Self::Repair,
        Self::MinConflicts,
        Self::Backtrack,
        Self::Textbook,
        Self::Construct,
        Self::Sat,
        Self::Dynamic,
        Self::MeetInTheMiddle,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Repair => "repair",
            Self::MinConflicts => "min-conflicts",
            Self::Backtrack => "backtrack",
            Self::Textbook => "textbook",
            Self::Construct => "construct",
            Self::Sat => "sat",
            Self::Dynamic => "dynamic",
            Self::MeetInTheMiddle => "meet-in-the-middle",
        }
    }

    /// Local search can find a solution but never prove that there is none.
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::Repair | Self::MinConflicts)
    }

    /// Whether the method is the generic engine on one tree.
    pub(crate) fn is_tree(self) -> bool {
        matches!(self, Self::Backtrack | Self::Textbook)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
