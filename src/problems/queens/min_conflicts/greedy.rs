//! The bulk of the greedy start, in which every row has many safe squares.
//!
//! A row tries random unused columns until one is safe, which makes that one a uniform choice. The
//! unused columns lie in the rows that are not placed yet. Places among them are drawn two batches
//! ahead, so that first the column and then its diagonals can be prefetched. One word of each family of
//! diagonals tells a column's fate in any row of the batch, so no branch depends on the luck of a try.
//!
//! Whatever has been used since it was drawn is a failed try, which leaves the rest equally likely.

use crate::problems::queens::Square;
use crate::problems::queens::lines::{Lines, RUN};
use crate::problems::queens::progress::Progress;
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::cpu::{self, prefetch_far};
use crate::search::{Meter, Stop};

/// Below this size the diagonals stay in the cache.
const SMALLEST_TO_PREFETCH: usize = 1 << 21;
/// The last rows are left, since they may have no safe square. So is all that follows a row
/// that fails this many batches.
const LAST_ROWS: usize = 256;
const PATIENCE: u32 = 64;

/// Places among the unused columns.
type Batch = [u32; RUN];

/// Places safe queens in the first rows of an empty board, and says in how many.
pub(super) fn place_safely(
    columns: &mut [u32],
    lines: &mut Lines,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<u32, Stop> {
    let n = columns.len();
    if n <= LAST_ROWS {
        return Ok(0);
    }
    for (first, piece) in (0..).step_by(1 << 20).zip(columns.chunks_mut(1 << 20)) {
        meter.search.proceed()?;
        piece.iter_mut().enumerate().for_each(|(offset, column)| *column = (first + offset) as u32);
    }
    let progress = Progress::new(n, meter.search);
    let mut progress = progress.share();
    columns.swap(0, rng.below(n));
    lines.claim_diagonals(Square { row: 0, column: columns[0] });
    let mut batches = [(); 3].map(|()| draw(1, n, rng));
    let (mut row, mut failures) = (1, 0);
    cpu::tuned!(|| {
        let mut start = Start { columns: &mut *columns, lines: lines.borrowed() };
        for turn in 0.. {
            if row >= n - LAST_ROWS || failures == PATIENCE {
                break;
            }
            let [now, soon, later] = [0, 1, 2].map(|ahead| &batches[(turn + ahead) % 3]);
            let tried = start.fetch(row, now, soon);
            let placed = start.take(row, now, &tried, start.judge(row, now, &tried, later));
            (row, failures) = (row + placed, if placed == 0 { failures + 1 } else { 0 });
            batches[turn % 3] = draw(row, n, rng);
            meter.stats.tries += RUN as u64;
            progress.advance(placed)?;
        }
        Ok::<_, Stop>(())
    })?;
    lines.take_columns_but(&columns[row..]);
    Ok(row as u32)
}

/// Uniform places from `first` up to `n`, by Lemire's method. What that rejects becomes the used place 0.
#[inline(always)]
fn draw(first: usize, n: usize, rng: &mut Rng) -> Batch {
    let (left, mut draws) = ((n - first) as u32, [0; RUN]);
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

/// A board whose rows before some `first` are placed. Only their diagonals are taken.
struct Start<'a> {
    columns: &'a mut [u32],
    lines: Lines<&'a mut [u8]>,
}

impl Start<'_> {
    /// The columns at `places`. It prefetches the diagonals of those at the places that come `next`.
    #[inline(always)]
    fn fetch(&self, first: usize, places: &Batch, next: &Batch) -> [u32; RUN] {
        if self.columns.len() >= SMALLEST_TO_PREFETCH {
            for &place in next {
                let (row, column) = ((first + RUN) as u32, self.columns[place as usize]);
                self.lines.prefetch_diagonals(Square { row, column });
            }
        }
        let mut tried = [0; RUN];
        for (column, &place) in tried.iter_mut().zip(places) {
            *column = self.columns[place as usize];
        }
        tried
    }

    /// The tries that succeed, if each goes to the first row that those before it have not filled.
    /// Meanwhile it prefetches the columns of a `later` batch.
    #[inline(always)]
    fn judge(&self, first: usize, places: &Batch, tried: &[u32; RUN], later: &Batch) -> Ones {
        let (mut safe, mut found) = (0, 0);
        for index in 0..RUN {
            prefetch_far(self.columns, later[index] as usize);
            if places[index] as usize >= first {
                let square = Square { row: first as u32, column: tried[index] };
                let is_safe = self.lines.safe_below(square) >> found & 1;
                (safe, found) = (safe | is_safe << index, found + is_safe);
            }
        }
        Ones(safe)
    }

    /// Places the queens of the `safe` tries, and says how many. Two of one batch may have the same
    /// column or diagonal, which ends it, since the later tries assumed otherwise.
    #[inline(always)]
    fn take(&mut self, first: usize, places: &Batch, tried: &[u32; RUN], safe: Ones) -> usize {
        // Where the column that lay in each row has been swapped to.
        let mut moved = [0; RUN];
        for (placed, index) in safe.enumerate() {
            let (row, mut place) = (first + placed, places[index] as usize);
            while place < row && moved[place - first] as usize != place {
                place = moved[place - first] as usize;
            }
            let square = Square { row: row as u32, column: tried[index] };
            if place < row
                || self.columns[place] != square.column
                || !self.lines.claim_diagonals(square)
            {
                return placed;
            }
            self.columns.swap(row, place);
            moved[placed] = place as u32;
        }
        safe.count()
    }
}
