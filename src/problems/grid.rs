//! Latin squares and Sudoku: grids in which every row, column and box holds each number once.
//!
//! Filling one is exact cover. The items are the empty cells and the numbers that each house lacks.

use std::fmt;

use super::cover::{Bounds, Cover, Entry, Meaning, Wording};
use super::queens::Square;
use crate::error::Error;
use crate::search::story::Namer;
use crate::search::tree::AnyTree;
use crate::search::{Search, Stop};
use crate::verbs::Verdict;

pub(crate) const BLANK: u16 = 0;
/// The side of a Sudoku, and of one of its boxes.
pub(crate) const SUDOKU: usize = 9;
pub(crate) const BOX: usize = 3;

/// The numbers from 1 to n in an n×n square, with 0 for a blank. It prints as rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) order: usize,
    pub(crate) cells: Vec<u16>,
}

/// Cells that must all differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum House {
    Row,
    Column,
    Box,
}

/// A grid to fill.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) clues: Grid,
    houses: &'static [House],
}

impl Grid {
    /// The grid with these rows, which must make a square of numbers from 0 to its side.
    pub fn new(rows: impl IntoIterator<Item: AsRef<[u16]>>) -> Result<Self, Error> {
        let rows: Vec<_> = rows.into_iter().collect();
        let order = rows.len();
        let cells: Vec<u16> = rows.iter().flat_map(AsRef::as_ref).copied().collect();
        if order == 0 || rows.iter().any(|row| row.as_ref().len() != order) {
            return Err(Error::refused(
                "a grid has at least one row, and as many cells in each as rows",
            ));
        }
        match cells.iter().find(|&&number| usize::from(number) > order) {
            Some(stray) => {
                Err(Error::refused(format!("{stray} is not a number from 1 to {order}")))
            }
            None => Ok(Self { order, cells }),
        }
    }

    /// The Latin square whose rows are the rotations of the first. It is reduced.
    pub(crate) fn cyclic(order: usize) -> Self {
        let number = |cell| ((cell / order + cell % order) % order + 1) as u16;
        Self { order, cells: (0..order * order).map(number).collect() }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.cells.chunks(self.order)
    }

    pub(crate) fn filled(&self) -> usize {
        self.cells.iter().filter(|&&number| number != BLANK).count()
    }

    fn square(&self, cell: usize) -> Square {
        Square { row: (cell / self.order) as u32, column: (cell % self.order) as u32 }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.order.ilog10() as usize + 1;
        let line = |row: &[u16]| {
            row.iter().map(|number| format!("{number:digits$}")).collect::<Vec<_>>().join(" ")
        };
        f.write_str(&self.rows().map(line).collect::<Vec<_>>().join("\n"))
    }
}

impl House {
    /// Which house of this kind a square is in.
    fn of(self, Square { row, column }: Square) -> usize {
        match self {
            Self::Row => row as usize,
            Self::Column => column as usize,
            Self::Box => row as usize / BOX * BOX + column as usize / BOX,
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
        })
    }
}

impl Puzzle {
    pub(crate) fn sudoku(clues: Grid) -> Self {
        Self { clues, houses: &[House::Row, House::Column, House::Box] }
    }

    pub(crate) fn latin(order: usize) -> Self {
        let clues = Grid { order, cells: vec![BLANK; order * order] };
        Self { clues, houses: &[House::Row, House::Column] }
    }

    /// The Latin squares whose first row and first column are in order.
    pub(crate) fn reduced_latin(order: usize) -> Self {
        let mut puzzle = Self::latin(order);
        for (place, number) in (0..order).zip(1..) {
            puzzle.clues.cells[place] = number;
            puzzle.clues.cells[place * order] = number;
        }
        puzzle
    }

    #[cfg(feature = "draw")]
    pub(crate) fn has_boxes(&self) -> bool {
        self.houses.contains(&House::Box)
    }

    pub(crate) fn check(&self, grid: &Grid) -> Verdict {
        if grid.order != self.clues.order {
            return Err(format!("the grid has {} rows", grid.order));
        }
        for (cell, (&number, &clue)) in grid.cells.iter().zip(&self.clues.cells).enumerate() {
            let square = grid.square(cell);
            if number == BLANK {
                return Err(format!("{square} is empty"));
            } else if clue != BLANK && clue != number {
                return Err(format!("{square} holds {number} in place of the given {clue}"));
            }
        }
        self.check_houses(grid)
    }

    /// Checks that no house of `grid`, which may have blanks, holds a number twice.
    pub(crate) fn check_houses(&self, grid: &Grid) -> Verdict {
        for &house in self.houses {
            let mut holders = vec![None; grid.cells.len()];
            for (cell, &number) in grid.cells.iter().enumerate().filter(|(_, n)| **n != BLANK) {
                let square = grid.square(cell);
                let holder = &mut holders[house.of(square) * grid.order + usize::from(number) - 1];
                if let Some(first) = holder.replace(square) {
                    return Err(format!("the {number}s at {first} and {square} share a {house}"));
                }
            }
        }
        Ok(())
    }

    /// The cells of `grid` whose number is twice in one of their houses.
    #[cfg(feature = "draw")]
    pub(crate) fn clashes(&self, grid: &Grid) -> Vec<usize> {
        let filled = || (0..grid.cells.len()).filter(|&cell| grid.cells[cell] != BLANK);
        let items = |cell| self.items(cell, grid.cells[cell]);
        let mut uses = vec![0; (self.houses.len() + 1) * grid.cells.len()];
        filled().flat_map(items).for_each(|item| uses[item] += 1);
        filled().filter(|&cell| items(cell).any(|item| uses[item] > 1)).collect()
    }

    /// What a number in a cell covers, among the items of an empty grid.
    fn items(&self, cell: usize, number: u16) -> impl Iterator<Item = usize> + Clone {
        let (order, square) = (self.clues.order, self.clues.square(cell));
        let houses = self.houses.iter().enumerate().map(move |(kind, house)| {
            ((kind + 1) * order + house.of(square)) * order + usize::from(number) - 1
        });
        [cell].into_iter().chain(houses)
    }

    /// The tree of the ways to fill the blanks.
    pub(crate) fn tree(&self, search: &Search) -> Result<AnyTree<Grid>, Stop> {
        let clues = &self.clues;
        let filling = |open, options| Filling { puzzle: self.clone(), open, options };
        if self.check_houses(clues).is_err() {
            return Cover::unsolvable().tree(filling(Vec::new(), Vec::new()), search);
        }
        let mut open = vec![Some(0); (self.houses.len() + 1) * clues.cells.len()];
        for (cell, &clue) in clues.cells.iter().enumerate().filter(|(_, clue)| **clue != BLANK) {
            self.items(cell, clue).for_each(|item| open[item] = None);
        }
        let items = open.iter_mut().flatten().zip(0..).map(|(item, next)| *item = next).count();
        let (mut cover, mut options) = (Cover::new(vec![Bounds::ONCE; items], 0), Vec::new());
        for cell in (0..clues.cells.len()).filter(|&cell| clues.cells[cell] == BLANK) {
            for number in 1..=clues.order as u16 {
                let items = self.items(cell, number).map(|item| open[item]);
                if items.clone().all(|item| item.is_some()) {
                    cover.add(items.flatten().map(Entry::plain));
                    options.push((cell, number));
                }
            }
        }
        cover.tree(filling(open, options), search)
    }
}

/// The cell and the number of each option.
struct Filling {
    puzzle: Puzzle,
    /// For each item of an empty grid, its number here unless a clue covers it.
    open: Vec<Option<u32>>,
    options: Vec<(usize, u16)>,
}

impl Meaning for Filling {
    type Solution = Grid;

    fn solution(&self, options: Vec<u32>) -> Grid {
        let mut grid = self.puzzle.clues.clone();
        for (cell, number) in options.into_iter().map(|option| self.options[option as usize]) {
            grid.cells[cell] = number;
        }
        grid
    }
}

impl Wording for Filling {
    fn label(&self, option: u32) -> String {
        let (cell, number) = self.options[option as usize];
        format!("{}={number}", self.puzzle.clues.square(cell).label())
    }

    fn describe(&self, option: u32, _: Namer<'_>) -> String {
        let (cell, number) = self.options[option as usize];
        format!("{number} at {}", self.puzzle.clues.square(cell))
    }

    fn shortage(&self, item: u32, _: Namer<'_>) -> String {
        let Puzzle { clues, houses } = &self.puzzle;
        let (order, cells) = (clues.order, clues.cells.len());
        let item = self.open.iter().position(|&own| own == Some(item)).unwrap_or(0);
        let (house, number) = (item % cells / order + 1, item % order + 1);
        match (item / cells).checked_sub(1) {
            None => format!("no number would be left for {}", clues.square(item)),
            Some(kind) => format!("{} {house} would have no place left for {number}", houses[kind]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::backtrack::audit::audited_solutions;

    #[test]
    fn latin_squares_come_in_the_published_numbers() {
        let puzzles = [1, 2, 3, 4].map(Puzzle::latin).into_iter();
        let puzzles = puzzles.chain([1, 2, 4, 5].map(Puzzle::reduced_latin));
        for (puzzle, published) in puzzles.zip([1, 2, 12, 576, 1, 1, 4, 56]) {
            let squares = audited_solutions(&puzzle.tree(&Search::new()).unwrap());
            assert_eq!(squares.len(), published);
            assert!(squares.iter().all(|square| puzzle.check(square).is_ok()));
            assert!(squares.contains(&Grid::cyclic(puzzle.clues.order)));
        }
    }

    #[test]
    fn a_latin_square_need_not_be_a_sudoku() {
        let puzzle = Puzzle::sudoku(Grid::cyclic(SUDOKU));
        assert_eq!(
            puzzle.check(&puzzle.clues).unwrap_err(),
            "the 2s at row 1, column 2 and row 2, column 1 share a box"
        );
        assert_eq!(audited_solutions(&puzzle.tree(&Search::new()).unwrap()), []);
    }
}
