//! One circuit of a kernel: by local search, by clause learning, or by all methods in turn.

use std::sync::Arc;

use super::order::Order;
use super::rotation::Rotation;
use super::sat::Cuts;
use super::sweep::Sweep;
use super::{Kernel, Route};
use crate::rng::Rng;
use crate::search::portfolio::{Contender, Turn, race};
use crate::search::{Meter, Method, Outcome, Report, Search};

/// About a millisecond of each method: steps, changes to edges, conflicts and edges ordered.
const ROTATION_PACE: u64 = 3000;
const SWEEP_PACE: u64 = 20_000;
const SAT_PACE: u64 = 100;
const ORDERING_PACE: u64 = 1000;
/// A sweep with a wider frontier seldom wins, and gets a quarter of its turn.
const NARROW: usize = 32;
/// A larger kernel is left to the methods that need less memory.
const MOST_SAT_EDGES: usize = 500_000;

pub(crate) fn by_repair(kernel: Arc<Kernel>, search: &Search) -> Report<Route> {
    Rotation::new(kernel).repair(search).finish(search)
}

pub(crate) fn by_sat(kernel: Arc<Kernel>, search: &Search) -> Report<Route> {
    let mut meter = Meter::new(search);
    let turn = Cuts::new(kernel, &mut meter).and_then(|mut cuts| cuts.turn(u64::MAX, &mut meter));
    meter.report(turn.map(|turn| if let Turn::Solved(route) = turn { Some(route) } else { None }))
}

/// Lets the methods take turns, and names the one that answered.
pub(crate) fn by_race(kernel: &Arc<Kernel>, search: &Search) -> (Method, Report<Route>) {
    let mut contenders = vec![rotating(kernel, search), sweeping(kernel, search.seed)];
    if kernel.network.size() <= MOST_SAT_EDGES {
        contenders.push(cutting(kernel));
    }
    let mut meter = Meter::new(search);
    let (method, outcome) = match race(contenders, &mut meter) {
        Ok(verdict) => (verdict.method, Outcome::of(Ok(verdict.solution))),
        Err(stop) => (Method::Auto, Outcome::Stopped(stop)),
    };
    (method, Report::new(outcome, meter.stats))
}

fn rotating(kernel: &Arc<Kernel>, search: &Search) -> Contender<'static, Route> {
    let mut repair = Rotation::new(kernel.clone()).repair(search);
    Contender::new(Method::Repair, move |length, meter| repair.turn(length * ROTATION_PACE, meter))
}

fn sweeping(kernel: &Arc<Kernel>, seed: u64) -> Contender<'_, Route> {
    let (mut sweep, mut rng) = (None::<Sweep>, Rng::stream(seed, "order", 0));
    Contender::new(Method::Backtrack, move |length, meter| {
        let share = if sweep.as_ref().is_some_and(|it| it.width() > NARROW) { 4 } else { 1 };
        let tries = length * ORDERING_PACE / share / kernel.network.size() as u64;
        if tries > 0 {
            let order = Order::best_of(tries, &kernel.network, &mut rng, meter)?;
            match &mut sweep {
                Some(sweep) => sweep.consider(order),
                None => sweep = Some(Sweep::new(kernel.clone(), Arc::new(order), meter)),
            }
        }
        sweep
            .as_mut()
            .map_or(Ok(Turn::Paused), |sweep| sweep.turn(length * SWEEP_PACE / share, meter))
    })
}

fn cutting(kernel: &Arc<Kernel>) -> Contender<'_, Route> {
    let mut cuts = None;
    Contender::new(Method::Sat, move |length, meter| {
        // The formula is built in the first turn that is long enough to pay for it.
        if cuts.is_none() && length * ORDERING_PACE >= kernel.network.size() as u64 {
            cuts = Some(Cuts::new(kernel.clone(), meter)?);
        }
        cuts.as_mut().map_or(Ok(Turn::Paused), |cuts| cuts.turn(length * SAT_PACE, meter))
    })
}
