//! A result is the greatest of some variables, or the least.

use std::ops::Range;

use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::constraint::{Constraint, Propagated, Status, any_position};
use crate::model::propagate::precedences::Precedences;
use crate::model::propagate::store::{Change, Pruned, Store};
use crate::model::var::Var;
use crate::rng::Rng;
use crate::search::Search;

pub(crate) struct Extremum {
    /// The variables, and then the result.
    pub(crate) scope: Vec<Var>,
    /// 1 for the greatest, and −1 for the least, which is the greatest seen upside down.
    pub(crate) sign: i64,
}

impl Extremum {
    fn parts(&self) -> (Var, &[Var]) {
        let (&result, vars) = self.scope.split_last().expect("a result");
        (result, vars)
    }

    fn extreme(&self, values: &[i64]) -> Option<i64> {
        Some(self.sign * self.parts().1.iter().map(|var| self.sign * var.of(values)).max()?)
    }

    fn bounds(&self, store: &Store, var: Var) -> (i64, i64) {
        let (low, high) = store.bounds(var);
        if self.sign > 0 { (low, high) } else { (-high, -low) }
    }

    /// The variable that must be the result, since no other can reach that.
    fn only_reaching(&self, store: &Store) -> Option<Var> {
        let (result, vars) = self.parts();
        let low = self.bounds(store, result).0;
        let mut reaching = vars.iter().filter(|&&var| self.bounds(store, var).1 >= low);
        reaching.next().copied().filter(|_| reaching.next().is_none())
    }

    fn narrow(&self, store: &mut Store, var: Var, low: i64, high: i64) -> Pruned {
        if self.sign > 0 { store.narrow(var, low, high) } else { store.narrow(var, -high, -low) }
    }
}

impl Constraint for Extremum {
    fn name(&self) -> &'static str {
        "a maximum or a minimum"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn wakes_on(&self) -> Option<Change> {
        Some(Change::Bounds)
    }

    fn propagate(&self, store: &mut Store, _first_cell: usize, _search: &Search) -> Propagated {
        const NONE: i64 = -i64::MAX;
        let (result, vars) = self.parts();
        store.work += 5 * vars.len() as u64;
        let (low, high) = vars
            .iter()
            .map(|&var| self.bounds(store, var))
            .fold((NONE, NONE), |all, own| (all.0.max(own.0), all.1.max(own.1)));
        self.narrow(store, result, low, high)?;
        let (low, high) = self.bounds(store, result);
        if let Some(only) = self.only_reaching(store) {
            self.narrow(store, only, low, high)?;
        }
        vars.iter()
            .try_for_each(|&var| self.narrow(store, var, NONE, high))
            .map(|()| Status::Active)
    }

    fn precedences(&self, store: &Store, precedences: &mut Precedences) {
        let (result, vars) = self.parts();
        vars.iter().for_each(|&var| precedences.add([(self.sign, var), (-self.sign, result)], 0));
        if let Some(only) = self.only_reaching(store) {
            precedences.add_equal(only, result);
        }
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        self.extreme(values).map_or(1, |extreme| extreme.abs_diff(self.parts().0.of(values)))
    }

    fn pricing(&self) -> u64 {
        4 * self.scope.len() as u64
    }

    fn outputs(&self) -> Range<usize> {
        self.scope.len() - 1..self.scope.len()
    }

    fn derive(&self, _position: usize, values: &[i64], _tallies: &[i64]) -> i64 {
        self.extreme(values).unwrap_or(0)
    }

    fn culprit(&self, values: &[i64], _tallies: &[i64], rng: &mut Rng) -> usize {
        let extreme = self.extreme(values).filter(|_| rng.below(4) > 0);
        any_position(self.scope.len(), rng, |position| {
            extreme.is_none_or(|it| it == self.scope[position].of(values))
        })
    }

    fn encode(&self, encoder: &mut Encoder<'_>) -> Encoded {
        let (result, vars) = self.parts();
        let (own, terms) = (
            encoder.term(self.sign, result),
            Vec::from_iter(vars.iter().map(|&var| encoder.term(self.sign, var))),
        );
        for term in &terms {
            term.values
                .iter()
                .zip(&term.rungs)
                .try_for_each(|(&value, &rung)| encoder.clause([!rung, own.at_least(value)]))?;
        }
        own.values.iter().zip(&own.rungs).try_for_each(|(&value, &rung)| {
            encoder.clause(Vec::from_iter(
                terms.iter().map(|term| term.at_least(value)).chain([!rung]),
            ))
        })
    }
}
