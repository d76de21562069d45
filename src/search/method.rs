//! The names of the ways to search.

use std::fmt;

use crate::error::Error;
use crate::human::quoted;
use crate::message::Setting;

/// A way to search, by its name in the command. Each problem has some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "formats", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Method {
    /// The fastest way that the problem has, which may be several in turn.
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
    /// Simulated annealing, on the landscape of local search.
    Anneal,
}

impl Method {
    pub(crate) const ALL: [Self; 10] = [
        Self::Auto,
        Self::Repair,
        Self::MinConflicts,
        Self::Anneal,
        Self::Backtrack,
        Self::Textbook,
        Self::Construct,
        Self::Sat,
        Self::Dynamic,
        Self::MeetInTheMiddle,
    ];

    pub(crate) const LOCAL: &[Self] = &[Self::Repair, Self::MinConflicts, Self::Anneal];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Repair => "repair",
            Self::MinConflicts => "min-conflicts",
            Self::Anneal => "anneal",
            Self::Backtrack => "backtrack",
            Self::Textbook => "textbook",
            Self::Construct => "construct",
            Self::Sat => "sat",
            Self::Dynamic => "dynamic",
            Self::MeetInTheMiddle => "meet-in-the-middle",
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::Auto => "The fastest way that the problem has",
            Self::Repair => "The problem's tuned local search",
            Self::MinConflicts => "The classic heuristic, step for step",
            Self::Backtrack => "The generic engine on the problem's best tree",
            Self::Textbook => "The generic engine on the plain tree of the books",
            Self::Construct => "A formula, without search",
            Self::Sat => "Clause learning",
            Self::Anneal => "Simulated annealing",
            Self::Dynamic => "Dynamic programming",
            Self::MeetInTheMiddle => "Joins the sums of two halves",
        }
    }

    /// Local search can find a solution but never prove that there is none.
    pub(crate) fn is_local(self) -> bool {
        Self::LOCAL.contains(&self)
    }

    /// Whether the method is the generic engine on one tree.
    pub(crate) fn is_tree(self) -> bool {
        matches!(self, Self::Backtrack | Self::Textbook)
    }
}

impl std::str::FromStr for Method {
    type Err = Error;

    /// Reads the name that it prints as.
    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|method| method.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::refused(format!("there is no method {}; there are {names}", quoted(name)))
        })
    }
}

impl From<Method> for Setting {
    fn from(method: Method) -> Self {
        Self::METHOD.word(method)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
