//! Through MiniZinc itself, beside Gecode. `.ci/run` runs these, which need Debian's `minizinc` and the
//! current one of `.ci/minizinc`.

use std::collections::BTreeSet;
use std::env;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Finished, Sandbox};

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

#[derive(Clone, Copy, Debug)]
enum Compiler {
    Debian,
    Current,
}

impl Compiler {
    /// Makes it the `minizinc` that a command finds.
    fn serve(self, command: &mut Command) -> &mut Command {
        let current = Path::new(env!("CARGO_MANIFEST_DIR")).join(".ci/minizinc");
        let path = env::var_os("PATH").unwrap();
        let folders = matches!(self, Self::Current).then_some(current).into_iter();
        command.env("PATH", env::join_paths(folders.chain(env::split_paths(&path))).unwrap())
    }

    fn run(self, sandbox: &Sandbox, line: &str) -> Finished {
        Finished::of(line, self.serve(&mut sandbox.command(line)).spawn().unwrap())
    }
}

/// Each is a constraint, and after `#` what it means where Debian's standard library cannot say.
const CONSTRAINTS: &[&str] = &[
    "all_different([v[0], v[1] + 1, n])",
    "all_different(v) xor n > 0",
    "table([v[0], n, v[0]], [| 1, 2, 1 | 0, 0, 2 | -1, 3, -1 |])",
    "table([v[0], n], [| 1, 2 | 0, 0 |]) \\/ v[1] = 0",
    "table([v[0] > 0, n = 1], [| true, false | false, true |])",
    "table([n], array2d(1..0, 1..1, [])) \\/ n = 0 # n = 0",
    "regular(v, 2, 2, [| 1, 2 | 0, 1 |], 1, {2})",
    "regular(v, 2, -1..0, array2d(1..2, -1..0, [2, 0, 1, 2]), 1, 1..2)",
    "regular([n], 1, 1, [| 0 |], 1, {1}) \\/ n = 0 # n = 0",
    "v[0] = regular([v[1], n], 2, 2, [| 1, 2 | 0, 1 |], 1, {2}) # v[0] = (v[1] = 1 /\\ n = 2)",
    "not regular([v[1], n], 2, -1..0, array2d(1..2, -1..0, [1, 2, 0, 1]), 1, {2}) # v[1] != -1 \\/ n != 0",
    "global_cardinality(v, [2, -1], [n, v[0]])",
    "global_cardinality(v, [1, 1], [n, n])",
    "global_cardinality(none, [1], [n])",
    "global_cardinality_closed(v, [0, 2], [n, 3])",
    "global_cardinality(v, [0, 1, 7], [1, -2, 0], [2, 9, 1])",
    "global_cardinality_closed(v, [0, 1, 2], [1, 0, 0], [2, 1, 4])",
    "bin_packing(3, array1d(v), [2, 0, 3, 1])",
    "bin_packing_capa(array1d(0..2, [3, 0, 4]), array1d(v), [2, 0, 3, 1])",
    "bin_packing_load(array1d(-1..0, [n, 4]), array1d(v), [2, 1, 3, 1])",
    "circuit(v)",
    "n = circuit(array1d(0..2, [v[0], v[1], v[2]])) # n = ([v[0], v[1], v[2]] = [1, 2, 0] \\/ [v[0], v[1], v[2]] = [2, 0, 1])",
    "disjunctive(array1d(v), [1, 1, 2, 1])",
    "disjunctive([v[0], v[1], v[2], 0], [2, 0, n, 1])",
    "disjunctive_strict([v[0], v[1], v[2]], [2, 0, abs(n)])",
    "cumulative(array1d(v), [2, 1, 0, 2], [1, 2, 5, 1], n)",
    "cumulative(array1d(v), [0, 0, 0, 0], [1, 1, 1, 1], n)",
    "n >= 0 /\\ cumulative([v[0], v[1], 1], [abs(n), 2, 1], [1, abs(v[2]), 1], 2)",
    "diffn([v[-1], v[0], 0], [v[1], 0, n], [1, 2, abs(v[0])], [2, 0, 1])",
    "inverse(v, v)",
    "inverse([v[-1], v[0]], [v[1]]) \\/ n = 0",
    "inverse([v[-1], v[0]], array1d(-1..0, [v[1], n]))",
    "n = max(v) - min(v) /\\ (n > 2 <-> (v[0] = 0 \\/ not (v[1] = 0)))",
    "[| 1, 2 | 3, 0 |][v[0], v[1]] = n /\\ xorall([x > 0 | x in v])",
    "v[0] div n = v[1] \\/ v[0] mod n = -1",
    "pow(n, v[0]) = v[1] # [1 div n, 1, n, n * n][v[0] + 2] = v[1] \\/ (n = 0 /\\ v[0] >= 0 /\\ v[1] = (v[0] = 0))",
    "n in 2..infinity \\/ v[0] in -infinity..-1 union {1} # n >= 2 \\/ abs(v[0]) = 1",
    "let { var set of 0..2: s } in card(s) = n /\\ v[0] in s /\\ not (v[1] in s)",
    "let { var set of 1..2: s } in card(s) = n /\\ v[0] = ({} <= s) # n in 0..2 /\\ v[0] = 1",
];

fn assert_standard_meanings(compiler: Compiler) {
    let sandbox = sandbox();
    let declarations = r#"include "globals.mzn"; array[-1..2] of var -1..2: v; var -1..3: n; array[int] of var int: none = [];"#;
    for case in CONSTRAINTS {
        let (constraint, meaning) = case.split_once(" # ").unwrap_or((case, case));
        sandbox.write("ours.mzn", format!("{declarations} constraint {constraint};"));
        sandbox.write("truth.mzn", format!("{declarations} constraint {meaning};"));
        let truth = minizinc(&sandbox, STANDARD, "-a --output-mode json truth.mzn");
        let truth = truth.split("----------\n").filter_map(|json| serde_json::from_str(json).ok());
        let truth: BTreeSet<_> =
            truth.map(|it: Value| format!("{} {}", it["v"], it["n"])).collect();

        let listed = compiler.run(&sandbox, "list model ours.mzn --json --quiet").exits(0);
        let solutions = listed.objects().into_iter().filter_map(|it| it.get("solution").cloned());
        let ours: Vec<_> = solutions.map(|it| format!("{} {}", it["v"], it["n"])).collect();
        assert_eq!((listed.err.as_str(), ours.len()), ("", truth.len()), "{constraint}");
        assert!(BTreeSet::from_iter(ours) == truth, "{constraint}");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_library_keeps_the_standard_meanings_under_debians_compiler() {
    assert_standard_meanings(Compiler::Debian);
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_library_keeps_the_standard_meanings_under_the_current_compiler() {
    assert_standard_meanings(Compiler::Current);
}

#[test]
#[ignore = "needs MiniZinc"]
fn the_library_has_the_standard_names_for_its_parameters() {
    let sandbox = sandbox();
    sandbox.write("m.mzn", r#"include "globals.mzn";"#);
    let mut command = Command::new("minizinc");
    command.current_dir(sandbox.path("")).args(["--solver", OURS, "-c", "m.mzn"]);
    command.arg("--warn-non-authoritative-names");
    let output = Compiler::Current.serve(&mut command).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "needs MiniZinc"]
fn solutions_keep_the_names_shapes_and_index_sets_of_the_model() {
    let sandbox = sandbox();
    let model = r"int: n; enum Shift; array[1..n, 0..1] of var 1..2 * n: g; array[Shift] of var Shift: next;
        var set of Shift: open; var opt 1..2: spare; var 3..3: 'no choice'; var 0..9: twin; var 0..9: other;
        constraint g[1, 0] < g[1, 1] /\ g[1, 1] < g[2, 0] /\ g[2, 0] < g[2, 1] /\ forall(s in Shift)(next[s] != s);
        constraint open = {max(Shift)} /\ absent(spare) /\ twin = other /\ twin * twin = 49;";
    sandbox.write("-m.mzn", model);
    sandbox.write("-shifts.dzn", "\u{feff}Shift = {Day, 'late night'};");
    sandbox.write("m.mzn", format!("{model} n = 2; Shift = {{Day, 'late night'}};"));
    let files = "-D n=2 -- -m.mzn -shifts.dzn";
    let solution = json!({
        "g": [[1, 2], [3, 4]], "next": ["late night", "Day"], "open": ["late night"],
        "spare": null, "no choice": 3, "twin": 7, "other": 7,
    });
    let text = "g = array2d(1..2, 0..1, [1, 2, 3, 4]);\nnext = array1d({Day, 'late night'}, ['late night', Day]);
open = {'late night'};\nspare = <>;\n'no choice' = 3;\ntwin = 7;\nother = 7;\n";
    sandbox.write("wrong.dzn", text.replace("' = 3", "' = 4"));
    sandbox.write("theirs.dzn", minizinc(&sandbox, STANDARD, "--output-mode dzn m.mzn"));
    for compiler in [Compiler::Debian, Compiler::Current] {
        let run = |line: &str, code| compiler.run(&sandbox, &format!("{line} {files}")).exits(code);
        assert_eq!(run("solve model --json", 0).objects()[0]["solution"], solution);
        assert_eq!(run("count model", 0).out, "1\n");
        run("solve model -o plan.dzn", 0);
        assert_eq!(sandbox.read("plan.dzn"), text);
        run("verify model --solution theirs.dzn", 0);
        assert!(run("verify model --solution wrong.dzn", 1).err.contains("no choice = 4 breaks"));
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_model_is_known_by_what_it_compiles_to_and_its_files_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("m.mzn", r#"include "part.mzn"; int: n; array[1..3] of var 1..n: x;"#);
    sandbox.write("part.mzn", "constraint x[1] < x[2];");
    sandbox.write("n.json", r#"{"n": 4}"#);
    for (shard, data) in [(1, "n.json"), (2, "-D n=4")] {
        let line = format!("count model m.mzn {data} --shard {shard}/2");
        sandbox.write(&shard.to_string(), Compiler::Current.run(&sandbox, &line).exits(0).out);
    }
    assert_eq!(sandbox.output("merge 1 2"), "24\n");
    sandbox.output("count model m.mzn n.json --checkpoint state");
    for input in ["m.mzn", "part.mzn", "n.json"] {
        sandbox.refuses(&format!("solve model m.mzn n.json -o {input}"), "would replace");
    }
    sandbox.write("part.mzn", "constraint x[1] > x[2];");
    sandbox.refuses("count model m.mzn n.json --checkpoint state", "another instance");

    sandbox.refuses("solve model m.mzn", "`n'");
    sandbox.write("bad.dzn", "\nn = ;");
    sandbox.refuses("solve model m.mzn bad.dzn", "\nbad.dzn:2.");
    sandbox.write("f.mzn", "var 0.0..1.0: share;");
    sandbox.refuses("solve model f.mzn", "'share' has the type float");
    sandbox.write("none.mzn", "var 1..2: x; constraint x > 2;");
    sandbox.run("solve model none.mzn").exits(1);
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
