//! Writing a placement.

use std::io::{self, Write};

use crate::problems::pieces::{Board, MOST_DIMENSIONS, Placed};

const AXES: [&str; MOST_DIMENSIONS] = ["row", "column", "layer", "fourth", "fifth", "sixth"];

/// `Q1,2 N3,4`, without the line's end.
pub(crate) fn write_line(
    board: Board,
    placement: &[Placed],
    out: &mut dyn Write,
) -> io::Result<()> {
    placement.iter().enumerate().try_for_each(|(number, placed)| {
        write!(out, "{}{}", if number == 0 { "" } else { " " }, placed.piece.letter)?;
        write_square(board, placed.square, out)
    })
}

/// CSV, with a header and a row for each piece.
pub(crate) fn write_table(
    board: Board,
    placement: &[Placed],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "piece,{}", AXES[..board.dimensions].join(","))?;
    placement.iter().try_for_each(|placed| {
        write!(out, "{},", placed.piece)?;
        write_square(board, placed.square, out)?;
        writeln!(out)
    })
}

pub(crate) fn write_json(
    board: Board,
    placement: &[Placed],
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (number, placed) in placement.iter().enumerate() {
        write!(
            out,
            r#"{}{{"piece":"{}","square":["#,
            if number == 0 { "" } else { "," },
            placed.piece
        )?;
        write_square(board, placed.square, out)?;
        out.write_all(b"]}")?;
    }
    out.write_all(b"]")
}

fn write_square(board: Board, square: u32, out: &mut dyn Write) -> io::Result<()> {
    board.coordinates(square).enumerate().try_for_each(|(axis, coordinate)| {
        write!(out, "{}{coordinate}", if axis == 0 { "" } else { "," })
    })
}
