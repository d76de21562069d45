//! n queens on an n×n board, no two on one row, column or diagonal.
//!
//! A board is the column of each row's queen. Both count from 0 here, and from 1 in messages.

mod board;
pub(crate) mod check;
pub(crate) mod classes;
pub(crate) mod completion;
pub(crate) mod construct;
pub(crate) mod count;
mod lines;
mod memory;
pub(crate) mod min_conflicts;
pub(crate) mod occupancy;
pub(crate) mod problem;
mod progress;
pub(crate) mod repair;
mod square;
pub(crate) mod trees;
mod typical;
pub(crate) mod variants;
mod wording;

pub use board::Board;
pub use min_conflicts::{Pick, Start};
pub use square::Square;
pub(crate) use square::{EMPTY, Violation};
pub(crate) use wording::LARGEST_SHOWN;

/// Whether a plain board of this size has a solution.
pub(crate) fn is_solvable(n: u32) -> bool {
    !matches!(n, 2 | 3)
}

#[cfg(test)]
fn verify(columns: &[u32]) -> Result<(), Violation> {
    check::check(columns, &crate::search::Search::new()).expect("it has no limit")
}
