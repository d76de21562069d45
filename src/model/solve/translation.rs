//! Another problem restated as a model, so that its portfolio gains repair and clause learning.

use std::sync::OnceLock;

use super::formulas::{Formulas, Ground};
use super::known::Build;
use super::provers::learning;
use super::repairer::across;
use crate::model::Flat;
use crate::model::propagate::network::Network;
use crate::search::portfolio::{Contender, Reply};
use crate::search::{Method, Search, Stop};

pub(crate) struct Translation<'a> {
    build: &'a (dyn Fn() -> Flat + Sync),
    /// The effort that a contender saves up before the model is built, so that easy problems never pay.
    fee: u64,
    built: OnceLock<Result<Option<(Flat, Network)>, Stop>>,
    formulas: Formulas,
}

impl<'a> Translation<'a> {
    pub(crate) fn new(build: &'a (dyn Fn() -> Flat + Sync), fee: u64) -> Self {
        Self { build, fee, built: OnceLock::new(), formulas: Formulas::default() }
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
        [(Method::Repair, across as Build), (Method::Sat, learning)].map(|(method, build)| {
            let mut built = None;
            Contender::new(method, move |effort, meter| {
                if built.is_none() && !effort.afford(self.fee) {
                    return Ok(Reply::Pause);
                }
                let Some((model, root)) = self.built(meter.search)? else {
                    return Ok(Reply::Answer(None));
                };
                let ground = Ground { model, root, formulas: &self.formulas };
                let turn = built.get_or_insert_with(|| build(ground, meter.search));
                let mut known = model.layout.goal().optimiser(&root.store);
                let reply = turn(&mut known, effort, meter)?;
                Ok(match (known.incumbent(), reply) {
                    (None, _) if known.is_settled() => Reply::Answer(None),
                    (None, Reply::Resign) => Reply::Resign,
                    (None, Reply::Pause) => Reply::Pause,
                    (values, _) => Reply::Answer(values.map(|values| read(values))),
                })
            })
        })
    }
}
