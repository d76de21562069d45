//! What exhaustive search can say about a problem in a few seconds: its solutions, their number,
//! or an estimate.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::error::Error;
use crate::message::Message;
use crate::platform::Instant;
use crate::search::backtrack::Listed;
use crate::search::count::Count;
use crate::search::estimate::Probes;
use crate::search::{Budget, Event, Halt, Meter, Method, Outcome, Search, count, parallel};
use crate::verbs::{AnyProblem, Bounds, Fingerprint, Forecast, Space};

/// The most time for each of counting, listing and estimating.
const COUNTING_TIME: Duration = Duration::from_secs(5);
const LISTING_TIME: Duration = Duration::from_secs(2);
const ESTIMATING_TIME: Duration = Duration::from_secs(1);
/// Under a time limit, each of them gets at most this share of what is left.
const SHARE_OF_LIMIT: f64 = 0.15;
/// A count gets this long before it is worth a forecast.
const FIRST_TRY: Duration = Duration::from_millis(100);
const MOST_LISTED: u128 = 1_000_000;
const WIDTH: usize = 200;
const PROBES: u64 = 100;

#[derive(Clone, Debug)]
pub(crate) enum Census {
    Counted {
        count: Count,
        seconds: f64,
        /// The best value, where the count is of optimal solutions.
        optimum: Option<i128>,
        /// The fingerprints of all solutions, where they are few enough.
        solutions: Option<HashSet<u64>>,
    },
    Estimated(Box<Forecast>),
    /// Neither could be had, for this reason.
    Unknown(Message),
}

impl Census {
    pub(super) fn take(
        problem: &dyn AnyProblem,
        fingerprint: Fingerprint,
        search: &Search,
    ) -> Result<Self, Error> {
        search.tell(Event::Phase("counting"));
        let (began, counting) = (Instant::now(), allowed(search, COUNTING_TIME));
        let space = match out_of_reach(Space::of(problem, &mut Meter::new(&counting)))? {
            Ok(space) => space,
            Err(reason) => return Ok(Self::Unknown(reason)),
        };
        if let Ok(count) = out_of_reach(count(space.problem(), &counting))? {
            let seconds = began.elapsed().as_secs_f64();
            let is_wanted = problem.usable_methods().iter().any(|method| method.is_local());
            let solutions = match count.to_u128() {
                Some(size @ 1..=MOST_LISTED) if is_wanted => {
                    out_of_reach(list(&space, fingerprint, size, &allowed(search, LISTING_TIME)))?
                        .ok()
                }
                _ => None,
            };
            let optimum = space.bounds.map(|bounds| bounds.best);
            return Ok(Self::Counted { count, seconds, optimum, solutions });
        }
        search.tell(Event::Phase("estimating"));
        let forecast = out_of_reach(estimate(space.problem(), &allowed(search, ESTIMATING_TIME)))?;
        Ok(forecast.map_or_else(Self::Unknown, |forecast| Self::Estimated(forecast.into())))
    }

    /// Whether it has a list that should hold a solution with these bounds.
    pub(super) fn lists(&self, bounds: Option<&Bounds>) -> bool {
        let best = bounds.map(|bounds| bounds.best);
        matches!(self, Self::Counted { optimum, solutions: Some(_), .. } if *optimum == best)
    }

    pub(crate) fn solutions(&self) -> Option<&HashSet<u64>> {
        match self {
            Self::Counted { solutions, .. } => solutions.as_ref(),
            Self::Estimated(_) | Self::Unknown(_) => None,
        }
    }
}

/// The caller's budgets are those of its runs, so the census has only a time.
fn allowed(search: &Search, most: Duration) -> Search {
    let share = search.time_left().map_or(most, |left| left.mul_f64(SHARE_OF_LIMIT));
    let mut own = search.at_most(most.min(share));
    own.budget = Budget::UNLIMITED;
    own
}

/// A refusal or a stop means that the next way must do. A bug is still an error.
fn out_of_reach<T>(result: Result<T, Halt>) -> Result<Result<T, Message>, Error> {
    match result {
        Err(Halt::Failed(bug @ Error::Bug(_))) => Err(bug),
        Err(Halt::Failed(Error::Refused(reason))) => Ok(Err(reason)),
        result => Ok(result.map_err(Message::new)),
    }
}

fn count(problem: &dyn AnyProblem, search: &Search) -> Result<Count, Halt> {
    let counter = problem.counting(Method::Auto, &mut Meter::new(search))?.counter;
    if let Some(count) = count::whole(&*counter, &search.at_most(FIRST_TRY)).solution() {
        return Ok(count);
    }
    let forecast = counter.core_seconds(search).map_or(0.0, |seconds| seconds.to_f64());
    let cores = search.threads.min(parallel::cores()) as f64;
    if search.time_left().is_some_and(|left| forecast > cores * left.as_secs_f64()) {
        return Err(Halt::refused("the count would take too long"));
    }
    answer(count::whole(&*counter, search).outcome)
}

fn list(
    space: &Space<'_>,
    fingerprint: Fingerprint,
    count: u128,
    search: &Search,
) -> Result<HashSet<u64>, Halt> {
    let mut solutions = HashSet::new();
    let listing = space.list(Method::Auto, &mut Meter::new(search), &mut |solution| {
        solutions.insert(fingerprint(&solution));
        let is_over = solutions.len() as u128 > count;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    match listing.outcome {
        Outcome::Stopped(stop) => Err(stop.into()),
        Outcome::Solved(Listed::All) if solutions.len() as u128 == count => Ok(solutions),
        _ => {
            Err(Error::Bug(format!("the list of solutions disagrees with their count, {count}"))
                .into())
        }
    }
}

fn estimate(problem: &dyn AnyProblem, search: &Search) -> Result<Forecast, Halt> {
    let tree = problem.shape(Method::Backtrack, search)?;
    // One wide probe of a deep tree may take all the time, so narrow ones go first.
    let brief = search.at_most(search.time_left().unwrap_or(ESTIMATING_TIME) / 3);
    let narrow = tree.estimate(&brief, Probes::new(PROBES));
    let (sizes, width) = match tree.estimate(search, Probes::new(PROBES).width(WIDTH)).solution() {
        Some(sizes) => (sizes, WIDTH),
        None => (answer(narrow.outcome)?, 1),
    };
    Ok(Forecast::new(problem, &tree, sizes, width, Duration::from_millis(20), search))
}

fn answer<T>(outcome: Outcome<T>) -> Result<T, Halt> {
    match outcome {
        Outcome::Solved(answer) => Ok(answer),
        Outcome::Stopped(stop) => Err(stop.into()),
        Outcome::NoSolution => Err(Halt::refused("there is nothing to measure")),
    }
}
