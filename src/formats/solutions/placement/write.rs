//! Writing a placement.

use std::io::{self, Write};

use crate::problems::pieces::{Board, MOST_DIMENSIONS, Piece, Placed};

const AXES: [&str; MOST_DIMENSIONS] = ["row", "column", "layer", "fourth", "fifth", "sixth"];

/// Text is handed on in pieces of about this size.
const CHUNK: usize = 1 << 16;

/// `Q1,2 N3,4`, without the line's end.
pub(crate) fn write_line(
    board: Board,
    placement: &[Placed],
    out: &mut dyn Write,
) -> io::Result<()> {
    write_each(board, placement, &|piece, text| text.push(piece.letter), ["", " "], out)
}

/// CSV, with a header and a row for each piece.
pub(crate) fn write_table(
    board: Board,
    placement: &[Placed],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "piece,{}", AXES[..board.dimensions].join(","))?;
    write_each(board, placement, &|piece, text| text.extend([piece.name, ","]), ["\n", ""], out)
}

pub(crate) fn write_json(
    board: Board,
    placement: &[Placed],
    out: &mut dyn Write,
) -> io::Result<()> {
    let open = |piece: &Piece, text: &mut String| {
        text.extend([r#"{"piece":""#, piece.name, r#"","square":["#])
    };
    out.write_all(b"[")?;
    write_each(board, placement, &open, ["]}", ","], out)?;
    out.write_all(b"]")
}

/// Writes what `open` makes of each piece, its coordinates and `close`. A million pieces must fit
/// into the moment after a time limit, which `write!` is too slow for.
fn write_each(
    board: Board,
    placement: &[Placed],
    open: &dyn Fn(&Piece, &mut String),
    [close, between]: [&str; 2],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = String::new();
    for (number, placed) in placement.iter().enumerate() {
        text.push_str(if number == 0 { "" } else { between });
        open(placed.piece, &mut text);
        for coordinate in board.coordinates(placed.square) {
            push_number(coordinate, &mut text);
            text.push(',');
        }
        text.pop();
        text.push_str(close);
        if text.len() >= CHUNK {
            out.write_all(text.as_bytes())?;
            text.clear();
        }
    }
    out.write_all(text.as_bytes())
}

fn push_number(number: u32, text: &mut String) {
    if number >= 10 {
        push_number(number / 10, text);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
