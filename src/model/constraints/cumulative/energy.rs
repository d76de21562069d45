//! Energy: the tasks that start in a span of time take no more of it than the capacity gives.
//!
//! A task counts with the part that it has there even if it starts as late as it can. One that would add too much by
//! starting early is pushed on.

use super::timetable::{Load, Timetable};
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Signed};
use crate::model::propagate::store::Pruned;

/// Its capacity, or all its demands, times its horizon must be below 2^62.
pub(super) struct Energy(pub(super) Timetable);

impl Load {
    /// For how long it runs before `end` if it starts at `start`.
    fn part(&self, start: i64, end: i64) -> i64 {
        (end - start).clamp(0, self.window.duration)
    }

    fn least_part(&self, end: i64) -> i64 {
        self.part(self.window.latest_start(), end)
    }
}

/// Why these tasks, but for the one at `except`, have their least parts from `first` up to `end`.
fn fill(loads: &[Load], except: Option<usize>, (first, end): (i64, i64), because: &mut Vec<Atom>) {
    for (place, load) in loads.iter().enumerate() {
        if Some(place) != except && load.least_part(end) > 0 {
            because.extend(load.window.starts_within(first, end - load.least_part(end)));
            because.push(load.demands);
        }
    }
}

impl Reasoner for Energy {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        for is_forward in [true, false] {
            let loads = self.0.tasks.iter().map(|&task| Load::new(task, is_forward, bounds));
            let mut loads: Vec<_> =
                loads.filter(|it| it.demand > 0 && it.window.duration > 0).collect();
            loads.sort_by_key(|load| -load.window.earliest_start);
            let mut ends: Vec<_> = loads.iter().map(|load| load.window.latest_end).collect();
            ends.sort_unstable();
            ends.dedup();
            bounds.spend(100 + 40 * loads.len())?;
            for end in ends {
                let late = loads.partition_point(|load| load.window.earliest_start >= end);
                bounds.spend(10 + 5 * (loads.len() - late))?;
                self.sweep(&loads[late..], end, bounds)?;
            }
        }
        Ok(())
    }
}

impl Energy {
    /// The spans up to `end`, from the shortest on.
    fn sweep(&self, loads: &[Load], end: i64, bounds: &mut impl Bounds) -> Pruned {
        let limit = Signed::from(self.0.capacity);
        let (mut least, capacity) = (bounds.low(limit), bounds.high(limit));
        // The task that would add the most by starting early.
        let (mut energy, mut extra, mut eager) = (0, 0, 0);
        for (place, load) in loads.iter().enumerate() {
            let first = load.window.earliest_start;
            let (inside, span, length) = (&loads[..=place], (first, end), end - first);
            energy += load.demand * load.least_part(end);
            let own = load.demand * (load.part(first, end) - load.least_part(end));
            if own > extra {
                (extra, eager) = (own, place);
            }
            if energy > least * length {
                least = (energy - 1) / length + 1;
                bounds.deduce(limit.at_least(least), |_, because| {
                    fill(inside, None, span, because)
                })?;
            }
            let spare = capacity * length - energy;
            if extra > spare {
                let load @ Load { window, demand, demands } = &loads[eager];
                let start = end - load.least_part(end) - spare / demand;
                bounds.deduce(window.start.at_least(start), |_, because| {
                    fill(inside, Some(eager), span, because);
                    because.extend([window.start.at_least(first), window.lasts, *demands]);
                    because.push(limit.at_most(capacity));
                })?;
            }
        }
        Ok(())
    }
}
