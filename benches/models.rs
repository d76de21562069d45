//! MiniZinc's benchmark suite, on one thread beside Gecode. It needs Debian's `minizinc`.
//!
//! `cargo bench --bench models -- SUITE [LIST.csv | COUNT] [SECONDS]`
//!
//! SUITE is a checkout of github.com/MiniZinc/minizinc-benchmarks. A list has the columns `model` and
//! `data`, with paths in the suite. Otherwise COUNT families, or all, give their middle instance by size.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::json;

use support::{arguments, heading, measure, queenside};

/// The time that MiniZinc may take to compile an instance, in milliseconds.
const COMPILING: u64 = 60_000;

/// A model, and its data if it has any.
type Instance = Vec<PathBuf>;

/// What a solver made of an instance.
struct Attempt {
    /// The last solution, as data.
    solution: Option<String>,
    objective: Option<i64>,
    is_complete: bool,
    has_failed: bool,
}

fn main() {
    let arguments = arguments();
    let Some(suite) = arguments.first().map(Path::new) else {
        return eprintln!(
            "usage: cargo bench --bench models -- SUITE [LIST.csv | COUNT] [SECONDS]"
        );
    };
    let instances = match arguments.get(1).map(|word| word.parse().map_err(|_| word)) {
        Some(Err(list)) => listed(suite, list),
        count => sampled(suite, count.and_then(Result::ok).unwrap_or(usize::MAX)),
    };
    let seconds = arguments.get(2).map_or(10, |word| word.parse().expect("whole seconds"));
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = scratch.path();
    queenside(&format!("minizinc '{}'", folder.display()));
    let solvers = [folder.join("queenside.msc"), gecode(folder)];

    let (mut decided, mut leads, mut totals) = ([0; 2], [0; 2], [0; 2]);
    heading(&["Instance", "queenside", "Gecode"]);
    for instance in instances {
        let name = instance[instance.len() - 1]
            .strip_prefix(suite)
            .expect("a path in the suite")
            .display();
        let Some(sign) = goal(&instance, &solvers[1]) else {
            println!("| {name} | does not compile | |");
            continue;
        };
        let attempts = solvers.each_ref().map(|solver| attempt(solver, &instance, seconds));
        println!("| {name} | {} | {} |", attempts[0].describe(), attempts[1].describe());
        let costs = attempts.each_ref().map(|attempt| attempt.cost(sign));
        let least = costs[0].min(costs[1]);
        assert!(!attempts[0].is_complete || costs[0] == least, "{name}: a false proof");
        if let Some(solution) = &attempts[0].solution {
            let data = folder.join("solution.dzn");
            fs::write(&data, solution).expect("a scratch file");
            let check = attempt(&solvers[1], &[instance.clone(), vec![data]].concat(), seconds);
            assert!(
                check.solution.is_some() || !check.is_complete,
                "{name}: Gecode rejects our solution"
            );
        }
        totals[usize::from(sign != 0)] += 1;
        for (side, attempt) in attempts.iter().enumerate() {
            let has_answer = attempt.solution.is_some() || attempt.is_complete;
            decided[side] += u32::from(sign == 0 && has_answer);
            leads[side] += u32::from(sign != 0 && has_answer && costs[side] == least);
        }
    }
    println!("| Decided, of {} | {} | {} |", totals[0], decided[0], decided[1]);
    println!("| Best or equal objective, of {} | {} | {} |", totals[1], leads[0], leads[1]);
}

impl Attempt {
    /// Less is better, and no solution is worst.
    fn cost(&self, sign: i64) -> i64 {
        self.solution.as_ref().map_or(i64::MAX, |_| sign * self.objective.unwrap_or(0))
    }

    fn describe(&self) -> String {
        match (self.objective, self.solution.is_some(), self.is_complete) {
            (Some(value), _, true) => format!("{value}, proved"),
            (Some(value), _, false) => value.to_string(),
            (None, true, _) => "solved".to_owned(),
            (None, false, true) => "none".to_owned(),
            (None, false, false) => if self.has_failed { "error" } else { "unknown" }.to_owned(),
        }
    }
}

fn minizinc(solver: &Path, instance: &[PathBuf], flags: &str) -> support::Run {
    let mut command = Command::new("minizinc");
    measure(
        command
            .arg("--solver")
            .arg(solver)
            .args(flags.split(' '))
            .args(instance)
            .stderr(Stdio::null()),
    )
}

/// The objective's sign as a cost, which is 0 without one.
fn goal(instance: &[PathBuf], solver: &Path) -> Option<i64> {
    let interface = minizinc(solver, instance, "--model-interface-only").stdout;
    match serde_json::from_str::<serde_json::Value>(&interface).ok()?["method"].as_str()? {
        "min" => Some(1),
        "max" => Some(-1),
        _ => Some(0),
    }
}

fn attempt(solver: &Path, instance: &[PathBuf], seconds: u64) -> Attempt {
    let limits = format!(
        "--solver-time-limit {} --time-limit {}",
        1000 * seconds,
        1000 * seconds + COMPILING
    );
    let run =
        minizinc(solver, instance, &format!("-p 1 --output-mode dzn --output-objective {limits}"));
    let mut parts = run.stdout.rsplit("----------\n");
    let (closing, last) = (parts.next().unwrap_or_default(), parts.next());
    let objective =
        |line: &str| line.strip_prefix("_objective = ")?.strip_suffix(';')?.parse::<i64>().ok();
    let data = |text: &str| {
        text.split_inclusive('\n').filter(|line| !line.starts_with("_objective")).collect()
    };
    Attempt {
        solution: last.map(data),
        objective: last.and_then(|text| text.lines().find_map(objective)),
        is_complete: closing.contains("==========") || closing.contains("=UNSATISFIABLE="),
        has_failed: run.code != 0,
    }
}

/// Debian's Gecode has a library that is older than its MiniZinc. Under the names that MiniZinc now
/// looks for, Gecode gets its own propagators and not the decompositions.
fn gecode(folder: &Path) -> PathBuf {
    const RENAMED: [&str; 7] = [
        "inverse",
        "table_int",
        "table_bool",
        "lex_less_int",
        "lex_less_bool",
        "lex_lesseq_int",
        "lex_lesseq_bool",
    ];
    let library = folder.join("gecode");
    fs::create_dir(&library).expect("a scratch folder");
    let write = |name: &str, text: String| {
        fs::write(library.join(format!("{name}.mzn")), text).expect("a scratch file")
    };
    for file in files(Path::new("/usr/share/minizinc/gecode"), "mzn") {
        let text = fs::read_to_string(&file).expect("Gecode's library");
        match file.file_stem().and_then(|stem| stem.to_str()).expect("a plain name") {
            "nvalue" => {}
            name if RENAMED.contains(&name) => {
                write(
                    &format!("fzn_{name}"),
                    text.replace(&format!("predicate {name}("), &format!("predicate fzn_{name}(")),
                );
            }
            name => write(name, text),
        }
    }
    let bridge =
        "predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);";
    write("fzn_all_different_int", format!("include \"all_different_int.mzn\";\n{bridge}\n"));
    let configuration = json!({
        "id": "gecode.renamed", "name": "Gecode", "version": "1", "executable": "fzn-gecode",
        "mznlib": library, "stdFlags": ["-a", "-p", "-r", "-t"],
    });
    let path = folder.join("gecode.msc");
    fs::write(&path, configuration.to_string()).expect("a scratch file");
    path
}

fn listed(suite: &Path, list: &str) -> Vec<Instance> {
    let mut reader = csv::Reader::from_path(list).expect("a list of instances");
    let instance = |row: std::collections::HashMap<String, String>| {
        [&row["model"], &row["data"]]
            .iter()
            .filter(|path| !path.is_empty())
            .map(|path| suite.join(path))
            .collect()
    };
    reader.deserialize().map(|row| instance(row.expect("a row"))).collect()
}

/// The middle instance of so many families, evenly spread over the alphabet.
fn sampled(suite: &Path, count: usize) -> Vec<Instance> {
    let middle = |mut paths: Vec<PathBuf>| {
        paths.sort_by_key(|path| path.metadata().map_or(0, |file| file.len()));
        paths.get(paths.len() / 2).cloned()
    };
    let instance = |family: PathBuf| {
        let model = middle(files(&family, "mzn"))?;
        Some([model].into_iter().chain(middle(files(&family, "dzn"))).collect())
    };
    let all: Vec<Instance> = entries(suite).into_iter().filter_map(instance).collect();
    let count = count.min(all.len());
    (0..count).map(|place| all[place * all.len() / count].clone()).collect()
}

/// The files with this extension at any depth, in order.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.extension() {
        Some(own) if own == extension => vec![path],
        _ => files(&path, extension),
    };
    entries(folder).into_iter().flat_map(within).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
