//! `hamilton` and `color` on one thread.
//!
//! `cargo bench --bench graphs` reads and colours large sparse graphs.
//! `-- hamilton|color FOLDER [SECONDS [OPTION...]]` runs every graph in a folder with a time limit.
//!
//! Options go to the command, so `--method textbook` gives a plain baseline. If the folder has a
//! `known.csv`, its column `file` lists the graphs, and the answers are held against its columns
//! `hamiltonian` (yes or no) or `lower` and `upper` (the published bounds on the colours).

mod support;

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use queenside::Rng;
use queenside::formats::Input;
use serde_json::Value;

/// A row of `known.csv`, by column.
type Known = HashMap<String, String>;

/// One graph's cells of the table, and whether it counts towards each total.
struct Score {
    cells: String,
    points: Vec<bool>,
}

struct Contest {
    columns: &'static [&'static str],
    totals: &'static [&'static str],
    score: fn(&Value, &Known) -> Score,
}

const HAMILTON: Contest =
    Contest { columns: &["Answer", "Method"], totals: &["decided"], score: score_circuit };
const COLOR: Contest = Contest {
    columns: &["Colours", "Proved bound", "Best published"],
    totals: &["at the best published number", "proved optimal"],
    score: score_colouring,
};

fn main() {
    let arguments = support::arguments();
    let (contest, problem, folder, rest) = match &arguments[..] {
        [] => return large_and_sparse(),
        [problem, folder, rest @ ..] if problem == "hamilton" => (HAMILTON, problem, folder, rest),
        [problem, folder, rest @ ..] if problem == "color" => (COLOR, problem, folder, rest),
        _ => {
            return println!(
                "usage: cargo bench --bench graphs -- hamilton|color FOLDER [SECONDS [OPTION...]]"
            );
        }
    };
    let (limit, options) = rest.split_first().map_or(("10", rest), |(limit, rest)| (limit, rest));
    let (folder, mut distinct) = (Path::new(folder), Vec::<(_, PathBuf)>::new());
    let (mut totals, mut seconds) = (vec![0; contest.totals.len()], 0.0);
    support::heading(&[&["Graph"], contest.columns, &["Time", "Memory"]].concat());
    for known in &graphs(folder) {
        let file = folder.join(&known["file"]);
        let path = shlex::try_quote(file.to_str().expect("a UTF-8 path")).expect("a plain path");
        let run = support::queenside(&format!(
            "solve {problem} {path} --threads 1 --time-limit {limit} --no-solution --json {}",
            options.join(" ")
        ));
        let answer = run.json();
        let size = ["vertices", "edges"].map(|field| answer["input"][field].as_u64());
        if distinct.iter().any(|(other, path)| *other == size && edges(path) == edges(&file)) {
            continue;
        }
        distinct.push((size, file));
        let Score { cells, points } = (contest.score)(&answer, known);
        let megabytes = run.peak_bytes / 1_000_000;
        println!("| {} | {cells} | {:.2} s | {megabytes} MB |", known["file"], run.seconds);
        totals.iter_mut().zip(points).for_each(|(total, point)| *total += usize::from(point));
        seconds += run.seconds;
    }
    println!();
    for (name, total) in contest.totals.iter().zip(totals) {
        println!("{total} of {} {name}", distinct.len());
    }
    println!("{seconds:.1} s in all");
}

/// Two files may hold one graph, which then counts once.
fn edges(file: &Path) -> BTreeSet<(u32, u32)> {
    Input::file(file).expect("a file").graph().expect("a graph").value.edges().collect()
}

/// Ten times the graph should take about ten times as long.
fn large_and_sparse() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("sparse.col");
    support::heading(&["Mean degree 6, read and given 5 colours", "Time", "Memory"]);
    for n in [100_000, 1_000_000] {
        let mut file = BufWriter::new(File::create(&path).expect("a scratch file"));
        let mut rng = Rng::new(1);
        writeln!(file, "p edge {n} {}", 3 * n).expect("room for the graph");
        for _ in 0..3 * n {
            writeln!(file, "e {} {}", rng.below(n) + 1, rng.below(n) + 1)
                .expect("room for the graph");
        }
        file.flush().expect("room for the graph");
        let run = support::queenside(&format!(
            "solve color '{}' -k 5 --threads 1 --no-solution",
            path.display()
        ));
        assert_eq!(run.code, 0, "no colouring of {n} vertices");
        println!("| {n} vertices | {:.2} s | {} MB |", run.seconds, run.peak_bytes / 1_000_000);
    }
}

/// The rows of `known.csv`, or else one for each file.
fn graphs(folder: &Path) -> Vec<Known> {
    if let Ok(mut table) = csv::Reader::from_path(folder.join("known.csv")) {
        return table.deserialize().map(|row| row.expect("a row of known.csv")).collect();
    }
    let entries = folder.read_dir().expect("a folder of graphs").flatten();
    let files = entries.filter(|entry| entry.path().is_file());
    let mut names: Vec<String> =
        files.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.sort();
    names.into_iter().map(|name| Known::from([("file".to_owned(), name)])).collect()
}

fn score_circuit(answer: &Value, known: &Known) -> Score {
    let [status, method] = ["status", "method"].map(|field| answer[field].as_str().unwrap_or(""));
    let published = known.get("hamiltonian").map(String::as_str);
    let is_wrong = matches!((status, published), ("solved", Some("no")) | ("none", Some("yes")));
    assert!(!is_wrong, "{}: '{status}' contradicts known.csv", known["file"]);
    Score { cells: format!("{status} | {method}"), points: vec![status != "unknown"] }
}

fn score_colouring(answer: &Value, known: &Known) -> Score {
    let [best, bound] = ["best", "bound"].map(|field| answer[field].as_u64());
    let [lower, upper] = ["lower", "upper"].map(|column| known.get(column)?.parse::<u64>().ok());
    let is_below =
        |one: Option<u64>, other: Option<u64>| one.zip(other).is_some_and(|(a, b)| a < b);
    assert!(
        !is_below(best, lower) && !is_below(upper, bound),
        "{}: it contradicts known.csv",
        known["file"]
    );
    let cells =
        [best, bound, upper].map(|number| number.map_or("–".to_owned(), |it| it.to_string()));
    let is_reached = best.zip(upper).is_some_and(|(best, upper)| best <= upper);
    Score { cells: cells.join(" | "), points: vec![is_reached, answer["optimal"] == true] }
}
