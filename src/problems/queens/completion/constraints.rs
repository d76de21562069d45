//! The constraints as they were stated, and their checker.

use crate::problems::queens::{Square, Violation};

/// A diagonal of an n×n board. Each kind is numbered from 0 to 2n − 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Diagonal {
    /// By row + column.
    Rising(u32),
    /// By row − column + n − 1.
    Falling(u32),
}

impl Diagonal {
    #[inline(always)]
    pub(super) fn through(Square { row, column }: Square, n: u32) -> [Self; 2] {
        [Self::Rising(row + column), Self::Falling(row + n - 1 - column)]
    }

    /// A number below 4n that no other diagonal has.
    #[inline(always)]
    pub(crate) fn index(self, n: u32) -> usize {
        match self {
            Self::Rising(number) => number as usize,
            Self::Falling(number) => (2 * n + number) as usize,
        }
    }
}

/// What a board must respect. Each list is in order, without repeats, and on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Constraints {
    n: u32,
    given: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Diagonal>,
}

/// How a queen breaks the constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Breach {
    #[error("the given queen at {0} is missing")]
    Missing(Square),
    #[error("the queen at {0} stands on a blocked square")]
    Blocked(Square),
    #[error("the queen at {0} stands on an excluded diagonal")]
    Excluded(Square),
}

fn as_set<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort_unstable();
    list.dedup();
    list
}

impl Constraints {
    pub(crate) fn new(
        n: u32,
        given: Vec<Square>,
        blocked: Vec<Square>,
        excluded: Vec<Diagonal>,
    ) -> Self {
        Self { n, given: as_set(given), blocked: as_set(blocked), excluded: as_set(excluded) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.given.is_empty() && self.blocked.is_empty() && self.excluded.is_empty()
    }

    pub(crate) fn size(&self) -> u32 {
        self.n
    }

    pub(crate) fn given(&self) -> &[Square] {
        &self.given
    }

    pub(crate) fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    pub(crate) fn excluded(&self) -> &[Diagonal] {
        &self.excluded
    }

    /// The rows without a given queen, if no two of those share one.
    pub(crate) fn rows_to_fill(&self) -> usize {
        (self.n as usize).saturating_sub(self.given.len())
    }

    #[cfg(feature = "draw")]
    pub(crate) fn is_given(&self, square: Square) -> bool {
        self.given.binary_search(&square).is_ok()
    }

    /// Whether a queen may stand on `square`, leaving other queens aside.
    pub(crate) fn admit(&self, square: Square) -> Result<(), Breach> {
        let is_excluded = |diagonal| self.excluded.binary_search(diagonal).is_ok();
        if self.blocked.binary_search(&square).is_ok() {
            Err(Breach::Blocked(square))
        } else if !self.excluded.is_empty()
            && Diagonal::through(square, self.n).iter().any(is_excluded)
        {
            Err(Breach::Excluded(square))
        } else {
            Ok(())
        }
    }

    /// Two given queens that attack each other round the edge of a torus.
    pub(crate) fn wrapped_attack(&self) -> Option<Violation> {
        let wraps =
            |a: Square, b: Square| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == self.n;
        self.given.iter().enumerate().find_map(|(place, &later)| {
            let earlier = self.given[..place].iter().find(|&&earlier| wraps(earlier, later))?;
            Some(Violation::WrappedAttack(*earlier, later))
        })
    }

    /// Names the first breach on a board that is a plain solution.
    pub(crate) fn check(&self, column_of: impl Fn(u32) -> u32) -> Result<(), Breach> {
        if let Some(&queen) = self.given.iter().find(|queen| column_of(queen.row) != queen.column) {
            return Err(Breach::Missing(queen));
        }
        if self.blocked.is_empty() && self.excluded.is_empty() {
            return Ok(());
        }
        (0..self.n).try_for_each(|row| self.admit(Square { row, column: column_of(row) }))
    }
}
