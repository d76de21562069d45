//! From the model that a user states to the flat one that engines search, for every front.
//!
//! Expressions become rules, variables that differ by a constant become one, and those without bounds
//! take them from their rules. What is still open then needs a [`Guess`].

mod aliases;
mod bounds;
mod guess;
mod pigeonholes;
mod post;
mod relaxation;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use guess::{Guess, Reach};

use super::expr::lower;
use super::ranges::Ranges;
use super::rule::{Rule, Variable};
use super::{Body, Model, Var, rule};
use crate::search::optimiser::Sense;
use crate::search::{Halt, Meter, Search};

const LARGEST: i128 = super::LARGEST as i128;

/// A model as rules alone, on variables of its own.
#[derive(Clone)]
pub(super) struct Draft {
    variables: Vec<Variable>,
    /// Whether each came without bounds that the engines can hold.
    is_loose: Vec<bool>,
    rules: Vec<Rule>,
    pub(super) objective: Option<(Var, Sense)>,
    /// What each of the user's variables has become.
    pub(super) views: Arc<[Var]>,
}

impl Draft {
    pub(super) fn new(model: &Model, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let (mut variables, mut rules, mut conditions) =
            (model.variables.clone(), Vec::new(), Vec::new());
        for statement in &model.statements {
            match &statement.body {
                Body::Rule(rule) => rules.push(rule.clone()),
                Body::Condition(condition) => conditions.push(condition),
            }
        }
        let (goal, sense) = model.goal().unzip();
        let goal = lower(&conditions, goal.as_ref(), &mut variables, &mut rules, meter)?;
        let (variables, views) = aliases::merge(variables, &mut rules);
        let mut view = |var: Var| var.seen_through(&views);
        for rule in &mut rules {
            meter.poll()?;
            *rule = rule.map(&mut view);
        }
        let is_loose = |variable: &Variable| {
            variable.domain.bounds().is_some_and(|(low, high)| low < -LARGEST || high > LARGEST)
        };
        let mut draft = Self {
            is_loose: variables.iter().map(is_loose).collect(),
            variables,
            rules,
            objective: goal.map(view).zip(sense),
            views: views[..model.variables.len()].into(),
        };
        draft.derive_bounds(meter)?;
        draft.loosen_large_sums();
        Ok(draft)
    }

    /// Whether some variable has no value left.
    fn is_refuted(&self) -> bool {
        self.variables.iter().any(|variable| variable.domain.bounds().is_none())
    }

    /// Leaves only the solutions whose objective is better than `value`.
    pub(super) fn demand_better_than(&mut self, value: i128) {
        let Some((var, sense)) = self.objective else { return };
        let (open, variable) = (2 * super::ranges::OPEN, &mut self.variables[var.index as usize]);
        let better = match sense {
            Sense::Minimise => Ranges::range(-open, value - 1),
            Sense::Maximise => Ranges::range(value + 1, open),
        };
        variable.domain.intersect(&better, var.offset.into());
    }

    /// The best value that the bounds leave the objective. Without a bound it is the end of the type.
    pub(super) fn objective_bound(&self) -> Option<i128> {
        let (var, sense) = self.objective?;
        let span = rule::span(&self.variables, var);
        Some(match if sense == Sense::Minimise { span.low } else { span.high } {
            end if end.abs() <= i64::MAX.into() => end,
            end => {
                if end < 0 {
                    i128::MIN
                } else {
                    i128::MAX
                }
            }
        })
    }
}

impl Model {
    /// What each variable is in terms of those that a watched search names.
    pub(crate) fn views(&self) -> Option<Arc<[Var]>> {
        Some(Draft::new(self, &mut Meter::new(&Search::new())).ok()?.views)
    }
}
