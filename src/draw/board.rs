//! A chessboard with pieces on it.

use std::collections::HashMap;

use console::{Color, Style};

use super::svg::{INK, PALETTE, RUST, Svg};
use crate::problems::queens::{LARGEST_SHOWN, Square};
use crate::search::story::Prospects;

/// The most squares a side that a picture draws one by one.
pub(crate) const LARGEST_PICTURE: u32 = LARGEST_SHOWN;
pub(crate) const QUEEN: char = '♛';
/// A crown in a unit square, so that a queen needs no chess font.
const CROWN: &str = "M.2 .84h.6v-.08H.2zM.24 .72h.52L.88 .3 .68 .52 .64 .22 .56 .48 .5 .16 .44 .48 .36 .22 .32 .52 .12 .3z";
const CROSS: &str = "M.38 .38l.24 .24m0-.24l-.24 .24";
const MARGIN: f64 = 28.0;
const LIGHT: &str = "#f0d9b5";
const BLOCKED: &str = "#8c959f";
const DARK: &str = "#c9a074";

/// What stands out about a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Placed,
    /// Part of the question and not of the answer.
    Given,
    /// In conflict with another piece.
    Attacked,
    /// No piece, but a square that none may have. A picture shades it.
    Blocked,
    /// No piece, but a square that the pieces so far leave no use for.
    RuledOut,
}

/// One character on a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) square: Square,
    pub(crate) glyph: char,
    pub(crate) role: Role,
}

/// Row 1 is at the top.
pub(crate) struct Chessboard {
    pub(crate) n: u32,
    pub(crate) marks: Vec<Mark>,
}

fn is_light(square: Square) -> bool {
    (square.row + square.column).is_multiple_of(2)
}

impl Chessboard {
    /// The characters that a line of [`text`](Self::text) takes for a board of size `n`.
    pub(crate) fn text_width(n: u32) -> usize {
        2 * n as usize + 4
    }

    /// The board for a terminal, in colour where that is allowed.
    pub(crate) fn text(&self) -> String {
        self.text_with(None)
    }

    /// The same with the conflicts on each square of one row. A `+` stands for over 9.
    pub(crate) fn text_with(&self, prospects: Option<&Prospects>) -> String {
        let marks: HashMap<Square, &Mark> =
            self.marks.iter().map(|mark| (mark.square, mark)).collect();
        let empty = if console::colors_enabled() { ' ' } else { '·' };
        let mut text = String::new();
        for row in 0..self.n {
            text += &format!("{:>3} ", row + 1);
            let conflicts = prospects.filter(|it| it.row == row).map(|it| &it.conflicts);
            for square in (0..self.n).map(|column| Square { row, column }) {
                let mark = marks.get(&square);
                let ink = match mark.map(|mark| mark.role) {
                    Some(Role::Given) => 19,
                    Some(Role::Attacked) => 160,
                    Some(Role::Blocked) => 242,
                    _ => 16,
                };
                let style = Style::new()
                    .fg(Color::Color256(ink))
                    .bg(Color::Color256(if is_light(square) { 223 } else { 180 }));
                let digit = |own: u64| char::from_digit(own.min(10) as u32, 10).unwrap_or('+');
                let bare = conflicts.map_or(empty, |all| digit(all[square.column as usize]));
                text += &style
                    .apply_to(format!("{} ", mark.map_or(bare, |mark| mark.glyph)))
                    .to_string();
            }
            text += if conflicts.is_some() { " ◂ conflicts" } else { "" };
            text.push('\n');
        }
        text
    }

    /// The side of a square in a picture.
    pub(super) fn cell(&self) -> f64 {
        (768.0 / f64::from(self.n)).clamp(8.0, 56.0).floor()
    }

    pub(super) fn middle(&self, Square { row, column }: Square) -> (f64, f64) {
        let middle = |index: u32| MARGIN + self.cell() * (f64::from(index) + 0.5);
        (middle(column), middle(row))
    }

    /// The width and height of what [`paint`](Self::paint) draws.
    pub(crate) fn picture_side(&self) -> f64 {
        self.cell() * f64::from(self.n) + 2.0 * MARGIN
    }

    pub(crate) fn picture(&self, title: &str) -> String {
        let mut svg = Svg::new(self.picture_side(), self.picture_side(), title);
        self.paint(&mut svg);
        svg.finish()
    }

    pub(crate) fn paint(&self, svg: &mut Svg) {
        let cell = self.cell();
        let side = cell * f64::from(self.n);
        let edge = |index: u32| MARGIN + cell * f64::from(index);
        // A page finds the squares by their class, to take clicks on them.
        svg.add(format_args!(
            r#"<rect class="squares" x="{MARGIN}" y="{MARGIN}" width="{side}" height="{side}" fill="{LIGHT}"/>"#
        ));
        for row in 0..self.n {
            // A dashed line as thick as a row is that row's dark squares.
            let (y, offset) = (edge(row) + cell / 2.0, cell * f64::from(1 - row % 2));
            svg.add(format_args!(
                r#"<path d="M{MARGIN} {y}h{side}" stroke="{DARK}" stroke-width="{cell}" stroke-dasharray="{cell}" stroke-dashoffset="{offset}"/>"#
            ));
        }
        let every = if cell >= 20.0 { 1 } else { 5 };
        svg.add(format_args!(r#"<g class="margin">"#));
        for number in (every..=self.n).step_by(every as usize) {
            let middle = edge(number) - cell / 2.0;
            svg.centred((middle, MARGIN / 2.0), 11.0, INK, &number.to_string());
            svg.centred((MARGIN / 2.0, middle), 11.0, INK, &number.to_string());
        }
        svg.add(format_args!("</g>"));
        for mark in &self.marks {
            mark.draw(svg, (edge(mark.square.column), edge(mark.square.row)), cell);
        }
    }
}

impl Mark {
    fn draw(&self, svg: &mut Svg, (x, y): (f64, f64), cell: f64) {
        let fill = match self.role {
            Role::Placed => INK,
            Role::Given => PALETTE[0],
            Role::Attacked => RUST,
            Role::Blocked => return svg.rect((x, y), (cell, cell), BLOCKED),
            Role::RuledOut => {
                return svg.add(format_args!(
                    r#"<path transform="translate({x} {y}) scale({cell})" d="{CROSS}" stroke="{INK}" stroke-width=".045" opacity=".5"/>"#
                ));
            }
        };
        if self.glyph == QUEEN {
            svg.add(format_args!(
                r#"<path transform="translate({x} {y}) scale({cell})" d="{CROWN}" fill="{fill}"/>"#
            ));
        } else {
            svg.centred(
                (x + cell / 2.0, y + cell / 2.0),
                0.8 * cell,
                fill,
                &self.glyph.to_string(),
            );
        }
    }
}
