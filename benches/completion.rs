//! Queens with constraints, on one thread.
//!
//! `cargo bench --bench completion` completes half-filled boards. A folder named after `--` holds
//! CSPLib's blocked-queens files, and `auto` and `sat` then get 5 s for each.

mod support;

use std::fs;

use support::{arguments, heading, queenside};

fn main() {
    half_filled();
    arguments().iter().for_each(|folder| blocked(folder));
}

/// Every other queen of a solution is given. The time includes reading the file.
fn half_filled() {
    heading(&["Half-filled board", "Time", "Repair steps"]);
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("half.param");
    for n in [10_000, 100_000, 1_000_000] {
        let board = queenside(&format!("solve queens {n} --seed 1")).stdout;
        let columns =
            board.split_whitespace().map(|column| column.parse::<u32>().expect("a column"));
        let given =
            columns.enumerate().step_by(2).map(|(row, column)| format!("[{row},{}],", column - 1));
        let file = format!("letting n = {n}\nletting init = [{}]\n", given.collect::<String>());
        fs::write(&path, file).expect("the board is written");
        let run = queenside(&format!(
            "solve queens '{}' --threads 1 --no-solution --json",
            path.display()
        ));
        assert_eq!(run.code, 0);
        println!("| {n} | {:.3} s | {} |", run.seconds, run.json()["stats"]["steps"]);
    }
}

fn blocked(folder: &str) {
    let entries =
        fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("a file").path());
    let files: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|end| end == "param")).collect();
    heading(&["Method", "Blocked boards decided in 5 s", "Slowest of those", "All together"]);
    for method in ["auto", "sat"] {
        let options = format!("--method {method} --threads 1 --time-limit 5s --no-solution");
        let runs = files
            .iter()
            .map(|file| queenside(&format!("solve queens '{}' {options}", file.display())));
        let runs: Vec<_> = runs.collect();
        let decided = runs.iter().filter(|run| run.code != 3).map(|run| run.seconds);
        let (count, slowest) = (decided.clone().count(), decided.fold(0.0, f64::max));
        let total: f64 = runs.iter().map(|run| run.seconds).sum();
        println!("| {method} | {count} of {} | {slowest:.2} s | {total:.1} s |", files.len());
    }
}
