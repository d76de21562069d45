//! The fastest tree whose boards come in dictionary order.

use crate::problems::queens::{EMPTY, Square, wording};
use crate::search::bits::Ones;
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

const WIDTH: usize = 32;

/// What the queens above a row attack in it.
#[derive(Clone, Copy, Default)]
struct Attacked {
    columns: u64,
    rightward: u64,
    leftward: u64,
}

/// Fills the rows from the top, each from the left. A node is pruned when the next row is closed.
#[derive(Clone)]
pub(crate) struct InOrder {
    n: usize,
    /// The bit of a diagonal that comes back on the other side: 1 on a torus, and otherwise 0.
    wrap: u64,
    allowed: [u64; WIDTH + 1],
    attacked: [Attacked; WIDTH + 1],
    row: usize,
}

impl InOrder {
    /// The first board in dictionary order takes a second to find at this size, and far longer beyond.
    pub(crate) const LARGEST: u32 = WIDTH as u32;

    /// The tree of the boards whose queens all stand on `allowed` squares. `n` is at least 1.
    pub(crate) fn within(n: u32, allowed: impl Fn(Square) -> bool) -> Self {
        let mask = |row| {
            (0..n)
                .filter(|&column| row < n && allowed(Square { row, column }))
                .map(|column| 1 << column)
                .sum()
        };
        let allowed = std::array::from_fn(|row| mask(row as u32));
        Self { n: n as usize, wrap: 0, allowed, attacked: [Attacked::default(); WIDTH + 1], row: 0 }
    }

    pub(crate) fn on_a_torus(self) -> Self {
        Self { wrap: 1, ..self }
    }

    #[inline(always)]
    fn open(&self, row: usize, attacked: Attacked) -> u64 {
        self.allowed[row] & !(attacked.columns | attacked.rightward | attacked.leftward)
    }

    fn square(&self, column: usize) -> Square {
        Square { row: self.row as u32, column: column as u32 }
    }
}

impl Tree for InOrder {
    type Choice = usize;
    type Choices = Ones;
    type Solution = Vec<u32>;

    #[inline(always)]
    fn choices(&mut self) -> Ones {
        Ones(self.open(self.row, self.attacked[self.row]))
    }

    #[inline(always)]
    fn enter(&mut self, column: usize) -> Node {
        let (above, queen, last) = (self.attacked[self.row], 1 << column, self.n - 1);
        let (rightward, leftward) = (above.rightward | queen, above.leftward | queen);
        let below = Attacked {
            columns: above.columns | queen,
            rightward: rightward << 1 | (rightward >> last & self.wrap),
            leftward: leftward >> 1 | (leftward & self.wrap) << last,
        };
        let complete = self.row == last;
        if !complete && self.open(self.row + 1, below) == 0 {
            return Node::Pruned;
        }
        self.row += 1;
        self.attacked[self.row] = below;
        if complete { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, _column: usize) {
        self.row -= 1;
    }

    fn solution(&self) -> Vec<u32> {
        let column = |row: usize| {
            (self.attacked[row].columns ^ self.attacked[row + 1].columns).trailing_zeros()
        };
        (0..self.n).map(|row| if row < self.row { column(row) } else { EMPTY }).collect()
    }

    fn label(&self, column: usize, _: Namer<'_>) -> String {
        self.square(column).label()
    }

    fn partial(&self) -> Option<Vec<u32>> {
        Some(self.solution())
    }

    fn describe(&self, column: usize, _: Namer<'_>) -> String {
        self.square(column).to_string()
    }

    fn objection(&self, _column: usize, _: Namer<'_>) -> String {
        wording::dead_line("row", self.row + 1)
    }

    fn attempt(&self, column: usize) -> Option<Vec<u32>> {
        Some(wording::with(self.partial()?, self.square(column)))
    }
}
