//! What the benchmarks share. They time the release binary from outside, as a user would.
//! Times are in seconds.

// Each benchmark is a crate of its own, and uses only some of this.
#![allow(dead_code)]

use std::fmt;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

/// One finished run of the command.
pub struct Run {
    /// Wall time, from start to exit.
    pub seconds: f64,
    /// Peak resident memory. Linux counts it from the benchmark's own, so measure before any large baseline.
    pub peak_bytes: u64,
    pub code: i32,
    pub stdout: String,
}

impl Run {
    /// The last object of a run with `--json`.
    pub fn json(&self) -> Value {
        serde_json::from_str(self.stdout.lines().last().expect("a line of JSON"))
            .expect("valid JSON")
    }
}

/// Runs `queenside LINE`, which may end in any status but an error.
pub fn queenside(line: &str) -> Run {
    let arguments = shlex::split(line).expect("a well-quoted command line");
    let run = measure(
        Command::new(env!("CARGO_BIN_EXE_queenside")).args(arguments).stderr(Stdio::null()),
    );
    assert!(matches!(run.code, 0 | 1 | 3), "`queenside {line}` exited with {}", run.code);
    run
}

/// Runs any command, and reaps it with `wait4` to learn its own peak memory.
#[expect(clippy::zombie_processes, reason = "wait4 reaps the child")]
pub fn measure(command: &mut Command) -> Run {
    let began = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().expect("the command starts");
    let mut stdout = String::new();
    child
        .stdout
        .take()
        .expect("a pipe")
        .read_to_string(&mut stdout)
        .expect("text on standard output");
    let mut status = 0;
    // SAFETY: `rusage` is plain data, both pointers are valid, and nobody else waits for this child.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    let code = if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { -1 };
    Run {
        seconds: began.elapsed().as_secs_f64(),
        peak_bytes: usage.ru_maxrss as u64 * 1024,
        code,
        stdout,
    }
}

/// The seconds that `work` takes, with its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

/// The results of several runs, in ascending order.
pub struct Spread(Vec<f64>);

impl Spread {
    pub fn median(&self) -> f64 {
        f64::midpoint(self.0[(self.0.len() - 1) / 2], self.0[self.0.len() / 2])
    }
}

impl FromIterator<f64> for Spread {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }
}

/// The median with the least and the most, to three digits.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (median, least, most) = (self.median(), self.0[0], self.0[self.0.len() - 1]);
        let places = (2.0 - median.log10().floor()).clamp(0.0, 6.0) as usize;
        write!(f, "{median:.places$} ({least:.places$}–{most:.places$})")
    }
}

/// Each round's seconds for some contenders, run in turn so that noise hits all alike.
pub fn in_turn<const N: usize>(
    rounds: usize,
    mut contenders: [&mut dyn FnMut() -> f64; N],
) -> Vec<[f64; N]> {
    (0..rounds).map(|_| contenders.each_mut().map(|contender| contender())).collect()
}

/// The spread of some figure of each round.
pub fn spread<T>(rounds: &[T], figure: impl Fn(&T) -> f64) -> Spread {
    rounds.iter().map(figure).collect()
}

/// Prints a table row: the seconds of two contenders, and how many times as fast the second is.
pub fn race(
    name: &str,
    rounds: usize,
    mut first: impl FnMut() -> f64,
    mut second: impl FnMut() -> f64,
) -> f64 {
    let rounds = in_turn(rounds, [&mut first, &mut second]);
    let [first, second] = [0, 1].map(|side| spread(&rounds, |round| round[side]));
    let ratio = spread(&rounds, |[first, second]| first / second);
    println!("| {name} | {first} | {second} | {ratio} |");
    ratio.median()
}

/// Prints the head of a Markdown table.
pub fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// The words after `--` on cargo's command line.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}
