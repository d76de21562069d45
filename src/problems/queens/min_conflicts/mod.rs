//! The classic heuristic of Minton, Johnston, Philips and Laird, step for step.
//!
//! A step takes a conflicted queen and puts her on a least-conflict column of her row. All ties
//! are random, and staying put is a step too.

mod board;
mod finder;
mod greedy;
mod landscape;
mod options;
mod ranking;
mod roll;
#[cfg(test)]
mod tests;

use self::finder::Finder;
use self::landscape::MinConflicts;
pub use self::options::{Pick, Start};
use crate::search::repair::{Cut, LeastConflicts, Repair};
use crate::search::{Meter, Restarts, Search};

pub(crate) fn search(
    n: u32,
    start: Start,
    pick: Pick,
    meter: &mut Meter<'_>,
) -> Result<Vec<u32>, Cut<Vec<u32>>> {
    // Long enough for the poor starts, which need about n steps, so that only traps restart.
    let restarts = Restarts::Luby(100 + 10 * u64::from(n));
    Repair::new(MinConflicts::new(n, start, pick), LeastConflicts, meter.search.seed, restarts)
        .conclude(meter)
}

/// The peak memory of a search.
pub(crate) fn bytes_needed(n: u32, start: &Start, pick: Pick, search: &Search) -> u64 {
    let a_queen = match (start, pick) {
        (Start::Greedy, _) => 6,
        (_, Pick::Random) => 22,
        (_, Pick::MostConflicted) => 74,
    };
    u64::from(n) * (a_queen + if search.moves_at_random() { Finder::BYTES_A_QUEEN } else { 0 })
}
