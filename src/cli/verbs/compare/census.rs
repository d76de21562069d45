//! What exhaustive search can say about an instance in a few seconds: its solutions, their number, or an estimate.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::cli::failure::Failure;
use crate::cli::instance::{Counting, Instance, Objective};
use crate::cli::verbs::estimate::Forecast;
use crate::search::backtrack::Listed;
use crate::search::count::{self, Count};
use crate::search::estimate::Probes;
use crate::search::{Budget, Event, Method, Outcome, Search, parallel};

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

pub(super) enum Census {
    Counted {
        count: Count,
        seconds: f64,
        /// The best value, where the count is of optimal solutions.
        optimum: Option<Value>,
        /// The fingerprints of all solutions, where they are few enough.
        solutions: Option<HashSet<u64>>,
    },
    Estimated(Box<Forecast>),
    /// Neither could be had, for this reason.
    Unknown(String),
}

impl Census {
    pub(super) fn take<I: Instance>(instance: &I, search: &Search) -> Result<Self, Failure> {
        search.tell(Event::Phase("counting"));
        let began = Instant::now();
        if let Ok((count, optimum)) =
            out_of_reach(count(instance, &allowed(search, COUNTING_TIME)))?
        {
            let seconds = began.elapsed().as_secs_f64();
            search.tell(Event::Phase("listing"));
            let is_wanted = instance.methods().iter().any(|method| method.is_local());
            let solutions = match count.to_u128() {
                Some(size @ 1..=MOST_LISTED) if is_wanted => {
                    out_of_reach(list(instance, size, &allowed(search, LISTING_TIME)))?.ok()
                }
                _ => None,
            };
            return Ok(Self::Counted { count, seconds, optimum, solutions });
        }
        search.tell(Event::Phase("estimating"));
        let forecast = out_of_reach(estimate(instance, &allowed(search, ESTIMATING_TIME)))?;
        Ok(forecast.map_or_else(Self::Unknown, |forecast| Self::Estimated(forecast.into())))
    }

    /// Whether it has a list that should hold a solution with this objective.
    pub(super) fn lists(&self, objective: Option<&Objective>) -> bool {
        let value = objective.map(|objective| &objective.best);
        matches!(self, Self::Counted { optimum, solutions: Some(_), .. } if optimum.as_ref() == value)
    }

    pub(super) fn solutions(&self) -> Option<&HashSet<u64>> {
        match self {
            Self::Counted { solutions, .. } => solutions.as_ref(),
            Self::Estimated(_) | Self::Unknown(_) => None,
        }
    }
}

/// Tells solutions apart by their text, which every method writes alike.
pub(super) fn fingerprint<I: Instance>(instance: &I, solution: &I::Solution) -> u64 {
    let (mut line, mut hasher) = (Vec::new(), DefaultHasher::new());
    // Writing to memory cannot fail.
    let _ = instance.write_line(solution, &mut line);
    hasher.write(&line);
    hasher.finish()
}

/// The budgets of the command are those of its runs, so the census has only a time.
fn allowed(search: &Search, most: Duration) -> Search {
    let share = search.time_left().map_or(most, |left| left.mul_f64(SHARE_OF_LIMIT));
    let mut own = search.at_most(most.min(share));
    own.budget = Budget::UNLIMITED;
    own
}

/// A refusal or a stop means that the next way must do. A bug is still a failure.
fn out_of_reach<T>(result: Result<T, Failure>) -> Result<Result<T, String>, Failure> {
    match result {
        Err(failure @ (Failure::Refused(_) | Failure::Stopped(_))) => Ok(Err(failure.to_string())),
        result => result.map(Ok),
    }
}

fn count(instance: &impl Instance, search: &Search) -> Result<(Count, Option<Value>), Failure> {
    let Counting { counter, objective, .. } = instance.counter(Method::Auto, search)?;
    let optimum = objective.map(|objective| objective.best);
    if let Some(count) = count::whole(&*counter, &search.at_most(FIRST_TRY)).solution() {
        return Ok((count, optimum));
    }
    let forecast = counter.core_seconds(search).map_or(0.0, |seconds| seconds.to_f64());
    let cores = search.threads.min(parallel::cores()) as f64;
    if search.time_left().is_some_and(|left| forecast > cores * left.as_secs_f64()) {
        return Err(Failure::refused("the count would take too long"));
    }
    Ok((answer(count::whole(&*counter, search).outcome)?, optimum))
}

fn list<I: Instance>(instance: &I, count: u128, search: &Search) -> Result<HashSet<u64>, Failure> {
    let mut solutions = HashSet::new();
    let listing = instance.list(Method::Auto, search, &mut |solution| {
        solutions.insert(fingerprint(instance, &solution));
        if solutions.len() as u128 > count {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    match listing.report.outcome {
        Outcome::Stopped(stop) => Err(stop.into()),
        Outcome::Solved(Listed::All) if solutions.len() as u128 == count => Ok(solutions),
        _ => {
            Err(Failure::Bug(format!("the list of solutions disagrees with their count, {count}")))
        }
    }
}

fn estimate(instance: &impl Instance, search: &Search) -> Result<Forecast, Failure> {
    let tree = instance.tree(Method::Backtrack, search)?;
    // One wide probe of a deep tree may take all the time, so narrow ones go first.
    let brief = search.at_most(search.time_left().unwrap_or(ESTIMATING_TIME) / 3);
    let narrow = tree.estimate(&brief, Probes::new(PROBES));
    let (sizes, width) = match tree.estimate(search, Probes::new(PROBES).width(WIDTH)).solution() {
        Some(sizes) => (sizes, WIDTH),
        None => (answer(narrow.outcome)?, 1),
    };
    Ok(Forecast::new(instance, &tree, sizes, width, Duration::from_millis(20), search))
}

fn answer<T>(outcome: Outcome<T>) -> Result<T, Failure> {
    match outcome {
        Outcome::Solved(answer) => Ok(answer),
        Outcome::Stopped(stop) => Err(stop.into()),
        Outcome::NoSolution => Err(Failure::refused("there is nothing to measure")),
    }
}
