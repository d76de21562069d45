//! The files that the command reads, from Rust. [`Input`] is the way in.

pub(crate) mod answer;
pub(crate) mod board;
pub(crate) mod checkpoint;
pub(crate) mod colouring;
mod contents;
pub(crate) mod cover;
pub(crate) mod csplib;
mod error;
pub(crate) mod flatzinc;
pub(crate) mod graph;
mod input;
pub(crate) mod keypad;
pub(crate) mod ledger;
pub(crate) mod lock;
pub(crate) mod minizinc;
pub(crate) mod numbers;
pub(crate) mod output;
pub(crate) mod part;
pub(crate) mod placement;
pub(crate) mod printed;
pub(crate) mod process;
pub(crate) mod quantity;
pub(crate) mod recipe;
pub(crate) mod route;
pub(crate) mod sheet;
pub(crate) mod source;
pub(crate) mod stored;
pub(crate) mod sudoku;
pub(crate) mod text;

pub(crate) use contents::Contents;
pub(crate) use error::ReadError;
pub use flatzinc::FlatZinc;
pub use input::{Amounts, Input, Parsed};
pub use minizinc::MiniZinc;
pub(crate) use source::Source;
pub(crate) use text::{Line, Text};
