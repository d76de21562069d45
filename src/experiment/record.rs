//! What the caller's function says about one run.

use serde_json::{Map, Value};

use super::Row;
use super::report::sheets::is_run_column;
use crate::search::{Outcome, Report, Stats, Status};

/// What one run gave: how it ended, its work, and any numbers of your own.
///
/// Make it from a [`Report`] or a bare [`Outcome`]. A stopped one counts as a cut run, whose cost
/// is known only to be higher. The default is a run that finished and counted no work.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Record {
    status: Status,
    stats: Stats,
    numbers: Map<String, Value>,
}

impl Record {
    /// Adds a number, which gets a column among the runs, statistics in the summary, and charts.
    ///
    /// A name that a column has already, such as `steps`, becomes `result.steps`. A number that
    /// is not finite is left empty, and its cell then has no statistics for that name.
    pub fn with(mut self, name: &str, number: f64) -> Self {
        let name = if is_run_column(name) { format!("result.{name}") } else { name.to_owned() };
        // A whole number is written without a decimal point.
        let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
        self.numbers.insert(name, if is_whole { (number as i64).into() } else { number.into() });
        self
    }

    /// Sets the work of the run.
    pub fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    pub(super) fn into_row(self, seconds: f64) -> Row {
        Row::new(None, self.status, self.stats, seconds, self.numbers)
    }
}

impl Default for Record {
    fn default() -> Self {
        Self { status: Status::Complete, stats: Stats::default(), numbers: Map::new() }
    }
}

impl<S> From<Outcome<S>> for Record {
    fn from(outcome: Outcome<S>) -> Self {
        let status = match outcome {
            Outcome::Solved(_) => Status::Solved,
            Outcome::NoSolution => Status::None,
            Outcome::Stopped(stop) => stop.into(),
        };
        Self { status, ..Self::default() }
    }
}

impl<S> From<Report<S>> for Record {
    fn from(report: Report<S>) -> Self {
        Self { stats: report.stats, ..report.outcome.into() }
    }
}
