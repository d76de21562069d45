//! The trail with the clauses, sums and rules that watch it: propagation, and the way back.

use super::analysis::Analysis;
use super::clauses::{Clauses, PERMANENT};
use super::literals::Lit;
use super::order::Order;
use super::rules::Rules;
use super::sums::Sums;
use super::trail::{Reason, Trail};
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};
use crate::model::propagate::store::{Pruned, Wipeout};
use crate::search::portfolio::Effort;

/// A level with more events than this, and two for each variable, may be creeping.
const LEAST_PATIENCE: usize = 256;

#[derive(Clone)]
pub(crate) struct Engine {
    pub(crate) trail: Trail,
    pub(super) clauses: Clauses,
    pub(super) sums: Sums,
    pub(super) rules: Rules,
    pub(super) order: Order,
    pub(super) analysis: Analysis,
    /// The events that the sums and the rules have heard of.
    heard: usize,
    /// At this event it looks for a cycle.
    suspicion: usize,
    scratch: (Vec<Atom>, Vec<Lit>),
}

impl Engine {
    pub(super) fn new() -> Self {
        let (clauses, sums, rules, analysis, scratch) = Default::default();
        let trail = Trail::new();
        let order = Order::new(&trail.literals);
        Self {
            trail,
            clauses,
            sums,
            rules,
            order,
            analysis,
            heard: 1,
            suspicion: LEAST_PATIENCE,
            scratch,
        }
    }

    pub(super) fn variable(&mut self, low: i64, high: i64) -> Signed {
        self.sums.add_variable();
        self.trail.add_variable(low, high).into()
    }

    /// Adds a clause at the root. One with a glue may be forgotten.
    pub(crate) fn clause(&mut self, atoms: &[Atom], glue: Option<u32>) {
        let (trail, (open, lits)) = (&mut self.trail, &mut self.scratch);
        if atoms.iter().any(|&atom| trail.holds(atom)) {
            return;
        }
        open.clear();
        open.extend(atoms.iter().filter(|&&atom| !trail.holds(!atom)));
        // The weakest atom of each side says it all.
        open.sort_unstable();
        open.dedup_by_key(|atom| atom.side);
        if let [] | [_] = open[..] {
            // A conflict stays on the trail.
            let _ = trail.deduce(open.pop().unwrap_or(Atom::FALSE), |_, _| {});
        } else if !open.array_windows().any(|[a, b]| a.side == -b.side && a.bound + b.bound <= 1) {
            lits.clear();
            lits.extend(open.iter().map(|&atom| trail.literal(atom)));
            self.clauses.add(lits, glue.unwrap_or(PERMANENT), trail);
            self.order.fit(&trail.literals);
        }
    }

    /// Adds a sum at the root.
    pub(super) fn sum(&mut self, condition: Atom, terms: &[(i64, Side)], bound: i64) {
        self.hear();
        self.sums.add(condition, terms, bound, &mut self.trail);
    }

    /// Propagates, once, a sum that the formula implies. Propagation must be at its fixed point.
    pub(crate) fn apply(&mut self, terms: &[(i64, Side)], bound: i64) -> bool {
        let events = self.trail.events.len();
        self.sums.apply(terms, bound, &mut self.trail).is_err() || self.trail.events.len() > events
    }

    #[inline(always)]
    fn hear(&mut self) {
        let events = &self.trail.events[self.heard..];
        let mut work = 45 * events.len();
        for event in events.iter().filter(|event| event.is_watched) {
            work += 15 + 6 * self.sums.hear(event, &self.trail) + 2 * self.rules.hear(event.side);
        }
        self.trail.work += work as u64;
        self.heard = self.trail.events.len();
    }

    /// Propagates for about a millisecond, or one rule's call, and says whether that reached the fixed point.
    pub(super) fn propagate(&mut self) -> Result<bool, Wipeout> {
        let pause = self.trail.work + Effort::MILLISECOND;
        self.trail.conflict.map_or(Ok(()), |_| Err(Wipeout))?;
        while self.trail.work < pause {
            if self.heard >= self.suspicion {
                self.break_cycle()?;
            }
            if !self.trail.fresh.is_empty() {
                self.clauses.propagate(&mut self.trail)?;
            }
            self.hear();
            let trail = &mut self.trail;
            match self.sums.run_next(trail).or_else(|| self.rules.run_next(trail)) {
                Some(pruned) => pruned?,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    #[cold]
    fn break_cycle(&mut self) -> Pruned {
        let first = self.trail.level().checked_sub(1).map_or(0, |level| self.trail.end_of(level));
        self.suspicion = self.heard + (self.heard - first) / 4 + 1;
        match self.sums.cycle(&self.trail) {
            Some(atoms) => self.trail.deduce(Atom::FALSE, |_, because| because.extend(atoms)),
            None => Ok(()),
        }
    }

    fn be_patient(&mut self) {
        self.suspicion =
            self.trail.events.len() + LEAST_PATIENCE + 2 * self.trail.variables() as usize;
    }

    /// Opens a level with an atom that can hold. Propagation must be at its fixed point.
    pub(super) fn decide(&mut self, atom: Atom) {
        self.trail.open_level();
        self.trail.raise(atom, Reason::Decision).expect("a decision can hold");
        self.be_patient();
    }

    /// Takes back the decisions after `level`.
    pub(super) fn backtrack(&mut self, level: u32) {
        if level < self.trail.level() {
            let first = self.trail.end_of(level);
            self.sums.undo(&self.trail.events[first..self.heard.max(first)], level);
            self.rules.clear_queues();
            self.trail.undo(level, |lit| self.order.open(lit));
            self.heard = first;
            self.be_patient();
        }
    }
}
