//! A result is a product, a quotient, a remainder, a power or an absolute value.

mod explained;

use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::operation::Operation;
use crate::model::propagate::precedences::Precedences;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::var::Var;

impl Flat {
    pub(crate) fn operation(&mut self, operation: Operation, scope: [Var; 3]) {
        let scope = scope.map(|var| self.admit(var));
        self.post(Arithmetic { scope, operation });
    }
}

#[derive(Clone)]
struct Arithmetic {
    /// x, y and the result.
    scope: [Var; 3],
    operation: Operation,
}

impl Arithmetic {
    fn result(&self, values: &[i64]) -> Option<i64> {
        self.operation.apply(self.scope[0].of(values), self.scope[1].of(values))
    }

    /// Bounds on the result for operands within these, which are exact if both are fixed.
    fn image(&self, x: (i64, i64), y: (i64, i64)) -> (i64, i64) {
        if x.0 == x.1 && y.0 == y.1 {
            self.operation.apply(x.0, y.0).map_or((1, 0), |it| (it, it))
        } else {
            self.operation.range(x, y)
        }
    }

    /// The bounds of an operand without the upper or the lower values that give no result within its bounds.
    /// The images grow with their operands, so the cut is found by halving.
    fn trimmed(&self, operand: usize, ranges: [(i64, i64); 3]) -> (i64, i64) {
        let ((low, high), other, (least, most)) = (ranges[operand], ranges[1 - operand], ranges[2]);
        let fits = |own: (i64, i64)| {
            let (low, high) =
                if operand == 0 { self.image(own, other) } else { self.image(other, own) };
            low.max(least) <= high.min(most)
        };
        let useless = |end: i64, step: i64| {
            let (mut cut, mut leap) = (0, 1);
            while leap > 0 {
                let reach = end + step * (cut + leap - 1);
                let is_useless =
                    cut + leap <= high - low + 1 && !fits((end.min(reach), end.max(reach)));
                (cut, leap) = if is_useless { (cut + leap, 2 * leap) } else { (cut, leap / 2) };
            }
            cut
        };
        (low + useless(low, 1), high - useless(high, -1))
    }
}

impl Constraint for Arithmetic {
    fn name(&self) -> &'static str {
        "an arithmetic operation"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Arithmetic {
    fn needs(&self) -> Needs {
        Needs::cheap(Change::Bounds)
    }

    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        let [x, y, z] = self.scope;
        store.work += 80;
        if let (Some(x), Some(y)) = (store.fixed(x), store.fixed(y)) {
            return store
                .fix(z, self.operation.apply(x, y).ok_or(Wipeout)?)
                .map(|()| Status::Entailed);
        }
        let (low, high) = self.operation.range(store.bounds(x), store.bounds(y));
        store.narrow(z, low, high)?;
        for (operand, own, other) in [(0, x, y), (1, y, x)] {
            match store.fixed(other) {
                Some(other) if store.size(own) <= 64 => store.retain(own, |store, own| {
                    let (x, y) = if operand == 0 { (own, other) } else { (other, own) };
                    self.operation.apply(x, y).is_some_and(|result| store.contains(z, result))
                })?,
                _ => {
                    let (low, high) =
                        self.trimmed(operand, self.scope.map(|var| store.bounds(var)));
                    store.narrow(own, low, high)?;
                }
            }
        }
        Ok(Status::Active)
    }

    fn precedences(&self, store: &Store, precedences: &mut Precedences) {
        let [x, y, z] = self.scope;
        if let (Operation::Distance, Some(centre)) = (self.operation, store.fixed(y)) {
            [1, -1].into_iter().for_each(|sign| precedences.add([(sign, x - centre), (-1, z)], 0));
        }
    }
}

impl Violation for Arithmetic {
    fn profile(&self) -> Profile {
        Shape::Function.into()
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        self.result(values).map_or(1, |result| result.abs_diff(self.scope[2].of(values)))
    }

    fn derive(&self, _position: usize, values: &[i64], _tallies: &[i64]) -> Option<i64> {
        self.result(values)
    }

    fn steer(&self, _position: usize, target: i64, advice: &mut Advice<'_>) {
        let Some(operand) = advice.find(2, |advice, own| advice.is_open(self.scope[own])) else {
            return;
        };
        let (var, partner) = (self.scope[operand], self.scope[1 - operand]);
        let (own, other) = (advice.value(var), advice.value(partner));
        let value = match (self.operation, operand) {
            (Operation::Times, _) if var.index == partner.index => {
                own.signum() * target.max(0).isqrt()
            }
            (Operation::Times, _) if other != 0 => target / other,
            (Operation::Times, _) if own == 0 => {
                advice.vary(partner);
                own
            }
            (Operation::Times, _) => return advice.vary(partner),
            (Operation::Distance, _) if (own < other) == (advice.rng.below(4) > 0) => {
                other - target
            }
            (Operation::Distance, _) => other + target,
            (Operation::Divide, 0) if other != 0 => {
                target.saturating_mul(other).saturating_add(own % other)
            }
            (Operation::Remainder, 0) if other != 0 => own - own % other + target,
            _ => own,
        };
        if value == own { advice.vary(var) } else { advice.wish(var, value) }
    }
}
