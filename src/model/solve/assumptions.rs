//! Which of some switches cannot be on together, by one proof that takes them as assumptions.

use super::formulas::{Formulas, Ground, Savings};
use super::learner::Learner;
use crate::model::bounds::relaxation::{Advice, Relaxation};
use crate::model::learning::solver::{Step, Style};
use crate::model::presolve::{Draft, Reach};
use crate::model::propagate::reasoning::Signed;
use crate::model::{Model, Var};
use crate::rng::Rng;
use crate::search::portfolio::{Effort, Reply};
use crate::search::{Halt, Meter};

const EFFORT: u64 = 5000 * Effort::MILLISECOND;

impl Model {
    /// The places of the `switches` that a refutation needs to be 1, if it finds one within so many `conflicts`. It may have guessed
    /// bounds, so this is a strong hint and no proof.
    pub(in crate::model) fn core(
        &self,
        switches: &[Var],
        conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let mut effort = Effort::new(EFFORT);
        let draft = Draft::new(self, meter)?;
        let model = &draft.flatten(self, &draft.guess(Reach::FAIR), meter)?;
        let Some(root) = &model.root(meter.search)? else { return Ok(Some(Vec::new())) };
        let (ground, mut savings) =
            (Ground { model, root, formulas: &Formulas::default() }, Savings::default());
        let formula = loop {
            match savings.buy(ground, &mut Effort::new(effort.left()), meter.search)? {
                Reply::Answer(formula) => break formula,
                Reply::Pause => {}
                Reply::Resign => return Ok(None),
            }
        };
        let mut learner = Learner::new(ground, formula.clone(), &[Style::Active]);
        let (mut known, mut rng) =
            (model.layout.goal().optimiser(&root.store), Rng::stream(meter.search.seed, "core", 0));
        let mut relaxation =
            Some(Relaxation::new(formula, &mut learner.solver.engine.trail, &mut rng));
        let on = |switch: &Var| Signed::from(switch.seen_through(&draft.views)).at_least(1);
        learner.solver.assume(switches.iter().map(on).collect());
        while effort.left() > 0 && learner.solver.conflicts < conflicts {
            match learner.settle(&mut known, &mut effort, meter)? {
                Step::Refuted => return Ok(Some(Vec::new())),
                Step::Laden => break,
                Step::Settled => {}
                _ => continue,
            }
            // The relaxation has one question to answer: whether the assumptions alone are too much.
            let is_assumed = learner.solver.engine.trail.level() as usize == switches.len();
            match relaxation
                .as_mut()
                .filter(|_| is_assumed)
                .map(|it| it.advise(&mut learner.solver))
            {
                Some(Advice::Busy) => continue,
                Some(Advice::Branch(_)) => relaxation = None,

                None => {}
            }
            match learner.solver.branch(None) {
                Step::Blocked => return Ok(Some(learner.solver.core())),
                Step::Solution => break,
                _ => {}
            }
        }
        Ok(None)
    }
}
