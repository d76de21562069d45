//! A Sudoku as the verbs see it.

use super::grid::{Grid, Puzzle};
use crate::error::Error;
use crate::human::counted;
use crate::search::backtrack::Backtrack;
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Restarts, Search, Stop};
use crate::verbs::{Answer, Detail, Problem, Solvable, Verdict};

/// A 9×9 Sudoku. Solving it also finds out whether [the solution is unique](Answer::is_unique).
#[derive(Clone, Debug)]
pub struct Sudoku(pub(crate) Puzzle);

impl Sudoku {
    /// The puzzle with these rows, in which 0 is a blank.
    pub fn new(rows: [[u16; 9]; 9]) -> Result<Self, Error> {
        Ok(Self(Puzzle::sudoku(Grid::new(rows)?)))
    }
}

/// Whether `walk` meets no solution but `first`.
fn is_only(first: &Grid, mut walk: Backtrack<Grid>, meter: &mut Meter<'_>) -> Result<bool, Stop> {
    while let Some(next) = walk.next(meter)? {
        if next != *first {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Problem for Sudoku {
    type Solution = Grid;
}

impl Solvable<Grid> for Sudoku {
    const NAME: &'static str = "sudoku";
    const METHODS: &'static [Method] = &[Method::Backtrack];

    fn describe(&self) -> String {
        format!("a Sudoku with {}", counted(self.0.clues.filled(), "clue"))
    }

    fn solve(&self, _method: Method, meter: &mut Meter<'_>) -> Result<Answer<Grid>, Halt> {
        let (method, search) = (Method::Backtrack, meter.search);
        if let Err(clash) = self.0.check_houses(&self.0.clues) {
            return Ok(Answer::none(method, clash));
        }
        let (tree, restarts) = (self.0.tree(search)?, search.restarts.unwrap_or(Restarts::Never));
        let mut walk = if search.shuffle {
            Backtrack::shuffled(tree.clone(), search.seed, restarts)
        } else {
            Backtrack::natural(tree.clone())
        };
        let first = match walk.next(meter) {
            Ok(Some(first)) => first,
            lack => return Ok(Answer::of(method, lack)),
        };
        // A proof needs one whole walk, which a schedule of restarts may never allow.
        let may_restart = search.shuffle && restarts != Restarts::Never;
        let unique =
            is_only(&first, if may_restart { Backtrack::natural(tree) } else { walk }, meter);
        let remark = match unique {
            Ok(true) => "it is the only solution".to_owned(),
            Ok(false) => "there are other solutions; `count` says how many".to_owned(),
            Err(stop) => format!("{stop} before it was known whether there are others"),
        };
        Ok(Answer::solved(method, first)
            .with([Detail::Unique(unique.ok()), Detail::Remark(remark)]))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Grid>, Halt> {
        Ok(self.0.tree(search)?)
    }

    fn check(&self, grid: &Grid, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.0.check(grid))
    }
}
