//! The remainder as exact cover: rows and columns are primary items, and diagonals secondary.
//!
//! So the tree branches on whichever row or column has the fewest open squares.

use std::collections::HashMap;

use super::Remainder;
use crate::problems::cover::{Bounds, Cover, Entry, Meaning, Wording};
use crate::problems::queens::{Square, wording};
use crate::rng::Rng;
use crate::search::story::Namer;
use crate::search::tree::AnyTree;
use crate::search::{Search, Stop};

/// The given queens, and the square of each option.
pub(super) struct Placing {
    board: Vec<u32>,
    squares: Vec<Square>,
    /// The row of each even item, and the columns with their items.
    rows: Vec<u32>,
    columns: Vec<(u32, u32)>,
}

impl Meaning for Placing {
    type Solution = Vec<u32>;

    fn solution(&self, options: Vec<u32>) -> Vec<u32> {
        let mut board = self.board.clone();
        for queen in options.into_iter().map(|option| self.squares[option as usize]) {
            board[queen.row as usize] = queen.column;
        }
        board
    }
}

impl Wording for Placing {
    fn label(&self, option: u32) -> String {
        self.squares[option as usize].label()
    }

    fn describe(&self, option: u32, _: Namer<'_>) -> String {
        self.squares[option as usize].to_string()
    }

    fn shortage(&self, item: u32, _: Namer<'_>) -> String {
        match self.columns.iter().find(|&&(_, own)| own == item) {
            Some(&(column, _)) => wording::dead_line("column", column as usize),
            None => wording::dead_line("row", self.rows[item as usize / 2] as usize),
        }
    }
}

impl Remainder<'_> {
    pub(super) fn cover(&self, search: &Search) -> Result<(Cover, Placing), Stop> {
        // Ties go to the first item, and a central queen rules out the most squares.
        let central = |lines: &[u32]| {
            let mut lines = lines.to_vec();
            lines.sort_by_cached_key(|line| {
                (2 * line + 1).abs_diff(self.constraints.size()) as usize
            });
            lines
        };
        let (rows, columns) = (central(&self.rows), central(&self.columns));
        let primaries = 2 * rows.len();
        // Any regular order of a row's squares leads an open board into vast dead ends.
        let mut columns: Vec<(u32, u32)> = columns.into_iter().zip((1..).step_by(2)).collect();
        let mut scatter = Rng::new(0);
        let (mut diagonals, mut options, mut squares) = (HashMap::new(), Vec::new(), Vec::new());
        for (&row, row_item) in rows.iter().zip((0..).step_by(2)) {
            search.proceed()?;
            scatter.shuffle(&mut columns);
            for &(column, column_item) in &columns {
                let square = Square { row, column };
                if self.is_open(square) {
                    let [rising, falling] = self.diagonals(square).map(|diagonal| {
                        let next = (primaries + diagonals.len()) as u32;
                        *diagonals.entry(diagonal).or_insert(next)
                    });
                    options.push([row_item, column_item, rising, falling]);
                    squares.push(square);
                }
            }
        }
        let mut cover = Cover::new(vec![Bounds::ONCE; primaries], diagonals.len());
        options.into_iter().for_each(|items| cover.add(items.map(Entry::plain)));
        Ok((cover, Placing { board: self.board.clone(), squares, rows, columns }))
    }

    pub(crate) fn tree<S: From<Vec<u32>>>(&self, search: &Search) -> Result<AnyTree<S>, Stop> {
        let (cover, placing) = self.cover(search)?;
        cover.tree(placing, search)
    }
}
