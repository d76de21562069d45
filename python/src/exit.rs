//! Keeping daemon threads out of an interpreter that is shutting down.
//!
//! CPython ends such a thread when it next asks for the lock, by unwinding its stack, and under
//! Rust's frames that aborts the process. So every way back to the interpreter leads through here.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How long the exit waits for the user's functions that searches have called.
const GRACE: Duration = Duration::from_secs(2);

/// The thread that ends the interpreter, once it has begun to.
static CLOSER: OnceLock<ThreadId> = OnceLock::new();
static PASSES: AtomicUsize = AtomicUsize::new(0);

/// The exit waits while one is held.
struct Pass;

impl Pass {
    fn new() -> Option<Self> {
        PASSES.fetch_add(1, SeqCst);
        Some(Self).filter(|_| CLOSER.get().is_none())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        PASSES.fetch_sub(1, SeqCst);
    }
}

/// Runs `work` without the interpreter's lock. A daemon thread that the exit overtakes never returns.
pub(crate) fn detach<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    let (result, _pass) = py.detach(|| {
        let (result, pass) = (work(), Pass::new());
        while pass.is_none() && CLOSER.get() != Some(&thread::current().id()) {
            thread::park();
        }
        (result, pass)
    });
    result
}

/// Runs `work` with the interpreter's lock, unless the interpreter is shutting down.
pub(crate) fn attach<T>(work: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    Pass::new().map(|_pass| Python::attach(work))
}

/// Called after the last exit handler, before the interpreter stops its daemon threads.
#[pyfunction]
pub(crate) fn close(py: Python<'_>) {
    CLOSER.get_or_init(|| thread::current().id());
    let began = Instant::now();
    py.detach(|| {
        // It writes, so that a thread that takes a pass afterwards is sure to see the closer.
        while PASSES.fetch_add(0, SeqCst) > 0 && began.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
    });
}
