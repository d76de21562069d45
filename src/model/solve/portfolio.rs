//! The contenders for a model, and their shares.

use super::formulas::{Formulas, Ground};
use super::known::{Build, Known};
use super::provers::{by_cores, learning, near_incumbent, relaxing};
use super::repairer::{across, within};
use super::searchers::{around_incumbent, as_annotated, by_weights};
use crate::error::Error;
use crate::message::Message;
use crate::model::local::landscape::Course;
use crate::model::{Assignment, Flat, Model};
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

/// Solves `model`, which is the flat form of `stated`. Unless it `is_whole`, its bounds are not that one's.
pub(crate) fn solve(
    stated: &Model,
    model: &Flat,
    is_whole: bool,
    method: Method,
    meter: &mut Meter<'_>,
) -> Result<Answer<Assignment>, Halt> {
    let Some(root) = &model.root(meter.search)? else {
        return Ok(Answer::none(method, "propagation leaves a variable without a value"));
    };
    if method == Method::Repair
        && model.layout.objective.is_none()
        && stated.on_improvement.is_none()
    {
        let result = model.landscape(root, Course::Across, meter.search).repair().conclude(meter);
        return Ok(
            Answer::local(method, result).map(|values| model.layout.projection.assignment(&values))
        );
    }
    // Annealing is a rule of repair, but only for single moves.
    let wanted = if meter.search.method == Method::Anneal { Method::Anneal } else { method };
    let roles =
        ROLES.into_iter().filter(|(own, ..)| wanted == Method::Auto || own.contains(&wanted));
    let ground = Ground { model, root, formulas: &Formulas::default() };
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
    let mut optimiser = model.layout.goal().optimiser(&root.store);
    if !is_whole {
        optimiser = optimiser.with_caption(|best, _| format!("best {best}"));
    }
    let stop = loop {
        let before = optimiser.best();
        match portfolio.improve(&mut optimiser, meter) {
            Ok(true) => {}
            Ok(false) => break None,
            Err(stop) if before.is_some() => break Some(stop),
            Err(stop) => return Err(stop.into()),
        }
        let better = optimiser.incumbent().filter(|_| optimiser.best() != before);
        if let Some((values, listener)) = better.zip(stated.on_improvement.as_ref()) {
            let solution = model.layout.projection.assignment(values);
            if let Some(violation) = stated.violation(&solution.values) {
                return Err(Error::rejected(method, violation).into());
            }
            listener(&solution);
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
