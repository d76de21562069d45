//! Deciding a puzzle by any method, and optimising as a series of such decisions.

use std::iter;

use super::first_fit::first_fit;
use super::{
    Goal, MOST_REPAIR_SQUARES, MOST_TREE_SQUARES, Piece, Placed, Placement, Puzzle, bound,
    construct, construct_best, number_of, refutation, repair, symmetric_tree, tree,
};
use crate::search::backtrack::Backtrack;
use crate::search::portfolio::{self, Contender, Verdict};
use crate::search::{Meter, Method, Restarts, Stop};

/// The shuffled tree only looks for a solution, so it gets this fraction of the other tree's nodes.
const SHUFFLED_SHARE: u64 = 8;

/// A solution or a proof that there is none, by `auto`, `repair` or `backtrack`.
/// Local search begins from `hint`, which may have too few pieces or too many.
pub(crate) fn decide(
    puzzle: &Puzzle,
    method: Method,
    hint: &[Placed],
    meter: &mut Meter<'_>,
) -> Result<Verdict<Placement>, Stop> {
    let search = meter.search;
    if refutation(puzzle).is_some() {
        return Ok(Verdict { method, solution: None });
    }
    if method == Method::Backtrack {
        return backtrack(puzzle, meter).map(|solution| Verdict { method, solution });
    }
    if method == Method::Auto
        && let Some(solution) = construct(puzzle)
    {
        return Ok(Verdict { method: Method::Construct, solution: Some(solution) });
    }
    let mut contenders = vec![repair::contender(puzzle, hint, search)];
    if method == Method::Auto && puzzle.board.squares() <= MOST_TREE_SQUARES {
        let nodes = nodes_per_turn(puzzle);
        let restarts =
            search.restarts.unwrap_or(Restarts::Luby(4 * u64::from(puzzle.total()) + 100));
        contenders.push(walking(nodes, || Backtrack::natural(symmetric_tree(puzzle).0)));
        contenders.push(walking(nodes.div_ceil(SHUFFLED_SHARE), move || {
            Backtrack::shuffled(tree(puzzle), search.seed, restarts)
        }));
    }
    portfolio::race(contenders, meter)
}

/// About a millisecond of a tree's promising nodes. Each costs in proportion to the board, and more
/// where it has many children to prune, or a pawn to work into the tables.
fn nodes_per_turn(puzzle: &Puzzle) -> u64 {
    let node_squares: u64 = match puzzle.goal {
        Goal::Dominate => 15_000,
        Goal::Peace => 300_000 / u64::from(1 + puzzle.pawns()).pow(2).min(100),
    };
    node_squares.div_ceil(puzzle.board.squares().max(64).into())
}

/// A tree that is built only if its turn comes.
fn walking<'a>(
    nodes: u64,
    build: impl Fn() -> Backtrack<Placement> + Send + 'a,
) -> Contender<'a, Placement> {
    Contender::lazy(
        Method::Backtrack,
        move |_| Ok(build()),
        move |walk, length, meter| walk.turn(length * nodes, meter),
    )
}

fn backtrack(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Option<Placement>, Stop> {
    meter.charge(|search| {
        let tree = if search.shuffle { tree(puzzle) } else { symmetric_tree(puzzle).0 };
        tree.solve(search)
    })
}

/// Where an optimisation got to.
pub(crate) struct Optimum {
    /// The method that made the last decision.
    pub(crate) method: Method,
    /// The best placement. Without one, and without a stop, no number of the piece gives a solution.
    pub(crate) placement: Option<Placement>,
    pub(crate) bound: u32,
    pub(crate) stop: Option<Stop>,
}

/// The most of `piece` for peace, or the fewest for domination. `puzzle` has none of it yet.
pub(crate) fn optimise(
    puzzle: &Puzzle,
    piece: &'static Piece,
    method: Method,
    meter: &mut Meter<'_>,
) -> Optimum {
    let mut optimum = Optimum { method, placement: None, bound: bound(puzzle, piece), stop: None };
    if matches!(method, Method::Auto | Method::Construct) {
        optimum.placement = construct_best(puzzle, piece);
    }
    if optimum.placement.is_some() {
        optimum.method = Method::Construct;
    }
    if method != Method::Construct && puzzle.board.squares() <= MOST_REPAIR_SQUARES {
        optimum.stop = optimum.improve(puzzle, piece, method, meter).err();
    }
    optimum
}

impl Optimum {
    fn improve(
        &mut self,
        puzzle: &Puzzle,
        piece: &'static Piece,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if self.placement.is_none() && puzzle.goal == Goal::Dominate {
            self.placement = any_domination(puzzle, piece, meter)?;
        } else if self.placement.is_none() {
            let Verdict { method, solution } = decide(puzzle, method, &[], meter)?;
            (self.method, self.placement) = (method, solution);
        }
        while let Some(best) = &mut self.placement {
            if puzzle.goal == Goal::Peace && number_of(piece, best) < self.bound {
                *best = meter.apart(|meter| first_fit(puzzle, piece, best.clone(), meter))?;
            }
            let reached = number_of(piece, best);
            if reached == self.bound {
                break;
            }
            let next = if puzzle.goal == Goal::Peace { reached + 1 } else { reached - 1 };
            let verdict = decide(&puzzle.with(piece, next), method, best, meter)?;
            self.method = verdict.method;
            match verdict.solution {
                Some(better) => *best = better,
                None => self.bound = reached,
            }
        }
        Ok(())
    }
}

/// The other pieces on the first squares, and as many of `piece` as it then takes.
fn any_domination(
    puzzle: &Puzzle,
    piece: &'static Piece,
    meter: &mut Meter<'_>,
) -> Result<Option<Placement>, Stop> {
    if puzzle.total() > puzzle.board.squares() {
        return Ok(None);
    }
    let others =
        puzzle.army.iter().flat_map(|troop| iter::repeat_n(troop.piece, troop.count as usize));
    let others = others.zip(0..).map(|(piece, square)| Placed { piece, square });
    first_fit(puzzle, piece, others.collect(), meter).map(Some)
}
