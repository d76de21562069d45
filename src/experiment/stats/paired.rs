//! Two methods on the same instances, run by run.

use super::Cost;
use super::intervals::{lower_place, upper_place};

/// How one method's costs compare with another's.
///
/// A cut run leaves a pair's ratio known only within bounds. The median and its interval are taken
/// of the lower and of the upper bounds, so they hold whatever the cut runs would have cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paired {
    pub(crate) pairs: usize,
    /// The pairs in which it is known to cost less, and more.
    pub(crate) cheaper: usize,
    pub(crate) dearer: usize,
    /// The least and the most that the median ratio can be. They differ only through cut runs.
    pub(crate) median: (f64, f64),
    /// The median's 95% interval, from 0 or to infinity on a side that is open.
    pub(crate) interval: (f64, f64),
}

impl Paired {
    /// Of at least one pair, each with the method's cost and then the other's.
    pub(crate) fn of(pairs: &mut dyn Iterator<Item = (Cost, Cost)>) -> Self {
        let at_most = |cost: Cost| cost.exact().unwrap_or(f64::INFINITY);
        let ratio = |own: f64, other: f64| if own == other { 1.0 } else { own / other };
        let bounds = pairs.map(|(own, other)| {
            (ratio(own.at_least(), at_most(other)), ratio(at_most(own), other.at_least()))
        });
        let (mut lows, mut highs): (Vec<f64>, Vec<f64>) = bounds.unzip();
        for ratios in [&mut lows, &mut highs] {
            ratios.sort_unstable_by(f64::total_cmp);
        }
        let pairs = lows.len();
        // The geometric mean inverts when the methods swap. Of 0 and infinity there is none.
        let middle = |ratios: &[f64]| (ratios[(pairs - 1) / 2] * ratios[pairs / 2]).sqrt();
        Self {
            pairs,
            cheaper: highs.iter().filter(|&&ratio| ratio < 1.0).count(),
            dearer: lows.iter().filter(|&&ratio| ratio > 1.0).count(),
            median: (middle(&lows).max(0.0), middle(&highs).min(f64::INFINITY)),
            interval: (
                lower_place(pairs, 0.5).map_or(0.0, |place| lows[place]),
                upper_place(pairs, 0.5).map_or(f64::INFINITY, |place| highs[place]),
            ),
        }
    }

    /// The median ratio, if cut runs do not hide it.
    pub(crate) fn ratio(self) -> Option<f64> {
        (self.median.0 == self.median.1).then_some(self.median.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Cost::{Exactly, Over};
    use super::*;
    use crate::rng::mix;

    const OPEN: f64 = f64::INFINITY;

    #[test]
    fn a_cut_run_bounds_its_ratio() {
        let paired = |pairs: &[(Cost, Cost)]| Paired::of(&mut pairs.iter().copied());
        let known =
            paired(&[1.0, 2.0, 4.0, 16.0, 32.0, 64.0].map(|own| (Exactly(own), Exactly(2.0))));
        assert_eq!((known.ratio(), known.interval), (Some(4.0), (0.5, 32.0)));
        assert_eq!((known.cheaper, known.dearer), (1, 4));
        let cut = paired(&[
            (Over(90.0), Exactly(3.0)),
            (Over(90.0), Exactly(9.0)),
            (Over(9.0), Over(9.0)),
        ]);
        assert_eq!((cut.median, cut.interval, cut.dearer), ((10.0, OPEN), (0.0, OPEN), 2));
        assert_eq!(paired(&[(Exactly(0.0), Exactly(0.0))]).ratio(), Some(1.0));
        let extremes = paired(&[(Exactly(0.0), Exactly(1.0)), (Exactly(1.0), Exactly(0.0))]);
        assert_eq!(extremes.median, (0.0, OPEN));
    }

    /// One exponential cost over another has the ratio of their means as its median.
    #[test]
    fn the_interval_covers_the_true_ratio_with_and_without_cut_runs() {
        for cap in [OPEN, 4.0] {
            let cost = |mean: f64, bits: u64| match -mean * (bits as f64 / u64::MAX as f64).ln() {
                cost if cost > cap => Over(cap),
                cost => Exactly(cost),
            };
            let intervals = (0..1000).map(|seed| {
                let pair =
                    |run: u64| (cost(3.0, mix(seed, 2 * run)), cost(1.0, mix(seed, 2 * run + 1)));
                Paired::of(&mut (0..100).map(pair)).interval
            });
            let holds = |ratio| {
                intervals.clone().filter(|&(low, high)| low <= ratio && ratio <= high).count()
            };
            assert!(holds(3.0) >= 950 && holds(1.0) <= 50, "{} and {}", holds(3.0), holds(1.0));
        }
    }
}
