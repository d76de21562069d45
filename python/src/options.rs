//! The keywords of the verbs, as a search. The library checks their ranges, and where they apply.

use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queenside::Search;

use crate::errors::{OrRaise, refusal};

#[derive(FromPyObject)]
pub(crate) struct Options<'py> {
    /// Those that are not `None`.
    given: Bound<'py, PyDict>,
    pub(crate) progress: Option<Py<PyAny>>,
    /// It takes a reply, and says whether to stop.
    pub(crate) on_solution: Option<Py<PyAny>>,
}

impl Options<'_> {
    pub(crate) fn search(&self) -> PyResult<Search> {
        self.given.iter().try_fold(Search::new(), |search, (name, value)| {
            set(search, name.extract()?, &value).map_err(|error| match value.repr() {
                Ok(shown) if error.is_instance_of::<PyTypeError>(value.py()) => {
                    PyTypeError::new_err(format!("{name} cannot be {shown}"))
                }
                _ => refusal(format!("{name}: {}", error.value(value.py()))),
            })
        })
    }
}

fn set(search: Search, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Search> {
    Ok(match name {
        "seed" => search.seed(value.extract()?),
        "method" => search.method(value.extract::<&str>()?.parse().or_raise()?),
        "threads" => search.threads(value.extract()?),
        "time_limit" => search.time_limit(duration(value.extract()?)?),
        "max_steps" => search.max_steps(count(value)?),
        "max_nodes" => search.max_nodes(count(value)?),
        "max_clauses" => search.max_clauses(count(value)?),
        "restarts" => search.restarts(value.extract::<&str>()?.parse().or_raise()?),
        "shuffle" => search.shuffle(value.extract()?),
        "noise" => search.noise(value.extract()?),
        "tabu" => search.tabu(count(value)?),
        "temperature" => search.temperature(value.extract()?),
        "good_enough" => search.good_enough(value.extract()?),
        "gap" => search.gap(value.extract()?),
        "fewest_changes" if value.extract()? => search.fewest_changes(),
        "fewest_changes" => search,
        "max_changes" => search.max_changes(count(value)?),
        _ => return Err(refusal("there is no such option")),
    })
}

/// An integer, or a float such as `1e6` that is one.
fn count(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    value.extract().or_else(|error| match value.extract::<f64>() {
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as u64),
        Ok(number) => {
            Err(refusal(format!("a whole number of 0 or more is wanted, and not {number}")))
        }
        Err(_) => Err(error),
    })
}

fn duration(seconds: f64) -> PyResult<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        Err(_) if seconds > 0.0 => Ok(Duration::MAX),
        duration => {
            duration.map_err(|_| refusal(format!("a time limit cannot be {seconds} seconds")))
        }
    }
}
