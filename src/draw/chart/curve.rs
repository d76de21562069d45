//! The data of a chart.

pub(crate) struct Curve {
    pub(crate) label: String,
    /// It chooses the pen, so that a curve looks the same in every chart that has it.
    pub(crate) number: usize,
    /// If every curve has one, it chooses the colour, which the curves of one method then share.
    pub(crate) hue: Option<usize>,
    pub(crate) trace: Trace,
    /// At least one.
    pub(crate) points: Vec<Point>,
}

/// How a curve gets from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    Line,
    /// The same through many points, of which only the last is marked.
    Path,
    /// Level from the left edge, and then up or down at each point.
    Steps,
    Dots,
    /// Its one height holds for every x.
    Level,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// The lowest and the highest y of its range.
    pub(crate) band: Option<(f64, f64)>,
    /// The true value is higher. Such a point is hollow, and no line leads to it.
    pub(crate) is_bound: bool,
}

impl Curve {
    /// A path through at least one point, thinned to what a picture can show.
    pub(crate) fn path(number: usize, label: &str, points: Vec<(f64, f64)>) -> Self {
        const MOST_POINTS: usize = 1000;
        let kept = points.iter().step_by(points.len().div_ceil(MOST_POINTS)).chain(points.last());
        let points = kept.map(|&(x, y)| Point { x, y, ..Point::default() }).collect();
        Self { label: label.to_owned(), number, hue: None, trace: Trace::Path, points }
    }

    /// Whether its points' ranges can be joined into a band.
    pub(super) fn has_area(&self) -> bool {
        matches!(self.trace, Trace::Line | Trace::Path) && self.points.len() > 1
    }
}
