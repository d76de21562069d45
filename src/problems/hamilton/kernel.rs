//! What is left to search once the forced edges are taken. No solution is lost or gained.

use std::sync::Arc;

use super::crowding::is_crowded;
use super::fragments::{Fragments, Starved};
use super::network::Network;
use super::obstacle::{self, Obstacle};
use super::piece::{CLOSER, EXIT, Piece, Steps, vertex_of};
use super::{GAP, Question, Route, Shape};
use crate::problems::adjacency::Vertex;
use crate::search::{Meter, Search, Stop};

pub(crate) enum Reduced {
    Impossible(Obstacle),
    /// Every edge was forced.
    Only(Route),
    Open(Arc<Kernel>),
}

/// A smaller circuit problem, and the way back from its solutions to the question's.
pub(crate) struct Kernel {
    pub(super) piece: Arc<Piece>,
    forced: Steps,
    /// The graph's own order.
    order: usize,
    shape: Shape,
    is_directed: bool,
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
    let whole = question.arcs.map_or_else(|| closed(question), |arcs| doubled(question, arcs));
    search.proceed()?;
    let fragments = match force(&whole, question.fixed) {
        Ok(fragments) => fragments,
        Err(obstacle) => return Ok(Reduced::Impossible(obstacle)),
    };
    search.proceed()?;
    let forced = whole.taken(&fragments);
    let piece = Arc::new(if fragments.trail().is_empty() { whole } else { whole.rest(&fragments) });
    if is_crowded(&piece.network, &mut Meter::new(search))? {
        return Ok(Reduced::Impossible(Obstacle::Crowded));
    }
    let kernel = Kernel {
        piece,
        forced,
        order,
        shape: question.shape,
        is_directed: question.arcs.is_some(),
    };
    Ok(match fragments.needy() {
        0 => Reduced::Only(kernel.route(Steps::new())),
        _ => Reduced::Open(Arc::new(kernel)),
    })
}

/// The graph, and for a path one more vertex that is joined to all the others.
fn closed(Question { graph, shape, .. }: Question<'_>) -> Piece {
    let extra = (shape == Shape::Path).then_some(graph.order() as Vertex);
    let mut ends = Vec::with_capacity(graph.size() + extra.unwrap_or(0) as usize);
    for u in graph.vertices() {
        ends.extend(graph.neighbours(u).iter().chain(&extra).filter(|&&v| u < v).map(|&v| (u, v)));
    }
    Piece {
        network: Network::new(ends, graph.vertices().chain(extra).collect()),
        originals: graph.vertices().chain(extra.and(Some(CLOSER))).collect(),
    }
}

/// The same for a directed graph. Every edge joins an exit to an entry, so a circuit that passes
/// through the partners takes all its arcs the same way.
fn doubled(Question { graph, shape, .. }: Question<'_>, arcs: &[(Vertex, Vertex)]) -> Piece {
    let extra = (shape == Shape::Path).then_some(graph.order() as Vertex);
    let entries: Vec<Vertex> = graph.vertices().chain(extra.and(Some(CLOSER & !EXIT))).collect();
    let half = entries.len() as Vertex;
    let closing = extra
        .into_iter()
        .flat_map(|extra| graph.vertices().flat_map(move |it| [(it, extra), (extra, it)]));
    let mut ends: Vec<_> =
        arcs.iter().copied().chain(closing).map(|(from, to)| (to, half + from)).collect();
    ends.sort_unstable();
    Piece {
        network: Network::new(ends, (half..2 * half).chain(0..half).collect()),
        originals: entries
            .iter()
            .copied()
            .chain(entries.iter().map(|entry| entry | EXIT))
            .collect(),
    }
}

/// Takes the fixed edges, and all that the rules force.
fn force(whole: &Piece, fixed: &[(Vertex, Vertex)]) -> Result<Fragments, Obstacle> {
    let network = &whole.network;
    let mut fragments = Fragments::new(network);
    fragments.settle(network).map_err(|Starved(vertex)| {
        vertex_of(whole.originals[vertex as usize])
            .map_or(Obstacle::Unfinishable, Obstacle::Starved)
    })?;
    let fixed = fixed.iter().filter_map(|&(u, v)| network.edge_between(u, v));
    if fragments.impose(network, fixed) { Ok(fragments) } else { Err(Obstacle::Unfinishable) }
}

impl Kernel {
    /// The solution that a circuit of the kernel stands for.
    pub(super) fn route(&self, steps: Steps) -> Route {
        if self.is_directed {
            return self.directed_route(steps);
        }
        let start = if self.shape == Shape::Path { CLOSER } else { 0 };
        // The XOR of a vertex's two neighbours leads from either one to the other.
        let mut across = vec![0; self.order];
        let mut here = Vertex::MAX;
        for (from, to) in steps.iter().chain(&self.forced).flat_map(|&(u, v)| [(u, v), (v, u)]) {
            if from == start {
                here = here.min(to);
            } else {
                across[from as usize] ^= to;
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

    /// The same for a node of the tree, whose edges may make only separate paths.
    pub(super) fn partial_route(&self, steps: Steps) -> Route {
        if steps.len() + self.forced.len() == self.order + usize::from(self.shape == Shape::Path) {
            return self.route(steps);
        }
        let leg = |&(u, v): &(Vertex, Vertex)| vertex_of(u.max(v)).zip(vertex_of(u.min(v)));
        let legs = Vec::from_iter(steps.iter().chain(&self.forced).filter_map(leg));
        let both_ways = Vec::from_iter(legs.iter().flat_map(|&(u, v)| [(u, v), (v, u)]));
        let (mut across, mut is_end) = (vec![0; self.order], vec![false; self.order]);
        for &(from, to) in &both_ways {
            across[from as usize] ^= to;
            is_end[from as usize] ^= true;
        }
        let mut paths = Route::new();
        // A path is walked from one end, and both are struck off so that it is walked once.
        for (mut before, mut here) in if self.is_directed { legs } else { both_ways } {
            if std::mem::take(&mut is_end[before as usize]) {
                paths.extend([before, here]);
                while !std::mem::take(&mut is_end[here as usize]) {
                    (before, here) = (here, across[here as usize] ^ before);
                    paths.push(here);
                }
                paths.push(GAP);
            }
        }
        paths
    }

    fn directed_route(&self, steps: Steps) -> Route {
        let closer = self.order as Vertex;
        let mut successors = vec![0; self.order + 1];
        for &(u, v) in steps.iter().chain(&self.forced) {
            let [from, to] = [u.max(v), u.min(v)].map(|end| vertex_of(end).unwrap_or(closer));
            successors[from as usize] = to;
        }
        let first = if self.shape == Shape::Path { successors[self.order] } else { 0 };
        std::iter::successors(Some(first), |&vertex| Some(successors[vertex as usize]))
            .take(self.order)
            .collect()
    }
}
