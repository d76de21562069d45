//! Those of some tasks that are present follow one another.

use std::sync::Arc;

use super::{Disjunctive, MOST_PAIRED};
use crate::model::constraint::Constraint;
use crate::model::constraints::definition::{Definition, Plain};
use crate::model::constraints::flat::{Flat, Readings};
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::propagate::reasoning::Signed;
use crate::model::var::{Literal, Var};

/// Its scope is the start and the duration of each task, and a 0 or a 1 for whether it is present.
pub(crate) struct OptionalTasks;

impl Definition for OptionalTasks {
    fn name(&self) -> &'static str {
        Disjunctive.name()
    }

    fn holds(&self, own: &[i64]) -> bool {
        let tasks: &[[i64; 3]] = own.as_chunks().0;
        let present = tasks.iter().filter(|task| task[2] == 1).flat_map(|task| &task[..2]);
        tasks.iter().all(|task| task[1] >= 0)
            && Disjunctive.holds(&Vec::from_iter(present.copied()))
    }

    /// A present task takes the whole of a capacity of 1. That says all but where a task may last no time.
    fn post(&self, plain: Plain, flat: &mut Flat) {
        let tasks: &[[Var; 3]] = plain.scope.as_chunks().0;
        flat.cumulative(plain.scope.iter().copied().chain([Var::from(1)]).collect());
        let is_instant =
            Vec::from_iter(tasks.iter().map(|task| *flat.bounds(task[1]).start() <= 0));
        for (own, &task) in tasks.iter().enumerate().filter(|&(own, _)| is_instant[own]) {
            if !flat.may_go_on() {
                return;
            }
            for (_, &other) in
                tasks.iter().enumerate().filter(|&(it, _)| it < own || !is_instant[it])
            {
                flat.order(&orders(task, other), &[task, other].map(|it| !Literal::from(it[2])));
            }
        }
        if tasks.len() <= MOST_PAIRED {
            let explained = Some(Arc::new(Pairs(plain.scope.clone())) as _);
            flat.post(Readings { violation: None, explained, ..plain.into() });
        }
    }

    fn adds_up(&self) -> bool {
        true
    }
}

/// In each, a start plus a duration is at most the other start.
fn orders([start, duration, _]: [Var; 3], [other, length, _]: [Var; 3]) -> [[Var; 3]; 2] {
    [[start, duration, other], [other, length, start]]
}

/// A proof branches on the order of two tasks, and not on every time.
struct Pairs(Vec<Var>);

impl Constraint for Pairs {
    fn name(&self) -> &'static str {
        OptionalTasks.name()
    }

    fn scope(&self) -> &[Var] {
        &self.0
    }
}

impl Explained for Pairs {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let tasks = self.0.as_chunks().0;
        for (place, &task) in tasks.iter().enumerate() {
            for &other in &tasks[..place] {
                let mut ways = Vec::from([task, other].map(|it| Signed::from(it[2]).at_most(0)));
                for [start, duration, next] in orders(task, other) {
                    ways.push(formula.precedence(start, duration, next)?);
                }
                formula.plain_clause(ways)?;
            }
        }
        Ok(())
    }
}
