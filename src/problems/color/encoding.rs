//! Colouring as clauses, with one variable for each vertex and each colour that it may have.

use std::cmp::Reverse;

use super::{Colour, Colouring, UNCOLOURED};
use crate::model::Encoder;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::portfolio::{Effort, Turn};
use crate::search::sat::{Lit, Tuning};
use crate::search::{Meter, Search, Stop};

/// The colours outside the clique must first appear in order, on this many vertices.
const ORDERED_VERTICES: usize = 40;

pub(super) struct Encoding {
    encoder: Encoder,
    k: usize,
    /// For each vertex and colour, its variable, or the false literal where the clique rules it out.
    variables: Vec<Lit>,
}

impl Encoding {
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
    pub(super) fn new(
        graph: &Adjacency,
        k: Colour,
        clique: &[Vertex],
        search: &Search,
    ) -> Result<Self, Stop> {
        let k = k as usize;
        let mut allowed = vec![true; graph.order() * k];
        for (colour, &member) in clique.iter().enumerate() {
            allowed[member as usize * k..][..k].fill(false);
            allowed[member as usize * k + colour] = true;
            graph.neighbours(member).iter().for_each(|&v| allowed[v as usize * k + colour] = false);
        }
        let (per_clause, per_propagation) =
            (8000, 60 + (graph.size() / graph.order().max(1)) as u64);
        let pace = per_clause + per_propagation * graph.order() as u64;
        let mut encoder =
            Encoder::new(Tuning { per_clause, per_propagation, pace, is_patient: false }, search);
        let variables = encoder.variables(allowed.into_iter())?;
        let of = |vertex: Vertex| &variables[vertex as usize * k..][..k];
        graph.vertices().try_for_each(|vertex| encoder.clause(of(vertex)))?;
        for (u, v) in graph.edges() {
            of(u).iter().zip(of(v)).try_for_each(|(&a, &b)| encoder.clause([!a, !b]))?;
        }
        let mut encoding = Self { encoder, k, variables };
        encoding.order_spare_colours(graph, clique)?;
        Ok(encoding)
    }

    /// Breaks the symmetry of the colours that the clique does not use: a vertex may have one of
    /// them only if an earlier vertex has the one before.
    fn order_spare_colours(&mut self, graph: &Adjacency, clique: &[Vertex]) -> Result<(), Stop> {
        let mut links = vec![Some(0); graph.order()];
        let link = |links: &mut [Option<usize>], vertex: Vertex| {
            links[vertex as usize] = None;
            for &neighbour in graph.neighbours(vertex) {
                links[neighbour as usize] = links[neighbour as usize].map(|links| links + 1);
            }
        };
        clique.iter().for_each(|&member| link(&mut links, member));
        let mut earlier: Vec<usize> = Vec::new();
        for _ in 0..ORDERED_VERTICES {
            let open = graph.vertices().filter(|&vertex| links[vertex as usize].is_some());
            let Some(vertex) = open.min_by_key(|&v| Reverse((links[v as usize], graph.degree(v))))
            else {
                break;
            };
            link(&mut links, vertex);
            let row = vertex as usize * self.k;
            for colour in clique.len() + 1..self.k {
                let before = earlier.iter().map(|row| self.variables[row + colour - 1]);
                self.encoder
                    .clause(Vec::from_iter(before.chain([!self.variables[row + colour]])))?;
            }
            earlier.push(row);
        }
        Ok(())
    }

    pub(super) fn turn(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Colouring>, Stop> {
        Ok(self.encoder.sat.turn(effort, meter)?.map(|()| self.model()))
    }

    /// Nothing forbids a vertex to have several colours, and any of them will do.
    fn model(&self) -> Colouring {
        let holds = |&variable: &Lit| self.encoder.sat.holds(variable);
        let colours = self.variables.chunks(self.k).map(|row| row.iter().position(holds));
        colours.map(|colour| colour.map_or(UNCOLOURED, |colour| colour as Colour)).collect()
    }
}
