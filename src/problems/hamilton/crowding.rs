//! A quick proof of none, for graphs in which too many vertices share too few neighbours.
//!
//! Along a circuit each vertex sends as many edges as it needs, and receives as many. That is a
//! flow problem, so augmenting paths decide it. Unequal sides are the plainest way to fail, and
//! clause learning would take exponential time over any of them.

use super::network::{Link, Network};
use crate::problems::adjacency::Vertex;
use crate::search::{Meter, Stop};

/// The most links that are looked at. Past that, the question is left to the search.
const MOST_WORK: u64 = 2_000_000;

/// Whether some vertex cannot be given its edges, whatever the others take.
pub(super) fn is_crowded(network: &Network, meter: &mut Meter<'_>) -> Result<bool, Stop> {
    if 2 * network.size() as u64 > MOST_WORK {
        return Ok(false);
    }
    let mut flow = Flow {
        network,
        is_sent: vec![false; 2 * network.size()],
        room: network.vertices().map(|vertex| network.need(vertex)).collect(),
        asked: vec![0; network.order()],
        work: 0,
    };
    let demands =
        network.vertices().flat_map(|it| std::iter::repeat_n(it, network.need(it) as usize));
    for (round, vertex) in (1..).zip(demands) {
        meter.poll()?;
        if !flow.augment(vertex, round) {
            return Ok(true);
        }
        if flow.work > MOST_WORK {
            break;
        }
    }
    Ok(false)
}

struct Flow<'a> {
    network: &'a Network,
    /// For each edge and direction.
    is_sent: Vec<bool>,
    /// What each vertex can still receive.
    room: Vec<u32>,
    /// The last round in which each vertex was asked to receive.
    asked: Vec<u32>,
    work: u64,
}

/// A vertex that must send elsewhere, so that an earlier one can take its place.
struct Displaced {
    sender: Vertex,
    /// The earlier one's place in the queue, the arc that it would send on, and the arc given up.
    cause: Option<(usize, usize, usize)>,
}

fn arc(from: Vertex, link: &Link) -> usize {
    2 * link.edge as usize + usize::from(from > link.to)
}

impl Flow<'_> {
    /// Lets `sender` send one more edge, by a breadth-first search for a vertex with room.
    fn augment(&mut self, sender: Vertex, round: u32) -> bool {
        let mut queue = vec![Displaced { sender, cause: None }];
        let mut place = 0;
        while let Some(&Displaced { sender, .. }) = queue.get(place) {
            let unused = || {
                self.network.links(sender).iter().filter(|link| !self.is_sent[arc(sender, link)])
            };
            self.work += self.network.links(sender).len() as u64;
            if let Some(link) = unused().find(|link| self.room[link.to as usize] > 0) {
                self.room[link.to as usize] -= 1;
                self.is_sent[arc(sender, link)] = true;
                while let Some((earlier, gained, given_up)) = queue[place].cause {
                    (self.is_sent[gained], self.is_sent[given_up], place) = (true, false, earlier);
                }
                return true;
            }
            for link in unused() {
                if std::mem::replace(&mut self.asked[link.to as usize], round) != round {
                    self.work += self.network.links(link.to).len() as u64;
                    let incoming = self
                        .network
                        .links(link.to)
                        .iter()
                        .map(|back| (back.to, arc(link.to, back) ^ 1));
                    for (rival, held) in incoming.filter(|&(_, held)| self.is_sent[held]) {
                        queue.push(Displaced {
                            sender: rival,
                            cause: Some((place, arc(sender, link), held)),
                        });
                    }
                }
            }
            place += 1;
        }
        false
    }
}
