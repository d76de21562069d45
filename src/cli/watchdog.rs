//! Signals, and the thread that keeps the time limit while the main one is blocked on input.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::observers::Progress;
use crate::search::parallel::lock;
use crate::search::{Search, Stop};

const TICK: Duration = Duration::from_millis(50);
/// After Ctrl-C, a process that is stuck on a full pipe or a dead disk ends after this long.
const PATIENCE: Duration = Duration::from_secs(10);

static LAST_SIGNAL: LazyLock<Arc<AtomicUsize>> =
    LazyLock::new(|| Arc::new(AtomicUsize::new(SIGINT as usize)));

#[cfg(unix)]
const ENDINGS: &[i32] = &[SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const ENDINGS: &[i32] = &[SIGINT, SIGTERM];

/// Whether the parent has shielded us from a signal, as `nohup` and a script's `&` do.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: a `sigaction` may be all zeros, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}

/// Catches Ctrl-C, SIGTERM and a hang-up from now on, and gives the flag that they raise.
pub(crate) fn catch_signals() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in ENDINGS.iter().filter(|&&signal| !is_ignored(signal)) {
        // Without a handler the signal ends the process, which is the next best thing.
        let _ = flag::register_usize(signal, LAST_SIGNAL.clone(), signal as usize);
        let _ = flag::register(signal, interrupted.clone());
    }
    // A write past the limit on file sizes should fail like one to a full disk.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    interrupted
}

/// 129 after a hang-up, 130 after Ctrl-C and 143 after SIGTERM, as shells report them.
pub(crate) fn signal_exit_code() -> u8 {
    128 + LAST_SIGNAL.load(Ordering::Relaxed) as u8
}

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
