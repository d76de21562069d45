//! What stands under a chart: the curves' names and the notes, wrapped to its width.

use std::fmt::Display;

use console::measure_text_width;

use super::Curve;
use super::frame::WIDTH;
use super::pen::Pen;
use crate::draw::svg::{Escaped, INK, Svg};
use crate::human::printable;

pub(super) const TEXT: f64 = 13.0;
const LINE: f64 = 18.0;
const MARGIN: f64 = 16.0;
/// The room for a piece of the curve before its name.
const SAMPLE: f64 = 46.0;
const NOTE_INK: &str = "#59636e";

pub(super) struct Legend<'a> {
    entries: Vec<(&'a Curve, Pen, Vec<String>)>,
    columns: usize,
    notes: Vec<String>,
}

impl<'a> Legend<'a> {
    pub(super) fn new(curves: &'a [Curve], pens: &[Pen], notes: &[String]) -> Self {
        let room = WIDTH - 2.0 * MARGIN;
        let named = curves.iter().zip(pens).filter(|(curve, _)| !curve.label.is_empty());
        let entries =
            named.map(|(curve, &pen)| (curve, pen, lines(&curve.label, room - SAMPLE, TEXT)));
        let is_short =
            |curve: &Curve| lines(&curve.label, room / 2.0 - SAMPLE - 8.0, TEXT).len() == 1;
        Self {
            entries: entries.collect(),
            columns: if curves.iter().all(is_short) { 2 } else { 1 },
            notes: notes.iter().flat_map(|note| lines(note, room, TEXT)).collect(),
        }
    }

    fn rows(&self) -> usize {
        self.entries.iter().map(|(_, _, lines)| lines.len()).sum::<usize>().div_ceil(self.columns)
    }

    pub(super) fn height(&self) -> f64 {
        LINE * (self.rows() + self.notes.len()) as f64 + 10.0
    }

    pub(super) fn draw(&self, svg: &mut Svg, top: f64) {
        let (rows, mut place) = (self.rows(), 0);
        for (curve, pen, lines) in &self.entries {
            let left = MARGIN + (place / rows) as f64 * (WIDTH / 2.0 - MARGIN);
            let baseline = |place: usize| top + 12.0 + LINE * (place % rows) as f64;
            pen.sample(svg, (left, baseline(place) - 4.5), SAMPLE - 8.0, curve.trace);
            for line in lines {
                text(svg, (left + SAMPLE, baseline(place)), "start", 0, INK, Escaped(line));
                place += 1;
            }
        }
        for (row, line) in (rows..).zip(&self.notes) {
            let baseline = top + 16.0 + LINE * row as f64;
            text(svg, (MARGIN, baseline), "start", 0, NOTE_INK, Escaped(line));
        }
    }
}

/// One line of `markup`, turned about its anchor.
pub(super) fn text(
    svg: &mut Svg,
    (x, y): (f64, f64),
    anchor: &str,
    degrees: i32,
    ink: &str,
    markup: impl Display,
) {
    let turn = format!(r#" transform="rotate({degrees} {x:.1} {y:.1})""#);
    let turn = if degrees == 0 { "" } else { &turn };
    svg.add(format_args!(
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{TEXT}" fill="{ink}" text-anchor="{anchor}"{turn}>{markup}</text>"#
    ));
}

/// The reader's font is unknown, so this allows for a wide one.
pub(super) fn width_of(text: &str, size: f64) -> f64 {
    let wide =
        text.chars().filter(|&letter| letter.is_uppercase() || "mw".contains(letter)).count();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    size * (0.53 * measure_text_width(text) as f64 + 0.25 * wide as f64 + 0.1 * digits as f64)
}

/// A user's text, broken between words into lines of at most `width`.
pub(super) fn lines(text: &str, width: f64, size: f64) -> Vec<String> {
    let text = printable(text).replace(['\n', '\t'], " ");
    let columns = measure_text_width(&text) as f64 * width / width_of(&text, size).max(1.0);
    let options = textwrap::Options::new((columns as usize).max(1))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).into_iter().map(String::from).collect()
}
