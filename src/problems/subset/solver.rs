//! Finding, listing and counting the subsets that meet a goal, by any method.

use std::sync::Arc;

use super::landscape::Flips;
use super::meet::Halves;
use super::plan::{Plan, Task};
use super::reduced::Reduced;
use super::textbook::Textbook;
use super::tree::BoundedTree;
use super::{Amounts, Goal, Subset, auto, dynamic};
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, OneUnit, TreeCounter};
use crate::search::portfolio::Verdict;
use crate::search::repair::Landscape;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Halt, Meter, Method, Stop};
use crate::verbs::{Answer, Uniformity, samples};

/// One method on one list of amounts.
pub(crate) struct Solver<'a> {
    pub(super) amounts: &'a Amounts,
    pub(super) method: Method,
    pruning: Pruning,
    /// The cost that `auto` may still spend, or the steps that `repair` may take on a goal.
    pub(super) allowance: u64,
    /// The method that gave the last answer.
    pub(super) answered: Method,
}

impl<'a> Solver<'a> {
    /// For `textbook` the amounts must be positive.
    pub(crate) fn new(amounts: &'a Amounts, method: Method, pruning: Pruning) -> Self {
        Self { amounts, method, pruning, allowance: u64::MAX, answered: method }
    }

    /// Whether `method` can look for `goal` within its limits.
    pub(crate) fn fits(&self, method: Method, goal: Goal) -> bool {
        Plan::of(method, &self.reduce(goal), Task::Find).is_ok()
    }

    pub(super) fn reduce(&self, goal: Goal) -> Arc<Reduced> {
        Arc::new(Reduced::new(self.amounts.descending(), goal))
    }

    /// The tree of `textbook`, or else that of `backtrack`.
    pub(crate) fn tree(&self, goal: Goal) -> AnyTree<Subset> {
        match self.method {
            Method::Textbook => AnyTree::new(Textbook::new(self.amounts, goal, self.pruning)),
            _ => AnyTree::new(
                BoundedTree::new(self.reduce(goal), None).with_scale(self.amounts.scale),
            ),
        }
    }

    /// A subset that meets `goal`, or `None` for a proof that none does.
    pub(crate) fn find(
        &mut self,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Subset>, Halt> {
        meter.search.proceed()?;
        if self.method.is_tree() {
            let tree = self.tree(goal);
            return Ok(meter.charge(|search| tree.solve(search))?);
        }
        let reduced = self.reduce(goal);
        Ok(match self.method {
            Method::Auto => {
                let Verdict { method, solution } =
                    auto::find(&reduced, &mut self.allowance, meter)?;
                self.answered = method;
                solution
            }
            _ if reduced.obstacle.is_some() => None,
            Method::Repair => {
                let mut repair = Flips::repair(reduced, meter.search);
                let is_solved = repair.run(self.allowance, meter)?;
                Some(is_solved.then(|| repair.landscape.solution()).ok_or(Stop::Budget)?)
            }
            method => Plan::of(method, &reduced, Task::Find)?.0.first(reduced, meter)?.solution,
        })
    }

    /// Gives `sink` every subset that meets `goal`.
    pub(crate) fn list(
        &mut self,
        goal: Goal,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Halt> {
        if self.method.is_tree() {
            let tree = self.tree(goal);
            return Ok(meter.charge(|search| tree.list(search, sink))?.unwrap_or(Listed::All));
        }
        let reduced = self.reduce(goal);
        Ok(self.plan_for_all(&reduced, Task::Find, meter)?.list(reduced, meter, sink)?)
    }

    /// The same, in order of size.
    pub(crate) fn list_smallest_first(
        &mut self,
        goal: Goal,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Halt> {
        let Goal { fewest, most, .. } = self.reduce(goal).goal;
        for size in fewest..=most {
            if self.list(Goal { fewest: size, most: size, ..goal }, meter, sink)? == Listed::Enough
            {
                return Ok(Listed::Enough);
            }
        }
        Ok(Listed::All)
    }

    pub(crate) fn counter(
        &mut self,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Counter>, Halt> {
        let reduced = self.reduce(goal);
        let plan = self.plan_for_all(&reduced, Task::Count, meter)?;
        Ok(match plan {
            Plan::Backtrack => {
                Box::new(TreeCounter::new(self.tree(goal), self.answered.name(), meter.search)?)
            }
            Plan::Dynamic(layout) => {
                let count = move |meter: &mut Meter<'_>| dynamic::count(&reduced, &layout, meter);
                Box::new(OneUnit::new("ways to reach each sum", count))
            }
            Plan::MeetInTheMiddle => Box::new(Halves::new(reduced, meter)?),
        })
    }

    /// Gives `sink` uniform subsets that meet `goal`, from the tables of the method that counts them.
    pub(crate) fn sample(
        &mut self,
        goal: Goal,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Answer<Uniformity>, Halt> {
        let reduced = self.reduce(goal);
        let words = reduced.goal.most;
        match self.plan_for_all(&reduced, Task::Count, meter)? {
            Plan::Backtrack => samples::by_rank(&self.tree(goal), count, meter, sink),
            Plan::Dynamic(layout) => {
                samples::batched(self.answered, count, words, meter, sink, &mut |rngs, meter| {
                    Ok(dynamic::draw(&reduced, &layout, rngs, meter)?)
                })
            }
            Plan::MeetInTheMiddle => {
                let halves = Halves::new(reduced, meter)?;
                samples::batched(self.answered, count, words, meter, sink, &mut |rngs, meter| {
                    Ok(halves.draw(rngs, meter)?)
                })
            }
        }
    }

    fn plan_for_all(
        &mut self,
        reduced: &Arc<Reduced>,
        task: Task,
        meter: &Meter<'_>,
    ) -> Result<Plan, Halt> {
        if self.method != Method::Auto {
            return Ok(Plan::of(self.method, reduced, task)?.0);
        }
        let plan = auto::plan_for_all(reduced, task, meter.search)?;
        self.answered = plan.method();
        Ok(plan)
    }
}
