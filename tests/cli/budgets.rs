//! One account of the work, through every method and phase of a run.

use crate::support::Sandbox;

const PETERSEN: &str = "examples/data/petersen.col";
const HARD_SUDOKU: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples");
    sandbox
}

#[test]
fn a_method_that_spends_its_budget_leaves_the_others_running() {
    let record = with_examples().json(&format!("solve hamilton {PETERSEN} --max-steps 100"), 1);
    assert_eq!(record["status"], "none");
}

#[test]
fn a_count_pays_for_its_optimum_once() {
    let sandbox = with_examples();
    for problem in [
        "pieces 6 --dominate --place queen=min",
        "color random:n=30,degree=7,seed=2 --method backtrack",
        "subset random:n=22,bits=12 --fewest --method backtrack",
    ] {
        let whole = sandbox.json(&format!("count {problem}"), 0);
        let nodes = whole["stats"]["nodes"].as_u64().unwrap();
        let enough = sandbox.json(&format!("count {problem} --max-nodes {}", nodes + 1), 0);
        assert_eq!(enough["count"], whole["count"], "{problem}");
        let cut = sandbox.json(&format!("count {problem} --max-nodes {}", nodes * 9 / 10), 3);
        assert!(cut["stats"]["nodes"].as_u64().unwrap() <= nodes * 9 / 10, "{problem}: {cut}");
    }
    let steps = |verb| {
        let record = sandbox.json(&format!("{verb} pieces 8 --dominate --place queen=min"), 0);
        record["stats"]["steps"].as_u64().unwrap()
    };
    assert!(steps("solve") > 0 && steps("count") >= steps("solve"));
}

#[test]
fn a_dynamic_count_keeps_its_budget() {
    Sandbox::new().json("count subset random:n=30,bits=12 --method dynamic --max-nodes 10", 3);
}

#[test]
fn uniqueness_is_proved_under_any_schedule_of_restarts() {
    let line =
        format!("solve sudoku {HARD_SUDOKU} --shuffle --restarts fixed:2000 --max-nodes 1e7");
    assert_eq!(Sandbox::new().json(&line, 0)["unique"], true);
}

#[test]
fn a_cover_is_shuffled_under_auto() {
    let record = with_examples().json("count cover examples/data/langford7.dlx --shuffle", 0);
    assert_eq!(record["count"], "52");
}

#[test]
fn the_closest_and_fewest_has_its_distance() {
    let record =
        Sandbox::new().json("solve subset --numbers '4 6 10 30' --target 11 --closest --fewest", 0);
    assert_eq!((&record["distance"], &record["best"]), (&"1".into(), &1.into()));
}
