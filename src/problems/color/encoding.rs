//! Colouring as clauses, with one variable for each vertex and each colour that it may have.

use std::cmp::Reverse;

use super::{Colour, Colouring, UNCOLOURED};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::portfolio::{Effort, Turn};
use crate::search::sat::{Lit, Sat};
use crate::search::{Meter, Stop};

/// The colours outside the clique must first appear in order, on this many vertices.
const ORDERED_VERTICES: usize = 40;
/// The effort of learning one clause, apart from its propagations.
const EFFORT_PER_CLAUSE: u64 = 8000;

pub(super) struct Encoding {
    sat: Sat,
    k: usize,
    /// For each vertex and colour, its variable, unless the clique rules it out.
    variables: Vec<Option<Lit>>,
    effort_per_propagation: u64,
    /// What a clause cost in the last turn.
    effort_per_clause: u64,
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
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let k = k as usize;
        let mut allowed = vec![true; graph.order() * k];
        for (colour, &member) in clique.iter().enumerate() {
            allowed[member as usize * k..][..k].fill(false);
            allowed[member as usize * k + colour] = true;
            graph.neighbours(member).iter().for_each(|&v| allowed[v as usize * k + colour] = false);
        }
        let mut sat = Sat::new(meter.search.seed);
        let variable = |&allowed: &bool| meter.poll().map(|()| allowed.then(|| sat.variable()));
        let variables = allowed.iter().map(variable).collect::<Result<Vec<_>, _>>()?;
        let of = |vertex: Vertex| &variables[vertex as usize * k..][..k];
        for vertex in graph.vertices() {
            meter.poll()?;
            sat.clause(of(vertex).iter().flatten().copied());
        }
        for (u, v) in graph.edges() {
            meter.poll()?;
            let shared = of(u).iter().zip(of(v)).filter_map(|(&a, &b)| a.zip(b));
            shared.for_each(|(a, b)| sat.clause([!a, !b]));
        }
        let effort_per_propagation = 60 + (graph.size() / graph.order().max(1)) as u64;
        let effort_per_clause = EFFORT_PER_CLAUSE + effort_per_propagation * graph.order() as u64;
        let mut encoding = Self { sat, k, variables, effort_per_propagation, effort_per_clause };
        encoding.order_spare_colours(graph, clique);
        Ok(encoding)
    }

    /// Breaks the symmetry of the colours that the clique does not use: a vertex may have one of
    /// them only if an earlier vertex has the one before.
    fn order_spare_colours(&mut self, graph: &Adjacency, clique: &[Vertex]) {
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
                return;
            };
            link(&mut links, vertex);
            let row = vertex as usize * self.k;
            for colour in clique.len() + 1..self.k {
                let before = earlier.iter().filter_map(|row| self.variables[row + colour - 1]);
                self.sat.clause(before.chain(self.variables[row + colour].map(|own| !own)));
            }
            earlier.push(row);
        }
    }

    pub(super) fn turn(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Colouring>, Stop> {
        let (clauses, propagations) = (meter.stats.clauses, self.sat.propagations());
        let turn = self.sat.solve(&[], 1 + effort.left() / self.effort_per_clause, meter)?;
        let learnt = (meter.stats.clauses - clauses).max(1);
        let spent = learnt * EFFORT_PER_CLAUSE
            + (self.sat.propagations() - propagations) * self.effort_per_propagation;
        self.effort_per_clause = spent / learnt;
        effort.spend(spent);
        Ok(turn.map(|()| self.model()))
    }

    /// Nothing forbids a vertex to have several colours, and any of them will do.
    fn model(&self) -> Colouring {
        let holds = |variable: &Option<Lit>| variable.is_some_and(|lit| self.sat.holds(lit));
        let colours = self.variables.chunks(self.k).map(|row| row.iter().position(holds));
        colours.map(|colour| colour.map_or(UNCOLOURED, |colour| colour as Colour)).collect()
    }
}
