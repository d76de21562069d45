//! A step towards a solution: the best of some moves for a violated constraint. Where none helps, not even as the
//! first of a chain, the constraint gains weight (Morris's breakout). The objective is one more such constraint.

use super::arms::Arms;
use super::cap::Cap;
use super::chains::{Chain, Cheapest, Reach};
use super::evaluator::Evaluator;
use super::proposer::{Aim, Proposer};
use super::tolls::Tolls;
use crate::rng::Rng;
use crate::search::portfolio::Effort;

/// The kinds of step. A model with a schedule has each a second time, with moves that lay that out anew.
const REACHES: [Reach; 3] =
    [Reach::NONE, Reach { depth: 3, breadth: 6 }, Reach { depth: 12, breadth: 6 }];
/// The moves that a step tries: at most, once one of them helps, and if each is a whole schedule.
const BREADTH: usize = 16;
const ENOUGH: usize = 8;
const SCHEDULES: usize = 3;
/// One step in so many that are stuck goes uphill.
const ODDS_OF_CLIMBING: usize = 64;
/// The first few variables of a move stay for up to so many steps.
const MOST_HELD: usize = 4;
const LONGEST_HOLD: u64 = 4;
/// Weights keep this share of their gains, whenever there have been about as many raises as constraints.
const KEPT: f64 = 0.75;
const FEWEST_RAISES: usize = 100;

/// Whether a tabu policy allows the move that has been made.
pub(super) type Permit<'a> = &'a dyn Fn(&Evaluator<'_>) -> bool;

pub(super) struct Breakout {
    arms: Arms,
    chain: Chain,
    tolls: Tolls,
    /// The weights raised since they last faded.
    raises: usize,
    pub(super) has_raised: bool,
}

impl Breakout {
    pub(super) fn new(proposer: &Proposer<'_>) -> Self {
        let kinds = REACHES.len() * (1 + usize::from(proposer.schedule.is_some()));
        Self {
            arms: Arms::new(kinds, 20 * Effort::MILLISECOND),
            chain: Chain::default(),
            tolls: Tolls::new(&proposer.evaluator, &proposer.terms),
            raises: 0,
            has_raised: false,
        }
    }

    /// Weights last through a return to the best solution, but not into a start that `is_fresh`.
    pub(super) fn restart(&mut self, is_fresh: bool, evaluator: &mut Evaluator<'_>) {
        self.tolls.restart(evaluator);
        if is_fresh {
            evaluator.fade(0.0);
        }
    }

    /// A random violated constraint, or the cap.
    pub(super) fn aim(evaluator: &Evaluator<'_>, cap: Cap, rng: &mut Rng) -> Aim {
        let (violated, is_over) = (evaluator.violated.members(), evaluator.cost() > cap.bound);
        let drawn = violated.get(rng.below(violated.len() + usize::from(is_over)));
        drawn.map_or(Aim::Cost(cap.bound), |&number| Aim::Mend(number))
    }

    /// Leaves the move to make in `best`, if any. Under a tabu policy that is the best on offer, even uphill.
    pub(super) fn step(
        &mut self,
        proposer: &mut Proposer<'_>,
        (aim, cap): (Aim, &mut Cap),
        permit: Option<Permit<'_>>,
        best: &mut Cheapest,
        rng: &mut Rng,
    ) {
        let (kind, origin, began) =
            (self.arms.next(), proposer.evaluator.mark(), proposer.evaluator.work);
        proposer.reschedules = kind >= REACHES.len();
        let breadth = if proposer.reschedules { SCHEDULES } else { BREADTH };
        proposer.survey((aim, *cap), breadth, rng, |evaluator, priced| {
            if permit.is_none_or(|permit| permit(evaluator)) {
                best.consider(cap.price(evaluator, origin), evaluator, origin);
            }
            best.price < 0.0 && priced >= ENOUGH
        });
        proposer.reschedules = false;
        let reach = REACHES[kind % REACHES.len()];
        if best.price > 0.0 && reach.depth > 0 && !best.changes.is_empty() {
            best.make(&mut proposer.evaluator);
            let is_good = &|evaluator: &Evaluator<'_>| cap.price(evaluator, origin) <= 0.0;
            if self.chain.extend(proposer, origin, (reach, *cap), is_good, rng) {
                best.consider(cap.price(&proposer.evaluator, origin), &proposer.evaluator, origin);
            }
            proposer.evaluator.roll_back(origin);
        }
        let evaluator = &mut proposer.evaluator;
        let gain = if best.price < 0.0 { best.changes.len() } else { 0 };
        self.arms.report(gain as f64, evaluator.work - began);
        self.has_raised = best.price >= 0.0;
        if self.has_raised {
            self.raise(evaluator, aim, cap, rng);
            if best.price > 0.0 && permit.is_none() && rng.below(ODDS_OF_CLIMBING) > 0 {
                best.clear();
            }
        }
        for &(index, _) in best.changes.iter().take(MOST_HELD) {
            evaluator.holds.add(index, 1 + rng.below_u64(LONGEST_HOLD));
        }
    }

    fn raise(&mut self, evaluator: &mut Evaluator<'_>, aim: Aim, cap: &mut Cap, rng: &mut Rng) {
        match aim {
            Aim::Mend(number) => evaluator.raise_weight(number),
            _ => self.tolls.raise(evaluator, rng),
        }
        cap.adapt(evaluator);
        self.raises += 1;
        if self.raises > FEWEST_RAISES + evaluator.constraints.len() {
            evaluator.fade(KEPT);
            cap.scale(KEPT);
            self.raises = 0;
        }
    }
}
