//! The runs of each method, and whether their answers agree.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::census::{Census, fingerprint};
use crate::cli::failure::Failure;
use crate::cli::instance::{Found, Instance, Objective};
use crate::cli::job::Run;
use crate::cli::verbs::rejected;
use crate::rng;
use crate::search::count::Count;
use crate::search::{Budget, Event, Method, Outcome, Search, Stats, Status, Stop, parallel};

const DEFAULT_BUDGET: Budget = Budget { steps: 1_000_000, nodes: 1_000_000, clauses: 100_000 };
/// A run's time, where the user has set neither a limit nor that method's budget.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// The time for checking a solution after the run's own is up.
const GRACE: Duration = Duration::from_millis(200);

/// One method in the comparison.
pub(super) struct Entrant {
    pub(super) method: Method,
    /// Its runs, or why it does not apply to this instance.
    pub(super) runs: Result<Vec<Attempt>, String>,
}

pub(super) struct Attempt {
    pub(super) status: Status,
    pub(super) stats: Stats,
    pub(super) seconds: f64,
    pub(super) objective: Option<Objective>,
    /// Of a solution that the census should have listed.
    pub(super) fingerprint: Option<u64>,
}

impl Entrant {
    pub(super) fn attempts(&self) -> &[Attempt] {
        self.runs.as_deref().unwrap_or_default()
    }

    pub(super) fn is_short_of(&self, runs: u64) -> bool {
        self.runs.as_ref().is_ok_and(|done| (done.len() as u64) < runs)
    }
}

impl Attempt {
    /// Whether a limit ended it, even if with a solution in hand.
    pub(super) fn is_cut(&self) -> bool {
        self.status.is_cut() || self.objective.as_ref().is_some_and(|goal| goal.best != goal.bound)
    }
}

pub(super) struct Contest<'a, I> {
    pub(super) instance: &'a I,
    pub(super) census: &'a Census,
    pub(super) runs: u64,
    pub(super) run: &'a Run<'a>,
}

impl<I: Instance> Contest<'_, I> {
    pub(super) fn hold(&self) -> Result<Vec<Entrant>, Failure> {
        let methods = self.instance.methods();
        let entrants = methods.iter().enumerate().map(|(place, &method)| {
            let runs = match self.race(method, methods.len() - place) {
                Err(Failure::Refused(reason)) => Err(reason),
                runs => Ok(runs?),
            };
            Ok(Entrant { method, runs })
        });
        entrants.collect()
    }

    /// All runs of one method, each on one thread. A time limit is shared among the runs to come.
    fn race(&self, method: Method, methods_left: usize) -> Result<Vec<Attempt>, Failure> {
        let search = self.run.search;
        search.tell(Event::Phase(method.name()));
        let threads = search.threads.min(parallel::cores());
        let rounds = self.runs.div_ceil(threads as u64) * methods_left as u64;
        let time = search.time_left().map(|left| left.mul_f64(0.9 / rounds as f64));
        let time = time.or((!self.has_own_budget(method)).then_some(DEFAULT_TIME));
        let done = AtomicU64::new(0);
        let attempts = parallel::map(threads, 1..=self.runs, |number| {
            search.proceed().ok()?;
            let attempt = self.attempt(method, &self.settings(number, time));
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            search.tell(Event::Progress(done as f64 / self.runs as f64));
            Some(attempt).filter(|_| search.proceed() != Err(Stop::Interrupted))
        });
        attempts.into_iter().flatten().collect()
    }

    fn has_own_budget(&self, method: Method) -> bool {
        let settings = &self.run.plan.settings;
        match method {
            Method::Sat => settings.max_clauses.is_some(),
            _ if method.is_local() => settings.max_steps.is_some(),
            _ => settings.max_nodes.is_some(),
        }
    }

    fn settings(&self, number: u64, time: Option<Duration>) -> Search {
        let (search, given) = (self.run.search, &self.run.plan.settings);
        let seed = rng::short_seed(rng::derive(search.seed, "compare", number));
        let mut own = search.clone().seed(seed).threads(1).observed(None);
        own.budget = Budget {
            steps: given.max_steps.unwrap_or(DEFAULT_BUDGET.steps),
            nodes: given.max_nodes.unwrap_or(DEFAULT_BUDGET.nodes),
            clauses: given.max_clauses.unwrap_or(DEFAULT_BUDGET.clauses),
        };
        time.map_or(own.clone(), |time| own.at_most(time))
    }

    fn attempt(&self, method: Method, search: &Search) -> Result<Attempt, Failure> {
        let began = Instant::now();
        let Found { report, objective, .. } = match self.instance.solve(method, search) {
            Err(Failure::Stopped(stop)) => Found::stopped(method, stop),
            found => found?,
        };
        let (status, solution) = match report.outcome {
            Outcome::Solved(solution) => {
                match self.instance.check(&solution, &search.with_grace(GRACE)) {
                    Ok(Ok(())) => (Status::Solved, Some(solution)),
                    Ok(Err(violation)) => return Err(rejected(method, violation)),
                    Err(stop) => (stop.into(), None),
                }
            }
            Outcome::NoSolution => (Status::None, None),
            Outcome::Stopped(stop) => (stop.into(), None),
        };
        let seconds = began.elapsed().as_secs_f64();
        let is_listed = self.census.lists(objective.as_ref());
        let fingerprint =
            solution.filter(|_| is_listed).map(|found| fingerprint(self.instance, &found));
        Ok(Attempt { status, stats: report.stats, seconds, objective, fingerprint })
    }
}

/// Fails if two answers cannot both be true.
pub(super) fn check_agreement(entrants: &[Entrant], census: &Census) -> Result<(), Failure> {
    let all =
        || entrants.iter().flat_map(|e| e.attempts().iter().map(|attempt| (e.method, attempt)));
    let says =
        |status| all().find(|(_, attempt)| attempt.status == status).map(|(method, _)| method);
    let is_zero = match census {
        Census::Counted { count, .. } => Some(*count == Count::default()),
        Census::Estimated(_) | Census::Unknown(_) => None,
    };
    let is_stranger = |attempt: &Attempt| {
        attempt.fingerprint.zip(census.solutions()).is_some_and(|(own, all)| !all.contains(&own))
    };
    let spans: Vec<_> =
        all().filter_map(|(method, attempt)| Some((method, span(attempt)?))).collect();
    let highest_floor = spans.iter().max_by(|a, b| a.1[0].total_cmp(&b.1[0]));
    let lowest_ceiling = spans.iter().min_by(|a, b| a.1[1].total_cmp(&b.1[1]));
    let disagreement = match (says(Status::Solved), says(Status::None), is_zero) {
        (Some(finder), Some(denier), _) => {
            format!("{finder} finds a solution and {denier} proves that there is none")
        }
        (Some(finder), _, Some(true)) => format!("{finder} finds a solution and the count is 0"),
        (_, Some(denier), Some(false)) => {
            format!("{denier} proves that there is no solution and the count is not 0")
        }
        _ => match (
            all().find(|(_, attempt)| is_stranger(attempt)),
            highest_floor.zip(lowest_ceiling),
        ) {
            (Some((finder, _)), _) => {
                format!("{finder} finds a solution that the list of all solutions lacks")
            }
            (_, Some((a, b))) if a.1[0] > b.1[1] => {
                format!("{} and {} differ on the optimum", a.0, b.0)
            }
            _ => return Ok(()),
        },
    };
    Err(Failure::Bug(format!("the methods disagree: {disagreement}")))
}

/// The least and the most that the optimum can be, by one run.
fn span(attempt: &Attempt) -> Option<[f64; 2]> {
    let Objective { best, bound, .. } = attempt.objective.as_ref()?;
    let (best, bound) = (number(best)?, number(bound)?);
    Some([best.min(bound), best.max(bound)])
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entrant(
        method: Method,
        status: Status,
        span: Option<[u64; 2]>,
        fingerprint: u64,
    ) -> Entrant {
        let objective = span.map(|[best, bound]| Objective {
            best: best.into(),
            bound: bound.into(),
            unit: "",
            stop: None,
        });
        let attempt = Attempt {
            status,
            stats: Stats::default(),
            seconds: 0.0,
            objective,
            fingerprint: Some(fingerprint),
        };
        Entrant { method, runs: Ok(vec![attempt]) }
    }

    #[test]
    fn every_kind_of_disagreement_is_an_error() {
        let counted = |count: u64| Census::Counted {
            count: count.into(),
            seconds: 0.0,
            optimum: None,
            solutions: Some([7].into()),
        };
        let found = |span, fingerprint| entrant(Method::Repair, Status::Solved, span, fingerprint);
        let none = || entrant(Method::Sat, Status::None, None, 7);
        let message = |entrants: &[Entrant], census| {
            check_agreement(entrants, &census).unwrap_err().to_string()
        };
        assert!(
            message(&[found(None, 7), none()], Census::Unknown(String::new()))
                .contains("sat proves")
        );
        assert!(message(&[found(None, 7)], counted(0)).contains("the count is 0"));
        assert!(message(&[none()], counted(1)).contains("is not 0"));
        assert!(message(&[found(None, 8)], counted(1)).contains("lacks"));
        assert!(
            message(&[found(Some([5, 5]), 7), found(Some([4, 2]), 7)], counted(1))
                .contains("optimum")
        );
        assert!(
            check_agreement(&[found(Some([5, 5]), 7), found(Some([6, 2]), 7)], &counted(1)).is_ok()
        );
    }
}
