//! Each listed value has a load: the weights of the items that take it. That is cardinality and bin packing.

use std::collections::HashMap;
use std::ops::Range;

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::operation::Relation;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::{Atom, Signed};
use crate::model::propagate::store::{Change, Pruned, Store};
use crate::model::ranges::Span;
use crate::model::var::Var;
use crate::search::Search;

/// Its scope is the variables, and then the count of each of these values.
pub(crate) struct Cardinality(pub(crate) Vec<i64>);

impl Definition for Cardinality {
    fn name(&self) -> &'static str {
        "a cardinality"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let (items, counts) = own.split_at(own.len() - self.0.len());
        let taken = weigh(items.iter().map(|&value| (value, 1)));
        self.0.iter().zip(counts).all(|(&value, &count)| taken(value) == count.into())
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let (vars, counts) = scope.split_at(scope.len() - self.0.len());
        let mut counts: Vec<_> = self.0.iter().copied().zip(counts.iter().copied()).collect();
        counts.sort_by_cached_key(|&(value, _)| value);
        counts.dedup_by(|next, last| {
            if next.0 == last.0 {
                flat.linear([(1, next.1), (-1, last.1)], Relation::Equal, 0);
            }
            next.0 == last.0
        });
        flat.loads(vars.iter().map(|&var| (var, 1)).collect(), counts);
    }

    fn span(&self, position: usize, arity: usize) -> Span {
        let items = arity - self.0.len();
        if position < items { Span::ALL } else { Span::new(0, items as i128) }
    }

    fn adds_up(&self) -> bool {
        true
    }
}

/// Its scope is the bin of each item, and then the load of each bin.
pub(crate) struct BinPacking {
    pub(crate) weights: Vec<i64>,
    total: i128,
}

impl BinPacking {
    pub(crate) fn new(weights: Vec<i64>) -> Self {
        Self { total: weights.iter().map(|&weight| i128::from(weight).abs()).sum(), weights }
    }
}

impl Definition for BinPacking {
    fn name(&self) -> &'static str {
        "a bin packing"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let (bins, loads) = own.split_at(self.weights.len());
        let packed = weigh(bins.iter().copied().zip(self.weights.iter().copied()));
        bins.iter().all(|bin| (0..loads.len() as i64).contains(bin))
            && (0..).zip(loads).all(|(bin, &load)| packed(bin) == load.into())
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let (bins, loads) = scope.split_at(self.weights.len());
        bins.iter().for_each(|&bin| flat.restrict(bin, 0..=loads.len() as i64 - 1));
        let items = bins.iter().copied().zip(self.weights.iter().copied());
        flat.loads(items.collect(), (0..).zip(loads.iter().copied()).collect());
    }

    fn span(&self, position: usize, _arity: usize) -> Span {
        if position < self.weights.len() { Span::ALL } else { Span::within(self.total) }
    }

    fn indices(&self, arity: usize) -> (usize, usize) {
        (self.weights.len(), arity - self.weights.len())
    }

    fn adds_up(&self) -> bool {
        true
    }
}

/// The weight that each value has in all.
fn weigh(items: impl Iterator<Item = (i64, i64)>) -> impl Fn(i64) -> i128 {
    let mut totals = HashMap::<i64, i128>::new();
    items.for_each(|(value, weight)| *totals.entry(value).or_default() += i128::from(weight));
    move |value| totals.get(&value).copied().unwrap_or(0)
}

impl Flat {
    /// `bins` are in ascending order of their values, each once.
    fn loads(&mut self, items: Vec<(Var, i64)>, bins: Vec<(i64, Var)>) {
        let ((items, weights), (values, loads)): ((Vec<_>, Vec<i64>), (Vec<_>, Vec<_>)) =
            (items.into_iter().unzip(), bins.into_iter().unzip());
        if let Some(weight) = weights.iter().find(|&&weight| weight < 0) {
            return self.refuse(format_args!(
                "an item of a bin packing weighs {weight}, which is negative"
            ));
        }
        if !self.admit_number(weights.iter().copied().map(i128::from).sum()) {
            return;
        }
        // That the loads add up is implied, but no single bin could tell.
        let is_listed = |&item: &Var| {
            let (low, high) = self.bounds(item).into_inner();
            let [first, past] =
                [low, high + 1].map(|end| values.partition_point(|&value| value < end));
            (past - first) as i64 == high - low + 1
        };
        let relation = if items.iter().all(is_listed) { Relation::Equal } else { Relation::AtMost };
        self.imply(|flat| {
            flat.linear(loads.iter().map(|&load| (1, load)), relation, weights.iter().sum())
        });
        let scope = [items, loads].concat();
        self.post(Loads { scope, weights, values });
    }
}

struct Loads {
    /// The items, and then the load of each value.
    scope: Vec<Var>,
    /// None is negative.
    weights: Vec<i64>,
    /// In ascending order, each once.
    values: Vec<i64>,
}

impl Loads {
    fn items(&self) -> impl Iterator<Item = (Var, i64)> {
        self.scope.iter().copied().zip(self.weights.iter().copied())
    }

    fn loads(&self) -> &[Var] {
        &self.scope[self.weights.len()..]
    }

    #[inline]
    fn bin(&self, value: i64) -> Option<usize> {
        let guess = value.wrapping_sub(*self.values.first()?) as usize;
        if self.values.get(guess) == Some(&value) {
            Some(guess)
        } else {
            self.values.binary_search(&value).ok()
        }
    }

    /// The bins within an item's bounds, and perhaps a few more.
    fn reach(&self, store: &Store, item: Var) -> Range<usize> {
        if self.values.len() <= 2 {
            return 0..self.values.len();
        }
        let (low, high) = store.bounds(item);
        self.values.partition_point(|&value| value < low)
            ..self.values.partition_point(|&value| value <= high)
    }

    /// Adds up the weight that each bin has, and that it could still get. `possible` has one entry to spare.
    fn weigh(
        &self,
        store: &mut Store,
        sure: &mut [i64],
        possible: &mut [i64],
        search: &Search,
    ) -> Pruned {
        // It first holds each bin's difference from the one before, so that a run of bins is one step.
        let mut add = |bins: Range<usize>, weight: i64| {
            possible[bins.start] += weight;
            possible[bins.end] -= weight;
        };
        for (item, weight) in self.items() {
            if let Some(value) = store.fixed(item) {
                self.bin(value).into_iter().for_each(|bin| sure[bin] += weight);
                continue;
            }
            let reach = self.reach(store, item);
            if reach.len() > 2 && !store.domain(item.index).has_holes() {
                store.work += 9;
                add(reach, weight);
                continue;
            }
            store.work += 3 + 2 * reach.len() as u64;
            store.heed(search)?;
            reach
                .filter(|&bin| store.contains(item, self.values[bin]))
                .for_each(|bin| add(bin..bin + 1, weight));
        }
        (1..possible.len()).for_each(|bin| possible[bin] += possible[bin - 1]);
        Ok(())
    }

    fn prune(&self, store: &mut Store, sure: &[i64], possible: &[i64], search: &Search) -> Pruned {
        let heaviest = self.weights.iter().copied().max().unwrap_or(0);
        store.work += 3 * self.scope.len() as u64;
        for (bin, (&load, &value)) in self.loads().iter().zip(&self.values).enumerate() {
            store.narrow(load, sure[bin], sure[bin] + possible[bin])?;
            let (room, spare) =
                (store.high(load) - sure[bin], sure[bin] + possible[bin] - store.low(load));
            if possible[bin] > 0 && room.min(spare) < heaviest {
                store.work += 3 * self.weights.len() as u64;
                store.heed(search)?;
                // An item that was fixed just now is skipped, and counted in the next call.
                for (item, weight) in self.items() {
                    if store.size(item) > 1 && store.contains(item, value) {
                        if weight > room {
                            store.remove(item, value)?;
                        } else if weight > spare {
                            store.fix(item, value)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl Constraint for Loads {
    fn name(&self) -> &'static str {
        "a cardinality or a bin packing"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Loads {
    fn needs(&self) -> Needs {
        Needs::costly(Change::Domain)
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        let mut sums = std::mem::take(&mut store.scratch);
        sums.clear();
        sums.resize(2 * self.values.len() + 1, 0);
        let (sure, possible) = sums.split_at_mut(self.values.len());
        let pruned = self
            .weigh(store, sure, possible, call.search)
            .and_then(|()| self.prune(store, sure, possible, call.search));
        store.scratch = sums;
        pruned.map(|()| Status::Active)
    }
}

impl Violation for Loads {
    /// The tallies are the violation, and then by how much each bin's items outweigh its load.
    fn profile(&self) -> Profile {
        Profile {
            tallies: 1 + self.values.len(),
            grain: self.weights.iter().sum::<i64>() as u64 / self.weights.len().max(1) as u64,
            ..Shape::Counts(self.weights.len()..self.scope.len()).into()
        }
    }

    fn tally(&self, tallies: &mut [i64], position: usize, old: Option<i64>, new: i64) {
        for (value, sign) in old.map(|old| (old, -1)).into_iter().chain([(new, 1)]) {
            let (bin, change) = match self.weights.get(position) {
                Some(weight) => (self.bin(value), sign * weight),
                None => (Some(position - self.weights.len()), -sign * value),
            };
            if let Some(bin) = bin {
                tallies[0] += (tallies[1 + bin] + change).abs() - tallies[1 + bin].abs();
                tallies[1 + bin] += change;
            }
        }
    }

    fn violation(&self, _values: &[i64], tallies: &[i64]) -> u64 {
        tallies[0] as u64
    }

    fn derive(&self, position: usize, values: &[i64], tallies: &[i64]) -> Option<i64> {
        Some(self.scope[position].of(values) + tallies[1 + position - self.weights.len()])
    }

    fn mend(&self, advice: &mut Advice<'_>) {
        let Some(bin) = advice.find(self.values.len(), |advice, bin| advice.tallies[1 + bin] != 0)
        else {
            return;
        };
        let (load, excess) = (self.loads()[bin], advice.tallies[1 + bin]);
        if advice.domains.contains(load, advice.value(load) + excess) && advice.rng.below(2) == 0 {
            return advice.wish(load, advice.value(load) + excess);
        }
        self.steer(self.weights.len() + bin, advice.value(load), advice);
    }

    fn steer(&self, position: usize, target: i64, advice: &mut Advice<'_>) {
        let value = self.values[position - self.weights.len()];
        let is_short = self.derive(position, advice.values, advice.tallies) < Some(target);
        let helps = |advice: &Advice<'_>, item: usize| {
            let item = self.scope[item];
            (advice.value(item) != value) == is_short
                && advice.is_open(item)
                && advice.domains.contains(item, value)
        };
        match advice.find(self.weights.len(), helps) {
            Some(item) if is_short => advice.wish(self.scope[item], value),
            Some(item) => advice.vary(self.scope[item]),
            None => {}
        }
    }

    /// Half of the time, an item of the other bin comes in exchange.
    fn keep(&self, position: usize, value: i64, advice: &mut Advice<'_>) {
        let (var, own) = (self.scope[position], advice.value(self.scope[position]));
        advice.wish(var, value);
        let fits = |advice: &Advice<'_>, item: usize| {
            advice.value(self.scope[item]) == value
                && advice.domains.contains(self.scope[item], own)
        };
        if position < self.weights.len()
            && advice.rng.below(2) == 0
            && let Some(item) = advice.find(self.weights.len(), fits)
        {
            advice.wish(self.scope[item], own);
        }
    }
}

impl Explained for Loads {
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.nominate(&self.scope[..self.weights.len()])
    }

    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        // Most pairs may have no flag, but each takes a look.
        formula.make(self.weights.len().saturating_mul(self.values.len()) / 4)?;
        for (&load, &value) in self.loads().iter().zip(&self.values) {
            let mut terms = vec![(-1, Signed::from(load))];
            for (item, weight) in self.items() {
                terms.push((weight, formula.equals(item, value)?.indicator()));
            }
            formula.exactly(Atom::TRUE, terms, 0)?;
        }
        Ok(())
    }
}
