//! The number of solutions up to rotation and reflection, at nearly the cost of their plain count.
//!
//! By Burnside's lemma it is the mean number of solutions that a symmetry leaves unchanged. No
//! reflection leaves any on a board larger than 1, so it is (Q + H + 2T) / 8, where a half turn
//! leaves H solutions unchanged and a quarter turn T. Those come from a tree of half the depth.

use super::colours::ByColour;
use super::subsets::all;
use crate::magnitude::Magnitude;
use crate::problems::queens::Square;
use crate::problems::queens::classes::Turn;
use crate::search::bits::Ones;
use crate::search::count::{Counter, Formula, TreeCounter, Worker};
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Search, Stop};

/// The units of the count of all solutions, and then those of the symmetric ones.
///
/// Sum 0 is Q. Sums 1 and 2 count one of each mirror pair of the solutions with only a half turn,
/// and of those with a quarter turn.
pub(super) struct Fundamental {
    all: ByColour,
    symmetric: TreeCounter,
}

impl Fundamental {
    /// `all` counts the whole board of size `n`, which is at least 2.
    pub(super) fn new(n: usize, all: ByColour, search: &Search) -> Result<Self, Stop> {
        let tree = AnyTree::<()>::new(HalfTurn::new(n));
        Ok(Self { all, symmetric: TreeCounter::new(tree, "boards with a half turn", search)? })
    }
}

impl Counter for Fundamental {
    fn scheme(&self) -> String {
        format!("{}, then {}", self.all.scheme(), self.symmetric.scheme())
    }

    fn units(&self) -> u64 {
        self.all.units() + self.symmetric.units()
    }

    fn fingerprint(&self) -> u64 {
        self.symmetric.fingerprint()
    }

    fn worker(&self) -> Worker<'_> {
        let (mut all, mut symmetric) = (self.all.worker(), self.symmetric.worker());
        Box::new(move |unit, meter, sums| match unit.checked_sub(self.all.units()) {
            None => all(unit, meter, sums),
            Some(unit) => symmetric(unit, meter, sums),
        })
    }

    fn formula(&self) -> Formula {
        Formula::weighted([1, 2, 6], 8)
    }

    fn breakdown(&self) -> Vec<(String, Formula)> {
        let classes = [
            Formula::weighted([1, -2, -2], 8),
            Formula::weighted([0, 1], 2),
            Formula::weighted([0, 0, 1], 1),
        ];
        Turn::breakdown(classes)
    }

    fn core_seconds(&self, search: &Search) -> Option<Magnitude> {
        self.all.core_seconds(search)
    }
}

/// The solutions that a half turn leaves unchanged, with the first queen in the left half.
///
/// Each choice places a queen in the upper half of the board, and her image in the lower half.
#[derive(Clone)]
struct HalfTurn {
    n: usize,
    upper: Vec<usize>,
    columns: u32,
    /// Diagonals by column + row, and by column + (n − 1 − row).
    sums: u64,
    differences: u64,
}

impl HalfTurn {
    fn new(n: usize) -> Self {
        // An odd board has a queen at its centre. A queen on a main diagonal of an even one would
        // attack her own image. Either way those two diagonals are closed.
        let (columns, main) = (u32::from(n % 2 == 1) << (n / 2), 1 << (n - 1));
        Self { n, upper: Vec::with_capacity(n / 2), columns, sums: main, differences: main }
    }

    /// Opens or closes the lines of a queen in the next row, and those of her image.
    #[inline(always)]
    fn toggle(&mut self, column: usize) {
        let (last, row) = (self.n - 1, self.upper.len());
        for (row, column) in [(row, column), (last - row, last - column)] {
            self.columns ^= 1 << column;
            self.sums ^= 1 << (column + row);
            self.differences ^= 1 << (column + last - row);
        }
    }

    fn column_of(&self, row: usize) -> usize {
        let last = self.n - 1;
        let lower = || self.upper.get(last - row).map(|column| last - column);
        self.upper.get(row).copied().or_else(lower).unwrap_or(row)
    }
}

impl Tree for HalfTurn {
    type Choice = usize;
    type Choices = Ones;
    type Solution = ();

    #[inline(always)]
    fn choices(&mut self) -> Ones {
        let row = self.upper.len();
        let attacked =
            self.columns | (self.sums >> row | self.differences >> (self.n - 1 - row)) as u32;
        Ones((all(if row == 0 { self.n / 2 } else { self.n }) & !attacked).into())
    }

    #[inline(always)]
    fn enter(&mut self, column: usize) -> Node {
        self.toggle(column);
        self.upper.push(column);
        if self.upper.len() == self.n / 2 { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, column: usize) {
        self.upper.pop();
        self.toggle(column);
    }

    fn solution(&self) {}

    fn class(&self) -> usize {
        Turn::of(self.n, |row| self.column_of(row)) as usize
    }

    fn describe(&self, column: usize, _: Namer<'_>) -> String {
        let queen = Square { row: self.upper.len() as u32, column: column as u32 };
        format!("{queen}, and its image under a half turn")
    }
}
