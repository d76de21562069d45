//! The steps of a search for a board, in words. A board here may have [`EMPTY`] rows.

use super::square::{EMPTY, Square};
use crate::human::counted;
use crate::search::story::Prospects;

/// No larger board is drawn square by square.
pub(crate) const LARGEST_SHOWN: u32 = 128;

pub(super) fn queens(board: &[u32]) -> impl Iterator<Item = Square> + Clone {
    let squares = (0..).zip(board).map(|(row, &column)| Square { row, column });
    squares.filter(|square| square.column != EMPTY)
}

/// The board with one more queen.
pub(super) fn with(mut board: Vec<u32>, queen: Square) -> Vec<u32> {
    board[queen.row as usize] = queen.column;
    board
}

/// Names the first queen of `board` who attacks a square in a row that has none.
pub(super) fn attack(board: &[u32], square: Square) -> Option<String> {
    let attacker = queens(board).find(|queen| queen.attacks(square))?;
    let line = if attacker.column == square.column { "the column" } else { "a diagonal" };
    Some(format!("attacked by the queen in row {} along {line}", attacker.row + 1))
}

/// What is wrong with `queen`, or else with an earlier one, whom a tree that judges only its leaves
/// has let pass.
pub(super) fn clash(
    board: &[u32],
    queen: Square,
    threat: &dyn Fn(&[u32], Square) -> Option<String>,
) -> Option<String> {
    let earlier = |earlier: Square| {
        let threat = threat(&board[..earlier.row as usize], earlier)?;
        Some(format!("the queen in row {} is {threat}", earlier.row + 1))
    };
    threat(board, queen).or_else(|| queens(board).find_map(earlier))
}

/// `line` is "row" or "column".
pub(super) fn dead_line(line: &str, number: usize) -> String {
    format!("{line} {} would have no open square left", number + 1)
}

/// A queen's move within her row, where `conflicts` gives those of each square in it.
pub(super) fn moving(from: Square, to: u32, n: u32, conflicts: &dyn Fn(Square) -> u64) -> String {
    let in_column = |column| conflicts(Square { column, ..from });
    let (before, after) = (counted(conflicts(from), "conflict"), in_column(to));
    let (fewer, equal) = (0..n).map(in_column).fold((0, 0), |(fewer, equal), own| {
        (fewer + u32::from(own < after), equal + u32::from(own == after))
    });
    let rank = match (fewer, equal) {
        (0, 1) => ", the fewest in her row".to_owned(),
        (0, _) => format!(", the fewest in her row ({} tie)", counted(equal, "square")),
        _ => String::new(),
    };
    match to == from.column {
        true => format!("the queen at {from} stays, with {before}{rank}"),
        false => {
            format!("the queen at {from}, with {before}, to column {}, with {after}{rank}", to + 1)
        }
    }
}

/// The same row, square by square.
pub(super) fn prospects(
    from: Square,
    n: u32,
    conflicts: &dyn Fn(Square) -> u64,
) -> Option<Prospects> {
    let conflicts = (0..n).map(|column| conflicts(Square { column, ..from }));
    (n <= LARGEST_SHOWN).then(|| Prospects {
        row: from.row,
        from: from.column,
        conflicts: conflicts.collect(),
    })
}

/// An exchange of columns between a queen in conflict and another.
pub(super) fn swapping(queen: Square, partner: Square) -> String {
    match queen == partner {
        true => format!("the queen at {queen}, in conflict, stays"),
        false => {
            format!("the queen at {queen}, in conflict, swaps columns with the one at {partner}")
        }
    }
}
