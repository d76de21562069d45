//! One adapter a problem: its arguments, and its instances as the verbs see them.

mod color;
mod cover;
mod graph_input;
mod hamilton;
mod keypad;
mod latin;
mod pieces;
mod queens;
mod subset;
mod sudoku;

pub(crate) use color::Color;
pub(crate) use cover::Cover;
pub(crate) use hamilton::Hamilton;
pub(crate) use keypad::Keypad;
pub(crate) use latin::Latin;
pub(crate) use pieces::Pieces;
pub(crate) use queens::Queens;
pub(crate) use subset::SubsetSum;
pub(crate) use sudoku::Sudoku;
