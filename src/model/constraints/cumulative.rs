//! Tasks that run at the same time never demand more than a capacity.

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::clauses::reading::Clauses;
use crate::model::clauses::sums::Limit;
use crate::model::constraint::Constraint;
use crate::model::limits::LARGEST;
use crate::model::local::advice::Advice;
pub use crate::model::local::violation::Task;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store};
use crate::model::var::Var;

/// Local search keeps a height for each time, if there are at most so many for each task, and in all.
const MOST_TIMES_EACH: i64 = 256;
const MOST_TIMES: i64 = 1 << 20;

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
            let first = tasks.iter().map(|task| *flat.bounds(task[0]).start()).min().unwrap_or(0);
            let ends = tasks
                .iter()
                .map(|task| flat.bounds(task[0]).end() + flat.bounds(task[1]).end().max(&0));
            let times = ends.max().unwrap_or(0) - first;
            let is_short =
                times <= MOST_TIMES.min(MOST_TIMES_EACH * tasks.len() as i64) && total < 1 << 40;
            flat.post(Timetable { horizon: is_short.then_some((first, times as usize)), scope });
        }
    }

    fn adds_up(&self) -> bool {
        true
    }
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

    fn placed(&self, values: &[i64]) -> impl Iterator<Item = Stretch> {
        self.tasks().map(|task| Stretch {
            start: task.start.of(values),
            end: task.start.of(values) + task.duration.of(values),
            height: task.demand.of(values),
        })
    }

    /// A random time at which the tasks demand too much.
    fn overloaded(&self, advice: &mut Advice<'_>) -> Option<i64> {
        let capacity = advice.value(self.capacity());
        let Some((first, times)) = self.horizon else {
            let profile = profile(&mut self.placed(advice.values));
            *advice.work += 20 * self.scope.len() as u64;
            return Some(
                profile[advice.find(profile.len(), |_, own| profile[own].height > capacity)?].start,
            );
        };
        let heights = &advice.tallies[1 + self.scope.len()..];
        Some(first + advice.find(times, |_, time| heights[time] > capacity)? as i64)
    }

    /// The start near its own at which a task adds the least overload, by a window that slides over the heights.
    fn best_start(&self, task: Task, advice: &mut Advice<'_>) -> Option<i64> {
        let ((first, _), heights) = (self.horizon?, &advice.tallies[1 + self.scope.len()..]);
        let [start, duration, demand] =
            [task.start, task.duration, task.demand].map(|var| advice.value(var));
        let (capacity, (low, high)) =
            (advice.value(self.capacity()), advice.domains.bounds(task.start));
        let added = |time: i64| {
            let own = if (start..start + duration).contains(&time) { 0 } else { demand };
            (heights[(time - first) as usize] + own - capacity).clamp(0, demand)
        };
        let reach = 4 << advice.rng.below(9);
        let (low, high) = (low.max(start - reach), high.min(start + reach));
        let (mut sum, mut best) = ((low..low + duration - 1).map(added).sum::<i64>(), None);
        let (mut least, mut ties) = (i64::MAX, 0);
        for time in low..=high {
            sum += added(time + duration - 1);
            if sum <= least && time != start {
                ties = if sum < least { 1 } else { ties + 1 };
                (least, best) = (sum, if advice.rng.below(ties) == 0 { Some(time) } else { best });
            }
            sum -= added(time);
        }
        *advice.work += 3 * (high - low + duration) as u64;
        best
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

impl Violation for Timetable {
    /// The tallies are the overload, the value of each position, and the height at each time.
    fn profile(&self) -> Profile {
        let (length, shape) =
            (self.scope.len(), Shape::Resource(self.tasks().collect(), self.capacity()));
        let times = self.horizon.map_or(0, |(_, times)| times);
        let mean = |part: fn(Task) -> Var, guess: usize| {
            let sizes =
                self.tasks().map(|task| part(task).constant().map_or(guess as f64, |it| it as f64));
            (sizes.sum::<f64>() / (length / 3).max(1) as f64) as u64
        };
        let duration = mean(|task| task.duration, times / 16);
        let grain = duration.saturating_mul(mean(|task| task.demand, 1)).isqrt();
        match self.horizon {
            Some(_) => Profile {
                tallies: 1 + length + times,
                grain,
                tallying: 20 + 2 * duration,
                pricing: 5,
                shape,
            },
            None => Profile { grain, pricing: 100 + 20 * length as u64, ..shape.into() },
        }
    }

    fn tally(&self, tallies: &mut [i64], position: usize, _old: Option<i64>, new: i64) {
        let (Some((first, _)), [overload, rest @ ..]) = (self.horizon, tallies) else { return };
        let (own, heights) = rest.split_at_mut(self.scope.len());
        let capacity = own[own.len() - 1];
        if position == own.len() - 1 {
            (own[position], *overload) =
                (new, heights.iter().map(|height| (height - new).max(0)).sum());
            return;
        }
        let task = &mut own.as_chunks_mut().0[position / 3];
        let mut add = |[start, duration, demand]: [i64; 3], sign: i64| {
            for height in &mut heights[start as usize..][..duration as usize] {
                *overload +=
                    (*height + sign * demand - capacity).max(0) - (*height - capacity).max(0);
                *height += sign * demand;
            }
        };
        add(*task, -1);
        task[position % 3] = if position.is_multiple_of(3) { new - first } else { new };
        add(*task, 1);
    }

    /// A task that runs at an overloaded time shifts, or gives way otherwise.
    fn mend(&self, advice: &mut Advice<'_>) {
        let Some(time) = self.overloaded(advice) else { return };
        let tasks = self.scope.as_chunks().0;
        let runs = |advice: &Advice<'_>, task: usize| {
            let [start, duration, demand] = tasks[task].map(|var| advice.value(var));
            (start..start + duration).contains(&time) && demand > 0
        };
        let Some([start, duration, demand]) = advice.find(tasks.len(), runs).map(|own| tasks[own])
        else {
            return;
        };
        let capacity = self.capacity();
        match advice.rng.below(8) {
            0 if advice.is_open(capacity) => advice.wish(capacity, advice.value(capacity) + 1),
            1 | 2 if advice.is_open(demand) => advice.wish(demand, 0),
            3 if advice.is_open(duration) => advice.wish(duration, time - advice.value(start)),
            4 => advice.wish(start, time - advice.value(duration)),
            kind => {
                let best =
                    (kind != 5).then(|| self.best_start(Task { start, duration, demand }, advice));
                let start_after_another = advice
                    .find(tasks.len(), runs)
                    .map(|other| advice.value(tasks[other][0]) + advice.value(tasks[other][1]));
                advice.wish(start, best.flatten().or(start_after_another).unwrap_or(time + 1));
            }
        }
    }

    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64 {
        if let Some(&overload) = tallies.first() {
            return overload as u64;
        }
        let capacity = self.capacity().of(values);
        let excess = |stretch: &Stretch| {
            ((stretch.height - capacity).max(0) as u64)
                .saturating_mul((stretch.end - stretch.start) as u64)
        };
        profile(&mut self.placed(values))
            .iter()
            .map(excess)
            .fold((-capacity).max(0) as u64, u64::saturating_add)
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
