//! The native half of the Python package. It translates, and the package gives it Python's manners.

mod errors;
mod experiment;
mod model;
mod node;
mod options;
mod problem;
mod problems;
mod solution;
mod verbs;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

#[pyfunction]
fn command(py: Python<'_>, script: PathBuf, arguments: Vec<OsString>) -> u8 {
    py.detach(|| queenside::cli::main_of_script(script, arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::problems::{
        coloring, cover, flatzinc, hamilton, keypad, latin, pieces, queens, read_amounts,
        read_words, subset, sudoku,
    };
    #[pymodule_export]
    use super::{command, experiment::experiment, problem::Problem, verbs::Listing};
    #[pymodule_export]
    use super::{model::model, node::Node, node::Values};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
