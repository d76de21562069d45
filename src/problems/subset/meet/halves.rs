//! The two halves of the items, and the slices that their sums are cut into.

use std::ops::Range;
use std::sync::Arc;

use super::half::{Format, Half};
use crate::problems::subset::reduced::{Reduced, extremes};
use crate::rng::Rng;
use crate::search::{Meter, Stop};

/// Keys have at most this many bits, which leaves room to add a few.
const KEY_BITS: u32 = 60;
/// The mean length of a run in a slice.
const RUN: usize = 64;
const FEWEST_SLICE_PAIRS: usize = 1 << 10;
const SAMPLES_PER_SLICE: usize = 8;
const SLICES_PER_UNIT: usize = 16;

pub(in crate::problems::subset) struct Halves {
    pub(super) reduced: Arc<Reduced>,
    pub(super) left: Half,
    /// Its sums are negated and its keys offset, so that a left key that fits the right key k lies
    /// in `k..=k + window`.
    pub(super) right: Half,
    pub(super) window: i64,
    /// About how many left pairs a slice has.
    pub(super) slice_pairs: usize,
    /// The left keys at which slices begin, and where the last ends.
    pub(super) cuts: Vec<i64>,
    /// The first slice of each unit, from the likeliest to hold a solution outwards.
    pub(super) units: Vec<usize>,
}

impl Halves {
    pub(in crate::problems::subset) fn new(
        reduced: Arc<Reduced>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (floor, ceiling) = extremes(reduced.values.iter().copied());
        let rounding = bit_length(ceiling - floor).saturating_sub(KEY_BITS);
        let format = Format { largest_size: reduced.goal.most, rounding };
        let mut half = |first: usize, sign: i128| {
            let items = (first..reduced.len())
                .step_by(2)
                .map(|place| (place, sign * reduced.values[place]));
            Half::new(&items.collect::<Vec<_>>(), format, meter)
        };
        let (left, mut right) = (half(0, 1)?, half(1, -1)?);

        // Each half's key is short of its sum by less than 2, for its two roundings.
        let error = if rounding == 0 { 0 } else { 2 };
        let gap = |sum: i128| ((sum - (left.least_sum() - right.least_sum())) >> rounding) as i64;
        let (least_gap, greatest_gap) =
            (gap(reduced.goal.low) - error, gap(reduced.goal.high) + error);
        right.outer.keys.iter_mut().for_each(|key| *key += least_gap);
        let window = greatest_gap - least_gap;

        let slice_pairs = (RUN * left.outer.keys.len()).max(FEWEST_SLICE_PAIRS);
        let cuts = cuts(&left, slice_pairs);
        let middle = |keys: Range<i64>| keys.start.midpoint(keys.end);
        let likeliest = middle(left.keys()).midpoint(middle(right.keys()) + window / 2);
        let centre = cuts.partition_point(|&cut| cut < likeliest);
        let mut units: Vec<usize> = (0..cuts.len() - 1).step_by(SLICES_PER_UNIT).collect();
        units.sort_by_cached_key(|first| (first + SLICES_PER_UNIT / 2).abs_diff(centre));
        Ok(Self { reduced, left, right, window, slice_pairs, cuts, units })
    }

    pub(super) fn slices(&self, unit: u64) -> impl Iterator<Item = Range<i64>> {
        let cuts = &self.cuts[self.units[unit as usize]..];
        cuts.windows(2).take(SLICES_PER_UNIT).map(|ends| ends[0]..ends[1])
    }
}

pub(super) fn bit_length(number: impl Into<i128>) -> u32 {
    i128::BITS - number.into().leading_zeros()
}

/// Cuts the left keys into slices of about `slice_pairs`, by a fixed sample of them.
fn cuts(left: &Half, slice_pairs: usize) -> Vec<i64> {
    let (outer, inner) = (&left.outer.keys, &left.inner.keys);
    let slices = (outer.len() as u64 * inner.len() as u64 / slice_pairs as u64) as usize;
    let mut rng = Rng::new(0);
    let mut sample: Vec<i64> =
        (0..slices * SAMPLES_PER_SLICE).map(|_| rng.pick(outer) + rng.pick(inner)).collect();
    sample.sort_unstable();
    let mut cuts = vec![left.keys().start];
    cuts.extend(sample.into_iter().step_by(SAMPLES_PER_SLICE).skip(1).chain([left.keys().end]));
    cuts.dedup();
    cuts
}
