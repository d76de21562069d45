//! A simple undirected graph, which colouring and circuits share.

use crate::rng::Rng;

/// A vertex's number, from 0.
pub(crate) type Vertex = u32;

/// Sorted lists of neighbours, end to end in one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Adjacency {
    /// Where each vertex's list begins, and where the last one ends.
    starts: Vec<usize>,
    neighbours: Vec<Vertex>,
}

impl Adjacency {
    /// The graph on the vertices below `order`. Repeated edges are merged and loops dropped.
    pub(crate) fn new(order: usize, edges: &[(Vertex, Vertex)]) -> Self {
        let arcs = || edges.iter().filter(|(u, v)| u != v).flat_map(|&(u, v)| [(u, v), (v, u)]);
        let mut starts = vec![0; order + 1];
        arcs().for_each(|(from, _)| starts[from as usize] += 1);
        for vertex in 1..=order {
            starts[vertex] += starts[vertex - 1];
        }
        // Each list fills from its end, which leaves `starts` at its beginning.
        let mut neighbours = vec![0; starts[order]];
        for (from, to) in arcs() {
            starts[from as usize] -= 1;
            neighbours[starts[from as usize]] = to;
        }
        let mut graph = Self { starts, neighbours };
        graph.sort_and_merge();
        graph
    }

    /// The graph of lists that are already sorted, symmetric and without loops or repeats.
    pub(crate) fn from_sorted_lists(starts: Vec<usize>, neighbours: Vec<Vertex>) -> Self {
        Self { starts, neighbours }
    }

    /// A uniformly random graph with `size` edges, which must fit.
    pub(crate) fn random(order: usize, size: usize, rng: &mut Rng) -> Self {
        let pairs = order.saturating_mul(order.saturating_sub(1)) / 2;
        // Drawing the last few pairs of a dense graph would take long, so its gaps are drawn.
        let is_dense = size > pairs / 2;
        let wanted = if is_dense { pairs - size } else { size };
        let mut drawn = Vec::with_capacity(wanted);
        while drawn.len() < wanted {
            let sorted = drawn.len();
            while drawn.len() < wanted {
                let (u, v) = (rng.below(order) as Vertex, rng.below(order) as Vertex);
                if u != v && drawn[..sorted].binary_search(&(u.min(v), u.max(v))).is_err() {
                    drawn.push((u.min(v), u.max(v)));
                }
            }
            drawn.sort_unstable();
            drawn.dedup();
        }
        if is_dense {
            let mut gaps = drawn.into_iter().peekable();
            let all =
                (0..order as Vertex).flat_map(|u| (u + 1..order as Vertex).map(move |v| (u, v)));
            drawn = all.filter(|pair| gaps.next_if_eq(pair).is_none()).collect();
        }
        Self::new(order, &drawn)
    }

    fn sort_and_merge(&mut self) {
        let mut kept = 0;
        for vertex in 0..self.order() {
            let list = self.starts[vertex]..self.starts[vertex + 1];
            self.neighbours[list.clone()].sort_unstable();
            self.starts[vertex] = kept;
            for place in list {
                let neighbour = self.neighbours[place];
                if kept == self.starts[vertex] || self.neighbours[kept - 1] != neighbour {
                    self.neighbours[kept] = neighbour;
                    kept += 1;
                }
            }
        }
        let order = self.order();
        self.starts[order] = kept;
        self.neighbours.truncate(kept);
    }

    /// The number of vertices.
    pub(crate) fn order(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of edges.
    pub(crate) fn size(&self) -> usize {
        self.neighbours.len() / 2
    }

    pub(crate) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.order() as Vertex
    }

    /// In ascending order.
    #[inline]
    pub(crate) fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    #[inline]
    pub(crate) fn degree(&self, vertex: Vertex) -> usize {
        self.neighbours(vertex).len()
    }

    pub(crate) fn are_adjacent(&self, u: Vertex, v: Vertex) -> bool {
        self.neighbours(u).binary_search(&v).is_ok()
    }

    /// Each edge once, with its lower end first, in ascending order.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        let higher = |u| self.neighbours(u).iter().filter(move |&&v| u < v).map(move |&v| (u, v));
        self.vertices().flat_map(higher)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_edges_are_merged_and_loops_dropped() {
        let graph = Adjacency::new(5, &[(3, 0), (0, 1), (1, 0), (2, 2), (0, 3), (3, 1)]);
        assert!(graph.edges().eq([(0, 1), (0, 3), (1, 3)]));
        assert_eq!((graph.order(), graph.size(), graph.degree(2)), (5, 3, 0));
        assert!(graph.are_adjacent(3, 1) && !graph.are_adjacent(3, 4));
    }
}
