//! Through MiniZinc itself, beside Gecode. These need Debian's `minizinc`, and `.ci/run` runs them.

use std::collections::BTreeSet;
use std::process::Command;

use crate::support::Sandbox;

const OURS: &str = "./queenside.msc";
/// Gecode with no library of its own, so that it gets the standard definitions.
const STANDARD: &str = "./standard.msc";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.output("minizinc .");
    let standard = r#"{"id": "standard", "name": "standard", "version": "1", "executable": "fzn-gecode", "stdFlags": ["-a"]}"#;
    sandbox.write(STANDARD, standard);
    sandbox
}

fn minizinc(sandbox: &Sandbox, solver: &str, arguments: &str) -> String {
    let mut command = Command::new("minizinc");
    command.current_dir(sandbox.path("")).args(["--solver", solver]).args(arguments.split(' '));
    let output = command.output().expect("MiniZinc is installed");
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_library_keeps_the_standard_meanings() {
    let sandbox = sandbox();
    let declarations = r#"include "globals.mzn"; array[-1..2] of var -1..2: v; var -1..3: n; array[int] of var int: none = [];"#;
    for constraint in [
        "all_different([v[0], v[1] + 1, n])",
        "all_different(v) xor n > 0",
        "table([v[0], n, v[0]], [| 1, 2, 1 | 0, 0, 2 | -1, 3, -1 |])",
        "table([v[0], n], [| 1, 2 | 0, 0 |]) \\/ v[1] = 0",
        "table([v[0] > 0, n = 1], [| true, false | false, true |])",
        "regular(v, 2, 2, [| 1, 2 | 0, 1 |], 1, {2})",
        "regular(v, 2, -1..0, array2d(1..2, -1..0, [2, 0, 1, 2]), 1, 1..2)",
        "regular([n], 1, 1, [| 0 |], 1, {1})",
        "global_cardinality(v, [2, -1], [n, v[0]])",
        "global_cardinality(v, [1, 1], [n, n])",
        "global_cardinality_closed(v, [0, 2], [n, 3])",
        "global_cardinality(v, [0, 1, 7], [1, -2, 0], [2, 9, 1])",
        "global_cardinality(v, [0], [3], [2])",
        "global_cardinality_closed(v, [0, 1, 2], [1, 0, 0], [2, 1, 4])",
        "bin_packing(3, array1d(v), [2, 0, 3, 1])",
        "bin_packing_capa(array1d(0..2, [3, 0, 4]), array1d(v), [2, 0, 3, 1])",
        "bin_packing_load(array1d(-1..0, [n, 4]), array1d(v), [2, 1, 3, 1])",
        "circuit(v)",
        "circuit([n])",
        "cumulative(array1d(v), [2, 1, 0, 2], [1, 2, 5, 1], n)",
        "n >= 0 /\\ cumulative([v[0], v[1], 1], [abs(n), 2, 1], [1, abs(v[2]), 1], 2)",
        "inverse(v, v)",
        "inverse([v[-1], v[0]], array1d(-1..0, [v[1], n]))",
        "n = max(v) - min(v) /\\ (n > 2 <-> (v[0] = 0 \\/ not (v[1] = 0)))",
        "[| 1, 2 | 3, 0 |][v[0], v[1]] = n /\\ xorall([x > 0 | x in v])",
        "v[1] >= 0 /\\ pow(v[0], 3) = n",
        "let { var set of 0..2: s } in card(s) = n /\\ v[0] in s /\\ not (v[1] in s)",
    ] {
        sandbox.write("m.mzn", format!("{declarations} constraint {constraint};"));
        let [ours, standard] = [OURS, STANDARD].map(|solver| {
            minizinc(&sandbox, solver, "-a m.mzn")
                .split("----------\n")
                .map(String::from)
                .collect::<BTreeSet<_>>()
        });
        assert!(ours == standard, "{constraint}: {} against {}", ours.len(), standard.len());
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_timetable_is_solved_compiled_and_verified() {
    let sandbox = sandbox();
    sandbox.copy("examples");
    let model = "examples/data/timetable.mzn";
    let flags = "-i -f -p 2 -r 7 --solver-time-limit 60000 --solver-statistics --output-objective";
    let solved = minizinc(&sandbox, OURS, &format!("{flags} {model}"));
    assert!(
        solved.contains("_objective = 4;\n----------\n==========\n")
            && solved.contains("solveTime="),
        "{solved}"
    );
    minizinc(&sandbox, OURS, &format!("-c --fzn t.fzn --ozn t.ozn {model}"));
    for mode in ["dzn", "json"] {
        let theirs = minizinc(
            &sandbox,
            STANDARD,
            &format!("--output-mode {mode} --output-objective {model}"),
        );
        sandbox.pipe(&theirs, "verify model t.fzn --solution -").exits(0);
    }
    sandbox.output("solve model t.fzn -o found.dzn");
    assert!(minizinc(&sandbox, STANDARD, &format!("{model} found.dzn")).contains("----------"));
}
