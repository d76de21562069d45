//! Local search on the distance to the window: flip a random item, and the one that best makes up for it.

use std::sync::Arc;

use super::Subset;
use super::reduced::{Reduced, extremes};
use crate::human::listed;
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape, LeastConflicts, Pool, Repair};
use crate::search::story::Namer;
use crate::search::{Meter, Restarts, Search, Stop};

/// How many random items a step tries.
const TRIES: usize = 4;
/// How far from the ideal amount it looks for a second item.
const NEIGHBOURS: usize = 4;

pub(super) struct Flips {
    reduced: Arc<Reduced>,
    /// The low bits of a distance that the conflicts leave out, so that they fit a machine word.
    rounding: u32,
    chosen: Pool,
    state: State,
}

#[derive(Clone, Copy, Default)]
struct State {
    sum: i128,
    size: usize,
}

impl Flips {
    pub(super) fn new(reduced: Arc<Reduced>) -> Self {
        let (floor, ceiling) = extremes(reduced.values.iter().copied());
        let rounding = (ceiling - floor).max(1).ilog2().saturating_sub(61);
        Self { reduced, rounding, chosen: Pool::default(), state: State::default() }
    }

    pub(super) fn repair(reduced: Arc<Reduced>, search: &Search) -> Repair<Self, LeastConflicts> {
        // A start costs about as much as a step for each item.
        let restarts = Restarts::Luby(1000 + 4 * reduced.len() as u64);
        Repair::new(Self::new(reduced), LeastConflicts, search.seed, restarts)
    }

    /// What must be added to `sum` to bring it into the window.
    #[inline(always)]
    fn shortfall(&self, sum: i128) -> i128 {
        sum.clamp(self.reduced.goal.low, self.reduced.goal.high) - sum
    }

    #[inline(always)]
    fn distance(&self, sum: i128) -> i64 {
        // Rounding up keeps 0 for the window itself.
        -(-self.shortfall(sum).abs() >> self.rounding) as i64
    }

    #[inline(always)]
    fn after(&self, State { sum, size }: State, place: usize) -> State {
        match self.chosen.contains(place as u32) {
            true => State { sum: sum - self.reduced.values[place], size: size - 1 },
            false => State { sum: sum + self.reduced.values[place], size: size + 1 },
        }
    }

    #[inline(always)]
    fn flip(&mut self, place: usize) {
        self.state = self.after(self.state, place);
        self.chosen.set(place as u32, !self.chosen.contains(place as u32));
    }

    /// The places of the amounts nearest to `ideal`.
    #[inline(always)]
    fn around(&self, ideal: i128) -> std::ops::Range<usize> {
        let place = self.reduced.values.partition_point(|&value| value > ideal);
        place.saturating_sub(NEIGHBOURS)..(place + NEIGHBOURS).min(self.reduced.len())
    }
}

impl Landscape for Flips {
    /// The places of one or two items to flip. No move leaves the allowed sizes.
    type Move = (usize, Option<usize>);
    type Solution = Subset;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (n, goal) = (self.reduced.len(), self.reduced.goal);
        (self.chosen, self.state) = (Pool::new(n), State::default());
        let mut order: Vec<usize> = (0..n).collect();
        rng.shuffle(&mut order);
        for place in order {
            meter.poll()?;
            let (now, then) = (self.state, self.after(self.state, place));
            let helps = then.size <= goal.most && self.distance(then.sum) < self.distance(now.sum);
            if helps || now.size < goal.fewest {
                self.flip(place);
            }
        }
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.distance(self.state.sum) as u64
    }

    #[inline(always)]
    fn candidates(&mut self, chooser: &mut Chooser<'_, Self::Move>) {
        let (goal, now) = (self.reduced.goal, self.distance(self.state.sum));
        for attempt in 0..TRIES {
            // Few items may be chosen, and uniform draws would then never drop one.
            let first = match attempt % 2 {
                0 => chooser.rng().pick(self.chosen.members()) as usize,
                _ => chooser.rng().below(self.reduced.len()),
            };
            let mut offer = |second, State { sum, size }| {
                if (goal.fewest..=goal.most).contains(&size) {
                    chooser.offer_with((first, second), self.distance(sum) - now, first as u64);
                }
            };
            let halfway = self.after(self.state, first);
            offer(None, halfway);
            let shortfall = self.shortfall(halfway.sum);
            let to_take =
                self.around(shortfall).filter(|&place| !self.chosen.contains(place as u32));
            let to_drop =
                self.around(-shortfall).filter(|&place| self.chosen.contains(place as u32));
            for second in to_take.chain(to_drop).filter(|&second| second != first) {
                offer(Some(second), self.after(halfway, second));
            }
        }
    }

    fn apply(&mut self, (first, second): Self::Move) {
        [first].into_iter().chain(second).for_each(|place| self.flip(place));
    }

    fn undoing(&self, (first, _): Self::Move) -> Option<u64> {
        Some(first as u64)
    }

    fn solution(&self) -> Subset {
        self.reduced.subset(self.chosen.members().iter().map(|&place| place as usize))
    }

    fn describe(&self, (first, second): Self::Move, name: Namer<'_>) -> String {
        let flip = |place: usize| {
            let verb = if self.chosen.contains(place as u32) { "drop" } else { "take" };
            format!("{verb} {}", name(self.reduced.items[place]))
        };
        listed([first].into_iter().chain(second).map(flip), "and")
    }
}
