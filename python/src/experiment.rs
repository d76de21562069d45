//! An experiment over a function of Python.
//!
//! The runner has a thread of its own, and hands each trial to the package. So the function runs on
//! the caller's thread and meets its signals, and an exit finds no frame of Rust under it.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use pyo3::prelude::*;
use queenside::experiment::{self, Record, Results, Table, Trial};
use queenside::{Error, Outcome, Search, Stop};

use crate::errors::{OrRaise, Raised, locked};
use crate::exit;
use crate::verbs::Work;
use crate::waiting::Watch;

type Columns = Vec<(String, Vec<Option<String>>)>;
/// The names of a cell's values, and the seed.
type Order = (Vec<String>, u64);

#[derive(FromPyObject)]
pub(crate) struct Run {
    /// Its status and work, if it gave an answer.
    answer: Option<(String, Work)>,
    is_cut: bool,
    numbers: Vec<(String, f64)>,
    /// Whether it maximised, and its value, if it has an objective.
    objective: Option<(bool, Option<f64>)>,
    improvements: Vec<(f64, f64, Option<Work>)>,
    seconds: f64,
    read: Vec<PathBuf>,
    wrote: Vec<PathBuf>,
    probed: Vec<PathBuf>,
    consulted: Vec<String>,
    has_unknown_inputs: bool,
}

impl From<Run> for Record {
    fn from(run: Run) -> Self {
        let record = run.answer.map_or_else(Self::default, |(status, work)| {
            let outcome = match &status[..] {
                "none" => Outcome::NoSolution,
                "range" => Outcome::Stopped(Stop::Range),
                "budget" => Outcome::Stopped(Stop::Budget),
                "time" | "unknown" | "interrupted" => Outcome::Stopped(Stop::Time),
                _ => Outcome::Solved(()),
            };
            Self::from(outcome).with_stats(work.into())
        });
        let record = if run.is_cut { record.cut() } else { record };
        let record = run.numbers.iter().fold(record, |it, (name, number)| it.with(name, *number));
        let record = match run.objective {
            Some((true, best)) => record.maximising(best),
            Some((false, best)) => record.minimising(best),
            None => record,
        };
        let record = run.improvements.into_iter().fold(record, |it, (best, seconds, work)| {
            it.improving(best, time(seconds), work.map(Into::into).unwrap_or_default())
        });
        let record =
            run.wrote.iter().fold(run.read.iter().fold(record, Self::reading), Self::writing);
        let record = run.probed.iter().fold(record, Self::probing);
        let record = run.consulted.iter().fold(record, Self::consulting);
        let record = if run.has_unknown_inputs { record.with_unknown_inputs() } else { record };
        record.with_time(time(run.seconds))
    }
}

fn time(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

/// What does not change with the function.
#[derive(FromPyObject)]
pub(crate) struct Plan {
    name: String,
    runs: u32,
    seed: u64,
    x: Option<String>,
    settings: Option<Vec<String>>,
    known: Vec<(String, f64)>,
    target: f64,
    labels: Vec<(String, String)>,
    units: Vec<(String, String)>,
}

impl From<Plan> for experiment::Experiment {
    fn from(plan: Plan) -> Self {
        let own = Self::new(&plan.name, plan.runs).target(plan.target);
        let own = plan.x.iter().fold(own, |it, x| it.x(x));
        let own = plan.settings.into_iter().fold(own, Self::rank_by);
        let own = plan.known.into_iter().fold(own, |it, (name, best)| it.known(name, best));
        let own = plan.labels.iter().fold(own, |it, (name, label)| it.label(name, label));
        plan.units.iter().fold(own, |it, (name, unit)| it.unit(name, unit))
    }
}

#[pyclass(frozen)]
pub(crate) struct Experiment {
    orders: Mutex<Receiver<Order>>,
    /// `None` ends the experiment.
    records: Sender<Option<Record>>,
    runner: Mutex<Option<JoinHandle<Result<Results, Error>>>>,
}

#[pymethods]
impl Experiment {
    /// Each value of `grid` is a name and a fingerprint.
    #[new]
    fn new(
        plan: Plan,
        fingerprint: &str,
        grid: Vec<(String, Vec<(String, String)>)>,
        settings: Vec<(String, String)>,
        folder: PathBuf,
    ) -> PyResult<Self> {
        let keys: Vec<_> = grid.iter().map(|(key, _)| key.clone()).collect();
        let seed = plan.seed;
        let plain = experiment::Experiment::from(plan).fingerprint(fingerprint).settings(settings);
        let experiment =
            grid.into_iter().fold(plain, |it, (key, values)| it.fingerprinted_grid(&key, values));
        let ((order, orders), (records, received)) = (channel(), channel());
        let received = Mutex::new(received);
        let run = move |trial: &Trial<'_>, _: &Search| {
            let cell = keys.iter().map(|key| trial.get(key)).collect::<Result<_, _>>()?;
            let _ = order.send((cell, trial.seed()));
            locked(&received).recv().ok().flatten().ok_or(Error::Interrupted)
        };
        let runner = thread::Builder::new()
            .spawn(move || experiment.run(folder, &Search::new().seed(seed).threads(1), run))?;
        Ok(Self { orders: orders.into(), records, runner: Some(runner).into() })
    }

    /// The next run that is owed.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Order>> {
        Watch::plain(&Raised::default()).wait(py, |patience| {
            match locked(&self.orders).recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => None,
                order => Some(Ok(order.ok())),
            }
        })
    }

    fn record(&self, run: Run) {
        let _ = self.records.send(Some(run.into()));
    }

    /// The runs, the summary, the ranking, the main chart and the tables as text, once no run is owed.
    fn results(
        &self,
        py: Python<'_>,
    ) -> PyResult<(Columns, Columns, Columns, Option<String>, String)> {
        let results = self.end(py).or_raise()?;
        let [runs, summary, ranking] =
            [results.runs(), results.summary(), results.ranking()].map(|it| columns(&it));
        Ok((runs?, summary?, ranking?, results.chart(), results.to_string()))
    }

    /// Lets go of the folder, with all that was recorded.
    fn close(&self, py: Python<'_>) {
        let _ = self.end(py);
    }
}

impl Experiment {
    fn end(&self, py: Python<'_>) -> Result<Results, Error> {
        let _ = self.records.send(None);
        let runner = locked(&self.runner).take().ok_or(Error::Interrupted)?;
        let joined = exit::detach(py, || runner.join());
        joined.unwrap_or_else(|_| Err(Error::Bug("the experiment failed".to_owned())))
    }
}

fn columns(table: &Table) -> PyResult<Columns> {
    table.names().iter().map(|name| Ok((name.clone(), table.column(name).or_raise()?))).collect()
}
