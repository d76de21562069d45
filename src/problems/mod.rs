//! The problems: for each a model, a checker, trees, landscapes and tuned kernels. No I/O.

pub(crate) mod adjacency;
pub(crate) mod color;
pub(crate) mod cover;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod hamilton;
pub(crate) mod keypad;
pub(crate) mod latin;
pub(crate) mod names;
pub(crate) mod pieces;
pub mod queens;
mod restated;
#[cfg(test)]
mod restated_tests;
#[cfg(test)]
mod sample_tests;
#[cfg(test)]
mod story_tests;
pub(crate) mod subset;
pub(crate) mod sudoku;

pub use color::problem::Coloring;
pub use cover::named::{ExactCover, Item};
pub use graph::Graph;
pub use grid::Grid;
pub use hamilton::problem::Hamilton;
pub use keypad::problem::Keypad;
pub use latin::LatinSquare;
pub use pieces::problem::Pieces;
pub use pieces::{Piece, Placed};
pub use queens::problem::Queens;
pub use subset::problem::SubsetSum;
pub use sudoku::Sudoku;
