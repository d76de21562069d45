//! The chain for large boards: two rows swap their columns if both new squares are safe.
//!
//! The rows are paired by a rule that ignores the board, so the chain is symmetric, and tends to the
//! uniform law on the boards that it can reach. About one try in 105 succeeds. A row tries a whole run
//! of partners, since one word of each family of diagonals rules out nine in ten of them.

use std::ops::Range;

use crate::problems::queens::Square;
use crate::problems::queens::lines::{Lines, RUN};
use crate::problems::queens::progress::Progress;
use crate::rng::Rng;
use crate::search::bits::Ones;
use crate::search::cpu::{self, prefetch};
use crate::search::{Meter, Stop};

/// Times ln n, the tries a queen. Of a million queens, a few dozen then stand where they began.
const TRIES_PER_LOG: f64 = 60.0;
/// A small board gets more, since that costs little: up to this many a queen, and in all.
const MOST_TRIES_PER_QUEEN: f64 = 3000.0;
const CHEAP_TRIES: f64 = 1e8;
/// The rows whose partners are drawn and paid for at once.
const BATCH: usize = 256;
/// How many rows ahead the partners are prefetched.
const AHEAD: usize = 4;

pub(super) fn mix(columns: &mut [u32], rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
    let (n, size) = (columns.len(), columns.len() as f64);
    let tries = (TRIES_PER_LOG * libm::log(size)).max(MOST_TRIES_PER_QUEEN.min(CHEAP_TRIES / size));
    let sweeps = (tries as usize).div_ceil(RUN);
    let mut lines = Lines::new(n, meter.search)?;
    for (row, &column) in (0..).zip(&*columns) {
        meter.poll()?;
        lines.claim_diagonals(Square { row, column });
    }
    let mut runs = Vec::with_capacity(BATCH);
    let progress = Progress::new(sweeps * n, meter.search);
    let mut progress = progress.share();
    for _ in 0..sweeps {
        for first in (0..n).step_by(BATCH) {
            runs.clear();
            runs.extend((0..BATCH.min(n - first)).map(|_| random_run(n, rng)));
            meter.pay_steps(runs.iter().map(|run| run.len() as u64).sum())?;
            cpu::tuned!(|| {
                let mut chain = Chain { columns: &mut *columns, lines: lines.borrowed() };
                for (index, run) in runs.iter().enumerate() {
                    if let Some(later) = runs.get(index + AHEAD) {
                        chain.prefetch(first + index + AHEAD, later);
                    }
                    chain.try_run(first + index, run.clone());
                }
            });
            progress.advance(runs.len())?;
        }
    }
    Ok(())
}

/// A run may hang over an edge of the board, so that every row is in equally many.
fn random_run(n: usize, rng: &mut Rng) -> Range<usize> {
    let end = 1 + rng.below(n + RUN - 1);
    end.saturating_sub(RUN)..end.min(n)
}

struct Chain<'a> {
    columns: &'a mut [u32],
    lines: Lines<&'a mut [u8]>,
}

impl Chain<'_> {
    /// Where the queen of one row would stand in another.
    #[inline(always)]
    fn moved(&self, from: usize, to: usize) -> Square {
        Square { row: to as u32, column: self.columns[from] }
    }

    /// Tries to swap `row` with each of `partners` in turn.
    #[inline(always)]
    fn try_run(&mut self, row: usize, mut partners: Range<usize>) {
        while let Some(partner) = self.first_safe(row, &partners) {
            for (from, to) in [(row, row), (partner, partner), (row, partner), (partner, row)] {
                for line in self.lines.diagonals(self.moved(from, to)) {
                    self.lines.flip(line);
                }
            }
            self.columns.swap(row, partner);
            partners.start = partner + 1;
        }
    }

    /// The first of `partners` with which `row` can swap.
    #[inline(always)]
    fn first_safe(&self, row: usize, partners: &Range<usize>) -> Option<usize> {
        let safe = self.lines.safe_below(self.moved(row, partners.start));
        for offset in Ones(safe & Ones::first(partners.len()).0) {
            if self.lines.are_diagonals_free(self.moved(partners.start + offset, row)) {
                return Some(partners.start + offset);
            }
        }
        None
    }

    #[inline(always)]
    fn prefetch(&self, row: usize, partners: &Range<usize>) {
        self.lines.prefetch_diagonals(self.moved(row, partners.start));
        self.lines.prefetch_diagonals(self.moved(row, row));
        for offset in (0..=64).step_by(16) {
            prefetch(self.columns, partners.start + offset.min(RUN - 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::queens::{repair, verify};
    use crate::search::Search;

    #[test]
    fn a_run_is_tried_as_if_partner_by_partner() {
        let (n, search, mut rng) = (300, Search::new(), Rng::new(1));
        let mut plain = repair::search(n as u32, &mut Meter::new(&search)).ok().unwrap();
        let (mut columns, mut lines) = (plain.clone(), Lines::new(n, &search).unwrap());
        for (row, &column) in (0..).zip(&plain) {
            lines.claim_diagonals(Square { row, column });
        }
        let (mut chain, mut swaps) = (Chain { columns: &mut columns, lines: lines.borrowed() }, 0);
        for row in 0..n {
            let partners = random_run(n, &mut rng);
            for partner in partners.clone() {
                plain.swap(row, partner);
                match verify(&plain) {
                    Ok(()) => swaps += usize::from(partner != row),
                    Err(_) => plain.swap(row, partner),
                }
            }
            chain.try_run(row, partners);
            assert_eq!(chain.columns, plain, "row {row}");
        }
        assert!(swaps > 50, "{swaps}");
    }

    #[test]
    fn every_row_is_in_equally_many_runs() {
        let (n, mut rng) = (100, Rng::new(1));
        let mut runs = vec![0; n];
        for _ in 0..100 * (n + RUN - 1) {
            random_run(n, &mut rng).for_each(|row| runs[row] += 1);
        }
        assert!(runs.iter().all(|times| (95 * RUN..105 * RUN).contains(times)), "{runs:?}");
    }
}
