//! How a search ended, and what it cost.

use std::ops::{Add, AddAssign, Sub};

use crate::error::Error;
use crate::message::Message;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<S> {
    /// It found this answer.
    Solved(S),
    /// It proved that there is no solution. Local search never says so.
    NoSolution,
    /// It was stopped before it knew.
    Stopped(Stop),
}

impl<S> Outcome<S> {
    /// The answer, if there is one.
    pub fn solution(self) -> Option<S> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::NoSolution | Self::Stopped(_) => None,
        }
    }

    pub(crate) fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T> {
        match self {
            Self::Solved(solution) => Outcome::Solved(convert(solution)),
            Self::NoSolution => Outcome::NoSolution,
            Self::Stopped(stop) => Outcome::Stopped(stop),
        }
    }

    /// The outcome of a complete search that passed its stops up with `?`.
    pub(crate) fn of(result: Result<Option<S>, Stop>) -> Self {
        match result {
            Ok(Some(solution)) => Self::Solved(solution),
            Ok(None) => Self::NoSolution,
            Err(stop) => Self::Stopped(stop),
        }
    }
}

/// Why a search was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// A budget of steps, nodes or clauses was spent.
    #[error("the budget ran out")]
    Budget,
    /// The time limit passed.
    #[error("the time limit passed")]
    Time,
    /// The interrupt flag was raised.
    #[error("the search was interrupted")]
    Interrupted,
    /// The answer may lie among values that are too large for a model.
    #[error("the range of a model's values ran out")]
    Range,
    /// The solution met [`Search::good_enough`](crate::Search::good_enough) or
    /// [`Search::gap`](crate::Search::gap), or its listener asked for no more.
    #[error("the solution was good enough")]
    Enough,
}

/// What ends work early: a limit, or an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<Message> for Halt {
    fn from(message: Message) -> Self {
        Self::Failed(message.into())
    }
}

impl Halt {
    pub(crate) fn refused(cause: impl std::fmt::Display) -> Self {
        Error::refused(cause).into()
    }
}

/// The work that a search did. The same seed gives the same numbers on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Repair steps after the start, summed over restarts.
    pub steps: u64,
    /// Times that the search began again.
    pub restarts: u64,
    /// Tree nodes tested, the root included.
    pub checked: u64,
    /// Tree nodes found promising, the root included.
    pub nodes: u64,
    /// Clauses learnt.
    pub clauses: u64,
    /// Placements tried while building the starts of a local search.
    pub tries: u64,
    /// The conflicts of a local search after its first start.
    pub(crate) conflicts_at_start: Option<u64>,
    /// The conflicts of a local search at its end.
    pub conflicts: Option<u64>,
}

impl Stats {
    fn zip(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self {
            steps: combine(self.steps, other.steps),
            restarts: combine(self.restarts, other.restarts),
            checked: combine(self.checked, other.checked),
            nodes: combine(self.nodes, other.nodes),
            clauses: combine(self.clauses, other.clauses),
            tries: combine(self.tries, other.tries),
            ..self
        }
    }
}

impl Add for Stats {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            conflicts_at_start: self.conflicts_at_start.or(other.conflicts_at_start),
            conflicts: other.conflicts.or(self.conflicts),
            ..self.zip(other, u64::saturating_add)
        }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Stats {
    type Output = Self;
    fn sub(self, earlier: Self) -> Self {
        self.zip(earlier, u64::saturating_sub)
    }
}

/// An engine's outcome with its work, from which a verb makes its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) struct Report<S> {
    pub(crate) outcome: Outcome<S>,
    pub(crate) stats: Stats,
}

impl<S> Report<S> {
    pub(crate) fn new(outcome: Outcome<S>, stats: Stats) -> Self {
        Self { outcome, stats }
    }

    pub(crate) fn solution(self) -> Option<S> {
        self.outcome.solution()
    }
}
