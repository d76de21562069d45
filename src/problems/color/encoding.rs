//! Colouring as clauses, with one variable for each vertex and each colour that it may have.

use std::cmp::Reverse;

use super::{Colour, Colouring, UNCOLOURED};
use crate::model::Encoder;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::portfolio::{Turn, Turns};
use crate::search::sat::Tuning;
use crate::search::{Search, Stop};

/// The colours outside the clique must first appear in order, on this many vertices.
const ORDERED_VERTICES: usize = 40;

/// About how many clauses and variables there would be.
pub(super) fn size(graph: &Adjacency, k: Colour, clique: &[Vertex]) -> u64 {
    let mut options = vec![u64::from(k); graph.order()];
    for &member in clique {
        graph.neighbours(member).iter().for_each(|&other| options[other as usize] -= 1);
    }
    let shared = |(u, v): (Vertex, Vertex)| options[u as usize].min(options[v as usize]);
    graph.edges().map(shared).sum::<u64>() + 2 * graph.order() as u64 * u64::from(k)
}

/// The vertices of `clique`, which has at most `k`, get the first colours.
pub(super) fn learning(
    graph: &Adjacency,
    k: Colour,
    clique: &[Vertex],
    search: &Search,
) -> Result<Turns<Turn<Colouring>>, Stop> {
    let k = k as usize;
    let mut allowed = vec![true; graph.order() * k];
    for (colour, &member) in clique.iter().enumerate() {
        allowed[member as usize * k..][..k].fill(false);
        allowed[member as usize * k + colour] = true;
        graph.neighbours(member).iter().for_each(|&v| allowed[v as usize * k + colour] = false);
    }
    let (per_clause, per_propagation) = (8000, 60 + (graph.size() / graph.order().max(1)) as u64);
    let pace = per_clause + per_propagation * graph.order() as u64;
    let mut encoder =
        Encoder::new(Tuning { per_clause, per_propagation, pace, is_patient: false }, search);
    // For each vertex and colour, its variable, or the false literal where the clique rules it out.
    let variables = encoder.variables(allowed.into_iter())?;
    let of = |vertex: Vertex| &variables[vertex as usize * k..][..k];
    graph.vertices().try_for_each(|vertex| encoder.clause(of(vertex)))?;
    for (u, v) in graph.edges() {
        of(u).iter().zip(of(v)).try_for_each(|(&a, &b)| encoder.clause([!a, !b]))?;
    }
    // The colours that the clique does not use are alike. So a vertex may have one of them only if
    // an earlier vertex has the one before.
    let ordered = most_linked(graph, clique);
    for (place, &vertex) in ordered.iter().enumerate() {
        for colour in clique.len() + 1..k {
            let before = ordered[..place].iter().map(|&earlier| of(earlier)[colour - 1]);
            encoder.clause(Vec::from_iter(before.chain([!of(vertex)[colour]])))?;
        }
    }
    Ok(Box::new(move |effort, meter| {
        Ok(encoder.sat.turn(effort, meter)?.map(|()| {
            // Nothing forbids a vertex to have several colours, and any of them will do.
            let colours =
                variables.chunks(k).map(|row| row.iter().position(|&it| encoder.sat.holds(it)));
            colours.map(|colour| colour.map_or(UNCOLOURED, |colour| colour as Colour)).collect()
        }))
    }))
}

/// Vertices outside the clique, each with the most neighbours in that and among those before it.
fn most_linked(graph: &Adjacency, clique: &[Vertex]) -> Vec<Vertex> {
    let mut links = vec![Some(0); graph.order()];
    let link = |links: &mut [Option<usize>], vertex: Vertex| {
        links[vertex as usize] = None;
        for &neighbour in graph.neighbours(vertex) {
            links[neighbour as usize] = links[neighbour as usize].map(|links| links + 1);
        }
    };
    clique.iter().for_each(|&member| link(&mut links, member));
    let next = |_| {
        let open = graph.vertices().filter(|&vertex| links[vertex as usize].is_some());
        let vertex = open.min_by_key(|&v| Reverse((links[v as usize], graph.degree(v))))?;
        link(&mut links, vertex);
        Some(vertex)
    };
    (0..ORDERED_VERTICES).map_while(next).collect()
}
