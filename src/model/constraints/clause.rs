//! Some of several literals holds exactly when one more does.

use std::ops::Range;

use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::constraint::{Constraint, Propagated, Status, any_position};
use crate::model::propagate::store::{Change, Store};
use crate::model::var::{Literal, Var};
use crate::rng::Rng;
use crate::search::Search;

pub(crate) struct Clause {
    /// The literals' variables, and last the control's.
    pub(crate) scope: Vec<Var>,
    pub(crate) literals: Vec<Literal>,
    pub(crate) control: Literal,
}

impl Constraint for Clause {
    fn name(&self) -> &'static str {
        "a clause"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn wakes_on(&self) -> Option<Change> {
        Some(Change::Fixed)
    }

    fn is_costly(&self) -> bool {
        false
    }

    fn propagate(&self, store: &mut Store, _first_cell: usize, _search: &Search) -> Propagated {
        let (control, mut open) = (store.truth(self.control), None);
        if control == Some(false) {
            return self
                .literals
                .iter()
                .try_for_each(|&literal| store.assert(literal, false))
                .map(|()| Status::Entailed);
        }
        store.work += self.literals.len() as u64;
        for &literal in &self.literals {
            match store.truth(literal) {
                Some(true) => return store.assert(self.control, true).map(|()| Status::Entailed),
                Some(false) => {}
                None if open.is_some() && control.is_some() => return Ok(Status::Active),
                None => open = Some(literal),
            }
        }
        match open {
            None => store.assert(self.control, false)?,
            Some(last) if control.is_some() => store.assert(last, true)?,
            Some(_) => return Ok(Status::Active),
        }
        Ok(Status::Entailed)
    }

    fn tallies(&self) -> usize {
        1
    }

    fn tally(&self, tallies: &mut [i64], position: usize, value: i64, sign: i64) {
        tallies[0] += sign
            * i64::from(self.literals.get(position).is_some_and(|literal| literal.value == value));
    }

    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64 {
        if self.control.holds(values) { u64::from(tallies[0] == 0) } else { tallies[0] as u64 }
    }

    fn outputs(&self) -> Range<usize> {
        self.scope.len() - 1..self.scope.len()
    }

    fn derive(&self, _position: usize, _values: &[i64], tallies: &[i64]) -> i64 {
        self.control.value_for(tallies[0] > 0)
    }

    fn culprit(&self, values: &[i64], tallies: &[i64], rng: &mut Rng) -> usize {
        any_position(self.scope.len(), rng, |position| {
            tallies[0] == 0
                || self.literals.get(position).is_none_or(|literal| literal.holds(values))
        })
    }

    fn encode(&self, encoder: &mut Encoder<'_>) -> Encoded {
        let control = encoder.literal(self.control);
        let mut literals: Vec<_> =
            self.literals.iter().map(|&literal| encoder.literal(literal)).collect();
        literals.iter().try_for_each(|&literal| encoder.clause([!literal, control]))?;
        literals.push(!control);
        encoder.clause(literals)
    }
}
