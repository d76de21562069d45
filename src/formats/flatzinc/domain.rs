//! Sets of integers as ranges, wide enough that no shift overflows.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::problems::model;

/// The largest size of a value in a model.
pub(super) const LARGEST: i128 = model::LARGEST as i128;
/// The end of a side without a bound. Shifts leave it beyond its own half.
pub(super) const OPEN: i128 = 1 << 100;

/// Ascending ranges, with gaps between them.
#[derive(Clone, Debug)]
pub(super) struct Domain(Vec<(i128, i128)>);

impl Domain {
    pub(super) fn range(low: i128, high: i128) -> Self {
        Self(if low <= high { vec![(low, high)] } else { Vec::new() })
    }

    pub(super) fn of(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        let runs = values.chunk_by(|&value, &next| next <= value.saturating_add(1));
        Self(runs.map(|run| (run[0].into(), run[run.len() - 1].into())).collect())
    }

    pub(super) fn union(parts: &[Rc<Self>]) -> Self {
        let mut ranges: Vec<_> = parts.iter().flat_map(|part| part.0.iter().copied()).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, last| {
            let touches = next.0 <= last.1 + 1;
            last.1 = if touches { last.1.max(next.1) } else { last.1 };
            touches
        });
        Self(ranges)
    }

    pub(super) fn bounds(&self) -> Option<(i128, i128)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub(super) fn ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<i64>> {
        self.0.iter().map(|&(low, high)| saturated(low)..=saturated(high))
    }

    /// Keeps the values that are in `other` once `offset` is added to them.
    pub(super) fn intersect(&mut self, other: &Self, offset: i128) {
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
}

/// The model refuses what saturates.
pub(super) fn saturated(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
