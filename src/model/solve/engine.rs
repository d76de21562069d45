//! What the methods that solve a model have in common: each improves on an incumbent.

use std::sync::Arc;

use crate::model::propagate::layout::Goal;
use crate::model::propagate::store::{Pruned, Store};
use crate::search::portfolio::Effort;
use crate::search::{Meter, Stop};

/// The best solution that an engine knows of.
#[derive(Clone)]
pub(crate) struct Incumbent {
    pub(crate) goal: Goal,
    pub(crate) values: Option<Arc<[i64]>>,
    /// No solution costs less.
    pub(crate) floor: i64,
}

impl Incumbent {
    pub(crate) fn cost(&self) -> Option<i64> {
        self.values.as_ref().map(|values| self.goal.cost(values))
    }

    /// Leaves only the solutions that are better.
    pub(crate) fn demand(&self, store: &mut Store) -> Pruned {
        self.cost().map_or(Ok(()), |cost| self.goal.cap(store, cost - 1))
    }

    pub(crate) fn is_unbeatable(&self) -> bool {
        self.cost() == Some(self.floor)
    }
}

/// Where an engine stands after some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EngineState {
    Unfinished,
    /// No solution is better than the incumbent.
    Exhausted,
    /// The engine cannot work on this model, or not yet.
    Resigned,
}

pub(crate) trait Engine: Send {
    /// Does some work and spends `effort` on it. It replaces the incumbent if it finds a better one.
    fn work(
        &mut self,
        incumbent: &mut Incumbent,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<EngineState, Stop>;

    /// Works until the effort is spent, or there is no more to do.
    fn turn(
        &mut self,
        incumbent: &mut Incumbent,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<EngineState, Stop> {
        let mut state = EngineState::Unfinished;
        while state == EngineState::Unfinished && effort.left() > 0 && !incumbent.is_unbeatable() {
            state = self.work(incumbent, effort, meter)?;
        }
        Ok(state)
    }
}
