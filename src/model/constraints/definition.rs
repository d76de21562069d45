//! What a global constraint means, which is enough for every method to work on it.

use std::sync::Arc;

use super::flat::Flat;
use crate::model::clauses::encoder::{Encoded, Encoder, Unencoded};
use crate::model::clauses::reading::Clauses;
use crate::model::constraint::Constraint;
use crate::model::local::violation::{Profile, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::store::{Change, Store};
use crate::model::ranges::Span;
use crate::model::var::Var;
use crate::search::sat::Lit;

/// The most values that a definition is tried on at once.
const MOST_TRIES: u64 = 1 << 12;

/// A global constraint as a user states it. Its name and meaning are all that it must have.
pub(crate) trait Definition: Send + Sync {
    /// Such as "a table".
    fn name(&self) -> &'static str;

    /// `own` are the values of its scope. The checker asks this, so it shares nothing with any reading.
    fn holds(&self, own: &[i64]) -> bool;

    /// Gives the engines their readings: better ones than the plain, where it has them.
    fn post(&self, plain: Plain, flat: &mut Flat) {
        flat.post(plain);
    }

    /// Bounds on the variable at a position, for one that came without. The units of stored counts rest on them.
    fn span(&self, _position: usize, _arity: usize) -> Span {
        Span::ALL
    }

    /// How many of its first variables are indices, and into how many things. Only a thorough presolve asks.
    fn indices(&self, _arity: usize) -> (usize, usize) {
        (0, 0)
    }

    /// Whether its readings add up its variables, which must then share the model's limit.
    fn adds_up(&self) -> bool {
        false
    }
}

/// A function of the user's own.
pub(crate) struct Predicate<F>(pub(crate) F);

impl<F: Fn(&[i64]) -> bool + Send + Sync> Definition for Predicate<F> {
    fn name(&self) -> &'static str {
        "a predicate"
    }

    fn holds(&self, own: &[i64]) -> bool {
        self.0(own)
    }
}

/// A definition on some variables, with the readings that follow from it alone.
pub(crate) struct Plain {
    pub(crate) definition: Arc<dyn Definition>,
    pub(crate) scope: Vec<Var>,
}

impl Plain {
    fn holds(&self, values: &[i64]) -> bool {
        self.definition.holds(&Vec::from_iter(self.scope.iter().map(|var| var.of(values))))
    }
}

impl Constraint for Plain {
    fn name(&self) -> &'static str {
        self.definition.name()
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Plain {
    fn needs(&self) -> Needs {
        Needs::costly(Change::Fixed)
    }

    /// Forward checking: the last open variable keeps the values that pass.
    fn propagate(&self, store: &mut Store, call: &Call<'_>) -> Propagated {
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
            call.search.proceed().is_err() || self.definition.holds(&own)
        })?;
        store.look(call.search)?;
        Status::entailed_if(is_exact)
    }
}

impl Violation for Plain {
    fn profile(&self) -> Profile {
        Profile { pricing: 100, ..Profile::default() }
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        u64::from(!self.holds(values))
    }
}

impl Clauses for Plain {
    fn encode(&self, encoder: &mut Encoder) -> Encoded {
        let domains: Vec<_> = self.scope.iter().map(|&var| encoder.values(var)).collect();
        let tuples =
            domains.iter().try_fold(1, |tuples: usize, domain| tuples.checked_mul(domain.len()));
        let Some(tuples) = tuples.filter(|&tuples| tuples as u64 <= MOST_TRIES) else {
            return if encoder.is_lazy { Ok(()) } else { Err(Unencoded::TooLarge) };
        };
        for mut number in 0..tuples {
            let digit = |domain: &Vec<i64>| {
                let place = number % domain.len();
                number /= domain.len();
                domain[place]
            };
            let own: Vec<i64> = domains.iter().map(digit).collect();
            encoder.heed()?;
            if !self.definition.holds(&own) {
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

    fn objection(&self, encoder: &Encoder, values: &[i64]) -> Option<Vec<Lit>> {
        let differs = |&var: &Var| encoder.fixing(var, var.of(values)).map(|literal| !literal);
        (encoder.is_lazy && !self.holds(values))
            .then(|| self.scope.iter().flat_map(differs).collect())
    }
}
