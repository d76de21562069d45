//! A flat board drawn in characters, a line for each row.

use super::typed::{Typed, only_piece};
use crate::formats::io::Line;
use crate::problems::pieces::{PIECES, Piece, Puzzle};

const EMPTY: [char; 4] = ['.', '·', '_', '-'];
/// Marks for the only piece of a puzzle.
const ANY: [char; 5] = ['X', 'x', '*', 'O', 'o'];
/// Unicode has the white chess pieces this far before the black ones.
const WHITE_TO_BLACK: u32 = 6;

type Row = Vec<Option<&'static Piece>>;

/// `None` unless the lines are a diagram, perhaps under a title or with its columns labelled.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>, puzzle: &Puzzle) -> Option<Typed> {
    let board = puzzle.board;
    let n = board.n as usize;
    let mut rows: Vec<Row> = Vec::new();
    for line in lines {
        match row(line.text, puzzle) {
            Some(row) => rows.push(row),
            None if is_label(line.text, n) => {}
            None if rows.is_empty() && !line.text.contains(|c: char| c.is_ascii_digit()) => {}
            None => return None,
        }
        if rows.len() > n {
            break;
        }
    }
    // A list such as "Q 1 2" has no empty squares.
    if board.dimensions != 2 || !(rows.iter().flatten().any(Option::is_none) || rows.len() == n) {
        return None;
    }
    if rows.len() != n || rows.iter().any(|row| row.len() != n) {
        return Some(Typed::Misfit(format!("the diagram should have {n} rows of {n} squares")));
    }
    let mut typed = Typed::Placement(Vec::new());
    for (row, squares) in (1..).zip(rows) {
        for (column, piece) in (1..).zip(squares) {
            piece.into_iter().for_each(|piece| typed.add(board, piece, &[row, column]));
        }
    }
    Some(typed)
}

/// The squares of one row, after its number if it has one.
fn row(text: &str, puzzle: &Puzzle) -> Option<Row> {
    let marks = text.trim_start_matches(|c: char| c.is_ascii_digit()).chars();
    let square = |mark: char| match mark {
        _ if EMPTY.contains(&mark) => Some(None),
        _ if ANY.contains(&mark) => only_piece(puzzle).map(Some),
        _ => marked(mark).map(Some),
    };
    let marks = marks.filter(|&mark| !mark.is_whitespace() && !"|,;\"".contains(mark));
    // One square too many is enough to tell that the row is too long.
    let row: Row = marks.take(puzzle.board.n as usize + 1).map(square).collect::<Option<_>>()?;
    (!row.is_empty()).then_some(row)
}

/// The piece with this letter or chess symbol.
pub(super) fn marked(mark: char) -> Option<&'static Piece> {
    let is_white = ('♔'..='♙').contains(&mark);
    let glyph = u32::from(mark) + if is_white { WHITE_TO_BLACK } else { 0 };
    PIECES
        .iter()
        .copied()
        .find(|piece| piece.letter == mark.to_ascii_uppercase() || u32::from(piece.glyph) == glyph)
}

/// Whether the line is a rule, or names the columns in order by number or letter.
fn is_label(text: &str, n: usize) -> bool {
    let words = || text.split_whitespace();
    (text.contains('+') && text.chars().all(|mark| "+- ".contains(mark)))
        || words().map(str::parse).eq((1..=n).map(Ok))
        || words().map(str::to_ascii_lowercase).eq(('a'..='z').take(n).map(String::from))
}
