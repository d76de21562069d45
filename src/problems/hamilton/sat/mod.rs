//! Clause learning with lazy cuts.
//!
//! The formula says only that each vertex has two edges, so a model is a set of cycles. They are
//! merged where that is easy, and each gets clauses that the circuit must leave it (Ohashi and
//! others, SAT 2025).

mod cover;

use std::sync::Arc;

use self::cover::Cover;
use super::piece::{Piece, Steps};
use crate::search::portfolio::Turn;
use crate::search::sat::{Lit, Sat};
use crate::search::{Meter, Stop};

/// With more edges than this, a vertex's degree is counted by extra variables.
const LARGEST_SPELLED_OUT: usize = 7;
/// That a second edge leaves follows from the first, but slowly. Up to this size, a cut says so.
const LARGEST_STRONG_CUT: usize = 20;
/// A model costs about as much as one conflict for so many edges.
const EDGES_PER_CONFLICT: u64 = 100;

pub(super) struct Cuts {
    piece: Arc<Piece>,
    sat: Sat,
    /// Whether each edge is taken.
    taken: Vec<Lit>,
}

impl Cuts {
    pub(super) fn new(piece: Arc<Piece>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let network = &piece.network;
        let mut sat = Sat::new(meter.search.seed);
        let taken: Vec<Lit> = network.edges().map(|_| sat.variable()).collect();
        for vertex in network.vertices() {
            meter.poll()?;
            let own: Vec<Lit> =
                network.links(vertex).iter().map(|link| taken[link.edge as usize]).collect();
            exactly(network.need(vertex) as usize, &own, &mut sat);
        }
        Ok(Self { piece, sat, taken })
    }

    /// One turn of about `conflicts` conflicts.
    pub(super) fn turn(
        &mut self,
        mut conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<Steps>, Stop> {
        let network = &self.piece.network;
        while conflicts > 0 {
            let before = meter.stats.clauses;
            match self.sat.solve(&[], conflicts, meter)? {
                Turn::Solved(()) => {}
                Turn::NoSolution => return Ok(Turn::NoSolution),
                Turn::Paused => break,
            }
            let edges = network.edges().filter(|&edge| self.sat.holds(self.taken[edge as usize]));
            let mut cover = Cover::new(network, edges);
            let mut cuts = cover.cuts();
            if cover.merge() {
                cuts.extend(cover.cuts());
            }
            if cover.is_whole() {
                return Ok(Turn::Solved(self.piece.lift(cover.steps())));
            }
            cuts.iter_mut().for_each(|cut| cut.sort_unstable());
            cuts.sort_unstable();
            cuts.dedup();
            meter.stats.clauses += cuts.len() as u64;
            for cut in cuts {
                let leaving: Vec<Lit> = cut.iter().map(|&edge| self.taken[edge as usize]).collect();
                at_least(
                    if (2..=LARGEST_STRONG_CUT).contains(&cut.len()) { 2 } else { 1 },
                    &leaving,
                    &mut self.sat,
                );
            }
            if meter.stats.clauses >= meter.search.budget.clauses {
                return Err(Stop::Budget);
            }
            let spent = meter.stats.clauses - before + network.size() as u64 / EDGES_PER_CONFLICT;
            conflicts = conflicts.saturating_sub(spent);
        }
        Ok(Turn::Paused)
    }
}

/// Demands that exactly `need` of `literals` hold. There must be more than that many.
fn exactly(need: usize, literals: &[Lit], sat: &mut Sat) {
    if literals.len() <= LARGEST_SPELLED_OUT {
        let negated: Vec<Lit> = literals.iter().map(|&literal| !literal).collect();
        at_least(literals.len() - need, &negated, sat);
        return at_least(need, literals, sat);
    }
    // Sinz's sequential counter: `reached[k]` says that at least k of the literals so far hold.
    let truth = sat.variable();
    sat.clause([truth]);
    let mut reached = vec![!truth; need + 1];
    reached[0] = truth;
    for &literal in literals {
        sat.clause([!reached[need], !literal]);
        for count in (1..=need).rev() {
            let (now, before, one_short) = (sat.variable(), reached[count], reached[count - 1]);
            sat.clause([!before, now]);
            sat.clause([!one_short, !literal, now]);
            sat.clause([!now, before, literal]);
            sat.clause([!now, one_short]);
            reached[count] = now;
        }
    }
    sat.clause([reached[need]]);
}

/// Demands that at least `need` of `literals` hold, with a clause for each way to fall short.
fn at_least(need: usize, literals: &[Lit], sat: &mut Sat) {
    let size = literals.len() + 1 - need;
    subsets(literals, size, &mut Vec::new(), &mut |some| sat.clause(some.iter().copied()));
}

/// Gives `visit` each way to fill `chosen` up to `size` from `literals`.
fn subsets(literals: &[Lit], size: usize, chosen: &mut Vec<Lit>, visit: &mut dyn FnMut(&[Lit])) {
    if chosen.len() == size {
        return visit(chosen);
    }
    if chosen.is_empty() && literals.len() == size {
        return visit(literals);
    }
    for place in 0..=literals.len() - (size - chosen.len()) {
        chosen.push(literals[place]);
        subsets(&literals[place + 1..], size, chosen, visit);
        chosen.pop();
    }
}
