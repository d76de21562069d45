//! Every method on one problem, beside what exhaustive search knows of it.

mod agreement;
mod census;
mod contest;

pub(crate) use self::census::Census;
use self::contest::Contest;
pub use self::contest::{Attempt, Entrant};
use super::{AnyProblem, Problem, VerbKind};
use crate::error::Error;
use crate::human::grouped;
use crate::search::Search;
use crate::search::count::Count;
use crate::search::estimate::Estimate;

pub(crate) const MOST_RUNS: u64 = 1_000_000;

/// What [`compare`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The runs of each method that takes the problem.
    pub entrants: Vec<Entrant>,
    pub(crate) census: Census,
}

impl Comparison {
    /// The number of solutions, if they could be counted in a few seconds.
    pub fn count(&self) -> Option<&Count> {
        match &self.census {
            Census::Counted { count, .. } => Some(count),
            Census::Estimated(_) | Census::Unknown(_) => None,
        }
    }

    /// An estimate of the tree of [`Method::Backtrack`](crate::Method::Backtrack), if they could not.
    pub fn estimate(&self) -> Option<&Estimate> {
        match &self.census {
            Census::Estimated(forecast) => Some(&forecast.sizes),
            Census::Counted { .. } | Census::Unknown(_) => None,
        }
    }

    pub(crate) fn of(problem: &dyn AnyProblem, search: &Search, runs: u64) -> Result<Self, Error> {
        let census = Census::take(problem, search)?;
        let entrants = Contest { problem, census: &census, runs, search }.hold()?;
        agreement::check(&entrants, &census)?;
        Ok(Self { entrants, census })
    }
}

/// Runs every method of a problem with `runs` seeds, and checks that no two answers contradict each other.
/// Only methods that have [`finished`](Entrant::finished) a run can be said to agree.
///
/// The budgets of `search` are those of each run, and its time limit is shared among them. Where it
/// sets none, a run gets 10⁶ steps, 10⁶ nodes, 10⁵ clauses and 2 s.
pub fn compare(problem: &impl Problem, search: &Search, runs: u64) -> Result<Comparison, Error> {
    problem.admit(VerbKind::Compare, search.method)?;
    if !(1..=MOST_RUNS).contains(&runs) {
        return Err(Error::refused(format!("a comparison has 1 to {} runs", grouped(MOST_RUNS))));
    }
    Comparison::of(problem, &search.started(), runs)
}
