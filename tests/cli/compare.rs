//! `compare`: local against exhaustive search.

use serde_json::Value;

use crate::support::Sandbox;

fn method<'a>(record: &'a Value, name: &str) -> &'a Value {
    record["methods"].as_array().unwrap().iter().find(|entry| entry["method"] == name).unwrap()
}

#[test]
fn a_small_board_is_counted_and_local_search_is_held_against_the_list() {
    let sandbox = Sandbox::new();
    let record = sandbox.json("compare queens 6 --runs 200", 0);
    assert_eq!(record["exhaustive"]["count"], "4");
    assert_eq!(method(&record, "textbook")["median_nodes"], 32.0);
    let coverage = &method(&record, "min-conflicts")["coverage"];
    assert!(coverage["distinct"] == 4 && coverage["most_often"].as_u64() >= Some(50), "{coverage}");
    let alone = sandbox.json("compare queens 6 --runs 200 --threads 1", 0);
    assert_eq!(&method(&alone, "min-conflicts")["coverage"], coverage);
    assert!(sandbox.output("compare queens 6").contains("counts 4 solutions"));
}

#[test]
fn a_large_board_is_estimated_and_cut_runs_have_no_median() {
    let record = Sandbox::new().json("compare queens 60 --runs 3 --max-nodes 20000", 0);
    assert!(record["exhaustive"]["estimate"]["seconds"]["mean"].is_string(), "{record}");
    let (repair, textbook) = (method(&record, "repair"), method(&record, "textbook"));
    assert!(
        repair["solved"] == 3 && textbook["solved"] == 0 && textbook["median_seconds"].is_null()
    );
}

#[test]
fn methods_agree_that_there_is_no_solution() {
    let record = Sandbox::new().json("compare queens 3 --runs 2", 0);
    assert!(record["exhaustive"]["count"] == "0" && method(&record, "backtrack")["none"] == 2);
}

#[test]
fn only_methods_that_finished_agree() {
    let sandbox = Sandbox::new();
    let budgets = "--runs 2 --max-steps 1 --max-nodes 1 --max-clauses 1 --time-limit 2s";
    let cut = sandbox.run(&format!("compare pieces 9 --place queen=9,pawn=3,king=3 {budgets}"));
    assert!(cut.err.contains("none finished") && !cut.err.contains("agree"), "{cut:?}");
    assert!(sandbox.run("compare queens 6").err.contains("which agree"));
    let line = format!("compare pieces 14 --dimensions 3 --place queen=max {budgets}");
    let record = sandbox.json(&line, 0);
    let unproved = method(&record, "construct");
    assert!(unproved["solved"] == 2 && unproved["finished"] == 0, "{unproved}");
    assert!(unproved["median_seconds"].is_null(), "{unproved}");
}

#[test]
fn the_chart_counts_work_and_so_is_the_same_at_any_thread_count() {
    let sandbox = Sandbox::new();
    sandbox.output("compare queens 20 --runs 9 --max-nodes 500 --picture a.svg --threads 1");
    sandbox.output("compare queens 20 --runs 9 --max-nodes 500 --picture b.svg --threads 2");
    let chart = sandbox.svg("a.svg");
    assert_eq!(chart, sandbox.svg("b.svg"));
    assert!(
        chart.contains("min-conflicts (steps)") && chart.contains("no run finished: “textbook")
    );
}
