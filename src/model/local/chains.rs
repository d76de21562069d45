//! Compound moves (Davies, Didier and Perron): after a move that breaks something, only moves that mend what it
//! broke. So a model of 0s and 1s gets its swaps and ejection chains without being told.

use super::advice::Wish;
use super::cap::Cap;
use super::evaluator::{Evaluator, Mark};
use super::proposer::{Aim, Proposer};
use crate::rng::Rng;
use crate::search::portfolio::Effort;

/// A chain that has taken so much work is given up.
const MOST_WORK: u64 = 2 * Effort::MILLISECOND;

/// How far a chain may go: its further moves, and the candidates for each.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) depth: usize,
    pub(super) breadth: usize,
}

impl Reach {
    pub(super) const NONE: Self = Self { depth: 0, breadth: 0 };
}

/// The cheapest of some moves, as new values for free variables.
#[derive(Default)]
pub(super) struct Cheapest {
    pub(super) changes: Vec<Wish>,
    pub(super) price: f64,
    /// The penalty and the cost that it leads to.
    pub(super) result: (i64, i64),
}

impl Cheapest {
    pub(super) fn clear(&mut self) {
        self.changes.clear();
        self.price = f64::INFINITY;
    }

    /// Keeps what has changed since a mark, if it is cheaper.
    pub(super) fn consider(&mut self, price: f64, evaluator: &Evaluator<'_>, since: Mark) {
        if price < self.price {
            self.changes.clear();
            self.changes.extend(evaluator.changes(since));
            (self.price, self.result) = (price, (evaluator.ledger.penalty, evaluator.cost()));
        }
    }

    /// Makes and settles the move.
    pub(super) fn make(&self, evaluator: &mut Evaluator<'_>) {
        self.changes.iter().for_each(|&(index, value)| evaluator.set(index, value));
        evaluator.settle();
    }
}

#[derive(Default)]
pub(super) struct Chain {
    link: Cheapest,
    broken: Vec<u32>,
}

impl Chain {
    /// Goes on from the move that was made since `origin`, until the state `is_good` or nothing more is broken.
    /// No variable changes twice. It says whether the state is good, and leaves it in place.
    pub(super) fn extend(
        &mut self,
        proposer: &mut Proposer<'_>,
        origin: Mark,
        (reach, cap): (Reach, Cap),
        is_good: &dyn Fn(&Evaluator<'_>) -> bool,
        rng: &mut Rng,
    ) -> bool {
        let (mut last, began) = (origin, proposer.evaluator.work);
        self.broken.clear();
        for _ in 0..reach.depth {
            let evaluator = &mut proposer.evaluator;
            if is_good(evaluator) {
                return true;
            }
            evaluator.hold(last, 1);
            let is_worse = |&&(number, units): &&(u32, u32)| evaluator.gauge(number).units > units;
            self.broken.retain(|&number| evaluator.gauge(number).units > 0);
            self.broken.extend(evaluator.repriced(last).iter().filter(is_worse).map(|it| it.0));
            let is_dearer = cap.weight > 0.0 && evaluator.cost() > origin.cost;
            let aim = match self.broken.len() {
                0 if is_dearer => Aim::Cost(origin.cost - 1),
                0 => return false,
                count if count > 2 * reach.depth + 2 || evaluator.work - began > MOST_WORK => {
                    return false;
                }
                count => Aim::Mend(self.broken[rng.below(count)]),
            };
            last = evaluator.mark();
            self.link.clear();
            proposer.survey((aim, cap), reach.breadth, rng, |evaluator, _| {
                self.link.consider(cap.price(evaluator, last), evaluator, last);
                false
            });
            if self.link.changes.is_empty() {
                return false;
            }
            self.link.make(&mut proposer.evaluator);
        }
        is_good(&proposer.evaluator)
    }
}
