//! Charts of the gap to the best known: as the runs go on, and where they end.

use super::distributions::{shared_instances, staircase};
use crate::draw::chart::{Axis, Chart, Curve, Point, Scale, Trace};
use crate::experiment::course::COUNTERS;
use crate::experiment::report::measure::Measure;
use crate::experiment::report::quality::gap;
use crate::experiment::report::summary::Summary;
use crate::experiment::stats::{Cost, Sample};
use crate::experiment::{Find, Row};
use crate::human::counted;

/// The points of a curve.
const POINTS: u32 = 120;

/// A run with the best that is known for its instance.
type Run<'a> = (&'a Row, Option<f64>);

/// Each solver's runs, on the instances that all share unless those are few, and a note that says which.
fn runs<'a>(summary: &Summary<'a>) -> Option<(Vec<Vec<Run<'a>>>, String)> {
    let (solvers, per_cell) = (&summary.layout.solvers, summary.manifest.design.runs as usize);
    summary.quality.first()?;
    let shared = shared_instances(&Vec::from_iter(solvers));
    let of_cell = |cell: usize| {
        let judged = summary.runs_of(cell).iter().zip(&summary.quality[cell * per_cell..]);
        Vec::from_iter(judged.filter_map(|((_, row), own)| Some((row, own.as_ref()?.known))))
    };
    let is_drawn =
        |instance: &usize| shared.as_ref().is_none_or(|it| it.binary_search(instance).is_ok());
    let runs = solvers.iter().map(|solver| {
        solver
            .cells
            .iter()
            .filter(|it| is_drawn(it.0))
            .flat_map(|(_, &cell)| of_cell(cell))
            .collect()
    });
    let note = match &shared {
        None => "The curves share few instances or none, so each is over its own.".to_owned(),
        Some(shared) => {
            format!("Over the runs on {} that all curves share.", counted(shared.len(), "instance"))
        }
    };
    Some((runs.collect(), note))
}

/// The median gap along the time or a kind of work.
pub(super) fn gaps(summary: &Summary<'_>, along: &Measure) -> Option<Chart> {
    let counter = COUNTERS.iter().position(|&name| name == along.name());
    let place = |find: &Find| counter.map_or(find.0, |counter| find.2[counter] as f64);
    let measured = summary.measured.iter().find(|it| it.measure == *along)?;
    let (all, note) = runs(summary)?;
    let x = Axis::new(&summary.caption(along), Scale::Logarithmic);
    let mut chart =
        Chart::new("Median gap so far, with the quartiles", x, summary.axis(&Measure::Gap));
    chart.note(&format!("{note} A curve begins once half of them have a solution."));
    for (number, (solver, runs)) in summary.layout.solvers.iter().zip(&all).enumerate() {
        let spent = solver.cells.values().filter_map(|&cell| measured.cells[cell].as_ref());
        let end = spent.flat_map(|it| &it.costs).map(|cost| cost.at_least()).reduce(f64::max);
        let Some(end) = end.filter(|&end| end > 0.0 && !runs.is_empty()) else {
            chart.omit(&solver.label, &along.lack());
            continue;
        };
        let firsts = runs.iter().map(|(row, _)| finds(row).first().map(place));
        let Some(start) = quartiles(firsts.collect()).map(|[_, median, _]| median) else {
            chart.omit(&solver.label, "most of its runs have no solution");
            continue;
        };
        // The axis has no 0, and a first solution may have taken no work.
        let start = start.max(if counter.is_some() { 1.0 } else { 1e-6 });
        let point = |step: u32| {
            let x = start * (end / start).max(1.0).powf(f64::from(step) / f64::from(POINTS));
            let gap_then = |&(row, known): &Run<'_>| {
                let found = finds(row).partition_point(|find| place(find) <= x * (1.0 + 1e-9));
                Some(gap(finds(row)[found.checked_sub(1)?].1, known?))
            };
            let [low, y, high] = quartiles(runs.iter().map(gap_then).collect())?;
            Some(Point { x, y, band: Some((low, high)), is_bound: false })
        };
        let points = Vec::from_iter((0..=POINTS).filter_map(point));
        if !points.is_empty() {
            chart.draw(Curve {
                label: solver.label.clone(),
                number,
                hue: None,
                trace: Trace::Path,
                points,
            });
        }
    }
    Some(chart)
}

fn finds(row: &Row) -> &[Find] {
    row.course.as_ref().map_or(&[], |course| &course.finds)
}

/// Those of some figures, where a missing one is worse than all and counts as the worst. Most must be there.
fn quartiles(figures: Vec<Option<f64>>) -> Option<[f64; 3]> {
    let worst = figures.iter().flatten().copied().reduce(f64::max)?;
    (2 * figures.iter().flatten().count() >= figures.len()).then_some(())?;
    let sample =
        Sample::new(figures.into_iter().map(|it| Cost::Exactly(it.unwrap_or(worst))).collect())?;
    Some([0.25, 0.5, 0.75].map(|share| sample.value_at(share).at_least()))
}

/// The share of each solver's runs that end within a gap.
pub(super) fn profile(summary: &Summary<'_>) -> Option<Chart> {
    let (all, note) = runs(summary)?;
    let y = Axis::new("share of runs", Scale::Share);
    let mut chart = Chart::new("Runs that end within a gap", summary.axis(&Measure::Gap), y);
    chart.note(&note);
    let last_gap = |&(row, known): &Run<'_>| Some(gap(row.best()?, known?));
    let end = all.iter().flatten().filter_map(last_gap).reduce(f64::max)?;
    for (number, (solver, runs)) in summary.layout.solvers.iter().zip(&all).enumerate() {
        let mut gaps = Vec::from_iter(runs.iter().filter_map(last_gap));
        gaps.sort_unstable_by(f64::total_cmp);
        if gaps.is_empty() {
            chart.omit(&solver.label, "no run has a value");
            continue;
        }
        let points = staircase(&gaps, runs.len(), Some(end));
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
