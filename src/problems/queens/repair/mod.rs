//! The `repair` method: a randomised greedy start that leaves a handful of queens under attack,
//! then swaps of columns until none is. The plan is that of Sosič and Gu's QS4; the start is
//! arranged for caches and vector instructions. `docs/huge-boards.md` tells the whole story.
//!
//! The start has three stages. A large board is dealt into two [`halves`], in which [`groups`] places
//! most rows, sixteen at a time, and [`blocks`] nearly all others. Then [`pairing`] matches the rows and
//! columns that are left, which on a small board are all of them. [`swaps`] runs the start and the repair.

mod blocks;
mod columns;
mod diagonals;
mod dice;
mod groups;
mod halves;
mod lanes;
mod pairing;
mod route;
mod strip;
mod swaps;
#[cfg(test)]
mod tests;

use self::swaps::Swaps;
use super::check;
use crate::search::cpu::Instructions;
use crate::search::repair::{Cut, LeastConflicts, Repair};
use crate::search::{Meter, Restarts, Search};

/// Finds a board, or the state in which a limit leaves it. It needs a limit to end on 2 or 3 queens.
pub(crate) fn search(n: u32, meter: &mut Meter<'_>) -> Result<Vec<u32>, Cut<Vec<u32>>> {
    engine(Instructions::fastest(), n, meter.search).conclude(meter)
}

fn engine(instructions: Instructions, n: u32, search: &Search) -> Repair<Swaps, LeastConflicts> {
    // Small boards have traps and cheap starts; large ones have neither.
    let restarts = Restarts::Luby(4 * u64::from(n));
    Repair::new(Swaps::new(n, instructions), LeastConflicts, search.seed, restarts)
}

/// The most memory that solving and then checking take.
pub(crate) fn bytes_needed(n: u32) -> u64 {
    // The search needs about a byte a queen beside the board, which is less than the check.
    // The allocator may keep the search's smaller lists, though.
    u64::from(n) * size_of::<u32>() as u64 + check::bytes_needed(n) + u64::from(n) / 10
}
