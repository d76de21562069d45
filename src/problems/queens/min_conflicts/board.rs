//! A board with at most one queen a row, which knows its conflicts.

use crate::problems::queens::{Square, memory};
use crate::search::cpu::prefetch;
use crate::search::repair::Pool;
use crate::search::{Search, Stop};

/// How many queens ahead their lines are prefetched.
const AHEAD: usize = 16;

/// A column or a diagonal: the number of its queens, and the XOR of their rows, which is the row
/// itself when one is left.
type Line = [u32; 2];

#[derive(Default)]
pub(super) struct Board {
    n: usize,
    /// Meaningful for the rows that have a queen.
    pub(super) columns: Vec<u32>,
    /// The columns, then the rising diagonals, then the falling ones.
    lines: Vec<Line>,
    /// One bit a line, set if it has a queen. Far more of this fits in the cache.
    occupied: Vec<u64>,
    /// The rows of safe queens that are in `occupied` but not yet in `lines`.
    unrecorded: Vec<u32>,
    /// The rows whose queens are attacked.
    pub(super) conflicted: Pool,
    /// The pairs of queens that share a line.
    pub(super) attacks: u64,
}

impl Board {
    /// A board without queens.
    pub(super) fn new(n: u32, search: &Search) -> Result<Self, Stop> {
        let n = n as usize;
        Ok(Self {
            n,
            columns: memory::zeros(n, search)?,
            lines: memory::zeros(5 * n, search)?,
            occupied: memory::zeros(5 * n / 64 + 1, search)?,
            unrecorded: Vec::new(),
            conflicted: Pool::new(n),
            attacks: 0,
        })
    }

    pub(super) fn queen(&self, row: u32) -> Square {
        Square { row, column: self.columns[row as usize] }
    }

    #[inline(always)]
    fn lines_through(&self, square: Square) -> [usize; 3] {
        let (row, column) = (square.row as usize, square.column as usize);
        [column, self.n + row + column, 4 * self.n + column - row]
    }

    /// The queens on the lines through `square`. A queen on it counts three times.
    #[inline(always)]
    pub(super) fn queens_in_line(&self, square: Square) -> u64 {
        self.lines_through(square).iter().map(|&line| u64::from(self.lines[line][0])).sum()
    }

    pub(super) fn is_column_empty(&self, column: u32) -> bool {
        self.lines[column as usize][0] == 0
    }

    #[inline(always)]
    pub(super) fn are_diagonals_empty(&self, square: Square) -> bool {
        let [_, rising, falling] =
            self.lines_through(square).map(|line| self.occupied[line / 64] >> (line % 64));
        (rising | falling) & 1 == 0
    }

    /// Puts a queen on a square that is known to be safe. Until [`catch_up`](Self::catch_up), only
    /// [`are_diagonals_empty`](Self::are_diagonals_empty) knows of her.
    #[inline(always)]
    pub(super) fn put_safe(&mut self, square: Square) {
        self.columns[square.row as usize] = square.column;
        for line in self.lines_through(square) {
            self.occupied[line / 64] |= 1 << (line % 64);
        }
        self.unrecorded.push(square.row);
    }

    /// Enters the safe queens in their lines. In a loop of its own, the cache misses overlap.
    pub(super) fn catch_up(&mut self) {
        for (index, &row) in self.unrecorded.iter().enumerate() {
            if let Some(&later) = self.unrecorded.get(index + AHEAD) {
                self.lines_through(self.queen(later))
                    .into_iter()
                    .for_each(|line| prefetch(&self.lines, line));
            }
            for line in self.lines_through(self.queen(row)) {
                self.lines[line] = [1, row];
            }
        }
        self.unrecorded.clear();
    }

    pub(super) fn put(&mut self, square: Square) {
        self.columns[square.row as usize] = square.column;
        for line in self.lines_through(square) {
            let [queens, rows] = self.lines[line];
            if queens == 1 {
                self.conflicted.insert(rows);
            }
            if queens > 0 {
                self.conflicted.insert(square.row);
            }
            self.attacks += u64::from(queens);
            self.lines[line] = [queens + 1, rows ^ square.row];
            self.occupied[line / 64] |= 1 << (line % 64);
        }
    }

    /// Takes the queen of `row` off the board, and says where she was.
    pub(super) fn lift(&mut self, row: u32) -> Square {
        let square = self.queen(row);
        self.conflicted.remove(row);
        for line in self.lines_through(square) {
            let [queens, rows] = self.lines[line];
            let (left, rows) = (queens - 1, rows ^ row);
            self.lines[line] = [left, rows];
            self.attacks -= u64::from(left);
            if left == 0 {
                self.occupied[line / 64] &= !(1 << (line % 64));
            } else if left == 1 && self.queens_in_line(self.queen(rows)) == 3 {
                self.conflicted.remove(rows);
            }
        }
        square
    }
}
