//! The atoms that clauses name, as numbers with a truth. Those of a side form a ladder, linked in ascending order.

use std::collections::BTreeMap;
use std::ops::Not;

use crate::model::propagate::reasoning::{Atom, Side};

/// A literal and its negation differ in the last bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lit(pub(super) u32);

impl Lit {
    /// The two ends of every ladder.
    pub(super) const BOTTOM: Self = Self(0);
    pub(super) const TOP: Self = Self(1);

    #[inline(always)]
    pub(super) fn place(self) -> usize {
        self.0 as usize
    }

    /// The number that it shares with its negation.
    #[inline(always)]
    pub(super) fn pair(self) -> usize {
        self.place() / 2
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
struct Rung {
    bound: i64,
    side: Side,
    above: Lit,
}

/// All that an event of a side touches, kept together for the cache.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    pub(super) floor: i64,
    /// The event that set the floor.
    pub(super) latest: u32,
    /// Whether a sum or a rule hears of its events.
    pub(super) is_watched: bool,
    /// The highest literal that holds, and the one above it.
    reached: Lit,
    next: Lit,
}

#[derive(Clone)]
pub(super) struct Literals {
    rungs: Vec<Rung>,
    is_true: Vec<bool>,
    pub(super) footholds: Vec<Foothold>,
    /// The literals of the positive sides, apart from those of variables with two values.
    by_atom: BTreeMap<Atom, Lit>,
    unused: Vec<Lit>,
}

impl Literals {
    pub(super) fn new() -> Self {
        let end = |bound| Rung { bound, side: Side(0), above: Lit::TOP };
        let (footholds, by_atom, unused) = Default::default();
        let (rungs, is_true) = (vec![end(i64::MIN), end(i64::MAX)], vec![true, false]);
        Self { rungs, is_true, footholds, by_atom, unused }
    }

    pub(super) fn add_side(&mut self, floor: i64) {
        let (reached, next) = (Lit::BOTTOM, Lit::TOP);
        self.footholds.push(Foothold { floor, latest: 0, is_watched: false, reached, next });
    }

    pub(super) fn len(&self) -> usize {
        self.rungs.len()
    }

    #[inline(always)]
    pub(super) fn atom(&self, lit: Lit) -> Atom {
        let Rung { side, bound, .. } = self.rungs[lit.place()];
        Atom { side, bound }
    }

    #[inline(always)]
    pub(super) fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.place()]
    }

    #[inline(always)]
    fn below(&self, lit: Lit) -> Lit {
        !self.rungs[(!lit).place()].above
    }

    /// Makes the literals up to `atom` true, adds them to `fresh`, and gives the last, or else the bottom.
    #[inline(always)]
    pub(super) fn climb(&mut self, atom: Atom, fresh: &mut Vec<Lit>) -> Lit {
        let (foothold, mut last) = (&mut self.footholds[atom.side.place()], Lit::BOTTOM);
        while let rung = &self.rungs[foothold.next.place()]
            && rung.bound <= atom.bound
        {
            last = foothold.next;
            self.is_true[last.place()] = true;
            (foothold.reached, foothold.next) = (last, rung.above);
            fresh.push(last);
        }
        last
    }

    /// Makes the literals above `atom` open again.
    #[inline(always)]
    pub(super) fn descend(&mut self, atom: Atom, opened: &mut impl FnMut(Lit)) {
        while let lit = self.footholds[atom.side.place()].reached
            && self.rungs[lit.place()].bound > atom.bound
        {
            self.is_true[lit.place()] = false;
            let (below, foothold) = (self.below(lit), &mut self.footholds[atom.side.place()]);
            (foothold.reached, foothold.next) = (below, lit);
            opened(lit);
        }
    }

    /// Whether a side has no literal.
    pub(super) fn is_bare(&self, side: Side) -> bool {
        let Foothold { reached, next, .. } = self.footholds[side.place()];
        (reached, next) == (Lit::BOTTOM, Lit::TOP)
    }

    pub(super) fn find(&self, atom: Atom) -> Option<Lit> {
        let Foothold { reached, next, .. } = self.footholds[atom.side.place()];
        [reached, next].into_iter().find(|&lit| self.atom(lit) == atom).or_else(|| {
            match atom.side.sign() {
                1 => self.by_atom.get(&atom).copied(),
                _ => self.by_atom.get(&!atom).map(|&lit| !lit),
            }
        })
    }

    /// A literal for an atom on a positive side, which `is_alone` if that can have no other.
    pub(super) fn insert(&mut self, atom: Atom, is_alone: bool) -> Lit {
        let lit = self.unused.pop().unwrap_or_else(|| {
            self.rungs.extend_from_within(..2);
            self.is_true.extend([false; 2]);
            Lit(self.rungs.len() as u32 - 2)
        });
        let (mut below, mut above) = (Lit::BOTTOM, Lit::TOP);
        if !is_alone {
            let own = |(other, &lit): (&Atom, &Lit)| (other.side == atom.side).then_some(lit);
            below = self.by_atom.range(..atom).next_back().and_then(own).unwrap_or(below);
            above = self.by_atom.range(atom..).next().and_then(own).unwrap_or(above);
            self.by_atom.insert(atom, lit);
        }
        for (lit, atom, below, above) in [(lit, atom, below, above), (!lit, !atom, !above, !below)]
        {
            self.rungs[lit.place()] = Rung { bound: atom.bound, side: atom.side, above };
            self.link(below, lit);
            let foothold = &mut self.footholds[atom.side.place()];
            let holds = foothold.floor >= atom.bound;
            self.is_true[lit.place()] = holds;
            if foothold.reached == below {
                *(if holds { &mut foothold.reached } else { &mut foothold.next }) = lit;
            }
        }
        lit
    }

    fn link(&mut self, below: Lit, above: Lit) {
        if below != Lit::BOTTOM {
            self.rungs[below.place()].above = above;
        }
    }

    /// Takes the literals that no clause needs out of their ladders, which a wide variable would climb in vain.
    pub(super) fn retain(&mut self, is_needed: &dyn Fn(Lit) -> bool) {
        let idle: Vec<_> = self.by_atom.extract_if(.., |_, lit| !is_needed(*lit)).collect();
        for (atom, lit) in idle {
            let (below, above) = (self.below(lit), self.rungs[lit.place()].above);
            for (lit, side, below, above) in
                [(lit, atom.side, below, above), (!lit, -atom.side, !above, !below)]
            {
                self.link(below, above);
                let foothold = &mut self.footholds[side.place()];
                if foothold.reached == lit || foothold.next == lit {
                    (foothold.reached, foothold.next) = (below, above);
                }
            }
            // No decision takes one that seems to hold.
            self.is_true[lit.place()] = true;
            self.unused.push(lit);
        }
    }
}
