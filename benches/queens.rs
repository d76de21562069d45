//! Huge boards, check included, against Sosič and Gu's QS4 and against the cost of their memory.
//!
//! `cargo bench --bench queens` takes about two minutes. Add `-- billion` for 10^9 queens, in 5.4 GB.

mod support;

use std::hint::black_box;
use std::process::Command;

use queenside::Rng;
use support::{heading, in_turn, measure, queenside, race, spread};

fn main() {
    let arguments = support::arguments();
    if let [mode, n] = &arguments[..] {
        let n = n.parse().expect("a number of queens");
        return if mode == "qs4" { Qs4::solve(n) } else { write_and_read(n) };
    }
    heading(&["Queens", "Run", "One thread", "Speed-up over QS4"]);
    against_qs4(1_000_000, 15);
    against_qs4(100_000_000, 3);

    heading(&["Comparison", "First", "Second", "Speed-up"]);
    let blind = || solve("1e6 --method min-conflicts --start random", 1);
    race("10^6: min-conflicts from a random start, QS4", 5, blind, || baseline("qs4", 1_000_000));
    let sample = || solved_in("sample queens 1e6 --no-solution --threads 1");
    race("10^6: a typical board, QS4", 3, sample, || baseline("qs4", 1_000_000));
    if arguments.iter().any(|argument| argument == "billion") {
        let floor = || baseline("floor", 1_000_000_000);
        race("10^9: two threads, the floor on one", 3, || solve("1e9", 2), floor);
    }
    scaling();
    files();

    heading(&["Peak memory", "Bytes a queen"]);
    for (n, method) in [(1e8, "repair"), (1e7, "min-conflicts")] {
        let line = format!("solve queens {n} --method {method} --no-solution --threads 2");
        println!("| `{method}` at {n:e} | {:.2} |", queenside(&line).peak_bytes as f64 / n);
    }
}

fn against_qs4(n: usize, rounds: usize) {
    let rounds = in_turn(
        rounds,
        [
            &mut || baseline("qs4", n),
            &mut || solve(&format!("{n} --method min-conflicts"), 1),
            &mut || solve(&n.to_string(), 1),
            &mut || baseline("floor", n),
        ],
    );
    for (side, name) in ["QS4", "`min-conflicts`", "`repair`", "The floor"].iter().enumerate() {
        let seconds = spread(&rounds, |round| round[side]);
        let ratio = spread(&rounds, |round| round[0] / round[side]);
        println!("| {n:e} | {name} | {seconds} | {ratio} |");
    }
}

fn solved_in(line: &str) -> f64 {
    let run = queenside(line);
    assert_eq!(run.code, 0, "`{line}` failed");
    run.seconds
}

fn solve(board: &str, threads: usize) -> f64 {
    solved_in(&format!("solve queens {board} --no-solution --threads {threads}"))
}

/// Two processes share nothing but the machine, so they show the most that a second thread can give.
fn scaling() {
    heading(&["Run", "One thread", "Two", "Speed-up"]);
    for (line, rounds) in [
        ("solve queens 1e6", 15),
        ("solve queens 1e8", 7),
        ("solve queens 1e7 --method min-conflicts", 5),
        ("sample queens 1e6", 3),
        ("sample queens 1e6 --samples 2", 3),
    ] {
        let on = |threads| solved_in(&format!("{line} --no-solution --threads {threads}"));
        race(&format!("`{line}`"), rounds, || on(1), || on(2));
    }
    let side_by_side = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| solve("1e8", 1));
            solve("1e8", 1).max(other.join().expect("a run"))
        })
    };
    let in_sequence = || solve("1e8", 1) + solve("1e8", 1);
    race("Two processes that each solve 10^8", 7, in_sequence, side_by_side);
}

fn files() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("board");
    let on_file = |line: &str| solved_in(&format!("{line} '{}' --threads 1", path.display()));
    heading(&["10^7 queens", "solve", "solve -o", "verify"]);
    for format in ["text", "npy"] {
        let mut save = || on_file(&format!("solve queens 1e7 --output-format {format} -o"));
        let mut verify = || {
            let seconds = on_file("verify queens 1e7 --solution");
            std::fs::remove_file(&path).expect("a saved board");
            seconds
        };
        let rounds = in_turn(5, [&mut || solve("1e7", 1), &mut save, &mut verify]);
        let [found, saved, checked] = [0, 1, 2].map(|side| spread(&rounds, |round| round[side]));
        println!("| {format} | {found} | {saved} | {checked} |");
    }
}

/// A baseline runs in a process of its own, so that both sides pay for starting and for memory.
fn baseline(mode: &str, n: usize) -> f64 {
    let this = std::env::current_exe().expect("the benchmark's own path");
    let run = measure(Command::new(this).args([mode, &n.to_string()]));
    assert_eq!(run.code, 0, "{mode} failed");
    run.seconds
}

/// Zeros in huge pages, which the command asks for too. They last as long as the process.
fn huge<T: Copy + Default>(len: usize) -> &'static mut [T] {
    const HUGE_PAGE: usize = 2 << 20;
    let per_page = HUGE_PAGE / size_of::<T>();
    let room = vec![T::default(); len.next_multiple_of(per_page) + per_page].leak();
    let start = room.as_ptr().align_offset(HUGE_PAGE);
    let pages = &mut room[start..][..len.next_multiple_of(per_page)];
    #[cfg(target_os = "linux")]
    // SAFETY: the pages are ours, and this advice does not change their contents.
    unsafe {
        libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), libc::MADV_HUGEPAGE);
    }
    &mut pages[..len]
}

/// The floor: any solver must write a board, and any checker must read it.
fn write_and_read(n: usize) {
    let columns = huge::<u32>(n);
    columns.iter_mut().enumerate().for_each(|(row, column)| *column = row as u32);
    black_box(black_box(columns).iter().fold(0, |bits, column| bits ^ column));
}

/// QS4 as the 1994 paper has it: a permutation, and a count of the queens on each diagonal.
struct Qs4 {
    columns: &'static mut [u32],
    rising: &'static mut [u8],
    falling: &'static mut [u8],
}

impl Qs4 {
    /// The start's tries for each queen, and the repair's for one queen before a restart.
    const START_TRIES: f64 = 3.08;
    const REPAIR_TRIES: usize = 7000;

    fn solve(n: usize) {
        let mut rng = Rng::new(1);
        let mut board = Self { columns: huge(n), rising: huge(2 * n), falling: huge(2 * n) };
        loop {
            board.columns.iter_mut().enumerate().for_each(|(row, column)| *column = row as u32);
            let safe_rows = board.start(&mut rng);
            if (safe_rows..n).all(|row| board.repair(row, &mut rng)) {
                let most = [board.rising, board.falling].map(|lines| lines.iter().copied().max());
                return assert_eq!(most, [Some(1); 2]);
            }
            board.rising.fill(0);
            board.falling.fill(0);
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
