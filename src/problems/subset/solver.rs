//! Finding, listing and counting the subsets that meet a goal, by any method.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::dynamic::{self, Table};
use super::landscape::Flips;
use super::meet::Halves;
use super::plan::{Plan, Task, TooLarge};
use super::reduced::{Obstacle, Reduced};
use super::textbook::Textbook;
use super::tree::BoundedTree;
use super::{Amounts, Goal, Subset, auto};
use crate::search::backtrack::{Listed, Sink};
use crate::search::count::{Counter, OneUnit, TreeCounter};
use crate::search::repair::{Landscape, LeastConflicts, Repair};
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Meter, Method, Restarts, Search, Stats, Stop};

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// One method on one list of amounts, with the account of all the goals that it is given.
pub(crate) struct Solver<'a> {
    pub(super) amounts: &'a Amounts,
    pub(super) method: Method,
    pruning: Pruning,
    pub(super) meter: Meter<'a>,
    /// The cost that `auto` may still spend, or the steps that `repair` may take on a goal.
    pub(super) allowance: u64,
    /// The method that gave the last answer.
    pub(super) answered: Method,
}

impl<'a> Solver<'a> {
    /// For `textbook` the amounts must be positive.
    pub(crate) fn new(
        amounts: &'a Amounts,
        method: Method,
        pruning: Pruning,
        search: &'a Search,
    ) -> Self {
        let meter = Meter::new(search);
        Self { amounts, method, pruning, meter, allowance: u64::MAX, answered: method }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.meter.stats
    }

    pub(crate) fn method(&self) -> Method {
        self.method
    }

    /// Whether `method` can look for `goal` within its limits.
    pub(crate) fn fits(&self, method: Method, goal: Goal) -> bool {
        Plan::of(method, &self.reduce(goal), Task::Find).is_ok()
    }

    pub(crate) fn answered(&self) -> Method {
        self.answered
    }

    pub(crate) fn obstacle(&self, goal: Goal) -> Option<Obstacle> {
        self.reduce(goal).obstacle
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
    pub(crate) fn find(&mut self, goal: Goal) -> Result<Option<Subset>, Halt> {
        self.meter.search.proceed()?;
        if self.method.is_tree() {
            let tree = self.tree(goal);
            return Ok(self.meter.charge(|search| tree.solve(search))?);
        }
        let reduced = self.reduce(goal);
        Ok(match self.method {
            Method::Auto => auto::find(self, &reduced)?,
            _ if reduced.obstacle.is_some() => None,
            Method::Repair => {
                let mut repair = self.repair(reduced);
                let is_solved = repair.run(self.allowance, &mut self.meter)?;
                Some(is_solved.then(|| repair.landscape.solution()).ok_or(Stop::Budget)?)
            }
            method => self.first(Plan::of(method, &reduced, Task::Find)?.0, reduced)?,
        })
    }

    /// Gives `sink` every subset that meets `goal`.
    pub(crate) fn list(&mut self, goal: Goal, sink: &mut Sink<'_, Subset>) -> Result<Listed, Halt> {
        if self.method.is_tree() {
            return Ok(self.list_tree(&self.tree(goal), sink)?);
        }
        let reduced = self.reduce(goal);
        let plan = self.plan_for_all(&reduced, Task::Find)?;
        Ok(self.follow(plan, reduced, sink)?)
    }

    /// The same, in order of size.
    pub(crate) fn list_smallest_first(
        &mut self,
        goal: Goal,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Halt> {
        let Goal { fewest, most, .. } = self.reduce(goal).goal;
        for size in fewest..=most {
            if self.list(Goal { fewest: size, most: size, ..goal }, sink)? == Listed::Enough {
                return Ok(Listed::Enough);
            }
        }
        Ok(Listed::All)
    }

    pub(crate) fn counter(&mut self, goal: Goal) -> Result<Box<dyn Counter>, Halt> {
        let (reduced, search) = (self.reduce(goal), self.meter.search);
        let plan = self.plan_for_all(&reduced, Task::Count)?;
        self.note_answer(plan.method());
        Ok(match plan {
            Plan::Backtrack => {
                Box::new(TreeCounter::new(self.tree(goal), self.answered.name(), search)?)
            }
            Plan::Dynamic(layout) => {
                let count = move |meter: &mut Meter<'_>| dynamic::count(&reduced, &layout, meter);
                Box::new(OneUnit::new("ways to reach each sum", count))
            }
            Plan::MeetInTheMiddle => Box::new(Halves::new(reduced, &mut self.meter)?),
        })
    }

    fn plan_for_all(&self, reduced: &Arc<Reduced>, task: Task) -> Result<Plan, Halt> {
        Ok(match self.method {
            Method::Auto => auto::plan_for_all(reduced, task, self.meter.search)?,
            method => Plan::of(method, reduced, task)?.0,
        })
    }

    /// Fails if `cost` is more than the allowance, unless that is unlimited.
    pub(super) fn spend(&mut self, cost: u64) -> Result<(), Stop> {
        if self.allowance != u64::MAX {
            self.allowance = self.allowance.checked_sub(cost).ok_or(Stop::Budget)?;
        }
        Ok(())
    }

    pub(super) fn note_answer(&mut self, method: Method) {
        if self.method == Method::Auto {
            self.answered = method;
        }
    }

    pub(super) fn repair(&self, reduced: Arc<Reduced>) -> Repair<Flips, LeastConflicts> {
        let search = self.meter.search;
        // A start costs about as much as a step for each item.
        let restarts = search.restarts.unwrap_or(Restarts::Luby(1000 + 4 * reduced.len() as u64));
        Repair::new(Flips::new(reduced), LeastConflicts, search.seed, restarts)
    }

    pub(super) fn first(
        &mut self,
        plan: Plan,
        reduced: Arc<Reduced>,
    ) -> Result<Option<Subset>, Stop> {
        let mut first = None;
        self.follow(plan, reduced, &mut |subset| {
            first = Some(subset);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    pub(super) fn follow(
        &mut self,
        plan: Plan,
        reduced: Arc<Reduced>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Stop> {
        self.note_answer(plan.method());
        let table = match plan {
            Plan::Backtrack => None,
            Plan::Dynamic(layout) => {
                Some(self.meter.apart(|meter| Table::new(&reduced, layout, meter))?)
            }
            Plan::MeetInTheMiddle => {
                return self.meter.apart(|meter| Halves::new(reduced, meter)?.list(meter, sink));
            }
        };
        self.list_tree(&AnyTree::new(BoundedTree::new(reduced, table)), sink)
    }

    fn list_tree(
        &mut self,
        tree: &AnyTree<Subset>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Stop> {
        Ok(self.meter.charge(|search| tree.list(search, sink))?.unwrap_or(Listed::All))
    }
}
