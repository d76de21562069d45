//! The better solutions of one run, as the journal keeps them.

use serde::{Deserialize, Serialize};

use crate::search::Stats;
use crate::search::optimiser::{Objective, Sense};
use crate::verbs::Answer;

/// The course of an optimisation, which may have found nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) maximises: bool,
    pub(crate) finds: Vec<Find>,
}

/// A better solution: the seconds until then, its value, and the [`counters`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Find(pub(crate) f64, pub(crate) f64, pub(crate) [u64; 6]);

pub(super) const COUNTERS: [&str; 6] =
    ["steps", "nodes", "checked", "restarts", "clauses", "tries"];

pub(super) fn counters(stats: Stats) -> [u64; 6] {
    [stats.steps, stats.nodes, stats.checked, stats.restarts, stats.clauses, stats.tries]
}

impl Find {
    pub(crate) fn new(seconds: f64, best: f64, stats: Stats) -> Self {
        Self(seconds, best, counters(stats))
    }
}

impl Course {
    pub(crate) fn new(sense: Sense) -> Self {
        Self { maximises: sense == Sense::Maximise, finds: Vec::new() }
    }

    /// That of an answer, with each value as `number` puts it.
    pub(crate) fn of<S>(answer: &Answer<S>, number: fn(Objective, f64) -> f64) -> Option<Self> {
        let (objective, finds) = (answer.objective?, answer.improvements.iter());
        let finds =
            finds.map(|it| Find::new(it.seconds, number(objective, it.best as f64), it.stats));
        Some(Self { finds: finds.collect(), ..Self::new(objective.sense) })
    }

    /// A value times this is better if it is less.
    pub(super) fn sign(&self) -> f64 {
        if self.maximises { -1.0 } else { 1.0 }
    }

    pub(crate) fn best(&self) -> Option<f64> {
        self.finds.last().map(|&Find(_, best, _)| best)
    }

    /// Keeps a solution if it is better than the last, and takes it to be no earlier.
    pub(crate) fn add(&mut self, Find(seconds, value, counters): Find) {
        let is_better = self.best().is_none_or(|best| self.sign() * value < self.sign() * best);
        if is_better && value.is_finite() && seconds.is_finite() {
            let earliest = self.finds.last().map_or(0.0, |last| last.0);
            self.finds.push(Find(seconds.max(earliest), value, counters));
        }
    }
}
