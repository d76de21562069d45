//! Using the board's symmetries at the root.
//!
//! The root tries one spot of each orbit, and its later children ban that whole orbit. A solution
//! with m pieces in an orbit of s squares has m chances in s to use the one that was tried, so each
//! that is found stands for s/m solutions.

use std::collections::HashSet;

use num_integer::Integer;

use crate::problems::pieces::squares::Squares;
use crate::problems::pieces::{Puzzle, Spot};
use crate::search::count::Formula;

pub(super) struct Orbits {
    /// For each square, the lowest square of its orbit.
    orbit: Vec<u32>,
    /// The sizes that orbits have, and for each square the position of its own orbit's among them.
    sizes: Vec<usize>,
    size_rank: Vec<usize>,
    /// The most pieces of one kind that an orbit can hold.
    most: usize,
}

impl Orbits {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board;
        let orbit: Vec<u32> = (0..board.squares()).map(|square| board.orbit(square)).collect();
        let mut members = vec![0; orbit.len()];
        orbit.iter().for_each(|&lowest| members[lowest as usize] += 1);
        let mut sizes: Vec<usize> = members.iter().copied().filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let rank = |&lowest: &u32| sizes.partition_point(|&size| size < members[lowest as usize]);
        let size_rank = orbit.iter().map(rank).collect();
        let largest_troop = puzzle.army.iter().map(|troop| troop.count as usize).max();
        let most = largest_troop.min(sizes.last().copied()).unwrap_or(0);
        Self { orbit, sizes, size_rank, most }
    }

    fn of(&self, spot: Spot) -> (usize, u32) {
        (spot.kind(), self.orbit[spot.square as usize])
    }

    pub(super) fn keep_one_of_each(&self, spots: &mut Vec<Spot>) {
        let mut seen = HashSet::new();
        spots.retain(|&spot| seen.insert(self.of(spot)));
    }

    /// Closes the whole orbits of `spots`.
    pub(super) fn ban<const W: usize>(&self, spots: &[Spot], open: &mut [Squares<W>]) {
        let mut banned = vec![Squares::<W>::NONE; open.len()];
        spots.iter().for_each(|&spot| banned[spot.kind()].insert(self.of(spot).1));
        for (open, banned) in open.iter_mut().zip(banned) {
            *open = open
                .iter()
                .filter(|&square| !banned.contains(self.orbit[square as usize]))
                .collect();
        }
    }

    /// A number for the s and m of a solution, whose first spot was placed at the root.
    pub(super) fn class(&self, solution: &[Spot]) -> usize {
        solution.first().map_or(0, |&first| {
            let sharing = solution.iter().filter(|&&spot| self.of(spot) == self.of(first)).count();
            self.size_rank[first.square as usize] * self.most + sharing - 1
        })
    }

    /// Weighs each class by s/m, if there are pieces and the common denominator fits a word.
    pub(super) fn formula(&self) -> Option<Formula> {
        let sharings = 1..=self.most as u64;
        let divisor = sharings
            .clone()
            .try_fold(1u64, |multiple, m| multiple.checked_mul(m / multiple.gcd(&m)))?;
        let weights = self.sizes.iter().flat_map(|&size| {
            sharings.clone().map(move |m| size as u128 * u128::from(divisor / m))
        });
        (self.most > 0).then(|| Formula::weighted(weights, divisor))
    }
}
