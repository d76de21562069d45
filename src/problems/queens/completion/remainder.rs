//! What is left to fill once the given queens stand, and the proofs that need no search.

use super::constraints::{Breach, Constraints, Diagonal};
use crate::problems::queens::{EMPTY, Square, Violation};
use crate::search::{Meter, Stop};

/// Looking for a dead line may test this many squares for each row to fill, and this many more.
const TESTS_PER_ROW: usize = 16;
const SPARE_TESTS: usize = 1 << 22;
/// A prime above any board's size, so that its multiples visit a line's squares in a scattered order.
const SCATTER: u64 = 1_000_000_007;

/// Why there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("among those given, {0}")]
    Clash(Violation),
    #[error("among those given, {0}")]
    Misplaced(Breach),
    #[error("every square of row {} is attacked or blocked", .0 + 1)]
    DeadRow(u32),
    #[error("every square of column {} is attacked or blocked", .0 + 1)]
    DeadColumn(u32),
}

/// The rows and columns without a given queen, and the squares where they cross that are open.
pub(crate) struct Remainder<'a> {
    pub(super) constraints: &'a Constraints,
    pub(super) rows: Vec<u32>,
    pub(super) columns: Vec<u32>,
    /// The column of each row's given queen, or `EMPTY`.
    pub(super) board: Vec<u32>,
    /// Whether each diagonal is excluded or has a given queen.
    pub(super) is_closed: Vec<bool>,
    /// Where each row's blocked squares begin in their list, if there are any.
    blocked_from: Vec<u32>,
}

impl<'a> Remainder<'a> {
    /// The memory that a local search takes, this included.
    pub(crate) fn bytes_needed(n: u32) -> u64 {
        72 * u64::from(n)
    }

    pub(crate) fn new(constraints: &'a Constraints) -> Result<Self, Obstacle> {
        let (n, given) = (constraints.size(), constraints.given());
        let size = n as usize;
        let (mut board, mut is_used) = (vec![EMPTY; size], vec![false; size]);
        let mut is_closed = vec![false; 4 * size];
        for (place, &queen) in given.iter().enumerate() {
            constraints.admit(queen).map_err(Obstacle::Misplaced)?;
            let (row, column) = (queen.row as usize, queen.column as usize);
            let [rising, falling] = Diagonal::through(queen, n).map(|diagonal| diagonal.index(n));
            if board[row] != EMPTY || is_used[column] || is_closed[rising] || is_closed[falling] {
                let earlier = given[..place].iter().find(|earlier| earlier.attacks(queen));
                return Err(Obstacle::Clash(Violation::Attack(*earlier.unwrap_or(&queen), queen)));
            }
            board[row] = queen.column;
            (is_used[column], is_closed[rising], is_closed[falling]) = (true, true, true);
        }
        constraints.excluded().iter().for_each(|diagonal| is_closed[diagonal.index(n)] = true);
        let blocked = constraints.blocked();
        let first_blocked = |row| blocked.partition_point(|square| square.row < row) as u32;
        Ok(Self {
            constraints,
            rows: (0..n).filter(|&row| board[row as usize] == EMPTY).collect(),
            columns: (0..n).filter(|&column| !is_used[column as usize]).collect(),
            board,
            is_closed,
            blocked_from: if blocked.is_empty() {
                vec![]
            } else {
                (0..=n).map(first_blocked).collect()
            },
        })
    }

    #[inline(always)]
    pub(super) fn diagonals(&self, square: Square) -> [usize; 2] {
        let n = self.constraints.size();
        let [rising, falling] = Diagonal::through(square, n);
        [rising.index(n), falling.index(n)]
    }

    #[inline(always)]
    pub(super) fn is_blocked(&self, square: Square) -> bool {
        let Some(&[from, to]) = self.blocked_from.get(square.row as usize..square.row as usize + 2)
        else {
            return false;
        };
        let in_row = &self.constraints.blocked()[from as usize..to as usize];
        in_row.binary_search_by_key(&square.column, |blocked| blocked.column).is_ok()
    }

    /// For a square whose row and column have no given queen.
    pub(super) fn is_open(&self, square: Square) -> bool {
        self.diagonals(square).iter().all(|&diagonal| !self.is_closed[diagonal])
            && !self.is_blocked(square)
    }

    /// Whether `square` has a given queen, or is open in a row without one.
    pub(crate) fn allows(&self, square: Square) -> bool {
        match self.board[square.row as usize] {
            EMPTY => self.columns.binary_search(&square.column).is_ok() && self.is_open(square),
            column => column == square.column,
        }
    }

    /// A row or a column without an open square. On a huge board it may overlook one.
    pub(crate) fn dead_line(&self, meter: &mut Meter<'_>) -> Result<Option<Obstacle>, Stop> {
        let lines = self.rows.len();
        let mut tests_left = TESTS_PER_ROW * lines + SPARE_TESTS;
        for (place, (&row, &column)) in self.rows.iter().zip(&self.columns).enumerate() {
            let order =
                (place..place + lines).map(|step| (step as u64 * SCATTER % lines as u64) as usize);
            let across = |other: usize| self.is_open(Square { row, column: self.columns[other] });
            let down = |other: usize| self.is_open(Square { row: self.rows[other], column });
            let Some(first) = order.clone().position(across) else {
                return Ok(Some(Obstacle::DeadRow(row)));
            };
            let Some(second) = order.clone().position(down) else {
                return Ok(Some(Obstacle::DeadColumn(column)));
            };
            meter.poll()?;
            match tests_left.checked_sub(first + second) {
                Some(left) => tests_left = left,
                None => break,
            }
        }
        Ok(None)
    }
}
