//! A portfolio under an optimiser, whose contenders better the incumbent or tighten the bound.
//!
//! In its turn each has a copy of the optimiser as the round found it. The copies are merged by rank
//! when the round ends, so no contender sees what another finds meanwhile, and threads change nothing.

use super::{Contender, Effort, FIRST_THREADED_ROUND, Portfolio, Reply};
use crate::search::optimiser::{Finding, Optimiser, Value};
use crate::search::{Meter, Method, Stop};

/// One turn, which a finding ends. To go on from a finding, it has its copy `keep` that instead.
pub(crate) type Improve<'a, S, V, P = ()> =
    dyn FnMut(&mut Optimiser<S, V, P>, &mut Effort, &mut Meter<'_>) -> Replied<S, V, P> + Send + 'a;

type Replied<S, V, P> = Result<Reply<Finding<S, V, P>>, Stop>;

/// A contender that lasts from finding to finding. If it resigns, it is asked again after the next.
pub(crate) type Improver<'a, S, V, P = ()> = Contender<'a, Optimiser<S, V, P>, Optimiser<S, V, P>>;

/// The turn of a method that works in small steps, each of which spends some effort and pauses.
pub(crate) fn in_steps<'a, S, V: Value, P>(
    mut step: impl FnMut(&mut Optimiser<S, V, P>, &mut Effort, &mut Meter<'_>) -> Replied<S, V, P>
    + Send
    + 'a,
) -> Box<Improve<'a, S, V, P>> {
    Box::new(move |known, effort, meter| {
        let mut reply = Reply::Pause;
        while matches!(reply, Reply::Pause) && effort.left() > 0 && !known.is_settled() {
            reply = step(known, effort, meter)?;
        }
        Ok(reply)
    })
}

impl<'a, S: Clone + 'a, V: Value + 'a, P: Clone + 'a> Improver<'a, S, V, P> {
    pub(crate) fn improving(method: Method, mut improve: Box<Improve<'a, S, V, P>>) -> Self {
        // What it kept before a stop still counts, but it may have been cut in the middle of a step.
        let mut stop = None;
        let play = move |known: &Optimiser<S, V, P>, effort: &mut Effort, meter: &mut Meter<'_>| {
            let mut copy = known.clone();
            let reply = stop.map_or_else(|| improve(&mut copy, effort, meter), Err);
            stop = reply.as_ref().err().copied();
            let is_paused = matches!(reply, Ok(Reply::Pause));
            if let Ok(Reply::Answer(finding)) = reply {
                copy.keep(finding);
            }
            let has_lemmas = !copy.lemmas.drafts.is_empty();
            if has_lemmas || (copy.best(), copy.bound()) != (known.best(), known.bound()) {
                return Ok(Reply::Answer(copy));
            }
            stop.map_or(Ok(if is_paused { Reply::Pause } else { Reply::Resign }), Err)
        };
        Self::reading(method, Box::new(play))
    }
}

impl<S, V: Value, P> Portfolio<'_, Optimiser<S, V, P>, Optimiser<S, V, P>>
where
    Optimiser<S, V, P>: Send + Sync,
{
    /// Plays until a round improves on `optimiser`, and says whether one did. None does once it is
    /// settled, or all have resigned.
    pub(crate) fn improve(
        &mut self,
        optimiser: &mut Optimiser<S, V, P>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        if optimiser.is_settled() {
            return Ok(false);
        }
        self.contenders.iter_mut().for_each(|contender| contender.is_idle = false);
        let copies = self.answers(optimiser, &Optimiser::is_settled, meter)?;
        let (has_improved, best) = (!copies.is_empty(), optimiser.best());
        for (rank, copy) in copies {
            let before = optimiser.best();
            optimiser.merge(copy, meter);
            if optimiser.best() != before || (optimiser.is_settled() && self.leader.is_none()) {
                (self.leader, self.elapsed[1]) = (Some(rank), self.elapsed[0]);
            }
        }
        // Bounds and lemmas come all the time, and must not keep the rounds too short for threads.
        if has_improved && optimiser.best() == best {
            self.round = self.round.max((self.round + 2).min(FIRST_THREADED_ROUND + 2));
        }
        Ok(has_improved)
    }

    /// The method that found the incumbent, or else settled the question.
    pub(crate) fn leader(&self) -> Option<Method> {
        self.leader.map(|rank| self.contenders[rank].method)
    }
}
