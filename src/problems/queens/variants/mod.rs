//! Queens under stricter rules: on a torus, or with no three in a straight line.

mod check;
mod landscape;
mod pressure;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use landscape::Relocation;
pub(crate) use tree::{Branching, Strict};

use super::Square;
use crate::magnitude::Magnitude;

/// The largest board to search under a stricter rule, which takes a counter for every square.
pub(crate) const LARGEST: u32 = 2000;

/// What a solution must avoid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Two queens on one column or diagonal.
    Plain,
    /// The same, and a diagonal that leaves the board on one side comes back on the other.
    Torus,
    /// The same as plain, and also three queens on a straight line of any slope.
    NoThreeInLine,
}

impl Rules {
    /// Whether queens on two different squares of a board of `n` attack each other.
    pub(crate) fn attacks(self, n: u32, one: Square, other: Square) -> bool {
        let (down, across) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
        one.attacks(other) || (self == Self::Torus && down == n - across)
    }

    /// The known rate at which the number of solutions grows, less a factor that grows more slowly:
    /// (0.143 n)^n by Simkin, and (n / e³)^n on a torus by Bowtell and Keevash.
    pub(crate) fn growth_rate(self, n: u32) -> Option<Magnitude> {
        let base = match self {
            Self::Plain => 0.143,
            Self::Torus if is_torus_solvable(n) => (-3f64).exp(),
            Self::Torus | Self::NoThreeInLine => return None,
        };
        Some(Magnitude::from_log10(f64::from(n) * (base * f64::from(n)).log10()))
    }
}

/// Whether a torus of this size has a solution: only if it is coprime to 6 (Pólya, 1918).
pub(crate) fn is_torus_solvable(n: u32) -> bool {
    !n.is_multiple_of(2) && !n.is_multiple_of(3)
}

/// A solution on any torus that has one: each queen is a knight's move from the last.
///
/// Column, column + row and column − row are then 2, 3 and 1 times the row, and multiplying by a
/// number coprime to n gives each remainder once.
#[inline]
pub(crate) fn torus_column(n: u32, row: u32) -> u32 {
    if row <= n / 2 { 2 * row } else { row - (n - row) }
}
