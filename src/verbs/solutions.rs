//! A problem's solutions as a lazy iterator.
//!
//! Some methods can only push their solutions, so the search has a thread of its own, which stands
//! still between two calls of `next`.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::checked::metered;
use super::{AnyProblem, AnySolution, Problem, Space, VerbKind};
use crate::error::Error;
use crate::platform::Instant;
use crate::search::backtrack::Listed;
use crate::search::{Outcome, Search, Stop};

/// The most solutions that are found before they are asked for.
const LONGEST_BATCH: usize = 1024;
/// The search runs ahead by this fraction of the solutions that were taken.
const LEAD: usize = 16;
/// How long a solution may wait for the rest of its batch.
const GLANCE: Duration = Duration::from_millis(2);

/// Every solution, or every optimal one, in the command's order. Each is checked, and is found
/// about when it is asked for.
///
/// ```
/// use queenside::{Keypad, Search};
///
/// let spellings = queenside::solutions(&Keypad::new("23")?, &Search::new())?;
/// assert_eq!(spellings.take(2).collect::<Result<Vec<_>, _>>()?, ["ad", "ae"]);
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn solutions<P: Problem>(
    problem: &P,
    search: &Search,
) -> Result<Solutions<P::Solution>, Error> {
    problem.admit(VerbKind::List, search.method)?;
    Ok(Solutions {
        source: Source::start(Box::new(problem.clone()), search)?,
        solution: PhantomData,
    })
}

/// The iterator of [`solutions`]. An error is its last item, and a panic of the search reaches the caller.
#[must_use]
pub struct Solutions<S> {
    source: Source,
    solution: PhantomData<fn() -> S>,
}

impl<S> Solutions<S> {
    /// Why the iterator ended early, if a limit cut it short.
    pub fn stopped(&self) -> Option<Stop> {
        self.source.stop
    }

    /// Searches for the next item for at most `patience`, and says whether `next` would now return at once.
    /// If not, the search goes on meanwhile.
    pub fn wait(&mut self, patience: Duration) -> bool {
        self.source.wait(patience)
    }
}

impl<S: 'static> Iterator for Solutions<S> {
    type Item = Result<S, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.source.next()?.map(AnySolution::take))
    }
}

enum Supply {
    Solution(AnySolution),
    End(Result<Outcome<Listed>, Error>),
}

struct Source {
    /// Each number sent allows so many more solutions.
    demand: Sender<usize>,
    supply: Receiver<Supply>,
    /// Rings once a batch. Waking the caller for each solution would cost more than finding it.
    bell: Receiver<()>,
    searcher: Option<JoinHandle<()>>,
    taken: usize,
    /// The solutions that were asked for and not taken yet.
    owed: usize,
    /// What a wait has brought.
    arrived: Option<Supply>,
    is_over: bool,
    stop: Option<Stop>,
    /// Interrupts the search when it is dropped.
    _interrupt: InterruptOnDrop,
}

#[derive(Default)]
struct InterruptOnDrop(Arc<AtomicBool>);

impl Drop for InterruptOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Source {
    fn start(problem: Box<dyn AnyProblem>, search: &Search) -> Result<Self, Error> {
        let ((demand, demands), (supplies, supply)) = (channel(), channel());
        let (ring, bell) = sync_channel(1);
        let interrupt = InterruptOnDrop::default();
        // More threads would run far ahead of the caller.
        let search = search.started().threads(1).interrupt(interrupt.0.clone());
        let work = move || {
            let Ok(mut allowed) = demands.recv() else { return };
            let end = metered(search.method, &search, |meter| {
                Space::of(&*problem, meter)?.list(search.method, meter, &mut |solution| {
                    let _ = supplies.send(Supply::Solution(solution));
                    allowed -= 1;
                    if allowed == 0 {
                        let _ = ring.try_send(());
                        allowed = demands.recv().unwrap_or(0);
                    }
                    if allowed > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
            let _ = supplies.send(Supply::End(end.map(|answer| answer.outcome)));
        };
        let searcher = thread::Builder::new()
            .spawn(work)
            .map_err(|error| Error::refused(format!("cannot start a thread: {error}")))?;
        Ok(Self {
            demand,
            supply,
            bell,
            searcher: Some(searcher),
            taken: 0,
            owed: 0,
            arrived: None,
            is_over: false,
            stop: None,
            _interrupt: interrupt,
        })
    }

    fn wait(&mut self, patience: Duration) -> bool {
        if self.is_over || self.arrived.is_some() {
            return true;
        }
        if self.owed == 0 {
            self.owed = (self.taken / LEAD).clamp(1, LONGEST_BATCH);
            let _ = self.demand.send(self.owed);
        }
        let mut began = None;
        while !self.receive() {
            let left = patience.saturating_sub(began.get_or_insert_with(Instant::now).elapsed());
            if left.is_zero() {
                return false;
            }
            let _ = self.bell.recv_timeout(if self.owed > 1 { left.min(GLANCE) } else { left });
        }
        true
    }

    /// Takes the next supply if it is there.
    fn receive(&mut self) -> bool {
        self.arrived = match self.supply.try_recv() {
            Ok(supply) => Some(supply),
            Err(TryRecvError::Empty) => None,
            // A panic must not pass for the end of the solutions.
            Err(TryRecvError::Disconnected) => match self.searcher.take().map(JoinHandle::join) {
                Some(Err(panic)) => resume_unwind(panic),
                _ => Some(Supply::End(Err(Error::refused("the search has panicked")))),
            },
        };
        self.arrived.is_some()
    }

    fn next(&mut self) -> Option<Result<AnySolution, Error>> {
        while !self.wait(Duration::MAX) {}
        match self.arrived.take()? {
            Supply::Solution(solution) => {
                (self.taken, self.owed) = (self.taken + 1, self.owed - 1);
                Some(Ok(solution))
            }
            Supply::End(end) => {
                self.is_over = true;
                if let Ok(Outcome::Stopped(stop)) = end {
                    self.stop = Some(stop);
                }
                end.err().map(Err)
            }
        }
    }
}
