//! A model's formula, made once for all the contenders that learn clauses, and only when one has paid for it.

use std::sync::{Arc, OnceLock};

use crate::model::Flat;
use crate::model::learning::formula::{Compiled, Encoded, Formula, Unencoded};
use crate::model::propagate::network::Network;
use crate::search::portfolio::{Effort, Reply};
use crate::search::{Search, Stop};

/// The clauses that one try at encoding may make. A larger one waits until it is paid for.
const ROOMS: [u64; 5] = [1 << 15, 1 << 17, 1 << 19, 1 << 21, 6 << 20];
/// A contender's part of the effort of making a clause.
const MAKING: u64 = 100;

/// A formula if it fitted, and the effort that the try took.
type Try = (Encoded<Arc<Compiled>>, u64);

#[derive(Default)]
pub(super) struct Formulas([OnceLock<Try>; ROOMS.len()]);

/// What every contender starts from.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) model: &'a Flat,
    pub(super) root: &'a Network,
    pub(super) formulas: &'a Formulas,
}

pub(crate) fn compile(model: &Flat, root: &Network, room: u64, search: &Search) -> Try {
    let mut formula = Formula::new(&model.layout, &root.store, room, search);
    let constraints = || model.active(root).filter_map(|it| it.explained.as_deref());
    let encoded = formula.domains().and_then(|()| {
        constraints().try_for_each(|it| it.name_values(&mut formula))?;
        constraints().try_for_each(|it| it.encode(&mut formula))
    });
    let work = MAKING * (room - formula.room);
    (encoded.map(|()| Arc::new(formula.finish(&model.layout))), work)
}

/// How far a contender has come in paying for the formula.
#[derive(Default)]
pub(super) struct Savings {
    tries: usize,
    saved: u64,
}

impl Savings {
    /// Saves a turn's effort, and answers with the formula once that is enough. It resigns if none fits.
    pub(super) fn buy(
        &mut self,
        Ground { model, root, formulas }: Ground<'_>,
        effort: &mut Effort,
        search: &Search,
    ) -> Result<Reply<Arc<Compiled>>, Stop> {
        let Some(&room) = ROOMS.get(self.tries) else { return Ok(Reply::Resign) };
        self.saved += effort.buy(Effort::MILLISECOND);
        // Half is paid first, since few models fill the room, and the rest afterwards.
        if self.saved < MAKING * room / 2 {
            return Ok(Reply::Pause);
        }
        self.tries += 1;
        if root.store.len() as u64 > room {
            return Ok(Reply::Pause);
        }
        let (formula, work) =
            formulas.0[self.tries - 1].get_or_init(|| compile(model, root, room, search));
        effort.spend(work.saturating_sub(self.saved));
        self.saved = self.saved.saturating_sub(*work);
        match formula {
            Ok(formula) => Ok(Reply::Answer(formula.clone())),
            Err(Unencoded::TooLarge) => Ok(Reply::Pause),
            Err(Unencoded::Stopped(stop)) => Err(*stop),
        }
    }
}
