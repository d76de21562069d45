//! What a constraint sees when it is asked for a move, and where it leaves its wishes.

use crate::model::propagate::store::Store;
use crate::model::var::Var;
use crate::rng::Rng;

/// A value for the variable of an index.
pub(crate) type Wish = (u32, i64);

/// The variables that may not change for a while.
pub(super) struct Holds {
    /// The steps taken, and for each variable the first at which it may change again.
    pub(super) now: u64,
    pub(super) until: Vec<u64>,
}

impl Holds {
    #[inline(always)]
    pub(super) fn has(&self, index: u32) -> bool {
        self.until[index as usize] > self.now
    }

    /// Holds a variable for so many steps, this one included.
    pub(super) fn add(&mut self, index: u32, steps: u64) {
        self.until[index as usize] = self.until[index as usize].max(self.now + steps);
    }
}

pub(crate) struct Advice<'a> {
    pub(crate) values: &'a [i64],
    pub(crate) tallies: &'a [i64],
    pub(crate) domains: &'a Store,
    pub(crate) rng: &'a mut Rng,
    /// The work done, in about nanoseconds.
    pub(crate) work: &'a mut u64,
    pub(super) holds: &'a Holds,
    pub(super) wishes: &'a mut Vec<Wish>,
}

impl Advice<'_> {
    #[inline]
    pub(crate) fn value(&self, var: Var) -> i64 {
        var.of(self.values)
    }

    #[inline]
    pub(crate) fn is_open(&self, var: Var) -> bool {
        self.domains.size(var) > 1
    }

    /// Asks for a value, or else for one near it.
    #[inline]
    pub(crate) fn wish(&mut self, var: Var, value: i64) {
        if value != self.value(var) {
            self.wishes.push((var.index, value.saturating_sub(var.offset)));
        }
    }

    /// Another value for an open variable: any, or one at a distance of any order of magnitude.
    pub(crate) fn other(&mut self, var: Var) -> i64 {
        let ((low, high), value) = (self.domains.bounds(var), self.value(var));
        let span = (high - low).max(1) as u64;
        if span < 8 || self.rng.below(2) == 0 {
            let other = low + self.rng.below_u64(span) as i64;
            return other + i64::from(other >= value);
        }
        let reach = 1 << self.rng.below(span.ilog2() as usize);
        let leap = 1 + self.rng.below_u64(reach) as i64;
        let goes_up = value == low || (value < high && self.rng.below(2) == 0);
        if goes_up { high.min(value + leap) } else { low.max(value - leap) }
    }

    pub(crate) fn vary(&mut self, var: Var) {
        let value = self.other(var);
        self.wish(var, value);
    }

    pub(crate) fn vary_any(&mut self, vars: &[Var]) {
        if let Some(place) = self.find(vars.len(), |advice, place| advice.is_open(vars[place])) {
            self.vary(vars[place]);
        }
    }

    /// A random one of so many places that `is_it`. Draws come first, since a scan favours what follows a gap.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        count: usize,
        is_it: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        const MOST_DRAWS: usize = 48;
        let mut place = 0;
        let draws = count.div_ceil(8).min(MOST_DRAWS);
        for tries in 0..count + draws.saturating_sub(1) {
            place = if tries < draws {
                self.rng.below(count)
            } else if place + 1 < count {
                place + 1
            } else {
                0
            };
            if is_it(self, place) {
                *self.work += 10 + 3 * tries as u64;
                return Some(place);
            }
        }
        *self.work += 10 + 3 * count as u64;
        None
    }
}
