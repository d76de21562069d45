//! Checking a board as it streams past, in five bits a queen.

use super::{Square, Violation};
use crate::search::{Event, Meter, Search, Stop};

const ROWS_PER_REPORT: u32 = 1 << 20;

/// Which columns and diagonals hold a queen.
pub(crate) struct Occupancy {
    rows: usize,
    columns: Vec<u64>,
    rising: Vec<u64>,
    falling: Vec<u64>,
}

impl Occupancy {
    /// Room for `rows` queens in columns 0 to `rows`, both included, so that a board can be
    /// checked before it is known whether it counts from 0 or from 1.
    pub(crate) fn new(rows: u32) -> Self {
        let rows = rows as usize;
        let bits = |count: usize| vec![0; count / 64 + 1];
        Self { rows, columns: bits(rows), rising: bits(2 * rows), falling: bits(2 * rows) }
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
        let (row, column) = (row as usize, column as usize);
        claim(&mut self.columns, column)
            & claim(&mut self.rising, row + column)
            & claim(&mut self.falling, self.rows - row + column)
    }
}

/// Checks the board of `n` rows whose queens stand in `column_of(row)`, and names the first violation.
pub(crate) fn check_stream(
    n: u32,
    column_of: impl Fn(u32) -> u32,
    search: &Search,
) -> Result<Result<(), Violation>, Stop> {
    let square = |row| Square { row, column: column_of(row) };
    let mut meter = Meter::new(search);
    let mut occupancy = Occupancy::new(n);
    for queen in (0..n).map(square) {
        meter.poll()?;
        if queen.row % ROWS_PER_REPORT == 0 {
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
