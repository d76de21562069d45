//! Hamiltonian circuits and paths.
//!
//! Every method but the textbook's works on a [`Kernel`]: the circuit problem that is left when a
//! path has been closed through an extra vertex and all forced edges have been taken.

mod blocks;
mod check;
mod count;
mod crowding;
mod fragments;
mod kernel;
mod network;
mod obstacle;
mod order;
mod piece;
pub(crate) mod problem;
mod restated;
mod rotation;
mod sat;
mod solve;
mod split;
mod start;
mod sweep;
#[cfg(test)]
mod tests;
mod textbook;
mod tree;
mod wording;

pub(crate) use self::kernel::{Kernel, Reduced, reduce};
pub(crate) use self::obstacle::Obstacle;
use super::adjacency::{Adjacency, Vertex};
use super::graph::Graph;

/// Vertices in the order of their visits, the first not repeated.
///
/// Each solution has one spelling: a circuit begins at vertex 0 and goes to the lower of its two
/// neighbours, and a path begins at its lower end. A directed route follows its arcs instead.
pub(crate) type Route = Vec<Vertex>;

/// Follows each path of an unfinished route whose edges were not taken in order.
pub(crate) const GAP: Vertex = Vertex::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// It returns to its start, so it needs at least three vertices, or two with arcs.
    Circuit,
    /// Its ends need not meet, and one vertex is enough.
    Path,
}

impl Shape {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Circuit => "circuit",
            Self::Path => "path",
        }
    }

    /// The pairs of vertices that follow one another on `route`.
    fn steps(self, route: &[Vertex]) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        let back = route.first().filter(|_| self == Self::Circuit);
        route.iter().copied().zip(route.iter().skip(1).chain(back).copied())
    }
}

/// What is asked: a route of this shape through every vertex, along every fixed edge.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) graph: &'a Adjacency,
    /// Edges of the graph: each once, lower end first, in ascending order.
    pub(crate) fixed: &'a [(Vertex, Vertex)],
    /// If the graph is directed, its arcs in ascending order. There are no fixed edges then.
    pub(crate) arcs: Option<&'a [(Vertex, Vertex)]>,
    pub(crate) shape: Shape,
}

impl<'a> Question<'a> {
    #[inline]
    fn of(named: &'a Graph, shape: Shape) -> Self {
        Self { graph: &named.graph, fixed: &named.fixed, arcs: named.arcs.as_deref(), shape }
    }

    fn has_too_few_vertices(self) -> bool {
        self.graph.order()
            < match (self.shape, self.arcs) {
                (Shape::Path, _) => 1,
                (Shape::Circuit, Some(_)) => 2,
                (Shape::Circuit, None) => 3,
            }
    }

    /// Whether a route may go from one vertex straight to another.
    #[inline]
    fn leads(self, from: Vertex, to: Vertex) -> bool {
        match self.arcs {
            Some(arcs) => arcs.binary_search(&(from, to)).is_ok(),
            None => self.graph.are_adjacent(from, to),
        }
    }
}
