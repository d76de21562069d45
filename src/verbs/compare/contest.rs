//! The runs of each method.

use std::cmp::Ordering::Equal;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::census::Census;
use crate::error::Error;
use crate::message::Message;
use crate::platform::Instant;
use crate::rng;
use crate::search::{Budget, Event, Method, Search, Stop, parallel};
use crate::verbs::checked::checked_solution;
use crate::verbs::{Answer, AnyProblem, Fingerprint};

const DEFAULT_BUDGET: Budget = Budget { steps: 1_000_000, nodes: 1_000_000, clauses: 100_000 };
/// A run's time, where the caller has set neither a limit nor that method's budget.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// One method in a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// The method.
    pub method: Method,
    /// Its runs in the order of their seeds, without those that a limit left no time for.
    pub attempts: Vec<Attempt>,
    /// Why it made none, if it refused the problem.
    pub refusal: Option<Message>,
}

impl Entrant {
    /// The median value of its runs, as [`Bounds::best`](crate::Bounds::best) has it, if most have a solution.
    pub fn median_best(&self) -> Option<f64> {
        let cost = self.median_of(Attempt::cost).filter(|cost| cost.is_finite())?;
        Some(self.attempts[0].sign() * cost)
    }

    /// The median time until a run had its last solution.
    pub(crate) fn seconds_to_best(&self) -> Option<f64> {
        let found =
            |it: &Attempt| it.answer.improvements.last().map_or(f64::INFINITY, |it| it.seconds);
        self.median_of(found).filter(|seconds| seconds.is_finite())
    }

    fn median_of(&self, figure: fn(&Attempt) -> f64) -> Option<f64> {
        let mut figures = Vec::from_iter(self.attempts.iter().map(figure));
        figures.sort_unstable_by(f64::total_cmp);
        Some(figures.get(figures.len() / 2)?.midpoint(figures[(figures.len() - 1) / 2]))
    }

    /// Less is better: the answer, then the time to finish, and then that to find the answer.
    fn standing(&self) -> [f64; 3] {
        let finishing = |it: &Attempt| if it.answer.is_cut() { f64::INFINITY } else { it.seconds };
        [self.median_of(Attempt::cost), self.median_of(finishing), self.seconds_to_best()]
            .map(|figure| figure.unwrap_or(f64::INFINITY))
    }

    /// The runs that ended with a solution or a proof, and where there is an objective, with its optimum.
    pub(crate) fn finished(&self) -> usize {
        self.attempts.iter().filter(|attempt| !attempt.answer.is_cut()).count()
    }
}

/// One run in a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// What it found, without the solution.
    pub answer: Answer<()>,
    /// The time of the search and its check.
    pub seconds: f64,
    /// Of a solution that the census should have listed.
    pub(crate) fingerprint: Option<u64>,
}

impl Attempt {
    pub(crate) fn sign(&self) -> f64 {
        if self.answer.is_maximised() == Some(true) { -1.0 } else { 1.0 }
    }

    /// Its value, so that less is better.
    pub(crate) fn cost(&self) -> f64 {
        self.answer.bounds.as_ref().map_or(f64::INFINITY, |bounds| self.sign() * bounds.best as f64)
    }
}

pub(super) struct Contest<'a> {
    pub(super) problem: &'a dyn AnyProblem,
    pub(super) fingerprint: Fingerprint,
    pub(super) census: &'a Census,
    pub(super) runs: u64,
    pub(super) search: &'a Search,
}

impl Contest<'_> {
    pub(super) fn hold(&self) -> Result<Vec<Entrant>, Error> {
        let methods = self.problem.usable_methods();
        let entrants = methods.iter().enumerate().map(|(place, &method)| {
            let (attempts, refusal) = match self.race(method, methods.len() - place) {
                Err(Error::Refused(reason)) => (Vec::new(), Some(reason)),
                attempts => (attempts?, None),
            };
            Ok(Entrant { method, attempts, refusal })
        });
        let mut entrants = entrants.collect::<Result<Vec<_>, Error>>()?;
        if self.problem.objective().is_some() {
            entrants.sort_by(|a, b| a.standing().partial_cmp(&b.standing()).unwrap_or(Equal));
        }
        Ok(entrants)
    }

    /// All runs of one method, each on one thread. A time limit is shared among the runs to come.
    fn race(&self, method: Method, methods_left: usize) -> Result<Vec<Attempt>, Error> {
        let search = self.search;
        search.tell(Event::Phase(method.name()));
        let threads = search.threads.min(parallel::cores());
        let rounds = self.runs.div_ceil(threads as u64) * methods_left as u64;
        let time = search.time_left().map(|left| left.mul_f64(0.9 / rounds as f64));
        let time = time.or((!search.budget.caps(method)).then_some(DEFAULT_TIME));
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

    fn settings(&self, number: u64, time: Option<Duration>) -> Search {
        let seed = rng::short_seed(rng::derive(self.search.seed, "compare", number));
        let mut own = self.search.clone().seed(seed).threads(1).observed(None);
        let or = |cap, default| if cap == u64::MAX { default } else { cap };
        own.budget = Budget {
            steps: or(own.budget.steps, DEFAULT_BUDGET.steps),
            nodes: or(own.budget.nodes, DEFAULT_BUDGET.nodes),
            clauses: or(own.budget.clauses, DEFAULT_BUDGET.clauses),
        };
        own.at_most(time.unwrap_or(Duration::MAX))
    }

    fn attempt(&self, method: Method, search: &Search) -> Result<Attempt, Error> {
        let began = Instant::now();
        let answer = Answer { state: None, ..checked_solution(self.problem, method, search)? };
        let seconds = began.elapsed().as_secs_f64();
        let (is_listed, mut fingerprint) = (self.census.lists(answer.bounds.as_ref()), None);
        let answer =
            answer.map(|found| fingerprint = is_listed.then(|| (self.fingerprint)(&found)));
        Ok(Attempt { answer, seconds, fingerprint })
    }
}
