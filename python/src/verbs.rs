//! What the verbs give, as plain records for the package to dress.

use std::sync::Mutex;
use std::time::Duration;
use std::{mem, process};

use pyo3::prelude::*;
use queenside::{Answer, Error, Figure, Outcome, Stats, Stop};

use crate::errors::locked;
use crate::solution::Raw;
use crate::waiting::Watch;

#[derive(IntoPyObject, FromPyObject)]
pub(crate) struct Work {
    steps: u64,
    restarts: u64,
    checked: u64,
    nodes: u64,
    clauses: u64,
    tries: u64,
}

impl From<Stats> for Work {
    fn from(Stats { steps, restarts, checked, nodes, clauses, tries, .. }: Stats) -> Self {
        Self { steps, restarts, checked, nodes, clauses, tries }
    }
}

impl From<Work> for Stats {
    fn from(Work { steps, restarts, checked, nodes, clauses, tries }: Work) -> Self {
        let mut stats = Self::default();
        (stats.steps, stats.restarts, stats.tries) = (steps, restarts, tries);
        (stats.checked, stats.nodes, stats.clauses) = (checked, nodes, clauses);
        stats
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Reply<T> {
    value: Option<T>,
    stop: Option<&'static str>,
    method: String,
    stats: Work,
    /// The best value, the bound, and whether they meet.
    bounds: Option<(i128, Option<i128>, Option<f64>, bool)>,
    /// The value, the seconds and the work of each.
    improvements: Vec<(i128, f64, Work)>,
    is_maximised: Option<bool>,
    is_cut: bool,
    changes: Option<u64>,
    broken: Vec<String>,
    reason: Option<String>,
}

pub(crate) fn name(stop: Stop) -> &'static str {
    match stop {
        Stop::Budget => "budget",
        Stop::Time => "time",
        Stop::Range => "range",
        _ => "interrupted",
    }
}

impl<T> Reply<T> {
    pub(crate) fn new<S>(answer: Answer<S>, export: impl FnOnce(S) -> T) -> Self {
        let caveat = answer.caveat().map(str::to_owned);
        Self {
            improvements: answer
                .improvements
                .iter()
                .map(|it| (it.best, it.seconds, it.stats.into()))
                .collect(),
            is_maximised: answer.is_maximised(),
            is_cut: answer.is_cut(),
            stop: if let Outcome::Stopped(stop) = answer.outcome { Some(name(stop)) } else { None },
            value: answer.outcome.solution().map(export),
            method: answer.method.to_string(),
            stats: answer.stats.into(),
            bounds: answer
                .bounds
                .map(|bounds| (bounds.best, bounds.proved_bound(), bounds.gap(), bounds.optimal)),
            changes: answer.changes,
            broken: answer.broken,
            reason: answer.reason.map(|reason| reason.to_string()).or(caveat),
        }
    }
}

/// A mean, its logarithm, its relative error, whether that can be trusted, and a lower bound.
pub(crate) type Measure = (f64, f64, f64, bool, f64);

pub(crate) fn measure(figure: Figure) -> Measure {
    let (mean, at_least) = (figure.mean, figure.at_least.to_f64().min(f64::MAX));
    (mean.to_f64(), mean.log10(), figure.relative_error, figure.is_trustworthy(), at_least)
}

/// The next solution, or at the end the limit that came first, if one did.
pub(crate) type Item = (Option<Raw>, Option<&'static str>);
/// Gives the next item, if it comes within that time.
pub(crate) type Next = Box<dyn FnMut(Duration) -> Option<Result<Item, Error>> + Send>;

#[pyclass(frozen)]
pub(crate) struct Listing {
    next: Mutex<Next>,
    watch: Watch,
    /// The process that has the search's thread.
    process: u32,
}

impl Listing {
    pub(crate) fn new(next: Next, watch: Watch) -> Self {
        Self { next: Mutex::new(next), watch, process: process::id() }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        if self.is_inherited() {
            // The missing thread may have held a lock of its channels at the fork.
            mem::forget(mem::replace(&mut self.next, Mutex::new(Box::new(|_| None))));
        }
    }
}

#[pymethods]
impl Listing {
    /// Whether a fork has left it without its thread, so that `next` would wait for ever.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    fn next(&self, py: Python<'_>) -> PyResult<Item> {
        self.watch.wait(py, |patience| locked(&self.next)(patience))
    }
}
