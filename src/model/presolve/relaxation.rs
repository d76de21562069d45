//! A bounded model that has a solution if there is one outside a guess.
//!
//! Where the guess cuts a variable's values, its end stands for all that lie beyond. A sum then keeps
//! its limit unless one of its terms is at an end that could help it. Extrema and elements are put as such
//! sums, and powers and global constraints on such a variable are dropped. So any solution, with its values moved to those
//! ends, is one of the relaxation.

use std::ops::{Div, Mul, Rem};

use super::{Draft, Guess};
use crate::model::origin::Origin;
use crate::model::rule::{Function, Linear, Rule, Test, Truth, Variable};
use crate::model::{Condition, Expr, LARGEST, Model, Operation, Relation, Var};

struct Relaxer<'a> {
    draft: &'a Draft,
    guess: &'a Guess,
}

impl Draft {
    pub(in crate::model) fn outside(&self, guess: &Guess) -> Model {
        let relaxer = Relaxer { draft: self, guess };
        let clamped = |(variable, &(low, high)): (&Variable, _)| Variable {
            domain: variable.domain.clamped(low, high),
            ..*variable
        };
        let mut model = Model::of(self.variables.iter().zip(&guess.0).map(clamped).collect());
        for rule in &self.rules {
            let mut is_cut = false;
            rule.for_each_var(&mut |var| {
                is_cut |= self.overhangs(guess, var.index as usize) != [false; 2]
            });
            match rule {
                _ if !is_cut => model.state(rule.clone(), Origin::Given),
                Rule::Test(test, Truth::Always) => model.add(relaxer.may_be(test, true)),
                Rule::Test(test, truth @ (Truth::If(literal) | Truth::Iff(literal))) => {
                    model.add(Condition::from(*literal).implies(relaxer.may_be(test, true)));
                    if let Truth::Iff(_) = truth {
                        model.add(relaxer.may_be(test, false) | *literal);
                    }
                }
                Rule::Function(function, result) => model.add(relaxer.may_give(function, *result)),
                Rule::Global(..) => {}
            }
        }
        let vars = (0..self.variables.len() as u32).map(Var::plain);
        model.add(Condition::any(vars.flat_map(|var| relaxer.ends(var)).flatten()));
        model
    }
}

impl Relaxer<'_> {
    /// That a variable is at its lower end, and at its upper one, for each that stands for more.
    fn ends(&self, var: Var) -> [Option<Condition>; 2] {
        let (index, var) = (var.index as usize, Var::plain(var.index));
        let ([below, above], (low, high)) =
            (self.draft.overhangs(self.guess, index), self.guess.0[index]);
        [below.then(|| var.at_most(low)), above.then(|| var.at_least(high))]
    }

    /// It holds if the test can have this truth.
    fn may_be(&self, test: &Test, truth: bool) -> Condition {
        match test {
            Test::Linear(linear) => match (linear.relation, truth) {
                (Relation::AtMost, true) => self.may_fit(linear, 1, 0),
                (Relation::AtLeast, true) => self.may_fit(linear, -1, 0),
                (Relation::AtMost, false) => self.may_fit(linear, -1, 1),
                (Relation::AtLeast, false) => self.may_fit(linear, 1, 1),
                (Relation::Equal, true) | (Relation::NotEqual, false) => {
                    self.may_fit(linear, 1, 0) & self.may_fit(linear, -1, 0)
                }
                _ => self.may_fit(linear, 1, 1) | self.may_fit(linear, -1, 1),
            },
            &Test::Member(var, ref set) if truth => {
                let (low, high) = self.guess.0[var.index as usize];
                var.among(set.clamped(low + var.offset, high + var.offset).ranges())
            }
            &Test::Member(var, ref set) => {
                Condition::any(self.ends(var).into_iter().flatten()) | !var.among(set.ranges())
            }
            _ => true.into(),
        }
    }

    /// It holds if the function can have this result.
    fn may_give(&self, function: &Function, result: Var) -> Condition {
        // That the result, and that `factor` times the variable, may be the greater.
        let orders = |factor: i64, var: Var| {
            let difference = Linear::new(vec![(factor, var), (-1, result)], Relation::Equal, 0);
            [1, -1].map(|sign| self.may_fit(&difference, sign, 0))
        };
        let extreme = |terms: Vec<[Condition; 2]>| {
            let (all, any): (Vec<_>, Vec<_>) = terms.into_iter().map(Into::into).unzip();
            Condition::all(all) & Condition::any(any)
        };
        match *function {
            Function::Maximum(ref vars) => {
                extreme(vars.iter().map(|&var| orders(1, var)).collect())
            }
            Function::Minimum(ref vars) => extreme(
                vars.iter()
                    .map(|&var| orders(1, var))
                    .map(|[above, below]| [below, above])
                    .collect(),
            ),
            Function::Abs(x) => extreme(vec![orders(1, x), orders(-1, x)]),
            Function::Element(ref array, index) => {
                Condition::any((0..).zip(array.iter()).map(|(place, &entry)| {
                    let is_chosen =
                        Test::Linear(Linear::new(vec![(1, index)], Relation::Equal, place));
                    self.may_be(&is_chosen, true) & Condition::all(orders(1, entry))
                }))
            }
            Function::Operation(operation, operands) => self.may_yield(operation, operands, result),
        }
    }

    /// A product or a quotient is exact where its operands stand for themselves, and it is within the limit.
    fn may_yield(&self, operation: Operation, operands: [Var; 2], result: Var) -> Condition {
        let bounds = |var: Var| {
            <[i64; 2]>::from(self.guess.0[var.index as usize]).map(|end| end + var.offset)
        };
        let within = |value: Expr, [low, high]: [i64; 2]| {
            Expr::maximum([Expr::minimum([value, high.into()]), low.into()])
        };
        let [a, b] = operands.map(|var| bounds(var).map(i64::abs).into_iter().fold(1, i64::max));
        let smaller = a.min(b).min(LARGEST.isqrt());
        let (sizes, apply): (_, fn(Expr, Expr) -> Expr) = match operation {
            Operation::Times if a < b => ([smaller, LARGEST / smaller], Mul::mul),
            Operation::Times => ([LARGEST / smaller, smaller], Mul::mul),
            Operation::Divide => ([a, b], Div::div),
            Operation::Remainder => ([a, b], Rem::rem),
            _ => return true.into(),
        };
        let [x, y] = [0, 1].map(|it| within(operands[it].into(), [-sizes[it], sizes[it]]));
        let excuses = operands.into_iter().zip(sizes).flat_map(|(var, size)| {
            self.ends(var).into_iter().flatten().chain([!var.among([-size..=size])])
        });
        Condition::any(excuses) | within(apply(x, y), bounds(result)).equals(result)
    }

    /// It holds if `sign` times the sum can be at least `margin` below `sign` times the right side.
    fn may_fit(&self, linear: &Linear, sign: i64, margin: i64) -> Condition {
        let helping = |&(factor, var): &(i64, Var)| {
            let [below, above] = self.ends(var);
            if factor.signum() == sign { below } else { above }
        };
        let excess = sign * (Expr::weighted_sum(linear.terms.iter().copied()) - linear.rhs);
        Condition::any(linear.terms.iter().filter_map(helping)) | excess.at_most(-margin)
    }
}
