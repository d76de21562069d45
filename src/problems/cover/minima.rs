//! The least of many keys that change a few at a time.

const GROUP: usize = 64;

/// Keys in groups, under a tournament of the groups. A change only marks its group, so a node
/// pays for the groups that it touched and never for all items.
#[derive(Clone)]
pub(super) struct Minima {
    keys: Vec<i32>,
    is_stale: Vec<bool>,
    stale: Vec<u32>,
    /// A binary heap's layout: the leaves hold each group's least key and its number.
    winners: Vec<(i32, u32)>,
}

impl Minima {
    pub(super) fn new(mut keys: Vec<i32>) -> Self {
        let groups = keys.len().div_ceil(GROUP).max(1);
        keys.resize(groups * GROUP, i32::MAX);
        Self {
            keys,
            is_stale: vec![true; groups],
            stale: (0..groups as u32).collect(),
            winners: vec![(i32::MAX, 0); 2 * groups],
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, index: usize, change: i32) {
        self.keys[index] += change;
        if !self.is_stale[index / GROUP] {
            self.is_stale[index / GROUP] = true;
            self.stale.push((index / GROUP) as u32);
        }
    }

    /// The least key, and the first index that has it.
    #[inline(always)]
    pub(super) fn least(&mut self) -> (i32, usize) {
        let groups = self.keys.as_chunks::<GROUP>().0;
        while let Some(group) = self.stale.pop() {
            self.is_stale[group as usize] = false;
            let mut place = groups.len() + group as usize;
            self.winners[place] =
                (groups[group as usize].into_iter().fold(i32::MAX, i32::min), group);
            while place > 1 {
                place /= 2;
                self.winners[place] = self.winners[2 * place].min(self.winners[2 * place + 1]);
            }
        }
        let (least, group) = self.winners[1];
        let offset = groups[group as usize].iter().position(|&key| key == least).unwrap_or(0);
        (least, group as usize * GROUP + offset)
    }
}
