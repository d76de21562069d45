//! A circuit problem that is part of a larger one.

use super::fragments::{Fate, Fragments};
use super::network::{Edge, Network};
use crate::problems::adjacency::Vertex;
use crate::search::story::Namer;

/// The vertex that closes a path into a circuit, among the graph's own numbers.
pub(super) const CLOSER: Vertex = Vertex::MAX;

/// A directed vertex is a pair of partners (Karp): its arcs come in at its own number, and go out
/// at that number with this bit. [`CLOSER`] has the bit, so its entry is without.
pub(super) const EXIT: Vertex = 1 << 31;

/// The graph's vertex that a number stands for, unless it is the closer.
pub(super) fn vertex_of(original: Vertex) -> Option<Vertex> {
    (original | EXIT != CLOSER).then_some(original & !EXIT)
}

/// Edges by their ends, in the graph's own numbers.
pub(super) type Steps = Vec<(Vertex, Vertex)>;

pub(super) struct Piece {
    pub(super) network: Network,
    /// Each vertex's number in the graph.
    pub(super) originals: Vec<Vertex>,
}

impl Piece {
    pub(super) fn is_directed(&self) -> bool {
        // The exits come last, and there are at least two.
        self.originals.iter().nth_back(1).is_some_and(|original| original & EXIT != 0)
    }

    /// Edges of this piece as edges of the graph.
    pub(super) fn lift(&self, steps: impl Iterator<Item = (Vertex, Vertex)>) -> Steps {
        let original = |vertex: Vertex| self.originals[vertex as usize];
        steps.map(|(u, v)| (original(u), original(v))).collect()
    }

    /// The edges that `fragments` has taken, as edges of the graph.
    pub(super) fn taken(&self, fragments: &Fragments) -> Steps {
        self.lift(fragments.taken(&self.network))
    }

    /// What `fragments` leaves open, with each fragment as a pair of partners.
    pub(super) fn rest(&self, fragments: &Fragments) -> Self {
        let needy: Vec<Vertex> =
            self.network.vertices().filter(|&it| fragments.is_needy(it)).collect();
        let is_open = |edge| fragments.fate(edge) == Fate::Open;
        self.part(
            &needy,
            is_open,
            |vertex| fragments.mate(vertex),
            &mut vec![0; self.network.order()],
        )
    }

    /// The piece on `members`, which ascend and which no kept edge or partner leads out of.
    /// `numbers` is scratch space, with a place for each vertex.
    pub(super) fn part(
        &self,
        members: &[Vertex],
        keeps: impl Fn(Edge) -> bool,
        partner: impl Fn(Vertex) -> Vertex,
        numbers: &mut [Vertex],
    ) -> Self {
        (0..).zip(members).for_each(|(number, &vertex)| numbers[vertex as usize] = number);
        let mut ends = Vec::new();
        for &vertex in members {
            let links = self.network.links(vertex).iter();
            let kept = links.filter(|link| vertex < link.to && keeps(link.edge));
            ends.extend(kept.map(|link| (numbers[vertex as usize], numbers[link.to as usize])));
        }
        let partners = members.iter().map(|&vertex| numbers[partner(vertex) as usize]).collect();
        let originals = members.iter().map(|&vertex| self.originals[vertex as usize]).collect();
        Self { network: Network::new(ends, partners), originals }
    }

    /// What the user calls one of its vertices. The closer is what lies beyond the ends of a path.
    pub(super) fn name(&self, vertex: Vertex, name: Namer<'_>) -> String {
        vertex_of(self.originals[vertex as usize]).map_or_else(|| "the path's end".into(), name)
    }
}
