//! Charts of the share of runs that end within a cost.

use std::collections::BTreeSet;

use crate::draw::chart::{Axis, Chart, Curve, MOST_CURVES, Point, Scale, Trace};
use crate::experiment::report::layout::{Solver, common_instances};
use crate::experiment::report::summary::{Measured, Statistics, Summary};
use crate::experiment::stats::Cost;
use crate::human::counted;

/// A curve is drawn from about this many runs, and from its whole tail.
const MOST_STEPS: usize = 200;
pub(super) const UNSHARED: &str =
    "The curves share few instances or none, so each is over its own.";

/// The cactus plot of solver competitions: each solver's runs on all instances together.
pub(super) fn solved(summary: &Summary<'_>, measured: &Measured) -> Option<Chart> {
    let (measure, solvers) = (&measured.measure, &summary.layout.solvers);
    let is_measured =
        |solver: &&Solver| solver.cells.values().any(|&cell| measured.cells[cell].is_some());
    let drawn = || solvers.iter().filter(is_measured);
    // With one instance each, it would repeat the run-length distribution.
    drawn().find(|solver| measure.is_cost() && solver.cells.len() > 1)?;
    let y = Axis::new("share of runs solved or refuted", Scale::Share);
    let mut chart = Chart::new("Runs solved within a cost", summary.axis(measure), y);
    let shared = shared_instances(&drawn().collect::<Vec<_>>());
    let all: BTreeSet<_> = drawn().flat_map(|solver| solver.cells.keys()).collect();
    let all_named = counted(all.len(), "instance");
    chart.note(&match shared.as_ref().map(Vec::len) {
        None => UNSHARED.to_owned(),
        Some(count) if count == all.len() => format!("Over all {all_named}."),
        Some(count) => format!("Over the {count} of {all_named} that all curves share."),
    });
    for (number, solver) in solvers.iter().enumerate() {
        let cells = solver.cells.iter().filter(|(instance, _)| {
            shared.as_ref().is_none_or(|shared| shared.binary_search(instance).is_ok())
        });
        let (mut costs, mut lacking) = (Vec::<Cost>::new(), Vec::new());
        for (_, &cell) in cells {
            match &measured.cells[cell] {
                Some(figures) => costs.extend(&figures.costs),
                None => lacking.push(&summary.layout.labels[cell]),
            }
        }
        let Some(end) = costs.iter().map(|cost| cost.at_least()).reduce(f64::max) else {
            chart.omit(&solver.label, &measure.lack());
            continue;
        };
        lacking.iter().for_each(|label| chart.omit(label, &measure.lack()));
        let mut finished: Vec<f64> = costs.iter().filter_map(|cost| cost.exact()).collect();
        finished.sort_unstable_by(f64::total_cmp);
        let points = staircase(&finished, costs.len(), Some(end));
        chart.draw(Curve {
            label: solver.label.clone(),
            number,
            hue: None,
            trace: Trace::Steps,
            points,
        });
    }
    Some(chart)
}

/// The instances that all have, so that one which also tries harder ones does not look the worse
/// for it; `None` if that would cost most solvers most of theirs.
pub(super) fn shared_instances(solvers: &[&Solver]) -> Option<Vec<usize>> {
    let shared = common_instances(solvers);
    let losers = solvers.iter().filter(|solver| solver.cells.len() > 2 * shared.len());
    (2 * losers.count() <= solvers.len()).then_some(shared)
}

pub(super) fn finished(summary: &Summary<'_>, measured: &Measured) -> Chart {
    let (title, y) = match measured.measure.is_cost() {
        true => ("Run-length distribution", "share of runs finished"),
        false => ("Distribution", "share of runs"),
    };
    let chart = Chart::new(title, summary.axis(&measured.measure), Axis::new(y, Scale::Share));
    by_cell(chart, summary, measured, |share| share)
}

pub(super) fn survival(summary: &Summary<'_>, measured: &Measured) -> Option<Chart> {
    let varies = |figures: &&Statistics| figures.costs.iter().any(|&cost| cost != figures.costs[0]);
    measured.cells.iter().flatten().find(varies).filter(|_| measured.measure.is_cost())?;
    let chart = Chart::new(
        "Survival: a straight line is a heavy tail",
        Axis::new(&summary.caption(&measured.measure), Scale::Logarithmic),
        Axis::new("share of runs not yet finished", Scale::Logarithmic),
    );
    Some(by_cell(chart, summary, measured, |share| 1.0 - share))
}

/// A curve for each cell or, where they are too many, for the last of each series whose median is known.
fn by_cell(
    mut chart: Chart,
    summary: &Summary<'_>,
    measured: &Measured,
    height: fn(f64) -> f64,
) -> Chart {
    let (layout, mut drawn) = (&summary.layout, 0);
    let has_room = measured.cells.iter().flatten().count() <= MOST_CURVES;
    for (place, series) in layout.series.iter().enumerate() {
        let cells = series
            .cells
            .iter()
            .filter_map(|&(cell, _)| Some((cell, measured.cells[cell].as_ref()?)));
        let mut cells: Vec<_> = cells.collect();
        if cells.is_empty() {
            chart.omit(&series.label, &measured.measure.lack());
        } else if !has_room && cells.len() > 1 {
            let last =
                cells.iter().rposition(|(_, figures)| figures.median.value.exact().is_some());
            cells = vec![cells[last.unwrap_or(0)]];
            chart.note("Each series is drawn at its last cell whose median is known.");
        }
        for (cell, Statistics { sample, .. }) in cells {
            // Beyond the first cut run the share is unknown.
            let mut points =
                staircase(&sample.known().collect::<Vec<_>>(), sample.runs(), sample.first_cut());
            points.iter_mut().for_each(|point| point.y = height(point.y));
            let (label, number) =
                (layout.labels[cell].clone(), if has_room { drawn } else { place });
            chart.draw(Curve {
                label,
                number,
                hue: layout.solver(&[cell]),
                trace: Trace::Steps,
                points,
            });
            drawn += 1;
        }
    }
    chart
}

/// Each of the ascending `costs` with the share of all `runs` that finished within it, up to `end`.
pub(super) fn staircase(costs: &[f64], runs: usize, end: Option<f64>) -> Vec<Point> {
    let step =
        |x, finished: usize| Point { x, y: finished as f64 / runs as f64, ..Point::default() };
    let mut steps: Vec<_> = costs.first().map(|&first| step(first, 0)).into_iter().collect();
    let mut next = 1;
    for (finished, &cost) in (1..).zip(costs) {
        if finished == next || finished == costs.len() {
            steps.push(step(cost, finished));
            next += (runs / MOST_STEPS).min((runs - finished) / 20).max(1);
        }
    }
    steps.extend(end.map(|end| step(end, costs.len())));
    steps
}
