//! Orders, not times: a move changes one task's place in a list, and each task in turn then starts as early as its
//! predecessors and resources allow.
//!
//! Whatever else bears on the times is left to the evaluator, which prices the new schedule as it does any move.

use super::advice::Wish;
use super::evaluator::Evaluator;
use super::timeline::Timeline;
use super::times::{Precedence, Times};
use super::violation::{Shape, Task};
use crate::model::uses::ByVariable;
use crate::model::var::Var;
use crate::rng::Rng;

/// Laying out may take time in the square of the times, so more of them only shift one by one.
const MOST_TIMES: usize = 1 << 12;

pub(super) struct Schedule {
    times: Times,
    /// By place, the tasks that start then, with their resources.
    tasks: ByVariable<(u32, Task)>,
    /// Each resource's constraint and timeline.
    resources: Vec<(u32, Timeline)>,
    /// The times' ranks and places. A rank is twice a time, so that one can go between two.
    list: Vec<(i64, u32)>,
    starts: Vec<i64>,
}

impl Schedule {
    /// There is none without a resource whose tasks can move.
    pub(super) fn new(evaluator: &Evaluator<'_>) -> Option<Self> {
        let numbers = 0..evaluator.shapes.len() as u32;
        let resources: Vec<_> =
            numbers.filter(|&it| !resource(evaluator, it).0.is_empty()).collect();
        resources.first()?;
        let all_tasks = || {
            let own =
                |(place, &it)| resource(evaluator, it).0.iter().map(move |&task| (place, task));
            (0..)
                .zip(&resources)
                .flat_map(own)
                .filter(|(_, task)| evaluator.is_free(task.start.index))
        };
        let times = Times::new(evaluator, all_tasks().map(|(_, task): (u32, Task)| task.start));
        let count = Some(times.vars.len()).filter(|count| (1..=MOST_TIMES).contains(count))?;
        let tasks =
            all_tasks().filter_map(|own| Some((times.places[own.1.start.index as usize]?, own)));
        Some(Self {
            tasks: ByVariable::new(count, tasks.collect()),
            resources: resources.iter().map(|&number| (number, Timeline::default())).collect(),
            list: Vec::new(),
            starts: vec![0; count],
            times,
        })
    }

    /// Sets the times of a schedule in which one of them is nearer to its wish, unless that is for no time.
    pub(super) fn rearrange(
        &mut self,
        (index, value): Wish,
        evaluator: &mut Evaluator<'_>,
        rng: &mut Rng,
    ) -> Option<()> {
        let (values, own) = (&evaluator.values, self.times.places[index as usize]? as usize);
        self.list.clear();
        self.list.extend(
            self.times.vars.iter().zip(0..).map(|(time, place)| (2 * time.of(values), place)),
        );
        let is_earlier = value < values[index as usize];
        let is_critical = is_earlier && (self.tasks.of(own as u32).is_empty() || rng.below(2) == 0);
        let (moved, rank) =
            match is_critical.then(|| self.critical_pair(own, evaluator, rng)).flatten() {
                Some((first, second)) if rng.below(3) > 0 => (first, self.list[second].0 + 1),
                Some((first, second)) => (second, self.list[first].0 - 1),
                None if is_critical => (own, self.list[own].0),
                None => (own, 2 * (value + self.times.vars[own].offset) - 1),
            };
        // Its predecessors or its successors make way in the list.
        let is_pulled = rank < std::mem::replace(&mut self.list[moved].0, rank);
        for place in (0..if is_pulled { moved + 1 } else { 0 }).rev() {
            for &Precedence { from, .. } in self.times.precedences.of(place as u32) {
                self.list[from as usize].0 = self.list[from as usize].0.min(self.list[place].0);
            }
        }
        for place in 0..self.times.vars.len() {
            for &Precedence { from, .. } in self.times.precedences.of(place as u32) {
                self.list[place].0 = self.list[place].0.max(self.list[from as usize].0);
            }
        }
        self.list.sort_unstable();
        self.lay_out(evaluator);
        for (time, start) in self.times.vars.iter().zip(&self.starts) {
            evaluator.set(time.index, start - time.offset);
        }
        Some(())
    }

    /// A random time that the one at a place waits for, and whether that is for its resource.
    fn cause(
        &self,
        place: usize,
        evaluator: &Evaluator<'_>,
        rng: &mut Rng,
    ) -> Option<(usize, bool)> {
        let (values, precedences) =
            (&evaluator.values[..], self.times.precedences.of(place as u32));
        let tight = precedences.iter().filter(|it| slack(evaluator, it.row) <= 0);
        let blocking = self.tasks.of(place as u32).iter().flat_map(|&(own, task)| {
            let blocks = move |other: &&Task| {
                other.start.of(values) + other.duration.of(values) == task.start.of(values)
                    && other.duration.of(values) > 0
                    && other.demand.of(values) > 0
            };
            let others =
                resource(evaluator, self.resources[own as usize].0).0.iter().filter(blocks);
            others.filter_map(|other| self.times.places[other.start.index as usize])
        });
        let causes = tight.map(|it| (it.from, false)).chain(blocking.map(|it| (it, true)));
        let ((cause, is_blocking), _) =
            causes.zip(1..).filter(|&(_, count)| rng.below(count) == 0).last()?;
        Some((cause as usize, is_blocking))
    }

    /// Two tasks on a random critical path to a place, of which the second waits for the first's resource. Mostly
    /// they are at an end of their block, since no other swap can shorten the path (Nowicki and Smutnicki).
    fn critical_pair(
        &self,
        place: usize,
        evaluator: &Evaluator<'_>,
        rng: &mut Rng,
    ) -> Option<(usize, usize)> {
        let takes_any = rng.below(4) == 0;
        let path = std::iter::successors(Some((place, false)), |&(own, _)| {
            self.cause(own, evaluator, rng)
        });
        let path: Vec<_> = path.take(self.times.vars.len()).collect();
        let is_blocking = |step: usize| path.get(step).is_some_and(|&(_, is_blocking)| is_blocking);
        let is_inner = |step: usize| is_blocking(step - 1) && is_blocking(step + 1);
        let steps =
            (1..path.len()).filter(|&step| is_blocking(step) && (takes_any || !is_inner(step)));
        let (step, _) = steps.zip(1..).filter(|&(_, count)| rng.below(count) == 0).last()?;
        Some((path[step].0, path[step - 1].0))
    }

    /// Finds the `starts` of the list, by serial schedule generation.
    fn lay_out(&mut self, evaluator: &mut Evaluator<'_>) {
        let (values, mut work) = (&evaluator.values[..], 0);
        for (number, timeline) in &mut self.resources {
            timeline.clear();
            for task in resource(evaluator, *number).0 {
                if self.times.places[task.start.index as usize].is_none() {
                    timeline.add(
                        task.start.of(values),
                        task.duration.of(values),
                        task.demand.of(values),
                    );
                }
            }
        }
        for &(_, place) in &self.list {
            let (time, tasks) = (self.times.vars[place as usize], self.tasks.of(place));
            let after = |it: &Precedence| {
                let shift =
                    self.starts[it.from as usize] - self.times.vars[it.from as usize].of(values);
                (time.of(values) + shift).saturating_sub(slack(evaluator, it.row))
            };
            let precedences = self.times.precedences.of(place);
            let (low, high) = evaluator.domains.bounds(time);
            let mut start = precedences.iter().map(after).fold(low, i64::max).min(high);
            let mut fitting = 0;
            for &(own, task) in tasks.iter().cycle() {
                let (number, timeline) = &self.resources[own as usize];
                let (duration, demand) = (task.duration.of(values), task.demand.of(values));
                let (room, lag) = (
                    resource(evaluator, *number).1.of(values) - demand,
                    task.start.offset - time.offset,
                );
                let is_taking = duration > 0 && demand > 0;
                let earliest = if is_taking {
                    timeline.earliest(start + lag, duration, room.max(0)) - lag
                } else {
                    start
                };
                (fitting, start, work) =
                    (if earliest > start { 1 } else { fitting + 1 }, earliest, work + 25);
                if fitting == tasks.len() {
                    break;
                }
            }
            start = evaluator.admitted(time.index, start - time.offset);
            self.starts[place as usize] = start + time.offset;
            for &(own, task) in tasks {
                let timeline = &mut self.resources[own as usize].1;
                timeline.add(
                    start + task.start.offset,
                    task.duration.of(values),
                    task.demand.of(values),
                );
            }
            work += 40 + 6 * precedences.len() as u64;
        }
        evaluator.work += work;
    }
}

/// A constraint's tasks and capacity, if it is a resource.
fn resource<'a>(evaluator: &'a Evaluator<'_>, number: u32) -> (&'a [Task], Var) {
    match &evaluator.shapes[number as usize] {
        Shape::Resource(tasks, capacity) => (tasks, *capacity),
        _ => (&[], Var::from(0)),
    }
}

/// By how much a precedence is kept.
fn slack(evaluator: &Evaluator<'_>, row: u32) -> i64 {
    let gauge = evaluator.gauge(row);
    if gauge.low == i64::MIN { gauge.high - gauge.sum } else { gauge.sum - gauge.low }
}
