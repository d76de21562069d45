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
    use std::os::fd::{AsFd, OwnedFd};
    use std::thread;
    use std::time::Duration;

    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

    const PATIENCE: Duration = Duration::from_millis(10);

    /// The terminal that `console` reads, without echo or line editing. Ctrl-C and Ctrl-Z still act.
    pub(super) struct Terminal {
        file: OwnedFd,
        original: Option<Termios>,
    }

    impl Terminal {
        pub(super) fn open() -> Option<Self> {
            let file = match io::stdin() {
                stdin if stdin.is_terminal() => stdin.as_fd().try_clone_to_owned().ok()?,
                _ => File::open("/dev/tty").ok()?.into(),
            };
            let mut terminal = Self { file, original: None };
            terminal.claim();
            Some(terminal)
        }

        /// A job in the background is stopped if it touches the terminal.
        fn is_ours(&self) -> bool {
            termios::tcgetpgrp(&self.file)
                .ok()
                .is_none_or(|owner| owner == rustix::process::getpgrp())
        }

        fn set(&self, modes: &Termios) {
            let _ = termios::tcsetattr(&self.file, OptionalActions::Now, modes);
        }

        /// Sets our modes, which a shell replaces while the job is suspended, and says if it could.
        fn claim(&mut self) -> bool {
            let line_editing = LocalModes::ICANON | LocalModes::ECHO;
            let Some(Ok(mut modes)) = self.is_ours().then(|| termios::tcgetattr(&self.file)) else {
                return false;
            };
            if modes.local_modes.intersects(line_editing) {
                self.original.get_or_insert_with(|| modes.clone());
                modes.local_modes -= line_editing;
                modes.special_codes[SpecialCodeIndex::VMIN] = 1;
                modes.special_codes[SpecialCodeIndex::VTIME] = 0;
                self.set(&modes);
            }
            true
        }

        /// Waits a moment if there is none. It counts the bytes, since macOS cannot `poll` a terminal.
        pub(super) fn has_key(&mut self) -> bool {
            let has_key =
                self.claim() && rustix::io::ioctl_fionread(&self.file).is_ok_and(|it| it > 0);
            if !has_key {
                thread::sleep(PATIENCE);
            }
            has_key
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            if let Some(original) = self.original.as_ref().filter(|_| self.is_ours()) {
                self.set(original);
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
