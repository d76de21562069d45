//! The checker, which shares nothing with any search.

use super::{Question, Shape};
use crate::problems::adjacency::Vertex;

/// The first thing that is wrong with a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    TooFewVertices,
    Repeated(Vertex),
    Missed(Vertex),
    NoEdge(Vertex, Vertex),
    FixedEdgeUnused(Vertex, Vertex),
}

/// Takes a route from any start and, without arcs, in either direction. Its vertices must be the graph's.
pub(crate) fn check(question: Question<'_>, route: &[Vertex]) -> Result<(), Violation> {
    let Question { graph, fixed, shape, .. } = question;
    if question.has_too_few_vertices() {
        return Err(Violation::TooFewVertices);
    }
    let mut places = vec![usize::MAX; graph.order()];
    for (place, &vertex) in route.iter().enumerate() {
        if std::mem::replace(&mut places[vertex as usize], place) != usize::MAX {
            return Err(Violation::Repeated(vertex));
        }
    }
    if let Some(missed) = places.iter().position(|&place| place == usize::MAX) {
        return Err(Violation::Missed(missed as Vertex));
    }
    if let Some((u, v)) = shape.steps(route).find(|&(u, v)| !question.leads(u, v)) {
        return Err(Violation::NoEdge(u, v));
    }
    let is_used = |&(u, v): &(Vertex, Vertex)| {
        let gap = places[u as usize].abs_diff(places[v as usize]);
        gap == 1 || (shape == Shape::Circuit && gap == route.len() - 1)
    };
    match fixed.iter().find(|edge| !is_used(edge)) {
        Some(&(u, v)) => Err(Violation::FixedEdgeUnused(u, v)),
        None => Ok(()),
    }
}
