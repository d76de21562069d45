//! A board with at most one queen a row, which knows its conflicts.
//!
//! A line is a column or a diagonal. After a greedy start hardly any has two queens, so a line has a
//! bit for its first queen. The count of further queens lies in pages that the system hands over
//! only once they are written.

use std::collections::HashMap;

use super::finder::Finder;
use super::roll::Roll;
use crate::problems::queens::lines::Lines;
use crate::problems::queens::{EMPTY, Square, memory};
use crate::rng::Rng;
use crate::search::cpu::prefetch;
use crate::search::{Meter, Search, Stop};

/// How many queens ahead their lines are prefetched.
const AHEAD: u32 = 16;
/// How many draws ahead a suspect's lines are. Her column is prefetched as many before that.
const FORESIGHT: usize = 4;

/// How many queens a start leaves in conflict.
#[derive(Clone, Copy)]
pub(super) enum Crowding {
    Few,
    Many,
}

#[derive(Default)]
pub(super) struct Board {
    /// [`EMPTY`] in a row without a queen.
    pub(super) columns: Vec<u32>,
    pub(super) lines: Lines,
    /// A line's queens beyond the first. Those beyond 255 are in `overflow`.
    extra: Vec<u8>,
    overflow: HashMap<usize, u32>,
    pub(super) finder: Finder,
    /// The rows whose queens are attacked, and some whose queens were.
    pub(super) suspects: Roll,
    /// The pairs of queens that share a line.
    pub(super) attacks: u64,
}

impl Board {
    /// A board whose `columns` are still to be filled in.
    pub(super) fn new(
        n: usize,
        start: Crowding,
        rng: &mut Rng,
        search: &Search,
    ) -> Result<Self, Stop> {
        Ok(Self {
            columns: memory::zeros(n, search)?,
            lines: Lines::new(n, search)?,
            extra: match start {
                Crowding::Few => vec![0; 5 * n],
                Crowding::Many => memory::zeros(5 * n, search)?,
            },
            suspects: Roll::new(n, rng),
            ..Self::default()
        })
    }

    #[inline(always)]
    pub(super) fn queen(&self, row: u32) -> Square {
        Square { row, column: self.columns[row as usize] }
    }

    #[inline(always)]
    pub(super) fn queens_on(&self, line: usize) -> u32 {
        match self.lines.is_taken(line).then(|| self.extra[line]) {
            None => 0,
            Some(u8::MAX) => 256 + self.overflow.get(&line).unwrap_or(&0),
            Some(extra) => 1 + u32::from(extra),
        }
    }

    /// A lower bound on the attackers of a square without a queen, from the bits alone.
    #[inline(always)]
    pub(super) fn taken_lines(&self, square: Square) -> usize {
        self.lines.through(square).into_iter().filter(|&line| self.lines.is_taken(line)).count()
    }

    /// The queens that attack a square, whether or not its row's own stands on it.
    #[inline(always)]
    pub(super) fn attackers(&self, square: Square) -> u64 {
        let [column, rising, falling] = self.lines.through(square);
        let queens = u64::from(self.queens_on(column))
            + u64::from(self.queens_on(rising))
            + u64::from(self.queens_on(falling));
        queens - 3 * u64::from(self.queen(square.row) == square)
    }

    #[inline(always)]
    pub(super) fn is_attacked(&self, row: u32) -> bool {
        let [column, rising, falling] = self.lines.through(self.queen(row));
        self.extra[column] | self.extra[rising] | self.extra[falling] > 0
    }

    /// The row of a uniformly random queen among those in conflict. There must be one.
    #[inline(always)]
    pub(super) fn any_attacked(&mut self, rng: &mut Rng) -> u32 {
        loop {
            let place = self.suspects.draw(rng);
            if let Some(row) = self.suspects.foresee(2 * FORESIGHT) {
                prefetch(&self.columns, row as usize);
            }
            if let Some(row) = self.suspects.foresee(FORESIGHT) {
                self.prefetch_lines(self.queen(row));
            }
            let row = self.suspects.numbers()[place];
            if self.is_attacked(row) {
                return row;
            }
            self.suspects.strike(place);
        }
    }

    /// Leaves only the queens in conflict among the suspects.
    pub(super) fn acquit(&mut self) {
        for place in (0..self.suspects.numbers().len()).rev() {
            if !self.is_attacked(self.suspects.numbers()[place]) {
                self.suspects.strike(place);
            }
        }
    }

    #[inline(always)]
    fn prefetch_lines(&self, square: Square) {
        for line in self.lines.through(square) {
            prefetch(&self.extra, line);
            self.lines.prefetch(line);
        }
    }

    /// Counts the queens that have been written into all `columns`.
    pub(super) fn enter_all(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let n = self.columns.len() as u32;
        for row in 0..n {
            meter.poll()?;
            self.prefetch_lines(self.queen(row.saturating_add(AHEAD).min(n - 1)));
            for line in self.lines.through(self.queen(row)) {
                self.count_in(line);
            }
        }
        for row in 0..n {
            meter.poll()?;
            self.prefetch_lines(self.queen(row.saturating_add(AHEAD).min(n - 1)));
            if self.is_attacked(row) {
                self.suspects.add(row);
            }
        }
        Ok(())
    }

    /// Adds a queen to a line, and says how many it had.
    #[inline(always)]
    fn count_in(&mut self, line: usize) -> u32 {
        let queens = self.queens_on(line);
        match queens {
            0 => self.lines.flip(line),
            1..256 => self.extra[line] += 1,
            _ => *self.overflow.entry(line).or_default() += 1,
        }
        self.attacks += u64::from(queens);
        queens
    }

    /// Puts a queen in a row that has none, and gives the rows of those who were alone on her lines.
    #[inline(always)]
    pub(super) fn put(&mut self, square: Square) -> [Option<u32>; 3] {
        let (lines, mut disturbed) = (self.lines.through(square), [None; 3]);
        for (family, line) in lines.into_iter().enumerate() {
            let queens = self.count_in(line);
            if queens > 0 {
                self.suspects.add(square.row);
            }
            if queens == 1 {
                let row = self.finder.lone_queen(square, family, &self.columns, &self.lines);
                self.suspects.add(row);
                disturbed[family] = Some(row);
            }
        }
        lines.into_iter().for_each(|line| self.finder.toggle(line, square.row));
        self.columns[square.row as usize] = square.column;
        disturbed
    }

    /// Takes the queen of `row` off the board, and says where she was.
    #[inline(always)]
    pub(super) fn lift(&mut self, row: u32) -> Square {
        let square = self.queen(row);
        self.columns[row as usize] = EMPTY;
        for line in self.lines.through(square) {
            let left = self.queens_on(line) - 1;
            match left {
                0 => self.lines.flip(line),
                1..256 => self.extra[line] -= 1,
                _ => *self.overflow.entry(line).or_default() -= 1,
            }
            self.attacks -= u64::from(left);
            self.finder.toggle(line, row);
        }
        square
    }
}
