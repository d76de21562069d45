//! What every kind of constraint gives: a reading for the tree, one for local search, and one for
//! clause learning. Its definition is in `checker.rs`.

use std::ops::Range;

use super::clauses::encoder::{Encoded, Encoder};
use super::propagate::precedences::Precedences;
use super::propagate::store::{Change, Store, Wipeout};
use super::var::Var;
use crate::rng::Rng;
use crate::search::Search;

/// What is left of a constraint after it has pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Active,
    /// It holds for all values that are left.
    Entailed,
}

pub(super) type Propagated = Result<Status, Wipeout>;

impl Status {
    #[inline(always)]
    pub(super) fn entailed_if(is_entailed: bool) -> Propagated {
        Ok(if is_entailed { Self::Entailed } else { Self::Active })
    }
}

/// A position is a place in the scope. `values` has one for each variable of the model.
pub(super) trait Constraint: Send + Sync {
    fn name(&self) -> &'static str;

    /// Its variables, of which some may be constants, or the same.
    fn scope(&self) -> &[Var];

    /// The weakest change of a variable that could let it prune.
    fn wakes_on(&self) -> Option<Change>;

    /// A value of the variable at this position. Only its loss, or the variable being fixed, could let it prune.
    fn watched_value(&self, _position: usize) -> Option<i64> {
        None
    }

    /// Whether it should wait until the cheap ones are done.
    fn is_costly(&self) -> bool {
        self.scope().len() > 16
    }

    /// The cells of the store that it keeps its state in.
    fn cells(&self) -> usize {
        0
    }

    /// Removes values that are in no solution, and fails if its variables are fixed and violate it.
    /// It is called again after its own changes. One that can take long must [`heed`](Store::heed) the search.
    fn propagate(&self, store: &mut Store, first_cell: usize, search: &Search) -> Propagated;

    /// Adds the inequalities between two variables that its propagation now enforces on their bounds.
    fn precedences(&self, _store: &Store, _precedences: &mut Precedences) {}

    /// Whether its variables all differ, so that the value of one that is fixed can leave the others at once.
    fn is_all_different(&self) -> bool {
        false
    }

    /// The numbers in which it sums up a state of local search. They begin at 0.
    fn tallies(&self) -> usize {
        0
    }

    /// Adds a position's value to the tallies, or with a `sign` of −1 takes it out.
    fn tally(&self, _tallies: &mut [i64], _position: usize, _value: i64, _sign: i64) {}

    fn shift(&self, tallies: &mut [i64], position: usize, old: i64, new: i64) {
        self.tally(tallies, position, old, -1);
        self.tally(tallies, position, new, 1);
    }

    /// How far it is from holding, which is 0 exactly when it does.
    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64;

    /// The violation that one wrong variable typically causes.
    fn grain(&self) -> u64 {
        1
    }

    /// The work of finding its violation, in about nanoseconds.
    fn pricing(&self) -> u64 {
        12
    }

    /// Whether its variables must take each value of a range once.
    fn is_permutation(&self) -> bool {
        false
    }

    /// Whether only one of its outputs, but any one, can follow from the rest.
    fn is_equation(&self) -> bool {
        false
    }

    /// The positions whose values follow from the others'.
    fn outputs(&self) -> Range<usize> {
        0..0
    }

    /// The value that an output should have.
    fn derive(&self, _position: usize, _values: &[i64], _tallies: &[i64]) -> i64 {
        0
    }

    /// A random position whose change could lessen the violation, or change an output.
    fn culprit(&self, _values: &[i64], _tallies: &[i64], rng: &mut Rng) -> usize {
        rng.below(self.scope().len())
    }

    fn encode(&self, encoder: &mut Encoder<'_>) -> Encoded;
}

/// The first position that `is_it`, going round from a random one.
pub(super) fn any_position(count: usize, rng: &mut Rng, is_it: impl Fn(usize) -> bool) -> usize {
    let first = rng.below(count.max(1));
    (first..count).chain(0..first).find(|&position| is_it(position)).unwrap_or(first)
}
