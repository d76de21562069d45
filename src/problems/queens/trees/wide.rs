//! The best tree for a board too wide for bit masks.

use std::iter;

use super::centre_out;
use crate::magnitude::Magnitude;
use crate::problems::queens::{EMPTY, Square, wording};
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

/// Branches on the row with the fewest open squares, and prunes when a row has none.
///
/// It keeps only a count for each row, so a node costs time in n and the whole state is linear.
#[derive(Clone)]
pub(crate) struct Wide {
    n: u32,
    columns: Vec<u32>,
    /// The open squares of each row without a queen.
    open: Vec<u32>,
    /// Whether each column, rising diagonal and falling diagonal is free.
    free: Vec<bool>,
    placed: u32,
    /// The last queen, if the counts do not know of her yet. A probe only tests most children.
    pending: Option<Square>,
    /// The rows with so few open squares that one queen could attack them all.
    tight: Vec<u32>,
}

impl Wide {
    pub(crate) fn new(n: u32) -> Self {
        let size = n as usize;
        Self {
            n,
            columns: vec![EMPTY; size],
            open: vec![n; size],
            free: vec![true; 5 * size],
            placed: 0,
            pending: None,
            tight: (0..n).filter(|_| n <= 3).collect(),
        }
    }

    #[inline(always)]
    fn lines(&self, square: Square) -> [usize; 3] {
        let (n, row, column) = (self.n as usize, square.row as usize, square.column as usize);
        [column, n + row + column, 4 * n + column - row]
    }

    #[inline(always)]
    fn is_open(&self, square: Square) -> bool {
        square.column < self.n
            && self.lines(square).iter().fold(true, |open, &line| open & self.free[line])
    }

    /// How many of a row's open squares `queen` attacks. Her own lines must be free.
    #[inline(always)]
    fn attacked(&self, row: u32, queen: Square) -> u32 {
        let gap = row.abs_diff(queen.row);
        let columns = [queen.column, queen.column + gap, queen.column.wrapping_sub(gap)];
        columns.iter().map(|&column| u32::from(self.is_open(Square { row, column }))).sum()
    }

    /// Adds `change` to a row's count for each of its open squares that `queen` attacks.
    fn recount(&mut self, queen: Square, change: i32) {
        self.tight.clear();
        for row in 0..self.n {
            if self.columns[row as usize] == EMPTY {
                let change =
                    if row == queen.row { 0 } else { change * self.attacked(row, queen) as i32 };
                let open = &mut self.open[row as usize];
                *open = open.wrapping_add_signed(change);
                if *open <= 3 {
                    self.tight.push(row);
                }
            }
        }
    }

    fn settle(&mut self) {
        if let Some(queen) = self.pending.take() {
            self.recount(queen, -1);
            self.set_lines(queen, false);
        }
    }

    fn set_lines(&mut self, queen: Square, free: bool) {
        self.lines(queen).into_iter().for_each(|line| self.free[line] = free);
    }

    /// A row whose last open squares `queen` attacks.
    #[inline(always)]
    fn closed_by(&self, queen: Square) -> Option<u32> {
        let mut rows = self.tight.iter().copied();
        rows.find(|&row| row != queen.row && self.attacked(row, queen) == self.open[row as usize])
    }
}

impl Tree for Wide {
    type Choice = Square;
    type Choices = std::vec::IntoIter<Square>;
    type Solution = Vec<u32>;

    fn choices(&mut self) -> Self::Choices {
        self.settle();
        let empty_rows = centre_out(self.n).filter(|&row| self.columns[row as usize] == EMPTY);
        let row = empty_rows.min_by_key(|&row| self.open[row as usize]).unwrap_or(0);
        let mut squares = Vec::with_capacity(self.open[row as usize] as usize);
        squares.extend(
            centre_out(self.n)
                .map(|column| Square { row, column })
                .filter(|&square| self.is_open(square)),
        );
        squares.into_iter()
    }

    fn enter(&mut self, queen: Square) -> Node {
        self.settle();
        if self.closed_by(queen).is_some() {
            return Node::Pruned;
        }
        (self.columns[queen.row as usize], self.pending) = (queen.column, Some(queen));
        self.placed += 1;
        if self.placed == self.n { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, queen: Square) {
        self.placed -= 1;
        self.columns[queen.row as usize] = EMPTY;
        if self.pending.take().is_none() {
            self.set_lines(queen, true);
            self.recount(queen, 1);
        }
    }

    fn solution(&self) -> Vec<u32> {
        self.columns.clone()
    }

    fn label(&self, queen: Square, _: Namer<'_>) -> String {
        queen.label()
    }

    fn partial(&self) -> Option<Vec<u32>> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(Magnitude::of_levels(iter::repeat_n(self.n as usize, self.n as usize)))
    }

    fn describe(&self, queen: Square, _: Namer<'_>) -> String {
        queen.to_string()
    }

    fn objection(&self, queen: Square, _: Namer<'_>) -> String {
        self.closed_by(queen).map(|row| wording::dead_line("row", row as usize)).unwrap_or_default()
    }

    fn attempt(&self, queen: Square) -> Option<Vec<u32>> {
        Some(wording::with(self.partial()?, queen))
    }
}
