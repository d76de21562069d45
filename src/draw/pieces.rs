//! A placement on a terminal and as a picture. More than two dimensions show as layers.

use super::board::{Chessboard, LARGEST_PICTURE, Mark, Role};
use super::svg::{INK, Svg};
use crate::human::counted;
use crate::problems::pieces::{Board, Placed};
use crate::problems::queens::Square;

/// The most squares that are drawn on a terminal, and the most pieces that are listed there.
const MOST_DRAWN: u32 = 48 * 48;
const MOST_LISTED: usize = 500;
pub(crate) const MOST_PICTURED: u32 = LARGEST_PICTURE * LARGEST_PICTURE;

/// The squares that share all coordinates after the row and the column.
struct Layer {
    /// Empty in two dimensions.
    caption: String,
    board: Chessboard,
}

fn layers(board: Board, placement: &[Placed]) -> Vec<Layer> {
    let count = board.squares() / (board.n * board.n);
    let layer = |number| {
        let rest = board.coordinates(number).skip(2).map(|coordinate| coordinate.to_string());
        let rest = rest.collect::<Vec<_>>().join(",");
        let caption = if rest.is_empty() { rest } else { format!("layer {rest}") };
        Layer { caption, board: Chessboard { n: board.n, marks: Vec::new() } }
    };
    let mut layers: Vec<Layer> = (0..count).map(layer).collect();
    for placed in placement {
        let within = placed.square / count;
        let square = Square { row: within / board.n, column: within % board.n };
        let mark = Mark { square, glyph: placed.piece.glyph, role: Role::Placed };
        layers[(placed.square % count) as usize].board.marks.push(mark);
    }
    layers
}

/// As many layers side by side as fit in `width`, if the board is small enough to draw.
pub(crate) fn drawing(board: Board, placement: &[Placed], width: usize) -> Option<String> {
    let each = Chessboard::text_width(board.n);
    let each = if board.dimensions == 2 { each } else { each.max(2 * board.dimensions + 8) };
    if board.squares() > MOST_DRAWN || each > width {
        return None;
    }
    let mut text = String::new();
    for band in layers(board, placement).chunks(width / each) {
        let captioned = |layer: &Layer| match layer.caption.as_str() {
            "" => layer.board.text(),
            caption => format!("    {caption}\n{}", layer.board.text()),
        };
        let drawings: Vec<String> = band.iter().map(captioned).collect();
        for line in 0..drawings[0].lines().count() {
            for part in drawings.iter().filter_map(|drawing| drawing.lines().nth(line)) {
                text += &console::pad_str(part, each, console::Alignment::Left, None);
            }
            text.push('\n');
        }
    }
    Some(text)
}

/// Stands in for a list too long for a terminal.
pub(crate) fn summary(placement: &[Placed]) -> Option<String> {
    (placement.len() > MOST_LISTED)
        .then(|| format!("{}; save them with -o FILE\n", counted(placement.len(), "piece")))
}

pub(crate) fn picture(board: Board, placement: &[Placed], title: &str) -> String {
    const CAPTION: f64 = 24.0;
    const WIDTH: f64 = 1200.0;
    let layers = layers(board, placement);
    if board.dimensions == 2 {
        return layers[0].board.picture(title);
    }
    let across = (layers.len() - 1).isqrt() + 1;
    let natural = layers[0].board.picture_side();
    let side = natural.min(WIDTH / across as f64).max(natural / 4.0).floor();
    let down = layers.len().div_ceil(across);
    let mut svg = Svg::new(side * across as f64, (side + CAPTION) * down as f64, title);
    for (number, layer) in layers.iter().enumerate() {
        let (x, y) = (side * (number % across) as f64, (side + CAPTION) * (number / across) as f64);
        svg.centred((x + side / 2.0, y + 0.6 * CAPTION), 14.0, INK, &layer.caption);
        svg.add(format_args!(
            r#"<g transform="translate({x} {}) scale({:.4})">"#,
            y + CAPTION,
            side / natural
        ));
        layer.board.paint(&mut svg);
        svg.add(format_args!("</g>"));
    }
    svg.finish()
}
