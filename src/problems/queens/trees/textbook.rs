//! The tree of the books: the next row's queen goes in column 1, 2, …, n.

use std::ops::Range;

use crate::magnitude::Magnitude;
use crate::problems::queens::{EMPTY, Square, wording};
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

/// The rungs of the ladder from brute force to backtracking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rungs {
    /// Expand every node, and judge only the leaves.
    pub(crate) no_prune: bool,
    /// Offer only the columns that no queen has.
    pub(crate) unused_columns: bool,
}

impl Rungs {
    /// The nodes of the tree of `n` queens, if none is pruned.
    pub(crate) fn unpruned(self, n: u32) -> Magnitude {
        Magnitude::of_levels(
            (0..n).map(|row| if self.unused_columns { n - row } else { n } as usize),
        )
    }
}

#[derive(Clone)]
pub(crate) struct Textbook {
    n: u32,
    rungs: Rungs,
    columns: Vec<u32>,
    /// The queens on each column, then on each rising diagonal, then on each falling one.
    queens: Vec<u32>,
    /// The pairs of queens that attack each other. Only an unpruned tree has any.
    attacks: u64,
}

pub(crate) enum Columns {
    All(Range<u32>),
    Unused(std::vec::IntoIter<u32>),
}

impl Iterator for Columns {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        match self {
            Self::All(columns) => columns.next(),
            Self::Unused(columns) => columns.next(),
        }
    }
}

impl Textbook {
    pub(crate) fn new(n: u32, rungs: Rungs) -> Self {
        Self { n, rungs, columns: Vec::new(), queens: vec![0; 5 * n as usize], attacks: 0 }
    }

    /// The lines through `column` in the first row without a queen.
    #[inline(always)]
    fn lines(&self, column: u32) -> [usize; 3] {
        let (n, row, column) = (self.n as usize, self.columns.len(), column as usize);
        [column, n + row + column, 4 * n + column - row]
    }

    #[inline(always)]
    fn attackers(&self, lines: [usize; 3]) -> u64 {
        u64::from(self.queens[lines[0]] + self.queens[lines[1]] + self.queens[lines[2]])
    }

    fn square(&self, column: u32) -> Square {
        Square { row: self.columns.len() as u32, column }
    }
}

impl Tree for Textbook {
    type Choice = u32;
    type Choices = Columns;
    type Solution = Vec<u32>;

    #[inline(always)]
    fn choices(&mut self) -> Columns {
        if self.rungs.unused_columns {
            let unused: Vec<u32> =
                (0..self.n).filter(|&column| self.queens[column as usize] == 0).collect();
            Columns::Unused(unused.into_iter())
        } else {
            Columns::All(0..self.n)
        }
    }

    #[inline(always)]
    fn enter(&mut self, column: u32) -> Node {
        let lines = self.lines(column);
        let attacks = self.attacks + self.attackers(lines);
        let is_leaf = self.columns.len() + 1 == self.n as usize;
        if attacks > 0 && (is_leaf || !self.rungs.no_prune) {
            return Node::Pruned;
        }
        lines.into_iter().for_each(|line| self.queens[line] += 1);
        self.columns.push(column);
        self.attacks = attacks;
        if is_leaf { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, column: u32) {
        self.columns.pop();
        let lines = self.lines(column);
        lines.into_iter().for_each(|line| self.queens[line] -= 1);
        self.attacks -= self.attackers(lines);
    }

    fn solution(&self) -> Vec<u32> {
        self.columns.clone()
    }

    fn label(&self, column: u32, _: Namer<'_>) -> String {
        self.square(column).label()
    }

    fn partial(&self) -> Option<Vec<u32>> {
        let mut columns = self.solution();
        columns.resize(self.n as usize, EMPTY);
        Some(columns)
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(self.rungs.unpruned(self.n))
    }

    fn describe(&self, column: u32, _: Namer<'_>) -> String {
        self.square(column).to_string()
    }

    fn objection(&self, column: u32, _: Namer<'_>) -> String {
        wording::clash(&self.columns, self.square(column), &wording::attack).unwrap_or_default()
    }

    fn attempt(&self, column: u32) -> Option<Vec<u32>> {
        Some(wording::with(self.partial()?, self.square(column)))
    }
}
