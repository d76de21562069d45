//! Tasks follow one another, in any order.

pub(crate) mod optional;
pub(super) mod windows;

use self::windows::{EdgeFinder, MOST_COMPARED, Precedences};
use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::learning::rules::Tier;
use crate::model::limits::LARGEST;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Task, Violation};
use crate::model::operation::Relation;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Reasoning, Status};
use crate::model::propagate::reasoning::{Reasoner, Unexplained};
use crate::model::propagate::store::{Change, Store};
use crate::model::var::{Literal, Var};

/// Up to so many tasks, each pair has literals for its order. A proof branches on those, and not on every time.
pub(super) const MOST_PAIRED: usize = 100;

/// Its scope is the start and the duration of each task. Even a task of no duration may not lie inside another.
pub(crate) struct Disjunctive;

impl Definition for Disjunctive {
    fn name(&self) -> &'static str {
        "a disjunctive"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let mut tasks: Vec<(i64, i64)> =
            own.as_chunks().0.iter().map(|&[start, duration]| (start, duration)).collect();
        tasks.sort_unstable();
        tasks.iter().all(|&(_, duration)| duration >= 0)
            && tasks
                .array_windows()
                .all(|[(start, duration), (next, _)]| start.saturating_add(*duration) <= *next)
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let mut total = 0;
        for &[_, duration] in scope.as_chunks().0 {
            flat.restrict(duration, 0..=LARGEST);
            total += i128::from(*flat.bounds(duration).end()).max(0);
        }
        if flat.admit_number(total) {
            let tasks = scope.as_chunks().0.to_vec();
            if tasks.len() <= MOST_PAIRED {
                flat.for_trees(|flat| pairs(&tasks).for_each(|orders| flat.order(&orders, &[])));
            }
            if tasks.len() <= MOST_COMPARED {
                flat.strengthen(Reasoning::new(self.name(), &scope, EdgeFinder(tasks.clone())));
            }
            flat.post(Machine { scope, precedences: Precedences(tasks) });
        }
    }

    fn adds_up(&self) -> bool {
        true
    }
}

/// For each two tasks, their two orders: a start plus a duration is at most the other start.
fn pairs(tasks: &[[Var; 2]]) -> impl Iterator<Item = [[Var; 3]; 2]> {
    tasks.iter().enumerate().flat_map(|(place, &[start, duration])| {
        let orders =
            move |&[other, length]: &[Var; 2]| [[start, duration, other], [other, length, start]];
        tasks[..place].iter().map(orders)
    })
}

impl Flat {
    /// In one of the ways, each of which gets a literal, a start plus a duration is at most another start, `unless`
    /// one of these holds.
    pub(super) fn order(&mut self, ways: &[[Var; 3]], unless: &[Literal]) {
        let literal = |&[start, duration, next]: &[Var; 3]| {
            let is_first = self.bool_var();
            self.define(is_first);
            let terms = [(1, start), (1, duration), (-1, next)];
            self.linear_iff(terms, Relation::AtMost, 0, is_first.into());
            is_first.into()
        };
        let literals: Vec<_> = ways.iter().map(literal).collect();
        self.clause([&literals, unless].concat());
    }
}

struct Machine {
    scope: Vec<Var>,
    precedences: Precedences,
}

impl Machine {
    fn tasks(&self) -> &[[Var; 2]] {
        self.scope.as_chunks().0
    }

    /// Each task that starts too soon, the earlier one that ends last, and by how much they overlap.
    fn overlaps(&self, values: &[i64]) -> impl Iterator<Item = (usize, usize, i64)> {
        let span = |([start, duration], task): (&[Var; 2], usize)| {
            (start.of(values), duration.of(values), task)
        };
        let mut spans: Vec<_> = self.tasks().iter().zip(0..).map(span).collect();
        spans.sort_unstable();
        let mut last = (i64::MIN, 0);
        spans.into_iter().filter_map(move |(start, duration, task)| {
            let (end, other) = last;
            last = last.max((start + duration, task));
            (end > start).then(|| (task, other, (end - start).min(duration.max(1))))
        })
    }
}

impl Constraint for Machine {
    fn name(&self) -> &'static str {
        Disjunctive.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Machine {
    fn needs(&self) -> Needs {
        Needs::costly(Change::Bounds)
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        self.tasks().iter().try_for_each(|&[_, duration]| store.at_least(duration, 0))?;
        self.precedences.reason(&mut Unexplained(store, call.search)).map(|()| Status::Active)
    }
}

impl Violation for Machine {
    fn profile(&self) -> Profile {
        let task = |&[start, duration]: &[Var; 2]| Task { start, duration, demand: Var::from(1) };
        let total: i64 =
            self.tasks().iter().map(|[_, duration]| duration.constant().unwrap_or(1).max(0)).sum();
        Profile {
            // Half the mean duration, which is the mean overlap of two tasks that meet.
            grain: total as u64 / self.scope.len().max(1) as u64,
            pricing: 40 + 8 * self.scope.len() as u64,
            ..Shape::Resource(self.tasks().iter().map(task).collect(), Var::from(1)).into()
        }
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        self.overlaps(values).map(|(.., overlap)| overlap as u64).sum()
    }

    /// Of two tasks that overlap, either goes just before or just after the other, or ends sooner.
    fn mend(&self, advice: &mut Advice<'_>) {
        let (first, second, _) = advice.rng.pick(&Vec::from_iter(self.overlaps(advice.values)));
        let mut pair = [first, second].map(|task| self.tasks()[task]);
        pair.swap(0, advice.rng.below(2));
        let ([start, duration], [other_start, other_duration]) =
            (pair[0], pair[1].map(|var| advice.value(var)));
        *advice.work += 40 + 8 * self.scope.len() as u64;
        match advice.rng.below(3) {
            0 if advice.is_open(duration) => {
                advice.wish(duration, other_start - advice.value(start))
            }
            1 => advice.wish(start, other_start - advice.value(duration)),
            _ => advice.wish(start, other_start + other_duration),
        }
    }
}

impl Explained for Machine {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.sequence(self.tasks())
    }
}

impl Formula<'_> {
    /// The tasks follow one another. Where they are few, each pair has a flag for its order.
    pub(super) fn sequence(&mut self, tasks: &[[Var; 2]]) -> Encoded {
        let is_paired = tasks.len() <= MOST_PAIRED;
        for [first, second] in pairs(tasks).take_while(|_| is_paired) {
            let is_first = self.precedence(first[0], first[1], first[2])?;
            let terms = [(1, second[0].into()), (1, second[1].into()), (-1, second[2].into())];
            self.at_most(!is_first, terms, 0)?;
        }
        self.make(tasks.len().saturating_pow(2) / 16)?;
        if tasks.len() > 2 {
            let tier = if is_paired { Tier::Optional } else { Tier::Costly };
            self.rule_on(Precedences(tasks.into()), tier, tasks.as_flattened())?;
            self.rule_on(EdgeFinder(tasks.into()), Tier::Optional, tasks.as_flattened())?;
        }
        Ok(())
    }
}
