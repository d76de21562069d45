//! A board that knows, for every square, how many conflicts a queen there would have.

use num_integer::Integer;

use super::Rules;
use crate::problems::queens::{EMPTY, Square, wording};

/// A conflict is two queens on a column or a diagonal, or three on a line where that is the rule.
#[derive(Clone)]
pub(super) struct Pressure {
    n: u32,
    rules: Rules,
    /// The column of each row's queen, or [`EMPTY`].
    columns: Vec<u32>,
    /// For each square, row by row, its conflicts with the queens of other rows.
    squares: Vec<u32>,
    /// For each row, its squares without conflicts.
    open: Vec<u32>,
    conflicts: u64,
}

impl Pressure {
    /// A board without queens. A square that is not `allowed` has one conflict for good.
    pub(super) fn new(n: u32, rules: Rules, allowed: impl Fn(Square) -> bool) -> Self {
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| Square { row, column }));
        let squares: Vec<u32> = squares.map(|square| u32::from(!allowed(square))).collect();
        let open =
            squares.chunks(n.max(1) as usize).map(|row| n - row.iter().sum::<u32>()).collect();
        Self { n, rules, columns: vec![EMPTY; n as usize], squares, open, conflicts: 0 }
    }

    pub(super) fn size(&self) -> u32 {
        self.n
    }

    pub(super) fn columns(&self) -> &[u32] {
        &self.columns
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    pub(super) fn row(&self, row: u32) -> &[u32] {
        &self.squares[(row * self.n) as usize..][..self.n as usize]
    }

    pub(super) fn on(&self, square: Square) -> u32 {
        self.row(square.row)[square.column as usize]
    }

    pub(super) fn open_in(&self, row: u32) -> u32 {
        self.open[row as usize]
    }

    /// Puts a queen in a row that has none.
    pub(super) fn put(&mut self, queen: Square) {
        self.conflicts += u64::from(self.on(queen));
        self.press_from(queen, 1);
        self.columns[queen.row as usize] = queen.column;
    }

    /// Takes away the queen of `row`, if it has one.
    pub(super) fn lift(&mut self, row: u32) {
        let queen =
            Square { row, column: std::mem::replace(&mut self.columns[row as usize], EMPTY) };
        if queen.column != EMPTY {
            self.press_from(queen, -1);
            self.conflicts -= u64::from(self.on(queen));
        }
    }

    fn press_from(&mut self, queen: Square, change: i32) {
        let n = self.n as i32;
        for row in (0..self.n).filter(|&row| row != queen.row) {
            let (column, distance) = (queen.column as i32, row.abs_diff(queen.row) as i32);
            let [left, right] = [column - distance, column + distance];
            let attacked = match self.rules {
                Rules::Torus => {
                    [column, left + n * i32::from(left < 0), right - n * i32::from(right >= n)]
                }
                Rules::Plain | Rules::NoThreeInLine => [column, left, right],
            };
            for column in attacked {
                self.press(row as i32, column, change);
            }
            let other = Square { row, column: self.columns[row as usize] };
            if self.rules == Rules::NoThreeInLine && other.column != EMPTY {
                self.press_line(queen, other, change);
            }
        }
    }

    /// Presses the other squares on the straight line through two queens.
    fn press_line(&mut self, queen: Square, other: Square, change: i32) {
        let (down, across) =
            (other.row as i32 - queen.row as i32, other.column as i32 - queen.column as i32);
        let parts = down.gcd(&across);
        let (down, across) = (down / parts, across / parts);
        for direction in [1, -1] {
            for step in (1..).map(|step| step * direction).filter(|&step| step != parts) {
                if !self.press(
                    queen.row as i32 + step * down,
                    queen.column as i32 + step * across,
                    change,
                ) {
                    break;
                }
            }
        }
    }

    /// Changes the conflicts of a square, and says whether it is on the board.
    #[inline(always)]
    fn press(&mut self, row: i32, column: i32, change: i32) -> bool {
        let (row, column) = (row as u32, column as u32);
        let on_board = row < self.n && column < self.n;
        if on_board {
            let square = &mut self.squares[(row * self.n + column) as usize];
            let before = std::mem::replace(square, square.wrapping_add_signed(change));
            let open = &mut self.open[row as usize];
            *open = *open + u32::from(*square == 0) - u32::from(before == 0);
        }
        on_board
    }

    /// What the queens of `board` have against one on `square`, in words.
    pub(super) fn threat(&self, board: &[u32], square: Square) -> Option<String> {
        let from_square = |queen: Square| {
            (
                i64::from(queen.row) - i64::from(square.row),
                i64::from(queen.column) - i64::from(square.column),
            )
        };
        let queens = wording::queens(board).map(|queen| (queen.row + 1, from_square(queen)));
        wording::attack(board, square).or_else(|| match self.rules {
            Rules::Plain => None,
            Rules::Torus => {
                let is_round = |gap: i64| gap % i64::from(self.n) == 0;
                let (row, _) = queens.clone().find(|&(_, (down, across))| {
                    is_round(down + across) || is_round(down - across)
                })?;
                Some(format!(
                    "attacked by the queen in row {row} along a diagonal that wraps round"
                ))
            }
            Rules::NoThreeInLine => queens.clone().find_map(|(first, (down, across))| {
                let (second, _) = queens.clone().find(|&(second, other)| {
                    second > first && down * other.1 == across * other.0
                })?;
                Some(format!("in a straight line with the queens in rows {first} and {second}"))
            }),
        })
    }
}
