//! More variables that differ in pairs than they have values, which no search proves quickly.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Draft;
use crate::model::rule::{Linear, Rule, Test, Truth};
use crate::model::{Literal, Relation};

/// The neighbours and values that it looks at in all.
const WORK: usize = 2_000_000;

/// The two variables of `x != y`.
fn unequal(rule: &Rule) -> Option<[u32; 2]> {
    let Rule::Test(Test::Linear(Linear { terms, relation, rhs, .. }), truth) = rule else {
        return None;
    };
    let is_denial = match (relation, truth) {
        (Relation::NotEqual, Truth::Always) => true,
        (Relation::Equal, Truth::Iff(literal)) => *literal == !Literal::TRUE,
        _ => false,
    };
    let [(a @ (1 | -1), x), (b, y)] = terms[..] else { return None };
    let is_plain = b == -a && i128::from(a * (x.offset - y.offset)) == i128::from(*rhs);
    (is_denial && is_plain && x.index != y.index).then_some([x.index, y.index])
}

impl Draft {
    /// The size of such a clique, if one grows greedily from some variable, the smallest domains first.
    pub(in crate::model) fn overfull_clique(&self) -> Option<usize> {
        let ranges = |index: u32| self.variables[index as usize].domain.ranges();
        let size = |index| -> u64 {
            let sizes = ranges(index).map(|it| it.end().abs_diff(*it.start()).saturating_add(1));
            sizes.fold(0, u64::saturating_add)
        };
        let mut rivals = BTreeMap::<u32, BTreeSet<u32>>::new();
        for [x, y] in self.rules.iter().filter_map(unequal).take(WORK / 4) {
            rivals.entry(x).or_default().insert(y);
            rivals.entry(y).or_default().insert(x);
        }
        // Any other variable always has a value to spare.
        rivals.retain(|&index, own| size(index) <= own.len() as u64);
        let mut order = Vec::from_iter(rivals.keys().copied());
        let rank = |index: &u32| (size(*index), Reverse(rivals[index].len()));
        order.sort_by_cached_key(rank);
        let mut work = WORK;
        for first in order {
            let mut others = Vec::from_iter(rivals[&first].iter().copied());
            others.retain(|other| rivals.contains_key(other));
            others.sort_by_cached_key(|other| Reverse(rank(other)));
            others.push(first);
            let (mut members, mut values) = (0, HashSet::new());
            while let Some(member) = others.pop() {
                work =
                    work.checked_sub(others.len())?.checked_sub(size(member).try_into().ok()?)?;
                values.extend(ranges(member).flatten());
                members += 1;
                if members > values.len() {
                    return Some(members);
                }
                others.retain(|other| rivals[&member].contains(other));
            }
        }
        None
    }
}
