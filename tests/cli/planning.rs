//! Starts, changes, aims, alternatives and conflicts, through the command.

use serde_json::{Value, json};

use crate::support::Sandbox;

const SLOTS: &str = "var 1..5: a; var 1..5: b; var 1..5: c;
array [1..3] of var int: x :: output_array([1..3]) = [a, b, c];
constraint int_lt(a, b) :: mzn_constraint_name(\"a first\");
constraint int_ne(a, c);
constraint int_lt(b, c);
";

fn names(found: &Value) -> Vec<&str> {
    found["conflict"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_model_starts_from_a_file_or_its_annotation() {
    let sandbox = Sandbox::new();
    sandbox.write("m.fzn", format!("{SLOTS}solve minimize c;"));
    let from = |start: &str, options: &str| {
        sandbox.write("start", start);
        let answer = sandbox.json(&format!("solve model m.fzn --from start {options}"), 0);
        json!([answer["solution"]["x"], answer["changes"], answer["optimal"]])
    };
    assert_eq!(
        from("x = [2, 4, 5]; _objective = 5;", "--fewest-changes"),
        json!([[2, 4, 5], 0, true])
    );
    assert_eq!(from("x = [2, 3, 9];", "--fewest-changes"), json!([[2, 3, 4], 1, true]));
    assert_eq!(from(r#"{"x": [2, null, null]}"#, "--max-changes 0"), json!([[2, 3, 4], 0, true]));
    assert_eq!(from("x = [_, 4, 5];", "--max-changes 2"), json!([[1, 2, 3], 2, true]));
    assert_eq!(from("x = [2, 4, 5];", "--good-enough 5")[0], json!([2, 4, 5]));

    sandbox.write("start", "x = [5, 5, 1];");
    let none = sandbox.json("solve model m.fzn --from start --max-changes 1", 1);
    assert_eq!(none["reason"], "no solution is within 1 change of the start");
    for foreign in ["x = [1, 2];", "y = [1, 2, 3];"] {
        sandbox.write("start", foreign);
        sandbox.refuses("solve model m.fzn --from start", "belongs to another model");
    }
    sandbox.refuses("solve model m.fzn --fewest-changes", "(--from)");
    sandbox.refuses("count model m.fzn --from start", "only to solve");

    let warm = "warm_start_array([warm_start([a], [3]), warm_start([c], [5])])";
    sandbox.write("warm.fzn", format!("{SLOTS}solve :: {warm} satisfy;"));
    let finished = sandbox.run("fzn warm.fzn").exits(0);
    assert!(finished.out.contains("[3, 4, 5]") && finished.err.is_empty(), "{finished:?}");
}

#[test]
fn boards_and_graphs_start_from_files() {
    let sandbox = Sandbox::new();
    sandbox.write("board", "a1 e2");
    let board = sandbox.json("solve queens 8 --blocked 3,8 --from board --fewest-changes", 0);
    assert_eq!(board["changes"], 1);
    sandbox.write("board", "2 4 1 3");
    sandbox.refuses("solve queens 8 --from board", "a whole board of 4 queens");

    sandbox.write("ring", "a,b\nb,c\nc,d\nd,a\na,c\n");
    sandbox.write("colours", "a,3\nb,1\nc,3\n");
    let coloured = sandbox.json("solve color ring --no-header -k 3 --from colours", 0);
    assert_eq!((&coloured["changes"], &coloured["solution"]["b"]), (&json!(1), &json!(1)));
    sandbox.write("route", "a b d c");
    assert_eq!(sandbox.json("solve hamilton ring --no-header --from route", 0)["changes"], 2);
    sandbox.write("route", "a b z");
    sandbox.refuses("solve hamilton ring --no-header --from route", "belongs to another graph");
}

#[test]
fn alternatives_come_one_a_line_with_their_values() {
    let sandbox = Sandbox::new();
    sandbox.write("m.fzn", format!("{SLOTS}solve minimize c;"));
    let lines =
        sandbox.run("solve model m.fzn --alternatives 5 --apart 3 --json").exits(0).objects();
    assert_eq!(Vec::from_iter(lines.iter().map(|it| it["best"].as_i64().unwrap())), [3, 4, 5, 3]);
    assert_eq!((&lines[1]["optimal"], &lines[3]["alternatives"]), (&json!(false), &json!(3)));
    sandbox.output("solve queens 8 --alternatives 3 --apart 6 -o boards");
    assert_eq!(sandbox.read("boards").lines().count(), 3);
    sandbox.refuses("solve latin 4 --alternatives 2", "no alternatives");
    sandbox.refuses("solve queens 8 --gap 0.1", "without an objective");
}

#[test]
fn a_conflict_in_flatzinc_has_names_and_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("m.fzn", format!("{SLOTS}solve satisfy;"));
    assert_eq!(sandbox.json("explain model m.fzn", 0)["conflict"], json!([]));
    sandbox.write("m.fzn", format!("{SLOTS}constraint set_in(c, 1..2);\nsolve satisfy;"));
    assert!(sandbox.run("solve model m.fzn").exits(1).err.contains("queenside explain model"));
    let lines = "m.fzn:3: a first\nm.fzn:5: int_lt(b, c)\nm.fzn:6: set_in(c, 1..2)\n";
    assert_eq!(sandbox.run("explain model m.fzn").exits(1).out, lines);
    sandbox.refuses("explain queens 3", "only a model");
}

mod minizinc {
    use super::*;

    #[test]
    #[ignore = "needs MiniZinc"]
    fn a_conflict_is_in_the_models_own_terms_whatever_the_compiler_merges() {
        let sandbox = Sandbox::new();
        sandbox.write("rules.mzn", "constraint :: \"rising\" forall(i in 1..3)(x[i] < x[i + 1]);");
        let explain = |constraints: &str| {
            let model =
                "include \"rules.mzn\"; array[1..5] of var 1..6: x; var int: total = sum(x);";
            sandbox.write(
                "m.mzn",
                format!("{model}\nconstraint :: \"idle\" x[5] > 1;\n{constraints}"),
            );
            let found = sandbox.json("explain model m.mzn", 1);
            assert_eq!(found["minimal"], true);
            found
        };
        let found = explain("constraint x[3] <= 2; % early");
        assert_eq!(found["conflict"].as_array().unwrap().len(), 2);
        let entry = |name: &str| {
            found["conflict"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
        };
        assert_eq!(entry("x[3] <= 2")["place"], "m.mzn:3");
        assert_eq!(entry("rising")["parts"], json!(["i = 1", "i = 2"]));
        for (constraints, expected) in [
            ("constraint :: \"same\" x[1] = x[4];", &["rising", "same"][..]),
            ("constraint :: \"ring\" x[1] < x[2] /\\ x[2] < x[5] /\\ x[5] < x[1];", &["ring"]),
            (
                "constraint :: \"all\" (x[1] = x[5]) :: \"same\" /\\ (x[5] > x[2]) :: \"late\";",
                &["all", "rising"],
            ),
            ("constraint :: \"never\" x[2] > 6;", &["never"]),
            ("constraint :: \"little\" total <= 10;", &["little", "rising"]),
            (
                "constraint forall(i in 1..2)((x[i] > 2 * i) :: \"late \\(i)\");",
                &["late 2", "rising"],
            ),
        ] {
            let found = explain(constraints);
            let mut names = names(&found);
            names.sort_unstable();
            assert_eq!(names, expected);
        }
    }
}
