//! A variable seen through a·x + b, so that one propagator serves every sign and factor.

use super::store::{Pruned, Store};
use crate::model::var::Var;

/// `factor` times the variable of an index, plus `offset`. The factor is not 0.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) factor: i64,
    pub(crate) index: u32,
    pub(crate) offset: i64,
}

impl View {
    #[inline(always)]
    pub(crate) fn times(factor: i64, var: Var) -> Self {
        Self { factor, index: var.index, offset: factor * var.offset }
    }

    #[inline(always)]
    pub(crate) fn of(self, values: &[i64]) -> i64 {
        self.factor * values[self.index as usize] + self.offset
    }
}

impl Store {
    /// The least and the greatest value of a view.
    #[inline(always)]
    pub(crate) fn range(&self, View { factor, index, offset }: View) -> (i64, i64) {
        let (low, high) = self.bounds(Var::plain(index));
        let (a, b) = (factor * low + offset, factor * high + offset);
        (a.min(b), a.max(b))
    }

    /// Lets a view rise at most `slack` above its least value.
    #[inline(always)]
    pub(crate) fn limit_rise(&mut self, View { factor, index, .. }: View, slack: i64) -> Pruned {
        let var = Var::plain(index);
        let (low, high) = self.bounds(var);
        if factor.abs() * (high - low) <= slack {
            return Ok(());
        }
        let room = slack / factor.abs();
        if factor > 0 { self.at_most(var, low + room) } else { self.at_least(var, high - room) }
    }

    /// Leaves the values of its variable that put a view from `low` to `high`.
    #[inline(always)]
    pub(crate) fn confine(&mut self, view: View, low: i64, high: i64) -> Pruned {
        let (least, most) = self.range(view);
        let steps = |from: i64, to: i64| match from < to {
            true => to.abs_diff(from).div_ceil(view.factor.unsigned_abs()) as i64,
            false => 0,
        };
        let (up, down) = (steps(least, low), steps(high, most));
        let (up, down) = if view.factor > 0 { (up, down) } else { (down, up) };
        let var = Var::plain(view.index);
        self.narrow(var, self.low(var) + up, self.high(var) - down)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_view_keeps_just_the_values_in_its_range() {
        for (factor, offset) in [(1, 0), (-1, 4), (3, -2), (-5, 7)] {
            let view = View { factor, index: 0, offset };
            for (low, high) in (-25..25).flat_map(|low| (-25..25).map(move |high| (low, high))) {
                let kept = (-3..=4).filter(|&value| (low..=high).contains(&view.of(&[value])));
                let mut store = Store::new(&[(-3, 4)]);
                let left = store.confine(view, low, high).map(|()| store.values(Var::plain(0)));
                assert!(left.into_iter().flatten().eq(kept), "{factor}x + {offset}");
            }
        }
    }
}
