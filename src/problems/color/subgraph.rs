//! Induced subgraphs, which remember where their vertices came from.

use std::sync::Arc;

use super::{Colour, Colouring};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::search::{Meter, Stop};

const ABSENT: Vertex = Vertex::MAX;

#[derive(Clone)]
pub(super) struct Subgraph {
    pub(super) graph: Arc<Adjacency>,
    /// Each vertex's number in the whole graph, in ascending order.
    origins: Vec<Vertex>,
}

impl Subgraph {
    pub(super) fn whole(graph: &Arc<Adjacency>) -> Self {
        Self { graph: graph.clone(), origins: graph.vertices().collect() }
    }

    pub(super) fn induced(
        graph: &Arc<Adjacency>,
        kept: &[bool],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let origins = graph.vertices().filter(|&vertex| kept[vertex as usize]).collect();
        Self::on(graph, origins, &mut vec![ABSENT; graph.order()], meter)
    }

    /// The connected components of the `kept` vertices, the smallest first.
    pub(super) fn components(
        graph: &Arc<Adjacency>,
        kept: &[bool],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Self>, Stop> {
        let (mut unseen, mut numbers) = (kept.to_vec(), vec![ABSENT; graph.order()]);
        let mut components = Vec::new();
        for root in graph.vertices() {
            if !std::mem::take(&mut unseen[root as usize]) {
                continue;
            }
            let (mut members, mut expanded) = (vec![root], 0);
            while let Some(&vertex) = members.get(expanded) {
                meter.poll()?;
                expanded += 1;
                let neighbours = graph.neighbours(vertex).iter();
                members.extend(neighbours.filter(|&&v| std::mem::take(&mut unseen[v as usize])));
            }
            members.sort_unstable();
            components.push(Self::on(graph, members, &mut numbers, meter)?);
        }
        components.sort_by_cached_key(|component| component.graph.order());
        Ok(components)
    }

    /// `numbers` is scratch space, in which no other neighbour of `origins` has a number.
    fn on(
        graph: &Arc<Adjacency>,
        origins: Vec<Vertex>,
        numbers: &mut [Vertex],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        if origins.len() == graph.order() {
            return Ok(Self { graph: graph.clone(), origins });
        }
        (0..).zip(&origins).for_each(|(number, &origin)| numbers[origin as usize] = number);
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for &origin in &origins {
            meter.poll()?;
            let renumbered = graph.neighbours(origin).iter().map(|&other| numbers[other as usize]);
            neighbours.extend(renumbered.filter(|&number| number != ABSENT));
            starts.push(neighbours.len());
        }
        Ok(Self { graph: Arc::new(Adjacency::from_sorted_lists(starts, neighbours)), origins })
    }

    /// Those of the whole graph's `vertices` that are here, by their numbers here.
    pub(super) fn narrow(&self, vertices: &[Vertex]) -> Vec<Vertex> {
        let places = vertices.iter().filter_map(|vertex| self.origins.binary_search(vertex).ok());
        places.map(|place| place as Vertex).collect()
    }

    /// The numbers of `vertices` in the whole graph.
    pub(super) fn widen(&self, vertices: &[Vertex]) -> Vec<Vertex> {
        vertices.iter().map(|&vertex| self.origins[vertex as usize]).collect()
    }

    /// This subgraph's share of a colouring of the whole graph.
    pub(super) fn gather(&self, whole: &[Colour]) -> Colouring {
        self.origins.iter().map(|&origin| whole[origin as usize]).collect()
    }

    /// Writes a colouring of this subgraph into one of the whole graph.
    pub(super) fn scatter(&self, own: &[Colour], whole: &mut [Colour]) {
        self.origins.iter().zip(own).for_each(|(&origin, &colour)| whole[origin as usize] = colour);
    }
}
