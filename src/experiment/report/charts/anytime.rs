//! Charts of the gap to the best known: as the runs go on, and where they end.

use super::distributions::{UNSHARED, shared_instances, staircase};
use crate::draw::chart::{Axis, Chart, Curve, Point, Scale, Trace};
use crate::experiment::course::COUNTERS;
use crate::experiment::report::measure::Measure;
use crate::experiment::report::quality::gap;
use crate::experiment::report::summary::Summary;
use crate::experiment::stats::{Cost, Sample};
use crate::experiment::{Find, Row};

/// The points of a curve.
const POINTS: u32 = 120;

/// A run with the best that is known for its instance. One whose instance has no known solution is left out.
type Run<'a> = (&'a Row, f64);

/// Each solver's runs, on the instances that all share unless those are few, and a note that says which.
fn runs<'a>(summary: &Summary<'a>) -> Option<(Vec<Vec<Run<'a>>>, String)> {
    let solvers = &summary.layout.solvers;
    summary.quality.first()?;
    let shared = shared_instances(&Vec::from_iter(solvers));
    let of_cell = |cell: usize| {
        let judged = summary.runs_of(cell).iter().zip(summary.quality_of(cell));
        Vec::from_iter(judged.filter_map(|((_, row), own)| Some((row, own.as_ref()?.known?))))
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
        None => UNSHARED.to_owned(),
        Some(shared) => {
            format!("Over the runs on {} that all curves share.", summary.count_of(shared))
        }
    };
    Some((runs.collect(), note))
}

/// The median gap along the time or a kind of work.
pub(super) fn gaps(summary: &Summary<'_>, along: &Measure) -> Option<Chart> {
    let counter = COUNTERS.iter().position(|&name| name == along.name());
    let place = |find: &Find| counter.map_or(find.0, |counter| find.2[counter] as f64);
    let (all, note) = runs(summary)?;
    let x = Axis::new(&summary.caption(along), Scale::Logarithmic);
    let mut chart =
        Chart::new("Median gap so far, with the quartiles", x, summary.axis(&Measure::Gap));
    chart.note(&format!("{note} A curve begins once half of them have a solution."));
    for (number, (solver, runs)) in summary.layout.solvers.iter().zip(&all).enumerate() {
        let end = |measure| {
            runs.iter().filter_map(|(row, _)| Measure::of(measure, row)).fold(0.0, f64::max)
        };
        // Beside its main kind of work, another would seem to have done it all.
        if counter.is_some()
            && (end(along) == 0.0 || Measure::WORK.iter().any(|it| end(it) > end(along)))
        {
            chart.omit(&solver.label, "the runs mostly do other work");
            continue;
        }
        let mut firsts =
            Vec::from_iter(runs.iter().filter_map(|(row, _)| finds(row).first().map(place)));
        firsts.sort_unstable_by(f64::total_cmp);
        let Some(start) = firsts.get(runs.len().saturating_sub(1) / 2) else {
            chart.omit(&solver.label, "most runs have no solution");
            continue;
        };
        // The axis has no 0, and a first solution may have taken no work.
        let (start, end) = (start.max(if counter.is_some() { 1.0 } else { 1e-6 }), end(along));
        let point = |step: u32| {
            let x = start * (end / start).max(1.0).powf(f64::from(step) / f64::from(POINTS));
            let gap_then = |&(row, known): &Run<'_>| {
                let found = finds(row).partition_point(|find| place(find) <= x * (1.0 + 1e-9));
                Some(gap(finds(row)[found.checked_sub(1)?].1, known))
            };
            let gaps =
                runs.iter().map(|run| Cost::Exactly(gap_then(run).map_or(1.0, |it| it.min(1.0))));
            let gaps = Sample::new(gaps.collect())?;
            let [low, y, high] = [0.25, 0.5, 0.75].map(|share| gaps.value_at(share).at_least());
            Some(Point { x, y, band: Some((low, high)), is_bound: false })
        };
        let points = Vec::from_iter((0..=POINTS).filter_map(point));
        if points[0].band.is_some_and(|(_, high)| high == 1.0) {
            chart.note("A greater gap than 100% counts as that, and so does having no solution.");
        }
        chart.draw(Curve {
            label: solver.label.clone(),
            number,
            hue: None,
            trace: Trace::Path,
            points,
        });
    }
    Some(chart)
}

fn finds(row: &Row) -> &[Find] {
    row.course.as_ref().map_or(&[], |course| &course.finds)
}

/// The share of each solver's runs that end within a gap.
pub(super) fn profile(summary: &Summary<'_>) -> Option<Chart> {
    let (all, note) = runs(summary)?;
    let y = Axis::new("share of runs", Scale::Share);
    let mut chart = Chart::new("Runs that end within a gap", summary.axis(&Measure::Gap), y);
    chart.note(&note);
    let last_gap = |&(row, known): &Run<'_>| Some(gap(row.best()?, known));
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
