//! Which of the moves on offer may be taken.

use super::Landscape;
use super::chooser::Bans;
use crate::rng::Rng;

/// The tabu clock is put back to 0 after this many steps, and no ban lasts as long.
const EPOCH: i16 = 1 << 14;

/// What a local search remembers from step to step.
pub(crate) trait Policy<L: Landscape> {
    /// Forgets everything, after a fresh start.
    fn reset(&mut self, _landscape: &L) {}

    /// Begins a step, and says what it forbids.
    #[inline(always)]
    fn bans(&mut self, _landscape: &L) -> Bans<'_> {
        Bans::default()
    }

    /// Notes a move that is about to be applied.
    #[inline(always)]
    fn record(&mut self, _landscape: &L, _chosen: L::Move, _rng: &mut Rng) {}
}

/// Any move may be taken.
#[derive(Default)]
pub(crate) struct LeastConflicts;

impl<L: Landscape> Policy<L> for LeastConflicts {}

/// A landscape whose moves have numbered attributes, such as "this vertex takes that colour".
pub(crate) trait TabuRules: Landscape {
    /// How many attributes there are.
    fn attributes(&self) -> usize;

    /// The attribute of the moves that would undo `chosen`, which is about to be applied.
    fn undoing(&self, chosen: Self::Move) -> usize;

    /// Further such attributes, where a move changes several things.
    #[inline(always)]
    fn also_undoing(&self, _chosen: Self::Move) -> impl Iterator<Item = usize> {
        std::iter::empty()
    }

    /// For how many steps to forbid it.
    fn tenure(&self, rng: &mut Rng) -> u64;
}

/// A move may not be undone for a while, unless that beats the best state so far (Glover).
#[derive(Default)]
pub(crate) struct Tabu {
    until: Vec<i16>,
    now: i16,
    fewest_conflicts: u64,
}

impl<L: TabuRules> Policy<L> for Tabu {
    fn reset(&mut self, landscape: &L) {
        self.until.clear();
        self.until.resize(landscape.attributes(), 0);
        self.fewest_conflicts = landscape.conflicts();
    }

    #[inline(always)]
    fn bans(&mut self, landscape: &L) -> Bans<'_> {
        let conflicts = landscape.conflicts();
        self.now += 1;
        if self.now == EPOCH {
            self.until.iter_mut().for_each(|until| *until = (*until - EPOCH).max(0));
            self.now = 0;
        }
        self.fewest_conflicts = self.fewest_conflicts.min(conflicts);
        let aspiration = self.fewest_conflicts as i64 - conflicts as i64;
        Bans { until: &self.until, now: self.now, aspiration }
    }

    #[inline(always)]
    fn record(&mut self, landscape: &L, chosen: L::Move, rng: &mut Rng) {
        let until = self.now + 1 + landscape.tenure(rng).min(EPOCH as u64 - 1) as i16;
        self.until[landscape.undoing(chosen)] = until;
        landscape.also_undoing(chosen).for_each(|attribute| self.until[attribute] = until);
    }
}
