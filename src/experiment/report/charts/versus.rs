//! One solver against the others, with a point for each instance.

use std::collections::BTreeSet;

use crate::draw::chart::{Axis, Chart, Curve, Point, Scale, Trace};
use crate::experiment::report::comparisons::Meeting;
use crate::experiment::report::summary::{Measured, Summary};
use crate::experiment::stats::Cost;

/// Beyond about this many points a curve, they are thinned evenly.
const MOST_POINTS: usize = 600;
const MOST_CHARTS: usize = 8;

/// A chart for each solver that is the first rival of another.
pub(super) fn scatters(summary: &Summary<'_>, measured: &Measured) -> Vec<Chart> {
    let by_solver = measured.comparisons.chunk_by(|a, b| a.solver == b.solver);
    let firsts: BTreeSet<usize> = by_solver.map(|rivals| rivals[0].against).collect();
    firsts.into_iter().take(MOST_CHARTS).map(|first| scatter(summary, measured, first)).collect()
}

/// The solver `first` is on the x axis.
fn scatter(summary: &Summary<'_>, measured: &Measured, first: usize) -> Chart {
    let (measure, solvers) = (&measured.measure, &summary.layout.solvers);
    let axis =
        |of: &str| Axis::new(&format!("{} of {of}", summary.caption(measure)), Scale::Fitting);
    let other = if solvers.len() == 2 { &solvers[1].label } else { "the others" };
    // Of one instance the medians would be a single point, so each pair of runs is drawn.
    let is_one_instance =
        measured.comparisons.iter().all(|comparison| comparison.meetings.len() == 1);
    let title = if is_one_instance { "Run by run" } else { "Instance by instance" };
    let title = &format!("{title}: below the line is cheaper");
    let mut chart = Chart::new(title, axis(&solvers[first].label), axis(other)).with_diagonal();
    let mut met =
        measured.comparisons.iter().filter(|comparison| comparison.against == first).peekable();
    for (number, solver) in solvers.iter().enumerate().filter(|&(number, _)| number != first) {
        let Some(comparison) = met.next_if(|comparison| comparison.solver == number) else {
            match solver.cells.values().any(|&cell| measured.cells[cell].is_some()) {
                true => chart.omit(
                    &solver.label,
                    &format!("there are no pairs with {}", solvers[first].label),
                ),
                false => chart.omit(&solver.label, &measure.lack()),
            }
            continue;
        };
        let mut pairs = Vec::new();
        for Meeting { cells, .. } in &comparison.meetings {
            let [Some(own), Some(other)] = cells.map(|cell| measured.cells[cell].as_ref()) else {
                continue;
            };
            if is_one_instance
                || own.costs.len() == 1
                || summary.manifest.design.cells[cells[0]].depends_on_run()
            {
                pairs.extend(own.costs.iter().copied().zip(other.costs.iter().copied()));
            } else {
                pairs.push((own.median.value, other.median.value));
                chart.note("A point has the medians of the runs on its instance.");
            }
        }
        let every = pairs.len().div_ceil(MOST_POINTS);
        if every > 1 {
            chart.note(&format!("One point in {every} is drawn."));
        }
        let point = |&(y, x): &(Cost, Cost)| Point {
            x: x.at_least(),
            y: y.at_least(),
            band: None,
            is_bound: x.exact().and(y.exact()).is_none(),
        };
        let points: Vec<_> = pairs.iter().step_by(every).map(point).collect();
        if points.iter().any(|point| point.is_bound) {
            chart.note("Hollow: one of the two did not finish, and its cost is higher.");
        }
        chart.draw(Curve {
            label: solver.label.clone(),
            number,
            hue: None,
            trace: Trace::Dots,
            points,
        });
    }
    chart
}
