//! A problem as a model, for what only models can do: count changes, keep solutions apart, and lead a tree by a start.

use std::borrow::Cow;

use crate::message::{Message, Setting};
use crate::model::{Assignment, Expr, Model};
use crate::platform::{IS_BROWSER, NO_MODELS};
use crate::search::aims::Standing;
use crate::search::{Halt, Meter, Method, Outcome};
use crate::verbs::{Answer, Problem};

/// A problem whose solutions and starts are lists of numbers.
pub(super) trait Restated: Problem<Solution: From<Vec<u32>>> {
    /// Its start, which may be partial or invalid.
    fn origin(&self) -> Option<Cow<'_, [u32]>>;

    /// Any solution by its own local search, which begins from the start. The objective plays no part.
    fn mended(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Vec<u32>>, Halt>;

    /// The same problem, with `hint` as the model's start.
    fn model(&self, hint: &[u32]) -> Result<Model, Halt>;

    fn read(&self, solution: &Assignment) -> Vec<u32>;

    /// How many values of a start a solution of the model changes.
    fn distance(&self, start: &[u32], model: &Model) -> Expr;

    /// In how many values it really differs from another solution.
    fn separation(&self, other: &[u32], model: &Model) -> Expr {
        self.distance(other, model)
    }

    /// Solves the model, at least `apart` from each `earlier` solution.
    fn solve_restated(
        &self,
        earlier: &[Vec<u32>],
        apart: u64,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Result<Answer<Self::Solution>, Halt> {
        if IS_BROWSER {
            return Err(Halt::refused(NO_MODELS));
        }
        let origin = self.origin().unwrap_or_default();
        let (hint, finder) = match method {
            Method::Backtrack | Method::Sat => (origin.to_vec(), method),
            Method::Auto | Method::Repair => {
                match meter.judged(None, |meter| self.mended(method, meter))? {
                    Answer { outcome: Outcome::Solved(mended), method, .. } => (mended, method),
                    lack => return Ok(lack.map(Into::into)),
                }
            }
            _ => {
                let words = format!(
                    "the method {method} takes no start here, counts no changes and finds no alternatives"
                );
                return Err(Message::new(words).see(Setting::from(Method::Auto)).into());
            }
        };
        let mut model = self.model(&hint)?;
        for other in earlier {
            model.add(self.separation(other, &model).at_least(apart.min(u32::MAX.into()) as i64));
        }
        let answer = meter.relayed(
            |standing, judge| {
                let own = || -> Box<Assignment> {
                    (standing.solution)().downcast().expect("a model gives assignments")
                };
                judge(Standing {
                    solution: &|| Box::new(Self::Solution::from(self.read(&own()))),
                    ..standing
                })
            },
            |meter| model.solve_near(|| self.distance(&origin, &model), method, meter),
        )?;
        let method = if answer.method == Method::Auto { finder } else { answer.method };
        Ok(Answer { method, state: None, ..answer }.map(|solution| self.read(&solution).into()))
    }
}
