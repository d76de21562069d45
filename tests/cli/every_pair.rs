//! Every verb on every problem, with the same options, JSON and exit codes.

use serde_json::Value;

use crate::long_runs::shards;
use crate::support::Sandbox;

/// A small instance of each problem and of each kind of question, with its number of solutions.
const INSTANCES: &[(&str, u64)] = &[
    ("queens 6", 4),
    ("queens 7 --torus", 28),
    ("queens 6 --given 1,2", 1),
    ("color wheel.txt -k 3", 6),
    ("color wheel.txt", 6),
    ("hamilton wheel.txt", 4),
    ("hamilton wheel.txt --path", 24),
    ("subset --numbers '5 6 10 11 16' --target 21", 3),
    ("subset --numbers '5 6 10 11 16' --target 21 --fewest", 2),
    ("keypad 23", 9),
    ("cover examples/data/langford7.dlx", 52),
    ("sudoku .34678912672195348198342567859761423426853791713924856961537284287419635345286179", 1),
    ("latin 3", 12),
    ("pieces 4 --place queen=4", 2),
    ("pieces 3 --place king=max", 1),
    ("model examples/data/tour.fzn", 2),
    ("model pairs.fzn", 3),
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    sandbox.write("wheel.txt", "a b\nb c\nc d\nd a\nhub a\nhub b\nhub c\nhub d\n");
    sandbox.write("pairs.fzn", "array [1..2] of var 1..3: x :: output_array([1..2]); var bool: hidden;\nconstraint int_lt(x[1], x[2]); solve satisfy;");
    sandbox
}

/// The record of a command, which must have the fields of every record.
fn record(sandbox: &Sandbox, line: &str, status: &str) -> Value {
    let common =
        "--seed 3 --threads 2 --time-limit 1m --max-steps 1e7 --max-nodes 1e7 --max-clauses 1e7";
    let record = sandbox.json(&format!("{line} {common} --quiet"), 0);
    assert_eq!(record["problem"], line.split(' ').nth(1).unwrap());
    assert!(record["status"] == status && record["seed"] == 3, "`{line}`: {record}");
    assert!(
        record["method"].is_string() && record["version"].is_string() && record["seconds"].is_f64()
    );
    assert!(
        ["steps", "restarts", "checked", "nodes", "clauses"]
            .iter()
            .all(|name| record["stats"][name].is_u64())
    );
    record
}

/// The names that a help text lists under `heading`.
fn listed_in(help: &str, heading: &str) -> Vec<String> {
    let lines = help
        .lines()
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = lines
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(String::from).collect()
}

#[test]
fn the_table_has_every_problem_and_every_help_has_an_example_that_runs() {
    let sandbox = sandbox();
    let problems = listed_in(&sandbox.output("solve --help"), "Problems:");
    assert!(problems.len() >= 10, "{problems:?}");
    for problem in problems {
        assert!(INSTANCES.iter().any(|(instance, _)| instance.starts_with(&problem)), "{problem}");
        for verb in ["solve", "count", "list", "sample", "estimate", "tree", "compare", "verify"] {
            let help = sandbox.output(&format!("{verb} {problem} --help"));
            let example = help.split_once("Example:").unwrap().1.split_whitespace().skip(1);
            let line = example.collect::<Vec<_>>().join(" ") + " --time-limit 2s";
            if let Some(checked) = line.strip_prefix("verify") {
                sandbox.output(&format!("solve{}", checked.replace("--solution", "-o")));
            }
            let finished = sandbox.run(&line);
            assert!(matches!(finished.code, Some(0 | 3)), "{finished:?}");
        }
    }
}

#[test]
fn every_verb_works_on_every_problem() {
    let sandbox = sandbox();
    for &(instance, solutions) in INSTANCES {
        let count = solutions.to_string();
        let solved = record(&sandbox, &format!("solve {instance}"), "solved");
        let bare = solved["solution"].to_string();
        let trimmed = format!(r#"{{"solution":{bare}}}"#);
        for json in [solved.to_string(), format!("{solved:#}"), trimmed, bare] {
            sandbox.pipe(&json, &format!("verify {instance} --solution -")).exits(0);
        }
        record(&sandbox, &format!("solve {instance} -o found"), "solved");
        record(&sandbox, &format!("verify {instance} --solution found"), "valid");
        assert_eq!(
            record(&sandbox, &format!("count {instance}"), "complete")["count"],
            count,
            "{instance}"
        );
        assert_eq!(
            record(&sandbox, &format!("list {instance}"), "complete")["count"],
            count,
            "{instance}"
        );
        assert!(record(&sandbox, &format!("estimate {instance} --probes 50"), "complete")["estimate"]["checked"].is_object());
        record(&sandbox, &format!("tree {instance}"), "complete");
        assert_eq!(
            record(&sandbox, &format!("compare {instance} --runs 8"), "complete")["exhaustive"]["count"],
            count
        );
        assert_eq!(
            sandbox.output(&format!("merge {}", shards(&sandbox, instance, 3))).trim(),
            count,
            "{instance}"
        );
        sandbox.write("spec.toml", format!("runs = 2\ncommand = \"count {instance}\""));
        sandbox.output("experiment spec.toml -o out");
        assert_eq!(sandbox.table("out/runs.csv")[1]["count"], count);
        std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    }
}

#[test]
fn every_method_and_picture_works_or_says_why_not() {
    let sandbox = sandbox();
    let methods = [
        "repair",
        "min-conflicts",
        "anneal",
        "backtrack",
        "textbook",
        "construct",
        "sat",
        "dynamic",
        "meet-in-the-middle",
    ];
    for &(instance, _) in INSTANCES {
        let options = methods.iter().map(|method| (format!("--method {method}"), *method));
        for (option, subject) in options.chain([("--picture a.svg".to_owned(), "--picture")]) {
            let solved = sandbox.run(&format!("solve {instance} {option} --max-steps 1e5"));
            if solved.code == Some(2) {
                assert!(solved.out.is_empty() && solved.err.contains(subject), "{solved:?}");
            } else {
                sandbox
                    .pipe(&solved.exits(0).out, &format!("verify {instance} --solution -"))
                    .exits(0);
            }
        }
    }
}

#[test]
fn every_listed_solution_verifies() {
    let sandbox = sandbox();
    for &(instance, _) in INSTANCES {
        for solution in sandbox.output(&format!("list {instance} --limit 2")).lines() {
            sandbox.pipe(solution, &format!("verify {instance} --solution -")).exits(0);
        }
    }
}

#[test]
fn samples_of_every_problem_are_its_solutions_in_equal_shares() {
    const EACH: u64 = 30;
    let sandbox = sandbox();
    for &(instance, solutions) in INSTANCES {
        let line = format!("sample {instance} --samples {}", EACH * solutions);
        assert_eq!(record(&sandbox, &line, "complete")["uniform"], "exact", "{instance}");
        let drawn = sandbox.output(&format!("{line} --threads 1"));
        assert_eq!(drawn, sandbox.output(&format!("{line} --threads 3")), "{instance}");
        let listed = sandbox.output(&format!("list {instance}"));
        let times = |solution| drawn.lines().filter(|&line| line == solution).count() as f64;
        assert_eq!(listed.lines().map(times).sum::<f64>(), (EACH * solutions) as f64, "{instance}");
        let misfit = |solution| (times(solution) - EACH as f64).powi(2) / EACH as f64;
        let (chi, cells) = (listed.lines().map(misfit).sum::<f64>(), solutions as f64);
        assert!(chi < cells + 5.0 * (2.0 * cells).sqrt(), "{instance}: χ² is {chi}");
    }
}

#[test]
fn a_file_far_too_long_for_its_purpose_is_refused() {
    let sandbox = sandbox();
    sandbox.write("long", format!("[{}1]", "1,".repeat(5 << 20)));
    for (instance, _) in INSTANCES.iter().filter(|(instance, _)| !instance.starts_with("queens")) {
        sandbox.refuses(&format!("verify {instance} --solution long"), "too long for a solution");
    }
    sandbox.refuses("merge long", "over 8 MiB");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_a_closed_pipe_never_panic() {
    use crate::support::Finished;
    let sandbox = sandbox();
    for &(instance, _) in INSTANCES {
        for verb in ["solve", "list", "sample"] {
            sandbox.refuses(&format!("{verb} {instance} -o /dev/full"), "/dev/full");
            let (line, (reader, writer)) = (format!("{verb} {instance}"), std::io::pipe().unwrap());
            drop(reader);
            Finished::of(&line, sandbox.command(&line).stdout(writer).spawn().unwrap()).exits(0);
        }
    }
}
