//! A result is a product, a quotient, a remainder, a power or an absolute value.

use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::clauses::reading::Clauses;
use crate::model::clauses::sums::Limit;
use crate::model::constraint::Constraint;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::operation::Operation;
use crate::model::propagate::precedences::Precedences;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Pruned, Store, Wipeout};
use crate::model::var::Var;

impl Flat {
    pub(crate) fn operation(&mut self, operation: Operation, scope: [Var; 3]) {
        let scope = scope.map(|var| self.admit(var));
        self.post(Arithmetic { scope, operation });
    }
}

struct Arithmetic {
    /// x, y and the result.
    scope: [Var; 3],
    operation: Operation,
}

impl Arithmetic {
    fn result(&self, values: &[i64]) -> Option<i64> {
        self.operation.apply(self.scope[0].of(values), self.scope[1].of(values))
    }

    /// Cuts off the upper or the lower values of an operand that give no result within its bounds.
    /// The ranges grow with their operands, so the cut is found by halving.
    fn trim(&self, store: &mut Store, operand: usize) -> Pruned {
        let (var, (least, most)) = (self.scope[operand], store.bounds(self.scope[2]));
        let other = store.bounds(self.scope[1 - operand]);
        let fits = |own: (i64, i64)| {
            let (x, y) = if operand == 0 { (own, other) } else { (other, own) };
            let (low, high) = if x.0 == x.1 && y.0 == y.1 {
                self.operation.apply(x.0, y.0).map_or((1, 0), |it| (it, it))
            } else {
                self.operation.range(x, y)
            };
            low.max(least) <= high.min(most)
        };
        let (low, high) = store.bounds(var);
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
        store.narrow(var, low + useless(low, 1), high - useless(high, -1))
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
                _ => self.trim(store, operand)?,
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

impl Clauses for Arithmetic {
    fn encode(&self, encoder: &mut Encoder) -> Encoded {
        let [x, y, z] = self.scope;
        let (xs, ys) = (encoder.values(x), encoder.values(y));
        encoder.expect(xs.len() * ys.len())?;
        let is_monotone = self.operation == Operation::Times && xs[0] >= 0 && ys[0] >= 0;
        for (&a, &b) in xs.iter().flat_map(|a| ys.iter().map(move |b| (a, b))) {
            let result = self.operation.apply(a, b);
            if let Some(c) = result.filter(|_| is_monotone) {
                let [low, past] = [0, 1].map(|step| {
                    [(x, a), (y, b), (z, c)].map(|(var, value)| encoder.at_least(var, value + step))
                });
                encoder.clause([!low[0], !low[1], low[2]])?;
                encoder.clause([past[0], past[1], !past[2]])?;
            } else {
                let follows = result.map_or(Ok(!encoder.truth), |c| encoder.equals(z, c))?;
                let (a, b) = (encoder.equals(x, a)?, encoder.equals(y, b)?);
                encoder.clause([!a, !b, follows])?;
            }
        }
        if self.operation == Operation::Distance {
            let limit = [Limit { condition: encoder.truth, bound: 0, is_upper: true }];
            for sign in [1, -1] {
                encoder.sum(
                    vec![encoder.term(sign, x), encoder.term(-sign, y), encoder.term(-1, z)],
                    &limit,
                )?;
            }
        }
        Ok(())
    }
}
