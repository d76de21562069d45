//! From multipliers that floats suggest to an inequality that is certain.
//!
//! Any integer multiples of the rows add up to a valid inequality, so long as only equations get negative ones. It
//! goes to the engine as a sum like any other, which finds the bound, the conflict and the variables to fix.

use super::rows::Row;
use crate::model::learning::engine::Engine;
use crate::model::learning::objective::Objective;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Side, Signed};

/// The scale is chosen so that the sum reaches at most this.
const REACH: f64 = (1_u64 << 59) as f64;

pub(super) struct Adder {
    factors: Vec<i128>,
    touched: Vec<u32>,
}

/// A row, its multiplier, and the most that its terms and its bound add up to.
pub(super) type Multiple<'a> = (&'a Row, f64, f64);

impl Adder {
    pub(super) fn new(variables: usize) -> Self {
        Self { factors: vec![0; variables], touched: Vec::new() }
    }

    #[inline]
    fn add(&mut self, index: u32, factor: i128) {
        let own = &mut self.factors[index as usize];
        if *own == 0 {
            self.touched.push(index);
        }
        *own += factor;
    }

    /// Lets the engine propagate the [`sum`](Self::sum), and says whether that did anything.
    pub(super) fn apply(
        &mut self,
        multiples: &[Multiple<'_>],
        objective: Option<&Objective>,
        engine: &mut Engine,
    ) -> bool {
        let sum = self.sum(multiples, objective, &mut engine.trail);
        sum.is_some_and(|(terms, bound)| engine.apply(&terms, bound))
    }

    /// Terms and their bound: the multiples of the rows, and with an objective that its terms are at most the cost.
    fn sum(
        &mut self,
        multiples: &[Multiple<'_>],
        objective: Option<&Objective>,
        trail: &mut Trail,
    ) -> Option<(Vec<(i64, Side)>, i64)> {
        let costs = objective
            .into_iter()
            .flat_map(|it| it.terms.iter().copied().chain([(1, -it.cost.side)]));
        let size = |(weight, side): (i64, Side)| weight as f64 * (1 + trail.magnitude(side)) as f64;
        let reach = costs.clone().map(size).sum::<f64>()
            + multiples.iter().map(|&(_, times, size)| times.abs() * size).sum::<f64>();
        let scale = (REACH / reach).floor();
        if !(1.0..=REACH * REACH).contains(&scale) {
            return None;
        }
        let mut bound =
            objective.map_or(0, |it| (scale as i128) * (i128::from(it.cost.offset) - it.constant));
        for (weight, side) in costs {
            self.add(side.index(), scale as i128 * i128::from(weight * side.sign()));
        }
        for &(row, times, _) in multiples {
            let times = i128::from((times * scale).round() as i64);
            if times > 0 || (times < 0 && row.is_equation) {
                row.terms.iter().for_each(|&(index, x)| self.add(index, times * i128::from(x)));
                bound += times * i128::from(row.bound);
                trail.work += 4 * row.terms.len() as u64;
            }
        }
        let mut terms = Some(Vec::with_capacity(self.touched.len()));
        trail.work += 15 * self.touched.len() as u64;
        for index in self.touched.drain(..) {
            match (i64::try_from(std::mem::take(&mut self.factors[index as usize])), &mut terms) {
                (Ok(0), _) => {}
                (Ok(factor), Some(terms)) if factor != i64::MIN => {
                    terms.push((factor.abs(), Signed::from(Side::of(index)).times(factor).side));
                }
                _ => terms = None,
            }
        }
        terms.and_then(|terms| trail.fitting(&terms, bound).map(|bound| (terms, bound)))
    }
}
