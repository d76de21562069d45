//! Local search in a model's portfolio.

use super::engine::{Engine, EngineState, Incumbent};
use crate::model::Flat;
use crate::model::local::landscape::ModelLandscape;
use crate::model::propagate::network::Network;
use crate::search::portfolio::Effort;
use crate::search::repair::{LeastConflicts, Repair};
use crate::search::{Meter, Search, Stop};

/// Repair as an engine: the cost is capped just below the incumbent's, by one more weighted constraint.
pub(crate) struct Repairer<'a> {
    repair: Repair<ModelLandscape<'a>, LeastConflicts>,
    /// The cost that it is trying to beat.
    rival: Option<i64>,
}

impl<'a> Repairer<'a> {
    pub(crate) fn new(model: &Flat, root: &'a Network, search: &Search) -> Self {
        Self { repair: model.landscape(root, search).repair(), rival: None }
    }
}

impl Engine for Repairer<'_> {
    fn work(
        &mut self,
        incumbent: &mut Incumbent,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<EngineState, Stop> {
        const STEPS: u64 = 4;
        let landscape = &mut self.repair.landscape;
        if let (Some(cost), Some(values)) =
            (incumbent.cost().filter(|&cost| Some(cost) != self.rival), &incumbent.values)
        {
            landscape.beat(values, cost);
            self.rival = Some(cost);
        }
        let paid = std::mem::replace(&mut landscape.evaluator.work, 1);
        let is_solved = self.repair.run(STEPS, meter)?;
        effort.spend(paid);
        if is_solved {
            incumbent.values = Some(self.repair.landscape.evaluator.values[..].into());
            effort.spend(4 * self.repair.landscape.evaluator.values.len() as u64);
        }
        Ok(EngineState::Unfinished)
    }
}
