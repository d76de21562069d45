//! Sets and spans of integers, wide enough that nothing overflows, and perhaps without end.

use std::ops::{Add, Mul, Neg, RangeInclusive};
use std::sync::Arc;

/// The end of a side without a bound. Shifts leave it beyond its own half.
pub(crate) const OPEN: i128 = 1 << 100;
/// A span forgets how far past this its ends are.
const FAR: i128 = 1 << 62;

/// Ascending ranges, with gaps between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ranges(Vec<(i128, i128)>);

impl Ranges {
    pub(crate) fn range(low: i128, high: i128) -> Self {
        Self(if low <= high { vec![(low, high)] } else { Vec::new() })
    }

    pub(crate) fn of(values: Vec<i64>) -> Self {
        Self::union(values.into_iter().map(|value| value..=value))
    }

    pub(super) fn union(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let ends = ranges.into_iter().map(|range| ((*range.start()).into(), (*range.end()).into()));
        Self::tidied(ends.filter(|(low, high)| low <= high).collect())
    }

    pub(crate) fn joined(parts: &[Arc<Self>]) -> Self {
        Self::tidied(parts.iter().flat_map(|part| part.0.iter().copied()).collect())
    }

    fn tidied(mut ranges: Vec<(i128, i128)>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, last| {
            let touches = next.0 <= last.1 + 1;
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        Self(ranges)
    }

    pub(crate) fn bounds(&self) -> Option<(i128, i128)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub(crate) fn ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<i64>> {
        self.0.iter().map(|&(low, high)| saturated(low)..=saturated(high))
    }

    pub(super) fn contains(&self, value: i128) -> bool {
        let reaching = self.0.get(self.0.partition_point(|&(_, high)| high < value));
        reaching.is_some_and(|&(low, _)| low <= value)
    }

    /// Keeps the values that are in `other` once `offset` is added to them.
    pub(crate) fn intersect(&mut self, other: &Self, offset: i128) {
        if let (Some((low, high)), [(from, to)]) = (self.bounds(), &other.0[..])
            && from - offset <= low
            && high <= to - offset
        {
            return;
        }
        let (mut common, mut ours, mut theirs) = (Vec::new(), 0, 0);
        while let (Some(&(low, high)), Some(&(from, to))) = (self.0.get(ours), other.0.get(theirs))
        {
            let (first, last) = (low.max(from - offset), high.min(to - offset));
            common.extend((first <= last).then_some((first, last)));
            if last == high { ours += 1 } else { theirs += 1 }
        }
        self.0 = common;
    }

    /// What becomes of its values when those past `low` or `high` are moved there.
    pub(super) fn clamped(&self, low: i64, high: i64) -> Self {
        let clamp = |end: &i64| *end.clamp(&low, &high);
        Self::union(self.ranges().map(|range| clamp(range.start())..=clamp(range.end())))
    }
}

/// A flat model refuses what saturates.
pub(crate) fn saturated(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Bounds on a number. Its arithmetic may lose a bound, but never a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(super) low: i128,
    pub(super) high: i128,
}

impl Span {
    pub(super) const ALL: Self = Self { low: -OPEN, high: OPEN };

    pub(super) fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -FAR { -OPEN } else { low.min(FAR) },
            high: if high > FAR { OPEN } else { high.max(-FAR) },
        }
    }

    /// No more than `size` from 0.
    pub(super) fn within(size: i128) -> Self {
        Self::new(-size, size)
    }

    pub(super) fn has(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub(super) fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.max(other.high))
    }
}

impl From<i64> for Span {
    fn from(value: i64) -> Self {
        Self::new(value.into(), value.into())
    }
}

impl From<Span> for Ranges {
    fn from(span: Span) -> Self {
        Self::range(span.low, span.high)
    }
}

impl Neg for Span {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }
}

impl Mul for Span {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let [[a, b], [c, d]] =
            [self.low, self.high].map(|x| [other.low, other.high].map(|y| x.saturating_mul(y)));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}
