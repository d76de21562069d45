//! The order in which a half visits the windows of columns.
//!
//! A row takes any open square that a window offers it. If all windows were visited equally often,
//! the long diagonals would fill up, and the last rows would find no square. So a region is visited
//! in proportion to its open squares, which is what uniformly random tries do in QS4.

use super::columns::Regions;
use crate::rng::Rng;

/// The credit that one visit costs.
const VISIT: u64 = 1 << 8;
/// The rounds that a sweep gives a region on average, and the most visits that it gives one.
const MEAN_ROUNDS: u64 = 4;
const MOST_VISITS: usize = 8;

/// One sequence of windows, which the even rows and the odd rows follow each at their own pace.
pub(super) struct Route {
    regions: Regions,
    /// What each region has earned towards its next visit.
    credits: Vec<u64>,
    windows: Vec<u32>,
    travelled: [usize; 2],
}

impl Route {
    pub(super) fn new(regions: Regions, rng: &mut Rng) -> Self {
        let credits = (0..regions.count()).map(|_| rng.below_u64(VISIT)).collect();
        Self { regions, credits, windows: Vec::new(), travelled: [0; 2] }
    }

    /// The windows that are planned for the rows of one parity.
    #[inline(always)]
    pub(super) fn ahead(&self, parity: usize) -> &[u32] {
        &self.windows[self.travelled[parity]..]
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, parity: usize, windows: usize) {
        self.travelled[parity] += windows;
    }

    /// One window of each region, whose open squares stand for the region's.
    pub(super) fn sample(&self, rng: &mut Rng) -> impl Iterator<Item = usize> + use<> {
        let (regions, choice) = (self.regions, rng.below(self.regions.width));
        (0..regions.count()).map(move |region| {
            let windows = regions.windows(region);
            (windows.start + choice).min(windows.end - 1)
        })
    }

    /// Plans one more sweep over the board, from the open squares of a [`sample`](Self::sample).
    pub(super) fn extend(&mut self, open_squares: &[u32], rng: &mut Rng) {
        let passed = self.travelled[0].min(self.travelled[1]);
        self.windows.drain(..passed);
        self.travelled = self.travelled.map(|travelled| travelled - passed);
        let mut visits = self.earn_visits(open_squares);
        rng.shuffle(&mut visits);
        if self.regions.width == 1 {
            return self.windows.extend(visits);
        }
        for region in visits {
            for _ in 0..self.regions.rounds {
                self.windows
                    .extend(self.regions.windows(region as usize).map(|window| window as u32));
            }
        }
    }

    /// Shares out the credit of a sweep, and lists the visits that it pays for.
    fn earn_visits(&mut self, open_squares: &[u32]) -> Vec<u32> {
        let weights = open_squares.iter().map(|&open| u64::from(open) + 1);
        let purse = MEAN_ROUNDS * VISIT * self.credits.len() as u64 / self.regions.rounds as u64;
        let rate = (purse << 16) / weights.clone().sum::<u64>();
        let mut visits = Vec::with_capacity(MOST_VISITS * self.credits.len());
        for (region, (credit, weight)) in (0..).zip(self.credits.iter_mut().zip(weights)) {
            *credit += (weight * rate) >> 16;
            // Writing the most and keeping the right number avoids a loop of unpredictable length.
            let (before, earned) = (visits.len(), (*credit / VISIT).min(MOST_VISITS as u64));
            visits.extend([region; MOST_VISITS]);
            visits.truncate(before + earned as usize);
            *credit -= earned * VISIT;
        }
        visits
    }
}
