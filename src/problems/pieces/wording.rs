//! Puzzles, proofs and violations in words.

use super::{Board, Goal, Piece, Placed, Puzzle, Refutation, Troop, Violation};
use crate::human::{counted, grouped, listed};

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

pub(super) fn refutation(refutation: Refutation, puzzle: &Puzzle) -> String {
    let is_only = |piece| puzzle.army().iter().all(|troop| troop.piece == piece);
    match refutation {
        Refutation::Crowded => "there are more pieces than squares".to_owned(),
        Refutation::AtMost { piece, most } if is_only(piece) => {
            format!("there is room for at most {}", counted(most, piece.name))
        }
        Refutation::AtMost { piece, most } => {
            format!(
                "there is room for at most {} with the moves of a {piece}",
                counted(most, "piece")
            )
        }
        Refutation::AtLeast { piece, fewest } if is_only(piece) => {
            format!("it takes at least {}", counted(fewest, piece.name))
        }
        Refutation::AtLeast { piece, fewest } => {
            format!("even {piece}s would have to be at least {}", grouped(fewest))
        }
        Refutation::Reaches(squares) => {
            format!("they reach at most {}", counted(squares, "square"))
        }
    }
}

pub(super) fn violation(violation: Violation, board: Board) -> String {
    let the = |placed: Placed| format!("the {} at {}", placed.piece, board.name(placed.square));
    match violation {
        Violation::Number { piece, found, wanted } => {
            format!(
                "the placement has {}, and should have {}",
                counted(found, piece.name),
                grouped(wanted)
            )
        }
        Violation::Shared(square) => format!("two pieces stand at {}", board.name(square)),
        Violation::Attack { attacker, victim } => {
            format!("{} attacks {}", the(attacker), the(victim))
        }
        Violation::Missed(square) => {
            format!("the square {} is neither occupied nor attacked", board.name(square))
        }
    }
}
