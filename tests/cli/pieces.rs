//! `pieces`: published values, every verb, and what is refused.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn counts_are_the_published_ones_with_and_without_symmetry() {
    let sandbox = Sandbox::new();
    for (puzzle, published) in [
        ("8 --place queen=8", "92"),
        ("7 --place rook=7", "5040"),
        ("8 --place bishop=max", "256"),
        ("8 --place knight=max", "2"),
        ("6 --place king=max", "3600"),             // OEIS A018807
        ("12 --place amazon=12", "156"),            // A051223
        ("11 --torus --place queen=11", "88"),      // A051906
        ("8 --place queen=9,pawn=1", "128"),        // A103330
        ("8 --place queen=10,pawn=2", "44"),        // A129551
        ("8 --dominate --place queen=min", "4860"), // A002564
        ("11 --dominate --place queen=min", "2"),
    ] {
        for method in ["auto", "backtrack"] {
            let count = sandbox.output(&format!("count pieces {puzzle} --method {method}"));
            assert_eq!(count.trim(), published, "{puzzle} by {method}");
        }
    }
}

#[test]
fn optima_are_found_and_proved() {
    let sandbox = Sandbox::new();
    for (puzzle, best) in [
        ("8 --place knight=max", 32),
        ("8 --place knight=max --method backtrack", 32),
        ("8 --place bishop=max --method repair", 14),
        ("101 --place king=max", 51 * 51),
        ("9 --place amazon=max", 8),
        ("8 --place queen=max,pawn=1", 9),
        ("8 --place queen=5,knight=max", 5),
        ("12 --torus --place queen=max", 10),
        ("5 --dimensions 3 --place queen=max", 13), // OEIS A068940
        ("8 --dominate --place queen=min", 5),      // A075458
        ("13 --dominate --place queen=min", 7),
        ("8 --dominate --place knight=min", 12), // A006075
    ] {
        let answer = sandbox.json(&format!("solve pieces {puzzle}"), 0);
        let standing = [&answer["best"], &answer["bound"], &answer["optimal"]];
        assert_eq!(standing, [&json!(best), &json!(best), &json!(true)], "{puzzle}");
    }
}

#[test]
fn a_cut_optimisation_gives_its_best_and_a_cut_count_gives_no_number() {
    let sandbox = Sandbox::new();
    let cube = "pieces 12 --dimensions 3 --place queen=max --max-steps 100 --max-nodes 100";
    let answer = sandbox.json(&format!("solve {cube}"), 0);
    assert_eq!(
        [&answer["best"], &answer["bound"], &answer["optimal"]],
        [&json!(133), &json!(144), &json!(false)]
    );
    assert_eq!(sandbox.json(&format!("count {cube}"), 3)["status"], "unknown");
}

#[test]
fn the_answer_and_its_counters_do_not_depend_on_threads() {
    let sandbox = Sandbox::new();
    for puzzle in ["9 --place queen=6,knight=6", "5 --dimensions 3 --place queen=max"] {
        let [one, three] = [1, 3].map(|threads| {
            sandbox.json(&format!("solve pieces {puzzle} --seed 4 --threads {threads}"), 0)
        });
        assert_eq!([&one["solution"], &one["stats"]], [&three["solution"], &three["stats"]]);
    }
}

#[test]
fn the_formula_fills_a_cube() {
    let answer =
        Sandbox::new().json("solve pieces 143 --dimensions 3 --place queen=20449 --no-solution", 0);
    assert_eq!(answer["method"], "construct");
}

#[test]
fn none_comes_with_its_reason() {
    let sandbox = Sandbox::new();
    for (puzzle, reason) in [
        ("8 --place bishop=15", "at most 14 bishops"),
        ("500 --place queen=300,rook=201", "at most 500 pieces with the moves of a rook"),
        ("2 --place king=1,pawn=4", "more pieces than squares"),
        ("20 --dominate --place queen=9", "at least 10 queens"),
        ("8 --dominate --place queen=4", "the search proved"),
    ] {
        let said = sandbox.run(&format!("solve pieces {puzzle}")).exits(1).err;
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn verify_reads_what_every_verb_writes() {
    let sandbox = Sandbox::new();
    for puzzle in ["pieces 8 --place queen=9,pawn=1", "pieces 4 --dimensions 3 --place queen=max"] {
        let verify = format!("verify {puzzle} --solution -");
        for writing in ["solve", "solve --json", "list --limit 1"] {
            let (verb, options) = writing.split_once(' ').unwrap_or((writing, ""));
            let written = sandbox.output(&format!("{verb} {puzzle} {options}"));
            assert_eq!(sandbox.pipe(&written, &verify).exits(0).out, "valid\n");
        }
        sandbox.output(&format!("solve {puzzle} --picture board.svg"));
        assert!(sandbox.svg("board.svg").matches("<path transform").count() >= 7);
    }
}

#[test]
fn verify_names_the_first_violation() {
    let sandbox = Sandbox::new();
    for (puzzle, typed, violation) in [
        ("4 --place queen=1,knight=1", "Q1,1 N2,3", "the knight at 2,3 attacks the queen at 1,1"),
        (
            "4 --place rook=2,pawn=1 --torus",
            "R1,1 P1,2 R1,3",
            "the rook at 1,3 attacks the rook at 1,1",
        ),
        ("4 --place rook=2", "R1,1 R1,1", "two pieces stand at 1,1"),
        ("4 --place rook=2", "R1,1", "has 1 rook, and should have 2"),
        ("4 --place rook=2", "R1,1 R5,2", "the rook at 5,2 is off the board"),
        ("3 --dominate --place king=1", "K1,2", "the square 3,1 is neither"),
    ] {
        let said =
            sandbox.pipe(typed, &format!("verify pieces {puzzle} --solution -")).exits(1).out;
        assert!(said.contains(violation), "{said}");
    }
}

#[test]
fn list_tree_and_estimate_hold_the_optimal_solutions() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output("list pieces 3 --dominate --place queen=min"), "Q2,2\n");
    assert!(sandbox.output("tree pieces 3 --place king=max").contains("K3,3"));
    let estimate = sandbox.json("estimate pieces 6 --place rook=max", 0);
    assert_eq!(estimate["estimate"]["solutions"]["mean"].as_str().unwrap().parse(), Ok(720.0));
}

#[test]
fn unclear_and_oversized_puzzles_are_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("solve pieces 8 --place elephant=2", "'elephant' is no piece"),
        ("solve pieces 8 --place queen", "such as queen=8"),
        ("solve pieces 8 --place queen=1 --place queen=2", "queen is given twice"),
        ("solve pieces 8 --place queen=min", "use max, or ask for domination (--dominate)"),
        ("solve pieces 8 --dominate --place queen=max", "max has no meaning"),
        ("solve pieces 8 --place queen=max,knight=max", "only one count"),
        ("solve pieces 8 --place queen=9,pawn=max", "pawns need a number"),
        ("solve pieces 8 --dominate --place queen=5,pawn=1", "no part in domination"),
        ("solve pieces 8 --place amazon=8 --method construct", "no formula"),
        ("solve pieces 5000 --place queen=1", "the limit is 1,024"),
        ("solve pieces 8 --dimensions 9 --place queen=1", "the limit is 6"),
        ("solve pieces 1000 --dimensions 6 --place queen=1", "the limit is 1,073,741,824"),
        ("solve pieces 200 --dimensions 3 --place amazon=9", "the limit for local search"),
        ("solve pieces 500 --dimensions 3 --place king=max", "limit of 1,048,576 pieces"),
        ("solve pieces 65 --dominate --place queen=min", "the limit for domination is 4,096"),
        ("count pieces 65 --place queen=2", "the limit for exhaustive search is 4,096"),
        (
            "solve pieces 200 --place queen=2 --picture a.svg",
            "--picture: the board has 40,000 squares",
        ),
    ] {
        sandbox.refuses(line, cause);
    }
}
