//! An estimate, with what turns it into a time.

use std::time::Duration;

use super::{AnyProblem, Reference};
use crate::magnitude::Magnitude;
use crate::search::estimate::Estimate;
use crate::search::tree::ErasedTree;
use crate::search::{Search, parallel};

/// Everything that an estimate says.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub(crate) sizes: Estimate,
    pub(crate) width: usize,
    pub(crate) seconds_per_check: f64,
    pub(crate) threads: usize,
    pub(crate) unpruned: Option<Magnitude>,
    pub(crate) references: Vec<Reference>,
    /// The core-seconds of `count`.
    pub(crate) count: Option<Magnitude>,
}

impl Forecast {
    /// Times the engine on `tree` for `trial`, to turn `sizes` into seconds.
    pub(crate) fn new(
        problem: &dyn AnyProblem,
        tree: &ErasedTree,
        sizes: Estimate,
        width: usize,
        trial: Duration,
        search: &Search,
    ) -> Self {
        Self {
            sizes,
            width,
            seconds_per_check: tree.trial(trial, search).seconds_per_check,
            threads: search.threads.min(parallel::cores()),
            unpruned: tree.unpruned(),
            references: problem.known_figures(),
            count: None,
        }
    }
}
