//! The trees of the stricter rules.

use super::Rules;
use super::pressure::Pressure;
use crate::magnitude::Magnitude;
use crate::problems::queens::trees::{Rungs, centre_out};
use crate::problems::queens::{EMPTY, Square, wording};
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

/// Which squares are the children of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branching {
    /// The open squares of the row that has the fewest. A row with none prunes the node.
    Tightest,
    /// The same for the next row, so that boards come in dictionary order.
    InOrder,
    /// Every square of the next row, as in the books.
    Textbook(Rungs),
}

#[derive(Clone)]
pub(crate) struct Strict {
    board: Pressure,
    branching: Branching,
    placed: u32,
}

impl Strict {
    pub(crate) fn new(
        n: u32,
        rules: Rules,
        branching: Branching,
        allowed: impl Fn(Square) -> bool,
    ) -> Self {
        Self { board: Pressure::new(n, rules, allowed), branching, placed: 0 }
    }

    fn rungs(&self) -> Rungs {
        if let Branching::Textbook(rungs) = self.branching { rungs } else { Rungs::default() }
    }

    fn tightest_row(&self) -> Option<u32> {
        let empty_rows = centre_out(self.board.size())
            .filter(|&row| self.board.columns()[row as usize] == EMPTY);
        empty_rows.min_by_key(|&row| self.board.open_in(row))
    }
}

impl Tree for Strict {
    type Choice = Square;
    type Choices = std::vec::IntoIter<Square>;
    type Solution = Vec<u32>;

    fn choices(&mut self) -> Self::Choices {
        let row = self
            .tightest_row()
            .filter(|_| self.branching == Branching::Tightest)
            .unwrap_or(self.placed);
        let is_child = |&square: &Square| match self.branching {
            Branching::Textbook(rungs) => {
                !(rungs.unused_columns && self.board.columns().contains(&square.column))
            }
            Branching::Tightest | Branching::InOrder => self.board.on(square) == 0,
        };
        let squares = (0..self.board.size()).map(|column| Square { row, column });
        squares.filter(is_child).collect::<Vec<_>>().into_iter()
    }

    fn enter(&mut self, queen: Square) -> Node {
        let is_leaf = self.placed + 1 == self.board.size();
        let clashes = self.board.conflicts() > 0 || self.board.on(queen) > 0;
        if clashes && (is_leaf || !self.rungs().no_prune) {
            return Node::Pruned;
        }
        self.board.put(queen);
        self.placed += 1;
        let looks_ahead = !matches!(self.branching, Branching::Textbook(_));
        // A row that has its queen keeps her square open, so any closed row is still empty.
        if looks_ahead && (0..self.board.size()).any(|row| self.board.open_in(row) == 0) {
            self.leave(queen);
            return Node::Pruned;
        }
        if is_leaf { Node::Solution } else { Node::Open }
    }

    fn leave(&mut self, queen: Square) {
        self.board.lift(queen.row);
        self.placed -= 1;
    }

    fn solution(&self) -> Vec<u32> {
        self.board.columns().to_vec()
    }

    fn label(&self, queen: Square, _: Namer<'_>) -> String {
        queen.label()
    }

    fn partial(&self) -> Option<Vec<u32>> {
        Some(self.solution())
    }

    fn unpruned(&self) -> Option<Magnitude> {
        Some(self.rungs().unpruned(self.board.size()))
    }

    fn describe(&self, queen: Square, _: Namer<'_>) -> String {
        queen.to_string()
    }

    fn objection(&self, queen: Square, _: Namer<'_>) -> String {
        let board = &self.board;
        if board.conflicts() > 0 || board.on(queen) > 0 {
            let clash =
                wording::clash(board.columns(), queen, &|above, it| board.threat(above, it));
            let square = if board.on(queen) > 0 { "the square" } else { "an earlier square" };
            return clash
                .unwrap_or_else(|| format!("the given queens or the blocks rule out {square}"));
        }
        let mut board = board.clone();
        board.put(queen);
        let closed = (0..board.size()).find(|&row| board.open_in(row) == 0);
        closed.map(|row| wording::dead_line("row", row as usize)).unwrap_or_default()
    }

    fn attempt(&self, queen: Square) -> Option<Vec<u32>> {
        Some(wording::with(self.partial()?, queen))
    }
}
