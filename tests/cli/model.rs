//! FlatZinc files under the verbs and under MiniZinc's protocol, without MiniZinc itself.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Finished, Sandbox};

const PAIRS: &str = "var 1..3: x; var 1..3: y; var bool: far :: output_var; var 0..9: hidden;
array [1..2] of var int: p :: output_array([0..1]) = [x, y];
constraint int_lt(x, y); constraint int_lin_eq_reif([1, -1], [y, x], 2, far);
solve satisfy;";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    sandbox.write("pairs.fzn", PAIRS);
    sandbox.write("none.fzn", PAIRS.replace("solve", "constraint int_le(y, x); solve"));
    sandbox
}

/// A linear equation in 70 bits with no solution in reach, after which `goal` stands.
fn hard(relation: &str, goal: &str) -> String {
    let weights: Vec<u64> =
        (1..=70_u64).map(|i| i.pow(7).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 21).collect();
    let half = weights.iter().sum::<u64>() / 2;
    format!(
        "array [1..70] of var 0..1: b :: output_array([1..70]); var 0..{half}: total :: output_var;
        constraint bool_lin_eq({weights:?}, b, total); constraint {relation}(total, {half}); solve {goal};"
    )
}

#[test]
fn the_protocol_has_its_solutions_and_closing_lines() {
    let sandbox = sandbox();
    let all = sandbox.output("fzn -a pairs.fzn");
    assert!(all.contains("far = true;\np = array1d(0..1, [1, 3]);\n----------\n"), "{all}");
    for (flags, solutions, is_complete) in [
        ("", 1, false),
        ("-n 2", 2, false),
        ("-a", 3, true),
        ("-n 3", 3, false),
        ("-n 9 -f -p 2 -r -1 -t 60000", 3, true),
        ("-a -a -f -f -p 2 -p 0 -n 1 -n 0", 3, true),
    ] {
        let out = sandbox.output(&format!("fzn {flags} pairs.fzn"));
        assert_eq!(
            (out.matches("----------\n").count(), out.ends_with("\n==========\n")),
            (solutions, is_complete)
        );
        assert_eq!(sandbox.output(&format!("fzn {flags} none.fzn")), "=====UNSATISFIABLE=====\n");
    }
    let best = sandbox.output("fzn -s examples/data/tour.fzn");
    assert!(
        best.starts_with("distance = 62;\n") && best.contains("----------\n==========\n"),
        "{best}"
    );
    assert!(
        best.contains("%%%mzn-stat: objective=62\n") && best.ends_with("%%%mzn-stat-end\n"),
        "{best}"
    );
    sandbox.write("f.fzn", "var float: f;\nsolve satisfy;");
    sandbox.refuses("fzn f.fzn", "line 1: 'f' is a float");
}

#[test]
fn several_solutions_come_where_the_tree_finds_none_and_never_twice() {
    let sandbox = Sandbox::new();
    let distinct = |line: &str| {
        let out = sandbox.output(line);
        let solutions: Vec<_> = out.split_terminator("----------\n").collect();
        assert_eq!(BTreeSet::from_iter(&solutions).len(), solutions.len(), "{line}");
        (out.matches("----------\n").count(), out.ends_with("==========\n"))
    };
    // The tree begins with `roomy` false, and never refutes that 30 pigeons then fit in 29 holes.
    let mut pigeons =
        "var bool: roomy :: output_var; array [1..30] of var 1..99: p :: output_array([1..30]);"
            .to_owned();
    for i in 1..=30 {
        pigeons += &format!("constraint int_lin_le([1, -70], [p[{i}], roomy], 29);");
        pigeons.extend((1..i).map(|j| format!("constraint int_ne(p[{i}], p[{j}]);")));
    }
    sandbox.write("pigeons.fzn", pigeons + "solve satisfy;");
    assert_eq!(distinct("fzn -n 3 -t 60000 pigeons.fzn"), (3, false));

    let free =
        "array [1..4] of var 1..6: x :: output_array([1..4]); var 1..2: hidden; solve satisfy;";
    sandbox.write("free.fzn", free);
    for (flags, wanted) in
        [("-a", (1296, true)), ("-n 1100", (1100, false)), ("-n 2000", (1296, true))]
    {
        assert_eq!(distinct(&format!("fzn {flags} free.fzn")), wanted);
    }
}

#[test]
fn an_array_that_the_compiler_renamed_is_known_by_its_size_or_else_refused() {
    let sandbox = Sandbox::new();
    let array = |number| {
        format!("array [1..4] of var 1..4: X_INTRODUCED_{number}_ :: output_array([1..4]);")
    };
    sandbox.write("one.fzn", array(0) + "solve satisfy;");
    sandbox.write("two.fzn", array(0) + &array(1) + "solve satisfy;");
    let verify =
        |file: &str, claim: &str| sandbox.pipe(claim, &format!("verify model {file} --solution -"));
    verify("one.fzn", "g = [| 0: 1: | 1: 1, 2 | 2: 3, 4 |];").exits(0);
    verify("one.fzn", r#"{"g": [[1, 2], [3, 5]]}"#).exits(1);
    let refused = verify("two.fzn", "g = [1, 2, 3, 4]; h = [1, 2, 3, 4];").exits(2);
    assert!(refused.err.contains("the .mzn file"), "{refused:?}");
}

#[test]
fn a_minizinc_model_needs_its_compiler_and_only_it_takes_data() {
    let sandbox = sandbox();
    let line = "solve model examples/data/timetable.mzn";
    let child = sandbox.command(line).env("PATH", sandbox.path("")).spawn().unwrap();
    assert!(Finished::of(line, child).exits(2).err.contains("needs `minizinc` on the PATH"));
    sandbox.refuses("solve model missing.mzn", "missing.mzn: cannot read it");
    sandbox.refuses("solve model pairs.fzn -D n=3", "only a MiniZinc model takes data");
}

#[cfg(unix)]
#[test]
fn a_limit_or_a_signal_ends_the_compiler_and_leaves_no_files() {
    use std::os::unix::fs::PermissionsExt;
    use std::{env, fs, thread, time::Duration};
    let sandbox = Sandbox::new();
    sandbox.write("m.mzn", "");
    sandbox.write("minizinc", "#!/bin/sh\necho $$ > draft; mv draft pid; exec sleep 600");
    fs::set_permissions(sandbox.path("minizinc"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(sandbox.path("scratch")).unwrap();
    let start = |line| {
        let path = format!("{}:{}", sandbox.path("").display(), env::var("PATH").unwrap());
        sandbox
            .command(line)
            .env("PATH", path)
            .env("TMPDIR", sandbox.path("scratch"))
            .spawn()
            .unwrap()
    };
    let mut child = start("solve model m.mzn");
    while !sandbox.path("pid").exists() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(2));
    }
    crate::support::signal(child, libc::SIGINT).exits(130);
    // SAFETY: signal 0 only asks whether the process exists.
    assert_eq!(unsafe { libc::kill(sandbox.read("pid").trim().parse().unwrap(), 0) }, -1);
    let line = "count model m.mzn --time-limit 200ms --json";
    assert_eq!(Finished::of(line, start(line)).exits(3).objects()[0]["problem"], "model");
    assert_eq!(fs::read_dir(sandbox.path("scratch")).unwrap().count(), 0);
}

#[test]
fn a_limit_hands_over_the_best_so_far_and_claims_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("most.fzn", hard("int_le", "maximize total"));
    sandbox.write("exact.fzn", hard("int_eq", "satisfy"));
    assert_eq!(sandbox.output("fzn -t 100 exact.fzn"), "=====UNKNOWN=====\n");
    let last = sandbox.output("fzn -t 500 most.fzn");
    assert!(last.matches("total").count() == 1 && last.ends_with("----------\n"), "{last}");
    let each = sandbox.output("fzn -i -t 500 most.fzn");
    let totals = each
        .lines()
        .filter_map(|line| line.strip_prefix("total = ")?.strip_suffix(';')?.parse().ok());
    let totals: Vec<u64> = totals.collect();
    assert!(!totals.is_empty() && totals.is_sorted_by(|a, b| a < b), "{totals:?}");
}

#[cfg(unix)]
#[test]
fn a_solution_shows_at_once_and_a_signal_ends_the_search_cleanly() {
    use std::io::Read;
    let sandbox = Sandbox::new();
    sandbox.write("most.fzn", hard("int_le", "maximize total"));
    let mut child = sandbox.command("fzn -a most.fzn").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(crate::support::signal(child, libc::SIGTERM).exits(0).out.ends_with("----------\n"));
}

#[test]
fn solutions_are_of_the_outputs_and_verify_names_the_value_at_fault() {
    let sandbox = sandbox();
    assert_eq!(sandbox.output("count model pairs.fzn"), "3\n");
    let solved = sandbox.json("solve model examples/data/tour.fzn", 0);
    assert!(solved["solution"]["distance"] == 62 && solved["optimal"] == true);
    assert_eq!(solved["input"], json!({ "format": "flatzinc", "encoding": "UTF-8" }));
    let verify = |claim: &str| sandbox.pipe(claim, "verify model pairs.fzn --solution -");
    for claim in [
        "far = true;\np = [0: 1, 1: 3];\n----------\n==========\n",
        r#"{"p": [1, 2], "far": false}"#,
    ] {
        verify(claim).exits(0);
    }
    for (claim, code, cause) in [
        (
            "far = false; p = [2, 2];",
            1,
            "p[1] = 2 breaks the constraints, given the values before it",
        ),
        ("far = false; p = [9000000000000000000, 2];", 1, "p[0] = 9000000000000000000 breaks"),
        ("far = true;", 1, "no value for 'p'"),
        ("far = true; p = [1];", 1, "1 value, not 2"),
        ("far = true; p = [1, 2.5];", 2, "integers or Booleans"),
        ("far = true; p = [1, 3]; far = true;", 2, "twice"),
        ("far = true; p = [1, 3]; q = 1;", 0, "'q' is not an output"),
    ] {
        let finished = verify(claim).exits(code);
        assert!(finished.err.contains(cause), "{finished:?}");
    }
    let tour =
        |claim: &str| sandbox.pipe(claim, "verify model examples/data/tour.fzn --solution -");
    tour("next = [2, 3, 4, 1]; _objective = 62;").exits(0);
    tour("next = [2, 3, 4, 1]; _objective = 61;").exits(1);
}

#[test]
fn the_solver_is_installed_where_minizinc_looks() {
    let sandbox = Sandbox::new();
    let mut install = sandbox.command("minizinc");
    let output =
        install.env("HOME", sandbox.path("")).env("APPDATA", sandbox.path("")).output().unwrap();
    let path = String::from_utf8(output.stdout).unwrap();
    assert!(cfg!(windows) || path.ends_with(".minizinc/solvers/queenside.msc\n"), "{path}");
    let configuration: serde_json::Value =
        serde_json::from_str(&sandbox.read(path.trim_end())).unwrap();
    assert_eq!(configuration["executable"][1], "fzn");
    sandbox.write("taken", "");
    sandbox.refuses("minizinc taken", "taken");
}
