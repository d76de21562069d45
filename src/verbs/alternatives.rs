//! Several good solutions that differ: each is the best of those that are far enough from the ones before it.

use super::checked::checked_among;
use super::{Answer, AnyProblem, AnySolution, Bounds, Problem, VerbKind, steering, tuning};
use crate::error::Error;
use crate::message::{Message, Setting};
use crate::rng;
use crate::search::optimiser::Sense;
use crate::search::{Meter, Method, Outcome, Search, Stop};

/// Finds up to `count` good solutions, of which each two differ in at least `apart` values.
///
/// The best comes first, and each has the bound of the whole problem. There are fewer if no further solution is that
/// far from them all, or if a limit comes first. The limits of `search` are for all of them together.
///
/// ```
/// use queenside::{Queens, Search};
///
/// let found = queenside::alternatives(&Queens::new(8), &Search::new(), 3, 8)?;
/// assert_eq!((found.answers.len(), found.stop), (3, None));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn alternatives<P: Problem>(
    problem: &P,
    search: &Search,
    count: u64,
    apart: u64,
) -> Result<Alternatives<P::Solution>, Error> {
    problem.admit(VerbKind::Solve, search.method)?;
    tuning::admit(search, P::METHODS)?;
    let search = search.started();
    let Alternatives { answers, stop } =
        find(problem, search.method, count, apart, &mut Meter::new(&search))?;
    Ok(Alternatives {
        answers: answers.into_iter().map(|it| it.map(AnySolution::take)).collect(),
        stop,
    })
}

/// What [`alternatives`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternatives<S> {
    /// Each has a solution.
    pub answers: Vec<Answer<S>>,
    /// The limit that left too few, or an interrupt that left them worse than they might be.
    pub stop: Option<Stop>,
}

pub(crate) fn find(
    problem: &dyn AnyProblem,
    method: Method,
    count: u64,
    apart: u64,
    meter: &mut Meter<'_>,
) -> Result<Alternatives<AnySolution>, Error> {
    if apart == 0 {
        return Err(Message::new("alternatives differ in at least 1 value")
            .see(Setting::APART)
            .into());
    }
    let aims = &meter.search.aims;
    let sense = steering::objective(problem, aims).map(|it| it.sense);
    let (mut answers, mut stop, mut is_shared) = (Vec::<Answer<_>>::new(), None, sense.is_some());
    while let left @ 1.. = count - answers.len() as u64
        && stop.is_none()
    {
        // An optimisation takes all that it is given. The first has the longest way to go.
        let parts = if !is_shared {
            1
        } else if answers.is_empty() {
            left.div_ceil(2)
        } else {
            left
        };
        let search = share(meter, parts).seed(rng::derive(
            meter.search.seed,
            "alternative",
            answers.len() as u64,
        ));
        let earlier = Vec::from_iter(answers.iter().filter_map(|it| it.as_ref().solution()));
        let answer = checked_among(problem, Some((&earlier, apart)), method, &search)?;
        meter.stats += answer.stats;
        match answer.outcome {
            Outcome::Solved(_) => {
                stop = answer
                    .bounds
                    .as_ref()
                    .and_then(|it| it.stop)
                    .filter(|&it| it == Stop::Interrupted);
                is_shared = sense.is_some();
                answers.push(answer);
            }
            Outcome::NoSolution => break,
            Outcome::Stopped(Stop::Time | Stop::Budget) if parts > 1 => is_shared = false,
            Outcome::Stopped(own) => stop = Some(own),
        }
    }
    sense.into_iter().for_each(|sense| rank(&mut answers, sense, aims.fewest_changes));
    Ok(Alternatives { answers, stop })
}

/// One of so many equal parts of what is left of the limits.
fn share(meter: &Meter<'_>, parts: u64) -> Search {
    let mut search = meter.remaining();
    let budget = &mut search.budget;
    for cap in [&mut budget.steps, &mut budget.nodes, &mut budget.clauses] {
        *cap = if *cap == u64::MAX { *cap } else { *cap / parts };
    }
    search.with_share(1.0 / parts as f64)
}

/// Puts the best first. What was proved of a later one holds only beside its rivals, so each gets the first one's bound.
fn rank(answers: &mut [Answer<AnySolution>], sense: Sense, changes_come_first: bool) {
    let tier = |answer: &Answer<_>| answer.changes.filter(|_| changes_come_first);
    let Some((first, rest)) = answers.split_first_mut() else { return };
    let Some(proved) = &first.bounds else { return };
    for answer in rest {
        let is_bounded = tier(answer) <= tier(first) || proved.unit == Bounds::CHANGES;
        let bound = proved.proved_bound().filter(|_| is_bounded);
        answer.bounds = answer.bounds.take().map(|own| {
            let bounds = Bounds::between(own.best, bound, own.unit);
            Bounds { optimal: bounds.optimal && (proved.optimal || !changes_come_first), ..bounds }
        });
    }
    let sign = if sense == Sense::Minimise { 1 } else { -1 };
    answers
        .sort_by_cached_key(|it| (tier(it), it.bounds.as_ref().map(|bounds| sign * bounds.best)));
}
