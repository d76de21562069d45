//! A step from solution to solution: a random move, a chain that mends what it broke, and Metropolis's rule.
//!
//! Its steps differ a hundredfold in work, and only it sees which moves end at a solution. So it has a schedule of
//! its own, in work: the temperature is a share of a typical small rise of the cost, and falls in cycles that grow.

use super::arms::Arms;
use super::cap::Cap;
use super::chains::{Chain, Cheapest, Reach};
use super::evaluator::Evaluator;
use super::gauge::UNIT;
use super::proposer::{Aim, Proposer};
use crate::rng::Rng;
use crate::search::portfolio::Effort;

/// Each makes two kinds of step, which aim at the cost or wander. So does a schedule.
const REACHES: [Reach; 4] = [
    Reach::NONE,
    Reach { depth: 2, breadth: 4 },
    Reach { depth: 5, breadth: 12 },
    Reach { depth: 20, breadth: 5 },
];
/// The typical rise is this quantile of all, and each one moves its estimate by about this share.
const QUANTILE: f64 = 0.25;
const DRIFT: f64 = 0.01;
/// A cycle begins at one of these, in rises, and ends e² times as cold.
const HEATS: [f64; 4] = [0.2, 0.4, 0.8, 1.6];
const COOLING: f64 = 2.0;
/// Within a chain, a violation is as bad as so many rises.
const RISES_PER_VIOLATION: f64 = 5.0;
/// A move is worth the variables that it changes, or this share of that if it leaves the cost alone.
const SIDEWAYS: f64 = 0.02;

pub(super) struct Walk {
    arms: Arms,
    chain: Chain,
    rise: Option<f64>,
    /// The work of this cycle: what it has had, and all that it gets.
    spent: u64,
    length: u64,
    /// The temperature at its start, in rises.
    heat: f64,
}

impl Walk {
    pub(super) fn new(proposer: &Proposer<'_>) -> Self {
        let kinds = 2 * (REACHES.len() + usize::from(proposer.schedule.is_some()));
        let (arms, length) = (Arms::new(kinds, 10 * Effort::MILLISECOND), 20 * Effort::MILLISECOND);
        Self { arms, chain: Chain::default(), rise: None, spent: 0, length, heat: HEATS[0] / 2.0 }
    }

    /// Begins the next cycle if it is time, and says whether it was. No one heat suits every model.
    pub(super) fn reheat(&mut self, rng: &mut Rng) -> bool {
        let is_due = self.spent >= self.length;
        if is_due {
            (self.spent, self.length) = (0, self.length + self.length / 2);
            self.heat = rng.pick(&HEATS);
        }
        is_due
    }

    /// Leaves the move to make in `chosen`, if any, and gives its aim.
    pub(super) fn step(
        &mut self,
        proposer: &mut Proposer<'_>,
        chosen: &mut Cheapest,
        rng: &mut Rng,
    ) -> Aim {
        let (kind, origin, began) =
            (self.arms.next(), proposer.evaluator.mark(), proposer.evaluator.work);
        let typical = self.rise.unwrap_or(1.0).max(1.0);
        let aim = if kind % 2 == 0 {
            let most = 1 << rng.below(1 + ((8.0 * typical) as u64).ilog2() as usize);
            Aim::Cost(origin.cost - 1 - rng.below_u64(most) as i64)
        } else {
            Aim::Wander
        };
        proposer.reschedules = kind / 2 == REACHES.len();
        let cap =
            Cap { bound: origin.cost, weight: f64::from(UNIT) / (RISES_PER_VIOLATION * typical) };
        let limits = (REACHES[kind / 2 % REACHES.len()], cap);
        let is_solution = &|evaluator: &Evaluator<'_>| evaluator.ledger.penalty == 0;
        let mut gain = 0.0;
        if proposer.attempt(aim, rng)
            && self.chain.extend(proposer, origin, limits, is_solution, rng)
        {
            let rise = (proposer.evaluator.cost() - origin.cost) as f64;
            if rise <= 0.0 || self.accepts(rise, rng) {
                chosen.consider(rise, &proposer.evaluator, origin);
                gain = chosen.changes.len() as f64 * if rise == 0.0 { SIDEWAYS } else { 1.0 };
            }
        }
        let evaluator = &mut proposer.evaluator;
        evaluator.roll_back(origin);
        evaluator.work += 100;
        self.arms.report(gain, evaluator.work - began);
        self.spent += evaluator.work - began;
        aim
    }

    fn accepts(&mut self, rise: f64, rng: &mut Rng) -> bool {
        let typical = self.rise.get_or_insert(rise);
        *typical *= 1.0 + DRIFT * (QUANTILE - f64::from(rise <= *typical));
        let cooled = libm::exp(-COOLING * self.spent as f64 / self.length as f64);
        rng.fraction() < libm::exp(-rise / (*typical * self.heat * cooled))
    }
}
