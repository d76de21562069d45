//! A search on a thread of its own, while the caller's thread heeds signals and shows progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queenside::{Error, Progress, Search};

use crate::errors::{OrRaise, Raised, locked};
use crate::exit;
use crate::options::Options;

const PATIENCE: Duration = Duration::from_millis(100);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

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
    pub(crate) fn new(options: Options<'_>, raised: &Raised) -> PyResult<Self> {
        Ok(Self::over(options.search()?, options.progress, raised))
    }

    /// For a search without options.
    pub(crate) fn plain(raised: &Raised) -> Self {
        Self::over(Search::new(), None, raised)
    }

    fn over(search: Search, listener: Option<Py<PyAny>>, raised: &Raised) -> Self {
        let (interrupt, news) = (Arc::<AtomicBool>::default(), Arc::<Mutex<News>>::default());
        let mut search = search.interrupt(interrupt.clone());
        if listener.is_some() {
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
        Self { search, interrupt, raised: raised.clone(), listener, news }
    }

    /// Runs `work` without the interpreter's lock. Any exception stops it first.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Search) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let result = exit::detach(py, || {
            thread::scope(|scope| {
                let (sender, receiver) = channel();
                let worker = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || _ = sender.send(work(&self.search)))?;
                loop {
                    match receiver.recv_timeout(PATIENCE) {
                        Ok(result) => return Ok(result),
                        Err(RecvTimeoutError::Timeout) => self.look_up()?,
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
        self.conclude(result)
    }

    /// Calls `poll`, which waits that long for a search that has its own thread, until it gives a result.
    pub(crate) fn wait<T: Send>(
        &self,
        py: Python<'_>,
        poll: impl Fn(Duration) -> Option<Result<T, Error>> + Sync,
    ) -> PyResult<T> {
        self.conclude(exit::detach(py, || {
            loop {
                match poll(PATIENCE) {
                    Some(result) => return Ok(result),
                    None => self.look_up()?,
                }
            }
        }))
    }

    /// An exception from a function of the user's overrules the search's own result.
    fn conclude<T>(&self, result: PyResult<Result<T, Error>>) -> PyResult<T> {
        let raised = self.raised.check();
        let result = result?;
        raised?;
        result.or_raise()
    }

    /// Heeds signals and shows progress. An exception stops the search.
    fn look_up(&self) -> PyResult<()> {
        let look = |py: Python<'_>| {
            py.check_signals()?;
            self.raised.check()?;
            let news = locked(&self.news).clone();
            self.listener.as_ref().map_or(Ok(()), |listener| listener.call1(py, news).map(drop))
        };
        let looked = exit::attach(look).unwrap_or(Ok(()));
        looked.inspect_err(|_| self.interrupt.store(true, Ordering::Relaxed))
    }
}
