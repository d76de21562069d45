//! Choosing the cheapest of the moves on offer.

use crate::rng::{self, Rng};

/// The moves that a tabu policy forbids at one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bans<'a> {
    /// For each attribute, the first step at which it is allowed again. Steps are 16 bits, so
    /// that vector code can compare them beside prices.
    pub(crate) until: &'a [i16],
    pub(crate) now: i16,
    /// A move cheaper than this beats the best state so far, and is allowed despite a ban.
    pub(crate) aspiration: i64,
}

impl Bans<'_> {
    /// Whether the moves that have this [attribute](Chooser::offer_with) are banned.
    #[inline(always)]
    pub(crate) fn forbid(&self, attribute: u64) -> bool {
        !self.until.is_empty() && self.until[hashed(attribute)] > self.now
    }
}

/// The attributes of a landscape that does not number them share this many places.
pub(super) const PLACES: usize = 1 << 17;

#[inline]
pub(super) fn hashed(attribute: u64) -> usize {
    rng::mix(0, attribute) as usize % PLACES
}

/// Collects the moves of one step, and keeps a uniformly random one of the cheapest, or on a
/// step of noise or annealing, of all.
#[derive(Debug)]
pub struct Chooser<'a, M> {
    rng: &'a mut Rng,
    bans: Bans<'a>,
    best: Option<M>,
    bar: i64,
    ties: usize,
    /// On a step that takes any move, the price of the one in hand.
    any: Option<i64>,
}

impl<'a, M> Chooser<'a, M> {
    #[inline(always)]
    pub(crate) fn new(rng: &'a mut Rng, bans: Bans<'a>) -> Self {
        Self { rng, bans, best: None, bar: i64::MAX, ties: 0, any: None }
    }

    #[inline(always)]
    pub(super) fn taking_any(self, takes_any: bool) -> Self {
        Self { any: takes_any.then_some(0), ..self }
    }

    /// Whether this step takes a random offer, whatever its price. A landscape that offers only its
    /// best moves should then offer any, and one drawn at random is enough.
    #[inline(always)]
    pub fn takes_any(&self) -> bool {
        self.any.is_some()
    }

    /// A chooser for any uniformly random minimum.
    #[inline(always)]
    pub(crate) fn unbanned(rng: &'a mut Rng) -> Self {
        Self::new(rng, Bans::default())
    }

    /// The search's generator, for picking which moves to offer.
    #[inline(always)]
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// Offers a move that would change the conflicts by `price`.
    #[inline(always)]
    pub fn offer(&mut self, candidate: M, price: i64) {
        if price < self.bar {
            if self.takes_any() {
                self.ties += 1;
                if self.rng.below(self.ties) == 0 {
                    (self.best, self.any) = (Some(candidate), Some(price));
                }
                return;
            }
            (self.best, self.bar, self.ties) = (Some(candidate), price, 1);
        } else if price == self.bar {
            self.ties += 1;
            if self.rng.below(self.ties) == 0 {
                self.best = Some(candidate);
            }
        }
    }

    /// Offers a move that [`Search::tabu`](crate::Search::tabu) may forbid. Its `attribute` is any number
    /// that stands for what it does, such as "this queen takes that column".
    #[inline(always)]
    pub fn offer_with(&mut self, candidate: M, price: i64, attribute: u64) {
        if price < self.bans.aspiration || !self.bans.forbid(attribute) {
            self.offer(candidate, price);
        }
    }

    /// The same for a landscape with [rules](super::TabuRules) of its own, which numbers its attributes.
    #[inline(always)]
    pub(crate) fn offer_unless_tabu(&mut self, candidate: M, price: i64, attribute: usize) {
        let banned = || self.bans.until.get(attribute).is_some_and(|&until| until > self.bans.now);
        if price <= self.bar && (price < self.bans.aspiration || !banned()) {
            self.offer(candidate, price);
        }
    }

    /// What is tabu, for a landscape that sifts its moves before it offers them.
    #[inline(always)]
    pub(crate) fn bans(&self) -> Bans<'a> {
        self.bans
    }

    /// Dearer moves than this need not be offered.
    #[inline(always)]
    pub(crate) fn bar(&self) -> i64 {
        self.bar
    }

    /// How many offers have had the least price.
    #[inline(always)]
    pub(super) fn ties(&self) -> usize {
        self.ties
    }

    /// The move to make, with its price.
    #[inline(always)]
    pub(crate) fn chosen(self) -> Option<(M, i64)> {
        self.best.map(|best| (best, self.any.unwrap_or(self.bar)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_are_broken_uniformly() {
        let mut rng = Rng::new(1);
        let mut wins = [0; 5];
        for _ in 0..3000 {
            let mut chooser = Chooser::unbanned(&mut rng);
            for (candidate, price) in [3, -1, -1, 0, -1].into_iter().enumerate() {
                chooser.offer(candidate, price);
            }
            wins[chooser.chosen().unwrap().0] += 1;
        }
        assert_eq!((wins[0], wins[3]), (0, 0));
        assert!([1, 2, 4].iter().all(|&tie| (900..1100).contains(&wins[tie])));
    }

    #[test]
    fn a_ban_holds_unless_the_move_beats_the_best_state() {
        let mut rng = Rng::new(1);
        let bans = Bans { until: &[9, 5], now: 5, aspiration: -2 };
        let mut chooser = Chooser::new(&mut rng, bans);
        chooser.offer_unless_tabu('a', -2, 0);
        chooser.offer_unless_tabu('b', 4, 1);
        assert_eq!(chooser.bar(), 4);
        chooser.offer_unless_tabu('c', -3, 0);
        assert_eq!(chooser.chosen(), Some(('c', -3)));
    }
}
