//! What the caller's function says about one run.

use std::path::Path;
use std::time::Duration;

use serde_json::{Map, Value};

use super::reads::Notes;
use super::report::sheets::is_run_column;
use super::sights::{PATH, SETTING};
use super::{Course, Find, Row, tidy};
use crate::search::optimiser::Sense;
use crate::search::{Outcome, Stats, Status};
use crate::verbs::Answer;

/// What one run gave: how it ended, its work, and any numbers of your own.
///
/// Make it from an [`Answer`] or a bare [`Outcome`]. A stopped one counts as a cut run,
/// whose cost is known only to be higher, and so does an answer whose optimum is not proved. The
/// default is a run that finished and counted no work.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Record {
    status: Status,
    stats: Stats,
    numbers: Map<String, Value>,
    is_cut: bool,
    sense: Option<Sense>,
    finds: Vec<Find>,
    time: Option<Duration>,
    pub(super) notes: Notes,
}

impl Record {
    /// Adds a number, which gets a column among the runs, statistics in the summary, and charts.
    ///
    /// A name that a column has already, such as `steps`, becomes `result.steps`. A number that
    /// is not finite is left empty, and its cell then has no statistics for that name.
    pub fn with(mut self, name: &str, number: f64) -> Self {
        let name = if is_run_column(name) { format!("result.{name}") } else { name.to_owned() };
        self.numbers.insert(name, tidy(number));
        self
    }

    /// Says that a solver of your own sought the least value, and reached `best`, or found no solution and so was cut.
    pub fn minimising(self, best: impl Into<Option<f64>>) -> Self {
        self.optimising(Sense::Minimise, best.into())
    }

    /// The same for the greatest.
    pub fn maximising(self, best: impl Into<Option<f64>>) -> Self {
        self.optimising(Sense::Maximise, best.into())
    }

    fn optimising(self, sense: Sense, best: Option<f64>) -> Self {
        let best = best.filter(|best| best.is_finite());
        let status = if best.is_none() && self.status == Status::Complete {
            Status::Unknown
        } else {
            self.status
        };
        Self { sense: Some(sense), status, ..self.with("best", best.unwrap_or(f64::NAN)) }
    }

    /// Adds a solution on the way to that, with the time and the work until then. Call it for each in turn.
    pub fn improving(mut self, value: f64, time: Duration, stats: Stats) -> Self {
        self.finds.push(Find::new(time.as_secs_f64(), value, stats));
        self
    }

    /// Sets the work of the run.
    pub fn with_stats(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// Sets the time of the run, in place of that of the whole function.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Counts the run as cut, though it may have a solution.
    pub fn cut(self) -> Self {
        Self { is_cut: true, ..self }
    }

    /// Notes a file that the run read. If it changes, the folder is refused.
    ///
    /// For a folder it notes the names in it, and for a missing file that it is missing. If those
    /// change, every run is done again.
    pub fn reading(mut self, file: impl AsRef<Path>) -> Self {
        self.notes.read.push(file.as_ref().to_string_lossy().into_owned());
        self
    }

    /// Notes a file that the run wrote. It may change, even if runs read it too.
    pub fn writing(mut self, file: impl AsRef<Path>) -> Self {
        self.notes.wrote.push(file.as_ref().to_string_lossy().into_owned());
        self
    }

    /// Notes a path that the run asked about. If it appears, goes or changes its size, every run is
    /// done again.
    pub fn probing(mut self, path: impl AsRef<Path>) -> Self {
        self.notes.saw.push(format!("{PATH}{}", path.as_ref().display()));
        self
    }

    /// Notes that the run depended on one of the [`settings`](super::Experiment::settings), or on
    /// there being none of this name. If that changes, every run is done again.
    pub fn consulting(mut self, setting: impl AsRef<str>) -> Self {
        self.notes.saw.push(format!("{SETTING}{}", setting.as_ref()));
        self
    }

    /// Notes that the run had inputs that cannot be known, so that a later call does every run again.
    pub fn with_unknown_inputs(mut self) -> Self {
        self.notes.unknown = true;
        self
    }

    pub(super) fn into_row(self, whole: Duration) -> Row {
        let seconds = self.time.unwrap_or(whole).as_secs_f64();
        let course = self.sense.map(|sense| {
            let (mut course, best) =
                (Course::new(sense), self.numbers.get("best").and_then(Value::as_f64));
            // The run's own word on its best is the last.
            let finds = self
                .finds
                .into_iter()
                .filter(|it| best.is_some_and(|best| !sense.prefers(it.1, best)));
            finds
                .chain(best.map(|best| Find::new(seconds, best, self.stats)))
                .for_each(|it| course.add(it));
            course
        });
        let mut row = Row::new(None, self.status, self.stats, seconds, self.numbers);
        row.cut |= self.is_cut;
        row.with_course(course)
    }
}

impl Default for Record {
    fn default() -> Self {
        Self {
            status: Status::Complete,
            stats: Stats::default(),
            numbers: Map::new(),
            is_cut: false,
            sense: None,
            finds: Vec::new(),
            time: None,
            notes: Notes::default(),
        }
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

/// With an objective, it has the number `best`, `bound` if one is proved, and the improvements.
impl<S> From<Answer<S>> for Record {
    fn from(answer: Answer<S>) -> Self {
        let (stats, is_cut, sense) =
            (answer.stats, answer.is_cut(), answer.objective.map(|it| it.sense));
        let finds = Course::of(&answer, |_, units| units).unwrap_or_default().finds;
        let record = Self { stats, is_cut, sense, finds, ..answer.outcome.into() };
        answer.bounds.into_iter().fold(record, |record, bounds| {
            let bound = bounds.proved_bound().map_or(f64::NAN, |bound| bound as f64);
            record.with("best", bounds.best as f64).with("bound", bound)
        })
    }
}
