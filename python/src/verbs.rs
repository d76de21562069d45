//! What the verbs give, as plain records for the package to dress.

use std::sync::Mutex;
use std::time::Duration;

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
    bounds: Option<(i128, Option<i128>, bool)>,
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
        let Stats { steps, restarts, checked, nodes, clauses, tries, .. } = answer.stats;
        Self {
            stop: if let Outcome::Stopped(stop) = answer.outcome { Some(name(stop)) } else { None },
            value: answer.outcome.solution().map(export),
            method: answer.method.to_string(),
            stats: Work { steps, restarts, checked, nodes, clauses, tries },
            bounds: answer
                .bounds
                .map(|bounds| (bounds.best, bounds.proved_bound(), bounds.optimal)),
            reason: answer.reason.map(|reason| reason.to_string()),
        }
    }
}

/// A mean, its logarithm, its relative error, and whether that can be trusted.
pub(crate) type Measure = (f64, f64, f64, bool);

pub(crate) fn measure(figure: Figure) -> Measure {
    (figure.mean.to_f64(), figure.mean.log10(), figure.relative_error, figure.is_trustworthy())
}

/// The next solution, or at the end the limit that came first, if one did.
pub(crate) type Item = (Option<Raw>, Option<&'static str>);
/// Gives the next item, if it comes within that time.
pub(crate) type Next = Box<dyn FnMut(Duration) -> Option<Result<Item, Error>> + Send>;

#[pyclass(frozen)]
pub(crate) struct Listing {
    pub(crate) next: Mutex<Next>,
    pub(crate) watch: Watch,
}

#[pymethods]
impl Listing {
    fn next(&self, py: Python<'_>) -> PyResult<Item> {
        self.watch.wait(py, |patience| locked(&self.next)(patience))
    }
}
