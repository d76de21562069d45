//! Solving near a start: never worse than a valid one, within so many changes, or with the fewest.

use std::sync::Mutex;

use crate::human::counted;
use crate::model::{Assignment, Expr, Model};
use crate::search::aims::Standing;
use crate::search::optimiser::Sense;
use crate::search::parallel::lock;
use crate::search::{Halt, Meter, Method, Outcome, Stop};
use crate::verbs::checked::stopped_as_outcome;
use crate::verbs::{Answer, Bounds, Detail};

/// The share of a time limit after which the objective has its turn, though fewer changes may yet do.
const CHANGES_SHARE: f64 = 0.8;

type Solved = Result<Answer<Assignment>, Halt>;

impl Model {
    /// Solves it under the caller's limits on `changes`. Those may count from other values than it begins from.
    pub(crate) fn solve_near(
        &self,
        changes: impl FnOnce() -> Expr,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Solved {
        let aims = &meter.search.aims;
        if !aims.limits_changes() {
            return self.solve_from_start(method, meter);
        }
        let (mut model, changes) = (self.clone(), changes());
        if let Some(most) = aims.max_changes {
            model.add(changes.clone().at_most(most.min(u32::MAX.into()) as i64));
        }
        let answer = match (aims.fewest_changes, model.goal()) {
            (false, _) => model.solve_from_start(method, meter)?,
            (true, Some((objective, _))) => {
                model.solve_nearest(changes, objective, method, meter)?
            }
            (true, None) => {
                model.minimize(changes);
                let mut answer = model.solve_from_start(method, meter)?;
                answer.bounds.iter_mut().for_each(|bounds| bounds.unit = Bounds::CHANGES);
                answer
            }
        };
        Ok(match (&answer.outcome, aims.max_changes) {
            (Outcome::NoSolution, Some(most)) => Answer::none(
                answer.method,
                format!("no solution is within {} of the start", counted(most, "change")),
            ),
            _ => answer,
        })
    }

    /// First the fewest changes, and then the best objective among the solutions that have no more.
    fn solve_nearest(
        mut self,
        changes: Expr,
        objective: Expr,
        method: Method,
        meter: &mut Meter<'_>,
    ) -> Solved {
        let mut nearest = self.clone();
        nearest.drop_goal();
        nearest.minimize(changes.clone());
        let fewest = Mutex::new(i128::MAX);
        let approach = |meter: &mut Meter<'_>| {
            let relay = |standing: Standing<'_>,
                         judge: &dyn Fn(Standing<'_>) -> Result<(), Stop>| {
                if standing.best >= *lock(&fewest) {
                    return Ok(());
                }
                *lock(&fewest) = standing.best;
                let best = (standing.solution)()
                    .downcast_ref()
                    .and_then(|it: &Assignment| it.evaluate(objective.clone()));
                best.map_or(Ok(()), |best| {
                    judge(Standing { sense: None, best, bound: None, ..standing })
                })
            };
            meter.relayed(relay, |meter| nearest.solve_from_start(method, meter))
        };
        let mut first = meter.under(&meter.search.with_share(CHANGES_SHARE), approach)?;
        if first.outcome == Outcome::Stopped(Stop::Time) {
            first = approach(meter)?;
        }
        let (Outcome::Solved(solution), Some(counted)) = (&first.outcome, first.bounds.clone())
        else {
            return Ok(first);
        };
        self.add(changes.at_most(counted.best as i64));
        self.start(solution);
        let mut answer = match counted.stop {
            Some(stop @ (Stop::Enough | Stop::Interrupted)) => {
                self.as_it_is(solution.clone(), first.method, stop)
            }
            _ => self.solve_from_start(method, meter)?,
        };
        if answer.method == Method::Auto {
            answer.method = first.method;
        }
        let least = counted.proved_bound().unwrap_or(0);
        let remark = match counted.optimal {
            true => "no solution has fewer changes".to_owned(),
            false => format!("fewer changes may do, and no solution has fewer than {least}"),
        };
        if let Some(bounds) = answer.bounds.as_mut().filter(|_| !counted.optimal) {
            (bounds.optimal, bounds.stop) = (false, bounds.stop.or(counted.stop));
        }
        Ok(answer.with([Detail::Remark(remark)]))
    }

    /// Where the start is a whole solution, the answer is at least as good, however soon the search is cut.
    pub(crate) fn solve_from_start(&self, method: Method, meter: &mut Meter<'_>) -> Solved {
        let Some(start) = self.valid_start() else {
            return stopped_as_outcome(method, self.solve_widening(method, meter))
                .map_err(Halt::from);
        };
        let Some((goal, sense)) = self.goal() else { return Ok(Answer::solved(method, start)) };
        let best = start.evaluate(goal).unwrap_or(if sense == Sense::Minimise {
            i128::MAX
        } else {
            i128::MIN
        });
        let solution = &|| Box::new(start.clone()) as _;
        let reviewed =
            meter.review(Standing { solution, method, sense: Some(sense), best, bound: None });
        let searched =
            reviewed.map_err(Halt::from).and_then(|()| self.solve_widening(method, meter));
        let answer = stopped_as_outcome(method, searched)?;
        let stop = match (&answer.outcome, &answer.bounds) {
            (&Outcome::Stopped(stop), _) => stop,
            (_, Some(found)) if sense.prefers(best, found.best) => {
                found.stop.unwrap_or(Stop::Budget)
            }
            _ => return Ok(answer),
        };
        Ok(self.as_it_is(start, method, stop).with(answer.details))
    }

    /// The answer of an optimisation that has only this solution.
    fn as_it_is(&self, solution: Assignment, method: Method, stop: Stop) -> Answer<Assignment> {
        let best = self.goal().and_then(|(goal, _)| solution.evaluate(goal));
        let bounds = best
            .map(|best| Bounds { stop: Some(stop), ..Bounds::between(best, None, "objective") });
        Answer { bounds, ..Answer::solved(method, solution) }
    }
}
