//! Pieces on squares: as a list, a table, JSON or a diagram.

mod diagram;
mod list;
mod orders;
#[cfg(test)]
mod tests;
mod typed;
mod write;

use serde::Deserialize;

pub(crate) use orders::orders;
pub(crate) use typed::Typed;
pub(crate) use write::{write_json, write_line, write_table};

use crate::formats::io::{ReadError, Text};
use crate::human::quoted;
use crate::problems::pieces::{Board, Piece, Puzzle};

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

fn read_json(text: &Text, board: Board) -> Result<Typed, ReadError> {
    #[derive(Deserialize)]
    struct Entry {
        piece: String,
        square: Vec<u64>,
    }
    let entries: Result<Vec<Entry>, _> = serde_json::from_str(text.content());
    let mut typed = Typed::Placement(Vec::new());
    for Entry { piece, square } in entries.map_err(|cause| text.error(cause.to_string()))? {
        let unknown = || text.error(format!("{} is no piece", quoted(&piece)));
        typed.add(board, Piece::named(&piece).ok_or_else(unknown)?, &square);
    }
    Ok(typed)
}
