//! Backtracking that sweeps the graph in a narrow order, and remembers each state that it has finished.
//!
//! Different choices behind the frontier often leave the same open edges and the same fragment
//! ends, and then they have the same completions. So the work grows with the frontier's width and
//! hardly with the graph's length, as in Knuth's SIMPATH. Snarks, generalised Petersen graphs and
//! grids fall to this at any length.
//!
//! A state is known by a 128-bit hash. In 10^12 states, the odds of any mix-up are below 10^-19.

use std::sync::Arc;

use hashbrown::HashTable;
use num_bigint::BigUint;

use super::fragments::{Change, Fate, Fragments};
use super::network::Edge;
use super::order::Order;
use super::piece::{Piece, Steps};
use crate::problems::adjacency::Vertex;
use crate::rng;
use crate::search::portfolio::Turn;
use crate::search::{Meter, Stop, ranks};

/// The memory is wiped when it holds this many states, in about 100 MB.
const MOST_STATES: usize = 3_600_000;

/// Dropping all other edges of a vertex with more than this reaches far beyond the frontier. A
/// count would do so again for each way to fill the vertex, and no state would return.
const HUB_DEGREE: usize = 256;

/// The changes to edges between two looks at a limit on nodes.
const WORK_PER_LOOK: u64 = 1 << 16;

/// The number of completions of each finished state.
#[derive(Default)]
struct Memory {
    /// A count of [`Self::LARGE`] or more is that much above its place in `large`.
    states: HashTable<([u64; 2], u64)>,
    large: Vec<BigUint>,
}

impl Memory {
    const LARGE: u64 = 1 << 63;

    /// Adds a state's completions to `total`, if the state is known.
    fn recall(&self, state: [u64; 2], total: &mut BigUint) -> bool {
        match self.states.find(state[0], |entry| entry.0 == state) {
            None => return false,
            Some(&(_, small)) if small < Self::LARGE => *total += small,
            Some(&(_, place)) => *total += &self.large[(place - Self::LARGE) as usize],
        }
        true
    }

    fn record(&mut self, state: [u64; 2], count: BigUint) {
        let large_words = self.large.len() * (1 + count.bits() as usize / 256);
        if self.states.len().max(large_words) >= MOST_STATES {
            self.states.clear();
            self.large.clear();
        }
        let code =
            u64::try_from(&count).ok().filter(|&small| small < Self::LARGE).unwrap_or_else(|| {
                self.large.push(count);
                Self::LARGE + self.large.len() as u64 - 1
            });
        self.states.insert_unique(state[0], (state, code), |entry| entry.0[0]);
    }
}

/// A node whose children are being tried.
struct Frame {
    state: [u64; 2],
    trail: usize,
    /// The place in the order of its first needy vertex.
    place: usize,
    edge: Edge,
    untried: std::array::IntoIter<Fate, 2>,
    total_before: BigUint,
}

pub(super) struct Sweep {
    piece: Arc<Piece>,
    order: Order,
    fragments: Fragments,
    memory: Memory,
    stack: Vec<Frame>,
    /// The circuits found or recalled.
    total: BigUint,
}

impl Sweep {
    pub(super) fn new(
        piece: Arc<Piece>,
        order: Order,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        meter.pay_nodes(1)?;
        let fragments = Fragments::new(&piece.network);
        let (memory, stack, total) = Default::default();
        let mut sweep = Self { piece, order, fragments, memory, stack, total };
        sweep.open([0; 2], 0);
        Ok(sweep)
    }

    /// Begins again if `order` is much better. What it remembers holds in any order.
    pub(super) fn consider(&mut self, order: Order) {
        if order.cost < self.order.cost / 2 {
            self.order = order;
            self.fragments.undo(&self.piece.network, 0);
            self.stack.clear();
            self.open([0; 2], 0);
        }
    }

    pub(super) fn width(&self) -> usize {
        self.order.width
    }

    /// Looks for a circuit, and pauses after about `work` changes to edges.
    pub(super) fn turn(&mut self, work: u64, meter: &mut Meter<'_>) -> Result<Turn<Steps>, Stop> {
        let turn = self.advance(work, meter)?;
        Ok(turn.map(|()| self.piece.taken(&self.fragments)))
    }

    /// All the circuits, or those found before a stop.
    pub(super) fn count(mut self, meter: &mut Meter<'_>) -> (BigUint, Result<(), Stop>) {
        self.fragments.hub_degree = HUB_DEGREE;
        loop {
            match self.advance(u64::MAX, meter) {
                Ok(Turn::Solved(()) | Turn::Paused) => {}
                end => return (self.total, end.map(drop)),
            }
        }
    }

    /// All the circuits, unless that takes more than `nodes`. It can then [`draw`](Self::draw) them.
    pub(super) fn count_within(
        &mut self,
        nodes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<BigUint>, Stop> {
        self.fragments.hub_degree = HUB_DEGREE;
        let last = meter.stats.nodes.saturating_add(nodes);
        while meter.stats.nodes <= last {
            if let Turn::NoSolution = self.advance(WORK_PER_LOOK, meter)? {
                return Ok(Some(std::mem::take(&mut self.total)));
            }
        }
        Ok(None)
    }

    /// The circuit of this rank, by the remembered counts. What was forgotten is counted again.
    pub(super) fn draw(&mut self, mut rank: BigUint, meter: &mut Meter<'_>) -> Result<Steps, Stop> {
        let (piece, mut state, mut place) = (self.piece.clone(), [0; 2], 0);
        self.fragments.undo(&piece.network, 0);
        while self.fragments.needy() > 0 {
            meter.poll()?;
            meter.pay_nodes(1)?;
            let (trail, edge) = (self.fragments.trail().len(), self.next_edge(&mut place));
            let with_edge = match self.fragments.decide(&piece.network, edge, Fate::Taken) {
                Ok(()) => self.completions(self.rehash(state, trail), place, meter)?,
                Err(_) => BigUint::ZERO,
            };
            if !ranks::falls_in(&mut rank, &with_edge) {
                self.fragments.undo(&piece.network, trail);
                let dropped = self.fragments.decide(&piece.network, edge, Fate::Dropped);
                dropped.expect("the other circuits do without the edge");
            }
            state = self.rehash(state, trail);
        }
        Ok(piece.taken(&self.fragments))
    }

    /// The circuits that complete the present fragments.
    fn completions(
        &mut self,
        state: [u64; 2],
        place: usize,
        meter: &mut Meter<'_>,
    ) -> Result<BigUint, Stop> {
        let mut known = BigUint::from(self.fragments.needy() == 0);
        if self.fragments.needy() == 0 || self.memory.recall(state, &mut known) {
            return Ok(known);
        }
        self.open(state, place);
        Ok(self.count_within(u64::MAX, meter)?.expect("it has no limit"))
    }

    fn advance(&mut self, mut work: u64, meter: &mut Meter<'_>) -> Result<Turn<()>, Stop> {
        while work > 0 {
            let network = &self.piece.network;
            let Some(frame) = self.stack.last_mut() else { return Ok(Turn::NoSolution) };
            self.fragments.undo(network, frame.trail);
            let Some(fate) = frame.untried.next() else {
                self.memory.record(frame.state, &self.total - &frame.total_before);
                self.stack.pop();
                continue;
            };
            meter.stride()?;
            meter.nodes_left()?;
            let Frame { state, trail, place, edge, .. } = *frame;
            let is_alive = self.fragments.decide(network, edge, fate).is_ok();
            let changes = (self.fragments.trail().len() - trail) as u64;
            meter.spend(changes);
            work = work.saturating_sub(changes);
            meter.stats.checked += 1;
            if !is_alive {
                continue;
            }
            if self.fragments.needy() == 0 {
                meter.stats.nodes += 1;
                self.total += 1u8;
                return Ok(Turn::Solved(()));
            }
            let state = self.rehash(state, trail);
            if !self.memory.recall(state, &mut self.total) {
                meter.stats.nodes += 1;
                self.open(state, place);
            }
        }
        Ok(Turn::Paused)
    }

    /// The earliest open edge of the earliest needy vertex, whose place is not before `place`.
    fn next_edge(&self, place: &mut usize) -> Edge {
        while !self.fragments.is_needy(self.order.vertices[*place]) {
            *place += 1;
        }
        let links = self.fragments.open_links(&self.piece.network, self.order.vertices[*place]);
        let link = links.min_by_key(|link| self.order.places[link.to as usize]);
        link.expect("a needy vertex has an open edge").edge
    }

    fn open(&mut self, state: [u64; 2], mut place: usize) {
        let edge = self.next_edge(&mut place);
        self.stack.push(Frame {
            state,
            trail: self.fragments.trail().len(),
            place,
            edge,
            untried: [Fate::Taken, Fate::Dropped].into_iter(),
            total_before: self.total.clone(),
        });
    }

    /// Zobrist's hash of the decided edges and the pairs of ends, after the changes from `trail` on.
    fn rehash(&self, mut state: [u64; 2], trail: usize) -> [u64; 2] {
        let mut toggle = |u: Vertex, v: Vertex, kind: u64| {
            if u != v {
                let pair = u64::from(u.min(v)) << 32 | u64::from(u.max(v));
                state = [state[0] ^ rng::mix(kind, pair), state[1] ^ rng::mix(!kind, pair)];
            }
        };
        for &change in &self.fragments.trail()[trail..] {
            let (Change::Dropped(edge) | Change::Taken(edge, _)) = change;
            let (u, v) = self.piece.network.ends(edge);
            toggle(u, v, 0);
            if let Change::Taken(_, [first, last]) = change {
                [(u, first), (v, last), (first, last)]
                    .into_iter()
                    .for_each(|(a, b)| toggle(a, b, 1));
                // A full hub is in no pair and has open edges, just like an untouched one.
                for (end, mate) in [(u, first), (v, last)] {
                    if end != mate
                        && self.piece.network.links(end).len() > self.fragments.hub_degree
                    {
                        toggle(end, Vertex::MAX, 2);
                    }
                }
            }
        }
        state
    }
}

#[cfg(test)]
impl Sweep {
    pub(super) fn forget(&mut self) {
        self.memory = Memory::default();
    }
}
