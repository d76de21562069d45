//! What stands under a chart: the curves' names and the notes, wrapped to its width.

use super::curve::Curve;
use super::frame::WIDTH;
use super::pen::Pen;
use super::text::{LINE, TEXT, lines, text};
use crate::draw::svg::{Escaped, INK, Svg};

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
