//! Typical boards, and how many boards there are, far past any count. `docs/typical.md` has the evidence.

mod counting;
mod safe_swaps;
mod tempered;
#[cfg(test)]
mod tests;

pub(super) use self::counting::{LARGEST_COUNTED, count};
use super::repair;
use crate::rng::Rng;
use crate::search::{Meter, Stop};

/// Up to this size boards are counted, and drawn by rank.
pub(super) const LARGEST_RANKED: u32 = 16;
/// Up to this size safe swaps are too few, so the chain passes through conflicts.
const LARGEST_TEMPERED: u32 = 1000;

/// A board that is about uniformly random. The size must have one.
pub(super) fn sample(n: u32, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<Vec<u32>, Stop> {
    if n <= LARGEST_TEMPERED {
        return tempered::sample(n, rng, meter);
    }
    let start = meter.search.clone().seed(rng.bits()).threads(1).observed(None);
    let mut columns =
        meter.under(&start, |meter| repair::search(n, meter)).map_err(|cut| cut.stop)?;
    // The conflicts of a start say nothing about a sample.
    (meter.stats.conflicts_at_start, meter.stats.conflicts) = (None, None);
    safe_swaps::mix(&mut columns, rng, meter).map(|()| columns)
}
