//! An order of the vertices that keeps the frontier small.
//!
//! The frontier is the later vertices that have an earlier neighbour. Whatever a search has done
//! behind it matters to the rest only through the frontier.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::Network;
use crate::problems::adjacency::Vertex;
use crate::rng::Rng;
use crate::search::{Meter, Stop};

#[derive(Clone)]
pub(super) struct Order {
    pub(super) vertices: Vec<Vertex>,
    /// Each vertex's place in the order.
    pub(super) places: Vec<u32>,
    /// The largest frontier.
    pub(super) width: usize,
    /// A guess at the states of a sweep in this order.
    pub(super) cost: u128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Ahead,
    Frontier,
    Behind,
}

/// Which of several equally good vertices goes first.
#[derive(Clone, Copy)]
enum Ties {
    Oldest,
    Newest,
    Random,
}

impl Order {
    /// The best of several greedy orders.
    pub(super) fn best_of(
        tries: u64,
        network: &Network,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut best = Self::greedy(network, Ties::Oldest, rng, meter)?;
        for _ in 1..tries {
            let ties = rng.pick(&[Ties::Oldest, Ties::Newest, Ties::Random]);
            let other = Self::greedy(network, ties, rng, meter)?;
            best = std::cmp::min_by_key(best, other, |order| order.cost);
        }
        Ok(best)
    }

    /// From a random start, always takes the vertex that adds least to the frontier.
    fn greedy(
        network: &Network,
        ties: Ties,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut zones = vec![Zone::Ahead; network.order()];
        // What taking each vertex would add to the frontier.
        let mut growths: Vec<i32> =
            network.vertices().map(|vertex| network.neighbours(vertex).count() as i32).collect();
        let mut order =
            Self { vertices: Vec::new(), places: vec![0; network.order()], width: 0, cost: 0 };
        let first = rng.below(network.order()) as Vertex;
        let mut unreached = network.vertices();
        let (mut queue, mut clock, mut frontier) = (BinaryHeap::new(), 0u32, 0);
        let mut next = Some(first);
        while let Some(vertex) = next {
            let was = std::mem::replace(&mut zones[vertex as usize], Zone::Behind);
            order.places[vertex as usize] = order.vertices.len() as u32;
            order.vertices.push(vertex);
            frontier -= usize::from(was == Zone::Frontier);
            let mut cheapen = |vertex: Vertex, zones: &[Zone]| {
                if zones[vertex as usize] != Zone::Behind {
                    growths[vertex as usize] -= 1;
                    clock += 1;
                    let tie = match ties {
                        Ties::Oldest => clock,
                        Ties::Newest => !clock,
                        Ties::Random => rng.bits() as u32,
                    };
                    queue.push(Reverse((growths[vertex as usize], tie, vertex)));
                }
                meter.poll()
            };
            for neighbour in network.neighbours(vertex) {
                if was == Zone::Ahead {
                    cheapen(neighbour, &zones)?;
                }
                if zones[neighbour as usize] == Zone::Ahead {
                    zones[neighbour as usize] = Zone::Frontier;
                    frontier += 1;
                    let mut affected = network.neighbours(neighbour).chain([neighbour]);
                    affected.try_for_each(|other| cheapen(other, &zones))?;
                }
            }
            order.width = order.width.max(frontier);
            order.cost += 3u128.pow(frontier.min(60) as u32) + frontier as u128;
            if order.vertices.len() == network.order() {
                break;
            }
            let is_open = |vertex: &Vertex| zones[*vertex as usize] != Zone::Behind;
            // A vertex is queued again whenever it gets cheaper, so most entries are stale.
            while queue.peek().is_some_and(|Reverse((_, _, vertex))| !is_open(vertex)) {
                meter.poll()?;
                queue.pop();
            }
            next = queue
                .pop()
                .map(|Reverse((_, _, vertex))| vertex)
                .or_else(|| unreached.find(is_open));
        }
        Ok(order)
    }
}
