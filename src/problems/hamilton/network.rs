//! A graph with numbered edges, in which some vertices are already joined in pairs.

use crate::problems::adjacency::Vertex;

/// An edge's number, from 0.
pub(super) type Edge = u32;

/// An edge as seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub(super) to: Vertex,
    pub(super) edge: Edge,
}

pub(super) struct Network {
    /// Where each vertex's links begin, and where the last one's end.
    starts: Vec<u32>,
    links: Vec<Link>,
    ends: Vec<(Vertex, Vertex)>,
    /// For each vertex, the other end of a forced path that every circuit takes, or else itself.
    partners: Vec<Vertex>,
}

impl Network {
    /// `ends` must be in ascending order, each with its lower end first.
    pub(super) fn new(ends: Vec<(Vertex, Vertex)>, partners: Vec<Vertex>) -> Self {
        let mut starts = vec![0; partners.len() + 1];
        for &(u, v) in &ends {
            starts[u as usize] += 1;
            starts[v as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut links = vec![Link::default(); 2 * ends.len()];
        for (edge, &(u, v)) in ends.iter().enumerate().rev() {
            for (from, to) in [(u, v), (v, u)] {
                starts[from as usize] -= 1;
                links[starts[from as usize] as usize] = Link { to, edge: edge as Edge };
            }
        }
        Self { starts, links, ends, partners }
    }

    pub(super) fn order(&self) -> usize {
        self.partners.len()
    }

    pub(super) fn size(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.order() as Vertex
    }

    pub(super) fn edges(&self) -> std::ops::Range<Edge> {
        0..self.size() as Edge
    }

    /// In ascending order of their far ends.
    #[inline]
    pub(super) fn links(&self, vertex: Vertex) -> &[Link] {
        &self.links
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    #[inline]
    pub(super) fn ends(&self, edge: Edge) -> (Vertex, Vertex) {
        self.ends[edge as usize]
    }

    #[inline]
    pub(super) fn partner(&self, vertex: Vertex) -> Option<Vertex> {
        Some(self.partners[vertex as usize]).filter(|&partner| partner != vertex)
    }

    /// How many of its edges a circuit takes.
    pub(super) fn need(&self, vertex: Vertex) -> u32 {
        if self.partner(vertex).is_some() { 1 } else { 2 }
    }

    /// The far ends of its edges, and its partner.
    pub(super) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        self.links(vertex).iter().map(|link| link.to).chain(self.partner(vertex))
    }

    #[inline]
    pub(super) fn edge_between(&self, u: Vertex, v: Vertex) -> Option<Edge> {
        let links = self.links(u);
        links.binary_search_by_key(&v, |link| link.to).ok().map(|place| links[place].edge)
    }
}
