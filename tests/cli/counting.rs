//! Counting and listing queens: plain, fundamental, on a torus, and with no three in a line.

use serde_json::json;

use crate::queens::valid_board;
use crate::support::Sandbox;

#[test]
fn every_method_gives_the_published_counts() {
    let sandbox = Sandbox::new();
    let published = [
        ("1", 1),
        ("3", 0),
        ("10", 724),
        ("1 --fundamental", 1),
        ("2 --fundamental", 0),
        ("9 --fundamental", 46),
        ("1 --torus", 1),
        ("9 --torus", 0),
        ("11 --torus", 88),
        ("8 --no-three-in-line", 8),
        ("8 --no-three-in-line --fundamental", 1),
    ];
    for (board, count) in published {
        for method in ["auto", "backtrack", "textbook"] {
            let line = format!("queens {board} --method {method}");
            assert_eq!(sandbox.output(&format!("count {line}")), format!("{count}\n"), "{line}");
            assert_eq!(sandbox.output(&format!("list {line}")).lines().count(), count, "{line}");
        }
    }
}

#[test]
fn a_fundamental_count_is_broken_down_by_symmetry() {
    let sandbox = Sandbox::new();
    for (n, method, [asymmetric, half, quarter]) in
        [(12, "auto", ["1765", "18", "4"]), (5, "backtrack", ["1", "0", "1"])]
    {
        let record = sandbox.json(&format!("count queens {n} --fundamental --method {method}"), 0);
        assert_eq!(
            record["breakdown"],
            json!({ "asymmetric": asymmetric, "half_turn": half, "quarter_turn": quarter })
        );
    }
    assert!(
        sandbox
            .run("count queens 8 --fundamental")
            .err
            .contains("11 asymmetric, 1 half-turn and 0 quarter-turn")
    );
}

#[test]
fn boards_are_listed_in_dictionary_order_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let text = sandbox.output("list queens 12 --threads 3");
    let boards: Vec<_> = text.lines().map(|line| valid_board(line, 12)).collect();
    assert!(boards.len() == 14_200 && boards.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_long_count_is_announced_and_a_short_one_is_not() {
    let sandbox = Sandbox::new();
    let long = sandbox.run("count queens 25 --threads 1 --time-limit 1500ms").exits(3);
    assert!(long.err.contains("this count will take about"), "{long:?}");
    assert!(!sandbox.run("count queens 12").err.contains("will take"));
}

#[test]
fn a_torus_is_solved_at_once_or_has_no_solution() {
    let sandbox = Sandbox::new();
    sandbox.output("solve queens 1000003 --torus -o board.txt");
    assert_eq!(sandbox.output("verify queens 1000003 --torus --solution board.txt"), "valid\n");
    let none = sandbox.json("solve queens 1000000 --torus", 1);
    assert!(none["reason"].as_str().unwrap().contains("neither 2 nor 3"));
    assert_eq!(sandbox.output("count queens 1000000 --torus"), "0\n");
    assert_eq!(sandbox.output("list queens 1000000 --torus"), "");
    sandbox.output("solve queens 13 --torus --picture torus.svg");
    assert!(sandbox.svg("torus.svg").contains("13 queens on a torus"));
}

#[test]
fn searches_keep_the_stricter_rules() {
    let sandbox = Sandbox::new();
    for board in ["11 --torus", "12 --no-three-in-line"] {
        for method in ["auto", "repair", "min-conflicts", "backtrack", "textbook"] {
            let solution = sandbox.output(&format!("solve queens {board} --method {method}"));
            sandbox.pipe(&solution, &format!("verify queens {board} --solution -")).exits(0);
        }
    }
    valid_board(&sandbox.output("solve queens 100 --no-three-in-line"), 100);
    assert_eq!(sandbox.json("solve queens 7 --no-three-in-line", 1)["status"], "none");
}

#[test]
fn verify_names_the_rule_that_is_broken() {
    let sandbox = Sandbox::new();
    let verdict = |board, line| {
        sandbox.pipe(board, &format!("verify queens {line} --solution -")).exits(1).out
    };
    assert!(verdict("2 4 1 3", "4 --torus").contains("wraps round the torus"));
    assert!(verdict("1 3 5 2 4", "5 --no-three-in-line").contains("straight line"));
    assert!(verdict("1 2 3 4 5", "5 --torus").contains("share a diagonal"));
}

#[test]
fn an_estimate_shows_the_growth_rate_as_such() {
    let sandbox = Sandbox::new();
    let rate = |board: &str| {
        sandbox.json(&format!("estimate queens {board} --probes 50"), 0)["estimate"]["growth_rate"]
            .clone()
    };
    assert_eq!(rate("10"), "3.57569e1");
    assert_eq!(rate("11 --torus"), "1.32923e-3");
    assert!(rate("10 --torus").is_null() && rate("10 --no-three-in-line").is_null());
    assert!(sandbox.output("estimate queens 10 --probes 50").contains("an asymptotic rate"));
}

#[test]
fn options_that_do_not_combine_are_refused_with_a_reason() {
    let sandbox = Sandbox::new();
    sandbox.refuses("count queens 7 --torus --fundamental", "more symmetries");
    sandbox.refuses("count queens 7 --torus --no-three-in-line", "wrap round too");
    sandbox.refuses("solve queens 8 --fundamental", "does not apply to solve");
    sandbox.refuses(
        "solve queens 8 --no-three-in-line --method construct",
        "no formula for no three in line (--method or --no-three-in-line)",
    );
    sandbox.refuses("solve queens 1e6 --no-three-in-line", "at most 2,000");
    sandbox.refuses("count queens 100003 --torus", "at most 2,000");
    sandbox.refuses("solve queens 100003 --torus --method repair", "at most 2,000");
}
