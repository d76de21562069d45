//! A placement as a file has it, which may not fit the board.

use crate::problems::pieces::{Board, MOST_PIECES, Piece, Placed, Placement, Puzzle};

/// What a readable file holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Placement(Placement),
    /// It cannot be laid on the puzzle's board, for this reason.
    Misfit(String),
}

impl Typed {
    /// Adds a piece at coordinates from 1. The first that does not fit decides the whole.
    pub(super) fn add(&mut self, board: Board, piece: &'static Piece, coordinates: &[u64]) {
        let Self::Placement(placement) = self else { return };
        let square = (coordinates.len() == board.dimensions).then(|| board.square_at(coordinates));
        match square.flatten() {
            _ if placement.len() == MOST_PIECES as usize => {
                *self = Self::Misfit("it has too many pieces".into())
            }
            Some(square) => placement.push(Placed { piece, square }),
            None => {
                let shown = coordinates.iter().take(board.dimensions + 1).map(u64::to_string);
                *self = Self::Misfit(format!(
                    "the {piece} at {} is off the board, whose squares have {} coordinates from 1 to {}",
                    shown.collect::<Vec<_>>().join(","),
                    board.dimensions,
                    board.n
                ));
            }
        }
    }
}

/// The piece that a file need not name.
pub(super) fn only_piece(puzzle: &Puzzle) -> Option<&'static Piece> {
    match puzzle.army() {
        [only] => Some(only.piece),
        _ => None,
    }
}
