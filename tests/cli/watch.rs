//! `--watch` on a terminal of the test's own.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, ptr, thread};

use serde_json::Value;

use crate::support::Sandbox;

/// A command whose standard error and controlling terminal are ours. Its input is no terminal.
struct Session {
    child: Child,
    keys: File,
    terminal: File,
    shown: Arc<Mutex<Vec<u8>>>,
}

impl Session {
    fn start(sandbox: &Sandbox, line: &str) -> Self {
        let (mut master, mut slave) = (0, 0);
        let mut size = libc::winsize { ws_row: 24, ws_col: 160, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the call fills in two new descriptors, which the files then own.
        let (keys, terminal) = unsafe {
            let (name, modes) = (ptr::null_mut(), ptr::null_mut());
            assert_eq!(libc::openpty(&mut master, &mut slave, name, modes, &raw mut size), 0);
            (File::from_raw_fd(master), File::from_raw_fd(slave))
        };
        let mut command = sandbox.command(&format!("{line} --watch"));
        command.stdin(Stdio::null()).stderr(terminal.try_clone().unwrap()).env("NO_COLOR", "1");
        // SAFETY: these calls are safe between a fork and an exec.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(2, libc::TIOCSCTTY as _, 0);
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let shown = Arc::new(Mutex::new(Vec::new()));
        let (mut screen, seen, mut buffer) = (keys.try_clone().unwrap(), shown.clone(), [0; 4096]);
        thread::spawn(move || {
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                seen.lock().unwrap().extend(&buffer[..length]);
            }
        });
        Self { child: command.spawn().unwrap(), keys, terminal, shown }
    }

    fn shown(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap()).into_owned()
    }

    #[track_caller]
    fn expect(&self, text: &str) -> &Self {
        let began = Instant::now();
        while !self.shown().contains(text) {
            assert!(began.elapsed().as_secs() < 30, "no `{text}` in:\n{}", self.shown());
            thread::sleep(Duration::from_millis(5));
        }
        self
    }

    fn press(&self, keys: &str) -> &Self {
        (&self.keys).write_all(keys.as_bytes()).unwrap();
        self
    }

    fn edits_lines(&self) -> bool {
        // SAFETY: a `termios` may be all zeros, and the call only fills it in.
        let flags = unsafe {
            let mut modes: libc::termios = mem::zeroed();
            libc::tcgetattr(self.terminal.as_raw_fd(), &mut modes);
            modes.c_lflag
        };
        !flags & (libc::ICANON | libc::ECHO | libc::ISIG) == 0
    }

    /// Waits for the end, which must leave the terminal as it was, and gives the output.
    #[track_caller]
    fn exits(mut self, code: i32) -> String {
        let mut out = String::new();
        self.child.stdout.take().map(|mut pipe| pipe.read_to_string(&mut out));
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.shown());
        assert!(self.edits_lines());
        out
    }
}

#[test]
fn keys_pause_step_and_finish_a_search_without_changing_it() {
    let (sandbox, line) = (Sandbox::new(), "solve queens 8 --method textbook --json");
    let session = Session::start(&sandbox, line);
    session.press("-----").expect("q quit").press(" ").expect("paused");
    assert!(!session.edits_lines());
    thread::sleep(Duration::from_millis(300));
    assert!(!session.shown().contains("row 2"));
    session.press("n").expect("row 2, column 1: attacked by the queen in row 1 along the column");
    session
        .press("\x1b[C")
        .expect("row 2, column 2: attacked by the queen in row 1 along a diagonal");
    assert!(!session.shown().contains("row 2, column 3"));
    session.press("e");
    let [watched, plain] = [session.exits(0), sandbox.output(line)].map(|out| {
        let record: Value = serde_json::from_str(&out).unwrap();
        ["solution", "nodes", "checked", "stats"].map(|field| record[field].clone())
    });
    assert_eq!(watched, plain);
}

#[test]
fn every_ending_gives_the_terminal_back() {
    let sandbox = Sandbox::new();
    let paused = |line: &str| {
        let session = Session::start(&sandbox, line);
        session.press(" ").expect("paused");
        session
    };
    for key in ["q", "\x03"] {
        let session = paused("count queens 12 --method backtrack");
        session.press(key).expect("interrupted");
        session.exits(130);
    }
    paused("solve queens 30 --method textbook --time-limit 2s").exits(3);

    let mut listing = paused("list queens 12");
    drop(listing.child.stdout.take());
    listing.press("e");
    listing.exits(0);
}

#[test]
fn a_large_board_is_summed_up_under_a_chart() {
    let sandbox = Sandbox::new();
    let session = Session::start(
        &sandbox,
        "solve queens 1000 --method min-conflicts --start same-column --no-solution",
    );
    session
        .expect("conflicts 499,500 │█")
        .expect("1,000 queens on 1,000 rows\r\n× 1,000 attacked")
        .press("e");
    session.exits(0);
    sandbox.refuses("solve queens 8 --watch", "needs a terminal");
}

#[test]
fn min_conflicts_shows_the_conflicts_on_each_square_of_its_row() {
    let line = "solve queens 4 --method min-conflicts --start same-column";
    let sandbox = Sandbox::new();
    let session = Session::start(&sandbox, line);
    session.expect("◂ conflicts").press("e");
    let shown = session.shown();
    let row = shown.lines().find(|line| line.contains('◂')).unwrap();
    let number: usize = row[..3].trim().parse().unwrap();
    for (across, cell) in row[3..].split_whitespace().take(4).enumerate().filter(|it| it.1 != "♛")
    {
        let on_diagonals = usize::from(number > across) + usize::from(number + across <= 4);
        assert_eq!(cell, if across == 0 { 3 } else { on_diagonals }.to_string(), "{row}");
    }
    session.exits(0);
}
