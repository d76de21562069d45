//! Local search in a model's portfolio.

use super::formulas::Ground;
use super::known::{Known, Play};
use crate::model::local::landscape::Course;
use crate::search::portfolio::{Effort, Reply};
use crate::search::{Meter, Search};

/// Repair is charged after this many steps.
const STEPS_PER_BILL: u64 = 4;

pub(super) fn across<'a>(ground: Ground<'a>, search: &Search) -> Play<'a> {
    repairing(ground, Course::Across, search)
}

pub(super) fn within<'a>(ground: Ground<'a>, search: &Search) -> Play<'a> {
    repairing(ground, Course::Within, search)
}

/// A descent may improve at every step, so only the best solution of a turn is copied out.
fn repairing<'a>(
    Ground { model, root, .. }: Ground<'a>,
    course: Course,
    search: &Search,
) -> Play<'a> {
    let goal = model.layout.goal();
    let mut repair = model.landscape(root, course, search).repair();
    let mut own_best = None;
    Box::new(move |known: &mut Known, effort: &mut Effort, meter: &mut Meter<'_>| {
        let (rival, least) = (goal.best_cost(known), goal.sign * known.bound());
        if let Some(values) = known.incumbent().filter(|_| rival != own_best) {
            repair.landscape.beat(values);
            own_best = rival;
        }
        let mut result = Ok(false);
        while result.is_ok() && effort.left() > 0 && own_best.is_none_or(|cost| cost > least) {
            let paid = repair.landscape.evaluator().work;
            result = repair.run(STEPS_PER_BILL, meter);
            if result == Ok(true) {
                own_best = Some(repair.landscape.record());
            }
            effort.spend(40 + repair.landscape.evaluator().work - paid);
        }
        if own_best != rival {
            goal.offer(repair.landscape.best(), known);
        }
        result.map(|_| Reply::Pause)
    })
}
