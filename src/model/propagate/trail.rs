//! Old values to go back to. A place is saved once a level, so a trail is at most depth times places long.

#[derive(Clone)]
pub(crate) struct Trail<T> {
    /// Each place with its earlier stamp and value.
    entries: Vec<(u32, u32, T)>,
    /// For each place, the time just after it was last saved. The time is 1 more than the length.
    stamps: Vec<u32>,
    /// The time at which this level began. At the root, which is never undone, it is 0.
    began: u32,
}

/// An open level, which [`Trail::undo`] closes with all those after it.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    began: u32,
    outer: u32,
}

impl<T> Default for Trail<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), stamps: Vec::new(), began: 0 }
    }
}

impl<T: Copy> Trail<T> {
    pub(crate) fn add_places(&mut self, count: usize) {
        self.stamps.resize(self.stamps.len() + count, 1);
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Makes the present state the root, so that no open level may be undone.
    pub(crate) fn forget(&mut self) {
        self.entries.drain(..).for_each(|(place, ..)| self.stamps[place as usize] = 1);
        self.began = 0;
    }

    fn time(&self) -> u32 {
        self.entries.len() as u32 + 1
    }

    /// Call it before a place changes.
    #[inline(always)]
    pub(crate) fn save(&mut self, place: usize, old: T) {
        let stamp = self.stamps[place];
        if stamp <= self.began {
            self.entries.push((place as u32, stamp, old));
            self.stamps[place] = self.time();
        }
    }

    pub(crate) fn open(&mut self) -> Level {
        let began = self.time();
        Level { began, outer: std::mem::replace(&mut self.began, began) }
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self, level: Level, mut restore: impl FnMut(usize, T)) {
        let length = level.began as usize - 1;
        for &(place, stamp, old) in self.entries[length..].iter().rev() {
            self.stamps[place as usize] = stamp;
            restore(place as usize, old);
        }
        self.entries.truncate(length);
        self.began = level.outer;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_saved_once_a_level_however_many_levels_come_and_go_above_it() {
        let (mut trail, mut value) = (Trail::default(), 0);
        trail.add_places(1);
        trail.save(0, value);
        let outer = trail.open();
        for _ in 0..100 {
            trail.save(0, value);
            value += 1;
            let inner = trail.open();
            trail.save(0, value);
            value += 1000;
            trail.undo(inner, |_, old| value = old);
        }
        assert_eq!((value, trail.entries.len()), (100, 1));
        trail.undo(outer, |_, old| value = old);
        assert_eq!(value, 0);
    }
}
