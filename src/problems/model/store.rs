//! The domains of a search, with a trail to undo their changes.
//!
//! A domain is its bounds and, unless that would take too much memory, a bit for each value. One
//! without bits ignores the removal of an inner value, so no propagator may count on that.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::var::{Literal, Var};
use crate::rng::Rng;

/// The widest domain with bits, and the most words of bits in a model.
const WIDEST: i64 = 1 << 14;
const MOST_WORDS: u64 = 1 << 21;
/// The first cell stands for the bits of a domain without any, and has them all.
const NO_BITS: u32 = 0;

/// A domain has become empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wipeout;

pub(super) type Pruned = Result<(), Wipeout>;

/// What has happened to a domain. Each implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    Domain,
    Bounds,
    Fixed,
}

#[derive(Clone, Copy)]
struct Domain {
    low: i64,
    high: i64,
    size: u64,
    /// The value of the first bit, and the cell that holds it.
    base: i64,
    first_cell: u32,
    /// The strongest change that the propagators have not heard of.
    news: Option<Change>,
}

#[derive(Clone)]
pub(super) struct Store {
    domains: Vec<Domain>,
    /// The domains' bits, and then the propagators' own state.
    cells: Vec<u64>,
    domain_trail: Vec<(u32, i64, i64, u64)>,
    cell_trail: Vec<(usize, u64)>,
    changed: VecDeque<u32>,
    /// The work done, in about nanoseconds.
    pub(super) work: u64,
    /// For a propagator's use within one call.
    pub(super) scratch: Vec<i64>,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize);

impl Store {
    pub(super) fn new(bounds: &[(i64, i64)]) -> Self {
        let words = |&(low, high): &(i64, i64)| ((high - low) / 64 + 1) as u64;
        let total = |widest| {
            bounds.iter().filter(|(low, high)| high - low < widest).map(words).sum::<u64>()
        };
        let widest = (6..=WIDEST.ilog2())
            .rev()
            .map(|bits| 1 << bits)
            .find(|&widest| total(widest) <= MOST_WORDS);
        let mut cells = vec![u64::MAX];
        let domain = |bounds @ &(low, high): &(i64, i64)| {
            let has_bits = (2..widest.unwrap_or(64)).contains(&(high - low));
            let first_cell = if has_bits { cells.len() as u32 } else { NO_BITS };
            cells.resize(cells.len() + if has_bits { words(bounds) as usize } else { 0 }, u64::MAX);
            Domain { low, high, size: (high - low + 1) as u64, base: low, first_cell, news: None }
        };
        let domains = bounds.iter().map(domain).collect();
        let (domain_trail, cell_trail, changed, scratch) = Default::default();
        Self { domains, cells, domain_trail, cell_trail, changed, work: 0, scratch }
    }

    /// Adds cells of 0, and gives the place of the first.
    pub(super) fn reserve(&mut self, cells: usize) -> usize {
        self.cells.resize(self.cells.len() + cells, 0);
        self.cells.len() - cells
    }

    #[inline(always)]
    pub(super) fn cell(&self, place: usize) -> u64 {
        self.cells[place]
    }

    #[inline(always)]
    pub(super) fn set_cell(&mut self, place: usize, word: u64) {
        self.cell_trail.push((place, std::mem::replace(&mut self.cells[place], word)));
    }

    /// A bit of the cells from `first` on.
    #[inline(always)]
    pub(super) fn flag(&self, first: usize, bit: usize) -> bool {
        self.cells[first + bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn raise(&mut self, first: usize, bit: usize) {
        self.set_cell(first + bit / 64, self.cells[first + bit / 64] | 1 << (bit % 64));
    }

    /// Takes the bits up to the first that is not raised out of a range, and gives that one.
    #[inline(always)]
    pub(super) fn next_unflagged(
        &mut self,
        first: usize,
        bits: &mut std::ops::Range<usize>,
    ) -> Option<usize> {
        self.work += 6;
        while bits.start < bits.end {
            match !self.cells[first + bits.start / 64] >> (bits.start % 64) {
                0 => bits.start += 64 - bits.start % 64,
                word => return bits.nth(word.trailing_zeros() as usize),
            }
        }
        None
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.domain_trail.len(), self.cell_trail.len())
    }

    pub(super) fn undo(&mut self, Mark(domains, cells): Mark) {
        while self.take_news().is_some() {}
        for (index, low, high, size) in self.domain_trail.drain(domains..).rev() {
            let domain = &mut self.domains[index as usize];
            (domain.low, domain.high, domain.size) = (low, high, size);
        }
        self.cell_trail.drain(cells..).rev().for_each(|(place, word)| self.cells[place] = word);
    }

    /// Makes the present state the root.
    pub(super) fn forget_trail(&mut self) {
        self.domain_trail.clear();
        self.cell_trail.clear();
    }

    #[inline]
    pub(super) fn take_news(&mut self) -> Option<(u32, Change)> {
        let index = self.changed.pop_front()?;
        Some((index, self.domains[index as usize].news.take()?))
    }

    /// The variables, with the constant.
    pub(super) fn len(&self) -> usize {
        self.domains.len()
    }

    pub(super) fn lows(&self) -> impl Iterator<Item = i64> {
        self.domains.iter().map(|domain| domain.low)
    }

    /// A random value. Those after a hole are likelier.
    pub(super) fn random(&self, var: Var, rng: &mut Rng) -> i64 {
        let (low, high) = self.bounds(var);
        self.next(var, low + rng.below_u64((high - low + 1) as u64) as i64).unwrap_or(high)
    }

    #[inline(always)]
    pub(super) fn bounds(&self, var: Var) -> (i64, i64) {
        let domain = &self.domains[var.index as usize];
        (domain.low + var.offset, domain.high + var.offset)
    }

    #[inline(always)]
    pub(super) fn low(&self, var: Var) -> i64 {
        self.bounds(var).0
    }

    #[inline(always)]
    pub(super) fn high(&self, var: Var) -> i64 {
        self.bounds(var).1
    }

    #[inline(always)]
    pub(super) fn size(&self, var: Var) -> u64 {
        self.domains[var.index as usize].size
    }

    #[inline(always)]
    pub(super) fn fixed(&self, var: Var) -> Option<i64> {
        let (low, high) = self.bounds(var);
        (low == high).then_some(low)
    }

    #[inline(always)]
    pub(super) fn truth(&self, literal: Literal) -> Option<bool> {
        Some(self.fixed(literal.var)? == literal.value)
    }

    /// Whether inner values can be removed, and the values are few enough to go through.
    #[inline(always)]
    pub(super) fn is_exact(&self, var: Var) -> bool {
        let domain = &self.domains[var.index as usize];
        domain.first_cell != NO_BITS || domain.size <= 2
    }

    #[inline(always)]
    pub(super) fn has_holes(&self, var: Var) -> bool {
        let domain = &self.domains[var.index as usize];
        domain.size <= (domain.high - domain.low) as u64
    }

    #[inline(always)]
    pub(super) fn contains(&self, var: Var, value: i64) -> bool {
        let (domain, value) = (&self.domains[var.index as usize], value - var.offset);
        (domain.low..=domain.high).contains(&value)
            && (domain.first_cell == NO_BITS
                || self.flag(domain.first_cell as usize, (value - domain.base) as usize))
    }

    /// The least value that is at least `from`.
    #[inline]
    pub(super) fn next(&self, var: Var, from: i64) -> Option<i64> {
        let domain = &self.domains[var.index as usize];
        let mut value = domain.low.max(from - var.offset);
        while value < domain.high && domain.first_cell != NO_BITS {
            let bit = (value - domain.base) as usize;
            match self.cells[domain.first_cell as usize + bit / 64] >> (bit % 64) {
                0 => value += 64 - (bit % 64) as i64,
                word => return Some(value + i64::from(word.trailing_zeros()) + var.offset),
            }
        }
        (value <= domain.high).then_some(value + var.offset)
    }

    pub(super) fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(self.low(var)), move |&value| self.next(var, value + 1))
    }

    /// The values as the bits of a word, whose first stands for `least`. They must all fit.
    #[inline(always)]
    pub(super) fn word(&self, var: Var, least: i64) -> u64 {
        let Domain { low, high, base, first_cell, .. } = self.domains[var.index as usize];
        let mut word = u64::MAX >> (63 - (high - low));
        if first_cell != NO_BITS {
            let (place, shift) =
                (first_cell as usize + (low - base) as usize / 64, (low - base) % 64);
            let next =
                if shift + high - low < 64 { 0 } else { self.cells[place + 1] << (64 - shift) };
            word &= self.cells[place] >> shift | next;
        }
        word << (low + var.offset - least)
    }

    /// The values from `low` to `high` that have their bit.
    fn count(&self, domain: &Domain, low: i64, high: i64) -> u64 {
        let (first, last) = ((low - domain.base) as usize, (high - domain.base) as usize);
        let words = &self.cells[domain.first_cell as usize..][first / 64..=last / 64];
        let all: u32 = words.iter().map(|word| word.count_ones()).sum();
        let outside = (words[0] & !(u64::MAX << (first % 64))).count_ones()
            + (words[words.len() - 1] >> (last % 64) >> 1).count_ones();
        (all - outside).into()
    }

    #[inline(always)]
    fn update(&mut self, index: u32, low: i64, high: i64, size: u64, change: Change) {
        let domain = &mut self.domains[index as usize];
        self.domain_trail.push((index, domain.low, domain.high, domain.size));
        (domain.low, domain.high, domain.size) = (low, high, size);
        if domain.news.is_none() {
            self.changed.push_back(index);
        }
        domain.news = domain.news.max(Some(if low == high { Change::Fixed } else { change }));
        self.work += 15;
    }

    #[inline(always)]
    pub(super) fn narrow(&mut self, var: Var, low: i64, high: i64) -> Pruned {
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

    #[inline]
    fn shrink(&mut self, index: u32, low: i64, high: i64) -> Pruned {
        let Domain { base, first_cell, .. } = self.domains[index as usize];
        if first_cell == NO_BITS || high - base >= 64 || low > high {
            return self.shrink_wide(index, low, high);
        }
        let word = self.cells[first_cell as usize]
            & u64::MAX << (low - base)
            & u64::MAX >> (63 - (high - base));
        let last = word.checked_ilog2().ok_or(Wipeout)?;
        let [low, high] = [word.trailing_zeros(), last].map(|bit| base + i64::from(bit));
        self.update(index, low, high, word.count_ones().into(), Change::Bounds);
        Ok(())
    }

    fn shrink_wide(&mut self, index: u32, mut low: i64, mut high: i64) -> Pruned {
        let var = Var::plain(index);
        let has_holes = self.has_holes(var);
        if has_holes {
            low = self.next(var, low).ok_or(Wipeout)?;
            while high > low && !self.contains(var, high) {
                high -= 1;
            }
        }
        if low > high {
            return Err(Wipeout);
        }
        let size = if has_holes {
            self.count(&self.domains[index as usize], low, high)
        } else {
            (high - low + 1) as u64
        };
        self.update(index, low, high, size, Change::Bounds);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn at_least(&mut self, var: Var, low: i64) -> Pruned {
        self.narrow(var, low, i64::MAX)
    }

    #[inline(always)]
    pub(super) fn at_most(&mut self, var: Var, high: i64) -> Pruned {
        self.narrow(var, i64::MIN, high)
    }

    #[inline(always)]
    pub(super) fn fix(&mut self, var: Var, value: i64) -> Pruned {
        self.narrow(var, value, value)
    }

    #[inline(always)]
    pub(super) fn assert(&mut self, literal: Literal, truth: bool) -> Pruned {
        self.fix(literal.var, literal.value_for(truth))
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, var: Var, value: i64) -> Pruned {
        if self.contains(var, value) {
            self.take_out(var.index, value - var.offset)
        } else {
            Ok(())
        }
    }

    /// Removes a value from each variable but the one at `spared`.
    pub(super) fn remove_from_all(&mut self, vars: &[Var], spared: usize, value: i64) -> Pruned {
        for (number, chunk) in vars.chunks(64).enumerate() {
            // Which of them have it cannot be predicted, so that is found without a branch.
            let mut holders = chunk.iter().rev().fold(0u64, |holders, var| {
                let Domain { low, high, base, first_cell, .. } = self.domains[var.index as usize];
                let own = value - var.offset;
                let bit = (own - base) as u64;
                // Past the first word the bounds alone must do, and the removal looks closer.
                let word =
                    select_unpredictable(bit < 64, self.cells[first_cell as usize], u64::MAX);
                holders << 1
                    | u64::from((own - low) as u64 <= (high - low) as u64) & word >> (bit % 64)
            });
            holders &= !(u64::from(spared / 64 == number) << (spared % 64));
            while holders != 0 {
                self.remove(chunk[holders.trailing_zeros() as usize], value)?;
                holders &= holders - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn take_out(&mut self, index: u32, value: i64) -> Pruned {
        let Domain { low, high, size, base, first_cell, .. } = self.domains[index as usize];
        if first_cell == NO_BITS || high - base >= 64 {
            return self.take_out_of_wide(index, value);
        }
        let word = self.cells[first_cell as usize]
            & !(1 << (value - base))
            & u64::MAX << (low - base)
            & u64::MAX >> (63 - (high - base));
        let last = word.checked_ilog2().ok_or(Wipeout)?;
        self.set_cell(first_cell as usize, word);
        let change =
            select_unpredictable((value == low) | (value == high), Change::Bounds, Change::Domain);
        self.update(
            index,
            base + i64::from(word.trailing_zeros()),
            base + i64::from(last),
            size - 1,
            change,
        );
        Ok(())
    }

    fn take_out_of_wide(&mut self, index: u32, value: i64) -> Pruned {
        let Domain { low, high, size, base, first_cell, .. } = self.domains[index as usize];
        if value == low || value == high {
            return self.shrink(
                index,
                low + i64::from(value == low),
                high - i64::from(value == high),
            );
        }
        if first_cell != NO_BITS {
            let bit = (value - base) as usize;
            let place = first_cell as usize + bit / 64;
            self.set_cell(place, self.cells[place] & !(1 << (bit % 64)));
            self.update(index, low, high, size - 1, Change::Domain);
        }
        Ok(())
    }

    /// Removes each value that `keeps` rejects. The domain must be small enough to go through.
    #[inline]
    pub(super) fn retain(&mut self, var: Var, mut keeps: impl FnMut(&Self, i64) -> bool) -> Pruned {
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
    pub(super) fn equate(&mut self, x: Var, y: Var) -> Pruned {
        for (own, other) in [(x, y), (y, x)] {
            self.narrow(own, self.low(other), self.high(other))?;
            if self.has_holes(other) && self.is_exact(own) {
                self.retain(own, |store, value| store.contains(other, value))?;
            }
        }
        Ok(())
    }

    /// It is false only if two variables cannot be equal.
    #[inline(always)]
    pub(super) fn may_meet(&self, x: Var, y: Var) -> bool {
        match (self.bounds(x), self.bounds(y)) {
            ((low, high), _) if low == high => self.contains(y, low),
            (_, (low, high)) if low == high => self.contains(x, low),
            (x, y) => x.0 <= y.1 && y.0 <= x.1,
        }
    }
}
