//! Questions that take a series of goals: the closest sum, the fewest items, and what else is near.

use std::ops::ControlFlow;

use super::plan::{Plan, Task};
use super::solver::Solver;
use super::{Amounts, Decimal, Goal, Subset, auto};
use crate::search::backtrack::Listed;
use crate::search::optimiser::{Aim, Bounds, Finding, Optimiser, Sense, gap_in_words};
use crate::search::tree::Pruning;
use crate::search::{Event, Halt, Meter, Method, Stop};

/// The cost that a side question may take: about a third of a second.
const GLANCE: u64 = 300_000_000;
/// Local search cannot prove an optimum, so it gives up after this many steps without a better subset.
const PATIENCE: u64 = 200_000;

/// What the user asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) target: i128,
    pub(crate) tolerance: u128,
    pub(crate) most: usize,
    /// Only the sums nearest to the target will do.
    pub(crate) closest: bool,
    /// Of those, only the smallest subsets will do.
    pub(crate) fewest: bool,
}

impl Request {
    /// What any solution must meet, whether it is the best or not.
    pub(crate) fn goal(&self) -> Goal {
        Goal::near(self.target, self.tolerance, self.most)
    }
}

/// The best subset that was found.
#[derive(Clone, Debug)]
pub(crate) struct Optimum {
    pub(crate) subset: Subset,
    /// What the subsets that are just as good meet.
    pub(crate) goal: Goal,
    pub(crate) distance: Option<Bounds<u128>>,
    /// It is not sought unless the distance is settled.
    pub(crate) size: Option<Bounds<u128>>,
}

impl Optimum {
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.size.or(self.distance)?.stop()
    }
}

/// The sums on either side of a window, where there are any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neighbours {
    pub(crate) below: Option<i128>,
    pub(crate) above: Option<i128>,
}

/// The optimum whose goal the solutions that are counted and listed meet. There is none if
/// `request` has no objective, or no solution.
pub(crate) fn proved_optimum(
    amounts: &Amounts,
    request: Request,
    meter: &mut Meter<'_>,
) -> Result<Option<Optimum>, Halt> {
    if !request.closest && !request.fewest {
        return Ok(None);
    }
    let optimum =
        Solver::new(amounts, Method::Auto, Pruning::EveryNode).optimise(request, meter)?;
    match optimum.as_ref().and_then(|optimum| optimum.size.or(optimum.distance)) {
        Some(last) if last.proved().is_none() => Err(last.stop().unwrap_or(Stop::Budget).into()),
        _ => Ok(optimum),
    }
}

impl Solver<'_> {
    /// A subset that meets `request`, or the best so far if a limit comes first.
    pub(crate) fn optimise(
        &mut self,
        request: Request,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Optimum>, Halt> {
        let (amounts, mut goal) = (self.amounts, request.goal());
        let distance = |subset: &Subset| amounts.sum(subset).abs_diff(request.target);
        let singles = (0..amounts.values().len() as u32).map(|item| vec![item]);
        let single = request.closest.then(|| singles.min_by_key(distance)).flatten();
        let first = match single.filter(|single| goal.is_met(amounts.sum(single), 1)) {
            None => self.find(goal, meter)?,
            single => single,
        };
        let Some(subset) = first else { return Ok(None) };
        if self.method == Method::Repair {
            self.allowance = PATIENCE;
        }
        let mut optimum = Optimum { subset, goal, distance: None, size: None };
        if request.closest {
            let within = |distance| Goal::near(request.target, distance, request.most);
            let scale = amounts.scale;
            let spell = move |units| Decimal::spell(units, scale);
            let optimiser =
                Optimiser::new(Sense::Minimise, 0, ()).with_caption(move |best, bound| {
                    format!(
                        "distance {}, bound {}, {}",
                        spell(best),
                        spell(bound),
                        gap_in_words(best, bound)
                    )
                });
            // Where the size comes after it, that is the objective which the caller hears of.
            let bounds = meter.relayed(
                |own, judge| {
                    if request.fewest { Ok(()) } else { judge(own) }
                },
                |meter| self.minimise(optimiser, &mut optimum.subset, &distance, &within, meter),
            )?;
            (goal, optimum.distance) = (within(bounds.best()), Some(bounds));
        }
        if request.fewest && optimum.stop().is_none() {
            let size = |subset: &Subset| subset.len() as u128;
            let at_most = |size| Goal { most: size as usize, ..goal };
            let optimiser =
                Optimiser::new(Sense::Minimise, self.reduce(goal).goal.fewest as u128, ());
            let bounds = self.minimise(optimiser, &mut optimum.subset, &size, &at_most, meter)?;
            (goal, optimum.size) = (at_most(bounds.best()), Some(bounds));
        }
        Ok(Some(Optimum { goal, ..optimum }))
    }

    /// Improves `subset` by its `measure`, which is at most a given value in the goal `at_most`.
    fn minimise(
        &mut self,
        mut optimiser: Optimiser<Subset, u128>,
        subset: &mut Subset,
        measure: &dyn Fn(&Subset) -> u128,
        at_most: &dyn Fn(u128) -> Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Bounds<u128>, Halt> {
        let found = |subset: Subset| {
            let value = measure(&subset);
            Finding::Solution(subset, value)
        };
        let aim = if self.method.is_local() { Aim::Incumbent } else { Aim::Between };
        optimiser.accept(found(subset.clone()), meter);
        let asked = optimiser.run(meter, |optimiser, meter| {
            optimiser.review(self.answered, Subset::clone, meter)?;
            meter.search.tell(Event::Phase("improving"));
            let target = optimiser.target(aim);
            let better = self.find(at_most(target), meter)?;
            Ok(Some(better.map_or_else(|| optimiser.refutation(target, ()), found)))
        });
        let stop = match asked {
            Ok(()) => None,
            Err(Halt::Stopped(stop)) => Some(stop),
            Err(halt) => return Err(halt),
        };
        let (best, bounds) = optimiser.finish(stop).0.expect("it began with a subset");
        *subset = best;
        Ok(bounds)
    }

    /// Whether nothing but `known` meets `goal`, if that is cheap to find out.
    pub(crate) fn is_only(
        &self,
        goal: Goal,
        known: &Subset,
        meter: &mut Meter<'_>,
    ) -> Option<bool> {
        let reduced = self.reduce(goal);
        let (plan, cost) = Plan::cheapest(&reduced, Task::Find);
        let mut sink = |subset| {
            if subset == *known { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let listed =
            meter.quietly(|meter| match auto::trial(&reduced, cost, meter, &mut sink).ok()? {
                None if cost <= GLANCE => plan.list(reduced, meter, &mut sink).ok(),
                listed => listed,
            })?;
        Some(listed == Listed::All)
    }

    /// The nearest sums outside the window of `goal`, if they are cheap to find.
    pub(crate) fn neighbours(&self, goal: Goal, meter: &mut Meter<'_>) -> Option<Neighbours> {
        let mut solver = Solver::new(self.amounts, Method::Auto, Pruning::EveryNode);
        solver.allowance = 2 * GLANCE;
        let below = |gap| Goal { low: goal.low.saturating_sub_unsigned(gap), ..goal };
        let above = |gap| Goal { high: goal.high.saturating_add_unsigned(gap), ..goal };
        meter.quietly(|meter| {
            let below = solver.nearest(goal.low, &below, meter).ok()?;
            Some(Neighbours { below, above: solver.nearest(goal.high, &above, meter).ok()? })
        })
    }

    /// The sum nearest to `edge`, where `within` widens an empty window past that edge.
    fn nearest(
        &mut self,
        edge: i128,
        within: &dyn Fn(u128) -> Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Option<i128>, Halt> {
        let amounts = self.amounts;
        let Some(mut subset) = self.find(within(u128::MAX), meter)? else { return Ok(None) };
        let distance = |subset: &Subset| amounts.sum(subset).abs_diff(edge);
        let optimiser = Optimiser::new(Sense::Minimise, 1, ());
        let bounds = self.minimise(optimiser, &mut subset, &distance, within, meter)?;
        bounds.stop().map_or(Ok(Some(amounts.sum(&subset))), |stop| Err(stop.into()))
    }
}
