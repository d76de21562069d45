//! What the contenders for a model know and find: the values of all variables, judged by the objective.

use std::sync::Arc;

use super::formulas::Ground;
use crate::model::propagate::layout::Goal;
use crate::model::propagate::store::Store;
use crate::search::Search;
use crate::search::optimiser::{Finding, Optimiser, Sense};
use crate::search::portfolio::Improve;

pub(super) type Known = Optimiser<Arc<[i64]>, i64>;

pub(super) type Play<'a> = Box<Improve<'a, Arc<[i64]>, i64>>;

/// Makes a contender's engine.
pub(super) type Build = for<'a> fn(Ground<'a>, &Search) -> Play<'a>;

impl Goal {
    /// All that is known at first is the domain of the objective.
    pub(super) fn optimiser(self, root: &Store) -> Known {
        let sense = if self.sign > 0 { Sense::Minimise } else { Sense::Maximise };
        let (least, most) = root.range(self.view());
        Optimiser::new(sense, self.sign * least, ()).with_worst(self.sign * most)
    }

    pub(super) fn best_cost(self, known: &Known) -> Option<i64> {
        known.best().map(|value| self.sign * value)
    }

    /// Makes a solution the incumbent, if it is better.
    pub(super) fn offer(self, values: Arc<[i64]>, known: &mut Known) {
        let value = self.var.of(&values);
        known.keep(Finding::Solution(values, value));
    }
}
