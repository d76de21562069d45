//! What a global constraint means, which is enough for every method to work on it.

use std::sync::Arc;

use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::learning::rules::Tier;
use crate::model::local::violation::{Profile, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner};
use crate::model::propagate::store::{Change, Pruned, Store};
use crate::model::ranges::Span;
use crate::model::var::Var;

/// The most values that a definition is tried on at once.
const MOST_TRIES: u64 = 1 << 12;
/// What clause learning pays for a test, so that it soon reads the clock again.
const SLOW_TEST: usize = 20_000;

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

/// Its scope is that of a constraint, and then whether that holds.
pub(crate) struct Reified(pub(crate) Arc<dyn Definition>);

impl Definition for Reified {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn holds(&self, own: &[i64]) -> bool {
        own.split_last().is_some_and(|(&truth, own)| truth == i64::from(self.0.holds(own)))
    }
}

/// A definition on some variables, with the readings that follow from it alone.
#[derive(Clone)]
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

impl Explained for Plain {
    /// A clause for each tuple that it rejects, if the tuples are few.
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        match formula.tuples(&self.scope) {
            ..=MOST_TRIES => formula.forbid(&self.scope, &|own| !self.definition.holds(own)),
            _ => formula.rule_on(self.clone(), Tier::Costly, &self.scope),
        }
    }
}

/// It can only object once all its variables are fixed.
impl Reasoner for Plain {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        if self.scope.iter().any(|&var| bounds.low(var) < bounds.high(var)) {
            return bounds.spend(self.scope.len());
        }
        bounds.spend(SLOW_TEST)?;
        if self.definition.holds(&Vec::from_iter(self.scope.iter().map(|&var| bounds.low(var)))) {
            return Ok(());
        }
        bounds.deduce(Atom::FALSE, |bounds, because| {
            because.extend(self.scope.iter().flat_map(|&var| bounds.ends(var)));
        })
    }
}
