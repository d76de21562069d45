//! Time-tabling: a task moves away from where the cores of the others leave it no room.

use super::{Stretch, Task, profile};
use crate::model::constraints::disjunctive::windows::Window;
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Signed};
use crate::model::propagate::store::Pruned;
use crate::model::var::Var;

#[derive(Clone)]
pub(super) struct Timetable {
    pub(super) tasks: Vec<Task>,
    pub(super) capacity: Var,
}

/// A task's window, with its least demand.
pub(super) struct Load {
    pub(super) window: Window,
    pub(super) demand: i64,
    pub(super) demands: Atom,
}

impl Load {
    pub(super) fn new(task: Task, is_forward: bool, bounds: &impl Bounds) -> Self {
        let window = Window::new(task.start, task.duration, is_forward, bounds);
        Self { window, demand: bounds.low(task.demand), demands: bounds.lower_end(task.demand) }
    }

    /// Where it runs wherever it starts.
    fn core(&self) -> Stretch {
        let Self { window, demand, .. } = self;
        Stretch { start: window.latest_start(), end: window.earliest_end(), height: *demand }
    }
}

/// Why the cores take at least the height of a stretch, all through it.
fn cover(loads: &[Load], mut stretch: Stretch, because: &mut Vec<Atom>) {
    for Load { window, demand, demands } in loads {
        let covers = window.latest_start() <= stretch.start && stretch.end <= window.earliest_end();
        if covers && stretch.height > 0 && *demand > 0 {
            stretch.height -= demand;
            because.extend(window.starts_within(stretch.end - window.duration, stretch.start));
            because.push(*demands);
        }
    }
}

impl Reasoner for Timetable {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        let mut loads: Vec<_> = self.tasks.iter().map(|&it| Load::new(it, true, bounds)).collect();
        let (mut profile, limit) =
            (profile(&mut loads.iter().map(Load::core)), Signed::from(self.capacity));
        bounds.spend(100 + 25 * loads.len() + 30 * profile.len())?;
        let peak = profile.iter().copied().max_by_key(|stretch| stretch.height);
        let height = peak.map_or(0, |peak| peak.height.min(bounds.high(limit) + 1));
        bounds.deduce(limit.at_least(height), |_, because| {
            let start = peak.map_or(0, |peak| peak.start.midpoint(peak.end - 1));
            cover(&loads, Stretch { start, end: start + 1, height }, because);
        })?;
        let capacity = bounds.high(limit);
        for (task, _) in self.tasks.iter().zip(&loads).filter(|it| it.1.window.duration > 0) {
            bounds.deduce(Signed::from(task.demand).at_most(capacity), |_, because| {
                because.extend([Signed::from(task.duration).at_least(1), limit.at_most(capacity)]);
            })?;
        }
        let tallest = loads.iter().map(|load| load.demand).max().unwrap_or(0);
        profile.retain(|stretch| stretch.height + tallest > capacity);
        self.push(&loads, &profile, bounds)?;
        profile.reverse();
        profile.iter_mut().for_each(|it| (it.start, it.end) = (-it.end, -it.start));
        loads.iter_mut().for_each(|load| load.window = load.window.turned());
        self.push(&loads, &profile, bounds)
    }
}

impl Timetable {
    fn push(&self, loads: &[Load], profile: &[Stretch], bounds: &mut impl Bounds) -> Pruned {
        let capacity = bounds.high(self.capacity);
        for load @ Load { window, demand, demands } in loads {
            let (mut start, core) = (window.earliest_start, load.core());
            if window.duration == 0 || start == window.latest_start() {
                continue;
            }
            for full in &profile[profile.partition_point(|stretch| stretch.end <= start)..] {
                bounds.spend(4)?;
                if full.start >= start + window.duration {
                    break;
                }
                if full.height + demand > capacity
                    && !(core.start <= full.start && full.end <= core.end)
                {
                    // It would run at this time, or else start within the rest of the stretch.
                    let time = full.end.min(start + window.duration) - 1;
                    bounds.deduce(window.start.at_least(full.end), |bounds, because| {
                        let height = capacity + 1 - demand;
                        cover(loads, Stretch { start: time, end: full.end, height }, because);
                        because.extend([
                            window.start.at_least(time + 1 - window.duration),
                            window.lasts,
                        ]);
                        because.extend([*demands, bounds.lower_end(-Signed::from(self.capacity))]);
                    })?;
                    start = full.end;
                }
            }
        }
        Ok(())
    }
}
