//! Rules on bounds that can say why. Each is written once: a tree drops its reasons, and clause learning keeps them.

use std::ops::{Add, Neg, Not};

use super::store::{Pruned, Store};
use crate::model::var::{Literal, Var};
use crate::search::Search;

/// A variable or its negative, so that every bound is a lower one. It is twice the index, plus 1 for the negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Side(pub(crate) u32);

impl Side {
    pub(crate) fn of(index: u32) -> Self {
        Self(2 * index)
    }

    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) fn index(self) -> u32 {
        self.0 / 2
    }

    #[inline(always)]
    pub(crate) fn sign(self) -> i64 {
        1 - 2 * i64::from(self.0 % 2)
    }
}

impl Neg for Side {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A side is at least `bound`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Atom {
    pub(crate) side: Side,
    pub(crate) bound: i64,
}

impl Atom {
    /// Variable 0 is always 0.
    pub(crate) const TRUE: Self = Self { side: Side(1), bound: 0 };
    pub(crate) const FALSE: Self = Self { side: Side(0), bound: 1 };

    /// Its truth as 0 or 1, if its variable has just two values.
    pub(crate) fn indicator(self) -> Signed {
        Signed::from(self.side) + (1 - self.bound)
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { side: -self.side, bound: 1 - self.bound }
    }
}

impl From<Literal> for Atom {
    fn from(Literal { var, value }: Literal) -> Self {
        let is_one = Signed::from(var).at_least(1);
        if value == 1 { is_one } else { !is_one }
    }
}

/// A side plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signed {
    pub(crate) side: Side,
    pub(crate) offset: i64,
}

impl Signed {
    #[inline(always)]
    pub(crate) fn at_least(self, value: i64) -> Atom {
        Atom { side: self.side, bound: value - self.offset }
    }

    #[inline(always)]
    pub(crate) fn at_most(self, value: i64) -> Atom {
        (-self).at_least(-value)
    }

    /// Itself, or for a negative `sign` its negative.
    pub(crate) fn times(self, sign: i64) -> Self {
        if sign < 0 { -self } else { self }
    }

    pub(crate) fn of(self, values: &[i64]) -> i64 {
        self.side.sign() * values[self.side.index() as usize] + self.offset
    }
}

impl From<Var> for Signed {
    #[inline(always)]
    fn from(Var { index, offset }: Var) -> Self {
        Self { side: Side::of(index), offset }
    }
}

impl From<Side> for Signed {
    #[inline(always)]
    fn from(side: Side) -> Self {
        Self { side, offset: 0 }
    }
}

impl Neg for Signed {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { side: -self.side, offset: -self.offset }
    }
}

impl Add<i64> for Signed {
    type Output = Self;

    #[inline(always)]
    fn add(self, constant: i64) -> Self {
        Self { offset: self.offset + constant, ..self }
    }
}

/// The bounds that a rule reads and tightens.
pub(crate) trait Bounds {
    fn floor(&self, side: Side) -> i64;

    /// Makes `atom` hold, or fails if it cannot. `because` lists atoms that hold now, and with the rule imply it.
    fn deduce(&mut self, atom: Atom, because: impl FnOnce(&Self, &mut Vec<Atom>)) -> Pruned;

    /// Counts work. In a tree it fails at a limit of the search.
    fn spend(&mut self, work: usize) -> Pruned;

    #[inline(always)]
    fn low(&self, term: impl Into<Signed>) -> i64 {
        let Signed { side, offset } = term.into();
        self.floor(side) + offset
    }

    #[inline(always)]
    fn high(&self, term: impl Into<Signed>) -> i64 {
        -self.low(-term.into())
    }

    #[inline(always)]
    fn holds(&self, atom: Atom) -> bool {
        self.floor(atom.side) >= atom.bound
    }

    /// That a term is at least what it is now.
    #[inline(always)]
    fn lower_end(&self, term: impl Into<Signed>) -> Atom {
        let side = term.into().side;
        Atom { side, bound: self.floor(side) }
    }

    /// That a term is within its present bounds.
    fn ends(&self, term: impl Into<Signed>) -> [Atom; 2] {
        let term = term.into();
        [self.lower_end(term), self.lower_end(-term)]
    }
}

pub(crate) trait Reasoner: Send + Sync + 'static {
    /// It is called again after its own changes.
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned;
}

/// The domains of a tree as bounds.
pub(crate) struct Unexplained<'a>(pub(crate) &'a mut Store, pub(crate) &'a Search);

impl Store {
    #[inline(always)]
    pub(crate) fn impose(&mut self, Atom { side, bound }: Atom) -> Pruned {
        let var = Var::plain(side.index());
        if side.sign() > 0 { self.at_least(var, bound) } else { self.at_most(var, -bound) }
    }
}

impl Bounds for Unexplained<'_> {
    #[inline(always)]
    fn floor(&self, side: Side) -> i64 {
        let (low, high) = self.0.bounds(Var::plain(side.index()));
        if side.sign() > 0 { low } else { -high }
    }

    #[inline(always)]
    fn deduce(&mut self, atom: Atom, _because: impl FnOnce(&Self, &mut Vec<Atom>)) -> Pruned {
        self.0.impose(atom)
    }

    #[inline(always)]
    fn spend(&mut self, work: usize) -> Pruned {
        self.0.work += work as u64;
        self.0.heed(self.1)
    }
}

/// How often a rule is let run that others imply. The longer it has been in vain, the more calls it skips.
#[derive(Clone, Copy, Default)]
pub(crate) struct Backoff {
    misses: u16,
    skips: u16,
}

impl Backoff {
    pub(crate) fn is_due(&mut self) -> bool {
        let is_due = self.skips == 0;
        self.skips = self.skips.saturating_sub(1);
        is_due
    }

    pub(crate) fn report(&mut self, has_pruned: bool) {
        const MOST_MISSES: u16 = 1024;
        const MISSES_PER_SKIP: u16 = 16;
        self.misses = if has_pruned { self.misses / 2 } else { MOST_MISSES.min(self.misses + 1) };
        self.skips = if has_pruned { 0 } else { self.misses / MISSES_PER_SKIP };
    }
}
