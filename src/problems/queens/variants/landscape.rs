//! Min-conflicts under the stricter rules.

use super::Rules;
use super::pressure::Pressure;
use crate::problems::queens::{Square, wording};
use crate::rng::Rng;
use crate::search::repair::{Chooser, Landscape};
use crate::search::story::{Namer, Prospects};
use crate::search::{Meter, Stop};

/// A greedy start, and steps that move a random conflicted queen to another square of her row.
pub(crate) struct Relocation {
    board: Pressure,
    conflicted: Vec<Square>,
}

impl Relocation {
    pub(crate) fn new(n: u32, rules: Rules) -> Self {
        Self { board: Pressure::new(n, rules, |_| true), conflicted: Vec::new() }
    }

    /// Offers every square of a row, priced by its conflicts less `present`.
    fn offer_row(&self, row: u32, present: u32, chooser: &mut Chooser<'_, Square>) {
        for (column, &conflicts) in (0..).zip(self.board.row(row)) {
            let square = Square { row, column };
            chooser.offer_with(
                square,
                i64::from(conflicts) - i64::from(present),
                square.attribute(),
            );
        }
    }
}

impl Landscape for Relocation {
    type Move = Square;
    type Solution = Vec<u32>;

    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for row in 0..self.board.size() {
            meter.poll()?;
            self.board.lift(row);
        }
        for row in 0..self.board.size() {
            meter.poll()?;
            let mut chooser = Chooser::unbanned(rng);
            self.offer_row(row, 0, &mut chooser);
            self.board
                .put(chooser.chosen().map_or(Square { row, column: 0 }, |(square, _)| square));
        }
        Ok(())
    }

    fn conflicts(&self) -> u64 {
        self.board.conflicts()
    }

    fn candidates(&mut self, chooser: &mut Chooser<'_, Square>) {
        let queens = (0..).zip(self.board.columns()).map(|(row, &column)| Square { row, column });
        self.conflicted.clear();
        self.conflicted.extend(queens.filter(|&queen| self.board.on(queen) > 0));
        let queen = chooser.rng().pick(&self.conflicted);
        self.offer_row(queen.row, self.board.on(queen), chooser);
    }

    fn apply(&mut self, chosen: Square) {
        if self.board.columns()[chosen.row as usize] != chosen.column {
            self.board.lift(chosen.row);
            self.board.put(chosen);
        }
    }

    fn undoing(&self, Square { row, .. }: Square) -> Option<u64> {
        Some(Square { row, column: self.board.columns()[row as usize] }.attribute())
    }

    fn solution(&self) -> Vec<u32> {
        self.board.columns().to_vec()
    }

    fn prospects(&self, to: Square) -> Option<Prospects> {
        let from = Square { column: self.board.columns()[to.row as usize], ..to };
        wording::prospects(from, self.board.size(), &|square| self.board.on(square).into())
    }

    fn describe(&self, to: Square, _: Namer<'_>) -> String {
        let from = Square { column: self.board.columns()[to.row as usize], ..to };
        wording::moving(from, to.column, self.board.size(), &|square| self.board.on(square).into())
    }
}
