//! The tuned local search for plain boards.

use super::min_conflicts::{self, Pick, Start};
use crate::search::{Report, Search};

/// Finds a board of `n` queens, where `n` is 1 or at least 4.
pub(crate) fn solve(n: u32, search: &Search) -> Report<Vec<u32>> {
    min_conflicts::solve(n, Start::Greedy, Pick::Random, search)
}

/// The peak memory of `solve` and of the check after it.
pub(crate) fn bytes_needed(n: u32) -> u64 {
    min_conflicts::bytes_needed(n)
}
