//! Deciding a puzzle by any method, and optimising as a series of such decisions.

use std::iter;

use super::first_fit::first_fit;
use super::{
    Goal, MOST_REPAIR_SQUARES, MOST_TREE_SQUARES, Piece, Placed, Placement, Puzzle, bound,
    construct, construct_best, number_of, refutation, repair, symmetric_tree, tree,
};
use crate::search::backtrack::Backtrack;
use crate::search::optimiser::{Aim, Bounds, Finding, Optimiser, Proved, Sense};
use crate::search::portfolio::{self, Contender, Verdict};
use crate::search::{Meter, Method, Restarts, Search, Stop};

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
        let tree =
            if search.shuffle { tree(puzzle, search)? } else { symmetric_tree(puzzle, search)?.0 };
        return Ok(Verdict { method, solution: meter.charge(|search| tree.solve(search))? });
    }
    if method == Method::Auto
        && let Some(solution) = construct(puzzle, search)?
    {
        return Ok(Verdict { method: Method::Construct, solution: Some(solution) });
    }
    let mut contenders = vec![repair::contender(puzzle, hint, search)?];
    if method == Method::Auto && puzzle.board.squares() <= MOST_TREE_SQUARES {
        let nodes = nodes_per_turn(puzzle);
        let restarts =
            search.restarts.unwrap_or(Restarts::Luby(4 * u64::from(puzzle.total()) + 100));
        contenders.push(walking(nodes, |search| {
            Ok(Backtrack::natural(symmetric_tree(puzzle, search)?.0))
        }));
        contenders.push(walking(nodes.div_ceil(SHUFFLED_SHARE), move |own| {
            Ok(Backtrack::shuffled(tree(puzzle, own)?, search.seed, restarts))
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
    build: impl Fn(&Search) -> Result<Backtrack<Placement>, Stop> + Send + 'a,
) -> Contender<'a, Option<Placement>> {
    Contender::lazy(Method::Backtrack, build, move |walk, effort, meter| {
        walk.turn(effort.buy(nodes), meter)
    })
}

/// The most of `piece` for peace, or the fewest for domination. `puzzle` has none of it yet.
///
/// The verdict names the method that made the last decision. It has no placement if no number of
/// the piece gives one, or if only a formula may be used and there is none.
pub(crate) fn optimise(
    puzzle: &Puzzle,
    piece: &'static Piece,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Verdict<(Placement, Bounds<u32>)>, Stop> {
    let may_search = method != Method::Construct && puzzle.board.squares() <= MOST_REPAIR_SQUARES;
    let may_construct = matches!(method, Method::Auto | Method::Construct);
    let built = if may_construct { construct_best(puzzle, piece, meter.search)? } else { None };
    let first = match built {
        Some(built) => Verdict { method: Method::Construct, solution: Some(built) },
        None if !may_search => Verdict { method, solution: None },
        None if puzzle.goal == Goal::Peace => decide(puzzle, method, &[], meter)?,
        None => Verdict { method, solution: any_domination(puzzle, piece, meter)? },
    };
    let (mut answered, Some(first)) = (first.method, first.solution) else {
        return Ok(Verdict { method: first.method, solution: None });
    };
    let found = |placement: Placement| {
        let number = number_of(piece, &placement);
        Finding::Solution(placement, number)
    };
    let sense = if puzzle.goal == Goal::Peace { Sense::Maximise } else { Sense::Minimise };
    let mut optimiser = Optimiser::new(sense, bound(puzzle, piece), ());
    optimiser.accept(found(first), meter);
    let asked = optimiser.run(meter, |optimiser, meter| {
        optimiser.review(answered, Placement::clone, meter)?;
        let Some(best) = optimiser.incumbent().filter(|_| may_search) else { return Ok(None) };
        let mut hint = best.clone();
        if puzzle.goal == Goal::Peace {
            hint = meter.apart(|meter| first_fit(puzzle, piece, hint, meter))?;
        }
        if hint.len() > best.len() {
            return Ok(Some(found(hint)));
        }
        let target = optimiser.target(Aim::Incumbent);
        let verdict = decide(&puzzle.with(piece, target), method, &hint, meter)?;
        answered = verdict.method;
        Ok(Some(verdict.solution.map_or_else(|| optimiser.refutation(target, ()), found)))
    });
    Ok(Verdict { method: answered, solution: optimiser.finish(asked.err()).0 })
}

/// The number of `piece` in the solutions that are counted and listed, unless no number gives any.
/// The board must be small enough for a tree.
pub(crate) fn best_number(
    puzzle: &Puzzle,
    piece: &'static Piece,
    meter: &mut Meter<'_>,
) -> Result<Option<Proved<u32>>, Stop> {
    let best = meter.quietly(|meter| optimise(puzzle, piece, Method::Auto, meter))?.solution;
    best.map(|(_, bounds)| bounds.proved().ok_or(bounds.stop().unwrap_or(Stop::Budget))).transpose()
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
