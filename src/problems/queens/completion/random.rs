//! Seeded instances.

use std::collections::BTreeSet;

use super::Diagonal;
use crate::problems::queens::Square;
use crate::rng::Rng;

/// An attempt is stuck when this many draws in a row, or ten for each square left, are attacked.
const PATIENCE: u64 = 100_000;
/// No new attempt begins after this many draws.
const MOST_DRAWS: u64 = 20_000_000;

/// `count` queens, each on a uniformly random square that none before it attacks, as in Gent,
/// Jefferson and Nightingale's experiments. A board that gets stuck is begun again, and if all do,
/// the error is the most queens that one took.
pub(crate) fn given(n: u32, count: usize, rng: &mut Rng) -> Result<Vec<Square>, usize> {
    let (mut draws, mut most) = (0, 0);
    while draws < MOST_DRAWS {
        let queens = attempt(n, count, rng, &mut draws);
        if queens.len() == count {
            return Ok(queens);
        }
        most = most.max(queens.len());
    }
    Err(most)
}

fn attempt(n: u32, count: usize, rng: &mut Rng, draws: &mut u64) -> Vec<Square> {
    let (mut rows, mut columns): (Vec<u32>, Vec<u32>) = (0..n).map(|line| (line, line)).unzip();
    let (mut is_taken, mut queens, mut misses) = (vec![false; 4 * n as usize], Vec::new(), 0);
    while queens.len() < count && misses < PATIENCE.min(10 * (rows.len() as u64).pow(2)) {
        *draws += 1;
        let (row, column) = (rng.below(rows.len()), rng.below(columns.len()));
        let square = Square { row: rows[row], column: columns[column] };
        let diagonals = Diagonal::through(square, n).map(|diagonal| diagonal.index(n));
        if diagonals.iter().any(|&diagonal| is_taken[diagonal]) {
            misses += 1;
            continue;
        }
        diagonals.iter().for_each(|&diagonal| is_taken[diagonal] = true);
        rows.swap_remove(row);
        columns.swap_remove(column);
        queens.push(square);
        misses = 0;
    }
    queens
}

/// `count` different squares, uniformly among those without one of the `given` queens, by Floyd's method.
pub(crate) fn blocked(n: u32, given: &[Square], count: u64, rng: &mut Rng) -> Vec<Square> {
    let n = u64::from(n);
    let free = n * n - given.len() as u64;
    let mut ranks = BTreeSet::new();
    for last in free - count..free {
        if !ranks.insert(rng.below_u64(last + 1)) {
            ranks.insert(last);
        }
    }
    let mut taken: Vec<u64> =
        given.iter().map(|queen| u64::from(queen.row) * n + u64::from(queen.column)).collect();
    taken.sort_unstable();
    let mut passed = 0;
    let square = |rank: u64| {
        while taken.get(passed).is_some_and(|&place| place <= rank + passed as u64) {
            passed += 1;
        }
        let place = rank + passed as u64;
        Square { row: (place / n) as u32, column: (place % n) as u32 }
    };
    ranks.into_iter().map(square).collect()
}
