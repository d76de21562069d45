//! The signals that interrupt a search.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

#[cfg(any(unix, windows))]
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// The number of SIGINT on every system.
const CTRL_C: usize = 2;

static LAST_SIGNAL: LazyLock<Arc<AtomicUsize>> =
    LazyLock::new(|| Arc::new(AtomicUsize::new(CTRL_C)));

#[cfg(unix)]
const ENDINGS: &[i32] = &[SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(windows)]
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

#[cfg(windows)]
fn is_ignored(_signal: i32) -> bool {
    false
}

/// Catches Ctrl-C, SIGTERM and a hang-up from now on, and gives the flag that they raise.
pub(crate) fn catch_signals() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(any(unix, windows))]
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
