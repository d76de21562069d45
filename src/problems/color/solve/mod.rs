//! Finding one colouring, or the one with the fewest colours.

mod question;
mod solver;
mod tactic;
mod task;
mod widened;

use std::sync::Arc;

use self::solver::{Solver, named};
pub(crate) use self::tactic::MOST_CLAUSES;
use self::tactic::Tactic;
pub(crate) use super::proof::Proof;
use super::{Colour, Colouring};
use crate::problems::adjacency::Adjacency;
use crate::search::optimiser::{Bounds, Proved};
use crate::search::tree::Pruning;
use crate::search::{Event, Meter, Method, Stop};

/// What is asked of a graph, and of which method.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    /// The colours allowed, or `None` for the fewest.
    pub(crate) k: Option<Colour>,
    pub(crate) method: Method,
    pub(crate) pruning: Pruning,
    pub(crate) start: Option<&'a [Colour]>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// A colouring with the colours allowed, or the best that was found. `proof` is the bound's.
    Coloured { colouring: Colouring, method: Method, bounds: Bounds<Colour>, proof: Proof },
    /// More colours are needed than are allowed.
    Impossible { needed: Colour, proof: Proof },
    /// The graph is too large for the method.
    TooLarge,
}

/// Searches until the request is settled, a limit comes, or the graph proves too large.
pub(crate) fn solve(
    graph: &Arc<Adjacency>,
    Request { k, method, pruning, start }: Request<'_>,
    meter: &mut Meter<'_>,
) -> Result<Answer, Stop> {
    let mut solver = Solver::new(graph, k);
    if let Some(start) = start {
        solver.begin(start, k, meter)?;
    }
    // A named method gets a given k as it is, so that methods can be compared.
    let is_pure = k.is_some() && method != Method::Auto && graph.order() > 0;
    let prepared = if is_pure { solver.find_clique(meter) } else { solver.prepare(method, meter) };
    let searched = prepared.and_then(|()| solver.search(&Tactic::roles(method, pruning), meter));
    let needed = solver.optimiser.bound();
    let (best, proof) = solver.optimiser.finish(searched.err());
    match best.filter(|(_, bounds)| k.is_none_or(|k| bounds.best() <= k)) {
        Some(((colouring, method), bounds)) => {
            let colouring = named(&colouring, start, k.unwrap_or(bounds.best()));
            Ok(Answer::Coloured { colouring, method, bounds, proof })
        }
        None if k.is_some_and(|k| needed > k) => Ok(Answer::Impossible { needed, proof }),
        None => searched.map(|()| Answer::TooLarge),
    }
}

/// The colours of the solutions that are counted and listed, unless the graph is too large to prove.
pub(crate) fn fewest_colours(
    graph: &Arc<Adjacency>,
    meter: &mut Meter<'_>,
) -> Result<Option<Proved<Colour>>, Stop> {
    meter.search.tell(Event::Phase("finding the fewest colours"));
    let request =
        Request { k: None, method: Method::Auto, pruning: Pruning::EveryNode, start: None };
    let in_order = meter.search.clone().shuffle(false);
    match meter.under(&in_order, |meter| solve(graph, request, meter))? {
        Answer::Coloured { bounds, .. } => bounds.stop().map_or(Ok(bounds.proved()), Err),
        Answer::Impossible { .. } | Answer::TooLarge => Ok(None),
    }
}
