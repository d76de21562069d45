//! What each rule means, down to the globals' own definitions. It shares nothing with presolve or any search.

use super::rule::{Function, Linear, Rule, Test, Truth};
use super::{Literal, Var};

impl Rule {
    /// `values` has one for each variable.
    pub(super) fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::Test(test, Truth::Always) => test.holds(values),
            Self::Test(test, Truth::Iff(truth)) => test.holds(values) == truth.holds(values),
            Self::Test(test, Truth::If(premise)) => test.holds(values) || !premise.holds(values),
            Self::Function(function, result) => function.value(values) == Some(result.of(values)),
            Self::Global(global, scope) => global.holds(&Vec::from_iter(each(scope, values))),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Test(Test::Linear(_), _) => "a linear constraint",
            Self::Test(Test::Member(..), _) => "a bound on one variable",
            Self::Test(..) => "a clause",
            Self::Function(Function::Element(..), _) => "an element of an array",
            Self::Function(Function::Maximum(_), _) => "a maximum",
            Self::Function(Function::Minimum(_), _) => "a minimum",
            Self::Function(..) => "an arithmetic operation",
            Self::Global(global, _) => global.name(),
        }
    }
}

fn each<'a>(vars: &'a [Var], values: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
    vars.iter().map(|var| var.of(values))
}

impl Test {
    fn holds(&self, values: &[i64]) -> bool {
        let is_true = |literal: &Literal| literal.holds(values);
        match self {
            Self::Linear(Linear { terms, relation, rhs, .. }) => {
                let sum = terms.iter().try_fold(0i128, |sum, &(factor, var)| {
                    sum.checked_add(i128::from(factor) * i128::from(var.of(values)))
                });
                sum.is_some_and(|sum| relation.holds(sum, (*rhs).into()))
            }
            Self::Member(var, set) => set.contains(var.of(values).into()),
            Self::Any(literals) => literals.iter().any(is_true),
            Self::All(literals) => literals.iter().all(is_true),
            Self::Odd(vars) => each(vars, values).sum::<i64>() % 2 == 1,
        }
    }
}

impl Function {
    fn value(&self, values: &[i64]) -> Option<i64> {
        match self {
            Self::Element(array, index) => {
                Some(array.get(usize::try_from(index.of(values)).ok()?)?.of(values))
            }
            Self::Maximum(vars) => each(vars, values).max(),
            Self::Minimum(vars) => each(vars, values).min(),
            Self::Abs(x) => x.of(values).checked_abs(),
            Self::Operation(operation, [x, y]) => operation.apply(x.of(values), y.of(values)),
        }
    }
}
