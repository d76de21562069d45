//! Clause learning with lazy cuts.
//!
//! The formula says only that each vertex has two edges, so a model is a set of cycles. They are
//! merged where that is easy, and each gets clauses that the circuit must leave it (Ohashi and
//! others, SAT 2025).

mod cover;

use std::sync::Arc;

use self::cover::Cover;
use super::piece::{Piece, Steps};
use crate::model::Encoder;
use crate::search::portfolio::{Effort, Turn};
use crate::search::sat::{Lit, Tuning};
use crate::search::{Meter, Search, Stop};

const TUNING: Tuning = Tuning::at_pace(50);
/// That a second edge leaves follows from the first, but slowly. Up to this size, a cut says so.
const LARGEST_STRONG_CUT: usize = 20;
/// A model costs about as much as one conflict for so many edges.
const EDGES_PER_CONFLICT: u64 = 100;

pub(super) struct Cuts {
    piece: Arc<Piece>,
    encoder: Encoder,
    /// Whether each edge is taken.
    taken: Vec<Lit>,
}

impl Cuts {
    pub(super) fn new(piece: Arc<Piece>, search: &Search) -> Result<Self, Stop> {
        let (network, mut encoder) = (&piece.network, Encoder::new(TUNING, search));
        let taken = encoder.variables(network.edges().map(|_| true))?;
        for vertex in network.vertices() {
            let own: Vec<Lit> =
                network.links(vertex).iter().map(|link| taken[link.edge as usize]).collect();
            encoder.exactly(network.need(vertex) as usize, &own)?;
        }
        Ok(Self { piece, encoder, taken })
    }

    pub(super) fn turn(
        &mut self,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Steps>, Stop> {
        let Self { piece, encoder, taken } = self;
        let network = &piece.network;
        loop {
            match encoder.sat.turn(effort, meter)? {
                Turn::Solved(()) => {}
                Turn::NoSolution => return Ok(Turn::NoSolution),
                Turn::Paused => return Ok(Turn::Paused),
            }
            let edges = network.edges().filter(|&edge| encoder.sat.holds(taken[edge as usize]));
            let mut cover = Cover::new(network, edges);
            let mut cuts = cover.cuts();
            if cover.merge() {
                cuts.extend(cover.cuts());
            }
            if cover.is_whole() {
                return Ok(Turn::Solved(piece.lift(cover.steps())));
            }
            cuts.iter_mut().for_each(|cut| cut.sort_unstable());
            cuts.sort_unstable();
            cuts.dedup();
            meter.stats.clauses += cuts.len() as u64;
            effort.spend(
                TUNING.per_clause
                    * (cuts.len() as u64 + network.size() as u64 / EDGES_PER_CONFLICT),
            );
            for cut in cuts {
                let leaving: Vec<Lit> = cut.iter().map(|&edge| taken[edge as usize]).collect();
                let is_strong = (2..=LARGEST_STRONG_CUT).contains(&cut.len());
                encoder.no_fewer(if is_strong { 2 } else { 1 }, &leaving)?;
            }
            if meter.stats.clauses >= meter.search.budget.clauses {
                return Err(Stop::Budget);
            }
        }
    }
}
