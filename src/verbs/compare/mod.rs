//! Every method on one problem, beside what exhaustive search knows of it.

mod agreement;
mod census;
mod contest;

use std::hash::Hash;

pub(crate) use self::census::Census;
use self::contest::Contest;
pub use self::contest::{Attempt, Entrant};
use super::{AnyProblem, AnySolution, Fingerprint, Problem, VerbKind};
use crate::error::Error;
use crate::human::grouped;
use crate::message::{Message, Setting};
use crate::search::Search;
use crate::search::count::Count;

const MOST_RUNS: u64 = 1_000_000;

/// What [`compare`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The runs of each method that takes the problem. With an objective, the best answers come first, and then the quickest.
    pub entrants: Vec<Entrant>,
    pub(crate) census: Census,
}

impl Comparison {
    /// The runs of each method in the command and in Python, unless more or fewer are asked for.
    pub const RUNS: u64 = 10;

    /// The number of solutions, if they could be counted in a few seconds.
    pub fn count(&self) -> Option<&Count> {
        match &self.census {
            Census::Counted { count, .. } => Some(count),
            Census::Estimated(_) | Census::Unknown(_) => None,
        }
    }

    pub(crate) fn admit(runs: u64) -> Result<(), Error> {
        if (1..=MOST_RUNS).contains(&runs) {
            return Ok(());
        }
        let words = format!("a comparison has 1 to {} runs", grouped(MOST_RUNS));
        Err(Message::new(words).see(Setting::RUNS).into())
    }

    pub(crate) fn of(
        problem: &dyn AnyProblem,
        fingerprint: Fingerprint,
        search: &Search,
        runs: u64,
    ) -> Result<Self, Error> {
        let census = Census::take(problem, fingerprint, search)?;
        let entrants = Contest { problem, fingerprint, census: &census, runs, search }.hold()?;
        agreement::check(&entrants, &census)?;
        Ok(Self { entrants, census })
    }
}

/// Runs every method of a problem with `runs` seeds, and checks that no two answers contradict each other.
/// Only methods that have finished a run can be said to agree.
///
/// The budgets of `search` are those of each run, and its time limit is shared among them. Where it
/// sets none, a run gets 10⁶ steps, 10⁶ nodes, 10⁵ clauses and 2 s.
pub fn compare<P: Problem<Solution: Hash>>(
    problem: &P,
    search: &Search,
    runs: u64,
) -> Result<Comparison, Error> {
    problem.admit(VerbKind::Compare, search.method)?;
    Comparison::admit(runs)?;
    Comparison::of(problem, AnySolution::fingerprint::<P::Solution>, &search.started(), runs)
}
