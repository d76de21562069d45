//! One tactic, working through the parts of one question after another.

use std::sync::Arc;

use super::question::Question;
use super::tactic::{Aim, Engine, Tactic};
use super::{Finding, Proof, Standing};
use crate::problems::color::effort::Effort;
use crate::problems::color::greedy::put_back;
use crate::problems::color::{Colouring, span};
use crate::search::{Meter, Stop};

pub(super) struct Player {
    tactic: Tactic,
    aim: Aim,
    /// Whether the same tactic also aims at the bound, which is enough once the two aims meet.
    has_twin_at_bound: bool,
    /// Its effort in the shortest round.
    share: u64,
    effort: Effort,
    task: Option<Task>,
    /// What its last turn on the task gave.
    finding: Finding,
}

struct Task {
    question: Arc<Question>,
    /// The part in hand, and its engine once that is paid for.
    part: usize,
    engine: Option<Engine>,
    /// The colours of the parts so far, unless one was given up.
    colouring: Option<Colouring>,
}

impl Player {
    pub(super) fn team(roles: &[(Tactic, Aim)]) -> Vec<Self> {
        let player = |&(tactic, aim): &(Tactic, Aim)| Self {
            tactic,
            aim,
            has_twin_at_bound: aim == Aim::Best && roles.contains(&(tactic, Aim::Bound)),
            share: 0,
            effort: Effort::default(),
            task: None,
            finding: Finding::Resigned,
        };
        roles.iter().map(player).collect()
    }

    /// Takes up the one of `questions` that it aims at, unless it is at that already.
    pub(super) fn brief(&mut self, questions: &[Arc<Question>], standing: &Standing) {
        let gap = standing.target(Aim::Best) - standing.target(Aim::Bound);
        self.share = self.tactic.share(self.aim, standing.bound, gap);
        let is_spare = gap == 0 && self.has_twin_at_bound;
        let k = standing.target(self.aim);
        match questions.iter().find(|question| question.k == k && !is_spare) {
            Some(_) if self.task.as_ref().is_some_and(|task| task.question.k == k) => {}
            Some(question) => {
                let (question, colouring) = (question.clone(), Some(question.given.clone()));
                self.task = Some(Task { question, part: 0, engine: None, colouring });
                self.finding = Finding::Paused;
            }
            None => (self.task, self.finding) = (None, Finding::Resigned),
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        !matches!(self.finding, Finding::Paused)
    }

    pub(super) fn play(&mut self, length: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if let (Finding::Paused, Some(task)) = (&self.finding, &mut self.task) {
            self.effort.grant(length * self.share);
            self.finding = task.advance(self.tactic, &mut self.effort, meter)?;
        }
        Ok(())
    }

    /// Whether its finding is known to settle the request.
    pub(super) fn settles(&self, standing: &Standing) -> bool {
        match &self.finding {
            Finding::Coloured(colouring) => span(colouring) <= standing.target(Aim::Bound),
            Finding::Refuted(_) => standing.target(self.aim) == standing.target(Aim::Best),
            Finding::Paused | Finding::Resigned => false,
        }
    }

    /// Adds its finding to the standing.
    pub(super) fn report(&mut self, standing: &mut Standing, meter: &Meter<'_>) {
        let Some(task) = self.task.as_ref().filter(|_| self.is_idle()) else { return };
        match std::mem::replace(&mut self.finding, Finding::Resigned) {
            Finding::Coloured(colouring) => {
                standing.improve(colouring, self.tactic.method(), meter)
            }
            Finding::Refuted(Proof::Clique(clique)) => standing.note_clique(clique, meter),
            Finding::Refuted(proof) => standing.raise(task.question.k + 1, proof, meter),
            Finding::Paused | Finding::Resigned => {}
        }
        self.effort.spend(self.effort.left());
    }
}

impl Task {
    fn advance(
        &mut self,
        tactic: Tactic,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Finding, Stop> {
        let question = self.question.clone();
        while let Some(part) = question.parts.get(self.part) {
            let finding = match &mut self.engine {
                Some(engine) => meter.apart(|meter| engine(effort, meter))?,
                None if part.clique.len() > part.k as usize => {
                    Finding::Refuted(Proof::Clique(part.clique.clone()))
                }
                None => match tactic.entry_fee(part) {
                    None => Finding::Resigned,
                    Some(fee) if fee > effort.left() => Finding::Paused,
                    Some(fee) => {
                        effort.spend(fee);
                        self.engine = Some(meter.apart(|meter| tactic.engine(part, meter))?);
                        continue;
                    }
                },
            };
            match finding {
                Finding::Coloured(own) => {
                    self.colouring.iter_mut().for_each(|whole| part.subgraph.scatter(&own, whole));
                }
                Finding::Resigned => self.colouring = None,
                Finding::Refuted(Proof::Clique(clique)) => {
                    return Ok(Finding::Refuted(Proof::Clique(part.subgraph.widen(&clique))));
                }
                Finding::Refuted(_) | Finding::Paused => return Ok(finding),
            }
            (self.part, self.engine) = (self.part + 1, None);
        }
        let Some(mut colouring) = self.colouring.take() else { return Ok(Finding::Resigned) };
        put_back(&question.graph, &question.removed, &mut colouring, meter)?;
        Ok(Finding::Coloured(colouring))
    }
}
