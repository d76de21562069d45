//! Each listed value has a load: the weights of the items that take it. That is cardinality and bin packing.

use std::ops::Range;

use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::constraint::{Constraint, Propagated, Status, any_position};
use crate::model::propagate::store::{Change, Pruned, Store};
use crate::model::var::Var;
use crate::rng::Rng;
use crate::search::Search;

pub(crate) struct Loads {
    /// The items, and then the load of each value.
    pub(crate) scope: Vec<Var>,
    /// None is negative.
    pub(crate) weights: Vec<i64>,
    /// In ascending order, each once.
    pub(crate) values: Vec<i64>,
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

    fn wakes_on(&self) -> Option<Change> {
        Some(Change::Domain)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&self, store: &mut Store, _first_cell: usize, search: &Search) -> Propagated {
        let mut sums = std::mem::take(&mut store.scratch);
        sums.clear();
        sums.resize(2 * self.values.len() + 1, 0);
        let (sure, possible) = sums.split_at_mut(self.values.len());
        let pruned = self
            .weigh(store, sure, possible, search)
            .and_then(|()| self.prune(store, sure, possible, search));
        store.scratch = sums;
        pruned.map(|()| Status::Active)
    }

    /// The violation, and then by how much each bin's items outweigh its load.
    fn tallies(&self) -> usize {
        1 + self.values.len()
    }

    fn tally(&self, tallies: &mut [i64], position: usize, value: i64, sign: i64) {
        let (bin, change) = match self.weights.get(position) {
            Some(weight) => (self.bin(value), sign * weight),
            None => (Some(position - self.weights.len()), -sign * value),
        };
        if let Some(bin) = bin {
            tallies[0] += (tallies[1 + bin] + change).abs() - tallies[1 + bin].abs();
            tallies[1 + bin] += change;
        }
    }

    fn violation(&self, _values: &[i64], tallies: &[i64]) -> u64 {
        tallies[0] as u64
    }

    fn grain(&self) -> u64 {
        self.weights.iter().sum::<i64>() as u64 / self.weights.len().max(1) as u64
    }

    fn outputs(&self) -> Range<usize> {
        self.weights.len()..self.scope.len()
    }

    fn derive(&self, position: usize, values: &[i64], tallies: &[i64]) -> i64 {
        self.scope[position].of(values) + tallies[1 + position - self.weights.len()]
    }

    fn culprit(&self, values: &[i64], tallies: &[i64], rng: &mut Rng) -> usize {
        let is_short = tallies[1..].iter().any(|&excess| excess < 0);
        any_position(self.scope.len(), rng, |position| {
            match position.checked_sub(self.weights.len()) {
                Some(bin) => tallies[1 + bin] != 0,
                None => self.bin(self.scope[position].of(values)).map_or(is_short, |bin| {
                    tallies[1 + bin] >= i64::from(!is_short && tallies[0] > 0)
                }),
            }
        })
    }

    fn encode(&self, encoder: &mut Encoder<'_>) -> Encoded {
        // Most pairs may make no clause, but each takes a look.
        encoder.expect(self.weights.len() * self.values.len() / 4)?;
        for (&load, &value) in self.loads().iter().zip(&self.values) {
            let mut terms = vec![encoder.term(-1, load)];
            for (item, weight) in self.items() {
                let is_there = encoder.equals(item, value)?;
                terms.extend(
                    (is_there != !encoder.truth).then(|| encoder.weighted(is_there, weight)),
                );
            }
            encoder.balance(terms)?;
        }
        Ok(())
    }
}
