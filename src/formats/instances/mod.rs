//! The files that state a problem.

pub(crate) mod cover;
pub(crate) mod csplib;
pub(crate) mod flatzinc;
pub(crate) mod graph;
pub(crate) mod keypad;
pub(crate) mod ledger;
pub(crate) mod minizinc;
pub(crate) mod recipe;
pub(crate) mod sudoku;
