//! What each rule means. It shares nothing with presolve or any search.

use std::collections::HashMap;

use super::rule::{Function, Global, Linear, Rule, Test, Truth};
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

impl Global {
    /// `own` are the values of its scope.
    pub(super) fn holds(&self, own: &[i64]) -> bool {
        match self {
            Self::AllDifferent => {
                let mut sorted = own.to_vec();
                sorted.sort_unstable();
                sorted.array_windows().all(|[a, b]| a != b)
            }
            Self::Circuit => {
                let next = |&node: &usize| usize::try_from(*own.get(node)?).ok();
                let mut walk = std::iter::successors(Some(0), next).skip(1).take(own.len());
                walk.position(|node| node == 0) == own.len().checked_sub(1)
            }
            Self::Table(cells) => cells.chunks(own.len()).any(|row| row == own),
            Self::Cardinality(listed) => {
                let (items, counts) = own.split_at(own.len() - listed.len());
                let taken = weigh(items.iter().map(|&value| (value, 1)));
                listed.iter().zip(counts).all(|(&value, &count)| taken(value) == count.into())
            }
            Self::BinPacking(weights) => {
                let (bins, loads) = own.split_at(weights.len());
                let packed = weigh(bins.iter().copied().zip(weights.iter().copied()));
                bins.iter().all(|bin| (0..loads.len() as i64).contains(bin))
                    && (0..).zip(loads).all(|(bin, &load)| packed(bin) == load.into())
            }
            Self::Cumulative => {
                let (tasks, &[capacity]) = own.as_chunks() else { return false };
                let changes = tasks.iter().flat_map(|&[start, duration, demand]| {
                    [(start, demand), (start.saturating_add(duration), demand.saturating_neg())]
                });
                // At one time, the ends come before the starts.
                let mut changes: Vec<(i64, i64)> = changes.collect();
                changes.sort_unstable();
                let mut height = 0;
                capacity >= 0
                    && tasks.iter().all(|&[_, duration, demand]| duration >= 0 && demand >= 0)
                    && changes.iter().all(|&(_, change)| {
                        height += i128::from(change);
                        height <= capacity.into()
                    })
            }
            Self::Predicate(test) => test(own),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::AllDifferent => "an all-different",
            Self::Circuit => "a circuit",
            Self::Table(_) => "a table",
            Self::Cardinality(_) => "a cardinality",
            Self::BinPacking(_) => "a bin packing",
            Self::Cumulative => "a cumulative",
            Self::Predicate(_) => "a predicate",
        }
    }
}

/// The weight that each value has in all.
fn weigh(items: impl Iterator<Item = (i64, i64)>) -> impl Fn(i64) -> i128 {
    let mut totals = HashMap::<i64, i128>::new();
    items.for_each(|(value, weight)| *totals.entry(value).or_default() += i128::from(weight));
    move |value| totals.get(&value).copied().unwrap_or(0)
}
