//! Keys, read on a thread of their own while a search is watched.
//!
//! `console` reads and decodes them. But it leaves the terminal raw for as long as it waits, and a
//! wait cannot be ended. So on Unix it is asked only once a key has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use console::{Key, Term};

use self::system::Terminal;
use crate::search::Search;

/// Dropping it gives the terminal back as it was.
pub(crate) struct Keyboard {
    is_over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Keyboard {
    /// Hands each key to `press`, unless there is no terminal to read.
    ///
    /// It lets go as soon as `search` is stopped, in case the process has to end without unwinding.
    pub(super) fn listen(search: Search, press: impl Fn(Key) + Send + 'static) -> Option<Self> {
        let mut terminal = Terminal::open()?;
        let is_over = Arc::new(AtomicBool::new(false));
        let search = search.interrupt(is_over.clone());
        let listen = move || {
            while search.proceed().is_ok() {
                if terminal.has_key() {
                    let Ok(key) = Term::stderr().read_key() else { return };
                    press(key);
                }
            }
        };
        Some(Self { is_over, thread: Some(thread::Builder::new().spawn(listen).ok()?) })
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        // Elsewhere the thread waits for a key, and has changed nothing.
        if let Some(thread) = self.thread.take().filter(|_| cfg!(unix)) {
            let _ = thread.join();
        }
    }
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::{AsFd, AsRawFd, OwnedFd};
    use std::time::Duration;
    use std::{mem, ptr, thread};

    const PATIENCE: Duration = Duration::from_millis(20);

    /// The terminal that `console` reads, without echo or line editing. Ctrl-C and Ctrl-Z still act.
    pub(super) struct Terminal {
        file: OwnedFd,
        original: Option<libc::termios>,
    }

    impl Terminal {
        pub(super) fn open() -> Option<Self> {
            let file = match io::stdin() {
                stdin if stdin.is_terminal() => stdin.as_fd().try_clone_to_owned().ok()?,
                _ => File::open("/dev/tty").ok()?.into(),
            };
            let is_selectable = (file.as_raw_fd() as usize) < libc::FD_SETSIZE;
            let mut terminal = is_selectable.then_some(Self { file, original: None })?;
            terminal.claim();
            Some(terminal)
        }

        /// A job in the background is stopped if it touches the terminal.
        fn is_ours(&self) -> bool {
            // SAFETY: both calls only return a number.
            let (owner, own) = unsafe { (libc::tcgetpgrp(self.file.as_raw_fd()), libc::getpgrp()) };
            owner <= 0 || owner == own
        }

        fn set(&self, modes: &libc::termios) {
            // SAFETY: the call only reads `modes`.
            unsafe { libc::tcsetattr(self.file.as_raw_fd(), libc::TCSANOW, modes) };
        }

        /// Sets our modes, which a shell replaces while the job is suspended, and says if it could.
        fn claim(&mut self) -> bool {
            const LINE_EDITING: libc::tcflag_t = libc::ICANON | libc::ECHO;
            // SAFETY: a `termios` may be all zeros.
            let mut modes: libc::termios = unsafe { mem::zeroed() };
            // SAFETY: the call only fills `modes` in.
            if !self.is_ours() || unsafe { libc::tcgetattr(self.file.as_raw_fd(), &mut modes) } != 0
            {
                return false;
            }
            if modes.c_lflag & LINE_EDITING != 0 {
                self.original.get_or_insert(modes);
                modes.c_lflag &= !LINE_EDITING;
                (modes.c_cc[libc::VMIN], modes.c_cc[libc::VTIME]) = (1, 0);
                self.set(&modes);
            }
            true
        }

        /// Waits a moment for a key. It is `select` since macOS cannot `poll` a terminal.
        pub(super) fn has_key(&mut self) -> bool {
            if !self.claim() {
                thread::sleep(PATIENCE);
                return false;
            }
            let fd = self.file.as_raw_fd();
            let mut wait = libc::timeval { tv_sec: 0, tv_usec: PATIENCE.as_micros() as _ };
            // SAFETY: an `fd_set` of zeros is empty, and `open` has seen that `fd` fits in one.
            let ready = unsafe {
                let mut set: libc::fd_set = mem::zeroed();
                libc::FD_SET(fd, &mut set);
                libc::select(fd + 1, &mut set, ptr::null_mut(), ptr::null_mut(), &mut wait)
            };
            ready > 0 && self.is_ours()
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            if let Some(original) = self.original.filter(|_| self.is_ours()) {
                self.set(&original);
            }
        }
    }
}

#[cfg(not(unix))]
mod system {
    /// A Windows console gives single keys as it is.
    pub(super) struct Terminal;

    impl Terminal {
        pub(super) fn open() -> Option<Self> {
            Some(Self)
        }

        pub(super) fn has_key(&mut self) -> bool {
            true
        }
    }
}
