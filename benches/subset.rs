//! Subset sum against the plain forms of its two algorithms, and keypad words from a large list.
//!
//! `cargo bench --bench subset` takes about a minute. `-- FOLDER` also solves and counts the lists
//! that `FOLDER/known.csv` names in its columns `file,target,solutions`.

mod support;

use std::fs;
use std::path::Path;

use queenside::Rng;
use support::{heading, queenside, race, timed};

fn main() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let file = scratch.path().join("list.txt");
    heading(&["Run", "Time", "Peak memory"]);
    for (verb, n) in [("solve", 50), ("solve", 60), ("count", 60)] {
        row(&format!("{verb} subset random:n={n},bits={n},seed=1"));
    }
    row("solve subset random:n=1000,bits=50,seed=1");
    keypad(&file);
    support::arguments().iter().for_each(|folder| known(Path::new(folder)));

    heading(&["Question, one thread", "Plain baseline", "queenside", "Speed-up"]);
    let mut rng = Rng::new(1);
    let large: Vec<u64> = (0..48).map(|_| rng.bits() >> 8).collect();
    against("Count, 48 amounts of 56 bits", &large, 24, &file, sorted_halves);
    let cents: Vec<u64> = (0..200).map(|_| 1 + rng.below(500_000) as u64).collect();
    against("Count, 200 amounts of money", &cents, 8, &file, table_of_ways);
}

fn row(line: &str) {
    let run = queenside(line);
    assert_eq!(run.code, 0, "`{line}` gave no answer");
    println!("| `{line}` | {:.3} s | {} MB |", run.seconds, run.peak_bytes / 1_000_000);
}

fn keypad(file: &Path) {
    let mut rng = Rng::new(1);
    let letter = |rng: &mut Rng| char::from(b'a' + rng.below(26) as u8);
    let word =
        |_| (0..2 + rng.below(10)).map(|_| letter(&mut rng)).chain(['\n']).collect::<String>();
    fs::write(file, (0..100_000).map(word).collect::<String>()).expect("a saved list");
    row(&format!("count keypad 8003569377 --phrases --words '{}'", file.display()));
}

fn known(folder: &Path) {
    heading(&["List", "solve", "count", "Peak memory"]);
    let known = fs::read_to_string(folder.join("known.csv")).expect("known.csv in the folder");
    for line in known.lines().skip(1) {
        let [file, target, solutions] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("a row of known.csv is file,target,solutions")
        };
        let problem = format!("subset '{}' --target {target}", folder.join(file).display());
        let solve = queenside(&format!("solve {problem}"));
        assert_eq!(solve.code, i32::from(solutions == "0"), "{file}");
        let count = solutions.parse::<u128>().map_or(String::new(), |_| {
            let count = queenside(&format!("count {problem}"));
            assert_eq!(count.stdout.trim(), solutions, "{file}");
            format!("{:.3} s", count.seconds)
        });
        println!(
            "| {file} | {:.3} s | {count} | {} MB |",
            solve.seconds,
            solve.peak_bytes / 1_000_000
        );
    }
}

/// Counts the subsets with the sum of the first `planted` amounts both ways, and demands one answer.
fn against(
    name: &str,
    amounts: &[u64],
    planted: usize,
    file: &Path,
    baseline: fn(&[u64], u64) -> u128,
) {
    let target: u64 = amounts[..planted].iter().sum();
    let list: String = amounts.iter().map(|amount| format!("{amount}\n")).collect();
    fs::write(file, list).expect("a saved list");
    let expected = baseline(amounts, target).to_string();
    let ours = || {
        let run =
            queenside(&format!("count subset '{}' --target {target} --threads 1", file.display()));
        assert_eq!(run.stdout.trim(), expected, "{name}");
        run.seconds
    };
    race(name, 3, || timed(|| baseline(amounts, target)).0, ours);
}

/// Horowitz and Sahni: all sums of each half in order, then one pass over both.
fn sorted_halves(amounts: &[u64], target: u64) -> u128 {
    let sums = |half: &[u64]| {
        let mut sums = vec![0];
        for amount in half {
            sums.extend(sums.clone().iter().map(|sum| sum + amount));
            // The stable sort merges two sorted runs in linear time.
            sums.sort();
        }
        sums
    };
    let (left, right) = amounts.split_at(amounts.len() / 2);
    let (left, right) = (sums(left), sums(right));
    let (mut above, mut count) = (right.len(), 0);
    for sum in left {
        while above > 0 && sum + right[above - 1] > target {
            above -= 1;
        }
        count +=
            right[..above].iter().rev().take_while(|&other| sum + other == target).count() as u128;
    }
    count
}

/// Bellman's table, with a 128-bit count for each sum.
fn table_of_ways(amounts: &[u64], target: u64) -> u128 {
    let mut ways = vec![0; target as usize + 1];
    ways[0] = 1;
    for &amount in amounts {
        for sum in (amount as usize..ways.len()).rev() {
            ways[sum] += ways[sum - amount as usize];
        }
    }
    ways[target as usize]
}
