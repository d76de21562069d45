//! What the evaluator keeps of one constraint, in one line of the cache.

use num_integer::Integer;

use super::violation::{Profile, Row, Shape};
use crate::model::propagate::store::Store;
use crate::model::var::Var;

/// What a violation of one grain weighs at first.
pub(super) const UNIT: u32 = 256;
/// No violation weighs more, so that no penalty overflows.
const MOST_UNITS: f32 = (1 << 22) as f32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    /// A row that says whether one variable has one value. Its sum is 1 if so, and only then need it hear of a change.
    Point,
    /// The constraint prices itself.
    Call,
    /// The same, but of its first `high` positions only that at `sum` counts.
    Selection,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Gauge {
    /// A row's sum over its open variables without their offsets, and its range on that scale.
    pub(super) sum: i64,
    pub(super) low: i64,
    pub(super) high: i64,
    /// The variable that a row defines, or 0, and its factor, which is 0 for the control.
    pub(super) factor: i64,
    pub(super) output: u32,
    /// Its violation in units, which is 0 only if it holds.
    pub(super) units: u32,
    pub(super) weight: u32,
    pub(super) per_grain: f32,
    /// It is higher than that of all that define its inputs.
    pub(super) level: u32,
    /// The next that waits on its level.
    pub(super) next: u32,
    pub(super) kind: Kind,
    /// Whether a row's control holds.
    pub(super) is_wanted: bool,
    pub(super) is_waiting: bool,
}

impl Gauge {
    /// A row's gauge is that of the state in which every variable has its least value.
    pub(super) fn new(profile: &Profile, scope: &[Var], domains: &Store) -> Self {
        let plain = Self {
            sum: 0,
            low: 0,
            high: 0,
            factor: 0,
            output: 0,
            units: 0,
            weight: 1,
            per_grain: 1.0 / profile.grain.max(1) as f32,
            level: 0,
            next: 0,
            kind: Kind::Call,
            is_wanted: true,
            is_waiting: false,
        };
        match &profile.shape {
            Shape::Row(row) => plain.of_row(row, scope, domains),
            Shape::Selection => {
                Self { kind: Kind::Selection, high: scope.len() as i64 - 2, ..plain }
            }
            _ => plain,
        }
    }

    fn of_row(self, row: &Row, scope: &[Var], domains: &Store) -> Self {
        let (mut constant, mut sum, mut open, mut grains) = (0, 0, 0, 0.0);
        for (&factor, &var) in row.factors.iter().zip(scope) {
            let is_open = domains.size(var) > 1;
            constant += factor * if is_open { var.offset } else { domains.low(var) };
            if is_open {
                sum += factor * (domains.low(var) - var.offset);
                let span = (domains.high(var) - domains.low(var)) as f32;
                (open, grains) = (open + 1, grains + factor.abs() as f32 * span.sqrt().sqrt());
            }
        }
        let is_end = |bound| matches!(bound, i64::MIN | i64::MAX);
        let [low, high] = [row.low, row.high].map(|it| if is_end(it) { it } else { it - constant });
        let is_wanted = domains.low(row.control.var) == row.control.value;
        let per_grain = open as f32 / grains.max(1.0);
        let own = Self { kind: Kind::Row, sum, low, high, is_wanted, per_grain, ..self };
        let is_fixed = domains.size(row.control.var) == 1;
        match (low, high) {
            _ if row.factors == [1]
                && low == high
                && domains.high(scope[0]) - domains.low(scope[0]) > 1 =>
            {
                Self {
                    kind: Kind::Point,
                    sum: i64::from(sum == low),
                    low: 1,
                    high: 1,
                    per_grain: 1.0,
                    ..own
                }
            }
            (i64::MIN, ..i64::MAX) if is_fixed && !is_wanted => {
                Self { low: high + 1, high: i64::MAX, is_wanted: true, ..own }
            }
            (_, i64::MAX) if is_fixed && !is_wanted && !is_end(low) => {
                Self { low: i64::MIN, high: low - 1, is_wanted: true, ..own }
            }
            _ => own,
        }
    }

    pub(super) fn is_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Point)
    }

    /// How far a row's sum is from where its control wants it.
    #[inline(always)]
    pub(super) fn violation(&self) -> u64 {
        let beyond = self.low.saturating_sub(self.sum).max(self.sum.saturating_sub(self.high));
        (if self.is_wanted { beyond } else { 1i64.saturating_sub(beyond) }).max(0) as u64
    }

    /// The change of its sum that would mend a row which is wanted.
    pub(super) fn need(&self) -> Option<i64> {
        let need = || self.sum.clamp(self.low, self.high).saturating_sub(self.sum);
        (self.kind == Kind::Row && self.is_wanted).then(need)
    }

    /// The least and the greatest number of times that `factor` can be added to a sum, which may be anywhere from
    /// `least` to `most`, so that it can be in the row's range.
    pub(super) fn steps_within(&self, [least, most]: [i64; 2], factor: i64) -> [Option<i64>; 2] {
        let below = (self.low != i64::MIN).then(|| self.low.saturating_sub(most).max(-i64::MAX));
        let above = (self.high != i64::MAX).then(|| self.high.saturating_sub(least).max(-i64::MAX));
        let (first, last) = if factor > 0 { (below, above) } else { (above, below) };
        [
            first.map(|it| Integer::div_ceil(&it, &factor)),
            last.map(|it| Integer::div_floor(&it, &factor)),
        ]
    }

    /// Half is for being violated at all.
    #[inline(always)]
    pub(super) fn units_of(&self, violation: u64) -> u32 {
        if violation == 0 {
            return 0;
        }
        let half = (UNIT / 2) as f32;
        let grains = violation as f32 * self.per_grain;
        (half + (half * grains).min(MOST_UNITS)) as u32
    }
}
