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
use crate::problems::subset::{self, Amounts, Goal, Halt, Request, Solver, Subset};
use crate::search::backtrack::{Listed, Sink};
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Meter, Method, Search, Stop};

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
    pub(super) request: Request,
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
fn found<S>(
    solver: &Solver<'_>,
    asked: Method,
    meter: &Meter<'_>,
    result: Result<Option<S>, Halt>,
) -> Result<Found<S>, Failure> {
    let (method, result) = match result {
        Ok(answer) => (solver.answered(), Ok(answer)),
        Err(Halt::Stopped(stop)) => (asked, Err(stop)),
        Err(halt) => return Err(halt.into()),
    };
    Ok(Found::new(method, meter.report(result)))
}

impl SubsetInstance {
    fn is_positive(&self) -> bool {
        self.request.target > 0 && self.amounts.values().iter().all(|&value| value > 0)
    }

    fn solver(&self, method: Method) -> Result<Solver<'_>, Failure> {
        if method == Method::Textbook && !self.is_positive() {
            return Err(Failure::refused(
                "the textbook tree needs a positive target and positive amounts; use --method backtrack",
            ));
        }
        Ok(Solver::new(&self.amounts, method, self.pruning))
    }

    /// What the solutions meet. With an objective, that takes finding the optimum first.
    fn settle(&self, meter: &mut Meter<'_>) -> Result<(Goal, Option<Objective>), Failure> {
        let optimum = subset::proved_optimum(&self.amounts, self.request, meter)?;
        Ok(optimum.map_or((self.request.goal(), None), |optimum| {
            (optimum.goal, self.objective(&optimum))
        }))
    }
}

impl Instance for SubsetInstance {
    type Solution = Subset;

    fn describe(&self) -> String {
        format!(
            "{}, target {}",
            counted(self.ledger.rows.len(), "amount"),
            self.money(self.request.target)
        )
    }

    fn identify(&self, identity: &mut Identity) {
        let halves = |&value: &i128| [value as u64, (value >> 64) as u64];
        identity.add_numbers("amounts", self.amounts.values().iter().flat_map(halves));
        identity.add("target", self.request.target);
        identity.add("tolerance", self.request.tolerance);
        identity.add("max-size", self.request.most.min(self.ledger.rows.len()));
        identity.add("closest", self.request.closest);
        identity.add("fewest", self.request.fewest);
        identity.add("no-prune", self.pruning == Pruning::LeavesOnly);
    }

    fn methods(&self) -> Vec<Method> {
        let solver = Solver::new(&self.amounts, Method::Auto, self.pruning);
        let applies = |&method: &Method| match method {
            Method::Textbook => self.is_positive(),
            _ => solver.fits(method, self.request.goal()),
        };
        SubsetSum::METHODS.iter().copied().filter(applies).collect()
    }

    fn solve(&self, method: Method, search: &Search) -> Result<Found<Subset>, Failure> {
        let (mut solver, meter) = (self.solver(method)?, &mut Meter::new(search));
        let result = solver.optimise(self.request, meter);
        let mut found =
            found(&solver, method, meter, result.clone().map(|optimum| Some(optimum?.subset)))?;
        // Only `auto` looks further, so that the other methods can be timed for what they are.
        let looks = method == Method::Auto;
        match result {
            Ok(Some(optimum)) => {
                let is_only = (looks && optimum.stop().is_none())
                    .then(|| solver.is_only(optimum.goal, &optimum.subset, meter));
                found.objective = self.objective(&optimum);
                found.findings = self.about_match(&optimum.subset, is_only.flatten());
            }
            Ok(None) => {
                found.reason = Some(self.why_none(solver.obstacle(self.request.goal())));
                let neighbours = looks.then(|| solver.neighbours(self.request.goal(), meter));
                found.findings = self.about_neighbours(neighbours.flatten());
            }
            Err(_) => {}
        }
        found.report.stats = meter.stats;
        Ok(found)
    }

    fn tree(&self, method: Method, search: &Search) -> Result<AnyTree<Subset>, Failure> {
        Ok(self.solver(method)?.tree(self.settle(&mut Meter::new(search))?.0))
    }

    fn counter(&self, method: Method, search: &Search) -> Result<Counting<'_>, Failure> {
        let (mut solver, meter) = (self.solver(method)?, &mut Meter::new(search));
        let (goal, objective) = self.settle(meter)?;
        let counter = solver.counter(goal, meter)?;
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
        let (mut solver, meter) = (self.solver(method)?, &mut Meter::new(search));
        let (goal, objective) = self.settle(meter)?;
        let listed = match self.order {
            Order::AsFound => solver.list(goal, meter, sink),
            Order::SmallestFirst => solver.list_smallest_first(goal, meter, sink),
        };
        Ok(Found { objective, ..found(&solver, method, meter, listed.map(Some))? })
    }

    fn check(&self, subset: &Subset, _search: &Search) -> Result<Verdict, Stop> {
        let verdict = subset::check(self.amounts.values(), self.request.goal(), subset);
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
            && let (goal, Some(Objective { best, unit, .. })) =
                self.settle(&mut Meter::new(claim.search))?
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
