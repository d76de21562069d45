//! Meet in the middle (Horowitz and Sahni), in little memory (Schroeppel and Shamir).
//!
//! A solution is a subset of the left half and one of the right whose sums fit together. As with
//! Schroeppel and Shamir, the sums of a half come in ascending order from two short lists; but they
//! come a slice at a time, not one by one from a heap. Slices are independent work.

mod half;
mod join;
mod sieve;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use half::{Format, Half, Pair};
use join::{Finding, Join, Survivor, bit_length, subsets_of};

use super::Subset;
use super::reduced::{Reduced, extremes};
use crate::rng::{self, Rng};
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, Sums, Worker};
use crate::search::parallel::{self, Feed};
use crate::search::{Event, Meter, Search, Stop};

/// More items would pass the memory budget, and take hours.
pub(super) const MOST_ITEMS: usize = 72;

/// Keys have at most this many bits, which leaves room to add a few.
const KEY_BITS: u32 = 60;
/// The mean length of a run in a slice.
const RUN: usize = 64;
const FEWEST_SLICE_PAIRS: usize = 1 << 10;
const SAMPLES_PER_SLICE: usize = 8;
const SLICES_PER_UNIT: usize = 16;

pub(super) struct Halves {
    reduced: Arc<Reduced>,
    left: Half,
    /// Its sums are negated and its keys offset, so that a left key that fits the right key k lies
    /// in `k..=k + window`.
    right: Half,
    window: i64,
    /// About how many left pairs a slice has.
    slice_pairs: usize,
    /// The left keys at which slices begin, and where the last ends.
    cuts: Vec<i64>,
    /// The first slice of each unit, from the likeliest to hold a solution outwards.
    units: Vec<usize>,
}

impl Halves {
    pub(super) fn new(reduced: Arc<Reduced>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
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
        units.sort_by_key(|first| (first + SLICES_PER_UNIT / 2).abs_diff(centre));
        Ok(Self { reduced, left, right, window, slice_pairs, cuts, units })
    }

    fn slices(&self, unit: u64) -> impl Iterator<Item = Range<i64>> {
        let cuts = &self.cuts[self.units[unit as usize]..];
        cuts.windows(2).take(SLICES_PER_UNIT).map(|ends| ends[0]..ends[1])
    }

    /// Gives `sink` every solution, in the same order at any thread count.
    pub(super) fn list(
        &self,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Stop> {
        let search = meter.search;
        let (mut end, mut slices_done) = (Ok(Listed::All), 0.0);
        parallel::in_order(
            search,
            self.units(),
            &|search, feed| self.send_solutions(search, feed),
            &mut |message| {
                // A worker that is cut off reports it, which must not replace the real end.
                if end != Ok(Listed::All) {
                    return ControlFlow::Break(());
                }
                end = search.proceed().and(message).and_then(|message| match message {
                    Message::Work(pairs) => {
                        slices_done += 1.0;
                        search.tell(Event::Progress(slices_done / self.cuts.len() as f64));
                        meter.pay_nodes(pairs).map(|()| Listed::All)
                    }
                    Message::Solution(subset) => {
                        Ok(sink(subset).break_value().map_or(Listed::All, |()| Listed::Enough))
                    }
                });
                if end == Ok(Listed::All) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        end
    }

    fn send_solutions(&self, search: &Search, feed: &mut dyn Feed<Result<Message, Stop>>) {
        let (mut join, mut meter) = (Join::new(self), Meter::new(search));
        while let Some(unit) = feed.next_unit() {
            let mut send =
                |message| feed.send(Ok(message)).continue_value().ok_or(Stop::Interrupted);
            let joined = join.unit(unit, &mut meter, &mut |finding, _| match finding {
                Finding::Work(pairs) => send(Message::Work(pairs)),
                Finding::Matches(lefts, right) => {
                    for left in lefts.iter().flat_map(|left| self.left.subsets(left.pair)) {
                        let whole = |right| self.reduced.subset(left.clone().chain(right));
                        let subsets = self.right.subsets(right).map(whole);
                        subsets
                            .filter(|subset| !subset.is_empty())
                            .map(Message::Solution)
                            .try_for_each(&mut send)?;
                    }
                    Ok(())
                }
            });
            if let Err(stop) = joined {
                let _ = feed.send(Err(stop));
                return;
            }
        }
    }

    /// Whether the subsets of these pairs include the empty set.
    fn match_is_empty(&self, lefts: &[Survivor], right: Pair) -> bool {
        self.right.exact(right).size == 0
            && lefts.iter().any(|left| self.left.exact(left.pair).size == 0)
    }
}

enum Message {
    /// So many pairs, each of which counts as a node.
    Work(u64),
    Solution(Subset),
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

impl Counter for Halves {
    fn scheme(&self) -> String {
        "slices of the left half's sums".to_owned()
    }

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn fingerprint(&self) -> u64 {
        let cuts = self.cuts.iter().map(|&cut| cut as u64);
        cuts.chain(self.units.iter().map(|&first| first as u64)).fold(0, rng::mix)
    }

    fn worker(&self) -> Worker<'_> {
        let mut join = Join::new(self);
        Box::new(move |unit, meter, sums: &mut Sums| {
            let mut solutions = 0u128;
            let joined = join.unit(unit, meter, &mut |finding, meter| match finding {
                Finding::Work(pairs) => meter.pay_nodes(pairs),
                Finding::Matches(lefts, right) => {
                    solutions +=
                        u128::from(subsets_of(lefts)) * u128::from(self.right.exact(right).subsets);
                    solutions -= u128::from(self.match_is_empty(lefts, right));
                    Ok(())
                }
            });
            sums.add(0, solutions);
            joined
        })
    }
}
