//! A cumulative under local search: its overload, and the shifts that lessen it.

use super::{Resource, Stretch, Task, profile};
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::var::Var;

impl Resource {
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

impl Violation for Resource {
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
                tallying: 20
                    + 2 * duration
                    + self.capacity().constant().map_or(times as u64 / 16, |_| 0),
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
