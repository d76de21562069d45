//! The native half of the Python package. It translates, and the package gives it Python's manners.

mod errors;
mod exit;
mod experiment;
mod globals;
mod model;
mod node;
mod operand;
mod options;
mod problem;
mod problems;
mod solution;
mod stories;
mod verbs;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

#[pyfunction]
fn command(py: Python<'_>, script: Vec<PathBuf>, arguments: Vec<OsString>) -> u8 {
    exit::detach(py, || queenside::cli::main_of_script(script, arguments))
}

// The package relies on the global lock, so a free-threaded interpreter must turn it on.
#[pymodule(gil_used = true)]
mod _core {
    #[pymodule_export]
    use super::problems::{
        coloring, cover, flatzinc, hamilton, keypad, latin, pieces, queens, read_amounts,
        read_words, subset, sudoku,
    };
    #[pymodule_export]
    use super::{command, exit::close, experiment::Experiment, problem::Problem, verbs::Listing};
    #[pymodule_export]
    use super::{model::model, node::Node, node::Values, stories::Steps, stories::Tree};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RUNS: u64 = queenside::Comparison::RUNS;
}
