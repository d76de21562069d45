//! The way that an optimisation took to its answer.

use crate::search::Stats;

/// A solution that was better than all before it. Two are equal whatever their times.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Improvement {
    /// Its value, as [`Bounds::best`](crate::Bounds::best) has it.
    pub best: i128,
    /// The work until it was found.
    pub stats: Stats,
    /// The time until then.
    pub seconds: f64,
}

impl PartialEq for Improvement {
    fn eq(&self, other: &Self) -> bool {
        (self.best, self.stats) == (other.best, other.stats)
    }
}
