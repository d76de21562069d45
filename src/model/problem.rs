//! A model as the verbs see it.

use super::expr::Tape;
use super::{Assignment, Literal, Model, Statement};
use crate::error::Error;
use crate::search::backtrack::{Listed, Sink};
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
        let conditions = self.statements.iter().filter_map(|statement| match statement {
            Statement::Condition(condition) => Some(condition.as_expr()),
            Statement::Rule(_) => None,
        });
        let objective = self.objective.as_ref().map(|(objective, _)| objective);
        let mut results = Tape::new(&mut conditions.chain(objective)).evaluate(values).into_iter();
        let broken = self.statements.iter().position(|statement| match statement {
            Statement::Condition(_) => results.next() != Some(Some(1)),
            Statement::Rule(rule) => !rule.holds(values),
        });
        let lacks_objective =
            || (results.next() == Some(None)).then(|| "the objective is undefined".into());
        broken.map(|number| self.breach(number)).or_else(lacks_objective)
    }

    /// Says that the constraint with this number, from 0, does not hold.
    pub(super) fn breach(&self, number: usize) -> String {
        let label = self.labels.iter().rfind(|(first, _)| *first <= number);
        let label = label
            .map_or_else(|| format!("constraint {}", number + 1), |(_, label)| label.to_string());
        let kind = match &self.statements[number] {
            Statement::Condition(condition) => condition.name(),
            Statement::Rule(rule) => rule.name(),
        };
        format!("{label}, which is {kind}, does not hold")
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
        self.solve_widening(method, meter)
    }

    fn at_optimum(&self, meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        let Some((objective, _)) = &self.objective else { return Ok(None) };
        let mut held = Self { on_improvement: None, ..self.clone() };
        let answer = held.solve(Method::Auto, meter)?;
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
            None => held.add(objective.clone().among(best)),
        }
        held.objective = None;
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
