//! What a verb found out.

use std::fmt::{self, Display};

use super::Improvement;
use crate::message::Message;
use crate::search::optimiser::Objective;
use crate::search::repair::Cut;
use crate::search::{Method, Outcome, Stats, Stop, optimiser};

/// What a verb found out about a problem, and what that cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Answer<S> {
    /// A solution, a count or an estimate; a proof that there is no solution; or a limit.
    pub outcome: Outcome<S>,
    /// The method that answered. It stays [`Method::Auto`] only where no single one did.
    pub method: Method,
    /// All the work, that of finding an optimum first included.
    pub stats: Stats,
    /// How good the solutions are, where the problem has an objective.
    pub bounds: Option<Bounds>,
    /// From [`solve`](crate::solve), each better solution of an optimisation in turn. The last is the answer's own.
    pub improvements: Vec<Improvement>,
    /// What that optimised, whether it found a solution or not.
    pub(crate) objective: Option<Objective>,
    /// How many values of the problem's start the solution has changed, if there is a start.
    pub changes: Option<u64>,
    /// The names of a model's [preferences](crate::model::Model::prefer) that the solution does not meet.
    pub broken: Vec<String>,
    /// Why there is no solution, where the outcome says so.
    pub reason: Option<Reason>,
    /// Where a limit left the local search of a [landscape](crate::repair), or of a queens board, which
    /// can [start](crate::Queens::start) from there again.
    pub state: Option<S>,
    pub(crate) details: Vec<Detail>,
}

/// Why a problem has no solution. It prints as a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    /// What rules every solution out, such as a cut vertex. Without one, a complete search found none.
    pub(crate) obstacle: Option<String>,
}

/// Where an optimisation got to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The value of the best solution that was found.
    pub best: i128,
    /// No solution is better than this. It is an end of its type where nothing is proved.
    pub(crate) bound: i128,
    /// Whether it is proved that none is better.
    pub optimal: bool,
    /// What the values measure, such as "colours".
    pub(crate) unit: &'static str,
    /// What ended the search before the two met.
    pub(crate) stop: Option<Stop>,
    /// The two as decimals, where they are amounts.
    pub(crate) written: Option<[String; 2]>,
}

/// What only some problems have to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// A line for the summary.
    Remark(String),
    /// A line that points to a setting.
    Advice(Message),
    /// Why the answer is open, though no limit of the search has cut it.
    Caveat(String),
    /// What an exhausted search has shown, in the problem's own words.
    Shown(Message),
    /// Whether no other solution is as good, if that is known.
    Unique(Option<bool>),
    /// A subset's sum.
    Total(String),
    /// How far that is from the target.
    Distance(String),
    /// The sums on either side of a target that none meets.
    Closest { below: Option<String>, above: Option<String> },
}

impl<S> Answer<S> {
    /// The solution, the count or the estimate, if there is one.
    pub fn solution(self) -> Option<S> {
        self.outcome.solution()
    }

    /// Whether the solution is the only one. Sudoku and subset sum find that out where they can.
    pub fn is_unique(&self) -> Option<bool> {
        self.details.iter().find_map(|detail| match detail {
            Detail::Unique(is_unique) => *is_unique,
            _ => None,
        })
    }

    /// Whether it ended before it knew: without a solution or a proof, or with one that may not be good enough.
    pub fn is_cut(&self) -> bool {
        matches!(self.outcome, Outcome::Stopped(_))
            || self.bounds.as_ref().is_some_and(|it| !it.optimal && it.stop != Some(Stop::Enough))
    }

    /// For an answer of [`solve`](crate::solve) with an objective, whether a greater value is better.
    pub fn is_maximised(&self) -> Option<bool> {
        self.objective.map(|objective| objective.sense == optimiser::Sense::Maximise)
    }

    /// After [`Stop::Range`], the variable of a model that needs bounds for the answer to be settled.
    pub fn caveat(&self) -> Option<&str> {
        self.details.iter().find_map(|detail| match detail {
            Detail::Caveat(caveat) => Some(caveat.as_str()),
            _ => None,
        })
    }

    /// The answer of a complete search that passed its stops up with `?`. The verb adds the work.
    pub(crate) fn of(method: Method, result: Result<Option<S>, Stop>) -> Self {
        let reason = matches!(result, Ok(None)).then(Reason::default);
        let (outcome, stats) = (Outcome::of(result), Stats::default());
        let (bounds, changes, broken, state, details) = (None, None, Vec::new(), None, Vec::new());
        let (improvements, objective) = (Vec::new(), None);
        Self {
            outcome,
            method,
            stats,
            bounds,
            improvements,
            objective,
            changes,
            broken,
            reason,
            state,
            details,
        }
    }

    pub(crate) fn solved(method: Method, solution: S) -> Self {
        Self::of(method, Ok(Some(solution)))
    }

    pub(crate) fn local(method: Method, result: Result<S, Cut<S>>) -> Self {
        match result {
            Ok(solution) => Self::solved(method, solution),
            Err(Cut { stop, state }) => Self { state, ..Self::of(method, Err(stop)) },
        }
    }

    /// A proof about the problem, without a search.
    pub(crate) fn none(method: Method, obstacle: impl Display) -> Self {
        Self {
            reason: Some(Reason { obstacle: Some(obstacle.to_string()) }),
            ..Self::of(method, Ok(None))
        }
    }

    pub(crate) fn with(mut self, details: impl IntoIterator<Item = Detail>) -> Self {
        self.details.extend(details);
        self
    }

    pub(crate) fn as_ref(&self) -> Answer<&S> {
        Answer {
            outcome: match &self.outcome {
                Outcome::Solved(solution) => Outcome::Solved(solution),
                Outcome::NoSolution => Outcome::NoSolution,
                &Outcome::Stopped(stop) => Outcome::Stopped(stop),
            },
            bounds: self.bounds.clone(),
            improvements: self.improvements.clone(),
            objective: self.objective,
            broken: self.broken.clone(),
            reason: self.reason.clone(),
            state: self.state.as_ref(),
            details: self.details.clone(),
            method: self.method,
            stats: self.stats,
            changes: self.changes,
        }
    }

    pub(crate) fn map<T>(self, mut convert: impl FnMut(S) -> T) -> Answer<T> {
        Answer {
            outcome: self.outcome.map(&mut convert),
            state: self.state.map(convert),
            method: self.method,
            stats: self.stats,
            bounds: self.bounds,
            improvements: self.improvements,
            objective: self.objective,
            changes: self.changes,
            broken: self.broken,
            reason: self.reason,
            details: self.details,
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            self.obstacle.as_deref().unwrap_or("the search proved that there is no solution"),
        )
    }
}

impl Bounds {
    /// The unit of a search for the fewest changes that has no other objective.
    pub(crate) const CHANGES: &'static str = "changes";

    /// It is proved that no solution is better than this. There is none if the objective may go on without end.
    pub fn proved_bound(&self) -> Option<i128> {
        Some(self.bound).filter(|bound| !matches!(*bound, i128::MIN | i128::MAX))
    }

    /// The most by which the best value can miss the optimum, as a fraction of that value, or of 1 if it is 0.
    pub fn gap(&self) -> Option<f64> {
        self.proved_bound().map(|bound| optimiser::gap(self.best, bound))
    }

    pub(crate) fn new<V: optimiser::Value>(
        found: optimiser::Bounds<V>,
        unit: &'static str,
    ) -> Self {
        let [best, bound] = [found.best(), found.bound()].map(V::widened);
        let (optimal, stop) = (found.proved().is_some(), found.stop());
        Self { best, bound, optimal, unit, stop, written: None }
    }

    /// A value with the bound on it, if there is one.
    pub(crate) fn between(best: i128, bound: Option<i128>, unit: &'static str) -> Self {
        let (optimal, bound) = (bound == Some(best), bound.unwrap_or(i128::MIN));
        Self { best, bound, optimal, unit, stop: None, written: None }
    }

    pub(crate) fn proved(optimum: optimiser::Proved<u32>, unit: &'static str) -> Self {
        let best = optimum.value().into();
        Self::between(best, Some(best), unit)
    }
}
