//! Any problem under the verbs.

use std::fmt::Debug;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use queenside::draw::Drawable;
use queenside::{Error, Probes, Search, Uniformity};

use crate::errors::{OrRaise, Raised, refusal, with_keywords};
use crate::exit;
use crate::options::Options;
use crate::solution::{Raw, Solution};
use crate::verbs::{Listing, Measure, Next, Reply, measure, name};
use crate::waiting::Watch;

/// The probes, and the estimates of the checked nodes, the promising nodes and the solutions.
type Estimated = (u64, Measure, Option<Measure>, Option<Measure>);
/// A method, why it was refused, and each run with its seconds.
type Entrant = (String, Option<String>, Vec<(Reply<bool>, f64)>);
/// The entrants, and the count in decimal digits if it could be had.
type Compared = (Vec<Entrant>, Option<String>);

trait Verbs: Send + Sync {
    fn solve(&self, search: &Search) -> Result<Reply<Raw>, Error>;
    /// The count is in decimal digits.
    fn count(&self, search: &Search) -> Result<Reply<String>, Error>;
    fn estimate(&self, search: &Search, probes: Probes) -> Result<Reply<Estimated>, Error>;
    fn sample(&self, search: &Search, count: u64) -> Result<Reply<(Vec<Raw>, bool)>, Error>;
    fn compare(&self, search: &Search, runs: u64) -> Result<Compared, Error>;
    fn list(&self, search: &Search) -> Result<Next, Error>;
}

struct Exported<P: queenside::Problem>(Arc<P>, Arc<dyn Fn(P::Solution) -> Raw + Send + Sync>);

impl<P: queenside::Problem<Solution: Hash>> Verbs for Exported<P> {
    fn solve(&self, search: &Search) -> Result<Reply<Raw>, Error> {
        Ok(Reply::new(queenside::solve(&*self.0, search)?, &*self.1))
    }

    fn count(&self, search: &Search) -> Result<Reply<String>, Error> {
        Ok(Reply::new(queenside::count(&*self.0, search)?, |count| count.to_string()))
    }

    fn estimate(&self, search: &Search, probes: Probes) -> Result<Reply<Estimated>, Error> {
        let answer = queenside::estimate(&*self.0, search, probes)?;
        Ok(Reply::new(answer, |it| {
            (it.probes, measure(it.checked), it.nodes.map(measure), it.solutions.map(measure))
        }))
    }

    fn sample(&self, search: &Search, count: u64) -> Result<Reply<(Vec<Raw>, bool)>, Error> {
        let answer = queenside::sample(&*self.0, search, count)?;
        Ok(Reply::new(answer, |it| {
            (it.solutions.into_iter().map(&*self.1).collect(), it.uniform == Uniformity::Exact)
        }))
    }

    fn compare(&self, search: &Search, runs: u64) -> Result<Compared, Error> {
        let run =
            |attempt: queenside::Attempt| (Reply::new(attempt.answer, |()| true), attempt.seconds);
        let entrant = |it: queenside::Entrant| {
            let refusal = it.refusal.as_ref().map(with_keywords);
            (it.method.to_string(), refusal, it.attempts.into_iter().map(run).collect())
        };
        let comparison = queenside::compare(&*self.0, search, runs)?;
        let count = comparison.count().map(ToString::to_string);
        Ok((comparison.entrants.into_iter().map(entrant).collect(), count))
    }

    fn list(&self, search: &Search) -> Result<Next, Error> {
        let (mut listing, export) = (queenside::solutions(&*self.0, search)?, self.1.clone());
        Ok(Box::new(move |patience| {
            let next = listing.wait(patience).then(|| listing.next())?;
            Some(next.transpose().map(|next| (next.map(&*export), listing.stopped().map(name))))
        }))
    }
}

/// Something done with a solution from Python.
type Use<T> = Box<dyn Fn(&Bound<'_, PyAny>) -> PyResult<T> + Send + Sync>;

#[pyclass(frozen)]
pub(crate) struct Problem {
    verbs: Box<dyn Verbs>,
    raised: Raised,
    check: Use<()>,
    draw: Option<Use<String>>,
    /// Prints all that defines it.
    content: Option<Arc<dyn Debug + Send + Sync>>,
}

impl Problem {
    pub(crate) fn exporting<P: queenside::Problem<Solution: Hash>>(
        problem: Arc<P>,
        export: impl Fn(P::Solution) -> Raw + Send + Sync + 'static,
        check: Use<()>,
        raised: Raised,
    ) -> Self {
        let verbs = Box::new(Exported(problem, Arc::new(export)));
        Self { verbs, raised, check, draw: None, content: None }
    }

    /// For a problem that these files define.
    pub(crate) fn read_from(self, paths: &[PathBuf]) -> Self {
        let hash = |bytes| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        let bytes = |path: &PathBuf| path.is_file().then(|| fs::read(path).ok()).flatten();
        let all: Option<Vec<_>> = paths.iter().map(bytes).collect();
        Self { content: all.map(|all| Arc::new(hash(all)) as _), ..self }
    }

    pub(crate) fn plain<P: queenside::Problem<Solution: Solution> + Debug>(
        problem: impl Into<Arc<P>>,
    ) -> Self {
        let problem: Arc<P> = problem.into();
        let (shared, content) = (problem.clone(), Some(problem.clone() as _));
        let check = move |object: &Bound<'_, PyAny>| {
            let solution = Solution::import(object)?;
            exit::detach(object.py(), || queenside::verify(&*problem, &solution)).or_raise()
        };
        Self {
            content,
            ..Self::exporting(shared, Solution::export, Box::new(check), Raised::default())
        }
    }

    pub(crate) fn drawn<P: Drawable<Solution: Solution> + Debug>(problem: P) -> Self {
        let problem = Arc::new(problem);
        let plain = Self::plain::<P>(problem.clone());
        Self {
            draw: Some(Box::new(move |object| {
                queenside::draw::svg(&*problem, &Solution::import(object)?).or_raise()
            })),
            ..plain
        }
    }
}

#[pymethods]
impl Problem {
    fn solve(&self, py: Python<'_>, options: Options<'_>) -> PyResult<Reply<Raw>> {
        Watch::new(options, &self.raised)?.run(py, |search| self.verbs.solve(search))
    }

    fn count(&self, py: Python<'_>, options: Options<'_>) -> PyResult<Reply<String>> {
        Watch::new(options, &self.raised)?.run(py, |search| self.verbs.count(search))
    }

    fn estimate(
        &self,
        py: Python<'_>,
        options: Options<'_>,
        probes: Option<u64>,
        width: Option<usize>,
    ) -> PyResult<Reply<Estimated>> {
        let probes = probes.map_or_else(Probes::default, Probes::new);
        let probes = width.into_iter().fold(probes, Probes::width);
        Watch::new(options, &self.raised)?.run(py, |search| self.verbs.estimate(search, probes))
    }

    fn sample(
        &self,
        py: Python<'_>,
        options: Options<'_>,
        count: u64,
    ) -> PyResult<Reply<(Vec<Raw>, bool)>> {
        Watch::new(options, &self.raised)?.run(py, |search| self.verbs.sample(search, count))
    }

    fn compare(&self, py: Python<'_>, options: Options<'_>, runs: u64) -> PyResult<Compared> {
        Watch::new(options, &self.raised)?.run(py, |search| self.verbs.compare(search, runs))
    }

    fn list(&self, options: Options<'_>) -> PyResult<Listing> {
        let watch = Watch::new(options, &self.raised)?;
        Ok(Listing::new(self.verbs.list(&watch.search).or_raise()?, watch))
    }

    fn verify(&self, solution: &Bound<'_, PyAny>) -> PyResult<()> {
        (self.check)(solution)
    }

    fn _fingerprint(&self) -> PyResult<Vec<u8>> {
        let content = self.content.as_ref().ok_or_else(|| refusal("its content is not known"))?;
        Ok(format!("{content:?}").into_bytes())
    }

    fn svg(&self, solution: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        self.draw.as_ref().map(|draw| draw(solution)).transpose()
    }
}
