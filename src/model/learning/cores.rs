//! Raising the bound by cores (OLL: Morgado, Dodaro and Marques-Silva).
//!
//! Every term of the cost is assumed at its least. Terms that cannot all be so give up their common weight to a new
//! term, their sum, which is at least 1 more. Heavy terms go first, and new ones wait for the next solution.

use super::objective::Objective;
use super::solver::Solver;
use crate::model::limits::LARGEST;
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};

/// The conflicts that a probe may take.
const PROBING: u64 = 200;

#[derive(Clone, Copy)]
struct Term {
    weight: i64,
    side: Side,
    is_waiting: bool,
}

/// A wide term would rise by 1 a core, so it is tried alone in strides that double.
#[derive(Clone, Copy)]
struct Probe {
    side: Side,
    stride: i64,
    last_conflict: u64,
}

/// The cost is the sum of the terms and the constant.
pub(crate) struct Cores {
    terms: Vec<Term>,
    constant: i128,
    /// Lighter terms are left free.
    stratum: i64,
    /// The places of the terms that are assumed, with their atoms.
    assumed: Vec<(usize, Atom)>,
    probe: Option<Probe>,
}

impl Cores {
    pub(crate) fn new(objective: &Objective) -> Self {
        let term = |&(weight, side): &(i64, Side)| Term { weight, side, is_waiting: false };
        let terms: Vec<_> = objective.terms.iter().map(term).collect();
        let stratum = terms.iter().map(|term| term.weight / 2 + 1).max().unwrap_or(1);
        Self { terms, constant: objective.constant, stratum, assumed: Vec::new(), probe: None }
    }

    /// Poses the next question, given that the cost is at most `cap`. It returns the least that the cost can be.
    pub(crate) fn ask(&mut self, solver: &mut Solver, cap: i64) -> i128 {
        solver.backtrack(0);
        let engine = &mut solver.engine;
        self.terms.retain(|term| term.weight > 0);
        let floors: Vec<i64> = self.terms.iter().map(|it| engine.trail.floor(it.side)).collect();
        let parts = self.terms.iter().zip(&floors);
        let least = parts.clone().map(|(term, &floor)| i128::from(term.weight) * i128::from(floor));
        let bound = self.constant + least.sum::<i128>();
        let gap = (i128::from(cap) - bound).clamp(0, i64::MAX.into()) as i64;
        self.assumed.clear();
        for (place, (term, &floor)) in parts.enumerate() {
            let (own, room) = (Signed::from(term.side), gap / term.weight);
            if room < engine.trail.high(own) - floor {
                engine.clause(&[own.at_most(floor + room)], None);
            }
            if term.weight >= self.stratum && !term.is_waiting && engine.trail.high(own) > floor {
                self.assumed.push((place, own.at_most(floor)));
            }
        }
        engine.trail.work += 20 * floors.len() as u64;
        self.assumed.sort_by_key(|&(place, _)| -self.terms[place].weight);
        if let Some(Probe { side, stride, .. }) = self.probe {
            let (low, high) = (engine.trail.low(side), engine.trail.high(side));
            self.assumed =
                vec![(0, Signed::from(side).at_most(low + stride.min((high - low) / 2)))];
        }
        solver.assume(self.assumed.iter().map(|&(_, atom)| atom).collect());
        bound
    }

    /// Whether a probe has taken too long, and should be [`relaxed`](Self::relax) as after a solution.
    pub(crate) fn is_overdue(&self, solver: &Solver) -> bool {
        self.probe.is_some_and(|probe| solver.conflicts > probe.last_conflict)
    }

    /// The assumptions had a solution.
    pub(crate) fn relax(&mut self, solver: &Solver) {
        if let Some(probe) = self.probe.take() {
            return self.probe(probe.side, probe.stride / 4, solver);
        }
        if !self.terms.iter().any(|term| term.is_waiting && term.weight >= self.stratum) {
            let lighter = self.terms.iter().map(|term| term.weight).filter(|&it| it < self.stratum);
            self.stratum = lighter.max().map_or(1, |weight| weight / 2 + 1);
        }
        self.terms.iter_mut().for_each(|term| term.is_waiting = false);
    }

    fn probe(&mut self, side: Side, stride: i64, solver: &Solver) {
        let (trail, last_conflict) = (&solver.engine.trail, solver.conflicts + PROBING);
        let is_wide = -trail.root_floor(-side) - trail.root_floor(side) > 4;
        self.probe = (stride > 0 && is_wide).then_some(Probe { side, stride, last_conflict });
    }

    /// Takes the core of a solver that is blocked. It fails if the core's sum would be too large.
    pub(crate) fn absorb(&mut self, solver: &mut Solver) -> bool {
        let core: Vec<_> = solver.core().into_iter().map(|place| self.assumed[place]).collect();
        solver.backtrack(0);
        let denials: Vec<_> = core.iter().map(|&(_, atom)| !atom).collect();
        solver.engine.clause(&denials, None);
        if let [Atom { side, .. }] = denials[..] {
            let stride = self.probe.map_or(1, |probe| LARGEST.min(2 * probe.stride));
            self.probe(side, stride, solver);
            return true;
        }
        let least = denials.iter().map(|atom| i128::from(atom.bound - 1)).sum::<i128>() + 1;
        let most: i128 =
            denials.iter().map(|it| i128::from(solver.engine.trail.high(it.side))).sum();
        let mut terms: Vec<_> = denials.iter().map(|atom| (1, atom.side)).collect();
        if least.abs().max(most.abs()) > LARGEST.into() {
            return false;
        }
        let side = solver.engine.variable(least as i64, most as i64).side;
        terms.push((1, -side));
        let Some(bound) = solver.engine.trail.fitting(&terms, 0) else { return false };
        solver.engine.sum(Atom::TRUE, &terms, bound);
        let weight = core.iter().map(|&(place, _)| self.terms[place].weight).min().unwrap_or(0);
        core.iter().for_each(|&(place, _)| self.terms[place].weight -= weight);
        self.terms.push(Term { weight, side, is_waiting: true });
        if most - least > 4 * core.len() as i128 {
            self.probe(side, 1, solver);
        }
        true
    }
}
