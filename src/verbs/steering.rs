//! The caller's say in a search for one solution: a record and a listener for each better one, and when it is enough.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex};

use super::checked::GRACE;
use super::{Answer, AnyProblem, AnySolution, Bounds, Improvement};
use crate::error::Error;
use crate::human::counted;
use crate::message::{Message, Setting};
use crate::platform::Instant;
use crate::search::aims::{Aims, Standing};
use crate::search::optimiser::{Objective, Sense};
use crate::search::parallel::lock;
use crate::search::{Event, Halt, Meter, Outcome, Search, Stats, Stop};

impl Search {
    /// Gives `listener` each better solution of an optimisation, once it is checked, and ends the search if that
    /// returns true. Without an objective it gets the one solution. `S` is the problem's type of solution.
    ///
    /// ```
    /// use queenside::model::{Assignment, Model};
    /// use queenside::{Answer, Search};
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(0..=9);
    /// model.maximize(x);
    /// let search = Search::new().on_solution(|answer: Answer<Assignment>| {
    ///     answer.bounds.is_some_and(|bounds| bounds.best >= 5)
    /// });
    /// assert!(queenside::solve(&model, &search)?.solution().unwrap().value(x) >= 5);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn on_solution<S: Any + Clone>(
        mut self,
        listener: impl Fn(Answer<S>) -> bool + Send + Sync + 'static,
    ) -> Self {
        let hear = move |answer: &dyn Any| {
            let answer = answer.downcast_ref::<Answer<AnySolution>>();
            answer.is_some_and(|answer| listener(answer.as_ref().map(|it| it.get::<S>().clone())))
        };
        self.aims.listener = Some((TypeId::of::<S>(), Arc::new(hear)));
        self
    }
}

pub(super) struct Steering<'a> {
    problem: &'a dyn AnyProblem,
    search: &'a Search,
    objective: Option<Objective>,
    began: Instant,
    improvements: Mutex<Vec<Improvement>>,
    /// The value of the last solution that the listener has had.
    heard: Mutex<Option<i128>>,
    fault: Mutex<Option<Error>>,
}

impl<'a> Steering<'a> {
    /// Refuses aims that are out of range, or that the problem would ignore.
    pub(super) fn new(problem: &'a dyn AnyProblem, search: &'a Search) -> Result<Self, Error> {
        if let Some(flaw) = flaw(&search.aims, problem) {
            return Err(flaw.into());
        }
        let (objective, began) = (objective(problem, &search.aims), Instant::now());
        let (improvements, heard, fault) = Default::default();
        Ok(Self { problem, search, objective, began, improvements, heard, fault })
    }

    pub(super) fn steer<T>(
        &self,
        meter: &mut Meter<'_>,
        work: impl FnOnce(&mut Meter<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let result = meter.judged(Some(&|standing, stats| self.judge(standing, stats)), work);
        lock(&self.fault).take().map_or(result, |fault| Err(fault.into()))
    }

    fn judge(&self, standing: Standing<'_>, stats: Stats) -> Result<(), Stop> {
        let Standing { solution, method, sense, best, bound, .. } = standing;
        let is_new = sense.zip(*lock(&self.heard)).is_none_or(|(it, last)| it.prefers(best, last));
        let mut is_enough =
            self.objective.is_some_and(|it| self.search.aims.are_met(&standing, it));
        if sense.is_some() {
            self.record(best, stats);
        }
        if let Some((_, listener)) = self.search.aims.listener.as_ref().filter(|_| is_new) {
            *lock(&self.heard) = Some(best);
            let (found, bounds) = (AnySolution(solution()), Some(Bounds::between(best, bound, "")));
            match self.checked(Answer { stats, bounds, ..Answer::solved(method, found) }) {
                Ok(Answer { outcome: Outcome::Stopped(stop), .. }) => return Err(stop),
                Ok(answer) => is_enough |= listener(&answer),
                Err(fault) => (*lock(&self.fault), is_enough) = (Some(fault), true),
            }
        }
        if is_enough { Err(Stop::Enough) } else { Ok(()) }
    }

    fn record(&self, best: i128, stats: Stats) {
        let (Some(objective), mut all) = (self.objective, lock(&self.improvements)) else { return };
        if all.last().is_none_or(|last| objective.sense.prefers(best, last.best)) {
            all.push(Improvement { best, stats, seconds: self.began.elapsed().as_secs_f64() });
            self.search.tell(Event::Improved(objective.number(best as f64), &stats));
        }
    }

    /// Gives the last answer what led to it.
    pub(super) fn recorded(&self, answer: Answer<AnySolution>) -> Answer<AnySolution> {
        let mut improvements = Vec::new();
        if let Some(bounds) = &answer.bounds {
            self.record(bounds.best, answer.stats);
            improvements = std::mem::take(&mut lock(&self.improvements));
        }
        Answer { improvements, objective: self.objective, ..answer }
    }

    /// Checks the last solution, and gives it to the listener unless that has had it.
    pub(super) fn conclude(
        &self,
        answer: Answer<AnySolution>,
    ) -> Result<Answer<AnySolution>, Error> {
        let answer = self.checked(answer)?;
        let (heard, best) = (*lock(&self.heard), answer.bounds.as_ref().map(|bounds| bounds.best));
        let is_new =
            matches!(answer.outcome, Outcome::Solved(_)) && (heard.is_none() || heard != best);
        if let Some((_, listener)) = self.search.aims.listener.as_ref().filter(|_| is_new) {
            listener(&answer);
        }
        Ok(answer)
    }

    fn checked(&self, mut answer: Answer<AnySolution>) -> Result<Answer<AnySolution>, Error> {
        self.problem.annotate(&mut answer);
        let Outcome::Solved(solution) = &answer.outcome else { return Ok(answer) };
        let excess =
            answer.changes.filter(|&it| self.search.aims.max_changes.is_some_and(|most| it > most));
        let violation = match (self.problem.judge(solution, &self.search.with_grace(GRACE)), excess)
        {
            (Ok(Ok(())), None) => return Ok(answer),
            (Ok(Ok(())), Some(changes)) => format!("it has {}", counted(changes, "change")),
            (Ok(Err(violation)), _) => violation,
            (Err(stop), _) => {
                let Answer { method, stats, objective, .. } = answer;
                return Ok(Answer { stats, objective, ..Answer::of(method, Err(stop)) });
            }
        };
        Err(Error::rejected(answer.method, violation))
    }
}

/// The problem's own, or else the changes.
pub(super) fn objective(problem: &dyn AnyProblem, aims: &Aims) -> Option<Objective> {
    let changes = Objective { sense: Sense::Minimise, decimals: 0 };
    problem.objective().or(aims.fewest_changes.then_some(changes))
}

fn flaw(aims: &Aims, problem: &dyn AnyProblem) -> Option<Message> {
    let has_objective = objective(problem, aims).is_some();
    let (words, setting) = if aims.good_enough.is_some_and(f64::is_nan) {
        ("what is good enough is a number", Setting::GOOD_ENOUGH)
    } else if aims.gap.is_some_and(|gap| !(0.0..=1.0).contains(&gap)) {
        ("a gap is a fraction from 0 to 1, such as 0.05 for 5%", Setting::GAP)
    } else if aims.good_enough.is_some() && !has_objective {
        ("without an objective, any solution is good enough", Setting::GOOD_ENOUGH)
    } else if aims.gap.is_some() && !has_objective {
        ("without an objective, there is no gap", Setting::GAP)
    } else if aims.limits_changes() && !problem.is_started() {
        ("changes are counted from a start, and there is none", Setting::START)
    } else {
        let is_foreign = aims.listener.as_ref().is_some_and(|it| it.0 != problem.solution_type());
        return is_foreign.then(|| "the listener takes another problem's type of solution".into());
    };
    Some(Message::new(words).see(setting))
}
