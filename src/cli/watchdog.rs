//! The thread that keeps the time limit while the main one is blocked on input.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::observers::Progress;
use super::signals::signal_exit_code;
use crate::platform::Instant;
use crate::search::parallel::lock;
use crate::search::{Search, Stop};

const TICK: Duration = Duration::from_millis(50);
/// After Ctrl-C, a process that is stuck on a full pipe or a dead disk ends after this long.
const PATIENCE: Duration = Duration::from_secs(10);

/// Reports a run that was stopped before it began, and gives the exit code.
type Farewell = Box<dyn Fn(Stop) -> u8 + Send>;

/// Readers do not look at the clock, and may block for good. While they run, this ends the process for them.
pub(crate) struct Watchdog {
    search: Search,
    /// Whether a reader runs, and what to say if it is stopped.
    reading: Mutex<(bool, Farewell)>,
}

/// The process's own, for a reader that must lift its guard.
static WATCHDOG: Mutex<Option<Arc<Watchdog>>> = Mutex::new(None);

impl Watchdog {
    /// It also redraws `progress`, until the process ends.
    pub(crate) fn start(
        search: Search,
        progress: Option<Arc<Progress>>,
        farewell: Farewell,
    ) -> Arc<Self> {
        let watchdog = Arc::new(Self { search, reading: Mutex::new((false, farewell)) });
        *lock(&WATCHDOG) = Some(watchdog.clone());
        let own = watchdog.clone();
        let watch = move || {
            let mut stopped_at = None;
            loop {
                thread::sleep(TICK);
                progress.iter().for_each(|progress| progress.tick());
                if own.look() == Err(Stop::Interrupted)
                    && stopped_at.get_or_insert_with(Instant::now).elapsed() > PATIENCE
                {
                    std::process::exit(signal_exit_code().into());
                }
            }
        };
        let _ = thread::Builder::new().stack_size(1 << 18).spawn(watch);
        watchdog
    }

    /// Runs `read`, unless a limit or a signal ends the process first.
    pub(crate) fn guard<T>(&self, read: impl FnOnce() -> T) -> T {
        lock(&self.reading).0 = true;
        let result = read();
        lock(&self.reading).0 = false;
        result
    }

    /// Ends the process if the search is stopped while a reader runs.
    fn look(&self) -> Result<(), Stop> {
        self.search.proceed().inspect_err(|&stop| {
            // The lock is kept to the end, so that the main thread cannot print as well.
            if let (true, farewell) = &*lock(&self.reading) {
                std::process::exit(farewell(stop).into());
            }
        })
    }
}

/// Runs a part of a reader that heeds the command's limits itself, and has a program or files to clear away first.
pub(crate) fn unguarded<T>(work: impl FnOnce(&Search) -> T) -> T {
    let Some(watchdog) = lock(&WATCHDOG).clone() else { return work(&Search::new()) };
    let was_reading = std::mem::take(&mut lock(&watchdog.reading).0);
    let result = work(&watchdog.search);
    lock(&watchdog.reading).0 |= was_reading;
    let _ = watchdog.look();
    result
}
