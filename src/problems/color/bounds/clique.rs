//! Finding a large clique quickly.

use std::cmp::Reverse;

use super::matrix::{LARGEST_MATRIX, Matrix};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::greedy::peeling_order;
use crate::search::portfolio::{Effort, Turn};
use crate::search::{Meter, Stop};

/// Greed starts from one vertex after another, until it has met this many neighbours.
const GREEDY_NEIGHBOURS: usize = 100_000;
/// The effort for improving on greed.
const BRIEF_EFFORT: u64 = 20_000_000;

/// Adds to `clique` while it can, preferring vertices of high degree.
pub(crate) fn grown(graph: &Adjacency, mut clique: Vec<Vertex>) -> Vec<Vertex> {
    let Some(&seed) = clique.first() else {
        let hub = graph.vertices().max_by_key(|&vertex| graph.degree(vertex));
        return hub.map_or(clique, |hub| grown(graph, vec![hub]));
    };
    let mut candidates = graph.neighbours(seed).to_vec();
    candidates.sort_by_cached_key(|&vertex| Reverse(graph.degree(vertex)));
    for candidate in candidates {
        if clique.iter().all(|&member| graph.are_adjacent(candidate, member)) {
            clique.push(candidate);
        }
    }
    clique
}

/// The largest clique that greed finds from the innermost vertices of a peeling `order`.
pub(crate) fn greedy(
    graph: &Adjacency,
    order: &[Vertex],
    meter: &mut Meter<'_>,
) -> Result<Vec<Vertex>, Stop> {
    let (mut best, mut met) = (Vec::new(), 0);
    for &seed in order.iter().rev() {
        meter.search.proceed()?;
        if graph.degree(seed) >= best.len() {
            best = std::cmp::max_by_key(grown(graph, vec![seed]), best, Vec::len);
        }
        met += 1 + graph.degree(seed);
        if met > GREEDY_NEIGHBOURS {
            break;
        }
    }
    Ok(best)
}

/// The largest clique that greed and a brief search find.
pub(crate) fn large(graph: &Adjacency, meter: &mut Meter<'_>) -> Result<Vec<Vertex>, Stop> {
    let mut best = greedy(graph, &peeling_order(graph, meter)?, meter)?;
    if graph.order() > LARGEST_MATRIX {
        return Ok(best);
    }
    let (matrix, mut effort) = (Matrix::of(graph, meter)?, Effort::new(BRIEF_EFFORT));
    loop {
        match meter.quietly(|meter| matrix.cliques(best.len() + 1).next(&mut effort, meter)) {
            Ok(Turn::Solved(larger)) => best = grown(graph, larger),
            // The methods that need no nodes can go on.
            Ok(_) | Err(Stop::Budget) => return Ok(best),
            Err(stop) => return Err(stop),
        }
    }
}
