//! Tasks follow one another, in any order.

use std::hint::select_unpredictable;

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder, Unencoded};
use crate::model::clauses::reading::Clauses;
use crate::model::constraint::Constraint;
use crate::model::limits::LARGEST;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Task, Violation};
use crate::model::operation::Relation;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Pruned, Store, Wipeout};
use crate::model::var::Var;
use crate::search::Search;

/// Up to so many tasks, each pair has literals for its order. A proof branches on those, and not on every time.
const MOST_PAIRED: usize = 100;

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
            if let tasks = scope.as_chunks().0
                && tasks.len() <= MOST_PAIRED
            {
                flat.imply(|flat| flat.order_pairs(tasks));
            }
            flat.post(Machine { scope });
        }
    }

    fn adds_up(&self) -> bool {
        true
    }
}

impl Flat {
    fn order_pairs(&mut self, tasks: &[[Var; 2]]) {
        for (place, &own) in tasks.iter().enumerate() {
            for &other in &tasks[..place] {
                let orders = [(own, other), (other, own)].map(|([start, duration], [next, _])| {
                    let is_first = self.bool_var();
                    self.define(is_first);
                    self.linear_iff(
                        [(1, start), (1, duration), (-1, next)],
                        Relation::AtMost,
                        0,
                        is_first.into(),
                    );
                    is_first.into()
                });
                self.clause(orders);
            }
        }
    }
}

struct Machine {
    scope: Vec<Var>,
}

/// Where a task may lie, with time running either way.
#[derive(Clone, Copy)]
struct Window {
    earliest_start: i64,
    latest_end: i64,
    duration: i64,
    task: usize,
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

    /// A task starts after all that it cannot precede (Vilím's detectable precedences), and no window has more
    /// work than room.
    fn push(&self, store: &mut Store, is_forward: bool, search: &Search) -> Pruned {
        let window = |(&[start, duration], task): (&[Var; 2], usize)| {
            let ((low, high), duration) = (store.bounds(start), store.low(duration));
            let (earliest_start, latest_end) =
                if is_forward { (low, high + duration) } else { (-high - duration, -low) };
            Window { earliest_start, latest_end, duration, task }
        };
        let mut windows: Vec<_> = self.tasks().iter().zip(0..).map(window).collect();
        windows.sort_unstable_by_key(|window| window.earliest_start);
        store.work += 10 * windows.len() as u64;
        // Each task looks at all others, unless its window is so wide that none could matter.
        let first_due = windows.iter().map(|it| it.latest_end - it.duration).min();
        let all_done =
            windows.iter().fold(i64::MIN, |end, it| end.max(it.earliest_start) + it.duration);
        let is_tight = |own: &&Window| {
            Some(own.earliest_start + own.duration) > first_due || own.latest_end < all_done
        };
        for own in windows.iter().filter(is_tight) {
            store.work += 20 + 3 * windows.len() as u64;
            store.heed(search)?;
            let (mut start, mut end) = (i64::MIN, i64::MIN);
            for other in &windows {
                let after = |time: i64| time.max(other.earliest_start) + other.duration;
                let is_before = (other.task != own.task)
                    & (own.earliest_start + own.duration > other.latest_end - other.duration);
                start = select_unpredictable(is_before, after(start), start);
                end = select_unpredictable(other.latest_end <= own.latest_end, after(end), end);
            }
            let var = self.tasks()[own.task][0];
            match is_forward {
                _ if end > own.latest_end => return Err(Wipeout),
                _ if start <= own.earliest_start => {}
                true => store.at_least(var, start)?,
                false => store.at_most(var, -start - own.duration)?,
            }
        }
        Ok(())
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
        self.push(store, true, call.search)?;
        self.push(store, false, call.search).map(|()| Status::Active)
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

impl Clauses for Machine {
    /// The literals of its pairs say it all, where it has them.
    fn encode(&self, _encoder: &mut Encoder) -> Encoded {
        if self.tasks().len() <= MOST_PAIRED { Ok(()) } else { Err(Unencoded::TooLarge) }
    }
}
