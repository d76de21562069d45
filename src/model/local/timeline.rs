//! How much of a resource is taken at each time, as tasks are placed.

/// The times at which the height changes, each with the height from then on. The last is 0.
#[derive(Clone, Default)]
pub(super) struct Timeline(Vec<(i64, i64)>);

impl Timeline {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The number of steps up to `time`.
    fn until(&self, time: i64) -> usize {
        self.0.partition_point(|step| step.0 <= time)
    }

    /// The first time from `start` on at which the height stays at most `room` for so long.
    pub(super) fn earliest(&self, mut start: i64, duration: i64, room: i64) -> i64 {
        for &[(time, height), (end, _)] in
            self.0[self.until(start).saturating_sub(1)..].array_windows()
        {
            if time >= start + duration {
                break;
            }
            if height > room {
                start = start.max(end);
            }
        }
        start
    }

    pub(super) fn add(&mut self, start: i64, duration: i64, demand: i64) {
        let [first, past] = [start, start + duration].map(|time| {
            let place = self.until(time);
            match place.checked_sub(1).map(|before| self.0[before]) {
                Some((own, _)) if own == time => place - 1,
                before => {
                    self.0.insert(place, (time, before.map_or(0, |step| step.1)));
                    place
                }
            }
        });
        self.0[first..past].iter_mut().for_each(|step| step.1 += demand);
    }
}
