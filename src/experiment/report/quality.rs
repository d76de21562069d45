//! How good each run of an optimisation is, beside the best that is known for its instance.

use std::collections::HashMap;

use super::layout::Layout;
use crate::experiment::{Course, Find, Manifest, Row, Slot};

/// Their names in `runs.csv`, in the order of [`Quality::figures`].
pub(super) const COLUMNS: [&str; 4] =
    ["best_known", "gap_to_best", "primal_integral", "seconds_to_target"];

/// One run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quality {
    /// There is none if no run has a solution.
    pub(super) known: Option<f64>,
    pub(super) gap: Option<f64>,
    /// Of the gap over the seconds of its instance's longest run, after Berthold.
    pub(super) integral: f64,
    pub(super) to_target: Option<f64>,
}

/// What all runs on one instance have come to.
#[derive(Clone, Copy)]
struct Reference {
    /// Less is better.
    cost: f64,
    horizon: f64,
}

impl Quality {
    /// That of each row, unless none is of an optimisation.
    pub(super) fn all(
        manifest: &Manifest,
        layout: &Layout,
        rows: &[(Slot, Row)],
    ) -> Vec<Option<Self>> {
        let Some(sign) = signs(layout, rows) else { return Vec::new() };
        let instance = |slot: &Slot| {
            let is_own = manifest.has_instance_per_run(slot.cell);
            Some((layout.content_of[slot.cell]?, if is_own { slot.run } else { 0 }))
        };
        let mut references = HashMap::new();
        for (slot, row) in rows {
            let Some((key, sign)) = instance(slot).and_then(|it| Some((it, *sign.get(&it.0)?)))
            else {
                continue;
            };
            let own =
                references.entry(key).or_insert(Reference { cost: f64::INFINITY, horizon: 0.0 });
            let values = row.best().into_iter().chain(manifest.design.cells[slot.cell].known);
            own.cost = values.map(|value| sign * value).fold(own.cost, f64::min);
            // A function's own clock may be another than ours.
            let last =
                row.course.as_ref().and_then(|it| it.finds.last()).map_or(0.0, |find| find.0);
            own.horizon = own.horizon.max(row.seconds).max(last);
        }
        let judge = |(slot, row): &(Slot, Row)| {
            Some(Self::of(
                row.course.as_ref()?,
                references[&instance(slot)?],
                manifest.analysis.target,
            ))
        };
        rows.iter().map(judge).collect()
    }

    fn of(course: &Course, Reference { cost, horizon }: Reference, target: f64) -> Self {
        let known = course.sign() * cost;
        let (mut integral, mut since, mut standing) = (0.0, 0.0, 1.0);
        for &Find(seconds, value, _) in &course.finds {
            integral += standing * (seconds - since);
            (since, standing) = (seconds, gap(value, known).min(1.0));
        }
        // A gap that is just the target may be rounded up.
        let is_reached = |find: &&Find| gap(find.1, known) <= target * (1.0 + 1e-12);
        Self {
            known: known.is_finite().then_some(known),
            gap: course.best().map(|best| gap(best, known)),
            integral: integral + standing * (horizon - since),
            to_target: course.finds.iter().find(is_reached).map(|find| find.0),
        }
    }

    pub(super) fn figures(self) -> [Option<f64>; 4] {
        [self.known, self.gap, Some(self.integral), self.to_target]
    }
}

/// The sign of each instance that has a run of an optimisation, if any has.
fn signs(layout: &Layout, rows: &[(Slot, Row)]) -> Option<HashMap<usize, f64>> {
    let sign = |(slot, row): &(Slot, Row)| {
        Some((layout.content_of[slot.cell]?, row.course.as_ref()?.sign()))
    };
    Some(HashMap::from_iter(rows.iter().filter_map(sign))).filter(|signs| !signs.is_empty())
}

/// The distance as a fraction of the best known, or of 1 if that is 0.
pub(super) fn gap(value: f64, known: f64) -> f64 {
    (value - known).abs() / if known == 0.0 { 1.0 } else { known.abs() }
}

#[test]
fn the_integral_counts_one_before_a_solution_and_the_last_gap_to_the_end() {
    let finds = [(1.0, -50.0), (2.0, 30.0), (4.0, 90.0)].map(|(at, value)| Find(at, value, [0; 6]));
    let course = Course { maximises: true, finds: finds.into() };
    let own = Quality::of(&course, Reference { cost: -100.0, horizon: 10.0 }, 0.7);
    assert_eq!((own.known, own.gap, own.to_target), (Some(100.0), Some(0.1), Some(2.0)));
    assert!((own.integral - (1.0 + 1.0 + 2.0 * 0.7 + 6.0 * 0.1)).abs() < 1e-12);
}
