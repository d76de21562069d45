//! Tasks that run at the same time never demand more than a capacity.

mod energy;
mod repair;
mod timetable;

use self::energy::Energy;
use self::timetable::Timetable;
use super::definition::{Definition, Plain};
use super::disjunctive::MOST_PAIRED;
use super::disjunctive::windows::MOST_COMPARED;
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::learning::rules::Tier;
use crate::model::limits::{LARGEST, LARGEST_SUM};
pub use crate::model::local::violation::Task;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Reasoning, Status};
use crate::model::propagate::reasoning::{Reasoner, Unexplained};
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
        flat.cumulative(scope);
    }

    fn adds_up(&self) -> bool {
        true
    }
}

impl Flat {
    pub(super) fn cumulative(&mut self, scope: Vec<Var>) {
        let ((tasks, capacity), mut total) = (scope.as_chunks(), 0);
        for &[_, duration, demand] in tasks {
            [duration, demand].into_iter().for_each(|var| self.restrict(var, 0..=LARGEST));
            total += i128::from(*self.bounds(demand).end()).max(0);
        }
        self.restrict(capacity[0], 0..=LARGEST);
        if !self.admit_number(total) {
            return;
        }
        let task = |&[start, duration, demand]: &[Var; 3]| Task { start, duration, demand };
        let timetable =
            Timetable { tasks: tasks.iter().map(task).collect(), capacity: capacity[0] };
        let longest = |task: &[Var; 3]| *self.bounds(task[1]).end().max(&0);
        let first = tasks.iter().map(|task| *self.bounds(task[0]).start()).min().unwrap_or(0);
        let last = tasks.iter().map(|task| self.bounds(task[0]).end() + longest(task)).max();
        let times = last.unwrap_or(0) - first;
        let is_short = times <= MOST_TIMES.min(MOST_TIMES_EACH * tasks.len() as i64)
            && tasks.iter().all(|task| longest(task) <= LONGEST_TASK);
        let horizon = (is_short && total < MOST_DEMAND && !tasks.is_empty())
            .then_some((first, times as usize));
        let tallest = total.max((*self.bounds(capacity[0]).end()).into());
        let has_energy = tasks.len() <= MOST_COMPARED && tallest * i128::from(times) < LARGEST_SUM;
        if has_energy {
            self.strengthen(Reasoning::new(Cumulative.name(), &scope, Energy(timetable.clone())));
        }
        self.post(Resource { scope, timetable, has_energy, horizon });
    }
}

struct Resource {
    scope: Vec<Var>,
    timetable: Timetable,
    /// Whether its tasks are few enough, and their energies small enough, to be added up.
    has_energy: bool,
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

impl Resource {
    fn tasks(&self) -> impl Iterator<Item = Task> {
        self.timetable.tasks.iter().copied()
    }

    fn capacity(&self) -> Var {
        self.timetable.capacity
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

impl Constraint for Resource {
    fn name(&self) -> &'static str {
        Cumulative.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Resource {
    fn needs(&self) -> Needs {
        Needs::costly(Change::Bounds)
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        self.timetable.reason(&mut Unexplained(store, call.search)).map(|()| Status::Active)
    }
}

impl Explained for Resource {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.rule_on(self.timetable.clone(), Tier::Costly, &self.scope)?;
        if self.has_energy {
            formula.rule_on(Energy(self.timetable.clone()), Tier::Optional, &self.scope)?;
        }
        // No two of the tallest tasks fit side by side.
        let (low, capacity) =
            (|var: Var| formula.root.low(var), formula.root.high(self.capacity()));
        let mut tasks: Vec<_> = self.tasks().filter(|task| low(task.duration) > 0).collect();
        tasks.sort_by_key(|task| -low(task.demand));
        let clashes =
            tasks.array_windows().take_while(|[a, b]| low(a.demand) + low(b.demand) > capacity);
        let tall = tasks.iter().take(1 + clashes.count()).map(|task| [task.start, task.duration]);
        match Vec::from_iter(tall) {
            tall if tall.len() <= MOST_PAIRED => formula.sequence(&tall),
            _ => Ok(()),
        }
    }
}
