//! Counting on the torus, where a solution stays one when it is shifted or mirrored.
//!
//! Going once round the rows, a solution takes n *steps* from one queen's column to the next, each
//! to the left or the right, whichever is shorter. Shift a shortest step to the start, and mirror
//! the board if that step goes left: the first queen is then in the corner, and no later step is
//! shorter than the first. Only such boards are searched. Each stands for 2n² solutions, and a
//! solution with m shortest steps is reached m times, so a board with m of them weighs 2n² / m.

use super::subsets::all;
use crate::problems::queens::Square;
use crate::search::bits::Ones;
use crate::search::count::{Formula, TreeCounter};
use crate::search::story::Namer;
use crate::search::tree::{AnyTree, Node, Tree};
use crate::search::{Search, Stop};

/// The least common multiple of 1 to 31, which makes every weight a whole number.
const COMMON_MULTIPLE: u64 = 72_201_776_446_800;

/// The count of a torus of odd size `n`, from 3 to 31. Sum m counts the boards with m shortest steps.
pub(crate) fn torus(n: u32, search: &Search) -> Result<TreeCounter, Stop> {
    let weights = (0..=u64::from(n))
        .map(|ties| COMMON_MULTIPLE.checked_div(ties).unwrap_or(0) * 2 * u64::from(n * n));
    let tree = AnyTree::<()>::new(ShortestStepFirst::new(n as usize));
    let counter = TreeCounter::new(tree, "a torus, shortest step first", search)?;
    Ok(counter.with_formula(Formula::weighted(weights, COMMON_MULTIPLE)))
}

/// A queen, and what she and those above her attack in the next row.
#[derive(Clone, Copy, Default)]
struct Placed {
    column: usize,
    columns: u32,
    rightward: u32,
    leftward: u32,
}

#[derive(Clone)]
struct ShortestStepFirst {
    n: usize,
    /// The last row that has its queen.
    row: usize,
    queens: [Placed; 32],
    /// The columns that a step from column 0 may reach.
    steps: u32,
}

impl ShortestStepFirst {
    fn new(n: usize) -> Self {
        let corner = Placed { column: 0, columns: 1, rightward: 1 << 1, leftward: 1 << (n - 1) };
        Self { n, row: 0, queens: [corner; 32], steps: 0 }
    }

    /// Moves a set of columns to the right, round the torus, by up to `n`.
    #[inline(always)]
    fn rotated(&self, columns: u32, by: usize) -> u32 {
        let moved = u64::from(columns) << by;
        (moved | moved >> self.n) as u32 & all(self.n)
    }

    fn step_from(&self, row: usize) -> usize {
        let distance = self.queens[row].column.abs_diff(self.queens[(row + 1) % self.n].column);
        distance.min(self.n - distance)
    }
}

impl Tree for ShortestStepFirst {
    type Choice = usize;
    type Choices = Ones;
    type Solution = ();

    #[inline(always)]
    fn choices(&mut self) -> Ones {
        let last = self.queens[self.row];
        let reachable = if self.row == 0 {
            all(self.n.div_ceil(2))
        } else {
            self.rotated(self.steps, last.column)
        };
        Ones((reachable & !(last.columns | last.rightward | last.leftward)).into())
    }

    #[inline(always)]
    fn enter(&mut self, column: usize) -> Node {
        let (last, queen) = (self.queens[self.row], 1 << column);
        if self.row == 0 {
            self.steps = all(self.n - column + 1) & !all(column);
        }
        // The last step, back to the corner, is as long as a step from there.
        let complete = self.row + 2 == self.n;
        if complete && self.steps & queen == 0 {
            return Node::Pruned;
        }
        self.row += 1;
        self.queens[self.row] = Placed {
            column,
            columns: last.columns | queen,
            rightward: self.rotated(last.rightward | queen, 1),
            leftward: self.rotated(last.leftward | queen, self.n - 1),
        };
        if complete { Node::Solution } else { Node::Open }
    }

    #[inline(always)]
    fn leave(&mut self, _column: usize) {
        self.row -= 1;
    }

    fn solution(&self) {}

    fn class(&self) -> usize {
        (0..self.n).filter(|&row| self.step_from(row) == self.step_from(0)).count()
    }

    fn describe(&self, column: usize, _: Namer<'_>) -> String {
        Square { row: self.row as u32 + 1, column: column as u32 }.to_string()
    }

    fn objection(&self, _column: usize, _: Namer<'_>) -> String {
        "the step back to row 1 would be shorter than the first, so a shift counts this board"
            .into()
    }
}
