//! One adapter a problem: its arguments, and its instances as the verbs see them.

mod color;
mod cover;
mod graph_input;
mod hamilton;
mod keypad;
mod latin;
mod model;
mod pieces;
mod queens;
mod subset;
mod sudoku;

pub(crate) use color::ColorArgs;
pub(crate) use cover::CoverArgs;
pub(crate) use hamilton::HamiltonArgs;
pub(crate) use keypad::KeypadArgs;
pub(crate) use latin::LatinArgs;
pub(crate) use model::ModelArgs;
pub(crate) use pieces::PiecesArgs;
pub(crate) use queens::QueensArgs;
pub(crate) use subset::SubsetArgs;
pub(crate) use sudoku::SudokuArgs;
