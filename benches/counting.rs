//! Counting queens, against the usual counter with three bit masks.
//!
//! `cargo bench --bench counting` measures 16 and 17 queens. Name other sizes after `--`: the
//! baseline takes minutes a round at 18. The word `shards` there adds the balance of 16 shards of 19 queens.

mod support;

use std::cell::Cell;

use support::{arguments, heading, queenside, race, timed};

fn main() {
    let words = arguments();
    let sizes: Vec<u32> = words.iter().filter_map(|word| word.parse().ok()).collect();
    peak_memory();
    against_bit_masks(if sizes.is_empty() { &[16, 17] } else { &sizes });
    variations();
    if words.iter().any(|word| word == "shards") {
        shard_balance();
    }
}

/// The solutions below a node, which is what the queens so far attack in the next row.
fn descend(board: u32, columns: u32, leftward: u32, rightward: u32) -> u64 {
    if columns == board {
        return 1;
    }
    let (mut open, mut solutions) = (board & !(columns | leftward | rightward), 0);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        solutions +=
            descend(board, columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
    }
    solutions
}

/// The baseline. The first queen stays in the left half, and the mirror gives the rest.
fn by_bit_masks(n: u32) -> u64 {
    let from = |column: u32| descend((1 << n) - 1, 1 << column, 1 << column >> 1, 2 << column);
    2 * (0..n / 2).map(from).sum::<u64>() + if n % 2 == 1 { from(n / 2) } else { 0 }
}

fn seconds(line: &str) -> f64 {
    queenside(line).seconds
}

fn against_bit_masks(sizes: &[u32]) {
    heading(&["One thread", "Bit masks", "queenside", "Speed-up"]);
    let generic = (15, "backtrack");
    for (n, method) in sizes.iter().map(|&n| (n, "auto")).chain([generic]) {
        let expected = Cell::new(0);
        let baseline = || timed(|| expected.set(by_bit_masks(n))).0;
        let ours = || {
            let run = queenside(&format!("count queens {n} --threads 1 --method {method}"));
            assert_eq!(run.stdout.trim().parse(), Ok(expected.get()), "{n} queens");
            run.seconds
        };
        race(&format!("{n} queens, `{method}`"), 3, baseline, ours);
    }
}

fn variations() {
    heading(&["Comparison", "First", "Second", "Speed-up"]);
    let pairs = [
        (
            "18 queens: one thread, two threads",
            "count queens 18 --threads 1",
            "count queens 18 --threads 2",
        ),
        (
            "18 queens: all, fundamental",
            "count queens 18 --threads 1",
            "count queens 18 --threads 1 --fundamental",
        ),
        (
            "14 queens: counting by a tree, listing",
            "count queens 14 --threads 1 --method backtrack",
            "list queens 14 --threads 1",
        ),
    ];
    for (name, first, second) in pairs {
        race(name, 3, || seconds(first), || seconds(second));
    }
}

/// The buffers are full after the first few units, so two seconds show the peak.
fn peak_memory() {
    heading(&["Two threads", "Peak memory", "Forecast"]);
    for n in [18, 22, 27, 32] {
        let run = queenside(&format!("count queens {n} --threads 2 --time-limit 2s"));
        let estimate = queenside(&format!("estimate queens {n} --probes 20 --json")).json();
        let hours = estimate["estimate"]["count_core_hours"]
            .as_str()
            .and_then(|hours| hours.parse::<f64>().ok());
        println!(
            "| {n} queens | {:.1} MB | {:.1e} core-hours |",
            run.peak_bytes as f64 / 1e6,
            hours.expect("a forecast")
        );
    }
}

fn shard_balance() {
    let shards =
        (1..=16).map(|shard| seconds(&format!("count queens 19 --shard {shard}/16 --threads 1")));
    let (total, slowest) =
        shards.fold((0.0, 0.0), |(total, slowest), time| (total + time, time.max(slowest)));
    heading(&["16 shards", "Mean", "Slowest", "Ratio"]);
    println!(
        "| 19 queens | {:.3} s | {slowest:.3} s | {:.2} |",
        total / 16.0,
        slowest * 16.0 / total
    );
}
