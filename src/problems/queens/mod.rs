//! n queens on an n×n board, no two on one row, column or diagonal.
//!
//! A board is the column of each row's queen. Both count from 0 here, and from 1 in messages.

mod board;
pub(crate) mod check;
pub(crate) mod classes;
pub(crate) mod completion;
pub(crate) mod construct;
pub(crate) mod count;
mod memory;
pub(crate) mod min_conflicts;
pub(crate) mod occupancy;
pub(crate) mod problem;
mod progress;
pub(crate) mod repair;
mod square;
pub(crate) mod trees;
mod typical;
pub(crate) mod variants;
mod wording;

pub use board::Board;
pub use min_conflicts::{Pick, Start};
pub(crate) use square::EMPTY;
pub use square::{Square, Violation};

use crate::search::count::{Count, whole};
use crate::search::{Outcome, Report, Search};

/// Whether a plain board of this size has a solution.
pub(crate) fn is_solvable(n: u32) -> bool {
    !matches!(n, 2 | 3)
}

/// Finds a board by seeded local search. It needs about 5 bytes a queen.
///
/// ```
/// use queenside::{Outcome, Search, queens};
///
/// let columns = queens::solve(1000, &Search::new()).solution().unwrap();
/// assert_eq!(queens::verify(&columns), Ok(()));
/// assert_eq!(queens::solve(3, &Search::new()).outcome, Outcome::NoSolution);
/// ```
///
/// # Panics
/// If the board fails the check that every answer goes through, which would be a bug.
pub fn solve(n: u32, search: &Search) -> Report<Vec<u32>> {
    let search = &search.started();
    let mut report = match n {
        0 => Report::immediate(Outcome::Solved(Vec::new())),
        _ if is_solvable(n) => repair::solve(n, search),
        _ => Report::immediate(Outcome::NoSolution),
    };
    if let Outcome::Solved(columns) = &report.outcome {
        match check::check(columns, search) {
            Ok(verdict) => verdict.expect("the search gives only valid boards"),
            Err(stop) => report.outcome = Outcome::Stopped(stop),
        }
    }
    report
}

/// Counts all boards. Each queen more takes about six times as long, and 22 take minutes, so set a limit.
pub fn count(n: u32, search: &Search) -> Report<Count> {
    match count::plain(n) {
        Some(counter) => whole(&counter, &search.started()),
        None => search.count(trees::Wide::new(n)),
    }
}

/// Checks a board, and names the first violation.
///
/// ```
/// let clash = queenside::queens::verify(&[1, 3, 2, 0]).unwrap_err();
/// assert_eq!(clash.to_string(), "the queens at row 2, column 4 and row 3, column 3 share a diagonal");
/// ```
pub fn verify(columns: &[u32]) -> Result<(), Violation> {
    check::check(columns, &Search::new()).expect("a search without limits is never stopped")
}
