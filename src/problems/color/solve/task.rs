//! What a contender does in a turn: its tactic works through the parts of the question that it aims at.

use std::sync::Arc;

use super::question::{Known, Question, Questions};
use super::tactic::Tactic;
use super::widened::widened;
use crate::problems::adjacency::Vertex;
use crate::problems::color::greedy::put_back;
use crate::problems::color::proof::{Decision, Proof};
use crate::problems::color::{Colour, Colouring, renumber};
use crate::search::optimiser::Aim;
use crate::search::portfolio::{Effort, Improver, Reply, Turns};
use crate::search::{Meter, Method, Stop, optimiser};

/// A colouring with the method that found it, or a number of colours that are needed.
pub(super) type Finding = optimiser::Finding<(Arc<[Colour]>, Method), Colour, Proof>;

pub(super) fn coloured(mut colouring: Colouring, method: Method) -> Finding {
    let colours = renumber(&mut colouring);
    Finding::Solution((colouring.into(), method), colours)
}

pub(super) fn clique_bound(mut clique: Vec<Vertex>) -> Finding {
    clique.sort_unstable();
    Finding::Bound(clique.len() as Colour, Proof::Clique(clique))
}

/// It keeps its search for as long as its target stays. One that `has_twin` at the bound gives way
/// to that once their targets meet.
pub(super) fn contender<'a>(
    (tactic, aim): (Tactic, Aim),
    has_twin: bool,
    questions: &'a Questions<'_>,
) -> Improver<'a, (Arc<[Colour]>, Method), Colour, Proof> {
    let mut task = None::<Task>;
    let turn = move |known: &mut Known, effort: &mut Effort, meter: &mut Meter<'_>| {
        let k = known.target(aim);
        let is_spare = has_twin && k == known.target(Aim::Bound);
        task.take_if(|task| is_spare || task.question.k != k);
        if task.is_none() && !is_spare {
            let question = questions.at(k, known, meter)?;
            let colouring = Some(question.given.clone());
            task = Some(Task { tactic, question, part: 0, engine: None, colouring });
        }
        task.as_mut().map_or(Ok(Reply::Resign), |task| task.turn(effort, meter))
    };
    Improver::improving(tactic.method(), Box::new(turn))
        .with_share(move |known| tactic.share(aim, known))
}

struct Task {
    tactic: Tactic,
    question: Arc<Question>,
    /// The part in hand, and its engine once that is paid for.
    part: usize,
    engine: Option<Turns<Reply<Decision>>>,
    /// The colours of the parts so far, unless one was given up.
    colouring: Option<Colouring>,
}

impl Task {
    fn turn(&mut self, effort: &mut Effort, meter: &mut Meter<'_>) -> Result<Reply<Finding>, Stop> {
        let (tactic, question) = (self.tactic, &*self.question);
        while let Some(part) = question.parts.get(self.part) {
            let reply = match &mut self.engine {
                Some(engine) if meter.search.is_followed() => {
                    let search = widened(meter.search, &self.question, self.part);
                    meter.under(&search, |meter| engine(effort, meter))?
                }
                Some(engine) => meter.apart(|meter| engine(effort, meter))?,
                None if part.clique.len() > part.k as usize => {
                    Reply::Answer(Err(Proof::Clique(part.clique.clone())))
                }
                None => match tactic.entry_fee(part) {
                    None => Reply::Resign,
                    Some(fee) if effort.afford(fee) => {
                        self.engine = Some(meter.apart(|meter| tactic.engine(part, meter))?);
                        continue;
                    }
                    Some(_) => Reply::Pause,
                },
            };
            match reply {
                Reply::Answer(Ok(own)) => {
                    self.colouring.iter_mut().for_each(|whole| part.subgraph.scatter(&own, whole));
                }
                Reply::Answer(Err(Proof::Clique(clique))) => {
                    return Ok(Reply::Answer(clique_bound(part.subgraph.widen(&clique))));
                }
                Reply::Answer(Err(proof)) => {
                    return Ok(Reply::Answer(Finding::Bound(question.k + 1, proof)));
                }
                Reply::Resign => self.colouring = None,
                Reply::Pause => return Ok(Reply::Pause),
            }
            (self.part, self.engine) = (self.part + 1, None);
        }
        let Some(mut colouring) = self.colouring.take() else { return Ok(Reply::Resign) };
        put_back(&question.graph, &question.removed, &mut colouring, meter)?;
        Ok(Reply::Answer(coloured(colouring, tactic.method())))
    }
}
