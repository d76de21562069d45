//! The columns that are dealt to one colour, and how they are grouped.
//!
//! A run is 64 columns; the light half has the even runs and the dark half the odd ones. A window is
//! sixteen runs of each, and a region is some windows side by side.

use std::array;
use std::ops::Range;

use super::lanes::LANES;
use crate::rng::Rng;
use crate::search::{Meter, Search, Stop, cpu};

pub(super) const RUN: usize = 64;
pub(super) const WINDOW: usize = 2 * RUN * LANES;
/// The windows to set up between two looks at the clock.
const PIECE: usize = 1 << 16;

/// A word for each run of a window, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Window(pub(super) [u32; LANES]);

/// The columns in which the even rows, or the odd rows, have squares of one colour.
pub(super) struct Columns {
    /// The lowest of them.
    pub(super) first: usize,
    /// A bit for each that has no queen.
    pub(super) unused: Vec<Window>,
    regions: Regions,
}

impl Columns {
    pub(super) fn new(
        n: usize,
        colour: usize,
        row_parity: usize,
        search: &Search,
    ) -> Result<Self, Stop> {
        let first = colour * RUN + (colour ^ row_parity);
        let last = n.div_ceil(WINDOW) - 1;
        let mut unused = Vec::with_capacity(last + 1);
        while unused.len() < last {
            search.proceed()?;
            unused.resize(last.min(unused.len() + PIECE), Window([u32::MAX; LANES]));
        }
        unused.push(Window(array::from_fn(|lane| {
            let on_board = n.saturating_sub(first + last * WINDOW + 2 * RUN * lane).div_ceil(2);
            !u32::MAX.unbounded_shl(on_board as u32)
        })));
        Ok(Self { first, unused, regions: Regions::of(n) })
    }

    /// The unused columns in a random order, but with each region's together for the sake of the cache.
    pub(super) fn into_list(self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<Vec<u32>, Stop> {
        let mut order: Vec<usize> = (0..self.regions.count()).collect();
        rng.shuffle(&mut order);
        let mut list = Vec::new();
        for region in order {
            meter.poll()?;
            let start = list.len();
            cpu::tuned!(|| {
                for window in self.regions.windows(region) {
                    self.list_window(window, &mut list);
                }
            });
            rng.shuffle(&mut list[start..]);
        }
        Ok(list)
    }

    #[inline(always)]
    fn list_window(&self, window: usize, list: &mut Vec<u32>) {
        // Two runs at a time, which halves the loops that end at an unpredictable point.
        for (pair, &[low, high]) in self.unused[window].0.as_chunks().0.iter().enumerate() {
            let first = (self.first + window * WINDOW + 4 * RUN * pair) as u32;
            let mut bits = u64::from(low) | u64::from(high) << 32;
            let end = list.len() + bits.count_ones() as usize;
            // Writing a few too many spares most words a loop of unpredictable length.
            loop {
                list.extend([(); 4].map(|()| {
                    let bit = bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                    first.wrapping_add(2 * (bit + (bit & 32)))
                }));
                if bits == 0 {
                    break;
                }
            }
            list.truncate(end);
        }
    }
}

/// The size of a region, and how long a visit to one lasts.
///
/// On a board far beyond the cache, a visit goes round a region several times, so that this search
/// and then the checker use each cache line often. A region is wide, since nearby rows soon fill the
/// diagonals of a narrow one.
#[derive(Clone, Copy)]
pub(super) struct Regions {
    all_windows: usize,
    pub(super) width: usize,
    pub(super) rounds: usize,
}

impl Regions {
    pub(super) fn of(n: usize) -> Self {
        let width = (n >> 17).next_power_of_two().min(256);
        Self { all_windows: n.div_ceil(WINDOW), width, rounds: (n >> 24).clamp(1, 4) }
    }

    pub(super) fn count(self) -> usize {
        self.all_windows.div_ceil(self.width)
    }

    pub(super) fn windows(self, region: usize) -> Range<usize> {
        region * self.width..self.all_windows.min((region + 1) * self.width)
    }
}
