//! The method `auto`: quick tries that grow, and then the cheapest complete plan.
//!
//! A plan's cost is that of the worst case. Where solutions are many, or bounds prune well, a try
//! answers long before.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::meet::MOST_ITEMS;
use super::plan::{NODE_COST, Plan, Task, meeting_cost};
use super::reduced::Reduced;
use super::tree::BoundedTree;
use super::{Goal, Solver, Subset};
use crate::search::backtrack::{Backtrack, Listed, Sink};
use crate::search::portfolio::Turn;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Search, Stop};

const STEP_COST: u64 = 500;
const SMALLEST_CORE: usize = 28;
/// A round of tries may cost the complete plan's cost over this.
const TRY_SHARE: u64 = 16;
/// The most nodes that are spent to learn whether a tree is small.
const LONGEST_TRIAL: u64 = 1 << 20;

fn walk(reduced: &Arc<Reduced>) -> Backtrack<Subset> {
    Backtrack::natural(AnyTree::new(BoundedTree::new(reduced.clone(), None)))
}

pub(super) fn find(
    solver: &mut Solver<'_>,
    reduced: &Arc<Reduced>,
) -> Result<Option<Subset>, Stop> {
    let (mut walk, mut repair) = (walk(reduced), solver.repair(reduced.clone()));
    let mut cheapest = None;
    for core in (SMALLEST_CORE..=MOST_ITEMS).step_by(4) {
        let effort = meeting_cost(core);
        solver.spend(2 * effort + NODE_COST * reduced.len() as u64)?;
        solver.note_answer(Method::Backtrack);
        match solver.meter.apart(|meter| walk.turn(effort / 2 / NODE_COST, meter))? {
            Turn::Solved(subset) => return Ok(Some(subset)),
            Turn::NoSolution => return Ok(None),
            Turn::Paused => {}
        }
        let (_, cost) = cheapest.get_or_insert_with(|| Plan::cheapest(reduced, Task::Find));
        if effort > *cost / TRY_SHARE {
            break;
        }
        // The budget of steps is for this try alone; the complete methods can go on without it.
        let steps = solver.meter.search.budget.steps - solver.meter.stats.steps;
        let steps = steps.min(effort / 4 / STEP_COST);
        if steps > 0
            && let Turn::Solved(subset) = solver.meter.apart(|meter| repair.turn(steps, meter))?
        {
            solver.note_answer(Method::Repair);
            return Ok(Some(subset));
        }
        if let Some(subset) = meet_in_core(solver, reduced, core)? {
            return Ok(Some(subset));
        }
    }
    let (plan, cost) = cheapest.unwrap_or_else(|| Plan::cheapest(reduced, Task::Find));
    solver.spend(cost)?;
    solver.first(plan, reduced.clone())
}

/// Settles all but the `size` smallest items greedily, so that those must add up to about half
/// their total, where their sums lie thickest, and searches them alone.
fn meet_in_core(
    solver: &mut Solver<'_>,
    reduced: &Reduced,
    size: usize,
) -> Result<Option<Subset>, Stop> {
    let (values, goal) = (&reduced.values, reduced.goal);
    let (mut core, mut others) = (0..reduced.len(), Vec::new());
    while core.len() > size {
        let is_first_larger = values[core.start].abs() >= values[core.end - 1].abs();
        others.extend(if is_first_larger { core.next() } else { core.next_back() });
    }
    let aim = goal.low.midpoint(goal.high) - values[core.clone()].iter().sum::<i128>() / 2;
    let mut settled = 0;
    others.retain(|&place| {
        let fits = (aim.min(settled)..=aim.max(settled)).contains(&(settled + values[place]));
        settled += if fits { values[place] } else { 0 };
        fits
    });
    let rest = Goal {
        low: goal.low - settled,
        high: goal.high - settled,
        fewest: goal.fewest.saturating_sub(others.len()).max(1),
        most: goal.most.saturating_sub(others.len()),
    };
    let core = Reduced::new(core.map(|place| (place as u32, values[place])), rest);
    if core.obstacle.is_some() {
        return Ok(None);
    }
    let places = solver.first(Plan::MeetInTheMiddle, Arc::new(core))?;
    Ok(places
        .map(|places| reduced.subset(places.into_iter().map(|place| place as usize).chain(others))))
}

/// The plan for visiting all solutions.
pub(super) fn plan_for_all(
    reduced: &Arc<Reduced>,
    task: Task,
    search: &Search,
) -> Result<Plan, Stop> {
    let (plan, cost) = Plan::cheapest(reduced, task);
    let is_tree_enough = matches!(plan, Plan::Backtrack)
        || trial(reduced, cost, search, &mut |_| ControlFlow::Continue(()))?.is_some();
    Ok(if is_tree_enough { Plan::Backtrack } else { plan })
}

/// Walks the tree for a small share of `cost`, off the account. `None` if that was too short.
pub(super) fn trial(
    reduced: &Arc<Reduced>,
    cost: u64,
    search: &Search,
    sink: &mut Sink<'_, Subset>,
) -> Result<Option<Listed>, Stop> {
    let nodes = (cost / TRY_SHARE / NODE_COST).min(LONGEST_TRIAL);
    let brief = search.clone().observed(None).max_nodes(nodes);
    let (mut walk, mut meter) = (walk(reduced), Meter::new(&brief));
    loop {
        match walk.next(&mut meter).map(|subset| subset.map(&mut *sink)) {
            // Building a solution costs about a node for each of its items.
            Ok(Some(ControlFlow::Continue(()))) => meter.stats.nodes += reduced.goal.most as u64,
            Ok(Some(ControlFlow::Break(()))) => return Ok(Some(Listed::Enough)),
            Ok(None) => return Ok(Some(Listed::All)),
            Err(Stop::Budget) => return Ok(None),
            Err(stop) => return Err(stop),
        }
    }
}
