//! What is left to search once the forced edges are taken. No solution is lost or gained.

use std::sync::Arc;

use super::fragments::{Fate, Fragments, Starved};
use super::network::Network;
use super::obstacle::{self, Obstacle};
use super::{Question, Route, Shape};
use crate::problems::graph::Vertex;
use crate::search::{Search, Stop};

pub(crate) enum Reduced {
    Impossible(Obstacle),
    /// Every edge was forced.
    Only(Route),
    Open(Arc<Kernel>),
}

/// A smaller circuit problem, in which each forced path is a pair of partners.
pub(crate) struct Kernel {
    pub(super) network: Network,
    /// Each vertex's number before the reduction.
    originals: Vec<Vertex>,
    forced: Vec<(Vertex, Vertex)>,
    /// The graph's own order. For a path, this is also the number of the extra vertex.
    order: usize,
    shape: Shape,
}

pub(crate) fn reduce(question: Question<'_>, search: &Search) -> Result<Reduced, Stop> {
    if let Some(obstacle) = obstacle::find(question, search)? {
        return Ok(Reduced::Impossible(obstacle));
    }
    let order = question.graph.order();
    if order == 1 {
        return Ok(Reduced::Only(vec![0]));
    }
    search.proceed()?;
    let whole = closed(question);
    search.proceed()?;
    let fragments = match force(&whole, question.fixed) {
        Ok(fragments) => fragments,
        Err(Starved(vertex)) if (vertex as usize) < order => {
            return Ok(Reduced::Impossible(Obstacle::Starved(vertex)));
        }
        Err(_) => return Ok(Reduced::Impossible(Obstacle::Unfinishable)),
    };
    let Some(fragments) = fragments else { return Ok(Reduced::Impossible(Obstacle::Unfinishable)) };
    search.proceed()?;
    let kernel = Kernel::new(question, whole, &fragments);
    Ok(match fragments.needy() {
        0 => Reduced::Only(kernel.route([])),
        _ => Reduced::Open(Arc::new(kernel)),
    })
}

/// The graph, and for a path one more vertex that is joined to all the others.
fn closed(Question { graph, shape, .. }: Question<'_>) -> Network {
    let extra = (shape == Shape::Path).then_some(graph.order() as Vertex);
    let mut ends = Vec::with_capacity(graph.size() + extra.unwrap_or(0) as usize);
    for u in graph.vertices() {
        ends.extend(graph.neighbours(u).iter().chain(&extra).filter(|&&v| u < v).map(|&v| (u, v)));
    }
    Network::new(ends, graph.vertices().chain(extra).collect())
}

/// Takes the fixed edges and all that follows, or gives `None` if one of them gets dropped.
fn force(network: &Network, fixed: &[(Vertex, Vertex)]) -> Result<Option<Fragments>, Starved> {
    let mut fragments = Fragments::new(network);
    fragments.settle(network)?;
    for edge in fixed.iter().filter_map(|&(u, v)| network.edge_between(u, v)) {
        match fragments.fate(edge) {
            Fate::Open => fragments.decide(network, edge, Fate::Taken)?,
            Fate::Taken => {}
            Fate::Dropped => return Ok(None),
        }
    }
    Ok(Some(fragments))
}

impl Kernel {
    fn new(question: Question<'_>, whole: Network, fragments: &Fragments) -> Self {
        let originals: Vec<Vertex> =
            whole.vertices().filter(|&it| fragments.is_needy(it)).collect();
        let forced = fragments.taken(&whole).collect();
        let network = if fragments.trail().is_empty() {
            whole
        } else {
            let mut numbers = vec![0; whole.order()];
            (0..).zip(&originals).for_each(|(number, &vertex)| numbers[vertex as usize] = number);
            let open = whole.edges().filter(|&edge| fragments.fate(edge) == Fate::Open);
            let ends = open.map(|edge| whole.ends(edge));
            Network::new(
                ends.map(|(u, v)| (numbers[u as usize], numbers[v as usize])).collect(),
                originals.iter().map(|&vertex| numbers[fragments.mate(vertex) as usize]).collect(),
            )
        };
        Self { network, originals, forced, order: question.graph.order(), shape: question.shape }
    }

    /// The graph's own vertex, or `None` for the one that closes a path.
    pub(super) fn original(&self, vertex: Vertex) -> Option<Vertex> {
        Some(self.originals[vertex as usize]).filter(|&it| (it as usize) < self.order)
    }

    /// The solution that a circuit of the kernel stands for, from the ends of the circuit's edges.
    /// Pairs of partners among them do no harm.
    pub(super) fn route(&self, steps: impl IntoIterator<Item = (Vertex, Vertex)>) -> Route {
        let edges = steps.into_iter().filter(|&(u, v)| self.network.partner(u) != Some(v));
        let lifted = edges.map(|(u, v)| (self.originals[u as usize], self.originals[v as usize]));
        let start = if self.shape == Shape::Path { self.order as Vertex } else { 0 };
        // The XOR of a vertex's two neighbours leads from either one to the other.
        let mut across = vec![0; self.order + 1];
        let mut here = Vertex::MAX;
        for (u, v) in lifted.chain(self.forced.iter().copied()) {
            across[u as usize] ^= v;
            across[v as usize] ^= u;
            if u == start || v == start {
                here = here.min(u ^ v ^ start);
            }
        }
        let mut route = Vec::with_capacity(self.order);
        route.extend((self.shape == Shape::Circuit).then_some(start));
        let mut before = start;
        while here != start {
            route.push(here);
            (before, here) = (here, across[here as usize] ^ before);
        }
        route
    }
}
