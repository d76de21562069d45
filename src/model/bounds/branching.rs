//! Which fractional variable to branch on: the one whose two branches have raised the bound most (pseudo-costs).

use super::program::Program;
use super::simplex::Variable;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};

/// A value this near to an integer is one.
const INTEGRAL: f64 = 1e-5;

/// The rise of the bound for each unit that a side was pushed up.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

impl Mean {
    fn or(self, otherwise: f64) -> f64 {
        if self.count > 0.0 { self.total / self.count } else { otherwise }
    }
}

pub(super) struct PseudoCosts {
    /// For each side.
    means: Vec<Mean>,
    overall: Mean,
    /// The last branch's side, how far it pushed that, and the cost before.
    last: Option<(Side, f64, f64)>,
}

impl PseudoCosts {
    pub(super) fn new(variables: usize) -> Self {
        Self { means: vec![Mean::default(); 2 * variables], overall: Mean::default(), last: None }
    }

    /// Hears of the cost after the last branch, if that is known.
    pub(super) fn report(&mut self, cost: Option<f64>) {
        if let Some(((side, distance, before), cost)) = self.last.take().zip(cost) {
            for mean in [&mut self.means[side.place()], &mut self.overall] {
                mean.total += (cost - before).max(0.0) / distance;
                mean.count += 1.0;
            }
        }
    }

    /// A decision that cuts off these values, unless they are integers.
    pub(super) fn decide(
        &mut self,
        columns: &[Variable],
        cost: f64,
        trail: &Trail,
        guide: &[Option<i64>],
    ) -> Option<Atom> {
        let (usual, mut best) = (self.overall.or(1.0).max(1e-6), (0.0, None));
        for (index, own) in (0..).zip(columns).filter(|(_, own)| own.place.is_some()) {
            let (side, part) = (Side::of(index), own.value - own.value.floor());
            let is_inner =
                (trail.low(side) as f64) < own.value && own.value < trail.high(side) as f64;
            if is_inner && (INTEGRAL..1.0 - INTEGRAL).contains(&part) {
                let [up, down] = [(side, 1.0 - part), (-side, part)].map(|(side, distance)| {
                    distance
                        * self.means[side.place()]
                            .or(usual / (own.high - own.low))
                            .max(1e-4 * usual)
                });
                if up * down > best.0 {
                    best = (up * down, Some((side, own.value, part)));
                }
            }
        }
        let (side, value, part) = best.1?;
        let above = Signed::from(side).at_least(value.ceil() as i64);
        let is_up = match guide.get(side.index() as usize) {
            Some(Some(value)) => *value >= above.bound,
            _ => part > 0.5,
        };
        let (atom, distance) = if is_up { (above, 1.0 - part) } else { (!above, part) };
        self.last = Some((atom.side, distance, cost));
        Some(atom)
    }
}

/// The decisions that fix the columns of a program's rows at their integral values. The last come first, and raise
/// variables, since that propagates most.
pub(super) fn towards(program: &Program) -> Vec<Atom> {
    let used = (0..).zip(program.columns()).filter(|it| program.simplex.has_rows(it.0 as usize));
    let ends = |sign: i64| {
        used.clone().map(move |(index, own)| {
            Signed::from(Side::of(index)).times(sign).at_least(sign * own.value.round() as i64)
        })
    };
    ends(-1).chain(ends(1)).collect()
}
