//! Two permutations undo each other.

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store};
use crate::model::ranges::Span;
use crate::model::var::Var;

/// Its scope is the one and then the other, which are equally long. Their values count from 0.
pub(crate) struct Inverse;

impl Definition for Inverse {
    fn name(&self) -> &'static str {
        "an inverse"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let (there, back) = own.split_at(own.len() / 2);
        let undone = |value: i64| back.get(usize::try_from(value).ok()?).copied();
        (0..).zip(there).all(|(place, &value)| undone(value) == Some(place))
    }

    /// That each is a permutation lets local search move by swaps.
    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let (there, back) = scope.split_at(scope.len() / 2);
        scope.iter().for_each(|&var| flat.restrict(var, 0..=there.len() as i64 - 1));
        [there, back].into_iter().for_each(|half| flat.all_different(half.into()));
        flat.post(Channel { scope });
    }

    fn span(&self, _position: usize, arity: usize) -> Span {
        Span::new(0, (arity / 2) as i128 - 1)
    }
}

struct Channel {
    scope: Vec<Var>,
}

impl Channel {
    /// The place of a position in its half, and the other half.
    fn opposite(&self, position: usize) -> (i64, &[Var]) {
        let (there, back) = self.scope.split_at(self.scope.len() / 2);
        ((position % there.len()) as i64, if position < there.len() { back } else { there })
    }

    fn is_undone(&self, position: usize, values: &[i64]) -> bool {
        let (place, others) = self.opposite(position);
        others
            .get(self.scope[position].of(values) as usize)
            .is_some_and(|it| it.of(values) == place)
    }
}

impl Constraint for Channel {
    fn name(&self) -> &'static str {
        Inverse.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Channel {
    fn needs(&self) -> Needs {
        Needs { hears: true, ..Needs::costly(Change::Domain) }
    }

    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
        for position in call.events() {
            let (var, (place, others)) = (self.scope[position], self.opposite(position));
            store.work += 4 * others.len() as u64;
            store.heed(call.search)?;
            store.narrow(var, 0, others.len() as i64 - 1)?;
            for (value, &other) in (0..).zip(others) {
                if !store.contains(var, value) {
                    store.remove(other, place)?;
                }
            }
            store.fixed(var).map_or(Ok(()), |value| store.fix(others[value as usize], place))?;
        }
        Ok(Status::Active)
    }
}

impl Violation for Channel {
    fn profile(&self) -> Profile {
        Profile { pricing: 10 + 2 * self.scope.len() as u64, ..Profile::default() }
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        (0..self.scope.len()).filter(|&position| !self.is_undone(position, values)).count() as u64
    }

    fn mend(&self, advice: &mut Advice<'_>) {
        let is_broken = |advice: &Advice<'_>, position| !self.is_undone(position, advice.values);
        if let Some(position) = advice.find(self.scope.len(), is_broken) {
            let (place, others) = self.opposite(position);
            advice.wish(others[advice.value(self.scope[position]) as usize], place);
        }
    }
}

impl Explained for Channel {
    /// Both halves have the same flags.
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        let (there, back) = self.scope.split_at(self.scope.len() / 2);
        for (place, &var) in (0..).zip(there) {
            for value in formula.values(var)? {
                let flag = formula.equals(var, value)?;
                formula.tie(flag, back[value as usize], place)?;
            }
        }
        Ok(())
    }

    /// With the first half a permutation, the flags say it all.
    fn encode(&self, _formula: &mut Formula<'_>) -> Encoded {
        Ok(())
    }
}
