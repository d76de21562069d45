//! What surrounds a chart's curves: the title, the axes and the grid.

use super::ruler::{Ruler, Tick};
use super::text::{LINE, TEXT, lines, text, width_of};
use crate::draw::svg::{Escaped, INK, Svg};

pub(super) const WIDTH: f64 = 560.0;
const PLOT_HEIGHT: f64 = 300.0;
const RIGHT: f64 = WIDTH - 24.0;
const TITLE: f64 = 16.0;
const GRID: &str = "#e4e7eb";

pub(super) struct Frame {
    title: Vec<String>,
    x: Side,
    y: Side,
    left: f64,
    top: f64,
    /// The room for the names on the x axis, if they are too long to stand side by side.
    slant: Option<f64>,
}

struct Side {
    ruler: Ruler,
    ticks: Vec<Tick>,
    caption: Vec<String>,
}

impl Side {
    fn new((ruler, label): (Ruler, &str), length: f64) -> Self {
        let caption = match label.strip_suffix(')') {
            _ if !ruler.is_logarithmic => label.to_owned(),
            Some(with_unit) => format!("{with_unit}, log scale)"),
            None => format!("{label} (log scale)"),
        };
        Self { ticks: ruler.ticks(), caption: lines(&caption, length, TEXT), ruler }
    }

    /// The room that it takes as the y axis.
    fn width(&self) -> f64 {
        22.0 + LINE * self.caption.len() as f64 + self.widest_tick()
    }

    fn widest_tick(&self) -> f64 {
        let width = |tick: &Tick| width_of(&tick.text, TEXT) + tick.power.map_or(0.0, |_| 16.0);
        self.ticks.iter().map(width).fold(0.0, f64::max)
    }
}

impl Frame {
    pub(super) fn new(title: &str, x: (Ruler, &str), y: (Ruler, &str)) -> Self {
        let title = lines(title, WIDTH - 24.0, TITLE);
        let (x, y) = (Side::new(x, 0.7 * WIDTH), Side::new(y, PLOT_HEIGHT + 30.0));
        let left = y.width();
        let is_crowded = (x.widest_tick() + 4.0) * x.ticks.len() as f64 > RIGHT - left;
        let slant = is_crowded.then(|| x.widest_tick() * std::f64::consts::FRAC_1_SQRT_2);
        let (left, top) = (left.max(slant.unwrap_or(0.0)), 18.0 + 21.0 * title.len() as f64);
        Self { title, x, y, left, top, slant }
    }

    fn bottom(&self) -> f64 {
        self.top + PLOT_HEIGHT
    }

    pub(super) fn height(&self) -> f64 {
        self.bottom() + 36.0 + self.slant.unwrap_or(0.0) + LINE * self.x.caption.len() as f64
    }

    /// Where a point of the data is in the picture. One that is out of range goes to the edge.
    pub(super) fn place(&self, x: f64, y: f64) -> (f64, f64) {
        let across = self.left + self.x.ruler.share(x) * (RIGHT - self.left);
        (across, self.bottom() - self.y.ruler.share(y) * PLOT_HEIGHT)
    }

    /// How far apart the error bars of so many `curves` stand.
    pub(super) fn dodge(&self, curves: usize) -> f64 {
        let room = (RIGHT - self.left) / self.x.ticks.len().max(1) as f64 / (curves + 1) as f64;
        if self.x.ruler.has_names() { room.min(12.0) } else { (12.0 / curves as f64).min(3.0) }
    }

    pub(super) fn draw(&self, svg: &mut Svg, has_diagonal: bool) {
        let (left, top, bottom) = (self.left, self.top, self.bottom());
        for (row, line) in self.title.iter().enumerate() {
            svg.centred((WIDTH / 2.0, 18.0 + 21.0 * row as f64), TITLE, INK, line);
        }
        for tick in &self.x.ticks {
            let (x, _) = self.place(tick.value, 0.0);
            svg.add(format_args!(r#"<path d="M{x:.1} {top}V{bottom}" stroke="{GRID}"/>"#));
            match self.slant {
                Some(_) => label(svg, (x + 4.0, bottom + 14.0), "end", -45, tick),
                None => label(svg, (x, bottom + 19.0), "middle", 0, tick),
            }
        }
        for tick in &self.y.ticks {
            let (_, y) = self.place(0.0, tick.value);
            svg.add(format_args!(r#"<path d="M{left:.1} {y:.1}H{RIGHT}" stroke="{GRID}"/>"#));
            label(svg, (left - 6.0, y + 4.5), "end", 0, tick);
        }
        if has_diagonal {
            svg.add(format_args!(r#"<path d="M{left:.1} {bottom}L{RIGHT} {top}" stroke="gray"/>"#));
        }
        svg.add(format_args!(
            r#"<path d="M{left:.1} {top}V{bottom}H{RIGHT}" fill="none" stroke="{INK}"/>"#
        ));
        for (row, line) in self.x.caption.iter().rev().enumerate() {
            let middle = ((left + RIGHT) / 2.0, self.height() - 18.0 - LINE * row as f64);
            svg.centred(middle, TEXT, INK, line);
        }
        for (row, line) in self.y.caption.iter().enumerate() {
            let indent = left - self.y.width();
            let middle = (indent + 20.0 + LINE * row as f64, (top + bottom) / 2.0);
            text(svg, middle, "middle", -90, INK, Escaped(line));
        }
    }
}

fn label(svg: &mut Svg, at: (f64, f64), anchor: &str, degrees: i32, tick: &Tick) {
    let power = tick.power.map(|power| format!(r#"<tspan dy="-5" font-size="10">{power}</tspan>"#));
    let power = power.unwrap_or_default().replace(">-", ">−");
    text(svg, at, anchor, degrees, INK, format_args!("{}{power}", Escaped(&tick.text)));
}
