//! The bounds of a search, and how each came about.

use super::literals::{Lit, Literals};
use crate::model::limits::LARGEST_SUM;
use crate::model::propagate::reasoning::{Atom, Bounds, Side};
use crate::model::propagate::store::{Pruned, Wipeout};

/// The events of a trail, and those more for each variable. Only propagation that creeps makes so many.
const LONGEST_TRAIL: usize = 1 << 20;
const EVENTS_EACH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// At the root it is a fact that needs no reason.
    Decision,
    /// This literal, by a clause of two.
    Implication(Lit),
    /// All but the first literal of the clause at this place.
    Clause(u32),
    /// The other terms of this sum, and its condition.
    Term(u32),
    /// All the terms of this sum, which refute its condition.
    Excess(u32),
    /// The stated atoms from the first of these places up to the second.
    Stated(u32, u32),
}

/// A side's bound has risen.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) old: i64,
    pub(super) new: i64,
    pub(super) side: Side,
    /// The one before on that side. Event 0 stands for the first bounds of all.
    previous: u32,
    /// How many are before it, and one further back, so that a search takes logarithmic time (Myers).
    depth: u32,
    skip: u32,
    pub(super) level: u32,
    /// The highest literal that it made true, or else the bottom.
    pub(super) lit: Lit,
    /// Whether a sum or a rule hears of it.
    pub(super) is_watched: bool,
    pub(super) reason: Reason,
}

/// An event, and the part of its bound that is needed.
pub(super) type Cause = (u32, i64);

#[derive(Clone)]
pub(crate) struct Trail {
    /// The floor of each side at the root.
    roots: Vec<i64>,
    pub(super) events: Vec<Event>,
    /// For each decision, the events and the stated atoms before it.
    levels: Vec<(u32, u32)>,
    pub(super) stated: Vec<Atom>,
    pub(super) literals: Literals,
    /// The literals that have become true since the clauses last had heard of all.
    pub(super) fresh: Vec<Lit>,
    /// An atom that should hold for this reason, and cannot.
    pub(super) conflict: Option<(Atom, Reason)>,
    /// The work done, in about nanoseconds.
    pub(crate) work: u64,
}

impl Trail {
    pub(super) fn new() -> Self {
        let (side, lit, reason) = (Side(0), Lit::BOTTOM, Reason::Decision);
        let events = vec![Event {
            old: i64::MIN,
            new: 0,
            side,
            previous: 0,
            depth: 0,
            skip: 0,
            level: 0,
            lit,
            is_watched: false,
            reason,
        }];
        let (roots, levels, stated, fresh, conflict, work) = Default::default();
        let literals = Literals::new();
        Self { roots, events, levels, stated, literals, fresh, conflict, work }
    }

    pub(super) fn add_variable(&mut self, low: i64, high: i64) -> Side {
        self.roots.extend([low, -high]);
        [low, -high].into_iter().for_each(|floor| self.literals.add_side(floor));
        Side::of(self.variables() - 1)
    }

    pub(crate) fn variables(&self) -> u32 {
        self.roots.len() as u32 / 2
    }

    #[inline(always)]
    pub(crate) fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline(always)]
    pub(crate) fn root_floor(&self, side: Side) -> i64 {
        self.roots[side.place()]
    }

    /// Whether an atom may still hold or fail.
    pub(crate) fn is_open(&self, atom: Atom) -> bool {
        !self.holds(atom) && !self.holds(!atom)
    }

    pub(super) fn watch(&mut self, side: Side) {
        self.literals.footholds[side.place()].is_watched = true;
    }

    /// The number of the next event.
    pub(crate) fn time(&self) -> usize {
        self.events.len()
    }

    /// The bounds of the root that have risen since a time.
    pub(crate) fn facts(&self, since: usize) -> impl Iterator<Item = Atom> {
        let events = self.events[since.max(1)..self.end_of(0)].iter();
        let last = events.filter(|event| event.new == self.root_floor(event.side));
        last.map(|event| Atom { side: event.side, bound: event.new })
    }

    /// The largest absolute value that a side has at the root.
    pub(crate) fn magnitude(&self, side: Side) -> i64 {
        self.root_floor(side).abs().max(self.root_floor(-side).abs())
    }

    /// The bound of a sum, moved to within 1 of what its terms can reach, unless they can add up to 2^62.
    pub(crate) fn fitting(&self, terms: &[(i64, Side)], bound: i128) -> Option<i64> {
        let size =
            |&(factor, side): &(i64, Side)| i128::from(factor) * i128::from(self.magnitude(side));
        let reach: i128 = terms.iter().map(size).sum();
        (reach < LARGEST_SUM).then(|| bound.clamp(-reach - 1, reach + 1) as i64)
    }

    /// The number of the first event after the last decision at `level` or before.
    pub(super) fn end_of(&self, level: u32) -> usize {
        self.levels.get(level as usize).map_or(self.events.len(), |&(events, _)| events as usize)
    }

    pub(super) fn open_level(&mut self) {
        self.levels.push((self.events.len() as u32, self.stated.len() as u32));
    }

    /// Makes an atom hold, or notes the conflict.
    #[inline(always)]
    pub(super) fn raise(&mut self, atom: Atom, reason: Reason) -> Pruned {
        let (Atom { side, bound: new }, old) = (atom, self.floor(atom.side));
        if new <= old {
            return Ok(());
        }
        if self.holds(!atom) {
            self.conflict = Some((atom, reason));
            return Err(Wipeout);
        }
        let (number, level) = (self.events.len() as u32, self.level());
        if level == 0 {
            self.roots[side.place()] = new;
        }
        let own = &mut self.literals.footholds[side.place()];
        let (previous, is_watched) = (own.latest, own.is_watched);
        (own.floor, own.latest) = (new, number);
        let lit = self.literals.climb(atom, &mut self.fresh);
        let (depth, skip) = if previous == 0 { (1, 0) } else { self.chained(previous) };
        self.events.push(Event {
            old,
            new,
            side,
            previous,
            depth,
            skip,
            level,
            lit,
            is_watched,
            reason,
        });
        Ok(())
    }

    /// The depth and the skip of the event after this one.
    #[inline]
    fn chained(&self, previous: u32) -> (u32, u32) {
        let own = &self.events[previous as usize];
        let far = &self.events[own.skip as usize];
        let is_pair = own.depth - far.depth == far.depth - self.events[far.skip as usize].depth;
        (own.depth + 1, if is_pair { far.skip } else { previous })
    }

    /// Whether propagation has crept so far, or said so much, that the trail would fill the memory. From then on
    /// deductions may be left out, so the search cannot go on.
    pub(crate) fn is_laden(&self) -> bool {
        let most = LONGEST_TRAIL + EVENTS_EACH * self.variables() as usize;
        self.events.len() > most || self.stated.len() > 8 * most
    }

    /// Goes back to just before the decision after `level`, and tells of each literal that is no longer true.
    pub(super) fn undo(&mut self, level: u32, mut opened: impl FnMut(Lit)) {
        let (events, stated) = self.levels[level as usize];
        for Event { side, old, previous, .. } in self.events.drain(events as usize..).rev() {
            let own = &mut self.literals.footholds[side.place()];
            (own.floor, own.latest) = (old, previous);
            self.literals.descend(Atom { side, bound: old }, &mut opened);
        }
        self.levels.truncate(level as usize);
        self.stated.truncate(stated as usize);
        self.fresh.clear();
        self.conflict = None;
    }

    /// The event that made an atom hold.
    #[inline]
    pub(super) fn cause(&self, atom: Atom) -> Cause {
        debug_assert!(self.holds(atom));
        let mut event = self.literals.footholds[atom.side.place()].latest;
        while let Event { old, previous, skip, .. } = self.events[event as usize]
            && old >= atom.bound
        {
            let is_far = skip > 0 && self.events[skip as usize].new >= atom.bound;
            event = if is_far { skip } else { previous };
        }
        (event, atom.bound)
    }

    /// The bound that a side had just before the event `time`, with its own event.
    #[inline]
    pub(super) fn before(&self, side: Side, time: u32) -> Cause {
        let (mut event, mut bound) =
            (self.literals.footholds[side.place()].latest, self.floor(side));
        while event >= time {
            let Event { old, previous, skip, .. } = self.events[event as usize];
            (event, bound) = (if skip >= time { skip } else { previous }, old);
        }
        (event, bound)
    }

    /// The literal of an atom that the root has not decided.
    pub(super) fn literal(&mut self, atom: Atom) -> Lit {
        if let Some(lit) = self.literals.find(atom) {
            return lit;
        }
        let is_positive = atom.side.sign() > 0;
        let own = if is_positive { atom } else { !atom };
        let is_alone = self.root_floor(own.side) + self.root_floor(-own.side) == -1
            && self.literals.is_bare(own.side);
        self.work += 100;
        let lit = self.literals.insert(own, is_alone);
        if is_positive { lit } else { !lit }
    }
}

impl Bounds for Trail {
    #[inline(always)]
    fn floor(&self, side: Side) -> i64 {
        self.literals.footholds[side.place()].floor
    }

    #[inline]
    fn deduce(&mut self, atom: Atom, because: impl FnOnce(&Self, &mut Vec<Atom>)) -> Pruned {
        if self.holds(atom) || self.is_laden() {
            return Ok(());
        }
        let mut stated = std::mem::take(&mut self.stated);
        let first = stated.len();
        // Nothing at the root is ever explained.
        if self.level() > 0 {
            because(self, &mut stated);
        }
        debug_assert!(stated[first..].iter().all(|&atom| self.holds(atom)));
        self.work += 3 * (stated.len() - first) as u64;
        self.stated = stated;
        self.raise(atom, Reason::Stated(first as u32, self.stated.len() as u32))
    }

    #[inline(always)]
    fn spend(&mut self, work: usize) -> Pruned {
        self.work += work as u64;
        Ok(())
    }
}
