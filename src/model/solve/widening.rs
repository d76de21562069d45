//! Answers for the user's model, from searches within bounds that presolve had to guess.
//!
//! A solution within a guess is a solution. A proof within one counts only once bounds or a relaxation
//! show that nothing lies outside. Until then the guess widens, and at the model's limit the answer is open.

use super::portfolio::solve;
use crate::model::constraints::flat::Flat;
use crate::model::presolve::{Draft, Guess, Reach};
use crate::model::{Assignment, Model};
use crate::search::{Halt, Meter, Method, Outcome, Stop};
use crate::verbs::{Answer, Bounds, Detail};

impl Model {
    pub(crate) fn solve_widening(
        &self,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Assignment>, Halt> {
        let mut draft = Draft::new(self, meter)?;
        if method == Method::Auto
            && let Some(size @ 3..) = draft.overfull_clique()
        {
            let reason =
                format!("{size} variables must all differ, and have fewer values than that");
            return Ok(Answer::none(method, reason));
        }
        if draft.first_cut(&draft.guess(Reach::FAIR)).is_some() {
            draft.tighten(meter)?;
        }
        let (mut answer, bound) = (Answer::of(method, Ok(None)), draft.objective_bound());
        let (stop, details) = match self.widen(&mut draft, method, &mut answer, meter) {
            Ok(None) => return Ok(answer),
            Ok(Some(cut)) => (Stop::Range, Some(Detail::Caveat(self.excuse(&draft, cut)))),
            Err(Halt::Stopped(stop)) => (stop, None),
            Err(halt) => return Err(halt),
        };
        Ok(match answer.bounds.take().zip(bound) {
            Some((found, bound)) => {
                let optimal = found.best == bound;
                let bounds =
                    Bounds { bound, optimal, stop: Some(stop).filter(|_| !optimal), ..found };
                Answer { bounds: Some(bounds), ..answer }
            }
            None => Answer::of(method, Err(stop)),
        }
        .with(details))
    }

    /// Keeps the best that it has found in `answer`. That stands unless it gives a variable that even the
    /// widest guess cuts, or halts.
    fn widen(
        &self,
        draft: &mut Draft,
        method: Method,
        answer: &mut Answer<Assignment>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Halt> {
        let mut searched = None;
        for reach in [Reach::FAIR, Reach::FULL] {
            let guess = draft.guess(reach);
            if searched.as_ref() == Some(&guess) {
                break;
            }
            let is_whole = draft.first_cut(&guess).is_none();
            let flat = draft.flatten(self, &guess, meter)?;
            let found = solve(&flat, is_whole, method, meter)?;
            match (&found.outcome, found.bounds.clone()) {
                (Outcome::Stopped(_), _) if answer.bounds.is_none() => {
                    *answer = found;
                    return Ok(None);
                }
                (&Outcome::Stopped(stop), _) => return Err(stop.into()),
                (Outcome::NoSolution, _) if answer.bounds.is_some() => {}
                (Outcome::NoSolution, _) => *answer = found,
                (Outcome::Solved(_), bounds) => {
                    *answer = found;
                    let Some(bounds) = bounds.filter(|_| !is_whole) else { return Ok(None) };
                    if !bounds.optimal {
                        return Err(bounds.stop.unwrap_or(Stop::Budget).into());
                    }
                    draft.demand_better_than(bounds.best);
                    draft.tighten(meter)?;
                }
            }
            if is_whole || draft.is_confined_to(&guess, meter)? {
                return Ok(None);
            }
            searched = Some(guess);
        }
        Ok(searched.and_then(|guess| draft.first_cut(&guess)))
    }

    /// The flat model that has every solution. Where there may be none such, it is the widest, with the reason.
    pub(crate) fn enclose(&self, meter: &mut Meter<'_>) -> Result<(Flat, Option<String>), Halt> {
        let draft = Draft::new(self, meter)?;
        let guess = draft.guess(Reach::SHORT);
        if draft.first_cut(&guess).is_none() {
            return Ok((draft.flatten(self, &guess, meter)?, None));
        }
        let mut tight = draft.clone();
        tight.tighten(meter)?;
        if tight.is_confined_to(&guess, meter)? {
            return Ok((draft.flatten(self, &guess, meter)?, None));
        }
        let guess = tight.guess(Reach::FULL);
        let is_confined = tight.is_confined_to(&guess, meter)?;
        let cut = tight.first_cut(&guess).filter(|_| !is_confined);
        Ok((tight.flatten(self, &guess, meter)?, cut.map(|cut| self.excuse(&tight, cut))))
    }

    fn excuse(&self, draft: &Draft, cut: u32) -> String {
        let named = self.names.iter().find(|&&(index, _)| draft.views[index as usize].index == cut);
        let name = named.map_or("a part of an expression", |(_, name)| name);
        format!(
            "{name} may pass the limits of a model, which are ±10^15 for a value and 2^62 for a sum; give it bounds"
        )
    }
}

impl Draft {
    /// Whether it is proved that no solution lies outside the guess.
    fn is_confined_to(&self, guess: &Guess, meter: &mut Meter<'_>) -> Result<bool, Halt> {
        if self.first_cut(guess).is_none() {
            return Ok(true);
        }
        // Once a budget of nodes is spent, repair would only play on in vain.
        let method =
            if meter.search.budget.caps_nodes() { Method::Backtrack } else { Method::Auto };
        match meter.quietly(|meter| self.outside(guess).solve_widening(method, meter))?.outcome {
            Outcome::Stopped(stop) => Err(stop.into()),
            outcome => Ok(outcome == Outcome::NoSolution),
        }
    }
}
