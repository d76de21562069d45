//! Bit sets that rule out most keys at a glance.

use super::half::Pair;
use crate::search::bits::Ones;

/// A set of keys that may also claim others. A cell is wider than the window, so a window's two
/// ends lie in all the cells that it touches.
pub(super) struct Sieve {
    words: Vec<u64>,
    cell_bits: u32,
}

impl Sieve {
    pub(super) fn new(bits: usize) -> Self {
        Self { words: vec![0; bits.next_power_of_two().div_ceil(64)], cell_bits: 0 }
    }

    pub(super) fn cells(&self) -> usize {
        64 * self.words.len()
    }

    pub(super) fn clear(&mut self, cell_bits: u32) {
        self.words.fill(0);
        self.cell_bits = cell_bits;
    }

    /// Marks each of `keys` plus `offset`.
    #[inline(always)]
    pub(super) fn mark(&mut self, keys: &[i64], offset: i64, spread: u64) {
        let (words, cell_bits) = (&mut self.words[..], self.cell_bits);
        let mask = words.len().checked_sub(1).expect("a sieve has words");
        for key in keys {
            let cell = cell(key + offset, cell_bits, spread);
            words[(cell / 64) as usize & mask] |= 1 << (cell % 64);
        }
    }

    /// A test for keys, which holds what it needs in registers.
    #[inline(always)]
    pub(super) fn test(&self, spread: u64) -> impl Fn(i64) -> bool {
        let (words, cell_bits) = (&self.words[..], self.cell_bits);
        let mask = words.len().checked_sub(1).expect("a sieve has words");
        move |key| {
            let cell = cell(key, cell_bits, spread);
            words[(cell / 64) as usize & mask] >> (cell % 64) & 1 != 0
        }
    }
}

/// Cells in their natural order, which is cheapest.
pub(super) const PLAIN: u64 = 1;
/// Odd multipliers that scatter cells, so that each sieve errs on different keys.
pub(super) const SCATTER: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];

#[inline(always)]
fn cell(key: i64, cell_bits: u32, spread: u64) -> u64 {
    let cell = (key >> cell_bits) as u64;
    if spread == PLAIN { cell } else { cell.wrapping_mul(spread) >> 32 }
}

/// Adds the pairs of a run whose keys pass `test`.
#[inline(always)]
pub(super) fn keep(
    (first, inner): (Pair, &[i64]),
    test: impl Fn(i64) -> bool,
    kept: &mut Vec<Pair>,
) {
    for (chunk, start) in inner.chunks(64).zip((first.inner..).step_by(64)) {
        // Gathering the verdicts first spares the processor a branch that it cannot predict.
        let passed =
            chunk.iter().rfold(0, |passed, key| 2 * passed + u64::from(test(first.key + key)));
        for at in Ones(passed) {
            kept.push(Pair { key: first.key + chunk[at], inner: start + at as u32, ..first });
        }
    }
}
