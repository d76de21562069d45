//! How far a walk has come, judged by a quick estimate of its tree.

use std::time::Duration;

use super::Probes;
use crate::magnitude::Magnitude;
use crate::platform::Instant;
use crate::search::tree::ErasedTree;
use crate::search::{Budget, Event, Search};

/// Short walks show no progress bar, so they need no estimate.
const DELAY: Duration = Duration::from_millis(700);
const ESTIMATING_TIME: Duration = Duration::from_millis(40);
const QUICK_WIDTH: usize = 32;
const QUICK_PROBES: u64 = 2000;

/// Turns nodes checked into progress events, for a search that someone is watching.
pub(crate) struct Pace<'a> {
    began: Instant,
    /// The tree, until its size has been estimated.
    tree: Option<&'a ErasedTree>,
    size: Option<Magnitude>,
}

impl<'a> Pace<'a> {
    pub(crate) fn of(tree: &'a ErasedTree) -> Self {
        Self { tree: Some(tree), ..Self::unknown() }
    }

    /// For a walk that may end anywhere.
    pub(crate) fn unknown() -> Self {
        Self { began: Instant::now(), tree: None, size: None }
    }

    pub(crate) fn report(&mut self, search: &Search, checked: u64) {
        if !search.is_observed() || search.is_followed() || self.began.elapsed() < DELAY {
            return;
        }
        if let Some(tree) = self.tree.take() {
            self.size = tree.rough_size(search);
        }
        if let Some(size) = self.size {
            search.tell(Event::Progress((Magnitude::new(checked as f64) / size).min(0.99)));
        }
    }
}

impl ErasedTree {
    /// The nodes that a whole walk would check, from a few hundredths of a second of probes.
    pub(crate) fn rough_size(&self, search: &Search) -> Option<Magnitude> {
        let mut brief = search.at_most(ESTIMATING_TIME).observed(None).threads(1);
        brief.budget = Budget::UNLIMITED;
        let estimate = self.estimate(&brief, Probes::new(QUICK_PROBES).width(QUICK_WIDTH));
        Some(estimate.solution()?.checked.mean)
    }
}
