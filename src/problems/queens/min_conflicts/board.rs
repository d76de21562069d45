//! A board with at most one queen a row, which knows its conflicts.
//!
//! A line is a column or a diagonal. After a greedy start hardly any has two queens, so a line has a
//! bit for its first queen, and two bytes that narrow her row down to a short stretch. The count of
//! further queens lies in pages that the system hands over only once they are written.

use std::collections::HashMap;

use crate::problems::queens::{EMPTY, Square, memory};
use crate::search::cpu::prefetch;
use crate::search::repair::Pool;
use crate::search::{Meter, Search, Stop};

/// How many queens ahead their lines are prefetched.
pub(super) const AHEAD: usize = 16;

/// How many queens a start leaves in conflict.
#[derive(Clone, Copy)]
pub(super) enum Crowding {
    Few,
    Many,
}

impl Crowding {
    /// An array that only those queens write to.
    fn zeros<T: Copy + Default + Send>(self, len: usize, search: &Search) -> Result<Vec<T>, Stop> {
        match self {
            Self::Few => Ok(vec![T::default(); len]),
            Self::Many => memory::zeros(len, search),
        }
    }
}

#[derive(Default)]
pub(super) struct Board {
    n: usize,
    /// [`EMPTY`] in a row without a queen.
    pub(super) columns: Vec<u32>,
    /// A bit for each line that has a queen: the columns, then the rising and the falling diagonals.
    occupied: Vec<u8>,
    /// The XOR of the stretches of rows that a line's queens are in.
    stretches: Vec<u16>,
    stretch_bits: u32,
    /// A line's queens beyond the first. Those beyond 255 are in `overflow`.
    extra: Vec<u8>,
    overflow: HashMap<usize, u32>,
    /// The rows whose queens are attacked.
    pub(super) conflicted: Pool,
    /// The pairs of queens that share a line.
    pub(super) attacks: u64,
}

impl Board {
    /// A board whose `columns` are still to be filled in.
    pub(super) fn new(n: u32, start: Crowding, search: &Search) -> Result<Self, Stop> {
        let (bits, n) = (u32::BITS - n.leading_zeros(), n as usize);
        Ok(Self {
            n,
            columns: memory::zeros(n, search)?,
            occupied: memory::zeros(5 * n / 8 + 8, search)?,
            stretches: memory::zeros(5 * n, search)?,
            stretch_bits: bits.saturating_sub(u16::BITS),
            extra: start.zeros(5 * n, search)?,
            overflow: HashMap::new(),
            conflicted: Pool::in_places(start.zeros(n, search)?),
            attacks: 0,
        })
    }

    #[inline(always)]
    pub(super) fn queen(&self, row: u32) -> Square {
        Square { row, column: self.columns[row as usize] }
    }

    #[inline(always)]
    pub(super) fn lines_through(&self, square: Square) -> [usize; 3] {
        let (row, column) = (square.row as usize, square.column as usize);
        [column, self.n + row + column, 4 * self.n + column - row]
    }

    #[inline(always)]
    fn is_occupied(&self, line: usize) -> bool {
        self.occupied[line / 8] >> (line % 8) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn queens_on(&self, line: usize) -> u32 {
        match self.is_occupied(line).then(|| self.extra[line]) {
            None => 0,
            Some(u8::MAX) => 256 + self.overflow.get(&line).unwrap_or(&0),
            Some(extra) => 1 + u32::from(extra),
        }
    }

    /// A lower bound on the attackers of a square without a queen, from the bits alone.
    #[inline(always)]
    pub(super) fn taken_lines(&self, square: Square) -> usize {
        let [column, rising, falling] = self.lines_through(square);
        usize::from(self.is_occupied(column))
            + usize::from(self.is_occupied(rising))
            + usize::from(self.is_occupied(falling))
    }

    /// The queens that attack a square, whether or not its row's own stands on it.
    #[inline(always)]
    pub(super) fn attackers(&self, square: Square) -> u64 {
        let [column, rising, falling] = self.lines_through(square);
        let queens = u64::from(self.queens_on(column))
            + u64::from(self.queens_on(rising))
            + u64::from(self.queens_on(falling));
        queens - 3 * u64::from(self.queen(square.row) == square)
    }

    #[inline(always)]
    pub(super) fn is_column_empty(&self, column: u32) -> bool {
        !self.is_occupied(column as usize)
    }

    #[inline(always)]
    pub(super) fn are_diagonals_empty(&self, square: Square) -> bool {
        let [_, rising, falling] = self.lines_through(square);
        !(self.is_occupied(rising) | self.is_occupied(falling))
    }

    #[inline(always)]
    pub(super) fn prefetch_diagonals(&self, square: Square) {
        self.lines_through(square)[1..].iter().for_each(|line| prefetch(&self.occupied, line / 8));
    }

    /// Tells whether each of the 56 squares from a column's in `row` down has a taken diagonal: the
    /// rising ones from the lowest bit up, and the falling ones from the highest down.
    #[inline(always)]
    pub(super) fn diagonals_below(&self, row: u32) -> impl Fn(u32) -> [u64; 2] {
        let ([_, rising, falling], bits) =
            (self.lines_through(Square { row, column: 0 }), &self.occupied[..]);
        let word = move |byte: usize| {
            u64::from_le_bytes(*bits[byte..byte + 8].as_array().expect("eight bytes"))
        };
        move |column| {
            let [rising, falling] = [rising + column as usize, falling + column as usize];
            [word(rising / 8) >> (rising % 8), word(falling / 8 - 7) << (!falling % 8)]
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_lines(&self, square: Square) {
        for line in self.lines_through(square) {
            prefetch(&self.stretches, line);
            prefetch(&self.extra, line);
        }
    }

    /// Takes the diagonals of a safe square, and leaves the rest to [`enter_safe`](Self::enter_safe).
    #[inline(always)]
    pub(super) fn take_diagonals(&mut self, square: Square) {
        self.lines_through(square)[1..]
            .iter()
            .for_each(|line| self.occupied[line / 8] |= 1 << (line % 8));
    }

    /// Enters the safe queens of the first `rows`, and empties the others, whose entries are the
    /// columns left. In a loop of its own, the cache misses overlap.
    pub(super) fn enter_safe(&mut self, rows: u32, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for row in 0..rows {
            meter.poll()?;
            if let Some(&column) = self.columns.get(row as usize + AHEAD) {
                let later = self.lines_through(Square { row: row + AHEAD as u32, column });
                later.into_iter().for_each(|line| prefetch(&self.stretches, line));
            }
            for line in self.lines_through(self.queen(row)) {
                self.stretches[line] = (row >> self.stretch_bits) as u16;
            }
        }
        self.occupied[..self.n / 8].fill(u8::MAX);
        self.occupied[self.n / 8] |= (1 << (self.n % 8)) - 1;
        for left in &mut self.columns[rows as usize..] {
            let column = std::mem::replace(left, EMPTY) as usize;
            self.occupied[column / 8] &= !(1 << (column % 8));
        }
        Ok(())
    }

    /// The row of a line's only queen.
    fn lone_queen(&self, line: usize) -> u32 {
        let first = u32::from(self.stretches[line]) << self.stretch_bits;
        let is_on = |&row: &u32| {
            self.columns[row as usize] != EMPTY
                && self.lines_through(self.queen(row)).contains(&line)
        };
        (first..self.n as u32).find(is_on).expect("the line has a queen")
    }

    /// Puts a queen in a row that has none, and gives the rows of those who were alone on her lines.
    pub(super) fn put(&mut self, square: Square) -> [Option<u32>; 3] {
        let mut disturbed = [None; 3];
        for (line, lone) in self.lines_through(square).into_iter().zip(&mut disturbed) {
            let queens = self.queens_on(line);
            *lone = (queens == 1).then(|| self.lone_queen(line));
            match queens {
                0 => self.occupied[line / 8] |= 1 << (line % 8),
                1..256 => self.extra[line] += 1,
                _ => *self.overflow.entry(line).or_default() += 1,
            }
            if let Some(row) = *lone {
                self.conflicted.insert(row);
            }
            if queens > 0 {
                self.conflicted.insert(square.row);
            }
            self.attacks += u64::from(queens);
            self.stretches[line] ^= (square.row >> self.stretch_bits) as u16;
        }
        self.columns[square.row as usize] = square.column;
        disturbed
    }

    /// Takes the queen of `row` off the board, and says where she was.
    pub(super) fn lift(&mut self, row: u32) -> Square {
        let square = self.queen(row);
        self.columns[row as usize] = EMPTY;
        self.conflicted.remove(row);
        for line in self.lines_through(square) {
            let left = self.queens_on(line) - 1;
            match left {
                0 => self.occupied[line / 8] &= !(1 << (line % 8)),
                1..256 => self.extra[line] -= 1,
                _ => *self.overflow.entry(line).or_default() -= 1,
            }
            self.attacks -= u64::from(left);
            self.stretches[line] ^= (row >> self.stretch_bits) as u16;
            if let Some(other) = (left == 1).then(|| self.lone_queen(line))
                && self.attackers(self.queen(other)) == 0
            {
                self.conflicted.remove(other);
            }
        }
        square
    }
}
