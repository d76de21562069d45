//! A model as the verbs see it.

use std::iter::once;

use super::expr::Tape;
use super::{Assignment, Body, Literal, Model, Statement};
use crate::error::Error;
use crate::search::backtrack::{Listed, Sink};
use crate::search::optimiser::Sense;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Outcome, Search, Stop};
use crate::verbs::{Answer, Bounds, Detail, Problem, Solvable, VerbKind, Verdict};

impl Model {
    /// The first thing that is wrong with some values, by the definitions alone.
    pub(super) fn violation(&self, values: &[i64]) -> Option<String> {
        if values.len() != self.variables.len() {
            return Some("the values are those of another model".into());
        }
        let mut domains = self.variables.iter().zip(values);
        if let Some(index) = domains.position(|(own, &value)| !own.domain.contains(value.into())) {
            return Some(match index {
                0 => "a constant is outside its domain".into(),
                _ => format!("variable {index} cannot be {}", values[index]),
            });
        }
        let objective = self.objective.as_ref().map(|(objective, _)| objective);
        let lacks_value = |objective| Tape::new(&mut once(objective)).evaluate(values) == [None];
        match self.breaches(values).next() {
            Some(number) => Some(self.breach(number)),
            None => objective.is_some_and(lacks_value).then(|| "the objective is undefined".into()),
        }
    }

    /// The numbers of the constraints that some values break, from 0.
    pub(super) fn breaches(&self, values: &[i64]) -> impl Iterator<Item = usize> {
        let mut conditions = self.statements.iter().filter_map(|statement| match &statement.body {
            Body::Condition(condition) => Some(condition.as_expr()),
            Body::Rule(_) => None,
        });
        let mut results = Tape::new(&mut conditions).evaluate(values).into_iter();
        (0..self.statements.len()).filter(move |&number| match &self.statements[number].body {
            Body::Condition(_) => results.next() != Some(Some(1)),
            Body::Rule(rule) => !rule.holds(values),
        })
    }

    /// Says that the constraint with this number does not hold.
    pub(super) fn breach(&self, number: usize) -> String {
        let Statement { body, origin } = &self.statements[number];
        let kind = match body {
            Body::Condition(condition) => condition.name(),
            Body::Rule(rule) => rule.name(),
        };
        format!("{}, which is {kind}, does not hold", origin.full_name("constraint", number))
    }
}

impl Problem for Model {
    type Solution = Assignment;
}

impl Solvable<Assignment> for Model {
    const NAME: &'static str = "model";
    const METHODS: &'static [Method] = &[Method::Repair, Method::Backtrack, Method::Sat];

    fn describe(&self) -> String {
        format!("{self:?}")
    }

    fn validate(&self, _verb: VerbKind) -> Result<(), Error> {
        self.mistake.as_ref().map_or(Ok(()), |mistake| Err(Error::refused(mistake)))
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Assignment>, Halt> {
        self.solve_near(|| self.distance(self.counted_start()), method, meter)
    }

    fn sense(&self) -> Option<Sense> {
        let wish = (!self.preferences.is_empty()).then_some(Sense::Minimise);
        self.objective.as_ref().map(|&(_, sense)| sense).or(wish)
    }

    fn value(&self, solution: &Assignment) -> Option<Bounds> {
        Some(Bounds::between(solution.evaluate(self.goal()?.0)?, None, "objective"))
    }

    fn has_start(&self) -> bool {
        self.start.is_some()
    }

    fn changes(&self, solution: &Assignment) -> u64 {
        let others = self.counted_start().filter(|&(var, value)| solution.value(var) != value);
        others.filter(|&(var, _)| self.occurs(var, solution)).count() as u64
    }

    fn broken(&self, solution: &Assignment) -> Vec<String> {
        self.unmet(solution)
    }

    fn alternative(
        &self,
        earlier: &[&Assignment],
        apart: u64,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Assignment>, Halt> {
        let mut rest = self.clone();
        for solution in earlier {
            rest.add(
                self.distance(self.telling(solution)).at_least(apart.min(u32::MAX.into()) as i64),
            );
        }
        // Just far enough from a good solution, there is likely another.
        earlier.first().into_iter().for_each(|&first| rest.start(first));
        rest.solve_near(|| self.distance(self.counted_start()), method, meter)
    }

    fn at_optimum(&self, meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        let Some((objective, _)) = self.goal() else { return Ok(None) };
        let answer = self.solve_from_start(Method::Auto, meter)?;
        let mut held = Self { objective: None, preferences: Vec::new(), ..self.clone() };
        if let Some(excuse) = answer.caveat() {
            return Err(Halt::refused(format!("the optimum is not known, since {excuse}")));
        }
        let bounds = match (answer.outcome, answer.bounds) {
            (_, Some(bounds)) if bounds.optimal => bounds,
            (_, Some(bounds)) => return Err(bounds.stop.unwrap_or(Stop::Budget).into()),
            (Outcome::Stopped(stop), _) => return Err(stop.into()),
            _ => return Ok(None),
        };
        let best = [bounds.best as i64..=bounds.best as i64];
        match objective.as_var() {
            // As a rule it leaves presolve alone, on which the units of stored counts rest.
            Some(var) => held.member_iff(var, best, Literal::TRUE),
            None => held.add(objective.among(best)),
        }
        Ok(Some((held, bounds)))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Assignment>, Halt> {
        match self.enclose(&mut Meter::new(search))? {
            (flat, None) => Ok(AnyTree::new(flat.tree(search)?)),
            (_, Some(excuse)) => {
                Err(Halt::refused(format!("not all solutions are within reach, since {excuse}")))
            }
        }
    }

    /// Solutions that may go on without end are still listed, but the list is never whole.
    fn list(
        &self,
        _method: Method,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Assignment>,
    ) -> Result<Answer<Listed>, Halt> {
        let (flat, excuse) = self.enclose(meter)?;
        let tree = AnyTree::new(flat.tree(meter.search)?);
        Ok(match (meter.charge(|search| tree.list(search, sink)), excuse) {
            (Ok(Some(Listed::All) | None), Some(excuse)) => {
                Answer::of(Method::Backtrack, Err(Stop::Range)).with([Detail::Caveat(excuse)])
            }
            (listed, _) => Answer::of(Method::Backtrack, listed),
        })
    }

    fn check(&self, solution: &Assignment, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.violation(&solution.values).map_or(Ok(()), Err))
    }
}
