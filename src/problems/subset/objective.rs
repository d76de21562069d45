//! Questions that take a series of goals: the closest sum, the fewest items, and what else is near.

use std::ops::ControlFlow;

use super::plan::{Plan, Task};
use super::{Goal, Halt, Solver, Subset, auto};
use crate::search::backtrack::Listed;
use crate::search::{Event, Method, Stop};

/// The cost that a side question may take: about a third of a second.
const GLANCE: u64 = 300_000_000;
/// Local search cannot prove an optimum, so it gives up after this many steps without a better subset.
const PATIENCE: u64 = 200_000;

/// What the user asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wish {
    pub(crate) target: i128,
    pub(crate) tolerance: u128,
    pub(crate) most: usize,
    /// Only the sums nearest to the target will do.
    pub(crate) closest: bool,
    /// Of those, only the smallest subsets will do.
    pub(crate) fewest: bool,
}

impl Wish {
    /// What any solution must meet, whether it is the best or not.
    pub(crate) fn goal(&self) -> Goal {
        Goal::near(self.target, self.tolerance, self.most)
    }
}

/// Where the minimising of one measure got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Minimum {
    pub(crate) best: u128,
    pub(crate) bound: u128,
    /// What ended the search before the two met.
    pub(crate) stop: Option<Stop>,
}

/// The best subset that was found.
#[derive(Clone, Debug)]
pub(crate) struct Optimum {
    pub(crate) subset: Subset,
    /// What the subsets that are just as good meet.
    pub(crate) goal: Goal,
    pub(crate) distance: Option<Minimum>,
    /// It is not sought unless the distance is settled.
    pub(crate) size: Option<Minimum>,
}

impl Optimum {
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.size.or(self.distance)?.stop
    }
}

/// The sums on either side of a window, where there are any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neighbours {
    pub(crate) below: Option<i128>,
    pub(crate) above: Option<i128>,
}

impl Solver<'_> {
    /// A subset that meets `wish`, or the best so far if a limit comes first.
    pub(crate) fn optimise(&mut self, wish: Wish) -> Result<Option<Optimum>, Halt> {
        let (amounts, mut goal) = (self.amounts, wish.goal());
        let distance = |subset: &Subset| amounts.sum(subset).abs_diff(wish.target);
        let singles = (0..amounts.values().len() as u32).map(|item| vec![item]);
        let single = wish.closest.then(|| singles.min_by_key(distance)).flatten();
        let first = match single.filter(|single| goal.is_met(amounts.sum(single), 1)) {
            None => self.find(goal)?,
            single => single,
        };
        let Some(subset) = first else { return Ok(None) };
        if self.method == Method::Repair {
            self.allowance = PATIENCE;
        }
        let mut optimum = Optimum { subset, goal, distance: None, size: None };
        if wish.closest {
            let within = |distance| Goal::near(wish.target, distance, wish.most);
            let minimum = self.minimise(&mut optimum.subset, 0, distance, within)?;
            (goal, optimum.distance) = (within(minimum.best), Some(minimum));
        }
        if wish.fewest && optimum.stop().is_none() {
            let at_most = |size| Goal { most: size as usize, ..goal };
            let bound = self.reduce(goal).goal.fewest as u128;
            let minimum =
                self.minimise(&mut optimum.subset, bound, |subset| subset.len() as u128, at_most)?;
            (goal, optimum.size) = (at_most(minimum.best), Some(minimum));
        }
        Ok(Some(Optimum { goal, ..optimum }))
    }

    /// Improves `subset` until its `measure` meets a proved bound.
    ///
    /// Proving that a goal cannot be met is the dear case. So it aims low only while that works,
    /// and after each such proof asks for any improvement at all.
    fn minimise(
        &mut self,
        subset: &mut Subset,
        mut bound: u128,
        measure: impl Fn(&Subset) -> u128,
        at_most: impl Fn(u128) -> Goal,
    ) -> Result<Minimum, Halt> {
        let mut is_bold = true;
        loop {
            let best = measure(subset);
            if best == bound {
                return Ok(Minimum { best, bound, stop: None });
            }
            self.meter.search.tell(Event::Phase("improving"));
            let aim = if is_bold && !self.method.is_local() {
                bound + (best - bound) / 4
            } else {
                best - 1
            };
            match self.find(at_most(aim)) {
                Ok(Some(better)) => (*subset, is_bold) = (better, true),
                Ok(None) => (bound, is_bold) = (aim + 1, false),
                Err(Halt::Stopped(stop)) => return Ok(Minimum { best, bound, stop: Some(stop) }),
                Err(halt) => return Err(halt),
            }
        }
    }

    /// Whether nothing but `known` meets `goal`, if that is cheap to find out.
    pub(crate) fn is_only(&mut self, goal: Goal, known: &Subset) -> Option<bool> {
        let reduced = self.reduce(goal);
        let (plan, cost) = Plan::cheapest(&reduced, Task::Find);
        let mut sink = |subset| {
            if subset == *known { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let listed = match auto::trial(&reduced, cost, self.meter.search, &mut sink).ok()? {
            None if cost <= GLANCE => self.follow(plan, reduced, &mut sink).ok()?,
            listed => listed?,
        };
        Some(listed == Listed::All)
    }

    /// The nearest sums outside the window of `goal`, if they are cheap to find.
    pub(crate) fn neighbours(&mut self, goal: Goal) -> Option<Neighbours> {
        self.allowance = 2 * GLANCE;
        let below = |gap| Goal { low: goal.low.saturating_sub_unsigned(gap), ..goal };
        let above = |gap| Goal { high: goal.high.saturating_add_unsigned(gap), ..goal };
        let (below, above) =
            (self.nearest(goal.low, below).ok()?, self.nearest(goal.high, above).ok()?);
        Some(Neighbours { below, above })
    }

    /// The sum nearest to `edge`, where `within` widens an empty window past that edge.
    fn nearest(&mut self, edge: i128, within: impl Fn(u128) -> Goal) -> Result<Option<i128>, Halt> {
        let amounts = self.amounts;
        let Some(mut subset) = self.find(within(u128::MAX))? else { return Ok(None) };
        let minimum =
            self.minimise(&mut subset, 1, |subset| amounts.sum(subset).abs_diff(edge), within)?;
        minimum.stop.map_or(Ok(Some(amounts.sum(&subset))), |stop| Err(stop.into()))
    }
}
