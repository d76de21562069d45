//! One solution: by local search, by clause learning, or by all methods in turn.

use std::sync::Arc;

use super::order::Order;
use super::piece::{Piece, Steps};
use super::rotation::Rotation;
use super::sat::Cuts;
use super::split::{Parts, split};
use super::sweep::Sweep;
use super::tree::Edges;
use super::{Kernel, Route};
use crate::problems::names::Names;
use crate::rng::Rng;
use crate::search::backtrack::Backtrack;
use crate::search::portfolio::{Contender, Effort, Turn, Verdict, race};
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Restarts, Search, Stop};

/// About a millisecond of each method: steps, changes to edges and nodes.
const ROTATION_PACE: u64 = 3000;
const SWEEP_PACE: u64 = 20_000;
const TREE_PACE: u64 = 150;
/// The edges that a millisecond may spend on preparing.
const PREPARING_PACE: u64 = 1000;
/// A method whose chances have faded gets this fraction of its turn.
const FADED: u64 = 6;
/// Rotation wins within so many steps for each vertex, or seldom at all.
const HOPEFUL_STEPS: u64 = 60;
/// A sweep wins with a frontier up to this wide, or seldom at all.
const HOPEFUL_WIDTH: usize = 32;
/// A larger piece is left to rotation and the tree, which need less memory.
const MOST_EDGES_FOR_ALL: usize = 300_000;

/// Searches by `repair` or `sat`, or else by all methods in turn. The verdict names the one that
/// answered last, on the largest part.
pub(crate) fn solve(
    kernel: &Kernel,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Verdict<Route>, Stop> {
    // The splitting is the root of `backtrack`'s tree, so under `auto` that gets its credit.
    let mut answered = if method == Method::Auto { Method::Backtrack } else { method };
    let Some(Parts { pieces, forced: mut steps }) = split(&kernel.piece, meter.search)? else {
        return Ok(Verdict { method: answered, solution: None });
    };
    for piece in &pieces {
        let Verdict { method, solution } = solve_piece(piece, method, meter)?;
        let Some(own) = solution else { return Ok(Verdict { method, solution: None }) };
        steps.extend(own);
        answered = method;
    }
    Ok(Verdict { method: answered, solution: Some(kernel.route(steps)) })
}

fn solve_piece(
    piece: &Arc<Piece>,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Verdict<Steps>, Stop> {
    let search = meter.search;
    let solution = match method {
        Method::Repair => {
            let mut repair = Rotation::repair(piece.clone(), search);
            repair.run(u64::MAX, meter)?;
            Some(repair.landscape.steps())
        }
        Method::Sat => {
            match Cuts::new(piece.clone(), search)?.turn(&mut Effort::new(u64::MAX), meter)? {
                Turn::Solved(steps) => Some(steps),
                _ => None,
            }
        }
        _ => {
            let mut contenders = vec![rotating(piece, search), branching(piece, search.seed)];
            if piece.network.size() <= MOST_EDGES_FOR_ALL {
                contenders.extend([sweeping(piece, search.seed), cutting(piece)]);
            }
            return race(contenders, meter);
        }
    };
    Ok(Verdict { method, solution })
}

/// How often a turn of `length` milliseconds could pay for a pass over the piece. Until it can once, a method waits.
fn passes(length: u64, piece: &Piece) -> u64 {
    length * PREPARING_PACE / piece.network.size() as u64
}

fn rotating<'a>(piece: &'a Arc<Piece>, search: &Search) -> Contender<'a, Option<Steps>> {
    let mut repair = Rotation::repair(piece.clone(), search);
    Contender::new(Method::Repair, move |effort, meter| {
        let length = effort.buy(1);
        let hopeful = HOPEFUL_STEPS * piece.network.order() as u64;
        let steps = (length * ROTATION_PACE).min(hopeful).max(length * ROTATION_PACE / FADED);
        let is_solved = repair.run(steps, meter)?;
        Ok(if is_solved { Turn::Solved(repair.landscape.steps()) } else { Turn::Paused })
    })
}

fn branching(piece: &Arc<Piece>, seed: u64) -> Contender<'_, Option<Steps>> {
    let mut walk = None;
    Contender::new(Method::Backtrack, move |effort, meter| {
        let length = effort.buy(1);
        if walk.is_none() && passes(length, piece) > 0 {
            // Names serve the labels of a drawn tree, which this one never is.
            let tree = Edges::new(piece.clone(), Names::from_one(0).into(), meter)?;
            let restarts = Restarts::Luby(2 * piece.network.size() as u64);
            walk = Some(Backtrack::shuffled(AnyTree::new(tree), seed, restarts));
        }
        walk.as_mut().map_or(Ok(Turn::Paused), |walk| walk.turn(length * TREE_PACE, meter))
    })
}

fn sweeping(piece: &Arc<Piece>, seed: u64) -> Contender<'_, Option<Steps>> {
    let (mut sweep, mut rng) = (None::<Sweep>, Rng::stream(seed, "order", 0));
    Contender::new(Method::Backtrack, move |effort, meter| {
        let mut length = effort.buy(1);
        if sweep.as_ref().is_some_and(|sweep| sweep.width() > HOPEFUL_WIDTH) {
            length = length.div_ceil(FADED);
        }
        if let tries @ 1.. = passes(length, piece) {
            let order = Order::best_of(tries, &piece.network, &mut rng, meter)?;
            match &mut sweep {
                Some(sweep) => sweep.consider(order),
                None => sweep = Some(Sweep::new(piece.clone(), order, meter)?),
            }
        }
        sweep.as_mut().map_or(Ok(Turn::Paused), |sweep| sweep.turn(length * SWEEP_PACE, meter))
    })
}

fn cutting(piece: &Arc<Piece>) -> Contender<'_, Option<Steps>> {
    let mut cuts = None;
    Contender::new(Method::Sat, move |effort, meter| {
        if cuts.is_none() && passes(effort.left() / Effort::MILLISECOND, piece) > 0 {
            cuts = Some(Cuts::new(piece.clone(), meter.search)?);
        }
        let Some(cuts) = &mut cuts else {
            effort.spend(effort.left());
            return Ok(Turn::Paused);
        };
        cuts.turn(effort, meter)
    })
}
