//! The bulk of the greedy start, in which every row has many safe squares.
//!
//! A row tries random unused columns until one is safe, which makes that one a uniform choice. The
//! unused columns lie in the rows that are not placed yet. Places among them are drawn two batches
//! ahead, so that first the column and then its diagonals can be prefetched. One word of each family of
//! diagonals tells a column's fate in any row of the batch, so no branch depends on the luck of a try.
//!
//! Whatever has been used since it was drawn is a failed try, which leaves the rest equally likely.

use super::board::Board;
use crate::problems::queens::Square;
use crate::problems::queens::progress::Progress;
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::cpu::{self, prefetch};
use crate::search::{Meter, Stop};

const BATCH: usize = 56;
/// Below this size the diagonals stay in the cache.
const SMALLEST_TO_PREFETCH: usize = 1 << 21;
/// The last rows are left, since they may have no safe square. So is all that follows a row
/// that fails this many batches.
const LAST_ROWS: usize = 256;
const PATIENCE: u32 = 64;

/// Places among the unused columns.
type Draws = [u32; BATCH];

/// Places safe queens in the first rows, and says in how many. The other rows get the columns left.
pub(super) fn place_safely(
    board: &mut Board,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<u32, Stop> {
    let n = board.columns.len();
    for (first, piece) in (0..).step_by(1 << 20).zip(board.columns.chunks_mut(1 << 20)) {
        meter.search.proceed()?;
        piece.iter_mut().enumerate().for_each(|(offset, column)| *column = (first + offset) as u32);
    }
    if n <= LAST_ROWS {
        return Ok(0);
    }
    let progress = Progress::new(n, meter.search);
    let mut progress = progress.share();
    board.columns.swap(0, rng.below(n));
    board.take_diagonals(board.queen(0));
    let mut draws = [(); 3].map(|()| draw(1, n, rng));
    let (mut row, mut failures) = (1, 0);
    while row < n - LAST_ROWS && failures < PATIENCE {
        let placed = cpu::tuned!(|| {
            let places = draws[0];
            draws = [draws[1], draws[2], draw(row, n, rng)];
            for &place in if n < SMALLEST_TO_PREFETCH { &[][..] } else { &draws[0] } {
                board.prefetch_diagonals(Square {
                    row: row as u32,
                    column: board.columns[place as usize],
                });
            }
            try_batch(board, row, &places, &draws[2])
        });
        (row, failures) = (row + placed, if placed == 0 { failures + 1 } else { 0 });
        meter.stats.tries += BATCH as u64;
        progress.advance(placed)?;
    }
    Ok(row as u32)
}

/// Uniform places from `first` up to `n`, by Lemire's method. What that rejects becomes the used place 0.
#[inline(always)]
fn draw(first: usize, n: usize, rng: &mut Rng) -> Draws {
    let (left, mut draws) = ((n - first) as u32, [0; BATCH]);
    for pair in draws.as_chunks_mut().0 {
        let bits = rng.bits();
        *pair = [bits as u32, (bits >> 32) as u32];
    }
    let rejected = left.wrapping_neg() % left;
    for draw in &mut draws {
        let product = u64::from(*draw) * u64::from(left);
        *draw = if (product as u32) < rejected { 0 } else { first as u32 + (product >> 32) as u32 };
    }
    draws
}

/// Tries the columns at `places` on the rows from `first` on, and says how many rows it placed.
#[inline(always)]
fn try_batch(board: &mut Board, first: usize, places: &Draws, later: &Draws) -> usize {
    let (mut columns, mut safe, mut found) = ([0; BATCH], 0u64, 0);
    let (unused, diagonals) = (&board.columns[..], board.diagonals_below(first as u32));
    for index in 0..BATCH {
        prefetch(unused, later[index] as usize);
        if places[index] as usize >= first {
            columns[index] = unused[places[index] as usize];
            let [rising, falling] = diagonals(columns[index]);
            let is_safe = !(rising >> found | (falling << found) >> 63) & 1;
            (safe, found) = (safe | is_safe << index, found + is_safe);
        }
    }
    drop(diagonals);
    // Where the column that lay in each row has been swapped to.
    let mut moved = [0; BATCH];
    for (placed, index) in Ones(safe).enumerate() {
        let (row, mut place) = (first + placed, places[index] as usize);
        while place < row && moved[place - first] != place {
            place = moved[place - first];
        }
        // Two of one batch may be the same column, or share a diagonal. The later tries assumed otherwise.
        let square = Square { row: row as u32, column: columns[index] };
        if place < row
            || board.columns[place] != square.column
            || !board.are_diagonals_empty(square)
        {
            return placed;
        }
        board.take_diagonals(square);
        board.columns.swap(row, place);
        moved[placed] = place;
    }
    found as usize
}
