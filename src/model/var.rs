//! Variables, and the values that a solution gives them.

use std::hash::{Hash, Hasher};
use std::ops::{Add, Not, Sub};
use std::sync::Arc;

/// An integer variable of one [`Model`](super::Model), plus a constant. `x + 3` costs nothing, and
/// `Var::from(3)` is the constant itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Var {
    /// Variable 0 is always 0.
    pub(crate) index: u32,
    pub(crate) offset: i64,
}

impl Var {
    /// The variable that a model makes after `n` others.
    pub fn nth(n: u32) -> Self {
        Self::plain(n.saturating_add(1))
    }

    pub(crate) fn constant(self) -> Option<i64> {
        (self.index == 0).then_some(self.offset)
    }

    /// What it has become, where each variable has become its view.
    pub(crate) fn seen_through(self, views: &[Self]) -> Self {
        views[self.index as usize] + self.offset
    }

    pub(crate) fn plain(index: u32) -> Self {
        Self { index, offset: 0 }
    }

    #[inline(always)]
    pub(crate) fn of(self, values: &[i64]) -> i64 {
        values[self.index as usize].wrapping_add(self.offset)
    }
}

impl From<i64> for Var {
    fn from(constant: i64) -> Self {
        Self { index: 0, offset: constant }
    }
}

impl Add<i64> for Var {
    type Output = Self;

    /// An offset that saturates is past the model's limit, and is refused there.
    fn add(self, constant: i64) -> Self {
        let is_saturated = matches!(self.offset, i64::MIN | i64::MAX);
        if is_saturated {
            self
        } else {
            Self { offset: self.offset.saturating_add(constant), ..self }
        }
    }
}

impl Sub<i64> for Var {
    type Output = Self;

    fn sub(self, constant: i64) -> Self {
        self.add(constant.saturating_neg())
    }
}

/// That a variable of 0 and 1 is 1, or after `!` that it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    pub(crate) var: Var,
    /// The value that makes it true.
    pub(crate) value: i64,
}

impl Literal {
    /// It always holds.
    pub(crate) const TRUE: Self = Self { var: Var { index: 0, offset: 1 }, value: 1 };

    pub(crate) fn constant(truth: bool) -> Self {
        if truth { Self::TRUE } else { !Self::TRUE }
    }

    #[inline(always)]
    pub(crate) fn holds(self, values: &[i64]) -> bool {
        self.var.of(values) == self.value
    }

    /// The value of its variable that gives it this truth.
    #[inline(always)]
    pub(crate) fn value_for(self, truth: bool) -> i64 {
        if truth { self.value } else { 1 - self.value }
    }
}

impl From<Var> for Literal {
    fn from(var: Var) -> Self {
        Self { var, value: 1 }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { value: 1 - self.value, ..self }
    }
}

/// A value for every variable of a model.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(crate) values: Vec<i64>,
    /// The variables that tell solutions apart, unless all do.
    pub(crate) shown: Option<Arc<[u32]>>,
}

impl Assignment {
    /// The value of a variable.
    ///
    /// # Panics
    /// It may if the variable is another model's.
    pub fn value(&self, var: Var) -> i64 {
        var.of(&self.values)
    }

    /// The values of all variables, in the order in which they were made. They collect into an assignment again.
    pub fn values(&self) -> &[i64] {
        &self.values[1..]
    }

    fn shown_values(&self) -> Vec<i64> {
        let of =
            |shown: &Arc<[u32]>| shown.iter().map(|&index| self.values[index as usize]).collect();
        self.shown.as_ref().map_or_else(|| self.values.clone(), of)
    }
}

impl IntoIterator for &Assignment {
    type Item = (Var, i64);
    type IntoIter = std::vec::IntoIter<(Var, i64)>;

    /// Each variable with its value.
    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter((0..).map(Var::nth).zip(self.values().iter().copied())).into_iter()
    }
}

impl FromIterator<i64> for Assignment {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self { values: [0].into_iter().chain(values).collect(), shown: None }
    }
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        self.shown_values() == other.shown_values()
    }
}

impl Eq for Assignment {}

impl Hash for Assignment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shown_values().hash(state);
    }
}
