use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::halves::{SMALLEST_BOARD, SMALLEST_FOR_THREADS};
use super::*;
use crate::search::{Event, Level, Observer, Outcome, Report, Stop};

fn search(seed: u64) -> Search {
    Search::new().seed(seed).threads(1)
}

fn solve_with(instructions: Instructions, n: u32, search: &Search) -> Report<Vec<u32>> {
    let mut meter = Meter::new(search);
    let result = engine(instructions, n, search).conclude(&mut meter);
    meter.report(result.map(Some).map_err(|cut| cut.stop))
}

fn solve(n: u32, search: &Search) -> Report<Vec<u32>> {
    solve_with(Instructions::fastest(), n, search)
}

/// Solves a board, and checks it in the plainest way.
fn valid_board(n: u32, search: &Search) -> Vec<u32> {
    let board = solve(n, search).solution().unwrap();
    let n = n as usize;
    assert_eq!(board.len(), n);
    let mut taken = [vec![false; n], vec![false; 2 * n], vec![false; 2 * n]];
    for (row, column) in board.iter().map(|&column| column as usize).enumerate() {
        for (taken, line) in taken.iter_mut().zip([column, row + column, n + column - row]) {
            assert!(
                !std::mem::replace(&mut taken[line], true),
                "{n} queens: row {row} is attacked"
            );
        }
    }
    board
}

#[test]
fn solves_every_small_size() {
    for n in (1..=300).filter(|n| !matches!(n, 2 | 3)) {
        for seed in 0..4 {
            valid_board(n, &search(seed));
        }
    }
}

#[test]
fn solves_the_sizes_around_each_threshold() {
    // Where the check begins to mark; where halves begin, and get threads.
    for threshold in [1 << 10, SMALLEST_BOARD, SMALLEST_FOR_THREADS] {
        for n in threshold - 1..=threshold + 1 {
            valid_board(n, &search(n.into()).threads(2));
        }
    }
}

#[test]
fn solves_boards_that_end_anywhere_in_a_window() {
    for extra in [2, 62, 63, 64, 65, 127, 128, 129, 1023, 1024, 1025, 1983, 1984, 1985, 2046, 2047]
    {
        valid_board(SMALLEST_BOARD + extra, &search(extra.into()));
    }
}

#[test]
fn solves_a_board_with_wide_regions_that_are_gone_round_twice() {
    let n = (33 << 20) + 4321;
    assert_eq!(columns::Regions::of(n as usize).rounds, 2);
    let board = solve(n, &search(1).threads(2)).solution().unwrap();
    assert_eq!(check::check(&board, &search(0).threads(2)), Ok(Ok(())));
}

#[test]
fn the_diagonals_of_the_largest_board_are_numbered_without_overflow() {
    let (layout, last) = (diagonals::Layout::new(u32::MAX), u32::MAX - 1);
    assert_eq!(layout.through(last, last), [last, 1 << 31]);
    assert_eq!(layout.through(0, last), [last / 2, u32::MAX]);
    assert_eq!(layout.through(last, 0), [last / 2, 1]);
}

#[test]
fn threads_change_neither_board_nor_counters() {
    let [one, two, five] = [1, 2, 5].map(|threads| solve(600_001, &search(7).threads(threads)));
    assert!(one == two && one == five);
}

#[test]
fn every_set_of_instructions_gives_the_same_report() {
    for n in [SMALLEST_BOARD + 77, 150_000] {
        let portable = solve_with(Instructions::PORTABLE, n, &search(3));
        for instructions in Instructions::available() {
            assert!(
                solve_with(instructions, n, &search(3)) == portable,
                "{instructions:?} on {n} queens"
            );
        }
    }
}

#[test]
fn every_board_of_seven_queens_turns_up() {
    let boards: HashSet<_> = (0..1200).map(|seed| valid_board(7, &search(seed))).collect();
    assert_eq!(boards.len(), 40);
}

#[test]
fn a_large_board_has_no_pattern() {
    let n = 200_000;
    let [board, other] = [1, 2].map(|seed| valid_board(n, &search(seed)));
    assert!(board.iter().zip(&other).filter(|(a, b)| a == b).count() < 20);
    let mut cells = [[0; 8]; 8];
    for (row, &column) in (0..).zip(&board) {
        cells[(row * 8 / n) as usize][(column * 8 / n) as usize] += 1;
    }
    assert!(cells.as_flattened().iter().all(|&queens| queens > n / 64 / 4), "{cells:?}");
    for gap in [1, 2, 3, 16, 64] {
        let mut moves = HashMap::new();
        for (a, b) in board.iter().zip(&board[gap..]) {
            *moves.entry(b.wrapping_sub(*a)).or_insert(0) += 1;
        }
        assert!(moves.into_values().max() < Some(n / 500), "rows {gap} apart");
    }
}

#[test]
fn the_start_leaves_little_to_repair() {
    for n in [1000, 30_000, 100_000] {
        let stats = solve(n, &search(0)).stats;
        assert!(stats.steps < 500 && stats.restarts == 0, "{n} queens: {stats:?}");
        assert!((u64::from(n)..8 * u64::from(n)).contains(&stats.tries), "{n} queens: {stats:?}");
    }
}

#[test]
fn the_step_budget_is_exact() {
    let full = solve(5000, &search(2));
    assert_eq!(solve(5000, &search(2).max_steps(full.stats.steps)), full);
    let cut = solve(5000, &search(2).max_steps(full.stats.steps - 1));
    assert_eq!(
        (cut.outcome, cut.stats.steps),
        (Outcome::Stopped(Stop::Budget), full.stats.steps - 1)
    );
}

#[test]
fn restarts_get_six_queens_out_of_traps() {
    let solved = |search: Search| solve(6, &search.max_steps(5000)).solution().is_some();
    assert!(!(0..100).all(|seed| solved(search(seed).restarts(Restarts::Never))));
    assert!((0..100).all(|seed| solved(search(seed))));
}

#[test]
fn a_large_board_can_restart() {
    let report = solve(SMALLEST_BOARD, &search(0).restarts(Restarts::Fixed(1)).max_steps(3));
    assert_eq!((report.outcome, report.stats.restarts), (Outcome::Stopped(Stop::Budget), 2));
}

#[test]
fn limits_stop_the_start() {
    for n in [1000, 300_000, 3_000_000] {
        let late = solve(n, &search(0).at_most(Duration::ZERO));
        assert_eq!((late.outcome, late.stats.steps), (Outcome::Stopped(Stop::Time), 0));
        let interrupted = solve(n, &search(0).interrupt(Arc::new(AtomicBool::new(true))));
        assert_eq!(interrupted.outcome, Outcome::Stopped(Stop::Interrupted));
    }
}

#[derive(Default)]
struct Conflicts(Mutex<Vec<u64>>);

impl Observer for Conflicts {
    fn notice(&self, event: Event<'_>) {
        if let Event::Step(step) = event
            && let Level::Conflicts(conflicts) = step.level
        {
            self.0.lock().unwrap().push(conflicts);
        }
    }

    fn follows_steps(&self) -> bool {
        true
    }
}

#[test]
fn an_observer_sees_the_conflicts_fall_to_none() {
    let observer = Arc::new(Conflicts::default());
    let report = solve(2000, &search(4).observed(Some(observer.clone())));
    let conflicts = observer.0.lock().unwrap();
    assert_eq!(report, solve(2000, &search(4)));
    assert_eq!(conflicts.len() as u64, report.stats.steps + 1);
    assert!(conflicts.is_sorted_by(|a, b| a >= b) && conflicts[0] > 0 && conflicts.ends_with(&[0]));
}
