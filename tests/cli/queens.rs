//! Solving, saving, drawing and verifying plain boards.

use std::collections::HashSet;

use crate::support::Sandbox;

/// The columns in `text`, after a check that shares nothing with the crate's.
pub fn valid_board(text: &str, n: i64) -> Vec<i64> {
    let columns: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(columns.len() as i64 == n && columns.iter().all(|column| (1..=n).contains(column)));
    for slope in [-1, 0, 1] {
        let lines: HashSet<i64> =
            (0..).zip(&columns).map(|(row, column)| column + slope * row).collect();
        assert_eq!(lines.len(), columns.len(), "two queens share a line of slope {slope}");
    }
    columns
}

#[test]
fn every_method_solves_small_sizes_and_knows_two_and_three() {
    let sandbox = Sandbox::new();
    for method in ["auto", "repair", "min-conflicts", "construct", "backtrack", "textbook"] {
        for n in [1, 4, 6, 14] {
            valid_board(&sandbox.output(&format!("solve queens {n} --method {method}")), n);
        }
        for n in [2, 3] {
            assert_eq!(
                sandbox.json(&format!("solve queens {n} --method {method}"), 1)["status"],
                "none"
            );
        }
    }
}

#[test]
fn a_large_board_depends_on_the_seed_and_not_on_the_threads() {
    let sandbox = Sandbox::new();
    let board = |options: &str| sandbox.output(&format!("solve queens 300k {options}"));
    let one = board("--seed 7 --threads 1");
    valid_board(&one, 300_000);
    assert!(one == board("--seed 7 --threads 3") && one != board("--seed 8"));
}

#[test]
fn a_random_seed_is_reported_and_replays() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("solve queens 50 --seed random", 0);
    assert!(first["seed"].as_u64().unwrap() < 1_000_000_000_000_000);
    assert_eq!(
        sandbox.json(&format!("solve queens 50 --seed {}", first["seed"]), 0)["solution"],
        first["solution"]
    );
}

#[test]
fn boards_of_every_size_are_saved_drawn_and_verified() {
    let sandbox = Sandbox::new();
    for n in [8, 500, 50_000] {
        assert_eq!(
            sandbox.output(&format!("solve queens {n} -o board.txt --picture board.svg")),
            ""
        );
        assert!(sandbox.svg("board.svg").len() < 1_000_000);
        assert_eq!(sandbox.output(&format!("verify queens {n} --solution board.txt")), "valid\n");
    }
}

#[test]
fn verify_names_the_two_queens() {
    let found = Sandbox::new().pipe("2 4 3 1", "verify queens 4 --solution -").exits(1);
    assert_eq!(
        found.out,
        "invalid: the queens at row 2, column 4 and row 3, column 3 share a diagonal\n"
    );
}

#[test]
fn a_streamed_board_may_count_from_zero_and_has_its_clash_named() {
    let sandbox = Sandbox::new();
    let n = 1_000_002;
    let board = sandbox.output(&format!("solve queens {n} --method construct"));
    let mut columns: Vec<i64> =
        board.split_whitespace().map(|word| word.parse::<i64>().unwrap() - 1).collect();
    let verify = |columns: &[i64]| {
        sandbox.write(
            "board.txt",
            columns.iter().map(|column| format!("{column}\n")).collect::<String>(),
        );
        sandbox.run(&format!("verify queens {n} --solution board.txt"))
    };
    assert!(verify(&columns).exits(0).err.contains("counted from 0"));
    assert!(verify(&columns[1..]).exits(1).out.contains("only 1000001 of"));
    columns[9] = columns[0];
    assert!(
        verify(&columns)
            .exits(1)
            .out
            .contains("row 1, column 2 and row 10, column 2 share a column")
    );
}

#[test]
fn a_users_board_is_repaired_and_traced() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "1 2 3 4 5 6 7 8");
    let record =
        sandbox.json("solve queens 8 --method min-conflicts --from mine.txt --trace trace.csv", 0);
    let trace = sandbox.read("trace.csv");
    let rows: Vec<&str> = trace.lines().collect();
    assert_eq!(rows[..2], ["step,restart,conflicts,nodes,depth,best", "0,0,28,0,,"]);
    assert_eq!(
        rows[rows.len() - 1],
        format!("{},{},0,0,,", record["stats"]["steps"], record["stats"]["restarts"])
    );
}

#[test]
fn bad_input_is_refused_before_the_search() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("eight", "whole number"),
        ("0", "at least 1"),
        ("5e9", "largest board"),
        ("8 --threads 0", "at least 1"),
        ("8 --time-limit soon", "duration"),
        ("8 --start random", "--method min-conflicts"),
        ("8 --method textbook --restarts luby:5", "--shuffle"),
        ("1e9 -o missing/board.txt", "missing/board.txt"),
        ("8 --picture board.png", "SVG"),
    ] {
        sandbox.refuses(&format!("solve queens {arguments}"), cause);
    }
}

#[test]
fn a_cut_run_is_unknown_and_keeps_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.txt", "old");
    let record = sandbox.json("solve queens 40 --method textbook --max-nodes 1000 -o kept.txt", 3);
    assert_eq!((&record["status"], &record["stats"]["nodes"]), (&"unknown".into(), &1000.into()));
    assert_eq!(sandbox.read("kept.txt"), "old");
}
