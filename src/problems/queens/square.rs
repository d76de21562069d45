//! Squares, and what can be wrong with a board.

use std::fmt;

/// Stands for a row without a queen, in an unfinished board.
pub(crate) const EMPTY: u32 = u32::MAX;

/// A square of the board, counted from 0. It prints counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Its row.
    pub row: u32,
    /// Its column.
    pub column: u32,
}

impl Square {
    /// Stands for "a queen goes here" in a tabu list.
    #[inline(always)]
    pub(crate) fn attribute(self) -> u64 {
        u64::from(self.row) << 32 | u64::from(self.column)
    }

    /// Such as "3,5", counted from 1.
    pub(crate) fn label(self) -> String {
        format!("{},{}", self.row + 1, self.column + 1)
    }

    /// Whether queens on two different squares attack each other.
    pub(crate) fn attacks(self, other: Self) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        down == 0 || across == 0 || down == across
    }

    fn shared_line(self, other: Self) -> &'static str {
        match (self.row == other.row, self.column == other.column) {
            (true, _) => "row",
            (_, true) => "column",
            _ => "diagonal",
        }
    }
}

impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", u64::from(self.row) + 1, u64::from(self.column) + 1)
    }
}

/// Why a board is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Violation {
    /// A queen's column is not on the board.
    #[error("the queen at {0} is off the board")]
    OffBoard(Square),
    /// Two queens attack each other. The one in the earlier row comes first.
    #[error("the queens at {0} and {1} share a {line}", line = .0.shared_line(*.1))]
    Attack(Square, Square),
    /// Two queens attack each other only because the board is a torus.
    #[error("the queens at {0} and {1} share a diagonal that wraps round the torus")]
    WrappedAttack(Square, Square),
    /// Three queens stand on a straight line, where the rules forbid that.
    #[error("the queens at {0}, at {1} and at {2} stand in a straight line")]
    InLine(Square, Square, Square),
}
