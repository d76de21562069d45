//! A list of amounts and a target, as the verbs see them.

use std::any::Any;
use std::io::{self, Write};

use super::SubsetSum;
use crate::cli::failure::Failure;
use crate::cli::instance::{
    Claim, Counting, Findings, Found, Identity, Instance, Objective, Reading, Verdict, plain,
};
use crate::cli::problem::Problem;
use crate::formats::ledger::Ledger;
use crate::human::counted;
use crate::problems::subset::{self, Amounts, Goal, Halt, Solver, Subset, Wish};
use crate::search::backtrack::{Listed, Sink};
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Method, Outcome, Report, Search, Stop};

/// The order of `list`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    AsFound,
    SmallestFirst,
}

pub(crate) struct SubsetInstance {
    pub(super) ledger: Ledger,
    pub(super) amounts: Amounts,
    /// How many decimals a sum is shown with, at least.
    pub(super) decimals: u32,
    pub(super) wish: Wish,
    pub(super) pruning: Pruning,
    pub(super) order: Order,
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(stop) => stop.into(),
            Halt::TooLarge(cause) => Self::refused(format!("{cause}; use --method auto")),
        }
    }
}

/// The report of a solver's work, where a stop is an outcome and no failure.
fn found<S>(solver: &Solver<'_>, result: Result<Option<S>, Halt>) -> Result<Found<S>, Failure> {
    let (method, result) = match result {
        Ok(answer) => (solver.answered(), Ok(answer)),
        Err(Halt::Stopped(stop)) => (solver.method(), Err(stop)),
        Err(halt) => return Err(halt.into()),
    };
    Ok(Found::new(method, Report::new(Outcome::of(result), solver.stats())))
}

impl SubsetInstance {
    fn is_positive(&self) -> bool {
        self.wish.target > 0 && self.amounts.values().iter().all(|&value| value > 0)
    }

    fn solver<'a>(&'a self, method: Method, search: &'a Search) -> Result<Solver<'a>, Failure> {
        if method == Method::Textbook && !self.is_positive() {
            return Err(Failure::refused(
                "the textbook tree needs a positive target and positive amounts; use --method backtrack",
            ));
        }
        Ok(Solver::new(&self.amounts, method, self.pruning, search))
    }

    /// What the solutions meet. With an objective, that takes finding the optimum first.
    fn settle(&self, search: &Search) -> Result<(Goal, Option<Objective>), Failure> {
        if !self.wish.closest && !self.wish.fewest {
            return Ok((self.wish.goal(), None));
        }
        let Some(optimum) = self.solver(Method::Auto, search)?.optimise(self.wish)? else {
            return Ok((self.wish.goal(), None));
        };
        optimum
            .stop()
            .map_or_else(|| Ok((optimum.goal, self.objective(&optimum))), |stop| Err(stop.into()))
    }
}

impl Instance for SubsetInstance {
    type Solution = Subset;

    fn describe(&self) -> String {
        format!(
            "{}, target {}",
            counted(self.ledger.rows.len(), "amount"),
            self.money(self.wish.target)
        )
    }

    fn identify(&self, identity: &mut Identity) {
        let halves = |&value: &i128| [value as u64, (value >> 64) as u64];
        identity.add_numbers("amounts", self.amounts.values().iter().flat_map(halves));
        identity.add("target", self.wish.target);
        identity.add("tolerance", self.wish.tolerance);
        identity.add("max-size", self.wish.most.min(self.ledger.rows.len()));
        identity.add("closest", self.wish.closest);
        identity.add("fewest", self.wish.fewest);
        identity.add("no-prune", self.pruning == Pruning::LeavesOnly);
    }

    fn methods(&self) -> Vec<Method> {
        let search = Search::new();
        let solver = Solver::new(&self.amounts, Method::Auto, self.pruning, &search);
        let applies = |&method: &Method| match method {
            Method::Textbook => self.is_positive(),
            _ => solver.fits(method, self.wish.goal()),
        };
        SubsetSum::METHODS.iter().copied().filter(applies).collect()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Subset>, Failure> {
        let mut solver = self.solver(method, search)?;
        let result = solver.optimise(self.wish);
        let mut found = found(&solver, result.clone().map(|optimum| Some(optimum?.subset)))?;
        // Only `auto` looks further, so that the other methods can be timed for what they are.
        let looker = (method == Method::Auto)
            .then(|| Solver::new(&self.amounts, method, self.pruning, search));
        match result {
            Ok(Some(optimum)) => {
                let looker = looker.filter(|_| optimum.stop().is_none());
                let is_only =
                    looker.and_then(|mut looker| looker.is_only(optimum.goal, &optimum.subset));
                found.objective = self.objective(&optimum);
                found.findings = self.about_match(&optimum.subset, is_only);
            }
            Ok(None) => {
                found.reason = Some(self.why_none(solver.obstacle(self.wish.goal())));
                found.findings = self.about_neighbours(
                    looker.and_then(|mut looker| looker.neighbours(self.wish.goal())),
                );
            }
            Err(_) => {}
        }
        Ok(found)
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Subset>, Failure> {
        Ok(self.solver(method, search)?.tree(self.settle(search)?.0))
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        let mut solver = self.solver(method, search)?;
        let (goal, objective) = self.settle(search)?;
        let counter = solver.counter(goal)?;
        Ok(Counting {
            method: solver.answered(),
            counter,
            objective,
            findings: Findings::default(),
        })
    }

    fn list(
        &self,
        method: Method,
        search: &Search,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Found<Listed>, Failure> {
        let mut solver = self.solver(method, search)?;
        let (goal, objective) = self.settle(search)?;
        let listed = match self.order {
            Order::AsFound => solver.list(goal, sink),
            Order::SmallestFirst => solver.list_smallest_first(goal, sink),
        };
        Ok(Found { objective, ..found(&solver, listed.map(Some))? })
    }

    fn check(&self, subset: &Subset, _search: &Search) -> Result<Verdict, Stop> {
        let verdict = subset::check(self.amounts.values(), self.wish.goal(), subset);
        Ok(verdict.map_err(|violation| self.explain(violation, subset)))
    }

    /// A typed list may be of amounts, labels or item numbers. The first reading that holds is taken.
    fn read_solution(&self, claim: &Claim<'_>) -> Result<Reading<Subset>, Failure> {
        let mut readings = self.ledger.read_matched(&claim.text(self.ledger.rows.len())?)?;
        let is_typed = readings.len() > 1;
        readings
            .iter_mut()
            .flat_map(|reading| &mut reading.items)
            .for_each(|items| items.sort_unstable());
        let is_wrong = |items: &Subset| self.check(items, claim.search) != Ok(Ok(()));
        readings.sort_by_key(|reading| reading.items.as_ref().map(is_wrong).map_err(drop));
        let reading = readings.swap_remove(0);
        let subset = match reading.items {
            Ok(subset) => subset,
            Err(violation) => return Ok(Reading::Judged(Err(violation))),
        };
        if is_typed {
            claim.printer.note(format_args!("the solution is read as a list of {}", reading.kind));
        }
        if !is_wrong(&subset)
            && let (goal, Some(Objective { best, unit, .. })) = self.settle(claim.search)?
            && subset::check(self.amounts.values(), goal, &subset).is_err()
        {
            let best = plain(&best);
            return Ok(Reading::Judged(Err(format!("there is a better subset ({unit}: {best})"))));
        }
        Ok(Reading::Solution(subset))
    }

    fn write_line(&self, subset: &Subset, out: &mut dyn Write) -> io::Result<()> {
        self.ledger.write_terms(subset, out)?;
        write!(out, " = {}", self.money(self.amounts.sum(subset)))
    }

    fn write_file(&self, subset: &Subset, out: &mut dyn Write) -> io::Result<()> {
        self.ledger.write_csv(subset, out)
    }

    fn write_json(&self, subset: &Subset, out: &mut dyn Write) -> io::Result<()> {
        self.ledger.write_json(subset, out)
    }

    fn draw(&self, subset: &Subset, width: usize) -> Option<String> {
        Some(self.table(subset, width))
    }

    fn sketch(&self, state: &dyn Any, width: usize) -> Option<String> {
        let subset = state.downcast_ref::<Subset>()?;
        let terms: Vec<String> = subset
            .iter()
            .take(width)
            .map(|&item| self.ledger.rows[item as usize].amount.to_string())
            .collect();
        let line = format!("{} = {}", self.money(self.amounts.sum(subset)), terms.join(" + "));
        Some(format!("{}\n", console::truncate_str(&line, width, "…")))
    }
}
