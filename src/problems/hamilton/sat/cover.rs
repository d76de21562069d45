//! Cycles that together visit every vertex once, and how to merge them.

use crate::problems::adjacency::Vertex;
use crate::problems::hamilton::network::{Edge, Network};

const NONE: Vertex = Vertex::MAX;

pub(super) struct Cover<'a> {
    network: &'a Network,
    /// Each vertex's two neighbours on its cycle.
    sides: Vec<[Vertex; 2]>,
    /// The number of each vertex's cycle.
    owners: Vec<u32>,
    /// The vertices of each cycle, in no order. One that was merged into another is empty.
    cycles: Vec<Vec<Vertex>>,
}

impl<'a> Cover<'a> {
    /// `edges`, with the partners, must give each vertex two neighbours.
    pub(super) fn new(network: &'a Network, edges: impl Iterator<Item = Edge>) -> Self {
        let sides =
            network.vertices().map(|it| [network.partner(it).unwrap_or(NONE), NONE]).collect();
        let mut cover =
            Self { network, sides, owners: vec![NONE; network.order()], cycles: Vec::new() };
        for (u, v) in edges.map(|edge| network.ends(edge)) {
            cover.replace(u, NONE, v);
            cover.replace(v, NONE, u);
        }
        for start in network.vertices() {
            let (mut before, mut here, mut cycle) =
                (cover.sides[start as usize][0], start, Vec::new());
            while cover.owners[here as usize] == NONE {
                cover.owners[here as usize] = cover.cycles.len() as u32;
                cycle.push(here);
                let [left, right] = cover.sides[here as usize];
                (before, here) = (here, left ^ right ^ before);
            }
            cover.cycles.extend((!cycle.is_empty()).then_some(cycle));
        }
        cover
    }

    fn replace(&mut self, vertex: Vertex, old: Vertex, new: Vertex) {
        let sides = &mut self.sides[vertex as usize];
        sides[usize::from(sides[0] != old)] = new;
    }

    pub(super) fn is_whole(&self) -> bool {
        self.cycles[self.owners[0] as usize].len() == self.network.order()
    }

    /// The ends of each edge of the cycles, without the pairs of partners.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        let both = self.network.vertices().flat_map(|u| self.sides[u as usize].map(|v| (u, v)));
        both.filter(|&(u, v)| u < v && self.network.partner(u) != Some(v))
    }

    /// For each cycle, the edges that leave it.
    pub(super) fn cuts(&self) -> Vec<Vec<Edge>> {
        let cut = |cycle: &Vec<Vertex>| {
            let owner = self.owners[cycle[0] as usize];
            let links = cycle.iter().flat_map(|&vertex| self.network.links(vertex));
            links
                .filter(|link| self.owners[link.to as usize] != owner)
                .map(|link| link.edge)
                .collect()
        };
        self.cycles.iter().filter(|cycle| !cycle.is_empty()).map(cut).collect()
    }

    /// Merges cycles wherever an edge of each can be swapped for two edges between them, and says
    /// whether it merged any.
    pub(super) fn merge(&mut self) -> bool {
        let mut merged = false;
        loop {
            let mut again = false;
            for u in self.network.vertices() {
                for link in self.network.links(u) {
                    again |= self.owners[u as usize] != self.owners[link.to as usize]
                        && self.splice(u, link.to);
                }
            }
            if !again {
                return merged;
            }
            merged = true;
        }
    }

    /// Joins the cycles of two neighbours, if the vertices beside them are neighbours too.
    fn splice(&mut self, u: Vertex, v: Vertex) -> bool {
        let loose = |vertex: Vertex| {
            let partner = self.network.partner(vertex);
            self.sides[vertex as usize].into_iter().filter(move |&side| Some(side) != partner)
        };
        let found = loose(u)
            .flat_map(|by_u| loose(v).map(move |by_v| (by_u, by_v)))
            .find(|&(by_u, by_v)| self.network.edge_between(by_u, by_v).is_some());
        let Some((by_u, by_v)) = found else { return false };
        for (vertex, old, new) in [(u, by_u, v), (v, by_v, u), (by_u, u, by_v), (by_v, v, by_u)] {
            self.replace(vertex, old, new);
        }
        let mut owners = [u, v].map(|vertex| self.owners[vertex as usize]);
        if self.cycles[owners[0] as usize].len() > self.cycles[owners[1] as usize].len() {
            owners.reverse();
        }
        let smaller = std::mem::take(&mut self.cycles[owners[0] as usize]);
        smaller.iter().for_each(|&vertex| self.owners[vertex as usize] = owners[1]);
        self.cycles[owners[1] as usize].extend(smaller);
        true
    }
}
