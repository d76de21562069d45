//! Exact cover, Sudoku and Latin squares.

use serde_json::json;

use crate::support::Sandbox;

const ROTA: &str = include_str!("../../examples/data/rota.dlx");
const LANGFORD: &str = include_str!("../../examples/data/langford7.dlx");
const GRID: &str = include_str!("../../examples/data/sudoku.txt");
const LIST: &str = include_str!("../../examples/data/sudokus.txt");
const FILLED: &str =
    "872593146346821759195476283289165437613742598457389612521937864738654921964218375";

fn with_files(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, content)| sandbox.write(name, content));
    sandbox
}

#[test]
fn every_verb_agrees_on_langford_pairs() {
    let sandbox = with_files(&[("l.dlx", LANGFORD)]);
    assert_eq!(sandbox.output("count cover l.dlx"), "52\n");
    assert_eq!(sandbox.output("list cover l.dlx").lines().count(), 52);
    let checked = &sandbox.json("count cover l.dlx", 0)["stats"]["checked"];
    assert_eq!(json!(sandbox.output("tree cover l.dlx --json").lines().count() - 1), *checked);
    let estimate = sandbox.json("estimate cover l.dlx --width 1000 --probes 2", 0);
    assert_eq!(estimate["estimate"]["solutions"]["mean"], "5.20000e1");
    sandbox.output("solve cover l.dlx -o pairs.txt");
    assert_eq!(sandbox.output("verify cover l.dlx --solution pairs.txt"), "valid\n");
}

#[test]
fn colours_and_multiplicities_are_kept_and_checked() {
    let sandbox = with_files(&[("rota.dlx", ROTA)]);
    let listed = sandbox.output("list cover rota.dlx");
    let mut rotas: Vec<&str> = listed.lines().collect();
    rotas.sort_unstable();
    assert_eq!(rotas, ["1 4 5 6 10", "1 4 5 7 8", "2 3 5 6 10", "2 3 5 7 8"]);
    for (claim, violation) in [
        ("[1, 4, 5, 7, 9]", "options 7 and 9 share the item 'van'"),
        ("1 5 7 8", "'sat-night' is covered 1 time, and needs exactly 2"),
        ("0 1", "there is no option 0"),
    ] {
        let verdict = sandbox.pipe(claim, "verify cover rota.dlx --solution -").exits(1);
        assert!(verdict.out.contains(violation), "{verdict:?}");
    }
}

#[test]
fn a_dropped_option_keeps_its_number_and_a_lack_is_named() {
    let sandbox = with_files(&[("bad.dlx", "a b\na zz\n"), ("short.dlx", "a b\na\n")]);
    let solved = sandbox.pipe("a | x\nx\na x\n", "solve cover - --quiet").exits(0);
    assert!(solved.out == "2\n" && solved.err.contains("line 2: this option has no primary item"));
    sandbox.refuses("count cover bad.dlx", "bad.dlx, line 2: 'zz'");
    let reason = &sandbox.json("solve cover short.dlx", 1)["reason"];
    assert_eq!(reason, "the item 'b' is in 0 options, and needs exactly 1");
}

#[test]
fn solve_says_whether_a_sudoku_has_one_solution() {
    let sandbox = with_files(&[("grid.txt", GRID)]);
    let solved = sandbox.json("solve sudoku grid.txt --picture grid.svg", 0);
    assert_eq!((&solved["solution"], &solved["unique"]), (&json!(FILLED), &json!(true)));
    assert_eq!(sandbox.svg("grid.svg").matches("<text").count(), 81);
    let shuffled =
        sandbox.json("solve sudoku grid.txt --method backtrack --shuffle --restarts luby:20", 0);
    assert_eq!(shuffled["unique"], true);
    let open = format!("{}{}", &FILLED[..54], "_".repeat(27));
    assert_eq!(sandbox.json(&format!("solve sudoku {open}"), 0)["unique"], false);
    let cut = sandbox.json(&format!("solve sudoku {open} --max-nodes 28"), 0);
    assert_eq!(cut["unique"], json!(null));
}

#[test]
fn clashing_clues_and_changed_clues_are_named() {
    let sandbox = with_files(&[("grid.txt", GRID)]);
    let clash = format!("55{}", ".".repeat(79));
    let reason = &sandbox.json(&format!("solve sudoku {clash}"), 1)["reason"];
    assert_eq!(reason, "the 5s at row 1, column 1 and row 1, column 2 share a row");
    assert_eq!(sandbox.output(&format!("count sudoku {clash}")), "0\n");
    sandbox.refuses(&format!("solve sudoku {}", &clash[1..]), "not 80");
    let relabelled = FILLED.replace('3', "x").replace('1', "3").replace('x', "1");
    let verdict = sandbox.pipe(&relabelled, "verify sudoku grid.txt --solution -").exits(1);
    assert_eq!(verdict.out, "invalid: row 1, column 6 holds 1 in place of the given 3\n");
}

#[test]
fn a_list_of_sudokus_gives_a_line_each() {
    let sandbox = with_files(&[("list.txt", LIST)]);
    assert_eq!(sandbox.output("count sudoku list.txt"), "1\n1\n1\n");
    sandbox.output("solve sudoku list.txt -o filled.txt");
    assert_eq!(sandbox.output("verify sudoku list.txt --solution filled.txt"), "valid\n".repeat(3));
}

#[test]
fn latin_squares_come_in_the_published_numbers() {
    let sandbox = Sandbox::new();
    for (arguments, published) in [
        ("1", "1"),
        ("5 --method backtrack", "161280"),
        ("5", "161280"),
        ("6", "812851200"),
        ("6 --reduced", "9408"),
    ] {
        assert_eq!(sandbox.output(&format!("count latin {arguments}")).trim(), published);
    }
    assert_eq!(sandbox.output("list latin 2"), "1 2 | 2 1\n2 1 | 1 2\n");
    assert_eq!(sandbox.json("solve latin 2", 0)["solution"], json!([[1, 2], [2, 1]]));
}

#[test]
fn a_latin_square_is_read_back_and_judged() {
    let sandbox = Sandbox::new();
    sandbox.output("solve latin 12 --method backtrack --shuffle -o square.txt --picture s.svg");
    assert_eq!(sandbox.svg("s.svg").matches("<text").count(), 144);
    assert_eq!(sandbox.output("verify latin 12 --solution square.txt"), "valid\n");
    sandbox.run("verify latin 12 --reduced --solution square.txt").exits(1);
    for (claim, violation) in
        [("1 2\n1 2", "share a column"), ("1 2 2", "has 3"), ("0 1 1 0", "0 is not a number")]
    {
        assert!(
            sandbox.pipe(claim, "verify latin 2 --solution -").exits(1).out.contains(violation)
        );
    }
    sandbox.refuses("count latin 101", "up to order 100");
    sandbox.refuses("solve latin 1e6", "an order from 1 to");
}

#[test]
fn a_matrix_is_read_and_printed_solutions_are_judged() {
    let sandbox = Sandbox::new();
    sandbox.write("m.csv", "1,1,0\n0,0,1\n0,1,1\n1,0,0\n1,1,1\n");
    sandbox.write("grid.txt", GRID);
    let counted = sandbox.json("count cover m.csv", 0);
    assert_eq!([&counted["count"], &counted["input"]["format"]], ["3", "matrix"]);
    let filled = sandbox.output("solve sudoku grid.txt");
    let cell = |(place, digit)| format!("({}, {}): {digit}", place % 81 / 9, place % 9);
    let cells: Vec<_> = filled.trim().char_indices().rev().map(cell).collect();
    for (problem, claim, code) in [
        ("cover m.csv", "x = [false, false, true, true, false];\n----------\n", 0),
        ("cover m.csv", "{0: 1, 1: 0, 2: 1, 3: 0, 4: 0}", 1),
        ("cover m.csv", "s = 1..2;\n----------\n", 0),
        ("latin 2", "x = \n[| 1, 2\n | 2, 1\n |];\n----------\n", 0),
        ("latin 2", "{(0, 0): 0, (1, 1): 0, (0, 1): 1, (1, 0): 1}", 0),
        ("latin 2", "{(0, 0): 1, (1, 1): 2, (0, 1): 2, (1, 0): 1}", 1),
        ("sudoku grid.txt", &format!("{{{}}}", cells.join(", ")), 0),
    ] {
        sandbox.pipe(claim, &format!("verify {problem} --solution -")).exits(code);
    }
}
