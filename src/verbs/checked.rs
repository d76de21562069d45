//! Solving, counting, estimating and verifying.

use std::ops::ControlFlow;
use std::time::Duration;

use super::steering::Steering;
use super::{
    Answer, AnyProblem, AnySolution, Counting, Problem, Rivals, Samples, Space, VerbKind, tuning,
};
use crate::error::Error;
use crate::message::{Message, Setting};
use crate::search::count::Count;
use crate::search::estimate::{Estimate, Probes};
use crate::search::{Event, Halt, Meter, Method, Outcome, Search, count};

/// The time for checking a solution that is in hand after a limit or a signal.
pub(crate) const GRACE: Duration = Duration::from_millis(350);

/// Finds one solution, or the best where there is an objective, and checks it.
///
/// When a limit ends an optimisation, the answer is the best solution so far, and its
/// [`bounds`](Answer::bounds) have not met.
///
/// ```
/// use queenside::{Coloring, Graph, Search};
///
/// let graph = Graph::from_edges(5, [(0, 1), (1, 2), (2, 0)])?;
/// let answer = queenside::solve(&Coloring::new(graph), &Search::new().seed(7))?;
/// assert_eq!(answer.bounds.map(|bounds| (bounds.best, bounds.optimal)), Some((3, true)));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn solve<P: Problem>(problem: &P, search: &Search) -> Result<Answer<P::Solution>, Error> {
    problem.admit(VerbKind::Solve, search.method)?;
    tuning::admit(search, P::METHODS)?;
    Ok(checked_solution(problem, search.method, &search.started())?.map(AnySolution::take))
}

/// Counts the solutions exactly, or the optimal ones where there is an objective. None is a count of 0.
///
/// ```
/// use queenside::{Queens, Search};
///
/// let answer = queenside::count(&Queens::new(8).fundamental(), &Search::new())?;
/// assert_eq!(answer.solution(), Some(12.into()));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn count(problem: &impl Problem, search: &Search) -> Result<Answer<Count>, Error> {
    problem.admit(VerbKind::Count, search.method)?;
    metered(search.method, &search.started(), |meter| whole_count(problem, meter))
}

/// Estimates the size of a tree and the number of solutions in it, from random probes.
///
/// The tree is the textbook's where there is one, as in the command. That of [`Method::Backtrack`]
/// gives the better estimate of the solutions. A limit ends it with the probes finished so far, and a
/// tree that takes less work to walk than the probes did is walked, which makes its figures exact. For queens, [`Method::Anneal`] reaches far larger boards
/// without a tree, and each probe is then one run.
pub fn estimate(
    problem: &impl Problem,
    search: &Search,
    probes: Probes,
) -> Result<Answer<Estimate>, Error> {
    problem.admit(VerbKind::Estimate, search.method)?;
    probes.admit()?;
    metered(search.method, &search.started(), |meter| probe(problem, probes, meter))
}

/// Draws `count` independent random solutions, or optimal ones where there is an objective.
///
/// They are exactly uniform where the solutions can be counted. Past that, plain queens come from
/// a Markov chain, and any other problem is refused.
///
/// ```
/// use queenside::{Queens, Search, Uniformity};
///
/// let samples = queenside::sample(&Queens::new(8), &Search::new(), 3)?.solution().unwrap();
/// assert_eq!((samples.solutions.len(), samples.uniform), (3, Uniformity::Exact));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn sample<P: Problem>(
    problem: &P,
    search: &Search,
    count: u64,
) -> Result<Answer<Samples<P::Solution>>, Error> {
    problem.admit(VerbKind::Sample, search.method)?;
    let mut solutions = Vec::new();
    let answer = metered(search.method, &search.started(), |meter| {
        Space::of(problem, meter)?.sample(count, meter, &mut |solution| {
            solutions.push(solution.take());
            ControlFlow::Continue(())
        })
    })?;
    Ok(answer.map(|uniform| Samples { solutions: std::mem::take(&mut solutions), uniform }))
}

/// Checks a solution from anywhere, and names the first violation in an [`Error::Invalid`].
///
/// It does not check that the solution is the best.
pub fn verify<P: Problem>(problem: &P, solution: &P::Solution) -> Result<(), Error> {
    problem.validate(VerbKind::Verify)?;
    let verdict = problem.check(solution, &Search::new());
    verdict.expect("a search without limits is never stopped").map_err(Error::Invalid)
}

/// Runs `work` on a fresh meter, and gives its answer with all the work. A stop is an outcome.
pub(crate) fn metered<S>(
    method: Method,
    search: &Search,
    work: impl FnOnce(&mut Meter<'_>) -> Result<Answer<S>, Halt>,
) -> Result<Answer<S>, Error> {
    let mut meter = Meter::new(search);
    let answer = stopped_as_outcome(method, work(&mut meter))?;
    Ok(Answer { stats: meter.stats, ..answer })
}

pub(crate) fn stopped_as_outcome<S>(
    method: Method,
    result: Result<Answer<S>, Halt>,
) -> Result<Answer<S>, Error> {
    result.or_else(|halt| match halt {
        Halt::Stopped(stop) => Ok(Answer::of(method, Err(stop))),
        Halt::Failed(error) => Err(error),
    })
}

pub(crate) fn checked_solution(
    problem: &dyn AnyProblem,
    method: Method,
    search: &Search,
) -> Result<Answer<AnySolution>, Error> {
    checked_among(problem, None, method, search)
}

/// The same, apart from any `rivals`.
pub(super) fn checked_among(
    problem: &dyn AnyProblem,
    rivals: Option<Rivals<'_>>,
    method: Method,
    search: &Search,
) -> Result<Answer<AnySolution>, Error> {
    let steering = Steering::new(problem, search)?;
    search.tell(Event::Phase("searching"));
    let answer = metered(method, search, |meter| {
        steering.steer(meter, |meter| problem.search(rivals, method, meter))
    })?;
    let answer = steering.recorded(answer);
    if !matches!(answer.outcome, Outcome::Solved(_)) {
        return Ok(answer);
    }
    search.tell(Event::Phase("checking"));
    steering.conclude(answer)
}

fn whole_count(problem: &dyn AnyProblem, meter: &mut Meter<'_>) -> Result<Answer<Count>, Halt> {
    let space = Space::of(problem, meter)?;
    let Counting { method, counter, details } =
        space.problem().counting(meter.search.method, meter)?;
    let count = meter.charge(|search| count::whole(&*counter, search));
    Ok(Answer { bounds: space.bounds.clone(), details, ..Answer::of(method, count) })
}

fn probe(
    problem: &dyn AnyProblem,
    probes: Probes,
    meter: &mut Meter<'_>,
) -> Result<Answer<Estimate>, Halt> {
    if meter.search.method == Method::Anneal {
        return Ok(Answer::solved(Method::Anneal, anneal(problem, probes, meter)?));
    }
    let space = Space::of(problem, meter)?;
    let (method, tree) = space.shown_tree(meter.search.method, meter.search)?;
    let estimate = meter.charge(|search| tree.estimate(search, probes));
    Ok(Answer { bounds: space.bounds, ..Answer::of(method, estimate) })
}

pub(crate) fn anneal(
    problem: &dyn AnyProblem,
    probes: Probes,
    meter: &mut Meter<'_>,
) -> Result<Estimate, Halt> {
    if probes.width > 1 {
        return Err(Message::new("the runs of the method anneal have no width")
            .see(Setting::WIDTH)
            .into());
    }
    meter.search.tell(Event::Phase("annealing"));
    problem.annealed_count(probes.count, meter)
}
