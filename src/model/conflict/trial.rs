//! Whether some of a model's constraints can hold together, by the portfolio that solves any model.

use std::collections::{BTreeSet, HashMap};

use super::shrink::Verdict;
use crate::error::Error;
use crate::model::origin::Origin;
use crate::model::rule::{Rule, Truth};
use crate::model::{Assignment, Body, Model, Var};
use crate::search::{Budget, Halt, Meter, Method, Outcome, Stats, Stop};
use crate::verbs::{Answer, Solvable};

/// The least work of a trial, in steps and in nodes, and a tenth of it in clauses.
const LEAST_WORK: u64 = 20_000;
/// A trial gets so many times the work of the first proof, and as many times more with each growth of patience.
const GROWTH: u64 = 4;
/// So many members are worth a search for a core.
const FEWEST_FOR_A_CORE: usize = 5;

pub(super) struct Trials<'a> {
    /// It has no goal.
    model: &'a Model,
    /// The model with only what belongs to its declarations.
    given: Model,
    given_numbers: Vec<usize>,
    /// For a variable, the constraints that define it.
    definitions: HashMap<u32, Vec<usize>>,
    /// The work that it took to refute the whole model.
    proof: Stats,
    /// The last solution, from which the next is seldom far.
    witness: Option<Assignment>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(model: &'a Model, proof: Stats) -> Self {
        let (mut given_numbers, mut definitions) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (number, statement) in model.statements.iter().enumerate() {
            match statement.origin {
                Origin::Given => given_numbers.push(number),
                Origin::Defines(_, index) => definitions.entry(index).or_default().push(number),
                Origin::Line(_) | Origin::Labelled(..) => {}
            }
        }
        let given = Model { statements: Vec::new(), ..model.clone() };
        Self { model, given, given_numbers, definitions, proof, witness: None }
    }

    /// These constraints and the definitions of the variables that they use, in order.
    fn with_definitions(&self, numbers: impl Iterator<Item = usize>) -> Vec<usize> {
        let (mut waiting, mut taken) = (Vec::from_iter(numbers), BTreeSet::new());
        waiting.extend(&self.given_numbers);
        while let Some(number) = waiting.pop() {
            if taken.insert(number)
                && !self.definitions.is_empty()
                && let Body::Rule(rule) = &self.model.statements[number].body
            {
                rule.for_each_var(&mut |var| {
                    waiting.extend(self.definitions.get(&var.index).into_iter().flatten())
                });
            }
        }
        taken.into_iter().collect()
    }

    fn part(&self, numbers: &[usize]) -> Model {
        let statements = numbers.iter().map(|&it| self.model.statements[it].clone()).collect();
        let mut part = Model { statements, ..self.given.clone() };
        self.witness.iter().for_each(|witness| part.start(witness));
        part
    }

    /// The order in which to leave out `groups`, where `others` stay. First go all that one proof has done without.
    pub(super) fn runs(
        &self,
        groups: &[Vec<usize>],
        others: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let all = Vec::from_iter(0..groups.len());
        if groups.len() < FEWEST_FOR_A_CORE {
            return Ok(vec![all]);
        }
        let numbers = self.with_definitions(groups.iter().flatten().chain(others).copied());
        let (mut model, mut is_whole) = (self.part(&numbers), vec![true; groups.len()]);
        let switches = model.int_vars(groups.len(), 0..=1);
        for (group, own) in groups.iter().enumerate() {
            for place in own.iter().filter_map(|number| numbers.binary_search(number).ok()) {
                is_whole[group] &= model.statements[place].body.depend_on(switches[group]);
            }
        }
        model.start = None;
        let conflicts = self.proof.clauses.saturating_mul(GROWTH).max(LEAST_WORK / 10);
        let mut core = match model.core(&switches, conflicts, meter) {
            Ok(Some(core)) => core,
            Err(Halt::Failed(error @ Error::Bug(_))) => return Err(error),
            Ok(None) | Err(_) => return Ok(vec![all]),
        };
        core.sort_unstable();

        let spare = all.into_iter().filter(|group| core.binary_search(group).is_err());
        let (unused, unsure) = spare.partition(|&group| is_whole[group]);
        Ok(core.iter().rev().map(|&group| vec![group]).chain([unsure, unused]).collect())
    }

    /// Tests the `kept` ones among `groups` of constraints, without those `omitted`.
    pub(super) fn test(
        &mut self,
        groups: &[Vec<usize>],
        (kept, omitted): (&[usize], &[usize]),
        patience: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Halt> {
        let numbers = self.with_definitions(kept.iter().flat_map(|&group| &groups[group]).copied());
        let part = self.part(&numbers);
        let solution = match part.attempt(self.proof, patience, meter)? {
            Ok(solution) => solution,
            Err(verdict) => return Ok(verdict),
        };
        if omitted.len() == 1 {
            self.witness = Some(solution);
            return Ok(Verdict::Holds(None));
        }
        let breaches = BTreeSet::from_iter(self.model.breaches(&solution.values));
        let is_broken =
            |group: &&usize| groups[**group].iter().any(|number| breaches.contains(number));
        let mut broken = omitted.iter().filter(is_broken).copied();
        // A constraint may only seem to hold, where a definition that it needs was left out.
        let is_trusted = breaches
            .iter()
            .all(|&it| !matches!(self.model.statements[it].origin, Origin::Defines(..)));
        let only = broken.next().filter(|_| broken.next().is_none() && is_trusted);
        self.witness = Some(solution);
        Ok(Verdict::Holds(only))
    }
}

impl Body {
    /// Makes it hold only where `switch` is 1, and says whether it could. A global constraint would lose its strength.
    fn depend_on(&mut self, switch: Var) -> bool {
        match self {
            Self::Condition(own) if !own.as_expr().is_global() => {
                *own = switch.equals(1).implies(own.clone());
            }
            Self::Rule(Rule::Test(_, truth @ Truth::Always)) => *truth = Truth::If(switch.into()),
            _ => return false,
        }
        true
    }
}

impl Model {
    /// A checked solution, or what a search has shown instead with some times the work of a `proof`.
    pub(crate) fn attempt(
        &self,
        proof: Stats,
        patience: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Assignment, Verdict>, Halt> {
        meter.search.proceed()?;
        let (Budget { steps, nodes, clauses }, times) =
            (meter.remaining().budget, GROWTH.saturating_pow(patience));
        let more =
            |spent: u64, least: u64| spent.saturating_mul(GROWTH).max(least).saturating_mul(times);
        let budget = Budget {
            steps: more(proof.steps, LEAST_WORK),
            nodes: more(proof.nodes, LEAST_WORK),
            clauses: more(proof.clauses, LEAST_WORK / 10),
        };
        let is_last = steps < budget.steps || nodes < budget.nodes || clauses < budget.clauses;
        Ok(Err(match meter.capped(budget, |meter| self.decide(meter)) {
            Ok(Answer { outcome: Outcome::Solved(solution), .. }) => return Ok(Ok(solution)),
            Ok(Answer { outcome: Outcome::NoSolution, .. }) => Verdict::Conflict,
            Ok(Answer { outcome: Outcome::Stopped(Stop::Budget), .. }) if !is_last => {
                Verdict::Undecided
            }
            // Without some constraints, variables may have lost the bounds that kept them within the limits.
            Ok(Answer { outcome: Outcome::Stopped(Stop::Range), .. })
            | Err(Halt::Failed(Error::Refused(_))) => Verdict::Undecidable,
            Ok(Answer { outcome: Outcome::Stopped(stop), .. }) => return Err(stop.into()),
            Err(halt) => return Err(halt),
        }))
    }

    /// Any solution, checked, whatever the caller aims at.
    pub(super) fn decide(&self, meter: &mut Meter<'_>) -> Result<Answer<Assignment>, Halt> {
        let answer = meter.quietly(|meter| self.solve_from_start(Method::Auto, meter))?;
        if let Outcome::Solved(solution) = &answer.outcome {
            self.check(solution, meter.search)?
                .map_err(|violation| Error::rejected(answer.method, violation))?;
        }
        Ok(answer)
    }
}
