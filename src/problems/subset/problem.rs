//! A list of amounts and a target, as the verbs see them.

use std::sync::Arc;

use super::objective::proved_optimum;
use super::solver::Solver;
use super::wording::Wording;
use super::{Amounts, Decimal, Goal, Request, Subset, check};
use crate::error::Error;
use crate::human::{counted, grouped};
use crate::message::{Message, Setting};
use crate::search::backtrack::{Listed, Sink};
use crate::search::optimiser::Sense;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{Answer, Bounds, Counting, Detail, Problem, Solvable, Uniformity, Verdict};

pub(crate) const MOST_AMOUNTS: usize = 1_000_000;

/// Some of the amounts, at least one, that add up to a target.
///
/// Amounts are whole numbers, such as cents, and may be negative. A solution is the positions of
/// the chosen ones, from 0 and ascending.
#[derive(Clone, Debug)]
#[must_use]
pub struct SubsetSum {
    pub(crate) amounts: Arc<Amounts>,
    /// How many decimals a sum is shown with, at least.
    decimals: u32,
    target: i128,
    tolerance: Option<u128>,
    most: usize,
    closest: bool,
    fewest: bool,
    /// What the optimal subsets meet, once that is proved.
    optimal: Option<Goal>,
    is_smallest_first: bool,
    pub(crate) pruning: Pruning,
}

impl SubsetSum {
    /// Asks for exactly `target`. There may be a million amounts, whose magnitudes add up within 127 bits.
    pub fn new(amounts: impl IntoIterator<Item: Into<i128>>, target: i128) -> Result<Self, Error> {
        Self::with_decimals(amounts, target, 0)
    }

    /// The same, where the numbers stand for so many `decimals`, as cents do for 2. Only messages differ.
    pub fn with_decimals(
        amounts: impl IntoIterator<Item: Into<i128>>,
        target: i128,
        decimals: u32,
    ) -> Result<Self, Error> {
        if decimals > i128::MAX.ilog10() {
            return Err(Error::refused(format!("{decimals} decimals pass the limit of 128 bits")));
        }
        let decimal = |units| Decimal { units, scale: decimals };
        let amounts: Vec<_> =
            amounts.into_iter().take(MOST_AMOUNTS + 1).map(|units| decimal(units.into())).collect();
        Self::of_decimals(&amounts, decimal(target), None)
    }

    /// The same for numbers with decimals, which are all brought to one scale.
    pub(crate) fn of_decimals(
        amounts: &[Decimal],
        target: Decimal,
        tolerance: Option<Decimal>,
    ) -> Result<Self, Error> {
        if !(1..=MOST_AMOUNTS).contains(&amounts.len()) {
            return Err(Error::refused(format!(
                "there must be from 1 to {} amounts",
                grouped(MOST_AMOUNTS)
            )));
        }
        if tolerance.is_some_and(|tolerance| tolerance.units < 0) {
            return Err(Message::new("a tolerance must not be negative")
                .see(Setting::TOLERANCE)
                .into());
        }
        let decimals = amounts.iter().map(|amount| amount.scale).max().unwrap_or(0);
        let [target, slack] =
            [target, tolerance.unwrap_or_default()].map(|amount| amount.trimmed(0));
        let scale = decimals.max(target.scale).max(slack.scale);
        let too_large = || {
            Error::refused(format!(
                "at {scale} decimals, the target or the amounts together pass the limit of 128 bits"
            ))
        };
        let units = |amount: &Decimal| amount.at_scale(scale).ok_or_else(too_large);
        let amounts = Amounts::new(amounts.iter().map(units).collect::<Result<_, _>>()?);
        Ok(Self {
            amounts: amounts.ok_or_else(too_large)?.with_scale(scale).into(),
            decimals,
            target: units(&target)?,
            tolerance: tolerance.and(Some(units(&slack)?.unsigned_abs())),
            most: usize::MAX,
            closest: false,
            fewest: false,
            optimal: None,
            is_smallest_first: false,
            pruning: Pruning::EveryNode,
        })
    }

    /// Accepts sums up to this far from the target.
    pub fn tolerance(self, tolerance: u128) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Uses at most this many amounts.
    pub fn max_size(self, most: usize) -> Self {
        Self { most, ..self }
    }

    /// Comes as close to the target as possible, within the tolerance if there is one.
    pub fn closest(self) -> Self {
        Self { closest: true, ..self }
    }

    /// Uses as few amounts as possible. Being [closest](Self::closest) comes first.
    pub fn fewest(self) -> Self {
        Self { fewest: true, ..self }
    }

    /// Lists the solutions in order of size.
    pub(crate) fn smallest_first(self) -> Self {
        Self { is_smallest_first: true, ..self }
    }

    pub(crate) fn request(&self) -> Request {
        let Self { target, most, closest, fewest, .. } = *self;
        let tolerance = self.tolerance.unwrap_or(if closest { u128::MAX } else { 0 });
        Request { target, tolerance, most, closest, fewest }
    }

    pub(crate) fn money(&self, units: i128) -> Decimal {
        self.wording().money(units)
    }

    fn goal(&self) -> Goal {
        self.optimal.unwrap_or_else(|| self.request().goal())
    }

    fn wording(&self) -> Wording<'_> {
        Wording { amounts: &self.amounts, request: self.request(), decimals: self.decimals }
    }

    fn is_positive(&self) -> bool {
        self.target > 0 && self.amounts.values().iter().all(|&value| value > 0)
    }

    fn solver(&self, method: Method) -> Result<Solver<'_>, Error> {
        if method == Method::Textbook && !self.is_positive() {
            let words = "the textbook tree needs a positive target and positive amounts";
            return Err(Message::new(words).see(Method::Backtrack.into()).into());
        }
        Ok(Solver::new(&self.amounts, method, self.pruning))
    }
}

impl Problem for SubsetSum {
    type Solution = Vec<u32>;
}

impl Solvable<Subset> for SubsetSum {
    const NAME: &'static str = "subset";
    const METHODS: &'static [Method] = &[
        Method::Repair,
        Method::Backtrack,
        Method::Textbook,
        Method::Dynamic,
        Method::MeetInTheMiddle,
    ];

    fn describe(&self) -> String {
        format!(
            "{}, target {}",
            counted(self.amounts.values().len(), "amount"),
            self.money(self.target)
        )
    }

    fn methods(&self) -> Vec<Method> {
        let solver = Solver::new(&self.amounts, Method::Auto, self.pruning);
        let applies = |&method: &Method| match method {
            Method::Textbook => self.is_positive(),
            _ => solver.fits(method, self.goal()),
        };
        Self::METHODS.iter().copied().filter(applies).collect()
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Subset>, Halt> {
        let (mut solver, wording) = (self.solver(method)?, self.wording());
        // Only `auto` looks further, so that the other methods can be timed for what they are.
        let looks = method == Method::Auto;
        let Some(optimum) = solver.optimise(self.request(), meter)? else {
            let obstacle = solver.reduce(self.goal()).obstacle;
            let lack = match (obstacle, wording.why_none(obstacle)) {
                (Some(_), why) => Answer::none(solver.answered, why),
                (None, why) => {
                    Answer::of(solver.answered, Ok(None)).with([Detail::Shown(why.into())])
                }
            };
            let neighbours = looks.then(|| solver.neighbours(self.goal(), meter));
            return Ok(lack.with(wording.about_neighbours(neighbours.flatten())));
        };
        let is_only = (looks && optimum.stop().is_none())
            .then(|| solver.is_only(optimum.goal, &optimum.subset, meter));
        let (bounds, details) =
            (wording.bounds(&optimum), wording.about_match(&optimum.subset, is_only.flatten()));
        Ok(Answer { bounds, details, ..Answer::solved(solver.answered, optimum.subset) })
    }

    fn sense(&self) -> Option<Sense> {
        (self.closest || self.fewest).then_some(Sense::Minimise)
    }

    fn decimals(&self) -> u32 {
        if self.fewest { 0 } else { self.amounts.scale }
    }

    fn value(&self, subset: &Subset) -> Option<Bounds> {
        self.sense().map(|_| self.wording().value(subset))
    }

    fn at_optimum(&self, meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        let Some(optimum) = proved_optimum(&self.amounts, self.request(), meter)? else {
            return Ok(None);
        };
        let held = Self { optimal: Some(optimum.goal), ..self.clone() };
        Ok(self.wording().bounds(&optimum).map(|bounds| (held, bounds)))
    }

    fn tree(&self, method: Method, _search: &Search) -> Result<AnyTree<Subset>, Halt> {
        Ok(self.solver(method)?.tree(self.goal()))
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        let mut solver = self.solver(method)?;
        let counter = solver.counter(self.goal(), meter)?;
        Ok(Counting { method: solver.answered, counter, details: Vec::new() })
    }

    fn list(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Answer<Listed>, Halt> {
        let mut solver = self.solver(method)?;
        let list = if self.is_smallest_first { Solver::list_smallest_first } else { Solver::list };
        let listed = list(&mut solver, self.goal(), meter, sink)?;
        Ok(Answer::solved(solver.answered, listed))
    }

    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Answer<Uniformity>, Halt> {
        self.solver(Method::Auto)?.sample(self.goal(), count, meter, sink)
    }

    fn check(&self, subset: &Subset, _search: &Search) -> Result<Verdict, Stop> {
        let mut items = subset.clone();
        items.sort_unstable();
        let verdict = check(self.amounts.values(), self.goal(), &items);
        Ok(verdict.map_err(|violation| self.wording().explain(violation, subset)))
    }
}
