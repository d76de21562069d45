//! Running a solver under MiniZinc, and reading what it made of an instance.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::instances::files;
use crate::support::{Run, measure};

/// The time that MiniZinc may take to compile an instance, in milliseconds.
const COMPILING: u64 = 60_000;

/// What follows MiniZinc's `--solver`.
pub struct Solver(pub Vec<String>);

pub struct Attempt {
    /// The last solution, as data.
    pub solution: Option<String>,
    /// The seconds of search and the objective of each solution. Without an objective that is 0.
    pub found: Vec<(f64, i64)>,
    pub steps_a_second: Option<f64>,
    pub is_complete: bool,
    has_failed: bool,
}

impl Attempt {
    /// The cost after so many seconds. Less is better, and no solution is worst.
    pub fn cost(&self, sign: i64, seconds: f64) -> i64 {
        let so_far = self.found.iter().filter(|found| found.0 <= seconds);
        so_far.map(|found| sign * found.1).min().unwrap_or(i64::MAX)
    }

    pub fn describe(&self, sign: i64) -> String {
        match (self.found.last(), self.is_complete) {
            (Some(_), _) if sign == 0 => "solved".to_owned(),
            (Some((_, value)), true) => format!("{value}, proved"),
            (Some((_, value)), false) => value.to_string(),
            (None, true) => "none".to_owned(),
            (None, false) => if self.has_failed { "error" } else { "unknown" }.to_owned(),
        }
    }
}

impl Solver {
    fn run(&self, instance: &[PathBuf], flags: &str) -> Run {
        let mut command = Command::new("minizinc");
        command.arg("--solver").args(&self.0).args(flags.split_whitespace()).args(instance);
        measure(command.arg("--allow-multiple-assignments").stderr(Stdio::null()))
    }

    /// The objective's sign as a cost, which is 0 without one.
    pub fn goal(&self, instance: &[PathBuf]) -> Option<i64> {
        let interface = self.run(instance, "--model-interface-only").stdout;
        match serde_json::from_str::<serde_json::Value>(&interface).ok()?["method"].as_str()? {
            "min" => Some(1),
            "max" => Some(-1),
            _ => Some(0),
        }
    }

    pub fn attempt(&self, instance: &[PathBuf], seconds: u64) -> Attempt {
        let (search, whole) = (1000 * seconds, 1000 * seconds + COMPILING);
        let flags = format!(
            "-p 1 -i -s --output-mode dzn --output-objective --output-time \
             --solver-time-limit {search} --time-limit {whole}"
        );
        let Run { stdout, code, .. } = self.run(instance, &flags);
        let statistic = |name: &str| number::<f64>(&stdout, &format!("%%%mzn-stat: {name}="));
        let mut solutions: Vec<_> = stdout.split("----------\n").collect();
        let closing = solutions.pop().unwrap_or_default();
        let compiling = statistic("flatTime").unwrap_or(0.0);
        let found = |text: &&str| {
            let elapsed = number(text, "% time elapsed: ").unwrap_or(compiling);
            (elapsed - compiling, number(text, "_objective = ").unwrap_or(0))
        };
        let data = |text: &&str| {
            text.split_inclusive('\n').filter(|line| !line.starts_with("_objective")).collect()
        };
        Attempt {
            solution: solutions.last().map(data),
            found: solutions.iter().map(found).collect(),
            steps_a_second: statistic("steps").zip(statistic("solveTime")).map(|(a, b)| a / b),
            is_complete: closing.contains("==========") || closing.contains("=UNSATISFIABLE="),
            has_failed: code != 0,
        }
    }
}

/// The number after a label that begins a line.
fn number<T: std::str::FromStr>(text: &str, label: &str) -> Option<T> {
    text.lines()
        .find_map(|line| line.strip_prefix(label)?.trim_end_matches([';', ' ', 's']).parse().ok())
}

/// Debian's Gecode has a library that is older than its MiniZinc. Under the names that MiniZinc now
/// looks for, Gecode gets its own propagators and not the decompositions.
pub fn gecode(folder: &Path) -> PathBuf {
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
