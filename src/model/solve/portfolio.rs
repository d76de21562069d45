//! The contenders for a model, and their shares.

use std::sync::Arc;

use super::formulas::{Formulas, Ground};
use super::known::{Build, Known};
use super::provers::{by_cores, learning, near_incumbent, relaxing};
use super::repairer::{across, within};
use super::searchers::{around_incumbent, as_annotated, by_weights};
use super::start::first_solution;
use crate::message::Message;
use crate::model::local::landscape::Course;
use crate::model::{Assignment, Flat};
use crate::search::aims::Standing;
use crate::search::optimiser::Finding;
use crate::search::portfolio::{Effort, Improver, Portfolio, Reply};
use crate::search::{Halt, Meter, Method};
use crate::verbs::{Answer, Bounds};

/// Turns grow to 2 to this power times a share.
const LONGEST_ROUND: u32 = 5;
/// Whoever improved last gets so many times its share, and after a long wait those who can prove it the best.
const FAVOUR: u64 = 4;

/// A contender's methods and engine, and its share before and after the first solution.
type Role = (&'static [Method], Build, [u64; 2]);

/// What a share of 1 gets in the shortest round.
const UNIT: u64 = Effort::MILLISECOND / 2;
const ROLES: [Role; 9] = [
    (&[Method::Backtrack], as_annotated, [5, 1]),
    (&[Method::Backtrack], by_weights, [1, 1]),
    (&[Method::Repair, Method::Anneal], across, [3, 4]),
    (&[Method::Repair], within, [0, 3]),
    (&[Method::Sat], learning, [8, 6]),
    (&[Method::Sat], relaxing, [5, 5]),
    (&[Method::Sat], by_cores, [1, 1]),
    (&[Method::Sat], near_incumbent, [0, 3]),
    (&[Method::Repair], around_incumbent, [0, 3]),
];

/// The contenders of a method.
pub(super) fn portfolio<'a>(
    ground: Ground<'a>,
    method: Method,
    meter: &Meter<'_>,
) -> Portfolio<'a, Known, Known> {
    // Annealing is a rule of repair, but only for single moves.
    let wanted = if meter.search.method == Method::Anneal { Method::Anneal } else { method };
    let roles =
        ROLES.into_iter().filter(|(own, ..)| wanted == Method::Auto || own.contains(&wanted));
    let contenders = roles.map(|(methods, build, shares)| {
        // It is built at its first turn, which on an easy model never comes.
        let mut built = None;
        let turn = move |known: &mut Known, effort: &mut Effort, meter: &mut Meter<'_>| {
            if shares[0] == 0 && known.best().is_none() {
                return Ok(Reply::Resign);
            }
            built.get_or_insert_with(|| build(ground, meter.search))(known, effort, meter)
        };
        Improver::improving(methods[0], Box::new(turn))
            .proving(methods[0] == Method::Sat && shares[0] > 0)
            .with_share(move |known| UNIT * shares[usize::from(known.best().is_some())])
    });
    let mut portfolio = Portfolio::new(contenders.collect());
    (portfolio.longest_round, portfolio.favour) = (LONGEST_ROUND, FAVOUR);
    portfolio
}

/// Unless the flat `model` `is_whole`, its bounds are not those of the stated one.
pub(crate) fn solve(
    model: &Flat,
    is_whole: bool,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Answer<Assignment>, Halt> {
    let Some(root) = &model.root(meter.search)? else {
        return Ok(Answer::none(method, "propagation leaves a variable without a value"));
    };
    let (layout, ground) = (&model.layout, Ground { model, root, formulas: &Formulas::default() });
    let first = first_solution(ground, method, meter)?;
    if method == Method::Repair && layout.objective.is_none() && first.is_none() {
        let result = model.landscape(root, Course::Across, meter.search).repair().conclude(meter);
        return Ok(
            Answer::local(method, result).map(|values| layout.projection.assignment(&values))
        );
    }
    let mut portfolio = portfolio(ground, method, meter);
    let mut optimiser = layout.goal().optimiser(&root.store);
    if !is_whole {
        optimiser = optimiser.with_caption(|best, _| format!("best {best}"));
    }
    let method = first.map_or(method, |(values, finder)| {
        let value = layout.goal().var.of(&values);
        optimiser.accept(Finding::Solution(values, value), meter);
        finder
    });
    let stop = loop {
        let (leader, present) =
            (portfolio.leader().unwrap_or(method), |it: &Arc<_>| layout.projection.assignment(it));
        let reviewed = match layout.objective {
            None => Ok(()),
            Some(_) if is_whole => optimiser.review(leader, present, meter),
            Some(_) => meter.relayed(
                |standing, judge| judge(Standing { bound: None, ..standing }),
                |meter| optimiser.review(leader, present, meter),
            ),
        };
        match reviewed.and_then(|()| portfolio.improve(&mut optimiser, meter)) {
            Ok(true) => {}
            Ok(false) => break None,
            Err(stop) if optimiser.best().is_some() => break Some(stop),
            Err(stop) => return Err(stop.into()),
        }
    };
    let (method, is_refuted) = (portfolio.leader().unwrap_or(method), optimiser.is_settled());
    match optimiser.finish(stop).0 {
        Some((values, bounds)) => Ok(Answer {
            bounds: model.layout.objective.map(|_| Bounds::new(bounds, "objective")),
            ..Answer::solved(method, model.layout.projection.assignment(&values))
        }),
        None if is_refuted => Ok(Answer::of(method, Ok(None))),
        None if method == Method::Sat => Err(Message::new(
            "this model is too large, or its domains too wide, for clause learning",
        )
        .see(Method::Auto.into())
        .into()),
        None => Err(Halt::refused("this model is too large to be searched without restarts")),
    }
}
