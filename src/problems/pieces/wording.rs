//! A puzzle in words.

use super::{Board, Goal, Piece, Puzzle, Troop};
use crate::human::{counted, listed};

/// Such as "9 queens and 1 pawn on the 8×8 board".
pub(super) fn puzzle(puzzle: &Puzzle, open: Option<&Piece>) -> String {
    let (best, relation) = match puzzle.goal {
        Goal::Peace => ("most", "on"),
        Goal::Dominate => ("fewest", "dominating"),
    };
    let mut army = puzzle.army().to_vec();
    army.sort_by_cached_key(|troop| usize::from(troop.piece.is_pawn()));
    let troops = army.iter().map(|&Troop { piece, count }| match open {
        Some(open) if open == piece => format!("the {best} {piece}s"),
        _ => counted(count, piece.name),
    });
    let troops = if army.is_empty() { "no pieces".to_owned() } else { listed(troops, "and") };
    format!("{troops} {relation} {}", board(puzzle.board))
}

fn board(board: Board) -> String {
    let sides = vec![board.n.to_string(); board.dimensions].join("×");
    format!("the {sides} {}", if board.torus { "torus" } else { "board" })
}
