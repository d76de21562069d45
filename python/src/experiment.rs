//! An experiment over a function of Python.

use std::path::PathBuf;

use pyo3::prelude::*;
use queenside::experiment::{Experiment, Record, Table, Trial};
use queenside::{Error, Outcome, Search, Stop};

use crate::errors::{OrRaise, Raised};
use crate::verbs::Work;

/// A run's status and work, if it gave an answer, and its other numbers.
type Run = (Option<(String, Work)>, Vec<(String, f64)>);
type Columns = Vec<(String, Vec<Option<String>>)>;

fn record((answer, numbers): Run) -> Record {
    let record = answer.map_or_else(Record::default, |(status, work)| {
        let outcome = match &status[..] {
            "none" => Outcome::NoSolution,
            "budget" => Outcome::Stopped(Stop::Budget),
            "time" => Outcome::Stopped(Stop::Time),
            "range" => Outcome::Stopped(Stop::Range),
            _ => Outcome::Solved(()),
        };
        Record::from(outcome).with_stats(work.into())
    });
    numbers.into_iter().fold(record, |record, (name, number)| record.with(&name, number))
}

fn columns(table: &Table) -> PyResult<Columns> {
    table.names().iter().map(|name| Ok((name.clone(), table.column(name).or_raise()?))).collect()
}

/// Gives the runs and the summary. The function runs on the caller's thread, and so meets its signals.
#[pyfunction]
pub(crate) fn experiment(
    function: Bound<'_, PyAny>,
    name: &str,
    grid: Vec<(String, Vec<String>)>,
    runs: u32,
    seed: u64,
    folder: PathBuf,
) -> PyResult<(Columns, Columns)> {
    let experiment = grid.iter().fold(Experiment::new(name, runs), |experiment, (key, values)| {
        experiment.grid(key, values)
    });
    let (py, function, raised) = (function.py(), function.unbind(), Raised::default());
    let run = |trial: &Trial<'_>, _: &Search| {
        let cell: Vec<String> =
            grid.iter().map(|(key, _)| trial.get(key)).collect::<Result<_, _>>()?;
        raised
            .guard(|py| function.call1(py, (cell, trial.seed()))?.extract(py))
            .map(record)
            .ok_or(Error::Interrupted)
    };
    let results = py.detach(|| experiment.run(folder, &Search::new().seed(seed).threads(1), run));
    raised.check()?;
    let results = results.or_raise()?;
    Ok((columns(&results.runs())?, columns(&results.summary())?))
}
