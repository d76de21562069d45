//! Spreading numbered units over threads, with the results in the order of one thread.

use std::any::Any;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::parallel::{Alarm, lock, spawn};
use super::{Budget, Event, Meter, Search, Stats, Stop};

/// How many units each thread may run ahead of the one being consumed.
const UNITS_AHEAD: usize = 8;
/// How many messages a unit may send before it waits for its turn.
const MESSAGES_AHEAD: usize = 16;

/// Channels are much code, so they are compiled for one type of message.
type AnyMessage = Box<dyn Any + Send>;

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
pub(crate) fn in_order<M: Send + 'static>(
    search: &Search,
    units: u64,
    work: &(dyn Fn(&Search, &mut dyn Feed<M>) + Sync),
    consume: &mut dyn FnMut(M) -> ControlFlow<()>,
) {
    let cancelled = Arc::new(AtomicBool::new(false));
    let search = &search.clone().observed(None).interrupt(cancelled.clone());
    let threaded = on_threads(
        units.min(search.threads as u64) as usize,
        units,
        &|feed| work(search, feed),
        &mut |message| consume(*message.downcast().expect("a feed sends only one type")),
        &cancelled,
    );
    if !threaded {
        work(search, &mut Direct { queue: 0..units, consume });
    }
}

/// Says whether it did the work, which takes more than one thread.
fn on_threads(
    threads: usize,
    units: u64,
    work: &(dyn Fn(&mut Threaded<'_>) + Sync),
    consume: &mut dyn FnMut(AnyMessage) -> ControlFlow<()>,
    cancelled: &AtomicBool,
) -> bool {
    let queue = &Mutex::new(0..units);
    threads > 1
        && thread::scope(|scope| {
            let (outboxes, inboxes) = sync_channel(threads * UNITS_AHEAD);
            let (mut feed, _alarm) = (Threaded { queue, outboxes, outbox: None }, Alarm(cancelled));
            let started = spawn(scope, threads, move || {
                let _alarm = Alarm(cancelled);
                work(&mut feed);
            });
            // A unit that a panic has ended must not pass for a whole one.
            let messages = inboxes.into_iter().flatten();
            if messages
                .take_while(|_| !cancelled.load(Ordering::Relaxed))
                .try_for_each(consume)
                .is_break()
            {
                cancelled.store(true, Ordering::Relaxed);
            }
            started > 0
        })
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
#[derive(Clone)]
struct Threaded<'a> {
    queue: &'a Mutex<Range<u64>>,
    outboxes: SyncSender<Receiver<AnyMessage>>,
    outbox: Option<SyncSender<AnyMessage>>,
}

impl<M: Send + 'static> Feed<M> for Threaded<'_> {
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
        match self.outbox.as_ref().map(|outbox| outbox.send(Box::new(message))) {
            Some(Ok(())) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}

/// One thread's means to do any unit.
pub(crate) type Worker<'a, M> = Box<dyn FnMut(u64, &mut Meter<'_>) -> Result<M, Stop> + 'a>;

/// Does numbered units on the account of `meter`, and gives `consume` their results in order.
/// Under a budget it takes one thread, so that the budget ends where it always does.
pub(crate) fn metered<'a, M: Send + 'static>(
    units: u64,
    meter: &mut Meter<'_>,
    new_worker: &(dyn Fn() -> Worker<'a, M> + Sync),
    consume: &mut dyn FnMut(M) -> ControlFlow<()>,
) -> Result<(), Stop> {
    if units == 1 {
        return new_worker()(0, meter).map(|result| _ = consume(result));
    }
    let search = meter.remaining();
    let threads = if search.budget == Budget::UNLIMITED { search.threads } else { 1 };
    let work = |search: &Search, feed: &mut dyn Feed<(Result<M, Stop>, Stats)>| {
        let (mut worker, mut own) = (new_worker(), Meter::new(search));
        while let Some(unit) = feed.next_unit() {
            let before = own.stats;
            let result = search.proceed().and_then(|()| worker(unit, &mut own));
            let _ = feed.send((result, own.stats - before));
        }
    };
    let (mut done, mut end) = (0u64, Ok(()));
    in_order(&search.threads(threads), units, &work, &mut |(result, work)| {
        (meter.stats, done) = (meter.stats + work, done + 1);
        meter.search.tell(Event::Progress(done as f64 / units as f64));
        end = result.as_ref().map(drop).map_err(|&stop| stop);
        result.map_or(ControlFlow::Break(()), &mut *consume)
    });
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "a scoped thread panicked")]
    fn a_panic_in_one_unit_ends_the_others() {
        let work = |search: &Search, feed: &mut dyn Feed<u64>| {
            while let Some(unit) = feed.next_unit() {
                assert_ne!(unit, 1);
                while search.proceed().is_ok() {}
                let _ = feed.send(unit);
            }
        };
        in_order(&Search::new().threads(2), u64::MAX, &work, &mut |unit| panic!("got {unit}"));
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
