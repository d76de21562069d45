//! A search on a thread of its own, while the caller's thread heeds signals and calls the user's listeners.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queenside::{Error, Progress, Search};

use crate::errors::{OrRaise, Raised, locked};
use crate::exit;
use crate::options::Options;
use crate::solution::Raw;
use crate::verbs::Reply;

const PATIENCE: Duration = Duration::from_millis(100);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The phase, the share of it that is done, the work and the bounds.
type News = (String, Option<f64>, u64, String);

/// Takes a solution, and says whether to stop.
pub(crate) type Ear = Box<dyn Fn(Reply<Raw>) -> bool + Send + Sync>;
/// What a search has come to, if that can be trusted, and the exception that ended it early.
pub(crate) type Kept<T> = (Option<T>, Option<PyErr>);

/// From the search's thread to the caller's.
enum Mail {
    /// The search waits to hear whether to stop.
    Solution(Box<Reply<Raw>>, Sender<bool>),
    End,
}

/// Says that the search has ended, also if it panics.
struct Farewell<'a>(&'a Sender<Mail>);

impl Drop for Farewell<'_> {
    fn drop(&mut self) {
        let _ = self.0.send(Mail::End);
    }
}

pub(crate) struct Watch {
    pub(crate) search: Search,
    interrupt: Arc<AtomicBool>,
    raised: Raised,
    listener: Option<Py<PyAny>>,
    news: Arc<Mutex<News>>,
    on_solution: Option<Py<PyAny>>,
    outbox: Sender<Mail>,
    inbox: Mutex<Receiver<Mail>>,
}

impl Watch {
    pub(crate) fn new(options: Options<'_>, raised: &Raised) -> PyResult<Self> {
        let search = options.search()?;
        Ok(Self {
            on_solution: options.on_solution,
            ..Self::over(search, options.progress, raised)
        })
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
        let ((outbox, inbox), raised) = (channel(), raised.clone());
        Self {
            search,
            interrupt,
            raised,
            listener,
            news,
            on_solution: None,
            outbox,
            inbox: inbox.into(),
        }
    }

    /// What passes each solution to the user's function, if there is one.
    pub(crate) fn ear(&self) -> Option<Ear> {
        let outbox = self.on_solution.as_ref().map(|_| self.outbox.clone())?;
        Some(Box::new(move |reply| {
            let (word, heard) = channel();
            let _ = outbox.send(Mail::Solution(reply.into(), word));
            heard.recv().unwrap_or(true)
        }))
    }

    /// Runs `work` without the interpreter's lock. Any exception stops it first.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Search) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.run_keeping(py, work)? {
            (Some(result), None) => Ok(result),
            (_, error) => Err(error.unwrap_or_else(failure)),
        }
    }

    /// The same, but the result outlasts a signal and the exception of a listener.
    pub(crate) fn run_keeping<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Search) -> Result<T, Error> + Send,
    ) -> PyResult<Kept<T>> {
        let (result, (raised, of_predicate)) = exit::detach(py, || {
            thread::scope(|scope| {
                let work = || {
                    let _farewell = Farewell(&self.outbox);
                    work(&self.search)
                };
                let worker =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
                let errors = self.attend();
                PyResult::Ok((worker.join().map_err(|_| failure())?, errors))
            })
        })?;
        // A predicate that has raised says no to everything.
        of_predicate.and(self.raised.check())?;
        match raised {
            Ok(()) => Ok((Some(result.or_raise()?), None)),
            Err(error) => Ok((result.ok(), Some(error))),
        }
    }

    /// Serves the search until it ends. It gives the first exception on this thread, and that of a predicate.
    fn attend(&self) -> (PyResult<()>, PyResult<()>) {
        let (inbox, mut raised, mut of_predicate) = (locked(&self.inbox), Ok(()), Ok(()));
        loop {
            match inbox.recv_timeout(PATIENCE) {
                Ok(Mail::End) => return (raised, of_predicate),
                _ if raised.is_err() || of_predicate.is_err() => {}
                Ok(Mail::Solution(reply, word)) => {
                    raised = self.hear(*reply).map(|is_enough| _ = word.send(is_enough))
                }
                Err(_) => (of_predicate, raised) = (self.heed(self.raised.check()), self.look_up()),
            }
        }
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
                    None => self.heed(self.raised.check()).and_then(|()| self.look_up())?,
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
            let news = locked(&self.news).clone();
            self.listener.as_ref().map_or(Ok(()), |listener| listener.call1(py, news).map(drop))
        };
        self.heed(exit::attach(look).unwrap_or(Ok(())))
    }

    fn hear(&self, reply: Reply<Raw>) -> PyResult<bool> {
        let call = |py: Python<'_>| {
            self.on_solution.as_ref().map_or(Ok(false), |it| it.call1(py, (reply,))?.is_truthy(py))
        };
        self.heed(exit::attach(call).unwrap_or(Ok(true)))
    }

    fn heed<T>(&self, result: PyResult<T>) -> PyResult<T> {
        result.inspect_err(|_| self.interrupt.store(true, Ordering::Relaxed))
    }
}

fn failure() -> PyErr {
    PyRuntimeError::new_err("the search failed; this is a bug in queenside")
}
