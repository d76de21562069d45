//! The reading of a constraint for local search: how far it is from holding.

use std::ops::Range;

use crate::model::constraint::Constraint;
use crate::model::var::Var;
use crate::rng::Rng;

/// `values` has one for each variable of the model.
pub(crate) trait Violation: Constraint {
    /// It is 0 exactly when the constraint holds.
    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64;

    fn profile(&self) -> Profile {
        Profile::default()
    }

    /// Adds a position's value to the tallies, or with a `sign` of −1 takes it out.
    fn tally(&self, _tallies: &mut [i64], _position: usize, _value: i64, _sign: i64) {}

    /// Both in one dynamic call.
    fn shift(&self, tallies: &mut [i64], position: usize, old: i64, new: i64) {
        self.tally(tallies, position, old, -1);
        self.tally(tallies, position, new, 1);
    }

    /// The value that an output of its [`Shape`] should have.
    fn derive(&self, _position: usize, _values: &[i64], _tallies: &[i64]) -> i64 {
        0
    }

    /// A random position whose change could lessen the violation, or change an output.
    fn culprit(&self, _values: &[i64], _tallies: &[i64], rng: &mut Rng) -> usize {
        rng.below(self.scope().len())
    }
}

/// What local search needs to know of a constraint in advance.
pub(crate) struct Profile {
    /// The numbers in which it sums up a state. They begin at 0.
    pub(crate) tallies: usize,
    /// The violation that one wrong variable typically causes.
    pub(crate) grain: u64,
    /// The work of finding its violation, in about nanoseconds.
    pub(crate) pricing: u64,
    pub(crate) shape: Shape,
}

impl Default for Profile {
    fn default() -> Self {
        Self { tallies: 0, grain: 1, pricing: 12, shape: Shape::Test }
    }
}

impl Profile {
    /// That of a constraint whose last variable follows from the others.
    pub(crate) fn function(scope: &[Var]) -> Self {
        Self { shape: Shape::Function(scope.len() - 1..scope.len()), ..Self::default() }
    }
}

/// The structure by which a constraint can be kept, and need not be mended.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Shape {
    Test,
    /// Its variables take each value of a range once.
    Permutation,
    /// The values at these positions follow from the others.
    Function(Range<usize>),
    /// Any one of them does, but only one.
    Equation(Range<usize>),
}

impl Shape {
    pub(super) fn outputs(&self) -> Range<usize> {
        match self {
            Self::Test | Self::Permutation => 0..0,
            Self::Function(outputs) | Self::Equation(outputs) => outputs.clone(),
        }
    }

    pub(super) fn is_equation(&self) -> bool {
        matches!(self, Self::Equation(_))
    }
}

/// The first position that `is_it`, going round from a random one.
pub(crate) fn any_position(count: usize, rng: &mut Rng, is_it: impl Fn(usize) -> bool) -> usize {
    let first = rng.below(count.max(1));
    (first..count).chain(0..first).find(|&position| is_it(position)).unwrap_or(first)
}
