//! Any problem under the verbs.

use std::fmt::Debug;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use queenside::draw::{self, Drawable, Extent, Traceable};
use queenside::{Answer, Error, Explanation, Probes, Search, Uniformity};

use crate::errors::{OrRaise, Raised, refusal, with_keywords};
use crate::exit;
use crate::options::Options;
use crate::solution::{Raw, Solution};
use crate::stories::{Steps, Tree};
use crate::verbs::{Listing, Measure, Next, Reply, measure, name};
use crate::waiting::{Ear, Kept, Watch};

/// The probes, and the estimates of the checked nodes, the promising nodes and the solutions.
type Estimated = (u64, Measure, Option<Measure>, Option<Measure>);
/// A method, why it was refused, and each run with its seconds.
type Entrant = (String, Option<String>, Vec<(Reply<bool>, f64)>);
/// The entrants, and the count in decimal digits if it could be had.
type Compared = (Vec<Entrant>, Option<String>);

/// Solutions, and the limit that left too few.
type Several = (Vec<Reply<Raw>>, Option<&'static str>);
/// Whether there is a solution if that is known; each name with its place and parts; whether they are minimal; the limit.
type Explained = (Option<bool>, Vec<(String, String, Vec<String>)>, bool, Option<&'static str>);

trait Verbs: Send + Sync {
    fn solve(&self, search: &Search, ear: Option<Ear>) -> Result<Reply<Raw>, Error>;
    fn alternatives(&self, search: &Search, count: u64, apart: u64) -> Result<Several, Error>;
    /// The count is in decimal digits.
    fn count(&self, search: &Search) -> Result<Reply<String>, Error>;
    fn estimate(&self, search: &Search, probes: Probes) -> Result<Reply<Estimated>, Error>;
    fn sample(&self, search: &Search, count: u64) -> Result<Reply<(Vec<Raw>, bool)>, Error>;
    fn compare(&self, search: &Search, runs: u64) -> Result<Compared, Error>;
    fn list(&self, search: &Search) -> Result<Next, Error>;
    fn tree(&self, search: &Search, extent: Extent) -> Result<Reply<Tree>, Error>;
    fn trace(&self, search: &Search, limit: usize) -> Result<(Reply<Raw>, Steps), Error>;
}

struct Exported<P: queenside::Problem>(Arc<P>, Arc<dyn Fn(P::Solution) -> Raw + Send + Sync>);

impl<P: Traceable<Solution: Hash + Clone>> Verbs for Exported<P> {
    fn solve(&self, search: &Search, ear: Option<Ear>) -> Result<Reply<Raw>, Error> {
        let search = ear.into_iter().fold(search.clone(), |search, ear| {
            let export = self.1.clone();
            search.on_solution(move |answer: Answer<P::Solution>| ear(Reply::new(answer, &*export)))
        });
        Ok(Reply::new(queenside::solve(&*self.0, &search)?, &*self.1))
    }

    fn alternatives(&self, search: &Search, count: u64, apart: u64) -> Result<Several, Error> {
        let found = queenside::alternatives(&*self.0, search, count, apart)?;
        Ok((
            found.answers.into_iter().map(|it| Reply::new(it, &*self.1)).collect(),
            found.stop.map(name),
        ))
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

    fn tree(&self, search: &Search, extent: Extent) -> Result<Reply<Tree>, Error> {
        Ok(Reply::new(draw::tree(&*self.0, search, extent)?, Tree))
    }

    fn trace(&self, search: &Search, limit: usize) -> Result<(Reply<Raw>, Steps), Error> {
        let (answer, trace) = draw::trace(&*self.0, search, limit)?;
        Ok((Reply::new(answer, &*self.1), Steps(trace)))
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

type Explain = Box<dyn Fn(&Search) -> Result<Explanation, Error> + Send + Sync>;

#[pyclass(frozen)]
pub(crate) struct Problem {
    verbs: Box<dyn Verbs>,
    raised: Raised,
    check: Use<()>,
    draw: Option<Use<String>>,
    /// Gives the same problem with a start.
    start: Option<Use<Self>>,
    explain: Option<Explain>,
    /// Prints all that defines it.
    content: Option<Arc<dyn Debug + Send + Sync>>,
}

impl Problem {
    pub(crate) fn exporting<P: Traceable<Solution: Hash + Clone>>(
        problem: Arc<P>,
        export: impl Fn(P::Solution) -> Raw + Send + Sync + 'static,
        check: Use<()>,
        raised: Raised,
    ) -> Self {
        let verbs = Box::new(Exported(problem, Arc::new(export)));
        Self { verbs, raised, check, draw: None, start: None, explain: None, content: None }
    }

    pub(crate) fn starting_by(
        self,
        start: impl Fn(&Bound<'_, PyAny>) -> PyResult<Self> + Send + Sync + 'static,
    ) -> Self {
        Self { start: Some(Box::new(start)), ..self }
    }

    pub(crate) fn explained_by(
        self,
        explain: impl Fn(&Search) -> Result<Explanation, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { explain: Some(Box::new(explain)), ..self }
    }

    /// For a problem that these files define.
    pub(crate) fn read_from(self, paths: &[PathBuf]) -> Self {
        let hash = |bytes| BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        let bytes = |path: &PathBuf| path.is_file().then(|| fs::read(path).ok()).flatten();
        let all: Option<Vec<_>> = paths.iter().map(bytes).collect();
        Self { content: all.map(|all| Arc::new(hash(all)) as _), ..self }
    }

    pub(crate) fn plain<P: Traceable<Solution: Solution> + Debug>(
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

    pub(crate) fn drawn<P: Drawable<Solution: Solution> + Traceable + Debug>(problem: P) -> Self {
        let problem = Arc::new(problem);
        let plain = Self::plain::<P>(problem.clone());
        Self {
            draw: Some(Box::new(move |object| {
                draw::svg(&*problem, &Solution::import(object)?).or_raise()
            })),
            ..plain
        }
    }
}

#[pymethods]
impl Problem {
    fn starting(&self, start: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.start
            .as_ref()
            .ok_or_else(|| refusal("only models, colourings, circuits and queens take a start"))?(
            start,
        )
    }

    fn solve(&self, py: Python<'_>, options: Options<'_>) -> PyResult<Kept<Reply<Raw>>> {
        let watch = Watch::new(options, &self.raised)?;
        watch.run_keeping(py, |search| self.verbs.solve(search, watch.ear()))
    }

    fn alternatives(
        &self,
        py: Python<'_>,
        options: Options<'_>,
        count: u64,
        apart: u64,
    ) -> PyResult<Kept<Several>> {
        Watch::new(options, &self.raised)?
            .run_keeping(py, |search| self.verbs.alternatives(search, count, apart))
    }

    fn explain(&self, py: Python<'_>, options: Options<'_>) -> PyResult<Kept<Explained>> {
        let explain = self
            .explain
            .as_ref()
            .ok_or_else(|| refusal("explain takes a model; solve gives this problem's reason"))?;
        Watch::new(options, &self.raised)?.run_keeping(py, |search| {
            let Explanation { outcome, conflict, minimal, stop, .. } = explain(search)?;
            let is_known = !matches!(outcome, queenside::Outcome::Stopped(_));
            let conflict = conflict.into_iter().map(|it| (it.name, it.place, it.parts)).collect();
            Ok((is_known.then(|| outcome.solution().is_some()), conflict, minimal, stop.map(name)))
        })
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

    fn tree(
        &self,
        py: Python<'_>,
        options: Options<'_>,
        depth: Option<u64>,
        first: bool,
    ) -> PyResult<Reply<Tree>> {
        Watch::new(options, &self.raised)?
            .run(py, |search| self.verbs.tree(search, Extent { depth, first }))
    }

    fn trace(
        &self,
        py: Python<'_>,
        options: Options<'_>,
        limit: usize,
    ) -> PyResult<(Reply<Raw>, Steps)> {
        Watch::new(options, &self.raised)?.run(py, |search| self.verbs.trace(search, limit))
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
