//! The domains of a search, with a trail to undo their changes, and news of them for the propagators.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::cells::Cells;
pub(crate) use super::domain::Change;
use super::domain::{Domain, Extent};
use super::trail::{Level, Trail};
use crate::model::var::{Literal, Var};
use crate::model::wording::OPEN;
use crate::rng::Rng;
use crate::search::portfolio::Effort;
use crate::search::{Search, Stop};

/// The entries of a trail, and those more for each variable. The tests' small models reach it too.
const LONGEST_TRAIL: usize = if cfg!(test) { 1 << 10 } else { 1 << 22 };
const SAVES_EACH: usize = 16;

/// A domain has become empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wipeout;

pub(crate) type Pruned = Result<(), Wipeout>;

#[derive(Clone)]
pub(crate) struct Store {
    domains: Vec<Domain>,
    /// The wide domains' bits, and then the propagators' own state.
    pub(crate) cells: Cells,
    trail: Trail<Extent>,
    changed: VecDeque<u32>,
    /// The work done, in about nanoseconds.
    pub(crate) work: u64,
    next_look: u64,
    /// The limit that has cut propagation short, which is then no real failure.
    pub(crate) stop: Option<Stop>,
    /// For a propagator's use within one call.
    pub(crate) scratch: Vec<i64>,
}

/// A state to go back to, once.
#[derive(Clone, Copy)]
pub(crate) struct Mark(Level, Level);

impl Store {
    pub(crate) fn new(bounds: &[(i64, i64)]) -> Self {
        let (domains, cells) = Domain::all(bounds);
        let (mut trail, changed, scratch) = <(Trail<_>, _, _)>::default();
        trail.add_places(domains.len());
        Self { domains, cells, trail, changed, work: 0, next_look: 0, stop: None, scratch }
    }

    pub(crate) fn mark(&mut self) -> Mark {
        Mark(self.trail.open(), self.cells.mark())
    }

    pub(crate) fn undo(&mut self, Mark(domains, cells): Mark) {
        while self.take_news().is_some() {}
        self.trail.undo(domains, |index, extent| self.domains[index].extent = extent);
        self.cells.undo(cells);
    }

    /// Whether the trail is so long that a search should [`forget`](Self::forget) it, and later start again from
    /// the root. Where each decision changes every variable, it would grow to the square of the model.
    pub(crate) fn is_laden(&self) -> bool {
        self.trail.len() + self.cells.trail.len() > LONGEST_TRAIL + SAVES_EACH * self.len()
    }

    /// Makes the present state the root, so that no earlier mark may be used.
    pub(crate) fn forget(&mut self) {
        self.trail.forget();
        self.cells.trail.forget();
    }

    /// Fails, and notes the [`stop`](Self::stop), within a millisecond of work after a limit.
    #[inline(always)]
    pub(crate) fn heed(&mut self, search: &Search) -> Pruned {
        if self.work < self.next_look { Ok(()) } else { self.look(search) }
    }

    /// The same at once.
    pub(crate) fn look(&mut self, search: &Search) -> Pruned {
        (self.next_look, self.stop) = (self.work + Effort::MILLISECOND, search.proceed().err());
        self.stop.map_or(Ok(()), |_| Err(Wipeout))
    }

    /// How many times as long its work takes, since a large store does not fit in the cache.
    pub(crate) fn drag(&self) -> u64 {
        1 + (self.cells.len() as u64 >> 17).min(2)
    }

    pub(crate) fn forget_work(&mut self) {
        (self.work, self.next_look) = (0, 0);
    }

    #[inline]
    pub(crate) fn take_news(&mut self) -> Option<(u32, Change)> {
        let index = self.changed.pop_front()?;
        Some((index, self.domains[index as usize].news.take()?))
    }

    pub(crate) fn has_news(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The variables, with the constant.
    pub(crate) fn len(&self) -> usize {
        self.domains.len()
    }

    pub(crate) fn lows(&self) -> impl Iterator<Item = i64> {
        self.domains.iter().map(|domain| domain.extent.low)
    }

    /// The value of each variable, or [`OPEN`].
    pub(crate) fn partial(&self) -> Vec<i64> {
        (0..self.len() as u32).map(|index| self.fixed(Var::plain(index)).unwrap_or(OPEN)).collect()
    }

    /// A random value. Those after a hole are likelier.
    pub(crate) fn random(&self, var: Var, rng: &mut Rng) -> i64 {
        let (low, high) = self.bounds(var);
        self.next(var, low + rng.below_u64((high - low + 1) as u64) as i64).unwrap_or(high)
    }

    #[inline(always)]
    pub(crate) fn domain(&self, index: u32) -> &Domain {
        &self.domains[index as usize]
    }

    #[inline(always)]
    pub(crate) fn bounds(&self, var: Var) -> (i64, i64) {
        let Extent { low, high, .. } = self.domain(var.index).extent;
        (low + var.offset, high + var.offset)
    }

    #[inline(always)]
    pub(crate) fn low(&self, var: Var) -> i64 {
        self.bounds(var).0
    }

    #[inline(always)]
    pub(crate) fn high(&self, var: Var) -> i64 {
        self.bounds(var).1
    }

    #[inline(always)]
    pub(crate) fn size(&self, var: Var) -> u64 {
        self.domain(var.index).extent.size
    }

    #[inline(always)]
    pub(crate) fn fixed(&self, var: Var) -> Option<i64> {
        let (low, high) = self.bounds(var);
        (low == high).then_some(low)
    }

    #[inline(always)]
    pub(crate) fn truth(&self, literal: Literal) -> Option<bool> {
        Some(self.fixed(literal.var)? == literal.value)
    }

    /// Whether inner values can be removed, and the values are few enough to go through.
    #[inline(always)]
    pub(crate) fn is_exact(&self, var: Var) -> bool {
        self.domain(var.index).has_bits() || self.size(var) <= 2
    }

    #[inline(always)]
    pub(crate) fn contains(&self, var: Var, value: i64) -> bool {
        self.domain(var.index).contains(value - var.offset, &self.cells)
    }

    /// The least value that is at least `from`.
    #[inline]
    pub(crate) fn next(&self, var: Var, from: i64) -> Option<i64> {
        Some(self.domain(var.index).next(from - var.offset, &self.cells)? + var.offset)
    }

    pub(crate) fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(self.low(var)), move |&value| self.next(var, value + 1))
    }

    /// The values as the bits of a word, whose first stands for `least`. They must all fit.
    #[inline(always)]
    pub(crate) fn word(&self, var: Var, least: i64) -> u64 {
        self.domain(var.index).word(&self.cells) << (self.low(var) - least)
    }

    #[inline(always)]
    fn update(&mut self, index: u32, new: Extent) {
        let domain = &mut self.domains[index as usize];
        let old = std::mem::replace(&mut domain.extent, new);
        self.trail.save(index as usize, old);
        if domain.news.is_none() {
            self.changed.push_back(index);
        }
        let is_inner = new.high - new.low == old.high - old.low;
        let change = select_unpredictable(is_inner, Change::Domain, Change::Bounds);
        let change = select_unpredictable(new.size == 1, Change::Fixed, change);
        domain.news = Some(domain.news.unwrap_or(Change::Domain).max(change));
        self.work += 15;
    }

    #[inline(always)]
    pub(crate) fn narrow(&mut self, var: Var, low: i64, high: i64) -> Pruned {
        let (own_low, own_high) = self.bounds(var);
        if low <= own_low && high >= own_high {
            return Ok(());
        }
        let (low, high) = (low.max(own_low), high.min(own_high));
        if low > high {
            Err(Wipeout)
        } else {
            self.shrink(var.index, low - var.offset, high - var.offset)
        }
    }

    fn shrink(&mut self, index: u32, low: i64, high: i64) -> Pruned {
        self.update(index, self.domain(index).within(low, high, &self.cells).ok_or(Wipeout)?);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn at_least(&mut self, var: Var, low: i64) -> Pruned {
        self.narrow(var, low, i64::MAX)
    }

    #[inline(always)]
    pub(crate) fn at_most(&mut self, var: Var, high: i64) -> Pruned {
        self.narrow(var, i64::MIN, high)
    }

    #[inline(always)]
    pub(crate) fn fix(&mut self, var: Var, value: i64) -> Pruned {
        self.narrow(var, value, value)
    }

    #[inline(always)]
    pub(crate) fn assert(&mut self, literal: Literal, truth: bool) -> Pruned {
        self.fix(literal.var, literal.value_for(truth))
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, var: Var, value: i64) -> Pruned {
        if self.contains(var, value) {
            self.take_out(var.index, value - var.offset)
        } else {
            Ok(())
        }
    }

    /// Removes the values of `bits` from a small domain, which has at least one of them.
    #[inline(always)]
    pub(crate) fn remove_bits(&mut self, index: u32, bits: u64) -> Pruned {
        let domain = self.domain(index);
        self.update(
            index,
            Extent::of_word(domain.base, domain.extent.word & !bits).ok_or(Wipeout)?,
        );
        Ok(())
    }

    fn take_out(&mut self, index: u32, value: i64) -> Pruned {
        let domain = &self.domains[index as usize];
        if domain.is_small {
            return self.remove_bits(index, 1 << (value - domain.base));
        }
        let (var, Extent { low, high, .. }) = (Var::plain(index), domain.extent);
        if value == low || value == high {
            return self.narrow(
                var,
                low + i64::from(value == low),
                high - i64::from(value == high),
            );
        }
        if domain.has_bits() {
            let extent = domain.without_inner(value, &mut self.cells);
            self.update(index, extent);
        }
        Ok(())
    }

    /// Removes each value that `keeps` rejects. The domain must be small enough to go through.
    #[inline]
    pub(crate) fn retain(&mut self, var: Var, mut keeps: impl FnMut(&Self, i64) -> bool) -> Pruned {
        self.work += 4 * self.size(var);
        let mut next = Some(self.low(var));
        while let Some(value) = next {
            if !keeps(self, value) {
                self.remove(var, value)?;
            }
            next = self.next(var, value + 1);
        }
        Ok(())
    }

    /// Leaves each of two variables only the values that the other has.
    pub(crate) fn equate(&mut self, x: Var, y: Var) -> Pruned {
        for (own, other) in [(x, y), (y, x)] {
            self.narrow(own, self.low(other), self.high(other))?;
            if self.domain(other.index).has_holes() && self.is_exact(own) {
                self.retain(own, |store, value| store.contains(other, value))?;
            }
        }
        Ok(())
    }

    /// It is false only if two variables cannot be equal.
    #[inline(always)]
    pub(crate) fn may_meet(&self, x: Var, y: Var) -> bool {
        match (self.bounds(x), self.bounds(y)) {
            ((low, high), _) if low == high => self.contains(y, low),
            (_, (low, high)) if low == high => self.contains(x, low),
            (x, y) => x.0 <= y.1 && y.0 <= x.1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn domains_of_every_width_agree_with_a_list_of_values() {
        let mut rng = Rng::new(1);
        for width in [1, 2, 3, 63, 64, 65, 128, 129, 300].repeat(30) {
            let (mut store, var) = (Store::new(&[(-9, width - 10)]), Var::plain(0) + 9);
            let (mut values, mut saved) = (Vec::from_iter(0..width), Vec::new());
            for _ in 0..60 {
                saved.push((store.mark(), values.clone()));
                let [a, b] = [(); 2].map(|()| rng.below(width as usize + 2) as i64 - 1);
                let pruned = if rng.below(8) == 0 {
                    values.retain(|value| (a.min(b)..=a.max(b)).contains(value));
                    store.narrow(var, a.min(b), a.max(b))
                } else {
                    values.retain(|&value| value != a);
                    store.remove(var, a)
                };
                assert_eq!(pruned.is_err(), values.is_empty());
                if pruned.is_err() {
                    let (mark, earlier) = saved.drain(rng.below(saved.len())..).next().unwrap();
                    store.undo(mark);
                    values = earlier;
                }
                let (low, high) = (values[0], values[values.len() - 1]);
                assert_eq!(Vec::from_iter(store.values(var)), values);
                assert_eq!(
                    (store.bounds(var), store.size(var)),
                    ((low, high), values.len() as u64)
                );
                assert_eq!(store.contains(var, b), values.contains(&b));
                if high - low < 64 {
                    assert_eq!(
                        store.word(var, low),
                        values.iter().map(|value| 1 << (value - low)).sum::<u64>()
                    );
                }
            }
        }
    }
}
