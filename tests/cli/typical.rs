//! Samples of boards past any count, and estimates by annealing.

use std::collections::HashSet;

use serde_json::Value;

use crate::queens::valid_board;
use crate::support::Sandbox;

fn number(text: &Value) -> f64 {
    text.as_str().unwrap().parse().unwrap()
}

#[test]
fn a_chain_gives_distinct_boards_that_do_not_depend_on_the_threads() {
    let sandbox = Sandbox::new();
    for n in [17, 60, 1001] {
        let line = format!("sample queens {n} --samples 3");
        let drawn = sandbox.output(&format!("{line} --threads 1"));
        let boards: HashSet<_> = drawn.lines().map(|board| valid_board(board, n)).collect();
        assert_eq!(boards.len(), 3);
        assert_eq!(drawn, sandbox.output(&format!("{line} --threads 2")));
    }
    let record = sandbox.json("sample queens 20 --samples 5 --picture density.svg", 0);
    assert_eq!((&record["uniform"], &record["samples"]), (&"approximate".into(), &5.into()));
    assert!(sandbox.svg("density.svg").contains("5 samples of 20 queens"));
}

#[test]
fn a_sample_is_never_biased_for_want_of_a_count() {
    let sandbox = Sandbox::new();
    for problem in ["queens 3", "queens 8 --torus", "queens 4 --given 1,1"] {
        assert_eq!(sandbox.json(&format!("sample {problem}"), 1)["status"], "none");
    }
    for limited in ["queens 12 --max-nodes 100", "queens 100 --max-steps 1000"] {
        let record = sandbox.json(&format!("sample {limited}"), 3);
        assert!(record["samples"] == 0 && record["uniform"].is_null(), "{record}");
    }
    for (arguments, cause) in [
        ("41 --torus", "takes a count"),
        ("40 --given 1,1", "takes a count"),
        ("8 --samples 0", "at least 1"),
        ("8 --method repair", "takes no method"),
        ("8 --noise 0.1", "only to solve"),
    ] {
        sandbox.refuses(&format!("sample queens {arguments} --time-limit 1m"), cause);
    }
}

#[test]
fn annealing_comes_within_its_error_of_a_known_count() {
    let line = "estimate queens 20 --method anneal --probes 1000";
    let estimate = Sandbox::new().json(line, 0)["estimate"].take();
    let mean = number(&estimate["solutions"]["mean"]);
    let error = estimate["solutions"]["relative_error"].as_f64().unwrap();
    assert!(error < 0.1 && (mean / 39_029_188_884.0 - 1.0).abs() < 3.0 * error, "{estimate}");
    assert!(estimate["solutions"]["trusted"] == true && estimate["probes"] == 1000);
    let ratio = estimate["over_growth_rate"].as_f64().unwrap();
    assert!((ratio * (0.143f64 * 20.0).powi(20) / mean - 1.0).abs() < 1e-4, "{estimate}");
}

#[test]
fn a_figure_that_rests_on_a_few_probes_is_not_trusted_and_a_remedy_is_named() {
    let sandbox = Sandbox::new();
    for (options, remedy) in [
        ("200 --method backtrack --probes 50", "--method anneal"),
        ("60 --method anneal --probes 8", "--probes"),
    ] {
        let line = format!("estimate queens {options}");
        assert_eq!(sandbox.json(&line, 0)["estimate"]["solutions"]["trusted"], false);
        let finished = sandbox.run(&line).exits(0);
        assert!(finished.out.contains("cannot be trusted"), "{finished:?}");
        assert!(finished.err.contains(remedy), "{finished:?}");
    }
}

#[test]
fn annealing_estimates_only_plain_queens() {
    let sandbox = Sandbox::new();
    for (problem, cause) in [
        ("queens 31 --torus", "plain boards"),
        ("queens 30 --given 1,1", "plain boards"),
        ("queens 1e6", "up to 20,000"),
        ("queens 30 --width 10", "--width"),
        ("color random:n=9,degree=3", "has no tree"),
    ] {
        sandbox.refuses(&format!("estimate {problem} --method anneal"), cause);
    }
}
