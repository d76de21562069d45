//! A function of the user's own accepts the values of some variables.

use crate::model::clauses::encoder::{Encoded, Encoder, TooLarge};
use crate::model::constraint::{Constraint, Propagated, Status};
use crate::model::propagate::store::{Change, Store};
use crate::model::rule;
use crate::model::var::Var;
use crate::search::Search;

/// The most values that it is tried on at once.
const MOST_TRIES: u64 = 1 << 12;

pub(crate) struct Predicate {
    pub(crate) scope: Vec<Var>,
    pub(crate) test: rule::Predicate,
}

impl Constraint for Predicate {
    fn name(&self) -> &'static str {
        "a predicate"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }

    fn wakes_on(&self) -> Option<Change> {
        Some(Change::Fixed)
    }

    fn pricing(&self) -> u64 {
        100
    }

    fn is_costly(&self) -> bool {
        true
    }

    /// Forward checking: the last open variable keeps the values that pass.
    fn propagate(&self, store: &mut Store, _first_cell: usize, search: &Search) -> Propagated {
        let mut open =
            self.scope.iter().filter(|&&var| store.size(var) > 1).map(|var| Var::plain(var.index));
        let last = open.next().unwrap_or(Var::plain(0));
        if open.any(|other| other != last) || store.size(last) > MOST_TRIES {
            return Ok(Status::Active);
        }
        let mut own = vec![0; self.scope.len()];
        store.work += 50 * store.size(last);
        let is_exact = store.is_exact(last);
        // A test may be slow, so the clock is read before each. After a stop, nothing is removed.
        store.retain(last, |store, value| {
            for (own, &var) in own.iter_mut().zip(&self.scope) {
                *own = if var.index == last.index { value + var.offset } else { store.low(var) };
            }
            search.proceed().is_err() || (self.test)(&own)
        })?;
        store.look(search)?;
        Status::entailed_if(is_exact)
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        u64::from(!(self.test)(&Vec::from_iter(self.scope.iter().map(|var| var.of(values)))))
    }

    fn encode(&self, encoder: &mut Encoder<'_>) -> Encoded {
        let domains: Vec<_> = self.scope.iter().map(|&var| encoder.values(var)).collect();
        let tuples =
            domains.iter().try_fold(1, |tuples: usize, domain| tuples.checked_mul(domain.len()));
        for mut number in 0..tuples.filter(|&tuples| tuples as u64 <= MOST_TRIES).ok_or(TooLarge)? {
            let digit = |domain: &Vec<i64>| {
                let place = number % domain.len();
                number /= domain.len();
                domain[place]
            };
            let own: Vec<i64> = domains.iter().map(digit).collect();
            encoder.heed()?;
            if !(self.test)(&own) {
                let differs = self
                    .scope
                    .iter()
                    .zip(own)
                    .map(|(&var, value)| encoder.equals(var, value).map(|it| !it));
                let clause: Vec<_> = differs.collect::<Result<_, _>>()?;
                encoder.clause(clause)?;
            }
        }
        Ok(())
    }
}
