//! Quick proofs that there is no circuit or path, each in linear time.

use super::blocks::Blocks;
use super::{Question, Shape};
use crate::problems::graph::{Graph, Vertex};
use crate::search::{Search, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    TooFewVertices,
    /// It has fewer than two neighbours.
    LowDegree(Vertex),
    /// No path joins these.
    Disconnected(Vertex, Vertex),
    CutVertex(Vertex),
    /// This many parts hang on one vertex each, and a path has only two ends.
    DeadEnds(usize),
    /// The graph is bipartite with sides of these sizes.
    UnequalSides(usize, usize),
    /// Taking the forced edges leaves this vertex too few.
    Starved(Vertex),
    /// The forced edges leave no way to close the circuit, or to end the path.
    Unfinishable,
}

pub(super) fn find(question: Question<'_>, search: &Search) -> Result<Option<Obstacle>, Stop> {
    let Question { graph, shape, .. } = question;
    if graph.order() < shape.fewest_vertices() {
        return Ok(Some(Obstacle::TooFewVertices));
    }
    if shape == Shape::Circuit
        && let Some(vertex) = graph.vertices().find(|&vertex| graph.degree(vertex) < 2)
    {
        return Ok(Some(Obstacle::LowDegree(vertex)));
    }
    if let Some(obstacle) = weak_spot(graph, shape) {
        return Ok(Some(obstacle));
    }
    search.proceed()?;
    let slack = usize::from(shape == Shape::Path);
    let unequal = sides(graph).filter(|(larger, smaller)| larger - smaller > slack);
    Ok(unequal.map(|(larger, smaller)| Obstacle::UnequalSides(larger, smaller)))
}

fn weak_spot(graph: &Graph, shape: Shape) -> Option<Obstacle> {
    let next = |vertex, cursor: &mut usize| {
        *cursor += 1;
        graph.neighbours(vertex).get(*cursor - 1).copied()
    };
    let mut blocks = Blocks::new(graph.order());
    let cut = blocks.survey(0, next).cut;
    if let Some(apart) = graph.vertices().find(|&vertex| !blocks.has_reached(vertex)) {
        return Some(Obstacle::Disconnected(0, apart));
    }
    match shape {
        Shape::Circuit => cut.map(Obstacle::CutVertex),
        Shape::Path => Some(blocks.survey(cut?, next).dead_ends)
            .filter(|&ends| ends > 2)
            .map(Obstacle::DeadEnds),
    }
}

/// The sizes of a connected graph's two sides, the larger first, if it is bipartite.
fn sides(graph: &Graph) -> Option<(usize, usize)> {
    let mut sides = vec![None; graph.order()];
    sides[0] = Some(true);
    let mut waiting = vec![(0, true)];
    while let Some((vertex, side)) = waiting.pop() {
        for &neighbour in graph.neighbours(vertex) {
            match sides[neighbour as usize].replace(!side) {
                None => waiting.push((neighbour, !side)),
                Some(other) if other == side => return None,
                Some(_) => {}
            }
        }
    }
    let first = sides.iter().filter(|&&side| side == Some(true)).count();
    let second = graph.order() - first;
    Some((first.max(second), first.min(second)))
}
