//! The squares on which a queen may stand, on a board of up to 32 rows.

use super::subsets::{EVEN, Subsets, all, alternate};
use crate::problems::queens::Square;

/// About where counting by colour overtakes a tree, as a share of the free rows times the free columns.
const ROOMY_PERCENT: u32 = 70;

/// For each row, the set of allowed columns.
#[derive(Clone, Debug)]
pub(super) struct Squares {
    rows: Vec<u32>,
    /// Each row as its even columns and its odd columns.
    halves: Vec<[u16; 2]>,
}

impl Squares {
    fn new(mut rows: Vec<u32>) -> Self {
        while close_attacked(&mut rows) {}
        let halves = rows.iter().map(|&row| [0, 1].map(|parity| alternate(row, parity))).collect();
        Self { rows, halves }
    }

    pub(super) fn whole_board(n: usize) -> Self {
        Self::new(vec![all(n); n])
    }

    pub(super) fn within(n: u32, allowed: impl Fn(Square) -> bool) -> Self {
        let row = |row| {
            (0..n).filter(|&column| allowed(Square { row, column })).map(|column| 1 << column).sum()
        };
        Self::new((0..n).map(row).collect())
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn is_whole_board(&self) -> bool {
        self.rows.iter().all(|&row| row == all(self.size()))
    }

    pub(super) fn half_row(&self, row: usize, parity: usize) -> u16 {
        self.halves[row][parity]
    }

    /// Whether the rows that have a choice may use most of the columns left to them. The work of
    /// counting by colour doubles with each such row, however few squares it has.
    pub(super) fn is_roomy(&self) -> bool {
        let choices =
            || self.rows.iter().map(|row| row.count_ones()).filter(|&squares| squares > 1);
        let rows = choices().count() as u32;
        100 * choices().sum::<u32>() >= ROOMY_PERCENT * rows * rows
    }

    /// The ways to choose the rows whose queens stand in even columns.
    pub(super) fn splits(&self) -> Subsets {
        let n = self.size();
        let reaching = |columns: u32| {
            (0..n).fold(0, |set, row| set | u32::from(self.rows[row] & columns != 0) << row)
        };
        Subsets::new(n.div_ceil(2) as u32, all(n) & !reaching(!EVEN), reaching(EVEN))
    }

    /// The even columns that have an allowed square in a row of this parity.
    pub(super) fn even_columns_from(&self, parity: usize) -> u16 {
        self.halves.iter().skip(parity).step_by(2).fold(0, |columns, [even, _]| columns | even)
    }
}

/// Closes the squares attacked from rows that have only one, and says whether that changed anything.
fn close_attacked(rows: &mut [u32]) -> bool {
    let before = rows.to_vec();
    for (row, &queen) in before.iter().enumerate().filter(|(_, squares)| squares.is_power_of_two())
    {
        for (other, squares) in rows.iter_mut().enumerate().filter(|&(other, _)| other != row) {
            let distance = row.abs_diff(other);
            *squares &= !(queen | queen << distance | queen >> distance);
        }
    }
    before != rows
}
