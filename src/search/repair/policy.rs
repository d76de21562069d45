//! Which of the moves on offer may be taken.

use super::Landscape;
use super::chooser::{Bans, PLACES, hashed};
use crate::rng::Rng;

/// The tabu clock is put back to 0 after this many steps, and no ban lasts as long.
const EPOCH: i16 = 1 << 14;

/// How a landscape's moves become tabu.
pub(crate) trait Policy<L: Landscape> {
    /// The places that its bans need, where the caller has asked for this tenure or for none.
    fn places(landscape: &L, tenure: Option<u64>) -> usize;

    /// Bans the undoing of a move that is about to be applied.
    fn record(landscape: &L, chosen: L::Move, list: &mut TabuList, rng: &mut Rng);
}

/// Any move may be taken, unless the caller asks for a tenure.
#[derive(Default)]
pub(crate) struct LeastConflicts;

impl<L: Landscape> Policy<L> for LeastConflicts {
    fn places(_landscape: &L, tenure: Option<u64>) -> usize {
        if tenure > Some(0) { PLACES } else { 0 }
    }

    #[inline(always)]
    fn record(landscape: &L, chosen: L::Move, list: &mut TabuList, _rng: &mut Rng) {
        if let Some(tenure @ 1..) = list.tenure
            && let Some(attribute) = landscape.undoing(chosen)
        {
            list.ban(hashed(attribute), tenure);
        }
    }
}

/// A landscape whose moves have numbered attributes, such as "this vertex takes that colour".
pub(crate) trait TabuRules: Landscape {
    /// How many attributes there are.
    fn attributes(&self) -> usize;

    /// The attribute of the moves that would undo `chosen`, which is about to be applied.
    fn reversal(&self, chosen: Self::Move) -> usize;

    /// Further such attributes, where a move changes several things.
    #[inline(always)]
    fn other_reversals(&self, _chosen: Self::Move) -> impl Iterator<Item = usize> {
        std::iter::empty()
    }

    /// For how many steps to forbid it.
    fn tenure(&self, rng: &mut Rng) -> u64;
}

/// Tabu search by the landscape's own rules.
#[derive(Default)]
pub(crate) struct Tabu;

impl<L: TabuRules> Policy<L> for Tabu {
    fn places(landscape: &L, _tenure: Option<u64>) -> usize {
        landscape.attributes()
    }

    #[inline(always)]
    fn record(landscape: &L, chosen: L::Move, list: &mut TabuList, rng: &mut Rng) {
        let tenure = list.tenure.unwrap_or_else(|| landscape.tenure(rng));
        list.ban(landscape.reversal(chosen), tenure);
        landscape.other_reversals(chosen).for_each(|attribute| list.ban(attribute, tenure));
    }
}

/// A move may not be undone for a while, unless that beats the best state so far (Glover).
#[derive(Default)]
pub(crate) struct TabuList {
    until: Vec<i16>,
    now: i16,
    fewest_conflicts: u64,
    /// The caller's, which overrules the landscape's.
    tenure: Option<u64>,
}

impl TabuList {
    pub(super) fn new(places: usize, tenure: Option<u64>) -> Self {
        Self { until: vec![0; places], now: 0, fewest_conflicts: u64::MAX, tenure }
    }

    /// Whether it ever forbids anything.
    pub(super) fn is_in_use(&self) -> bool {
        !self.until.is_empty() && self.tenure != Some(0)
    }

    /// Begins a step, and says what it forbids.
    #[inline(always)]
    pub(super) fn bans(&mut self, conflicts: u64) -> Bans<'_> {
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
    fn ban(&mut self, place: usize, tenure: u64) {
        self.until[place] = self.now + 1 + tenure.min(EPOCH as u64 - 1) as i16;
    }
}
