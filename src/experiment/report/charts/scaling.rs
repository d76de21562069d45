//! Charts along the grid's axis, with a curve for each series.

use crate::draw::chart::{Axis, Chart, Curve, Point, Scale, Trace};
use crate::experiment::report::layout::AxisKind;
use crate::experiment::report::summary::{Measured, Summary};

pub(super) fn success(summary: &Summary<'_>) -> Option<Chart> {
    summary.outcomes.iter().find(|outcomes| outcomes.solved < outcomes.runs)?;
    let y = Axis::new("share of runs solved", Scale::Share);
    along_the_axis(summary, "Runs solved, with 95% intervals", y, "", &|cell| {
        let rate = summary.outcomes[cell].success;
        Some(Point { y: rate.share, band: Some((rate.low, rate.high)), ..Point::default() })
    })
}

pub(super) fn medians(summary: &Summary<'_>, measured: &Measured) -> Option<Chart> {
    let (title, measure) = ("Median, with the 10th to 90th percentile", &measured.measure);
    along_the_axis(summary, title, summary.axis(measure), &measure.lack(), &|cell| {
        let figures = measured.cells[cell].as_ref()?;
        let [low, y, high] =
            [figures.p10, figures.median, figures.p90].map(|quantile| quantile.value.at_least());
        Some(Point {
            x: 0.0,
            y,
            band: Some((low, high)),
            is_bound: figures.median.value.exact().is_none(),
        })
    })
}

/// `point` gives all but the x for a cell, and `lack` says why it may give nothing.
fn along_the_axis(
    summary: &Summary<'_>,
    title: &str,
    y: Axis,
    lack: &str,
    point: &dyn Fn(usize) -> Option<Point>,
) -> Option<Chart> {
    let (layout, axis) = (&summary.layout, summary.layout.axis.as_ref()?);
    let (scale, joined) = match &axis.kind {
        AxisKind::Names(names) => (Scale::Names(names.clone()), Trace::Dots),
        _ => (Scale::Fitting, Trace::Line),
    };
    let caption = summary.manifest.analysis.caption(&axis.key, &axis.label, None);
    let mut chart = Chart::new(title, Axis::new(&caption, scale), y);
    let mut all_x = layout.series.iter().flat_map(|series| &series.cells).filter_map(|&(_, x)| x);
    let first_x = all_x.next()?;
    for (number, series) in layout.series.iter().enumerate() {
        let placed = |&(cell, x): &(usize, Option<f64>)| {
            Some(Point { x: x.unwrap_or(first_x), ..point(cell)? })
        };
        let points: Vec<_> = series.cells.iter().filter_map(placed).collect();
        let has_x = series.cells[0].1.is_some();
        if points.is_empty() {
            chart.omit(&series.label, lack);
        } else if !has_x && axis.kind == AxisKind::Size {
            chart.omit(&series.label, &format!("the instance has no {}", axis.label));
        } else {
            let lacking = series.cells.iter().filter(|&&(cell, _)| point(cell).is_none());
            lacking.for_each(|&(cell, _)| chart.omit(&layout.labels[cell], lack));
            if points.iter().any(|point| point.is_bound) {
                chart.note("Hollow: only a lower bound, since too few runs finished.");
            }
            let (label, trace) = match has_x {
                true => (series.label.clone(), joined),
                false => (format!("{} (has no {})", series.label, axis.label), Trace::Level),
            };
            let cells: Vec<_> = series.cells.iter().map(|&(cell, _)| cell).collect();
            chart.draw(Curve { label, number, hue: layout.solver(&cells), trace, points });
        }
    }
    Some(chart)
}
