//! Queens with constraints: queens that are given, and squares and diagonals that are blocked.
//!
//! This form is NP-complete (Gent, Jefferson and Nightingale, 2017). Every method works on the
//! [`Remainder`], so its cost follows the rows left to fill and not the size of the board.

mod clauses;
mod constraints;
mod exact;
pub(crate) mod random;
mod remainder;
mod solve;
mod swaps;
#[cfg(test)]
mod tests;

pub(crate) use constraints::{Constraints, Diagonal};
pub(crate) use remainder::{Obstacle, Remainder};

/// The largest board with constraints.
pub(crate) const LARGEST: u32 = 10_000_000;
/// The most rows to fill by backtracking and by clause learning, which both hold every open square.
pub(crate) const MOST_ROWS_FOR_TREE: usize = 1000;
pub(crate) const MOST_ROWS_FOR_CLAUSES: usize = 500;
