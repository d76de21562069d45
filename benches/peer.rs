//! The same jobs by Gecode, a general constraint solver, on one thread: `cargo bench --bench peer`.
//!
//! It needs `fzn-gecode`, which Debian's `minizinc` brings. The models are written as FlatZinc, with
//! Gecode's own all-different, because Debian's MiniZinc breaks that up into slow pairs.

mod support;

use std::cell::Cell;
use std::fs;
use std::process::Command;

use support::{heading, measure, queenside, race};

const GECODE: &str = "fzn-gecode";

fn main() {
    if let Err(error) = Command::new(GECODE).arg("-help").output() {
        return println!("\nSkipped the peer, since {GECODE} does not run: {error}");
    }
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("model.fzn");
    heading(&["Job", "Gecode", "queenside", "Speed-up"]);
    for (line, model) in [
        ("solve queens 1000", queens(1000, "indomain_random")),
        ("solve queens 1000 --method backtrack --shuffle", queens(1000, "indomain_random")),
        ("list queens 12", queens(12, "indomain_min")),
        ("list latin 5", latin(5)),
    ] {
        fs::write(&path, model).expect("the model is written");
        let is_list = line.starts_with("list");
        let options: &[&str] =
            if is_list { &["-a"] } else { &["-restart", "luby", "-restart-scale", "100"] };
        let solutions = Cell::new(0);
        let theirs = || {
            let run = measure(Command::new(GECODE).args(options).arg(&path));
            solutions.set(run.stdout.matches("----------").count());
            run.seconds
        };
        let ours = || {
            let run = queenside(&format!("{line} --threads 1"));
            assert_eq!(run.stdout.lines().count(), solutions.get(), "`{line}`");
            run.seconds
        };
        race(&format!("`{line}`"), 3, theirs, ours);
    }
}

/// `count` variables from 1 to `n`. The search takes the one with the fewest values left.
fn model(count: usize, n: usize, constraints: &str, value_order: &str) -> String {
    let variables: String = (0..count).map(|index| format!("var 1..{n}: x{index};\n")).collect();
    let all = array(0..count);
    format!(
        "{variables}array [1..{count}] of var int: x :: output_array([1..{count}]) = {all};\n\
         {constraints}solve :: int_search(x, first_fail, {value_order}, complete) satisfy;\n"
    )
}

fn array(indices: impl Iterator<Item = usize>) -> String {
    format!("[{}]", Vec::from_iter(indices.map(|index| format!("x{index}"))).join(","))
}

fn queens(n: usize, value_order: &str) -> String {
    let lines = [-1, 0, 1].map(|slope| {
        let offsets = Vec::from_iter((0..n as i64).map(|row| slope * row));
        format!("constraint all_different_offset({offsets:?}, x);\n")
    });
    model(n, n, &lines.concat(), value_order)
}

fn latin(n: usize) -> String {
    let lines = (0..n).flat_map(|at| [array(at * n..(at + 1) * n), array((at..n * n).step_by(n))]);
    let lines: String =
        lines.map(|line| format!("constraint all_different_int({line});\n")).collect();
    model(n * n, n, &lines, "indomain_min")
}
