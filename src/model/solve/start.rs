//! A first solution from the start, before any search that might leave it: as it is, completed, or mended.

use std::sync::Arc;

use super::formulas::{Formulas, Ground};
use super::portfolio::portfolio;
use crate::model::Var;
use crate::model::local::landscape::Course;
use crate::model::wording::OPEN;
use crate::search::portfolio::Effort;
use crate::search::repair::Landscape;
use crate::search::{Meter, Method, Stop};

/// The effort of completing a start and of mending it, and how much more for each variable.
const COMPLETING: u64 = 500 * Effort::MILLISECOND;
const MENDING: u64 = 20 * Effort::MILLISECOND;
const EACH: u64 = 5000;
const STEPS_PER_LOOK: u64 = 4;

/// The values of all variables, and the method that found those which the start lacks.
type Found = Option<(Arc<[i64]>, Method)>;

pub(super) fn first_solution(
    ground: Ground<'_>,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Found, Stop> {
    let Ground { model, root, .. } = ground;
    let Some(start) = model.layout.start_within(&root.store) else { return Ok(None) };
    // Repair works out what follows from the values in linear time, where propagation may take its square.
    let mut repair = model.landscape(root, Course::Across, meter.search).repair();
    let is_solved = meter.quietly(|meter| repair.run(0, meter))?;
    let values = repair.landscape.solution();
    if is_solved && start.iter().zip(&values).all(|(&old, &new)| old == OPEN || old == new) {
        return Ok(Some((values.into(), method)));
    }
    meter.stats.conflicts = None;
    let extra = EACH * start.len() as u64;
    let completed = completed(ground, &start, COMPLETING + extra, method, meter)?;
    if completed.is_some() || !matches!(method, Method::Auto | Method::Repair) {
        return Ok(completed);
    }
    let end = repair.landscape.evaluator().work + MENDING + extra;
    while repair.landscape.evaluator().work < end {
        match repair.run(STEPS_PER_LOOK, meter) {
            Ok(true) => return Ok(Some((repair.landscape.solution().into(), Method::Repair))),
            Ok(false) => {}
            Err(Stop::Budget) => break,
            Err(stop) => return Err(stop),
        }
    }
    Ok(None)
}

/// A solution that has all the values of `start`, if that much effort finds one.
fn completed(
    Ground { model, root, .. }: Ground<'_>,
    start: &[i64],
    effort: u64,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Found, Stop> {
    let mut pinned = root.clone();
    let mut given = (0..).map(Var::plain).zip(start).filter(|&(_, &value)| value != OPEN);
    let pruned = given.try_for_each(|(var, &value)| pinned.store.fix(var, value));
    pinned.slice = effort;
    if !pinned.settle(pruned, meter.search)? || pinned.is_paused() {
        return Ok(None);
    }
    if model.layout.vars().all(|var| pinned.store.size(var) == 1) {
        return Ok(Some((pinned.store.lows().collect(), method)));
    }
    pinned.slice = root.slice;
    pinned.store.forget();
    pinned.store.forget_work();
    let ground = Ground { model, root: &pinned, formulas: &Formulas::default() };
    let (mut portfolio, mut known) =
        (portfolio(ground, method, meter), model.layout.goal().optimiser(&pinned.store));
    portfolio.allowance = effort;
    // Its bounds are not the model's, so nobody hears of them.
    let searched = meter.quietly(|meter| {
        while known.best().is_none() && portfolio.improve(&mut known, meter)? {}
        Ok(())
    });
    match (known.incumbent(), searched) {
        (None, Err(stop)) if stop != Stop::Budget => Err(stop),
        (values, _) => Ok(values.cloned().zip(portfolio.leader())),
    }
}
