//! How one curve is drawn. Its dash and its marker tell it apart where colour cannot.

use super::curve::{Curve, Point, Trace};
use super::frame::Frame;
use crate::draw::svg::{PALETTE, Svg};

#[derive(Clone, Copy)]
pub(super) struct Pen {
    colour: &'static str,
    dashes: &'static str,
    /// A path around the origin.
    marker: &'static str,
}

/// It stands in for the palette's yellow, which is faint on white. It is from Paul Tol's muted scheme.
const WINE: &str = "#882255";

pub(super) const PENS: [Pen; 8] = [
    Pen { colour: PALETTE[0], dashes: "none", marker: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z" },
    Pen { colour: PALETTE[3], dashes: "7 3", marker: "m-3.5-3.5h7v7h-7z" },
    Pen { colour: PALETTE[2], dashes: "2 2.5", marker: "m0-5l4.6 8h-9.2z" },
    Pen { colour: PALETTE[4], dashes: "8 2.5 2 2.5", marker: "m0-5l4.5 5l-4.5 5l-4.5-5z" },
    Pen { colour: PALETTE[1], dashes: "none", marker: "m0 5l4.6-8h-9.2z" },
    Pen {
        colour: PALETTE[7],
        dashes: "4 3",
        marker: "m-1.3-4.5h2.6v3.2h3.2v2.6h-3.2v3.2h-2.6v-3.2h-3.2v-2.6h3.2z",
    },
    Pen { colour: PALETTE[5], dashes: "12 3", marker: "m5 0l-8 4.6v-9.2z" },
    Pen { colour: WINE, dashes: "6 2 2 2 2 2", marker: "m-5 0l8 4.6v-9.2z" },
];

impl Pen {
    pub(super) fn coloured_as(self, other: Self) -> Self {
        Self { colour: other.colour, ..self }
    }

    /// The area between the ends of the points' ranges.
    pub(super) fn band(self, svg: &mut Svg, frame: &Frame, curve: &Curve) {
        let ends = curve.points.iter().filter_map(|point| Some((point.x, point.band?)));
        let lows = ends.clone().map(|(x, (low, _))| frame.place(x, low));
        let outline: Vec<_> =
            lows.chain(ends.rev().map(|(x, (_, high))| frame.place(x, high))).collect();
        if curve.has_area() && !outline.is_empty() {
            let (path, colour) = (path(&outline), self.colour);
            svg.add(format_args!(
                r#"<path d="{path}z" fill="{colour}" fill-opacity="0.18" stroke="{colour}" stroke-width="0.6"/>"#
            ));
        }
    }

    /// With a `shift` to the side, the points' ranges are drawn as error bars.
    pub(super) fn curve(self, svg: &mut Svg, frame: &Frame, curve: &Curve, shift: Option<f64>) {
        let place = |x, y| {
            let (x, y) = frame.place(x, y);
            (x + shift.unwrap_or(0.0), y)
        };
        let (points, at) = (&curve.points[..], |point: &Point| place(point.x, point.y));
        let level = |x| frame.place(x, points[0].y);
        let marked = match curve.trace {
            Trace::Line => {
                for known in points.split(|point| point.is_bound).filter(|known| known.len() > 1) {
                    self.line(svg, &known.iter().map(at).collect::<Vec<_>>());
                }
                points
            }
            Trace::Path => {
                self.line(svg, &points.iter().map(at).collect::<Vec<_>>());
                &points[points.len() - 1..]
            }
            Trace::Steps => {
                let corners =
                    points.windows(2).flat_map(|pair| [place(pair[1].x, pair[0].y), at(&pair[1])]);
                let start = [level(f64::MIN), at(&points[0])];
                self.line(svg, &start.into_iter().chain(corners).collect::<Vec<_>>());
                &points[points.len() - 1..]
            }
            Trace::Level => {
                self.line(svg, &[f64::MIN, f64::MAX].map(level));
                points
            }
            Trace::Dots => points,
        };
        for point in marked {
            if let Some((low, high)) = point.band.filter(|_| shift.is_some()) {
                let ((x, low), (_, high)) = (place(point.x, low), place(point.x, high));
                svg.add(format_args!(
                    r#"<path d="M{x:.1} {low:.1}h2h-4h2V{high:.1}h2h-4" fill="none" stroke="{}"/>"#,
                    self.colour
                ));
            }
            self.mark(svg, at(point), point.is_bound, marked.len());
        }
    }

    /// A piece of the curve, for the legend.
    pub(super) fn sample(self, svg: &mut Svg, (left, y): (f64, f64), length: f64, trace: Trace) {
        if trace != Trace::Dots {
            self.line(svg, &[(left, y), (left + length, y)]);
        }
        self.mark(svg, (left + length / 2.0, y), false, 1);
    }

    fn line(self, svg: &mut Svg, corners: &[(f64, f64)]) {
        let Self { colour, dashes, .. } = self;
        svg.add(format_args!(
            r#"<path d="{}" fill="none" stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}"/>"#,
            path(corners)
        ));
    }

    /// One of a `crowd` of markers, which are smaller and let each other through if they are many.
    fn mark(self, svg: &mut Svg, (x, y): (f64, f64), is_hollow: bool, crowd: usize) {
        let Self { colour, marker, .. } = self;
        let fill = if is_hollow { "white" } else { colour };
        let (scale, opacity) = if crowd > 40 { (0.55, 0.55) } else { (0.85, 1.0) };
        svg.add(format_args!(
            r#"<path d="M0 0{marker}" transform="translate({x:.1} {y:.1})scale({scale})" fill="{fill}" stroke="{colour}" stroke-width="1.3" opacity="{opacity}"/>"#
        ));
    }
}

fn path(corners: &[(f64, f64)]) -> String {
    let mut pairs: Vec<String> = corners.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    pairs.dedup();
    format!("M{}", pairs.join(" "))
}
