//! Tabu search for both goals: every piece is on the board, and one moves at a time.

mod dominate;
mod opening;
mod peace;

pub(super) use self::dominate::Roaming;
pub(super) use self::opening::Opening;
pub(super) use self::peace::Spreading;
use super::squares::{Attacks, with_words};
use super::{Goal, Placed, Placement, Puzzle};

use crate::search::portfolio::Contender;
use crate::search::repair::{Repair, Tabu, TabuRules};
use crate::search::{Method, Restarts, Search, Stop};

/// A landscape takes about this many steps, over the number of squares, in a millisecond.
const STEP_SQUARES_PER_TURN: u64 = 100_000;

/// Local search on a puzzle that has no more pieces than squares.
pub(super) fn contender<'a>(
    puzzle: &'a Puzzle,
    hint: &'a [Placed],
    search: &'a Search,
) -> Result<Contender<'a, Option<Placement>>, Stop> {
    let opening = Opening::new(puzzle, hint);
    Ok(match puzzle.goal {
        Goal::Peace => tabu(Spreading::new(opening, search), puzzle, search),
        Goal::Dominate => with_words!(puzzle.board, W => {
            tabu(Roaming::new(opening, Attacks::<W>::new(puzzle, search)?), puzzle, search)
        }),
    })
}

fn tabu<'a>(
    landscape: impl TabuRules<Solution = Placement> + Send + 'a,
    puzzle: &Puzzle,
    search: &Search,
) -> Contender<'a, Option<Placement>> {
    let restarts = Restarts::Luby(1000 + 50 * u64::from(puzzle.total()));
    let steps = STEP_SQUARES_PER_TURN.div_ceil(u64::from(puzzle.board.squares()).max(64));
    let mut repair = Repair::new(landscape, Tabu, search.seed, restarts);
    Contender::new(Method::Repair, move |effort, meter| repair.turn(effort.buy(steps), meter))
}
