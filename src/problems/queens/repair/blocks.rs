//! The second stage of the start: offering each unused column to a whole block of rows.
//!
//! Once few columns are left, most windows have nothing for a row. But a column's squares in 32 rows
//! of one parity are 32 neighbouring bits of each set of diagonals, and one is nearly always open.

use super::diagonals::Diagonals;
use super::pairing::Unplaced;
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::{Meter, Stop, cpu};

/// The rows whose diagonals lie in the same words.
pub(super) const BLOCK: usize = 64;
/// About the columns that a block is offered before its rows are left for pairing.
const PATIENCE: usize = 512;
/// With fewer columns than this, a block would mostly be offered the same ones again.
const FEWEST_COLUMNS: usize = 128;
/// How many columns ahead their diagonals are prefetched.
const AHEAD: usize = 32;
/// Fewer words of diagonals stay in the cache.
const FEWEST_WORDS_TO_PREFETCH: usize = 1 << 18;

/// Some of the even, or the odd, rows of a block.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) first_row: u32,
    /// Bit k stands for the row 2k after the first.
    pub(super) waiting: u32,
}

impl Block {
    fn row(self, bit: usize) -> u32 {
        self.first_row + 2 * bit as u32
    }
}

/// Calls `put` for each queen that it places. The rows have squares of one colour in these columns.
pub(super) fn place(
    blocks: Vec<Block>,
    columns: Vec<u32>,
    diagonals: &mut Diagonals<&mut [u32]>,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
    mut put: impl FnMut(u32, u32),
) -> Result<Unplaced, Stop> {
    let (mut file, mut rows) = (File { columns, kept: 0, next: 0 }, Vec::new());
    for block in blocks {
        meter.poll()?;
        let (mut left, mut found, mut tries) = (block, [0; BLOCK / 2 + 1], 0);
        while left.waiting != 0 && tries < PATIENCE && file.len() >= FEWEST_COLUMNS {
            tries += cpu::tuned!(|| file.offer(&mut left, &mut found, diagonals, rng));
        }
        meter.stats.tries += tries as u64;
        Ones((block.waiting ^ left.waiting).into()).for_each(|bit| put(block.row(bit), found[bit]));
        rows.extend(Ones(left.waiting.into()).map(|bit| block.row(bit)));
    }
    file.close_up();
    Ok(Unplaced { rows, columns: file.columns })
}

/// The unused columns, which go round: those before `kept`, and those from `next` on.
struct File {
    columns: Vec<u32>,
    kept: usize,
    next: usize,
}

impl File {
    fn len(&self) -> usize {
        self.columns.len() - (self.next - self.kept)
    }

    fn close_up(&mut self) {
        self.columns.drain(self.kept..self.next);
        (self.kept, self.next) = (0, 0);
    }

    /// Gives each of the next columns to a random waiting row that can have it, and says how many
    /// it offered. So that no branch depends on the luck of one, `found` has a last place for no row.
    #[inline(always)]
    fn offer(
        &mut self,
        block: &mut Block,
        found: &mut [u32; BLOCK / 2 + 1],
        diagonals: &mut Diagonals<&mut [u32]>,
        rng: &mut Rng,
    ) -> usize {
        if self.next == self.columns.len() {
            self.close_up();
        }
        let (Block { first_row, mut waiting }, mut start) = (*block, 1u32 << rng.below(32));
        let (columns, first, mut kept) = (&mut self.columns[..], self.next, self.kept);
        let (mut next, end) = (first, columns.len().min(first + PATIENCE));
        let mut diagonals = Diagonals { layout: diagonals.layout, words: &mut *diagonals.words };
        let is_far = diagonals.words.len() >= FEWEST_WORDS_TO_PREFETCH;
        while waiting != 0 && next < end {
            if is_far && let Some(&later) = columns.get(next + AHEAD) {
                diagonals.prefetch_below(first_row, later);
            }
            let column = columns[next];
            let chosen = diagonals
                .claim_below(first_row, column, |free| first_bit_from(free & waiting, start));
            (found[chosen.trailing_zeros() as usize], columns[kept]) = (column, column);
            (next, kept) = (next + 1, kept + usize::from(chosen == 0));
            (waiting, start) = (waiting ^ chosen, start.rotate_left(13));
        }
        (self.kept, self.next, block.waiting) = (kept, next, waiting);
        next - first
    }
}

/// The first bit of `open` at or above the bit `start`, or else its lowest.
#[inline(always)]
fn first_bit_from(open: u32, start: u32) -> u32 {
    (open & !open.wrapping_sub(start)).max(open & open.wrapping_neg())
}
