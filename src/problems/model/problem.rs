//! A model as the verbs see it.

use super::landscape::ModelLandscape;
use super::network::Network;
use super::solve::solve;
use super::tree::ModelTree;
use super::{Assignment, Model};
use crate::error::{Error, Halt};

use crate::problem::{Answer, Bounds, Problem, Solvable, VerbKind, Verdict};
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Search, Stop};

impl Model {
    /// The first thing that is wrong with some values, by the definitions alone.
    pub(super) fn violation(&self, values: &[i64]) -> Option<String> {
        if values.len() != self.bounds.len() {
            return Some("the values are those of another model".into());
        }
        if let Some(index) = self
            .bounds
            .iter()
            .zip(values)
            .position(|(&(low, high), value)| !(low..=high).contains(value))
        {
            return Some(format!("variable {index} cannot be {}", values[index]));
        }
        let number = self.constraints.iter().position(|constraint| !constraint.holds(values))?;
        Some(self.breach(number))
    }

    /// Says that the constraint with this number, from 0, does not hold.
    pub(super) fn breach(&self, number: usize) -> String {
        let label = self.labels.iter().rfind(|(first, _)| *first <= number);
        let label = label
            .map_or_else(|| format!("constraint {}", number + 1), |(_, label)| label.to_string());
        format!("{label}, which is {}, does not hold", self.constraints[number].name())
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
        let Some(root) = Network::root(self, meter.search)? else {
            return Ok(Answer::none(method, "propagation leaves a variable without a value"));
        };
        if method == Method::Repair && self.objective.is_none() && self.on_improvement.is_none() {
            let result = ModelLandscape::repair(self, &root, meter.search).conclude(meter);
            return Ok(Answer::local(method, result).map(|values| self.assignment(values)));
        }
        solve(self, &root, method, meter)
    }

    fn at_optimum(&self, meter: &mut Meter<'_>) -> Result<Option<(Self, Bounds)>, Halt> {
        let Some((var, _)) = self.objective else { return Ok(None) };
        let mut held = Self { on_improvement: None, ..self.clone() };
        let Some(bounds) = held.solve(Method::Auto, meter)?.bounds else { return Ok(None) };
        if !bounds.optimal {
            return Err(bounds.stop.unwrap_or(Stop::Budget).into());
        }
        held.restrict(var, bounds.best as i64..=bounds.best as i64);
        held.objective = None;
        Ok(Some((held, bounds)))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Assignment>, Halt> {
        Ok(AnyTree::new(ModelTree::new(self, search)?))
    }

    fn check(&self, solution: &Assignment, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.violation(&solution.values).map_or(Ok(()), Err))
    }
}
