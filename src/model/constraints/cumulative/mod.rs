//! Tasks that run at the same time never demand more than a capacity.

mod repair;

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::clauses::reading::Clauses;
use crate::model::clauses::sums::Limit;
use crate::model::constraint::Constraint;
use crate::model::limits::LARGEST;
pub use crate::model::local::violation::Task;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store};
use crate::model::var::Var;

/// Local search keeps a height for each time, if the times are at most so many for each task and in all, a task
/// covers at most so many, and their sum cannot overflow.
const MOST_TIMES_EACH: i64 = 256;
const MOST_TIMES: i64 = 1 << 20;
const LONGEST_TASK: i64 = 1 << 11;
const MOST_DEMAND: i128 = 1 << 40;

/// Its scope is the start, the duration and the demand of each task, and then the capacity.
pub(crate) struct Cumulative;

impl Definition for Cumulative {
    fn name(&self) -> &'static str {
        "a cumulative"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let (tasks, &[capacity]) = own.as_chunks() else { return false };
        let changes = tasks.iter().flat_map(|&[start, duration, demand]| {
            [(start, demand), (start.saturating_add(duration), demand.saturating_neg())]
        });
        // At one time, the ends come before the starts.
        let mut changes: Vec<(i64, i64)> = changes.collect();
        changes.sort_unstable();
        let mut height = 0;
        capacity >= 0
            && tasks.iter().all(|&[_, duration, demand]| duration >= 0 && demand >= 0)
            && changes.iter().all(|&(_, change)| {
                height += i128::from(change);
                height <= capacity.into()
            })
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let ((tasks, capacity), mut total) = (scope.as_chunks(), 0);
        for &[_, duration, demand] in tasks {
            [duration, demand].into_iter().for_each(|var| flat.restrict(var, 0..=LARGEST));
            total += i128::from(*flat.bounds(demand).end()).max(0);
        }
        flat.restrict(capacity[0], 0..=LARGEST);
        if flat.admit_number(total) {
            let horizon = horizon(tasks, flat).filter(|_| total < MOST_DEMAND);
            flat.post(Timetable { horizon, scope });
        }
    }

    fn adds_up(&self) -> bool {
        true
    }
}

/// The first time and the number of times, if they are few enough to tally.
fn horizon(tasks: &[[Var; 3]], flat: &Flat) -> Option<(i64, usize)> {
    let longest = |task: &[Var; 3]| *flat.bounds(task[1]).end().max(&0);
    let first = tasks.iter().map(|task| *flat.bounds(task[0]).start()).min()?;
    let times = tasks.iter().map(|task| flat.bounds(task[0]).end() + longest(task)).max()? - first;
    let is_short = times <= MOST_TIMES.min(MOST_TIMES_EACH * tasks.len() as i64);
    (is_short && tasks.iter().all(|task| longest(task) <= LONGEST_TASK))
        .then_some((first, times as usize))
}

struct Timetable {
    scope: Vec<Var>,
    /// The first time and the number of times, if local search tallies each.
    horizon: Option<(i64, usize)>,
}

/// From `start` up to `end`, tasks take `height` together.
#[derive(Clone, Copy)]
struct Stretch {
    start: i64,
    end: i64,
    height: i64,
}

impl Timetable {
    fn tasks(&self) -> impl Iterator<Item = Task> {
        self.scope.as_chunks().0.iter().map(|&[start, duration, demand]| Task {
            start,
            duration,
            demand,
        })
    }

    fn capacity(&self) -> Var {
        self.scope[self.scope.len() - 1]
    }
}

/// What some stretches add up to, in the order of time.
fn profile(parts: &mut dyn Iterator<Item = Stretch>) -> Vec<Stretch> {
    let parts = parts.filter(|part| part.start < part.end && part.height > 0);
    let mut steps: Vec<(i64, i64)> =
        parts.flat_map(|part| [(part.start, part.height), (part.end, -part.height)]).collect();
    steps.sort_unstable();
    let (mut profile, mut height) = (Vec::new(), 0);
    for pair in steps.windows(2) {
        height += pair[0].1;
        profile.extend((height > 0 && pair[0].0 < pair[1].0).then_some(Stretch {
            start: pair[0].0,
            end: pair[1].0,
            height,
        }));
    }
    profile
}

/// Where a task runs wherever it starts.
fn core(store: &Store, task: Task) -> Stretch {
    Stretch {
        start: store.high(task.start),
        end: store.low(task.start) + store.low(task.duration),
        height: store.low(task.demand),
    }
}

impl Constraint for Timetable {
    fn name(&self) -> &'static str {
        Cumulative.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Timetable {
    fn needs(&self) -> Needs {
        Needs::costly(Change::Bounds)
    }

    /// Time-tabling: a task moves away from where the cores of the others leave it no room.
    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        let cores: Vec<Stretch> = self.tasks().map(|task| core(store, task)).collect();
        let profile = profile(&mut cores.iter().copied());
        store.work += 30 * cores.len() as u64;
        store.at_least(
            self.capacity(),
            profile.iter().map(|stretch| stretch.height).max().unwrap_or(0),
        )?;
        let capacity = store.high(self.capacity());
        for (task, own) in self.tasks().zip(cores) {
            store.work += profile.len() as u64;
            store.heed(call.search)?;
            let duration = store.low(task.duration);
            if duration == 0 {
                continue;
            }
            store.at_most(task.demand, capacity)?;
            if store.size(task.start) == 1 {
                continue;
            }
            let is_full = |stretch: &&Stretch| {
                stretch.height + own.height > capacity
                    && !(own.start <= stretch.start && stretch.end <= own.end)
            };
            let (mut earliest, mut latest) = store.bounds(task.start);
            for full in profile.iter().filter(is_full) {
                if full.start < earliest + duration {
                    earliest = earliest.max(full.end);
                }
            }
            for full in profile.iter().rev().filter(is_full) {
                if full.end > latest {
                    latest = latest.min(full.start - duration);
                }
            }
            store.narrow(task.start, earliest, latest)?;
        }
        Ok(Status::Active)
    }
}

impl Clauses for Timetable {
    /// A sum for each time.
    fn encode(&self, encoder: &mut Encoder) -> Encoded {
        let domains =
            |task: Task| [task.start, task.duration, task.demand].map(|var| encoder.values(var));
        let tasks: Vec<_> = self.tasks().map(|task| (task, domains(task))).collect();
        let window = |[starts, durations, _]: &[Vec<i64>; 3]| {
            starts[0]..starts[starts.len() - 1] + durations[durations.len() - 1]
        };
        let first = tasks.iter().map(|(_, domains)| window(domains).start).min().unwrap_or(0);
        let last = tasks.iter().map(|(_, domains)| window(domains).end).max().unwrap_or(0);
        encoder.expect(((last - first) as usize).saturating_mul(tasks.len()))?;
        for time in first..last {
            let mut terms = vec![encoder.term(-1, self.capacity())];
            for (task, [_, durations, demands]) in
                tasks.iter().filter(|(_, domains)| window(domains).contains(&time))
            {
                let taken = encoder.ladder(
                    [0].into_iter()
                        .chain(demands.iter().copied().filter(|&demand| demand > 0))
                        .collect(),
                )?;
                for (&demand, &rung) in taken.values.iter().zip(&taken.rungs).skip(1) {
                    for &duration in durations.iter().filter(|&&duration| duration > 0) {
                        let causes = [
                            (task.start, time - duration + 1),
                            (task.duration, duration),
                            (task.demand, demand),
                        ];
                        let [a, b, c] = causes.map(|(var, value)| !encoder.at_least(var, value));
                        encoder.clause([a, b, c, encoder.at_least(task.start, time + 1), rung])?;
                    }
                }
                terms.push(taken);
            }
            encoder.sum(terms, &[Limit { condition: encoder.truth, bound: 0, is_upper: true }])?;
        }
        Ok(())
    }
}
