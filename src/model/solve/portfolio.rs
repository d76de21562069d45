//! The portfolio of a model: engines take turns, and share the best solution between rounds.

use std::sync::{Arc, Mutex, PoisonError};

use super::engine::{Engine, EngineState, Incumbent};
use super::learner::{Learner, ROOMS};
use super::repairer::Repairer;
use super::searchers::{AroundIncumbent, Complete};
use crate::error::Error;
use crate::message::Message;
use crate::model::propagate::network::Network;
use crate::model::{Assignment, Flat, Model};
use crate::search::optimiser::{Finding, Optimiser, Sense};
use crate::search::portfolio::{Contender, Effort, Portfolio, Reply};
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{Answer, Bounds};

/// Turns grow to 2 to this power times a share.
const LONGEST_ROUND: u32 = 5;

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

    /// In the shortest round. Whoever improved last gets three times as much.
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
    ) -> Box<dyn Engine + 'a> {
        match self {
            Self::Annotated => Box::new(Complete::as_annotated(model, root, search.seed)),
            Self::Weighted => {
                Box::new(Complete::by_weights(model, root, search.restarts, search.seed))
            }
            Self::Repair => Box::new(Repairer::new(model, root, search)),
            Self::Learning => Box::new(Learner::new(model, root, &ROOMS, search.seed)),
            Self::Neighbourhoods => Box::new(AroundIncumbent::new(model, root, search.seed)),
        }
    }
}

/// An engine, which is built at its first turn.
struct Seat<'a> {
    kind: Kind,
    model: &'a Flat,
    root: &'a Network,
    engine: Mutex<Option<Box<dyn Engine + 'a>>>,
}

/// What a turn has brought.
struct News {
    kind: Kind,
    incumbent: Incumbent,
    /// Nothing is better than the incumbent, or without one there is no solution.
    is_final: bool,
}

impl Seat<'_> {
    fn play(
        &self,
        known: &Incumbent,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Reply<News>, Stop> {
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        let engine =
            engine.get_or_insert_with(|| self.kind.build(self.model, self.root, meter.search));
        let mut incumbent = known.clone();
        let state = engine.turn(&mut incumbent, effort, meter);
        let is_final = state == Ok(EngineState::Exhausted) || incumbent.is_unbeatable();
        if state.is_err() {
            // It may have been cut in the middle of a node.
            *engine = Box::new(Stopped(state));
        }
        if is_final || incumbent.cost() != known.cost() {
            return Ok(Reply::Answer(News { kind: self.kind, incumbent, is_final }));
        }
        Ok(if state? == EngineState::Resigned { Reply::Resign } else { Reply::Pause })
    }
}

/// It stands in for an engine that a limit has ended.
struct Stopped(Result<EngineState, Stop>);

impl Engine for Stopped {
    fn work(
        &mut self,
        _: &mut Incumbent,
        _: &mut Effort,
        _: &mut Meter<'_>,
    ) -> Result<EngineState, Stop> {
        self.0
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
    let seats: Vec<_> =
        kinds.map(|kind| Seat { kind, model, root, engine: Mutex::default() }).collect();
    let mut portfolio =
        Portfolio::new(seats.iter().map(|seat| Contender::idle(seat.kind.method())).collect());
    portfolio.longest_round = LONGEST_ROUND;
    let goal = model.layout.goal();
    let (floor, sense) = (
        goal.least_cost(&root.store),
        model.layout.objective.map_or(Sense::Minimise, |(_, sense)| sense),
    );
    let mut optimiser: Optimiser<Arc<[i64]>, i64> = Optimiser::new(sense, goal.sign * floor, ());
    if !is_whole {
        optimiser = optimiser.with_caption(|best, _| format!("best {best}"));
    }
    let (mut leader, mut is_refuted) = (None, false);
    let ran = optimiser.run(meter, |optimiser, meter| {
        let mut known = Incumbent { goal, values: optimiser.incumbent().cloned(), floor };
        for (contender, seat) in portfolio.contenders.iter_mut().zip(&seats) {
            let known = known.clone();
            contender.share = seat.kind.share(known.values.is_some())
                * if leader == Some(seat.kind) { 3 } else { 1 };
            contender.assign(Some(Box::new(move |effort, meter| seat.play(&known, effort, meter))));
        }
        let (mut findings, before) = (Vec::new(), known.cost());
        for (_, News { kind, incumbent, is_final }) in
            portfolio.answers(&|news| news.is_final, meter)?
        {
            let is_better =
                incumbent.cost().is_some_and(|cost| known.cost().is_none_or(|best| cost < best));
            leader = if is_better || (is_final && leader.is_none()) { Some(kind) } else { leader };
            is_refuted |= is_final && incumbent.values.is_none();
            findings.extend(
                incumbent
                    .cost()
                    .filter(|_| is_final)
                    .map(|cost| Finding::Bound(goal.sign * cost, ())),
            );
            known = if is_better { incumbent } else { known };
        }
        if let Some(values) = known.values.clone().filter(|_| known.cost() != before) {
            if let Some(listener) = &stated.on_improvement {
                let solution = model.layout.projection.assignment(&values);
                stated
                    .violation(&solution.values)
                    .map_or(Ok(()), |violation| Err(Error::rejected(method, violation)))?;
                listener(&solution);
            }
            findings.insert(0, Finding::Solution(values.clone(), goal.var.of(&values)));
        }
        Ok::<_, Halt>(findings)
    });
    let stop = match ran {
        Err(Halt::Stopped(stop)) if optimiser.best().is_some() => Some(stop),
        ran => ran.map(|()| None)?,
    };
    let method = leader.map_or(method, Kind::method);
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
