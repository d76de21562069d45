//! The method `auto`: quick tries that grow, and then the cheapest complete plan.
//!
//! A plan's cost is that of the worst case. Where solutions are many, or bounds prune well, a try
//! answers long before.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::landscape::Flips;
use super::meet::MOST_ITEMS;
use super::plan::{NODE_COST, Plan, Task, meeting_cost};
use super::reduced::Reduced;
use super::tree::BoundedTree;
use super::{Goal, Subset};
use crate::search::backtrack::{Backtrack, Listed, Sink};
use crate::search::portfolio::{Contender, Effort, Portfolio, Reply, Turn, Verdict};
use crate::search::tree::AnyTree;
use crate::search::{Budget, Meter, Method, Search, Stop};

const STEP_COST: u64 = 500;
const SMALLEST_CORE: usize = 28;
/// The tries together may cost the complete plan's cost over this.
const TRIES_SHARE: u64 = 5;
/// A trial of the tree may cost the plan's cost over this.
const TRIAL_SHARE: u64 = 16;
/// The most nodes that are spent to learn whether a tree is small.
const LONGEST_TRIAL: u64 = 1 << 20;

fn walk(reduced: &Arc<Reduced>) -> Backtrack<Subset> {
    Backtrack::natural(AnyTree::new(BoundedTree::new(reduced.clone(), None)))
}

/// Fails as a budget would, where the search would cost more than is left of `allowance`.
pub(super) fn find(
    reduced: &Arc<Reduced>,
    allowance: &mut u64,
    meter: &mut Meter<'_>,
) -> Result<Verdict<Subset>, Stop> {
    let (mut walk, share) = (walk(reduced), meeting_cost(SMALLEST_CORE));
    spend(allowance, 2 * share + NODE_COST * reduced.len() as u64)?;
    // Most questions are answered here, for less than pricing the plans would cost.
    let glance = meter.apart(|meter| walk.turn(share / 2 / NODE_COST, meter))?;
    if let Reply::Answer(solution) = glance.into() {
        return Ok(Verdict { method: Method::Backtrack, solution });
    }
    let (plan, cost) = Plan::cheapest(reduced, Task::Find);
    let walking = Contender::new(Method::Backtrack, |effort, meter| {
        walk.turn(effort.buy(Effort::MILLISECOND / NODE_COST), meter)
    });
    let mut tries = Portfolio::new(vec![
        repairing(reduced).with_share(move |()| share / 4),
        meeting(reduced).with_share(move |()| share),
        walking.with_share(move |()| share / 2),
    ]);
    let granted = (cost / TRIES_SHARE).min(*allowance);
    tries.allowance = granted;
    let verdict = tries.verdict(meter)?;
    spend(allowance, granted - tries.allowance)?;
    verdict.map_or_else(
        || spend(allowance, cost).and_then(|()| plan.first(reduced.clone(), meter)),
        Ok,
    )
}

/// An allowance of `u64::MAX` never ends.
fn spend(allowance: &mut u64, cost: u64) -> Result<(), Stop> {
    if *allowance != u64::MAX {
        *allowance = allowance.checked_sub(cost).ok_or(Stop::Budget)?;
    }
    Ok(())
}

fn repairing(reduced: &Arc<Reduced>) -> Contender<'_, Option<Subset>> {
    Contender::lazy(
        Method::Repair,
        |search| Ok(Flips::repair(reduced.clone(), search)),
        |repair, effort, meter| match repair
            .turn(effort.buy(Effort::MILLISECOND / STEP_COST), meter)
        {
            // It is only a try, so its budget puts no term on the complete methods.
            Err(Stop::Budget) => Ok(Reply::Resign),
            turn => turn.map(Reply::from),
        },
    )
}

/// Meets in the middle of larger and larger cores, each when it has saved enough.
fn meeting(reduced: &Reduced) -> Contender<'_, Option<Subset>> {
    let mut size = SMALLEST_CORE;
    Contender::new(Method::MeetInTheMiddle, move |effort, meter| {
        while size <= MOST_ITEMS && effort.afford(meeting_cost(size)) {
            if let Some(subset) = meet_in_core(reduced, size, meter)? {
                return Ok(Reply::Answer(Some(subset)));
            }
            size += 4;
        }
        meter.nodes_left()?;
        Ok(if size > MOST_ITEMS { Reply::Resign } else { Reply::Pause })
    })
}

/// Settles all but the `size` smallest items greedily, so that those must add up to about half
/// their total, where their sums lie thickest, and searches them alone.
fn meet_in_core(
    reduced: &Reduced,
    size: usize,
    meter: &mut Meter<'_>,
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
    let places = Plan::MeetInTheMiddle.first(Arc::new(core), meter)?.solution;
    Ok(places
        .map(|places| reduced.subset(places.into_iter().map(|place| place as usize).chain(others))))
}

/// The plan for visiting all solutions. Stored units depend on it, so no budget has a say.
pub(super) fn plan_for_all(
    reduced: &Arc<Reduced>,
    task: Task,
    search: &Search,
) -> Result<Plan, Stop> {
    let (plan, cost) = Plan::cheapest(reduced, task);
    let mut unlimited = search.clone().observed(None);
    unlimited.budget = Budget::UNLIMITED;
    let meter = &mut Meter::new(&unlimited);
    let is_tree_enough = matches!(plan, Plan::Backtrack)
        || trial(reduced, cost, meter, &mut |_| ControlFlow::Continue(()))?.is_some();
    Ok(if is_tree_enough { Plan::Backtrack } else { plan })
}

/// Walks the tree for a small share of `cost`. `None` if that was too short.
pub(super) fn trial(
    reduced: &Arc<Reduced>,
    cost: u64,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_, Subset>,
) -> Result<Option<Listed>, Stop> {
    let (mut walk, mut nodes) =
        (walk(reduced), (cost / TRIAL_SHARE / NODE_COST).min(LONGEST_TRIAL));
    loop {
        let before = meter.stats.nodes;
        match walk.turn(nodes, meter)?.map(&mut *sink) {
            Turn::Solved(ControlFlow::Continue(())) => {}
            Turn::Solved(ControlFlow::Break(())) => return Ok(Some(Listed::Enough)),
            Turn::NoSolution => return Ok(Some(Listed::All)),
            Turn::Paused => return Ok(None),
        }
        // Building a solution costs about a node for each of its items.
        nodes = nodes.saturating_sub(meter.stats.nodes - before + reduced.goal.most as u64);
    }
}
