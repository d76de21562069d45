//! What the two landscapes share: their start and their move.

use crate::problems::pieces::{Placed, Puzzle, Spot};
use crate::rng::Rng;

/// The piece with this position in a landscape's list goes to another square.
#[derive(Clone, Copy)]
pub(in crate::problems::pieces) struct Hop {
    pub(super) piece: usize,
    pub(super) to: u32,
}

/// What attempts begin from. Every other one keeps what it can of an earlier solution.
pub(in crate::problems::pieces) struct Opening<'a> {
    pub(super) puzzle: &'a Puzzle,
    hint: &'a [Placed],
    attempts: u64,
}

impl<'a> Opening<'a> {
    pub(in crate::problems::pieces) fn new(puzzle: &'a Puzzle, hint: &'a [Placed]) -> Self {
        Self { puzzle, hint, attempts: 0 }
    }

    /// The spots that the next attempt keeps, and the kinds of the pieces that it must add.
    pub(super) fn next(&mut self, rng: &mut Rng) -> (Vec<Spot>, Vec<usize>) {
        let hint = if self.attempts.is_multiple_of(2) { self.hint } else { &[] };
        self.attempts += 1;
        let (mut kept, mut missing) = (Vec::new(), Vec::new());
        for (kind, troop) in self.puzzle.army.iter().enumerate() {
            let own = hint.iter().filter(|placed| placed.piece == troop.piece);
            let mut own: Vec<Spot> = own.map(|placed| Spot::new(kind, placed.square)).collect();
            rng.shuffle(&mut own);
            own.truncate(troop.count as usize);
            missing.resize(missing.len() + troop.count as usize - own.len(), kind);
            kept.append(&mut own);
        }
        (kept, missing)
    }
}
