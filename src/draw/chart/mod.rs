//! Line charts as SVG, drawn by plotters.

mod ruler;

use plotters::coord::Shift;
use plotters::prelude::*;

use self::ruler::Ruler;
pub(crate) use self::ruler::Scale;
use super::svg::{Escaped, INK, PALETTE};
use crate::human::printable;

/// One for each colour of the palette but yellow, which is faint on white.
pub(crate) const MOST_CURVES: usize = 7;
const YELLOW: &str = "#f0e442";
const WIDTH: u32 = 520;
const PLOT_HEIGHT: u32 = 380;
const LEGEND_LINE: u32 = 20;
const LONGEST_LABEL: usize = 60;

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) curves: Vec<Curve>,
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    label: String,
    scale: Scale,
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub(crate) label: String,
    pub(crate) points: Vec<(f64, f64)>,
    /// One for each point, or none.
    pub(crate) bands: Vec<Band>,
    pub(crate) interpolation: Interpolation,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// How a curve gets from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpolation {
    /// By a straight line, with a dot on each point.
    Linear,
    /// Level, and then up or down.
    Step,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Axis {
    pub(crate) fn new(label: &str, scale: Scale) -> Self {
        Self { label: label.to_owned(), scale }
    }

    fn caption(&self, ruler: &Ruler) -> String {
        short(&self.label) + if ruler.is_logarithmic { " (log scale)" } else { "" }
    }
}

impl Chart {
    /// The picture, unless there is nothing that its axes can show.
    pub(crate) fn svg(&self) -> Option<String> {
        let (xs, mut ys): (Vec<f64>, Vec<f64>) =
            self.curves.iter().flat_map(|curve| curve.points.iter().copied()).unzip();
        ys.extend(
            self.curves
                .iter()
                .flat_map(|curve| &curve.bands)
                .flat_map(|band| [band.low, band.high]),
        );
        let (x, y) = (Ruler::new(self.x.scale, &xs)?, Ruler::new(self.y.scale, &ys)?);
        let named = self.curves.iter().filter(|curve| !curve.label.is_empty()).count();
        let mut svg = String::new();
        {
            let size = (WIDTH, PLOT_HEIGHT + LEGEND_LINE * named as u32 + 6);
            let whole = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            let (plot, legend) = whole.split_vertically(PLOT_HEIGHT);
            whole.fill(&WHITE).and(self.plot(&plot, x, y)).and(self.legend(&legend)).ok()?;
            whole.present().ok()?;
        }
        let title = format!("{}: {} by {}", self.title, self.y.label, self.x.label);
        Some(svg.replacen('>', &format!(" role=\"img\">\n<title>{}</title>", Escaped(&title)), 1))
    }

    fn plot(&self, area: &Area<'_>, x: Ruler, y: Ruler) -> Drawn {
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, font(19))
            .margin(8)
            .margin_right(22)
            .x_label_area_size(46)
            .y_label_area_size(76)
            .build_cartesian_2d(x.clone(), y.clone())?;
        chart
            .configure_mesh()
            .x_desc(self.x.caption(&x))
            .y_desc(self.y.caption(&y))
            .bold_line_style(BLACK.mix(0.08))
            .label_style(font(16))
            .axis_desc_style(font(17))
            .draw()?;
        for (curve, colour) in self.curves.iter().zip(colours()) {
            let edge = |side: fn(&Band) -> f64| {
                curve.points.iter().zip(&curve.bands).map(move |(&(x, _), band)| (x, side(band)))
            };
            let outline: Vec<_> =
                edge(|band| band.low).chain(edge(|band| band.high).rev()).collect();
            chart.draw_series(
                (!outline.is_empty()).then(|| Polygon::new(outline, colour.mix(0.14))),
            )?;
        }
        for (curve, colour) in self.curves.iter().zip(colours()) {
            chart.draw_series([PathElement::new(curve.path(), colour.stroke_width(2))])?;
            let dots = curve.points.iter().filter(|_| curve.interpolation == Interpolation::Linear);
            let dots = dots.filter(|&&(_, height)| y.shows(height));
            chart.draw_series(dots.map(|&point| Circle::new(point, 3, colour.filled())))?;
        }
        Ok(())
    }

    fn legend(&self, area: &Area<'_>) -> Drawn {
        let named = self.curves.iter().zip(colours()).filter(|(curve, _)| !curve.label.is_empty());
        for (top, (curve, colour)) in (0..).step_by(LEGEND_LINE as usize).zip(named) {
            area.draw(&PathElement::new([(30, top + 8), (56, top + 8)], colour.stroke_width(3)))?;
            area.draw_text(&short(&curve.label), &font(16), (64, top + 2))?;
        }
        Ok(())
    }
}

impl Curve {
    fn path(&self) -> Vec<(f64, f64)> {
        let corners = self.points.windows(2).flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
        match self.interpolation {
            Interpolation::Linear => self.points.clone(),
            Interpolation::Step => self.points.iter().copied().take(1).chain(corners).collect(),
        }
    }
}

fn colours() -> impl Iterator<Item = RGBColor> {
    PALETTE.into_iter().filter(|&colour| colour != YELLOW).map(rgb)
}

fn rgb(hex: &str) -> RGBColor {
    let [_, red, green, blue] = u32::from_str_radix(&hex[1..], 16).unwrap_or(0).to_be_bytes();
    RGBColor(red, green, blue)
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&rgb(INK))
}

/// A user's text that fits on a line. The back end escapes markup, but not what XML forbids.
fn short(label: &str) -> String {
    let text = printable(label).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
