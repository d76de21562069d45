//! Another problem restated as a model, so that its portfolio gains repair and clause learning.

use std::sync::OnceLock;

use super::engine::{EngineState, Incumbent};
use super::portfolio::Kind;
use crate::model::Flat;
use crate::model::propagate::network::Network;
use crate::search::portfolio::{Contender, Reply};
use crate::search::{Search, Stop};

pub(crate) struct Translation<'a> {
    build: &'a (dyn Fn() -> Flat + Sync),
    /// The effort that a contender saves up before the model is built, so that easy problems never pay.
    fee: u64,
    built: OnceLock<Result<Option<(Flat, Network)>, Stop>>,
}

impl<'a> Translation<'a> {
    pub(crate) fn new(build: &'a (dyn Fn() -> Flat + Sync), fee: u64) -> Self {
        Self { build, fee, built: OnceLock::new() }
    }

    /// The model and its root, unless propagation refutes it.
    fn built(&self, search: &Search) -> Result<Option<&(Flat, Network)>, Stop> {
        let build = || {
            let model = (self.build)();
            Ok(model.root(search)?.map(|root| (model, root)))
        };
        self.built.get_or_init(build).as_ref().map(Option::as_ref).map_err(|&stop| stop)
    }

    /// They answer with what `read` makes of a solution, or with `None` if there is none.
    pub(crate) fn contenders<'s, S>(
        &'s self,
        read: &'s (dyn Fn(&[i64]) -> S + Sync),
    ) -> [Contender<'s, Option<S>>; 2] {
        [Kind::Repair, Kind::Learning].map(|kind| {
            let mut engine = None;
            Contender::new(kind.method(), move |effort, meter| {
                if engine.is_none() && !effort.afford(self.fee) {
                    return Ok(Reply::Pause);
                }
                let Some((model, root)) = self.built(meter.search)? else {
                    return Ok(Reply::Answer(None));
                };
                let engine = engine.get_or_insert_with(|| kind.build(model, root, meter.search));
                let mut incumbent = Incumbent { goal: model.layout.goal(), values: None, floor: 0 };
                let state = engine.turn(&mut incumbent, effort, meter)?;
                Ok(match (incumbent.values, state) {
                    (Some(values), _) => Reply::Answer(Some(read(&values))),
                    (None, EngineState::Exhausted) => Reply::Answer(None),
                    (None, EngineState::Resigned) => Reply::Resign,
                    (None, EngineState::Unfinished) => Reply::Pause,
                })
            })
        })
    }
}
