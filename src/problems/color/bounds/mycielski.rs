//! A bound for graphs that need many colours and have no large clique.
//!
//! Mycielski's construction stacks copies of a base graph's vertices on it, joins each copy to the
//! neighbours of its original one layer down, and joins an apex to the whole top layer. If the base
//! is a clique, or was itself built this way, the result needs one more colour than the base,
//! however many layers there are (Stiebitz). So does any graph that it maps into, edge to edge.

use std::cmp::Reverse;
use std::sync::Arc;

use super::clique;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::problems::color::Colour;
use crate::problems::color::subgraph::Subgraph;
use crate::search::{Meter, Stop};

/// So many vertices of the highest degree are tried as the apex.
const APEXES: usize = 16;
/// The most edges of a graph that is examined.
const LARGEST: usize = 500_000;
/// The adjacency tests that one apex may use.
const PROBES: usize = 4_000_000;

/// A number of colours that `graph` needs.
pub(crate) fn bound(graph: &Arc<Adjacency>, meter: &mut Meter<'_>) -> Result<Colour, Stop> {
    let (mut graph, mut best) = (graph.clone(), 0);
    if graph.size() > LARGEST {
        return Ok(0);
    }
    for constructions in 0.. {
        best = best.max(constructions + clique::grown(&graph, Vec::new()).len() as Colour);
        let mut apexes: Vec<Vertex> = graph.vertices().collect();
        apexes.sort_by_cached_key(|&vertex| Reverse(graph.degree(vertex)));
        let mut largest = Vec::new();
        for &apex in apexes.iter().take(APEXES) {
            meter.search.proceed()?;
            let base = base_under(&graph, apex).unwrap_or_default();
            largest = std::cmp::max_by_key(base, largest, Vec::len);
        }
        if largest.is_empty() {
            break;
        }
        let mut is_base = vec![false; graph.order()];
        largest.iter().for_each(|&vertex| is_base[vertex as usize] = true);
        graph = Subgraph::induced(&graph, &is_base, meter)?.graph;
    }
    Ok(best)
}

/// The vertices farthest from `apex`, if the layers between are copies of them.
fn base_under(graph: &Adjacency, apex: Vertex) -> Option<Vec<Vertex>> {
    const UNSEEN: u32 = u32::MAX;
    let mut depths = vec![UNSEEN; graph.order()];
    depths[apex as usize] = 0;
    graph.neighbours(apex).iter().for_each(|&vertex| depths[vertex as usize] = 1);
    // A top layer has no edge of its own, so the busier end of any such edge plays no part.
    let is_lone = |&&vertex: &&Vertex| {
        let mut beside = graph.neighbours(vertex).iter().filter(|&&v| depths[v as usize] == 1);
        beside.all(|&other| graph.degree(other) > graph.degree(vertex))
    };
    let mut base: Vec<Vertex> = graph.neighbours(apex).iter().filter(is_lone).copied().collect();
    let mut depth = 1;
    loop {
        let mut next = Vec::new();
        for &other in base.iter().flat_map(|&vertex| graph.neighbours(vertex)) {
            if depths[other as usize] == UNSEEN {
                depths[other as usize] = depth + 1;
                next.push(other);
            }
        }
        if next.is_empty() {
            break;
        }
        (base, depth) = (next, depth + 1);
    }
    let at_depth = |vertex: Vertex, depth: u32| {
        let depths = &depths;
        graph.neighbours(vertex).iter().filter(move |&&other| depths[other as usize] == depth)
    };
    // Each base vertex's copy in the layer reached so far.
    let (mut copies, mut probes): (Vec<Vertex>, _) = (graph.vertices().collect(), 0);
    for layer in (1..depth).rev() {
        let copy_of = |&vertex: &Vertex| {
            let below: Vec<Vertex> = at_depth(vertex, depth).map(|&v| copies[v as usize]).collect();
            let mut joins = |copy: Vertex, other: Vertex| {
                probes += 1;
                probes < PROBES && graph.are_adjacent(copy, other)
            };
            let fitting = at_depth(*below.first()?, layer)
                .filter(|&&copy| below.iter().all(|&other| joins(copy, other)));
            fitting.copied().min_by_key(|&copy| graph.degree(copy))
        };
        let above: Vec<Vertex> = base.iter().map(copy_of).collect::<Option<_>>()?;
        base.iter().zip(above).for_each(|(&vertex, copy)| copies[vertex as usize] = copy);
    }
    Some(base).filter(|_| depth > 1)
}
