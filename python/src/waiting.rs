//! A search on a thread of its own, while the caller's thread heeds signals and shows progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use queenside::{Error, Progress, Restarts, Search};

const PATIENCE: Duration = Duration::from_millis(100);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            Error::Bug(_) => PyRuntimeError::new_err(error.to_string()),
            Error::Interrupted => PyKeyboardInterrupt::new_err(error.to_string()),
            _ => refusal(error),
        })
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a function of the user's leaves its exception for the caller.
#[derive(Clone, Default)]
pub(crate) struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// What `call` gives, unless it or an earlier one has raised.
    pub(crate) fn guard<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if locked(&self.0).is_some() {
            return None;
        }
        Python::attach(|py| call(py).map_err(|error| _ = locked(&self.0).get_or_insert(error)).ok())
    }

    pub(crate) fn check(&self) -> PyResult<()> {
        locked(&self.0).take().map_or(Ok(()), Err)
    }
}

#[derive(FromPyObject)]
pub(crate) struct Options {
    seed: u64,
    method: String,
    threads: Option<usize>,
    time_limit: Option<f64>,
    max_steps: Option<u64>,
    max_nodes: Option<u64>,
    max_clauses: Option<u64>,
    restarts: Option<String>,
    shuffle: bool,
    noise: f64,
    tabu: Option<u64>,
    temperature: Option<f64>,
    progress: Option<Py<PyAny>>,
}

fn restarts(schedule: &str) -> Option<Restarts> {
    let cutoff = |word: &str| word.parse().ok().filter(|&cutoff| cutoff > 0);
    Some(match schedule.split(':').collect::<Vec<_>>()[..] {
        ["never"] => Restarts::Never,
        ["fixed", first] => Restarts::Fixed(cutoff(first)?),
        ["luby", first] => Restarts::Luby(cutoff(first)?),
        ["geometric", first, factor] => Restarts::Geometric {
            first: cutoff(first)?,
            factor: factor.parse().ok().filter(|&factor| factor > 1.0)?,
        },
        _ => return None,
    })
}

/// The phase, the share of it that is done, the work and the bounds.
type News = (String, Option<f64>, u64, String);

pub(crate) struct Watch {
    pub(crate) search: Search,
    interrupt: Arc<AtomicBool>,
    raised: Raised,
    listener: Option<Py<PyAny>>,
    news: Arc<Mutex<News>>,
}

impl Watch {
    pub(crate) fn new(options: Options, raised: &Raised) -> PyResult<Self> {
        fn set<T>(search: Search, setting: fn(Search, T) -> Search, value: Option<T>) -> Search {
            value.into_iter().fold(search, setting)
        }
        let time_limit = options.time_limit.map(|seconds| {
            Duration::try_from_secs_f64(seconds)
                .map_err(|_| refusal(format!("a time limit cannot be {seconds} seconds")))
        });
        let schedule = options.restarts.map(|schedule| restarts(&schedule).ok_or_else(|| refusal(format!("restarts are never, fixed:N, luby:N or geometric:N:FACTOR, and not {schedule:?}"))));
        let (interrupt, news) = (Arc::<AtomicBool>::default(), Arc::<Mutex<News>>::default());
        let mut search = Search::new()
            .seed(options.seed)
            .method(options.method.parse().or_raise()?)
            .shuffle(options.shuffle)
            .noise(options.noise)
            .interrupt(interrupt.clone());
        search = set(search, Search::threads, options.threads);
        search = set(search, Search::time_limit, time_limit.transpose()?);
        search = set(search, Search::max_steps, options.max_steps);
        search = set(search, Search::max_nodes, options.max_nodes);
        search = set(search, Search::max_clauses, options.max_clauses);
        search = set(search, Search::restarts, schedule.transpose()?);
        search = set(search, Search::tabu, options.tabu);
        search = set(search, Search::temperature, options.temperature);
        if options.progress.is_some() {
            let news = news.clone();
            search = search.on_progress(move |progress| {
                let (phase, done, work, bounds) = &mut *locked(&news);
                match progress {
                    Progress::Phase(name) => (*phase, *done) = (name.to_owned(), None),
                    Progress::Done(share) => *done = Some(share),
                    Progress::Work(stats) => *work = stats.steps + stats.checked + stats.clauses,
                    Progress::Bounds(words) => words.clone_into(bounds),
                    _ => {}
                }
            });
        }
        Ok(Self { search, interrupt, raised: raised.clone(), listener: options.progress, news })
    }

    /// Runs `work` without the interpreter's lock. Any exception stops it first.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Search) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (sender, receiver) = channel();
                let worker = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || _ = sender.send(work(&self.search)))?;
                loop {
                    match receiver.recv_timeout(PATIENCE) {
                        Ok(result) => return Ok(result),
                        Err(RecvTimeoutError::Timeout) => Python::attach(|py| self.look_up(py))
                            .inspect_err(|_| self.interrupt.store(true, Ordering::Relaxed))?,
                        Err(RecvTimeoutError::Disconnected) => {
                            let _ = worker.join();
                            return Err(PyRuntimeError::new_err(
                                "the search failed; this is a bug in queenside",
                            ));
                        }
                    }
                }
            })
        });
        let raised = self.raised.check();
        let result = result?;
        raised?;
        result.or_raise()
    }

    fn look_up(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        self.raised.check()?;
        let news = locked(&self.news).clone();
        self.listener.as_ref().map_or(Ok(()), |listener| listener.call1(py, news).map(drop))
    }
}
