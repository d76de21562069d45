//! Why there is no route, and what is wrong with one, in the graph's own names.

use super::check::Violation;
use super::{Obstacle, Shape};
use crate::human::grouped;
use crate::problems::graph::Graph;

fn too_few(shape: Shape, named: &Graph) -> String {
    match shape {
        Shape::Circuit if named.arcs.is_some() => {
            "a circuit needs at least two vertices".to_owned()
        }
        Shape::Circuit => "a circuit needs at least three vertices".to_owned(),
        Shape::Path => "a path needs at least one vertex".to_owned(),
    }
}

pub(super) fn obstacle(obstacle: Obstacle, shape: Shape, named: &Graph) -> String {
    let name = |vertex| named.quote(vertex);
    match obstacle {
        Obstacle::TooFewVertices => too_few(shape, named),
        Obstacle::LowDegree(vertex) => {
            let degree = named.graph.degree(vertex);
            format!(
                "vertex {} has degree {degree}, and a circuit needs two edges there",
                name(vertex)
            )
        }
        Obstacle::Disconnected(u, v) => {
            format!("the graph is not connected: no path joins {} and {}", name(u), name(v))
        }
        Obstacle::Unreachable(u, v) => format!("no arcs lead from {} to {}", name(u), name(v)),
        Obstacle::CutVertex(vertex) => {
            format!("{} is a cut vertex: the graph falls apart without it", name(vertex))
        }
        Obstacle::DeadEnds(parts) => {
            format!(
                "{} parts of the graph hang on a cut vertex each, and a path has two ends",
                grouped(parts)
            )
        }
        Obstacle::UnequalSides(larger, smaller) => format!(
            "the graph is bipartite with unequal sides, of {} and {} vertices",
            grouped(larger),
            grouped(smaller)
        ),
        Obstacle::Starved(vertex) => {
            format!("the edges that are forced leave too few for vertex {}", name(vertex))
        }
        Obstacle::Crowded => {
            "some vertices need more edges than their neighbours can take".to_owned()
        }
        Obstacle::Unfinishable => {
            format!("no {} can take all the edges that are forced", shape.name())
        }
    }
}

pub(super) fn violation(violation: Violation, shape: Shape, named: &Graph) -> String {
    let name = |vertex| named.quote(vertex);
    match violation {
        Violation::TooFewVertices => too_few(shape, named),
        Violation::Repeated(vertex) => format!("vertex {} is visited twice", name(vertex)),
        Violation::Missed(vertex) => format!("vertex {} is not visited", name(vertex)),
        Violation::NoEdge(u, v) if named.arcs.is_some() => {
            format!("no arc leads from {} to {}", name(u), name(v))
        }
        Violation::NoEdge(u, v) => format!("no edge joins {} and {}", name(u), name(v)),
        Violation::FixedEdgeUnused(u, v) => {
            format!("the fixed edge between {} and {} is not used", name(u), name(v))
        }
    }
}
