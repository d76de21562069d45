//! The chain for large boards: two rows swap their columns if both new squares are safe.
//!
//! The rows are paired by a rule that ignores the board, so the chain is symmetric, and tends to the
//! uniform law on the boards that it can reach. About one try in 105 succeeds. A run of rows is paired
//! with another run, so the columns stream through the cache, and the diagonals are bits that stay in it.

use crate::problems::queens::memory;
use crate::rng::Rng;
use crate::search::{Event, Meter, Stop, cpu};

const RUN: usize = 512;
/// The last queen that has never moved goes after about 50 ln n tries a queen.
const TRIES_PER_LOG: f64 = 55.0;
/// A small board gets more, since that costs little: up to this many a queen, and in all.
const MOST_TRIES_PER_QUEEN: f64 = 3000.0;
const CHEAP_TRIES: f64 = 1e8;

pub(super) fn mix(columns: &mut [u32], rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
    let (n, size) = (columns.len(), columns.len() as f64);
    let sweeps =
        (TRIES_PER_LOG * libm::log(size)).max(MOST_TRIES_PER_QUEEN.min(CHEAP_TRIES / size)) as u64;
    // The rising diagonals, and then the falling ones.
    let mut taken: Vec<u64> = memory::zeros(4 * n / 64 + 1, meter.search)?;
    for (row, &column) in columns.iter().enumerate() {
        meter.poll()?;
        flip(&mut taken, diagonals(n, row, column));
    }
    for sweep in 0..sweeps {
        meter.search.tell(Event::Progress(sweep as f64 / sweeps as f64));
        for first in (0..n).step_by(RUN) {
            let (length, partner) = (RUN.min(n - first), rng.below(n));
            meter.pay_steps(length as u64)?;
            // The partners go on from the top when they reach the bottom.
            let fitting = length.min(n - partner);
            for (i, j, length) in
                [(first, partner, fitting), (first + fitting, 0, length - fitting)]
            {
                cpu::tuned!(|| pair(columns, &mut taken, i, j, length));
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn diagonals(n: usize, row: usize, column: u32) -> [usize; 2] {
    [row + column as usize, 3 * n + column as usize - row]
}

#[inline(always)]
fn flip(taken: &mut [u64], lines: [usize; 2]) {
    lines.into_iter().for_each(|line| taken[line / 64] ^= 1 << (line % 64));
}

/// Tries `length` rows from `first` on with as many from `partner` on.
#[inline(always)]
fn pair(columns: &mut [u32], taken: &mut [u64], first: usize, partner: usize, length: usize) {
    let (n, mut done) = (columns.len(), 0);
    loop {
        let is_safe = |(step, (&a, &b)): (usize, (&u32, &u32))| {
            let ([p, q], [r, s]) = (diagonals(n, first + step, b), diagonals(n, partner + step, a));
            let bit = |line: usize| taken[line / 64] >> (line % 64);
            (bit(p) | bit(q) | bit(r) | bit(s)) & 1 == 0
        };
        let pairs = columns[first + done..first + length].iter().zip(&columns[partner + done..]);
        let Some(skipped) = (done..).zip(pairs).position(is_safe) else { return };
        let (i, j) = (first + done + skipped, partner + done + skipped);
        for (row, column) in [(i, i), (j, j), (i, j), (j, i)] {
            flip(taken, diagonals(n, row, columns[column]));
        }
        columns.swap(i, j);
        done += skipped + 1;
    }
}
