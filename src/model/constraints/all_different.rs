//! No two variables have the same value.

use std::hint::select_unpredictable;

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::clauses::reading::Clauses;
use crate::model::constraint::Constraint;
use crate::model::local::violation::{Profile, Shape, Violation, any_position};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::var::Var;
use crate::rng::Rng;

/// The most variables whose values are counted at every node.
const MOST_COUNTED: usize = 64;
/// Local search keeps a tally for each value, if there are at most so many for each variable.
const MOST_VALUES_EACH: i64 = 64;

/// Its scope is the variables.
pub(crate) struct AllDifferent;

impl Definition for AllDifferent {
    fn name(&self) -> &'static str {
        "an all-different"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let mut sorted = own.to_vec();
        sorted.sort_unstable();
        sorted.array_windows().all(|[a, b]| a != b)
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        flat.all_different(scope);
    }
}

impl Flat {
    pub(super) fn all_different(&mut self, scope: Vec<Var>) {
        let least = scope.iter().map(|&var| *self.bounds(var).start()).min().unwrap_or(0);
        let greatest = scope.iter().map(|&var| *self.bounds(var).end()).max().unwrap_or(0);
        self.post(Distinct { scope, least, span: greatest - least + 1 });
    }
}

struct Distinct {
    scope: Vec<Var>,
    /// The least value that any can have, and how many there are from that to the greatest.
    least: i64,
    span: i64,
}

impl Distinct {
    /// Whether nearly every value must be used.
    fn is_tight(&self) -> bool {
        self.scope.len() <= MOST_COUNTED && self.span <= 64.min(self.scope.len() as i64 + 3)
    }

    fn is_tallied(&self) -> bool {
        self.span <= MOST_VALUES_EACH * self.scope.len() as i64
    }

    fn repeats(&self, values: &[i64]) -> usize {
        let mut own: Vec<i64> = self.scope.iter().map(|var| var.of(values)).collect();
        own.sort_unstable();
        own.windows(2).filter(|pair| pair[0] == pair[1]).count()
    }
}

impl Constraint for Distinct {
    fn name(&self) -> &'static str {
        AllDifferent.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Distinct {
    fn needs(&self) -> Needs {
        let wakes_on = self.is_tight().then_some(Change::Domain);
        Needs { wakes_on, is_costly: true, is_all_different: true, ..Needs::default() }
    }

    /// There must be enough values, and if there are none to spare, one that only one variable has goes to it.
    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        if self.span < self.scope.len() as i64 {
            return Err(Wipeout);
        }
        if !self.is_tight() {
            return Ok(Status::Active);
        }
        let (mut once, mut twice, mut open) = (0u64, 0, 0);
        for &var in &self.scope {
            let set = store.word(var, self.least);
            (once, twice) = (once | set, twice | once & set);
            open |= select_unpredictable(store.size(var) > 1, set, 0);
        }
        store.work += 6 * self.scope.len() as u64;
        let spare = (once.count_ones() as usize).checked_sub(self.scope.len()).ok_or(Wipeout)?;
        let lone = open & !twice;
        if spare == 0 && lone != 0 {
            for &var in &self.scope {
                let own = store.word(var, self.least) & lone;
                if own != 0 {
                    store.fix(var, self.least + i64::from(own.trailing_zeros()))?;
                }
            }
        }
        Ok(Status::Active)
    }
}

impl Violation for Distinct {
    /// The tallies are the repeats, and then the variables that have each value.
    fn profile(&self) -> Profile {
        let length = self.scope.len();
        let (tallies, pricing) =
            if self.is_tallied() { (1 + self.span as usize, 12) } else { (0, 20 * length as u64) };
        let shape = if self.span == length as i64 { Shape::Permutation } else { Shape::Test };
        Profile { tallies, pricing, shape, ..Profile::default() }
    }

    fn tally(&self, tallies: &mut [i64], _position: usize, value: i64, sign: i64) {
        if let [repeats, users @ ..] = tallies {
            let users = &mut users[(value - self.least) as usize];
            *repeats += sign * i64::from(*users > i64::from(sign < 0));
            *users += sign;
        }
    }

    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64 {
        tallies.first().map_or_else(|| self.repeats(values) as u64, |&repeats| repeats as u64)
    }

    fn culprit(&self, values: &[i64], tallies: &[i64], rng: &mut Rng) -> usize {
        let users = |position: usize| {
            tallies.get(1 + (self.scope[position].of(values) - self.least) as usize)
        };
        any_position(self.scope.len(), rng, |position| users(position) != Some(&1))
    }
}

impl Clauses for Distinct {
    fn encode(&self, encoder: &mut Encoder) -> Encoded {
        let mut uses = Vec::new();
        for &var in &self.scope {
            for value in encoder.values(var) {
                uses.push((value, encoder.equals(var, value)?));
            }
        }
        uses.sort_by_cached_key(|&(value, _)| (value - self.least) as usize);
        let by_value = || uses.chunk_by(|a, b| a.0 == b.0);
        let is_permutation = by_value().count() == self.scope.len();
        for users in by_value() {
            let users: Vec<_> = users.iter().map(|&(_, user)| user).collect();
            encoder.at_most_one(&users)?;
            if is_permutation {
                encoder.clause(users)?;
            }
        }
        Ok(())
    }
}
