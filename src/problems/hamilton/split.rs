//! Splitting a piece wherever two edges alone hold it together.
//!
//! Every circuit takes both, and what it does on one side has no bearing on the other. So each
//! side is a problem of its own, in which the other side is a pair of partners.

use std::sync::Arc;

use super::fragments::Fragments;
use super::network::Network;
use super::piece::{Piece, Steps};
use crate::problems::adjacency::Vertex;
use crate::rng::Rng;
use crate::search::{Search, Stop};

/// A split can bring new ones to light. Each round takes linear time, so they are limited.
const MOST_ROUNDS: usize = 16;
/// A larger piece is left whole, which keeps each round short and small.
const MOST_EDGES: usize = 1_000_000;

/// Independent problems. One circuit of each, with the forced edges, makes a circuit of the whole.
#[derive(Default)]
pub(super) struct Parts {
    /// The smallest first.
    pub(super) pieces: Vec<Arc<Piece>>,
    pub(super) forced: Steps,
}

impl Parts {
    /// Keeps what `fragments` has taken, and gives the rest of the piece, if any.
    fn settle(&mut self, piece: &Piece, fragments: &Fragments) -> Option<Arc<Piece>> {
        self.forced.extend(piece.taken(fragments));
        (fragments.needy() > 0).then(|| Arc::new(piece.rest(fragments)))
    }
}

/// The parts of `whole`, or `None` if it turns out to have no circuit.
pub(super) fn split(whole: &Arc<Piece>, search: &Search) -> Result<Option<Parts>, Stop> {
    let mut parts = Parts::default();
    let mut waiting = vec![(whole.clone(), 0)];
    while let Some((piece, round)) = waiting.pop() {
        search.proceed()?;
        if round == MOST_ROUNDS || piece.network.size() > MOST_EDGES {
            parts.pieces.push(piece);
            continue;
        }
        let Some(rings) = rings(&piece.network) else { return Ok(None) };
        if rings.is_empty() {
            parts.pieces.push(piece);
            continue;
        }
        search.proceed()?;
        // A vertex can have only one partner, so the rings' edges are taken a round before the split.
        let network = &piece.network;
        let edges = || rings.iter().flatten().filter_map(|&(u, v)| network.edge_between(u, v));
        let mut fragments = Fragments::new(network);
        let mut smaller = Vec::new();
        if edges().next().is_some() {
            if !fragments.impose(network, edges()) {
                return Ok(None);
            }
            smaller.push(parts.settle(&piece, &fragments));
        } else {
            for side in sides(&piece, &rings) {
                fragments = Fragments::new(&side.network);
                if fragments.settle(&side.network).is_err() {
                    return Ok(None);
                }
                smaller.push(parts.settle(&side, &fragments));
            }
        }
        waiting.extend(smaller.into_iter().flatten().map(|piece| (piece, round + 1)));
    }
    parts.pieces.sort_by_cached_key(|piece| piece.network.size());
    Ok(Some(parts))
}

/// Edges or pairs of partners of which any two cut the network, in the order and the direction in
/// which a circuit passes them.
type Ring = Vec<(Vertex, Vertex)>;

/// All rings, or `None` if the network is in pieces already or hangs on a single edge.
///
/// Each edge outside a depth-first tree gets a random label, and each tree edge the XOR of those
/// that pass over it. Two edges are a cut when their labels agree (Pritchard and Thurimella), and
/// 128 bits leave no room for chance.
fn rings(network: &Network) -> Option<Vec<Ring>> {
    let mut rng = Rng::new(0);
    let mut depths = vec![u32::MAX; network.order()];
    let mut sums = vec![0u128; network.order()];
    // Each edge with its label and its place in a ring, where tree edges go down and others up.
    let mut labelled = Vec::new();
    depths[0] = 0;
    let mut stack = vec![(0, network.neighbours(0))];
    while let Some((vertex, neighbours)) = stack.last_mut() {
        let (vertex, depth) = (*vertex, depths[*vertex as usize]);
        match neighbours.next() {
            Some(next) if depths[next as usize] == u32::MAX => {
                depths[next as usize] = depth + 1;
                stack.push((next, network.neighbours(next)));
            }
            Some(above) if depths[above as usize] + 1 < depth => {
                let label = u128::from(rng.bits()) << 64 | u128::from(rng.bits());
                sums[vertex as usize] ^= label;
                sums[above as usize] ^= label;
                labelled.push((label, u32::MAX, (vertex, above)));
            }
            Some(_) => {}
            None => {
                stack.pop();
                let Some(&(parent, _)) = stack.last() else { break };
                let label = Some(sums[vertex as usize]).filter(|&label| label != 0)?;
                sums[parent as usize] ^= label;
                labelled.push((label, depth, (parent, vertex)));
            }
        }
    }
    labelled.sort_unstable();
    let alike = labelled.chunk_by(|one, other| one.0 == other.0).filter(|ring| ring.len() > 1);
    let rings = alike.map(|ring| ring.iter().map(|&(_, _, ends)| ends).collect());
    (!depths.contains(&u32::MAX)).then(|| rings.collect())
}

/// The pieces that are left when each stretch between two links of a ring is closed on itself.
fn sides(piece: &Piece, rings: &[Ring]) -> Vec<Piece> {
    let network = &piece.network;
    let mut partners: Vec<Vertex> =
        network.vertices().map(|it| network.partner(it).unwrap_or(it)).collect();
    for ring in rings {
        for (&(_, entry), &(exit, _)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            partners[entry as usize] = exit;
            partners[exit as usize] = entry;
        }
    }
    let (mut is_placed, mut numbers) = (vec![false; network.order()], vec![0; network.order()]);
    let mut sides = Vec::new();
    for start in network.vertices() {
        let (mut members, mut waiting) = (Vec::new(), vec![start]);
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_placed[vertex as usize], true) {
                members.push(vertex);
                waiting.extend(network.links(vertex).iter().map(|link| link.to));
                waiting.push(partners[vertex as usize]);
            }
        }
        if !members.is_empty() {
            members.sort_unstable();
            sides.push(piece.part(&members, |_| true, |it| partners[it as usize], &mut numbers));
        }
    }
    sides
}
