//! Scoped threads, and a parallel map over them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};

use crate::platform::IS_BROWSER;

pub(crate) const MOST_THREADS: usize = 1024;

/// The threads that a search gets when it asks for so many.
pub(crate) fn granted(threads: usize) -> usize {
    if IS_BROWSER { 1 } else { threads.clamp(1, MOST_THREADS) }
}

/// The number of threads that the machine runs at once.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// Locks a mutex. A thread that panicked with it is reported when its scope ends.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises an interrupt if its thread panics, since a scope passes a panic on only once all its threads end.
pub(crate) struct Alarm<'a>(pub(crate) &'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Ordering::Relaxed);
    }
}

/// Starts up to `threads` copies of `work`, and says how many the system allowed.
pub(crate) fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    threads: usize,
    work: impl FnOnce() + Clone + Send + 'scope,
) -> usize {
    (0..if IS_BROWSER { 0 } else { threads })
        .map_while(|_| thread::Builder::new().spawn_scoped(scope, work.clone()).ok())
        .count()
}

/// Runs `work` on this thread and up to `threads - 1` more. It takes no type, since starting a
/// thread is much code.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    thread::scope(|scope| {
        spawn(scope, threads - 1, work);
        work();
    });
}

/// Applies `work` to every item, on this thread and up to `threads - 1` more.
pub(crate) fn map<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<T> = items.into_iter().collect();
    let threads = threads.min(items.len());
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || lock(&queue).next();
    let drain = || {
        while let Some((item, result)) = next() {
            *result = Some(work(item));
        }
    };
    on_threads(threads, &drain);
    drop(queue);
    results.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn map_keeps_the_order() {
        assert_eq!(map(3, 0..100, |x| x * x), map(1, 0..100, |x| x * x));
    }
}
