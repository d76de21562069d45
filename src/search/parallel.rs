//! Spreading numbered units over threads, with the results in the order of one thread.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};

use super::Search;

pub(crate) const MOST_THREADS: usize = 1024;
/// How many units each thread may run ahead of the one being consumed.
const UNITS_AHEAD: usize = 8;
/// How many messages a unit may send before it waits for its turn.
const MESSAGES_AHEAD: usize = 16;

/// The number of threads that the machine runs at once.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// Locks a mutex. A thread that panicked with it is reported when its scope ends.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts up to `threads` copies of `work`, and says how many the system allowed.
pub(crate) fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    threads: usize,
    work: impl FnOnce() + Clone + Send + 'scope,
) -> usize {
    (0..threads)
        .map_while(|_| thread::Builder::new().spawn_scoped(scope, work.clone()).ok())
        .count()
}

/// Applies `work` to every item, on this thread and up to `threads - 1` more.
pub(crate) fn map<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<T> = items.into_iter().collect();
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.into_iter().map(work).collect();
    }
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || lock(&queue).next();
    let drain = || {
        while let Some((item, result)) = next() {
            *result = Some(work(item));
        }
    };
    thread::scope(|scope| {
        spawn(scope, threads - 1, drain);
        drain();
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

/// A worker's side of [`in_order`].
pub(crate) trait Feed<M> {
    /// Finishes the present unit and takes the next, unless the run is over.
    fn next_unit(&mut self) -> Option<u64>;

    /// Sends a result of the present unit. Breaks when no more are wanted.
    fn send(&mut self, message: M) -> ControlFlow<()>;
}

/// Runs `work` on each thread, and gives `consume` the units' messages in order of unit.
///
/// Buffers are bounded. Once `consume` breaks, the workers' searches are interrupted.
pub(crate) fn in_order<M: Send>(
    search: &Search,
    units: u64,
    work: &(dyn Fn(&Search, &mut dyn Feed<M>) + Sync),
    consume: &mut dyn FnMut(M) -> ControlFlow<()>,
) {
    let threads = units.min(search.threads as u64) as usize;
    let cancelled = Arc::new(AtomicBool::new(false));
    let search = &search.clone().observed(None).interrupt(cancelled.clone());
    let queue = &Mutex::new(0..units);
    let threaded = threads > 1
        && thread::scope(|scope| {
            let (outboxes, inboxes) = sync_channel(threads * UNITS_AHEAD);
            let feed = Threaded { queue, outboxes, outbox: None };
            let started = spawn(scope, threads, move || work(search, &mut { feed }));
            if inboxes.into_iter().flatten().try_for_each(&mut *consume).is_break() {
                cancelled.store(true, Ordering::Relaxed);
            }
            started > 0
        });
    if !threaded {
        work(search, &mut Direct { queue: 0..units, consume });
    }
}

struct Direct<'a, M> {
    queue: Range<u64>,
    consume: &'a mut dyn FnMut(M) -> ControlFlow<()>,
}

impl<M> Feed<M> for Direct<'_, M> {
    fn next_unit(&mut self) -> Option<u64> {
        self.queue.next()
    }

    fn send(&mut self, message: M) -> ControlFlow<()> {
        let flow = (self.consume)(message);
        if flow.is_break() {
            self.queue = 0..0;
        }
        flow
    }
}

/// Each unit has a channel of its own, and the consumer gets these channels in order.
struct Threaded<'a, M> {
    queue: &'a Mutex<Range<u64>>,
    outboxes: SyncSender<Receiver<M>>,
    outbox: Option<SyncSender<M>>,
}

impl<M> Clone for Threaded<'_, M> {
    fn clone(&self) -> Self {
        Self { queue: self.queue, outboxes: self.outboxes.clone(), outbox: None }
    }
}

impl<M> Feed<M> for Threaded<'_, M> {
    fn next_unit(&mut self) -> Option<u64> {
        self.outbox = None;
        // The lock is held until the channel is queued, which keeps the order.
        let mut queue = lock(self.queue);
        let unit = queue.next()?;
        let (outbox, inbox) = sync_channel(MESSAGES_AHEAD);
        self.outboxes.send(inbox).ok()?;
        self.outbox = Some(outbox);
        Some(unit)
    }

    fn send(&mut self, message: M) -> ControlFlow<()> {
        match self.outbox.as_ref().map(|outbox| outbox.send(message)) {
            Some(Ok(())) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn map_keeps_the_order() {
        assert_eq!(map(3, 0..100, |x| x * x), map(1, 0..100, |x| x * x));
    }

    #[test]
    fn messages_come_in_order_until_the_consumer_has_enough() {
        let expected: Vec<_> =
            (0..).flat_map(|unit| (0..unit % 40).map(move |i| (unit, i))).take(5000).collect();
        for threads in [1, 4] {
            let mut seen = Vec::new();
            let work = |_: &Search, feed: &mut dyn Feed<(u64, u64)>| {
                while let Some(unit) = feed.next_unit() {
                    let _ = (0..unit % 40).try_for_each(|i| feed.send((unit, i)));
                }
            };
            in_order(&Search::new().threads(threads), u64::MAX, &work, &mut |message| {
                seen.push(message);
                if seen.len() < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!(seen, expected);
        }
    }
}
