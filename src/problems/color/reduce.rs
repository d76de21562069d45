//! Setting aside the vertices that any colouring of the rest leaves a colour for.

use super::Colour;
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::{Meter, Stop};

/// The search for dominated vertices may test this many pairs, and as many again for each edge.
const FREE_PROBES: usize = 20_000_000;
const PROBES_PER_EDGE: usize = 2;

/// A graph from which vertices are taken one by one.
#[derive(Clone)]
pub(super) struct Reduction<'a> {
    graph: &'a Adjacency,
    pub(super) kept: Vec<bool>,
    /// In the order of removal, as [`put_back`](super::greedy::put_back) takes them.
    pub(super) removed: Vec<Vertex>,
    /// The kept neighbours of each vertex.
    degrees: Vec<u32>,
}

impl<'a> Reduction<'a> {
    pub(super) fn new(graph: &'a Adjacency) -> Self {
        let degrees = graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect();
        Self { graph, kept: vec![true; graph.order()], removed: Vec::new(), degrees }
    }

    pub(super) fn degree(&self, vertex: Vertex) -> u32 {
        self.degrees[vertex as usize]
    }

    pub(super) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        self.graph.neighbours(vertex).iter().copied().filter(|&other| self.kept[other as usize])
    }

    /// Removes vertices that `is_spare` until none is left. It is asked about every vertex, and
    /// again about one that has lost a neighbour.
    pub(super) fn remove_while(
        &mut self,
        meter: &mut Meter<'_>,
        mut is_spare: impl FnMut(&Self, Vertex) -> bool,
    ) -> Result<(), Stop> {
        let mut suspects: Vec<Vertex> = self.graph.vertices().collect();
        let mut is_suspect = vec![true; self.graph.order()];
        // Each wave waits for the one before, so that a hub is not asked again for every leaf.
        while !suspects.is_empty() {
            for vertex in std::mem::take(&mut suspects) {
                meter.poll()?;
                is_suspect[vertex as usize] = false;
                if !self.kept[vertex as usize] || !is_spare(self, vertex) {
                    continue;
                }
                self.kept[vertex as usize] = false;
                self.removed.push(vertex);
                for &neighbour in self.graph.neighbours(vertex) {
                    self.degrees[neighbour as usize] -= 1;
                    if !std::mem::replace(&mut is_suspect[neighbour as usize], true) {
                        suspects.push(neighbour);
                    }
                }
            }
        }
        Ok(())
    }

    /// Removes the vertices with fewer than `k` neighbours.
    pub(super) fn peel(mut self, k: Colour, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        self.remove_while(meter, |rest, vertex| rest.degree(vertex) < k)?;
        Ok(self)
    }

    /// Also removes each vertex whose neighbours are all another's, whose colour it can take.
    pub(super) fn prune(self, k: Colour, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut rest = self.peel(k, meter)?;
        let mut probes = FREE_PROBES + PROBES_PER_EDGE * rest.graph.size();
        meter.apart(|meter| {
            rest.remove_while(meter, |rest, vertex| {
                rest.degree(vertex) < k || (probes > 0 && rest.is_dominated(vertex, &mut probes))
            })
        })?;
        Ok(rest)
    }

    fn is_dominated(&self, vertex: Vertex, probes: &mut usize) -> bool {
        let Some(narrowest) = self.neighbours(vertex).min_by_key(|&other| self.degree(other))
        else {
            return false;
        };
        let mut cost = self.graph.degree(vertex) + self.graph.degree(narrowest);
        let mut rivals = self
            .neighbours(narrowest)
            .filter(|&rival| rival != vertex && self.degree(rival) >= self.degree(vertex));
        let is_dominated = rivals.any(|rival| {
            let mut neighbours = self.neighbours(vertex).inspect(|_| cost += 1);
            !self.graph.are_adjacent(vertex, rival)
                && neighbours.all(|neighbour| self.graph.are_adjacent(rival, neighbour))
        });
        *probes = probes.saturating_sub(cost);
        is_dominated
    }
}
