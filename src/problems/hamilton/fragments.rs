//! A circuit in the making: edges are taken or dropped, and the consequences follow at once.
//!
//! The taken edges form paths, the fragments. Three rules run until none applies: a vertex with
//! no edge to spare takes all that it has, a vertex that has two drops the rest, and the edge
//! between the ends of a fragment is dropped unless it would finish the circuit.

use super::network::{Edge, Link, Network};
use crate::problems::adjacency::Vertex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Open,
    Taken,
    Dropped,
}

#[derive(Clone, Copy)]
struct Site {
    /// The edges that it must still take.
    need: u32,
    /// Its open edges.
    open: u32,
    /// The other end of its fragment; itself if it has taken no edge.
    mate: Vertex,
}

/// One change, with what it takes to undo it.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Dropped(Edge),
    /// The edge, and the mates that its two ends had.
    Taken(Edge, [Vertex; 2]),
}

/// A vertex that is left with too few edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Starved(pub(super) Vertex);

/// The methods that take a network must always get the same one.
#[derive(Clone)]
pub(super) struct Fragments {
    fates: Vec<Fate>,
    sites: Vec<Site>,
    /// The vertices that still need an edge.
    needy: usize,
    trail: Vec<Change>,
    /// Vertices that may have no edge to spare.
    tight: Vec<Vertex>,
    /// No rule drops an edge on account of a vertex with more edges than this. Taking it fails instead.
    pub(super) hub_degree: usize,
}

impl Fragments {
    /// Nothing decided, and no rule applied.
    pub(super) fn new(network: &Network) -> Self {
        let site = |vertex| Site {
            need: network.need(vertex),
            open: network.links(vertex).len() as u32,
            mate: network.partner(vertex).unwrap_or(vertex),
        };
        Self {
            fates: vec![Fate::Open; network.size()],
            sites: network.vertices().map(site).collect(),
            needy: network.order(),
            trail: Vec::new(),
            tight: Vec::new(),
            hub_degree: usize::MAX,
        }
    }

    /// Applies the rules at every vertex.
    pub(super) fn settle(&mut self, network: &Network) -> Result<(), Starved> {
        for vertex in network.vertices() {
            self.drop_shortcut(network, vertex, self.mate(vertex));
        }
        self.tight.extend(network.vertices().rev());
        self.propagate(network)
    }

    /// Takes edges that may have been decided already, and says whether that went well.
    pub(super) fn impose(
        &mut self,
        network: &Network,
        mut edges: impl Iterator<Item = Edge>,
    ) -> bool {
        edges.all(|edge| match self.fate(edge) {
            Fate::Open => self.decide(network, edge, Fate::Taken).is_ok(),
            decided => decided == Fate::Taken,
        })
    }

    /// Takes or drops an open edge, and applies the rules. After a failure, [`undo`](Self::undo) is due.
    #[inline]
    pub(super) fn decide(
        &mut self,
        network: &Network,
        edge: Edge,
        fate: Fate,
    ) -> Result<(), Starved> {
        match fate {
            Fate::Taken => self.take(network, edge)?,
            _ => self.drop(network, edge),
        }
        self.propagate(network)
    }

    /// Goes back to when the trail had this length.
    pub(super) fn undo(&mut self, network: &Network, length: usize) {
        for change in self.trail.drain(length..).rev() {
            let (Change::Dropped(edge) | Change::Taken(edge, _)) = change;
            let (u, v) = network.ends(edge);
            self.fates[edge as usize] = Fate::Open;
            self.sites[u as usize].open += 1;
            self.sites[v as usize].open += 1;
            if let Change::Taken(_, mates) = change {
                for (end, mate) in [u, v].into_iter().zip(mates) {
                    self.needy += usize::from(self.sites[end as usize].need == 0);
                    self.sites[end as usize].need += 1;
                    self.sites[mate as usize].mate = end;
                }
            }
        }
    }

    pub(super) fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// The number of vertices that still need an edge. At 0 the circuit is whole.
    pub(super) fn needy(&self) -> usize {
        self.needy
    }

    #[inline]
    pub(super) fn is_needy(&self, vertex: Vertex) -> bool {
        self.sites[vertex as usize].need > 0
    }

    /// How many more open edges it has than it needs.
    #[inline]
    pub(super) fn spare(&self, vertex: Vertex) -> u32 {
        self.sites[vertex as usize].open - self.sites[vertex as usize].need
    }

    /// The other end of a needy vertex's fragment, or itself.
    #[inline]
    pub(super) fn mate(&self, vertex: Vertex) -> Vertex {
        self.sites[vertex as usize].mate
    }

    #[inline]
    pub(super) fn fate(&self, edge: Edge) -> Fate {
        self.fates[edge as usize]
    }

    #[inline]
    pub(super) fn open_links<'a>(
        &'a self,
        network: &'a Network,
        vertex: Vertex,
    ) -> impl Iterator<Item = Link> + 'a {
        network.links(vertex).iter().copied().filter(|link| self.fate(link.edge) == Fate::Open)
    }

    /// The ends of each taken edge.
    pub(super) fn taken<'a>(
        &'a self,
        network: &'a Network,
    ) -> impl Iterator<Item = (Vertex, Vertex)> + 'a {
        self.trail.iter().filter_map(|change| match *change {
            Change::Taken(edge, _) => Some(network.ends(edge)),
            Change::Dropped(_) => None,
        })
    }

    fn propagate(&mut self, network: &Network) -> Result<(), Starved> {
        while let Some(vertex) = self.tight.pop() {
            let Site { need, open, .. } = self.sites[vertex as usize];
            if open < need {
                self.tight.clear();
                return Err(Starved(vertex));
            }
            if open == need && need > 0 {
                let link =
                    self.open_links(network, vertex).next().expect("an open edge is counted");
                self.tight.push(vertex);
                self.take(network, link.edge)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn drop(&mut self, network: &Network, edge: Edge) {
        self.fates[edge as usize] = Fate::Dropped;
        self.trail.push(Change::Dropped(edge));
        let (u, v) = network.ends(edge);
        for end in [u, v] {
            let site = &mut self.sites[end as usize];
            site.open -= 1;
            if site.open <= site.need && site.need > 0 {
                self.tight.push(end);
            }
        }
    }

    fn take(&mut self, network: &Network, edge: Edge) -> Result<(), Starved> {
        let (u, v) = network.ends(edge);
        if !self.is_needy(u) || !self.is_needy(v) || (self.mate(u) == v && self.needy > 2) {
            self.tight.clear();
            return Err(Starved(u));
        }
        let (first, last) = (self.mate(u), self.mate(v));
        self.fates[edge as usize] = Fate::Taken;
        self.trail.push(Change::Taken(edge, [first, last]));
        self.sites[first as usize].mate = last;
        self.sites[last as usize].mate = first;
        for end in [u, v] {
            let site = &mut self.sites[end as usize];
            site.open -= 1;
            site.need -= 1;
            if site.need == 0 {
                self.needy -= 1;
                let links = network.links(end);
                for link in if links.len() > self.hub_degree { &[] } else { links } {
                    if self.fate(link.edge) == Fate::Open {
                        self.drop(network, link.edge);
                    }
                }
            }
        }
        self.drop_shortcut(network, first, last);
        Ok(())
    }

    #[inline]
    fn drop_shortcut(&mut self, network: &Network, first: Vertex, last: Vertex) {
        if self.needy > 2
            && let Some(shortcut) = network.edge_between(first, last)
            && self.fate(shortcut) == Fate::Open
            && [first, last].iter().all(|&end| network.links(end).len() <= self.hub_degree)
        {
            self.drop(network, shortcut);
        }
    }
}
