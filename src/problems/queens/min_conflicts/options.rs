//! The choices that the classic heuristic leaves open.

use std::str::FromStr;
use std::sync::Arc;

use crate::error::Error;
use crate::human::{listed, quoted};

/// Where the queens stand before the first step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Row by row, on a random column among those with the fewest conflicts.
    Greedy,
    /// Each on a random column.
    Random,
    /// All in the first column.
    SameColumn,
    /// On these columns, which may have any conflicts. Unless min-conflicts searches, a row past their end or with
    /// `u32::MAX` has no queen yet.
    Board(Arc<[u32]>),
}

/// Which conflicted queen moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// Any, at random.
    Random,
    /// One with the most conflicts.
    MostConflicted,
}

impl Start {
    /// The default comes first.
    pub(crate) const NAMES: [&str; 3] = ["greedy", "random", "same-column"];
}

impl Pick {
    /// The default comes first.
    pub(crate) const NAMES: [&str; 2] = ["random", "most-conflicted"];
}

impl FromStr for Start {
    type Err = Error;

    /// Reads `greedy`, `random` or `same-column`.
    fn from_str(name: &str) -> Result<Self, Error> {
        named("start", name, &Self::NAMES, &[Self::Greedy, Self::Random, Self::SameColumn])
    }
}

impl FromStr for Pick {
    type Err = Error;

    /// Reads `random` or `most-conflicted`.
    fn from_str(name: &str) -> Result<Self, Error> {
        named("pick", name, &Self::NAMES, &[Self::Random, Self::MostConflicted])
    }
}

/// The one of `values` that has this one of `names`.
fn named<T: Clone>(noun: &str, name: &str, names: &[&str], values: &[T]) -> Result<T, Error> {
    let place = names.iter().position(|&own| own == name).ok_or_else(|| {
        Error::refused(format!("a {noun} is {}, and not {}", listed(names, "or"), quoted(name)))
    })?;
    Ok(values[place].clone())
}
