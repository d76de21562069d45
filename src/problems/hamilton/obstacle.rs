//! Quick proofs that there is no circuit or path, each in linear time.

use super::blocks::{Blocks, Survey};
use super::{Question, Shape};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::{Meter, Search, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    TooFewVertices,
    /// It has fewer than two neighbours.
    LowDegree(Vertex),
    /// No path joins these.
    Disconnected(Vertex, Vertex),
    /// No directed path leads from the first to the second.
    Unreachable(Vertex, Vertex),
    CutVertex(Vertex),
    /// This many parts hang on one vertex each, and a path has only two ends.
    DeadEnds(usize),
    /// The graph is bipartite with sides of these sizes.
    UnequalSides(usize, usize),
    /// Taking the forced edges leaves this vertex too few.
    Starved(Vertex),
    /// The forced edges leave no way to close the circuit, or to end the path.
    Unfinishable,
    /// Some vertices need more edges than their neighbours can take.
    Crowded,
}

pub(super) fn find(question: Question<'_>, search: &Search) -> Result<Option<Obstacle>, Stop> {
    let Question { graph, shape, .. } = question;
    if question.has_too_few_vertices() {
        return Ok(Some(Obstacle::TooFewVertices));
    }
    let meter = &mut Meter::new(search);
    if shape == Shape::Circuit && question.arcs.is_some() {
        if let Some(to) = unreached(graph, |u, v| question.leads(u, v), meter)? {
            return Ok(Some(Obstacle::Unreachable(0, to)));
        }
        if let Some(from) = unreached(graph, |u, v| question.leads(v, u), meter)? {
            return Ok(Some(Obstacle::Unreachable(from, 0)));
        }
    }
    if shape == Shape::Circuit
        && graph.order() > 2
        && let Some(vertex) = graph.vertices().find(|&vertex| graph.degree(vertex) < 2)
    {
        return Ok(Some(Obstacle::LowDegree(vertex)));
    }
    if let Some(obstacle) = weak_spot(graph, shape, meter)? {
        return Ok(Some(obstacle));
    }
    let slack = usize::from(shape == Shape::Path);
    let unequal = sides(graph, meter)?.filter(|(larger, smaller)| larger - smaller > slack);
    Ok(unequal.map(|(larger, smaller)| Obstacle::UnequalSides(larger, smaller)))
}

/// A vertex that cannot be reached from vertex 0 by the steps that `leads` allows.
fn unreached(
    graph: &Adjacency,
    leads: impl Fn(Vertex, Vertex) -> bool,
    meter: &mut Meter<'_>,
) -> Result<Option<Vertex>, Stop> {
    let (mut is_reached, mut waiting) = (vec![false; graph.order()], vec![0]);
    is_reached[0] = true;
    while let Some(vertex) = waiting.pop() {
        meter.poll()?;
        for &next in graph.neighbours(vertex) {
            if !is_reached[next as usize] && leads(vertex, next) {
                is_reached[next as usize] = true;
                waiting.push(next);
            }
        }
    }
    Ok(graph.vertices().find(|&vertex| !is_reached[vertex as usize]))
}

fn weak_spot(
    graph: &Adjacency,
    shape: Shape,
    meter: &mut Meter<'_>,
) -> Result<Option<Obstacle>, Stop> {
    let mut blocks = Blocks::new(graph.order());
    let cut = survey(graph, 0, &mut blocks, meter)?.cut;
    if let Some(apart) = graph.vertices().find(|&vertex| !blocks.has_reached(vertex)) {
        return Ok(Some(Obstacle::Disconnected(0, apart)));
    }
    Ok(match (cut, shape) {
        (None, _) => None,
        (Some(cut), Shape::Circuit) => Some(Obstacle::CutVertex(cut)),
        (Some(cut), Shape::Path) => {
            let ends = survey(graph, cut, &mut blocks, meter)?.dead_ends;
            (ends > 2).then_some(Obstacle::DeadEnds(ends))
        }
    })
}

fn survey(
    graph: &Adjacency,
    root: Vertex,
    blocks: &mut Blocks,
    meter: &mut Meter<'_>,
) -> Result<Survey, Stop> {
    // After a stop no vertex has further neighbours, which winds the search up.
    let mut going = Ok(());
    let survey = blocks.survey(root, |vertex, cursor| {
        going = going.and_then(|()| meter.poll());
        *cursor += 1;
        going.ok().and(graph.neighbours(vertex).get(*cursor - 1).copied())
    });
    going.map(|()| survey)
}

/// The sizes of a connected graph's two sides, the larger first, if it is bipartite.
fn sides(graph: &Adjacency, meter: &mut Meter<'_>) -> Result<Option<(usize, usize)>, Stop> {
    let mut sides = vec![None; graph.order()];
    sides[0] = Some(true);
    let mut waiting = vec![(0, true)];
    while let Some((vertex, side)) = waiting.pop() {
        meter.poll()?;
        for &neighbour in graph.neighbours(vertex) {
            match sides[neighbour as usize].replace(!side) {
                None => waiting.push((neighbour, !side)),
                Some(other) if other == side => return Ok(None),
                Some(_) => {}
            }
        }
    }
    let first = sides.iter().filter(|&&side| side == Some(true)).count();
    let second = graph.order() - first;
    Ok(Some((first.max(second), first.min(second))))
}
