//! A board of queens on a terminal and as a picture.

use super::board::{Chessboard, LARGEST_PICTURE, Mark, QUEEN, Role};
use super::density;
use crate::human::grouped;
use crate::problems::queens::completion::Constraints;
use crate::problems::queens::{Board, EMPTY, Square};

/// The most rows that are drawn on a terminal, and the most that are printed there as numbers.
const LARGEST_DRAWN: u32 = 48;
const LARGEST_PRINTED: u32 = 500;

impl Board {
    /// The board on a terminal: drawn if it fits, and summed up if even its numbers are too many.
    pub(crate) fn draw(&self, constraints: &Constraints, width: usize) -> Option<String> {
        let n = self.rows();
        if n <= LARGEST_PRINTED {
            return self.drawing(constraints, width);
        }
        let first: Vec<String> = (0..6).map(|row| (self.column(row) + 1).to_string()).collect();
        Some(format!("{} … and {} more; -o FILE saves all\n", first.join(" "), grouped(n - 6)))
    }

    pub(crate) fn drawing(&self, constraints: &Constraints, width: usize) -> Option<String> {
        (self.rows() <= LARGEST_DRAWN && Chessboard::text_width(self.rows()) <= width)
            .then(|| self.chessboard(constraints).text())
    }

    pub(crate) fn picture(&self, constraints: &Constraints, title: &str) -> String {
        match self.rows() {
            n if n <= LARGEST_PICTURE => self.chessboard(constraints).picture(title),
            _ => density::picture(self, title),
        }
    }

    /// Rows may be empty and queens attacked, while a search is being watched.
    fn chessboard(&self, constraints: &Constraints) -> Chessboard {
        let n = self.rows();
        let placed = (0..n).map(|row| Square { row, column: self.column(row) });
        let queens: Vec<Square> = placed.filter(|square| square.column != EMPTY).collect();
        let is_blocked = |&square: &Square| constraints.admit(square).is_err();
        let queen = |square: &Square| {
            let is_attacked = queens.iter().any(|other| other != square && other.attacks(*square));
            let role = match constraints.is_given(*square) {
                true => Role::Given,
                false if is_attacked || is_blocked(square) => Role::Attacked,
                false => Role::Placed,
            };
            Mark { square: *square, glyph: QUEEN, role }
        };
        let squares = (0..n * n).map(|place| Square { row: place / n, column: place % n });
        let blocks = squares.filter(is_blocked).map(|square| Mark {
            square,
            glyph: '×',
            role: Role::Blocked,
        });
        Chessboard { n, marks: blocks.chain(queens.iter().map(queen)).collect() }
    }
}
