//! The contenders for a model, and their shares.

use std::sync::Arc;

use super::known::Known;
use super::learner::Learner;
use super::repairer::repairing;
use super::searchers::{AroundIncumbent, Complete};
use crate::error::Error;
use crate::message::Message;
use crate::model::propagate::network::Network;
use crate::model::{Assignment, Flat, Model};
use crate::search::portfolio::{Effort, Improve, Improver, Portfolio, in_steps};
use crate::search::{Halt, Meter, Method, Search};
use crate::verbs::{Answer, Bounds};

/// Turns grow to 2 to this power times a share.
const LONGEST_ROUND: u32 = 5;
/// Whoever improved last gets so many times its share.
const FAVOUR: u64 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Annotated,
    Weighted,
    Repair,
    Learning,
    Neighbourhoods,
}

impl Kind {
    pub(crate) fn method(self) -> Method {
        match self {
            Self::Annotated | Self::Weighted | Self::Neighbourhoods => Method::Backtrack,
            Self::Repair => Method::Repair,
            Self::Learning => Method::Sat,
        }
    }

    /// In the shortest round.
    fn share(self, has_solution: bool) -> u64 {
        Effort::MILLISECOND / 2
            * match self {
                Self::Annotated if !has_solution => 5,
                Self::Annotated | Self::Weighted | Self::Repair => 2,
                Self::Neighbourhoods => 5,
                Self::Learning => 4,
            }
    }

    pub(crate) fn build<'a>(
        self,
        model: &'a Flat,
        root: &'a Network,
        search: &Search,
    ) -> Box<Improve<'a, Arc<[i64]>, i64>> {
        let complete = |mut own: Complete<'a>| {
            in_steps(move |known, effort, meter| own.step(known, effort, meter))
        };
        match self {
            Self::Annotated => complete(Complete::as_annotated(model, root, search.seed)),
            Self::Weighted => complete(Complete::by_weights(model, root, search)),
            Self::Repair => repairing(model, root, search),
            Self::Learning => {
                let mut own = Learner::new(model, root, search.seed);
                in_steps(move |known, effort, meter| own.step(known, effort, meter))
            }
            Self::Neighbourhoods => {
                let mut own = AroundIncumbent::new(model, root, search.seed);
                in_steps(move |known, effort, meter| own.step(known, effort, meter))
            }
        }
    }

    /// It is built at its first turn, which on an easy model never comes.
    fn contender<'a>(self, model: &'a Flat, root: &'a Network) -> Improver<'a, Arc<[i64]>, i64> {
        let mut built = None;
        let turn = move |known: &mut Known, effort: &mut Effort, meter: &mut Meter<'_>| {
            built.get_or_insert_with(|| self.build(model, root, meter.search))(known, effort, meter)
        };
        Improver::improving(self.method(), Box::new(turn))
            .with_share(move |known| self.share(known.best().is_some()))
    }
}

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
        let result = model.landscape(root, meter.search).repair().conclude(meter);
        return Ok(
            Answer::local(method, result).map(|values| model.layout.projection.assignment(&values))
        );
    }
    let kinds =
        [Kind::Annotated, Kind::Weighted, Kind::Repair, Kind::Learning, Kind::Neighbourhoods];
    let kinds = kinds.into_iter().filter(|&kind| {
        method == Method::Auto || (kind.method() == method && kind != Kind::Neighbourhoods)
    });
    let mut portfolio = Portfolio::new(kinds.map(|kind| kind.contender(model, root)).collect());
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
        None if method == Method::Sat => {
            Err(Message::new("this model is too large as clauses").see(Method::Auto.into()).into())
        }
        None => Err(Halt::refused("this model is too large to be searched without restarts")),
    }
}
