//! The bulk of the greedy start, in which every row has many safe squares.
//!
//! A row tries random unused columns until one is safe, which makes that one a uniform choice. The
//! unused columns lie in the rows that are not placed yet. Places among them are drawn some tries
//! ahead, so that first the column and then its diagonals can be prefetched. A place that has been
//! used since is a failed try, which leaves the others equally likely.

use super::board::Board;
use crate::problems::queens::Square;
use crate::problems::queens::progress::Progress;
use crate::rng::Rng;
use crate::search::cpu::{self, prefetch};
use crate::search::{Meter, Stop};

const AHEAD: usize = 32;
/// The last rows are left, since they may have no safe square. So is all that follows a row
/// that fails this often.
const LAST_ROWS: usize = 256;
const PATIENCE: u32 = 1 << 12;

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
    let (mut progress, mut own) = (progress.share(), rng.clone());
    let mut places: [usize; AHEAD] = std::array::from_fn(|_| own.below(n));
    let (mut row, mut tries, mut failures) = (0, 0, 0);
    let placed = cpu::tuned(
        #[inline(always)]
        || {
            while row < n - LAST_ROWS && failures < PATIENCE {
                let square =
                    |place: usize| Square { row: row as u32, column: board.columns[place] };
                let later = row + own.below(n - row);
                prefetch(&board.columns, later);
                board.prefetch_diagonals(square(places[(tries + AHEAD / 2) % AHEAD]));
                let place = std::mem::replace(&mut places[tries % AHEAD], later);
                let square = square(place);
                (tries, failures) = (tries + 1, failures + 1);
                if (place >= row) & board.are_diagonals_empty(square) {
                    board.take_diagonals(square);
                    board.columns.swap(row, place);
                    (row, failures) = (row + 1, 0);
                    progress.advance(1)?;
                }
            }
            Ok(row as u32)
        },
    );
    *rng = own;
    meter.stats.tries += tries as u64;
    placed
}
