//! Pieces on squares: as a list, a table, JSON or a diagram.

mod diagram;
mod list;
mod orders;
#[cfg(test)]
mod tests;
mod write;

use serde::Deserialize;

pub(crate) use orders::{Amount, Order, orders};
pub(crate) use write::{write_json, write_line, write_table};

use super::{ReadError, Text};
use crate::human::quoted;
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
    fn add(&mut self, board: Board, piece: &'static Piece, coordinates: &[u64]) {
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

/// Reads what the writers here write, what a terminal shows, and what people type.
pub(crate) fn read(text: &Text, puzzle: &Puzzle) -> Result<Typed, ReadError> {
    let is_json =
        text.content().contains("\"square\"") && text.content().trim_start().starts_with('[');
    if is_json {
        return read_json(text, puzzle.board);
    }
    let lines = text
        .filled_lines()
        .filter(|line| !line.text.starts_with("# ") && !line.text.starts_with("//"));
    diagram::read(lines.clone(), puzzle).map_or_else(|| list::read(lines, puzzle), Ok)
}

/// The piece that a file need not name.
fn only_piece(puzzle: &Puzzle) -> Option<&'static Piece> {
    match puzzle.army() {
        [only] => Some(only.piece),
        _ => None,
    }
}

fn read_json(text: &Text, board: Board) -> Result<Typed, ReadError> {
    #[derive(Deserialize)]
    struct Entry {
        piece: String,
        square: Vec<u64>,
    }
    let entries: Result<Vec<Entry>, _> = serde_json::from_str(text.content());
    let mut typed = Typed::Placement(Vec::new());
    for Entry { piece, square } in entries.map_err(|cause| text.error(cause))? {
        let unknown = || text.error(format!("{} is no piece", quoted(&piece)));
        typed.add(board, Piece::named(&piece).ok_or_else(unknown)?, &square);
    }
    Ok(typed)
}
