//! Tabu search for both goals: every piece is on the board, and one moves at a time.

mod dominate;
mod peace;

pub(super) use self::dominate::Roaming;
pub(super) use self::peace::Spreading;
use super::squares::with_words;
use super::{Goal, Placed, Placement, Puzzle, Spot};
use crate::rng::Rng;
use crate::search::portfolio::Contender;
use crate::search::repair::{Repair, Tabu, TabuRules};
use crate::search::{Method, Restarts, Search};

/// A landscape takes about this many steps, over the number of squares, in a millisecond.
const STEP_SQUARES_PER_TURN: u64 = 100_000;

/// The piece with this position in a landscape's list goes to another square.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    piece: usize,
    to: u32,
}

/// Local search on a puzzle that has no more pieces than squares.
pub(super) fn contender<'a>(
    puzzle: &'a Puzzle,
    hint: &'a [Placed],
    search: &Search,
) -> Contender<'a, Placement> {
    let opening = Opening::new(puzzle, hint);
    match puzzle.goal {
        Goal::Peace => tabu(Spreading::new(opening), puzzle, search),
        Goal::Dominate => {
            with_words!(puzzle.board, W => tabu(Roaming::<W>::new(opening), puzzle, search))
        }
    }
}

fn tabu<'a>(
    landscape: impl TabuRules<Solution = Placement> + Send + 'a,
    puzzle: &Puzzle,
    search: &Search,
) -> Contender<'a, Placement> {
    let restarts = search.restarts.unwrap_or(Restarts::Luby(1000 + 50 * u64::from(puzzle.total())));
    let steps = STEP_SQUARES_PER_TURN.div_ceil(u64::from(puzzle.board.squares()).max(64));
    let mut repair = Repair::new(landscape, Tabu::default(), search.seed, restarts);
    Contender::new(Method::Repair, move |length, meter| repair.turn(length * steps, meter))
}

/// What attempts begin from. Every other one keeps what it can of an earlier solution.
pub(super) struct Opening<'a> {
    puzzle: &'a Puzzle,
    hint: &'a [Placed],
    attempts: u64,
}

impl<'a> Opening<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, hint: &'a [Placed]) -> Self {
        Self { puzzle, hint, attempts: 0 }
    }

    /// The spots that the next attempt keeps, and the kinds of the pieces that it must add.
    fn next(&mut self, rng: &mut Rng) -> (Vec<Spot>, Vec<usize>) {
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
