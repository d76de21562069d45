//! Checking a board as it streams past, in five bits a queen.

use super::{Square, Violation};
use crate::search::{Event, Search, Stop};

const ROWS_PER_REPORT: u32 = 1 << 14;

/// Which columns and diagonals hold a queen.
pub(crate) struct Occupancy {
    rows: usize,
    /// A bit for each column, then for each rising diagonal, then for each falling one.
    lines: Vec<u64>,
}

impl Occupancy {
    /// Room for `rows` queens in columns 0 to `rows`, both included, so that a board can be
    /// checked before it is known whether it counts from 0 or from 1.
    pub(crate) fn new(rows: u32) -> Self {
        let rows = rows as usize;
        Self { rows, lines: vec![0; (5 * rows + 2) / 64 + 1] }
    }

    /// The same in huge pages, for a large board.
    #[cfg(feature = "cli")]
    pub(crate) fn mapped(rows: u32, search: &Search) -> Result<Self, Stop> {
        let rows = rows as usize;
        Ok(Self { rows, lines: super::memory::zeros((5 * rows + 2) / 64 + 1, search)? })
    }

    pub(crate) fn bytes_needed(rows: u32) -> u64 {
        u64::from(rows) * 5 / 8
    }

    /// Adds a queen, and says whether all her lines were free.
    #[inline]
    pub(crate) fn place(&mut self, Square { row, column }: Square) -> bool {
        fn claim(bits: &mut [u64], line: usize) -> bool {
            let (word, bit) = (&mut bits[line / 64], 1 << (line % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        }
        let (rows, row, column) = (self.rows, row as usize, column as usize);
        let (first_rising, first_falling) = (rows + 1, 3 * rows + 1);
        claim(&mut self.lines, column)
            & claim(&mut self.lines, first_rising + row + column)
            & claim(&mut self.lines, first_falling + rows - row + column)
    }
}

/// Checks the board of `n` rows whose queens stand in `column_of(row)`, and names the first violation.
pub(crate) fn check_stream(
    n: u32,
    column_of: impl Fn(u32) -> u32,
    search: &Search,
) -> Result<Result<(), Violation>, Stop> {
    let square = |row| Square { row, column: column_of(row) };
    let mut occupancy = Occupancy::new(n);
    for queen in (0..n).map(square) {
        // A meter would cost a small board more than its check, and `list` checks millions.
        if queen.row % ROWS_PER_REPORT == 0 {
            search.proceed()?;
            search.tell(Event::Progress(f64::from(queen.row) / f64::from(n)));
        }
        if queen.column >= n {
            return Ok(Err(Violation::OffBoard(queen)));
        }
        if !occupancy.place(queen) {
            let attacker = (0..queen.row).map(square).find(|earlier| earlier.attacks(queen));
            return Ok(Err(Violation::Attack(attacker.unwrap_or(queen), queen)));
        }
    }
    Ok(Ok(()))
}
