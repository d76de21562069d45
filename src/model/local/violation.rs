//! The reading of a constraint for local search: how far it is from holding, and what would help.

use std::ops::Range;

use super::advice::Advice;
use crate::model::constraint::Constraint;
use crate::model::var::{Literal, Var};

/// `values` has one for each variable of the model.
pub(crate) trait Violation: Constraint {
    /// It is 0 exactly when the constraint holds.
    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64;

    fn profile(&self) -> Profile {
        Profile::default()
    }

    /// Brings the tallies up to date with a position's value, which may be its first.
    fn tally(&self, _tallies: &mut [i64], _position: usize, _old: Option<i64>, _new: i64) {}

    /// The value that an output of its [`Shape`] should have, unless none would do.
    fn derive(&self, _position: usize, _values: &[i64], _tallies: &[i64]) -> Option<i64> {
        None
    }

    /// Wishes for changes that together would lessen the violation.
    fn mend(&self, advice: &mut Advice<'_>) {
        advice.vary_any(self.scope());
    }

    /// Wishes for changes that would bring what an output should be nearer to `target`.
    fn steer(&self, _position: usize, _target: i64, advice: &mut Advice<'_>) {
        advice.vary_any(&self.scope()[..self.scope().len() - 1]);
    }

    /// Wishes for a value at a position, with all that must change along with it if the constraint is not to
    /// suffer. Only the shapes `Counts`, `Distinct` and `Cycle` are asked, the last only while it holds.
    fn keep(&self, _position: usize, _value: i64, _advice: &mut Advice<'_>) {}

    /// Whether a [`Shape::Distinct`] has tallied this value.
    fn is_taken(&self, _tallies: &[i64], _value: i64) -> bool {
        false
    }
}

/// What local search needs to know of a constraint in advance.
pub(crate) struct Profile {
    /// The numbers in which it sums up a state. They begin at 0.
    pub(crate) tallies: usize,
    /// The violation that one wrong variable typically causes.
    pub(crate) grain: u64,
    /// The work of one tally, and of finding its violation, in about nanoseconds.
    pub(crate) tallying: u64,
    pub(crate) pricing: u64,
    pub(crate) shape: Shape,
}

impl Default for Profile {
    fn default() -> Self {
        Self { tallies: 0, grain: 1, tallying: 12, pricing: 12, shape: Shape::Test }
    }
}

impl From<Shape> for Profile {
    fn from(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }
}

/// The structure by which a constraint can be kept, and need not be mended.
pub(crate) enum Shape {
    Test,
    /// The evaluator prices it and finds its moves, with no call to the constraint.
    Row(Row),
    /// The last value follows from the others.
    Function,
    /// The values at these positions count the others'. An exchange of two of those may keep them.
    Counts(Range<usize>),
    /// The last is that of the others which the last but one selects, from 0.
    Selection,
    /// Its variables differ, and in a permutation take each value of a range once.
    Distinct {
        is_permutation: bool,
    },
    /// Its variables change only together, and by its own moves it stays as it is once it holds.
    Cycle,
    /// Tasks share a capacity.
    Resource(Vec<Task>, Var),
}

impl Shape {
    /// The positions that it can define, in a scope so long.
    pub(super) fn outputs(&self, length: usize) -> Range<usize> {
        match self {
            Self::Counts(outputs) => outputs.clone(),
            Self::Row(_) | Self::Function | Self::Selection => length - 1..length,
            _ => 0..0,
        }
    }
}

/// A weighted sum of the first variables of a scope is within a range exactly when the literal of the last holds.
pub(crate) struct Row {
    pub(crate) factors: Vec<i64>,
    /// An open side is the end of the type.
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) control: Literal,
}

impl Row {
    /// How far the sum is from where the control wants it.
    pub(crate) fn violation(&self, scope: &[Var], values: &[i64]) -> u64 {
        let sum: i64 =
            self.factors.iter().zip(scope).map(|(factor, var)| factor * var.of(values)).sum();
        match self.control.holds(values) {
            true => sum.abs_diff(sum.clamp(self.low, self.high)),
            false if (self.low..=self.high).contains(&sum) => {
                1 + sum.abs_diff(self.low).min(sum.abs_diff(self.high))
            }
            false => 0,
        }
    }
}

/// A constraint that is a row needs to say no more.
pub(crate) trait AsRow: Constraint {
    fn row(&self) -> Row;
}

impl<C: AsRow> Violation for C {
    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        self.row().violation(self.scope(), values)
    }

    fn profile(&self) -> Profile {
        Shape::Row(self.row()).into()
    }
}

/// Something that takes up part of a resource for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task<T = Var> {
    /// The first time at which it runs.
    pub start: T,
    /// For how long; never negative.
    pub duration: T,
    /// How much it takes meanwhile; never negative.
    pub demand: T,
}
