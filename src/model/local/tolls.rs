//! Guided local search (Voudouris and Tsang): where no move lowers the cost, a costly term of it counts for more.
//!
//! That helps some objectives and misleads others, so only every other attempt takes tolls. A term that is itself a
//! free variable gets none, since the weights of its constraints already serve.

use super::dependencies::Role;
use super::evaluator::Evaluator;
use super::rows::Term;
use crate::model::uses::ByVariable;
use crate::model::var::Var;
use crate::rng::Rng;

/// A toll rises by this share of its term.
const STEP: f64 = 0.1;
/// A raise compares so many terms that cost something, and finds them in at most so many draws.
const COMPARED: usize = 3;
const MOST_DRAWS: usize = 200;
/// Tolls keep this share, whenever there has been a raise for about so many terms each.
const KEPT: f64 = 0.8;
const TERMS_PER_RAISE: usize = 10;

pub(super) struct Tolls {
    /// The terms of the cost, through all the sums that define it.
    shares: Vec<Share>,
    is_on: bool,
    raises: usize,
}

#[derive(Clone, Copy)]
struct Share {
    index: u32,
    factor: f64,
    /// The value at which it costs least.
    cheapest: i64,
}

impl Tolls {
    pub(super) fn new(evaluator: &Evaluator<'_>, terms: &ByVariable<Term>) -> Self {
        let (goal, mut shares) = (evaluator.goal, Vec::new());
        let mut is_seen = vec![false; evaluator.values.len()];
        let mut waiting = vec![(goal.var.index, goal.sign as f64)];
        while let Some((index, factor)) = waiting.pop() {
            let Role::Defined(by) = evaluator.roles[index as usize] else { continue };
            match evaluator.gauge(by.constraint).factor {
                _ if std::mem::replace(&mut is_seen[index as usize], true) => {}
                0 => {
                    let (low, high) = evaluator.domains.bounds(Var::plain(index));
                    shares.push(Share {
                        index,
                        factor,
                        cheapest: if factor > 0.0 { low } else { high },
                    });
                }
                own => {
                    let scaled =
                        |term: &Term| (term.index, -factor * term.factor as f64 / own as f64);
                    waiting.extend(
                        terms.of(by.constraint).iter().map(scaled).filter(|it| it.1.is_normal()),
                    );
                }
            }
        }
        Self { shares, is_on: false, raises: 0 }
    }

    pub(super) fn restart(&mut self, evaluator: &mut Evaluator<'_>) {
        self.fade(0.0, evaluator);
        self.is_on = !self.is_on && self.shares.len() > 1;
    }

    /// Raises the toll of the costliest of a few terms, for the tolls that they have.
    pub(super) fn raise(&mut self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) {
        if !self.is_on {
            return;
        }
        let utility = |share: Share| {
            let cost =
                share.factor * (evaluator.values[share.index as usize] - share.cheapest) as f64;
            (cost > 0.0).then(|| {
                (cost / (STEP + evaluator.tolls[share.index as usize] / share.factor), share)
            })
        };
        let drawn = (0..MOST_DRAWS).filter_map(|_| utility(rng.pick(&self.shares))).take(COMPARED);
        if let Some((_, share)) = drawn.max_by(|a, b| a.0.total_cmp(&b.0)) {
            evaluator.tolls[share.index as usize] += STEP * share.factor;
        }
        (self.raises, evaluator.work) = (self.raises + 1, evaluator.work + 200);
        if self.raises > TERMS_PER_RAISE + self.shares.len() / TERMS_PER_RAISE {
            self.fade(KEPT, evaluator);
        }
    }

    fn fade(&mut self, kept: f64, evaluator: &mut Evaluator<'_>) {
        self.shares.iter().for_each(|share| evaluator.tolls[share.index as usize] *= kept);
        (self.raises, evaluator.work) = (0, evaluator.work + 2 * self.shares.len() as u64);
    }
}
