//! The objective as a constraint.
//!
//! Its weight is a Lagrange multiplier: cost counts on both sides of the bound, so that a state which is short of
//! a constraint still prefers the cheaper ways to mend it.

use super::evaluator::{Evaluator, Mark};
use super::gauge::UNIT;

/// The weight's factor where the search is stuck: at a solution, and at any other state.
const AT_SOLUTION: f64 = 1.01;
const ELSEWHERE: f64 = 1.002;

/// The cost is at most `bound`.
#[derive(Clone, Copy)]
pub(super) struct Cap {
    pub(super) bound: i64,
    /// What each unit of cost adds to the penalty.
    pub(super) weight: f64,
}

impl Cap {
    /// Until there is a solution, the cost does not count.
    pub(super) const NONE: Self = Self { bound: i64::MAX, weight: 0.0 };

    /// Demands less than this cost.
    pub(super) fn lower(&mut self, cost: i64) {
        if self.bound == i64::MAX {
            self.weight = f64::from(UNIT) / (cost as f64).abs().max(1.0).sqrt();
        }
        self.bound = cost - 1;
    }

    /// Where no move helps, the weight rises if the cost is too high, and otherwise falls.
    pub(super) fn adapt(&mut self, evaluator: &Evaluator<'_>) {
        self.scale(match evaluator.violated.members() {
            [] => AT_SOLUTION,
            _ if evaluator.cost() > self.bound => ELSEWHERE,
            _ => 1.0 / ELSEWHERE,
        });
    }

    pub(super) fn scale(&mut self, factor: f64) {
        if self.bound < i64::MAX {
            self.weight = (self.weight * factor).clamp(1e-12, 1e12);
        }
    }

    /// A penalty and a cost as the engine's conflicts, which are 0 only for a solution within the cap.
    pub(super) fn conflicts(self, (penalty, cost): (i64, i64)) -> u64 {
        let excess = cost.saturating_sub(self.bound).max(0) as f64 * self.weight / f64::from(UNIT);
        (penalty as u64).div_ceil(UNIT.into()) + excess.min(1e15).ceil() as u64
    }

    /// The change of the penalty, the cost and the tolls together.
    pub(super) fn price(self, evaluator: &Evaluator<'_>, since: Mark) -> f64 {
        let rise = (evaluator.cost() - since.cost) as f64 + (evaluator.toll - since.toll);
        (evaluator.ledger.penalty - since.penalty) as f64 + self.weight * rise
    }
}
