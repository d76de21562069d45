//! Local search in a model's portfolio.

use super::known::Play;
use crate::model::Flat;
use crate::model::propagate::network::Network;
use crate::search::Search;
use crate::search::portfolio::{Reply, in_steps};

/// Repair is charged after this many steps.
const STEPS_PER_BILL: u64 = 4;

/// The cost is capped just below the incumbent's, by one more weighted constraint.
pub(super) fn repairing<'a>(model: &'a Flat, root: &'a Network, search: &Search) -> Play<'a> {
    let (goal, mut repair) = (model.layout.goal(), model.landscape(root, search).repair());
    let mut rival = None;
    in_steps(move |known, effort, meter| {
        let cost = goal.best_cost(known);
        if let Some((values, cost)) = known.incumbent().zip(cost).filter(|_| cost != rival) {
            repair.landscape.beat(values, cost);
            rival = Some(cost);
        }
        let paid = std::mem::replace(&mut repair.landscape.evaluator.work, 1);
        let is_solved = repair.run(STEPS_PER_BILL, meter)?;
        effort.spend(paid);
        if is_solved {
            let values = &repair.landscape.evaluator.values[..];
            effort.spend(4 * values.len() as u64);
            goal.offer(values.into(), known);
        }
        Ok(Reply::Pause)
    })
}
