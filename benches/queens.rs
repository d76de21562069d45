//! `solve queens`, check included, against Sosič and Gu's QS4.
//!
//! `cargo bench --bench queens` takes about a minute. Add `-- billion` for 10^9 queens, in 5.4 GB.

mod support;

use std::process::Command;

use queenside::Rng;
use support::{best_of, compare, heading, measure, queenside};

fn main() {
    let arguments = support::arguments();
    if let [mode, n] = &arguments[..]
        && mode == "qs4"
    {
        return Qs4::solve(n.parse().expect("a number of queens"));
    }
    heading(&["Board", "QS4", "queenside, one thread", "Speed-up"]);
    compare("10^6", best_of(15, || qs4(1_000_000), || solve("1e6", 1)));
    let classic = || solve("1e6 --method min-conflicts", 1);
    compare("10^6 by min-conflicts", best_of(5, || qs4(1_000_000), classic));
    compare("10^8", (qs4(100_000_000), best(3, || solve("1e8", 1))));

    heading(&["Board", "One thread", "Two threads", "Speed-up"]);
    let (one, two) = best_of(5, || solve("1e8", 1), || solve("1e8", 2));
    compare("10^8", (one, two));

    heading(&["Measure", "Value"]);
    let peak = queenside("solve queens 1e8 --no-solution --threads 2").peak_bytes;
    println!("| Peak memory at 10^8 | {:.2} bytes a queen |", peak as f64 / 1e8);
    writing();
    if arguments.iter().any(|argument| argument == "billion") {
        let billion = best(2, || solve("1e9", 2));
        println!(
            "| 10^9 on two threads | {billion:.2} s, {:.2} of the rate at 10^8 |",
            10.0 * two / billion
        );
    }
}

fn best(runs: usize, seconds: impl Fn() -> f64) -> f64 {
    (0..runs).map(|_| seconds()).fold(f64::MAX, f64::min)
}

fn solved_in(line: &str) -> f64 {
    let run = queenside(line);
    assert_eq!(run.code, 0, "`{line}` found no board");
    run.seconds
}

fn solve(board: &str, threads: usize) -> f64 {
    solved_in(&format!("solve queens {board} --no-solution --threads {threads}"))
}

fn writing() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("board.txt");
    let line = format!("solve queens 1e6 --threads 1 -o '{}'", path.display());
    let save = || {
        let seconds = solved_in(&line);
        std::fs::remove_file(&path).expect("a saved board");
        seconds
    };
    let (solving, saving) = best_of(15, || solve("1e6", 1), save);
    let writing = saving - solving;
    println!(
        "| Writing 10^6 queens to a file | {writing:.4} s, {:.2} of solving |",
        writing / solving
    );
}

/// The baseline runs in a process of its own, so that both sides pay for starting and for memory.
fn qs4(n: usize) -> f64 {
    let this = std::env::current_exe().expect("the benchmark's own path");
    let run = measure(Command::new(this).args(["qs4", &n.to_string()]));
    assert_eq!(run.code, 0, "QS4 failed");
    run.seconds
}

/// QS4 as the 1994 paper has it: a permutation, and a count of the queens on each diagonal.
struct Qs4 {
    columns: Vec<u32>,
    rising: Vec<u8>,
    falling: Vec<u8>,
}

impl Qs4 {
    /// The start's tries for each queen, and the repair's for one queen before a restart.
    const START_TRIES: f64 = 3.08;
    const REPAIR_TRIES: usize = 7000;

    fn solve(n: usize) {
        let mut rng = Rng::new(1);
        loop {
            let mut board = Self {
                columns: (0..n as u32).collect(),
                rising: vec![0; 2 * n],
                falling: vec![0; 2 * n],
            };
            let safe_rows = board.start(&mut rng);
            if (safe_rows..n).all(|row| board.repair(row, &mut rng)) {
                return assert!(
                    board.rising.iter().chain(&board.falling).all(|&queens| queens <= 1)
                );
            }
        }
    }

    /// Places every queen, and returns how many rows at the top were placed without a conflict.
    fn start(&mut self, rng: &mut Rng) -> usize {
        let n = self.columns.len();
        let (mut row, mut tries) = (0, (Self::START_TRIES * n as f64) as usize);
        while row < n && tries > 0 {
            tries -= 1;
            let donor = row + rng.below(n - row);
            if self.at_most(0, row, self.columns[donor]) {
                self.columns.swap(row, donor);
                self.count(row, 1);
                row += 1;
            }
        }
        rng.shuffle(&mut self.columns[row..]);
        (row..n).for_each(|row| self.count(row, 1));
        row
    }

    /// Swaps the queen of `row` with random others until one swap leaves both safe.
    fn repair(&mut self, row: usize, rng: &mut Rng) -> bool {
        self.is_safe(row)
            || (0..Self::REPAIR_TRIES).any(|_| {
                let partner = rng.below(self.columns.len());
                partner != row && self.try_swap(row, partner)
            })
    }

    fn try_swap(&mut self, row: usize, partner: usize) -> bool {
        self.swap(row, partner);
        let safe = self.is_safe(row) && self.is_safe(partner);
        if !safe {
            self.swap(row, partner);
        }
        safe
    }

    fn swap(&mut self, row: usize, partner: usize) {
        [row, partner].into_iter().for_each(|row| self.count(row, -1));
        self.columns.swap(row, partner);
        [row, partner].into_iter().for_each(|row| self.count(row, 1));
    }

    fn is_safe(&self, row: usize) -> bool {
        self.at_most(1, row, self.columns[row])
    }

    /// Whether neither diagonal through a square has more than this many queens.
    fn at_most(&self, queens: u8, row: usize, column: u32) -> bool {
        let (n, column) = (self.columns.len(), column as usize);
        self.rising[row + column] <= queens && self.falling[n + column - row] <= queens
    }

    fn count(&mut self, row: usize, change: i8) {
        let (n, column) = (self.columns.len(), self.columns[row] as usize);
        for queens in [&mut self.rising[row + column], &mut self.falling[n + column - row]] {
            *queens = queens.wrapping_add_signed(change);
        }
    }
}
