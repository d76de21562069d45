//! Clauses, each watched by two of its literals. Learnt ones are forgotten unless they have been of use.

use super::literals::Lit;
use super::trail::{Reason, Trail};
use crate::model::propagate::store::Pruned;

/// A clause is its length, its glue, how many reductions it may sit out, and then its literals.
const HEADER: usize = 3;
const GLUE: usize = 1;
const GRACE: usize = 2;
/// In place of a clause of two, whose other literal is the blocker.
const BINARY: u32 = u32::MAX;
/// The glue is the number of levels in a learnt clause (Audemard and Simon). This one is never forgotten.
pub(super) const PERMANENT: u32 = 0;
const MOST_GLUE_KEPT: u32 = 2;
const MOST_GLUE_SPARED: u32 = 6;

#[derive(Clone, Copy)]
struct Watch {
    /// While this literal holds, the clause needs no look.
    blocker: Lit,
    clause: u32,
}

#[derive(Clone, Default)]
pub(super) struct Clauses {
    arena: Vec<Lit>,
    /// The clauses before this place are permanent, and never move.
    settled: usize,
    /// For each literal, the clauses that watch its negation.
    watches: Vec<Vec<Watch>>,
    /// For each pair of literals, whether a clause that stays has one of them.
    is_pinned: Vec<bool>,
    /// The fresh literals that have been heard of.
    heard: usize,
}

impl Clauses {
    /// Adds a clause whose first two literals are the last to be false, and gives the reason that it is for the first.
    pub(super) fn add(&mut self, lits: &[Lit], glue: u32, trail: &Trail) -> Reason {
        self.fit(trail);
        if lits.len() == 2 || glue == PERMANENT {
            lits.iter().for_each(|lit| self.is_pinned[lit.pair()] = true);
        }
        let clause = if lits.len() == 2 { BINARY } else { self.arena.len() as u32 };
        for (own, blocker) in [(lits[0], lits[1]), (lits[1], lits[0])] {
            self.watches[(!own).place()].push(Watch { blocker, clause });
        }
        if clause == BINARY {
            return Reason::Implication(!lits[1]);
        }
        let is_settled = glue == PERMANENT && self.settled == self.arena.len();
        self.arena.extend([lits.len() as u32, glue, 1].map(Lit));
        self.arena.extend(lits);
        self.settled = if is_settled { self.arena.len() } else { self.settled };
        Reason::Clause(clause)
    }

    fn fit(&mut self, trail: &Trail) {
        self.watches.resize_with(trail.literals.len(), Vec::new);
        self.is_pinned.resize(trail.literals.len() / 2, false);
    }

    #[inline(always)]
    pub(super) fn literals(&self, clause: u32) -> &[Lit] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize].place()]
    }

    /// Notes that a clause had a part in a conflict.
    #[inline(always)]
    pub(super) fn touch(&mut self, clause: u32) {
        let header = &mut self.arena[clause as usize..][..HEADER];
        header[GRACE].0 = if header[GLUE].0 <= MOST_GLUE_SPARED { 3 } else { 2 };
    }

    /// Hears of every fresh literal.
    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Pruned {
        let mut pruned = Ok(());
        while let (Some(&lit), Ok(())) = (trail.fresh.get(self.heard), pruned) {
            self.heard += 1;
            let mut watches = std::mem::take(&mut self.watches[lit.place()]);
            pruned = self.visit(lit, &mut watches, trail);
            self.watches[lit.place()] = watches;
        }
        trail.fresh.clear();
        self.heard = 0;
        pruned
    }

    #[inline(always)]
    fn visit(&mut self, lit: Lit, watches: &mut Vec<Watch>, trail: &mut Trail) -> Pruned {
        let (mut kept, mut place, mut pruned) = (0, 0, Ok(()));
        let mut work = 25 + 4 * watches.len();
        while place < watches.len() && pruned.is_ok() {
            let mut watch = watches[place];
            place += 1;
            if trail.literals.is_true(watch.blocker) {
                // It holds already.
            } else if watch.clause == BINARY {
                pruned = trail.raise(trail.literals.atom(watch.blocker), Reason::Implication(lit));
            } else {
                let first = watch.clause as usize;
                let length = self.arena[first].place();
                let lits = &mut self.arena[first + HEADER..][..length];
                watch.blocker = Lit(lits[0].0 ^ lits[1].0 ^ (!lit).0);
                (lits[0], lits[1]) = (watch.blocker, !lit);
                work += 35;
                if !trail.literals.is_true(watch.blocker) {
                    let open = lits[2..].iter().position(|&lit| !trail.literals.is_true(!lit));
                    work += open.unwrap_or(length);
                    if let Some(open) = open {
                        lits.swap(1, 2 + open);
                        self.watches[(!lits[1]).place()].push(watch);
                        continue;
                    }
                    let atom = trail.literals.atom(watch.blocker);
                    pruned = trail.raise(atom, Reason::Clause(watch.clause));
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        if kept < place {
            watches.drain(kept..place);
        }
        trail.work += work as u64;
        pruned
    }

    /// Forgets the worse half of the learnt clauses that have been idle. The root must have been propagated.
    pub(super) fn reduce(&mut self, trail: &mut Trail) {
        let (settled, old) = (self.settled as u32, self.arena.split_off(self.settled));
        for watches in &mut self.watches {
            trail.work += 5 + watches.len() as u64;
            watches.retain(|watch| watch.clause < settled || watch.clause == BINARY);
        }
        let (mut rest, mut clauses) = (&old[..], Vec::new());
        while let [Lit(length), Lit(glue), Lit(grace), after @ ..] = rest {
            let (lits, after) = after.split_at(*length as usize);
            let is_idle = *glue > MOST_GLUE_KEPT && *grace <= 1;
            clauses.push((is_idle, *glue, lits, grace.saturating_sub(1)));
            rest = after;
        }
        clauses.reverse();
        clauses.sort_by_key(|&(is_idle, glue, lits, _)| (is_idle, glue, lits.len()));
        let idle = clauses.iter().filter(|clause| clause.0).count();
        clauses.truncate(clauses.len() - 2 * idle / 3);
        let (mut is_needed, mut open) = (vec![false; self.is_pinned.len()], Vec::new());
        for (_, glue, lits, grace) in clauses {
            if !lits.iter().any(|&lit| trail.literals.is_true(lit)) {
                open.clear();
                open.extend(lits.iter().filter(|&&lit| !trail.literals.is_true(!lit)));
                open.iter().for_each(|lit: &Lit| is_needed[lit.pair()] = true);
                if let Reason::Clause(clause) = self.add(&open, glue, trail) {
                    self.arena[clause as usize + GRACE].0 = grace;
                }
            }
        }
        trail.work += 3 * old.len() as u64;
        trail.literals.retain(&|lit| is_needed[lit.pair()] || self.is_pinned[lit.pair()]);
    }
}
