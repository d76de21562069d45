//! Charts as SVG, fit for print: each curve has a colour, a dash and a marker of its own.

mod curve;
mod frame;
mod heat;
mod legend;
mod pen;
mod ruler;
mod text;

pub(crate) use self::curve::{Curve, Point, Trace};
use self::frame::{Frame, WIDTH};
pub(crate) use self::heat::{HeatMap, Tile};
use self::legend::Legend;
use self::pen::{PENS, Pen};
use self::ruler::Ruler;
pub(crate) use self::ruler::Scale;
use super::svg::{Escaped, Svg};
use crate::human::{counted, listed};

pub(crate) const MOST_CURVES: usize = PENS.len();
const MOST_PAGES: usize = 12;
/// More bands than these blend into grey, and so do those of shares, which crowd at 1. They become error bars.
const MOST_BANDS: usize = 3;
/// A note names this many of the curves that are not drawn, and counts the rest.
const MOST_NAMED: usize = 24;

pub(crate) struct Chart {
    title: String,
    x: Axis,
    y: Axis,
    /// Whether the axes share their range, with a line where they are equal.
    has_diagonal: bool,
    curves: Vec<Curve>,
    /// Each reason not to draw a curve, with the labels of those that have it.
    omitted: Vec<(String, Vec<String>)>,
    notes: Vec<String>,
}

pub(crate) struct Axis {
    pub(crate) label: String,
    pub(crate) scale: Scale,
}

impl Axis {
    pub(crate) fn new(label: &str, scale: Scale) -> Self {
        Self { label: label.to_owned(), scale }
    }
}

impl Chart {
    pub(crate) fn new(title: &str, x: Axis, y: Axis) -> Self {
        let (title, curves, omitted, notes) = (title.to_owned(), vec![], vec![], vec![]);
        Self { title, x, y, has_diagonal: false, curves, omitted, notes }
    }

    pub(crate) fn with_diagonal(self) -> Self {
        Self { has_diagonal: true, ..self }
    }

    pub(crate) fn draw(&mut self, curve: Curve) {
        self.curves.push(curve);
    }

    /// Says under the chart why it lacks a curve.
    pub(crate) fn omit(&mut self, label: &str, reason: &str) {
        match self.omitted.iter_mut().find(|(known, _)| known == reason) {
            Some((_, labels)) => labels.push(label.to_owned()),
            None => self.omitted.push((reason.to_owned(), vec![label.to_owned()])),
        }
    }

    pub(crate) fn note(&mut self, note: &str) {
        if self.notes.iter().all(|known| known != note) {
            self.notes.push(note.to_owned());
        }
    }

    /// The pictures, with the curves shared evenly among as few as hold them. All have the same axes.
    pub(crate) fn pages(mut self) -> Vec<String> {
        let all = self.curves.len();
        for curve in self.curves.split_off(all.min(MOST_PAGES * MOST_CURVES)) {
            self.omit(&curve.label, "there is no room");
        }
        let Some((x, y)) = self.rulers() else { return Vec::new() };
        let is_clipped = |curve: &Curve| {
            let lowest = |point: &Point| point.band.map_or(point.y, |(low, _)| low);
            // Steps are meant to run down into the axis.
            let is_low = |point: &Point| curve.trace != Trace::Steps && !y.shows(lowest(point));
            curve.points.iter().any(|point| !x.shows(point.x) || is_low(point))
        };
        if self.curves.iter().any(is_clipped) {
            self.note("A logarithmic axis has no 0, which is drawn at its end.");
        }
        for (reason, labels) in std::mem::take(&mut self.omitted) {
            self.note(&format!("Not drawn, as {reason}: {}.", named(&labels)));
        }
        let (shown, pages) = (self.curves.len(), self.curves.len().div_ceil(MOST_CURVES));
        let page = |page: usize| {
            let [first, end] = [page, page + 1].map(|page| (page * shown).div_ceil(pages));
            let part = format!(" (curves {} to {end} of {all})", first + 1);
            let title = self.title.clone() + if pages > 1 { &part } else { "" };
            self.page(&title, &self.curves[first..end], x.clone(), y.clone())
        };
        (0..pages).map(page).collect()
    }

    fn rulers(&self) -> Option<(Ruler, Ruler)> {
        let (mut xs, mut ys) = (Vec::new(), Vec::new());
        for curve in &self.curves {
            for point in &curve.points {
                xs.push(point.x);
                ys.push(point.y);
                ys.extend(point.band.into_iter().flat_map(<[f64; 2]>::from));
            }
        }
        if self.has_diagonal {
            xs.append(&mut ys);
            ys.clone_from(&xs);
        }
        Ruler::new(&self.x.scale, &xs).zip(Ruler::new(&self.y.scale, &ys))
    }

    fn page(&self, title: &str, curves: &[Curve], x: Ruler, y: Ruler) -> String {
        let has_own_pens = self.curves.iter().all(|curve| curve.number < MOST_CURVES);
        let has_hues =
            self.curves.iter().all(|curve| curve.hue.is_some_and(|hue| hue < MOST_CURVES));
        let pen = |(place, curve): (usize, &Curve)| {
            let pen = PENS[if has_own_pens { curve.number } else { place }];
            curve.hue.filter(|_| has_hues).map_or(pen, |hue| pen.coloured_as(PENS[hue]))
        };
        let pens: Vec<Pen> = curves.iter().enumerate().map(pen).collect();
        let frame = Frame::new(title, (x, &self.x.label), (y, &self.y.label));
        let legend = Legend::new(curves, &pens, &self.notes);
        let description = format!("{title}: {} by {}", self.y.label, self.x.label);
        let mut svg = Svg::new(WIDTH, frame.height() + legend.height(), &description);
        frame.draw(&mut svg, self.has_diagonal);
        // A path has no points to put bars on.
        let has_bands = curves.len() <= if self.y.scale == Scale::Share { 1 } else { MOST_BANDS }
            || curves.iter().all(|curve| curve.trace == Trace::Path);
        for (curve, pen) in curves.iter().zip(&pens).filter(|_| has_bands) {
            pen.band(&mut svg, &frame, curve);
        }
        for (place, (curve, pen)) in curves.iter().zip(&pens).enumerate() {
            svg.add(format_args!("<g><title>{}</title>", Escaped(&curve.label)));
            // Error bars at the same x stand side by side.
            let has_bars = curve.points[0].band.is_some() && !(has_bands && curve.has_area());
            let shift =
                (place as f64 - (curves.len() - 1) as f64 / 2.0) * frame.dodge(curves.len());
            pen.curve(&mut svg, &frame, curve, has_bars.then_some(shift));
            svg.add(format_args!("</g>"));
        }
        legend.draw(&mut svg, frame.height());
        svg.finish()
    }
}

fn named(labels: &[String]) -> String {
    let (named, rest) = labels.split_at(labels.len().min(MOST_NAMED));
    let rest = (!rest.is_empty()).then(|| counted(rest.len(), "other"));
    listed(named.iter().map(|label| format!("“{label}”")).chain(rest), "and")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(curves: usize, label: impl Fn(usize) -> String) -> Vec<String> {
        let [x, y] = ["x", "y"].map(|label| Axis::new(label, Scale::Fitting));
        let mut chart = Chart::new("Title", x, y);
        for number in 0..curves {
            let points = vec![Point { x: 1.0, y: number as f64, ..Point::default() }];
            chart.draw(Curve {
                label: label(number),
                number,
                hue: None,
                trace: Trace::Line,
                points,
            });
        }
        chart.pages()
    }

    /// The lines of text that a reader sees.
    fn texts(svg: &str) -> Vec<String> {
        let document = roxmltree::Document::parse(svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        texts.filter_map(|node| Some(node.text()?.to_owned())).collect()
    }

    #[test]
    fn curves_are_shared_evenly_and_none_is_lost_in_silence() {
        let legends = |curves| {
            let count =
                |page: &String| texts(page).iter().filter(|text| text.starts_with('#')).count();
            pages(curves, |number| format!("#{number}")).iter().map(count).collect::<Vec<_>>()
        };
        assert_eq!([8, 9, 17].map(legends), [vec![8], vec![5, 4], vec![6, 6, 5]]);
        let last = texts(&pages(97, |number| format!("#{number}"))[11]).join(" ");
        assert!(last.contains("of 97") && last.contains("no room: “#96”"), "{last}");
    }

    #[test]
    fn a_long_label_is_wrapped_and_not_cut() {
        let label = "<repair> & noise ".repeat(20);
        let lines = texts(&pages(1, |_| label.clone())[0]);
        assert!(lines.join(" ").contains(label.trim()));
        assert!(lines.iter().all(|line| line.len() < 70));
    }
}
