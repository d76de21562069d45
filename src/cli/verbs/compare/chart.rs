//! A comparison as a chart: the share of each method's runs that have finished within so much work.

use crate::draw::chart::{Axis, Chart, Curve, Point, Scale, Trace};
use crate::verbs::compare::Entrant;

/// It counts work and not time, so that it is the same on any machine. Without a finished run there is none.
pub(super) fn picture(entrants: &[Entrant], title: &str) -> Option<String> {
    let x = Axis::new("steps, promising nodes or clauses", Scale::Fitting);
    let mut chart = Chart::new(title, x, Axis::new("runs finished", Scale::Share));
    for (number, entrant) in entrants.iter().enumerate() {
        let Some((unit, counter)) = entrant.unit_of_work() else { continue };
        let finished = entrant.attempts.iter().filter(|attempt| !attempt.answer.is_cut());
        let mut work = Vec::from_iter(finished.map(|attempt| counter(attempt.answer.stats)));
        work.sort_unstable();
        let (mut done, runs) = (0, entrant.attempts.len() as f64);
        let point = |equal: &[u64]| {
            done += equal.len();
            Point { x: equal[0] as f64, y: done as f64 / runs, ..Point::default() }
        };
        let foot = work.first().map(|&least| Point { x: least as f64, ..Point::default() });
        let points = Vec::from_iter(foot.into_iter().chain(work.chunk_by(u64::eq).map(point)));
        let label = format!("{} ({unit})", entrant.method);
        if !points.is_empty() {
            chart.draw(Curve { label, number, hue: None, trace: Trace::Steps, points });
        } else if entrant.refusal.is_none() {
            chart.omit(&label, "no run finished");
        }
    }
    chart.note("The units differ in cost, and the start of a local search is not counted.");
    chart.pages().pop()
}
