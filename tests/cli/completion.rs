//! Queens with given queens, blocked squares and excluded diagonals.

use serde_json::json;

use crate::support::Sandbox;

const NAUCK: &str = include_str!("../../examples/data/nauck.param");
const DIAGONALS: &str = include_str!("../../examples/data/diagonals.param");

fn boards(sandbox: &Sandbox, arguments: &str) -> Vec<Vec<usize>> {
    let listed = sandbox.output(&format!("list queens {arguments}"));
    let board = |line: &str| line.split(' ').map(|column| column.parse().unwrap()).collect();
    let mut boards: Vec<Vec<usize>> = listed.lines().map(board).collect();
    boards.sort();
    boards
}

#[test]
fn constraints_sift_the_boards_under_every_rule_and_tree() {
    let sandbox = Sandbox::new();
    for board in ["9", "11 --torus", "10 --no-three-in-line"] {
        let mut expected = boards(&sandbox, board);
        let (kept, lost) = (expected[3][1], expected[0][0]);
        expected.retain(|board| board[1] == kept && board[4] != lost);
        assert!(!expected.is_empty());
        for method in ["auto", "backtrack", "textbook"] {
            let arguments =
                format!("{board} --given 2,{kept} --blocked 5,{lost} --method {method}");
            assert_eq!(boards(&sandbox, &arguments), expected, "{arguments}");
            let counted = sandbox.output(&format!("count queens {arguments}"));
            assert_eq!(counted.trim(), expected.len().to_string());
            sandbox.output(&format!("solve queens {arguments}"));
        }
    }
}

#[test]
fn naucks_puzzle_has_its_two_solutions_by_every_method() {
    let sandbox = Sandbox::new();
    sandbox.write("nauck.param", NAUCK);
    let solutions = boards(&sandbox, "nauck.param");
    assert_eq!(solutions.len(), 2);
    assert_eq!(solutions, boards(&sandbox, "8 --given 5,2 --given 4,4"));
    for method in ["auto", "repair", "backtrack", "textbook", "sat"] {
        let solved = sandbox.json(&format!("solve queens nauck.param --method {method}"), 0);
        assert!(solutions.iter().any(|board| json!(board) == solved["solution"]), "{method}");
    }
}

#[test]
fn only_the_first_diagonals_are_excluded() {
    let sandbox = Sandbox::new();
    sandbox.write("d.param", DIAGONALS);
    let mut expected = boards(&sandbox, "8");
    expected
        .retain(|board| (1..).zip(board).all(|(row, &column)| row != column && row + column != 9));
    assert_eq!(boards(&sandbox, "d.param --diagonals 2"), expected);
    for method in ["auto", "backtrack", "textbook", "sat"] {
        sandbox.run(&format!("solve queens d.param --method {method}")).exits(1);
    }
    sandbox.refuses("solve queens d.param --diagonals 7", "only 6 diagonals");
}

#[test]
fn given_queens_that_attack_each_other_are_named() {
    let sandbox = Sandbox::new();
    for (arguments, reason) in [
        ("8 --given 2,2 --given 1,1", "row 1, column 1 and row 2, column 2 share a diagonal"),
        ("7 --torus --given 1,1 --given 2,7", "wraps round the torus"),
        ("8 --given 2,2 --blocked 2,2", "blocked square"),
    ] {
        let refuted = sandbox.run(&format!("solve queens {arguments}")).exits(1);
        assert!(refuted.err.contains(reason), "{refuted:?}");
        let counted = sandbox.run(&format!("count queens {arguments}")).exits(0);
        assert!(counted.out == "0\n" && counted.err.contains(reason), "{counted:?}");
    }
}

#[test]
fn verify_checks_the_constraints_and_pictures_show_them() {
    let sandbox = Sandbox::new();
    let verify = |constraint: &str| {
        sandbox.pipe("2 4 1 3", &format!("verify queens 4 {constraint} --solution -"))
    };
    assert!(
        verify("--given 1,3").exits(1).out.contains("given queen at row 1, column 3 is missing")
    );
    assert!(verify("--blocked 3,1").exits(1).out.contains("row 3, column 1 stands on a blocked"));
    verify("--given 1,2 --blocked 1,1 --blocked 4,4 --picture board.svg").exits(0);
    let picture = sandbox.svg("board.svg");
    assert_eq!((picture.matches("#0072b2").count(), picture.matches("#8c959f").count()), (1, 2));
}

#[test]
fn a_large_half_filled_board_is_completed_by_repair() {
    let sandbox = Sandbox::new();
    let solved =
        sandbox.json("solve queens random:n=20000,given=10000,blocked=5000 -o board.txt", 0);
    assert_eq!(solved["method"], "repair");
    sandbox.output("verify queens random:n=20000,given=10000,blocked=5000 --solution board.txt");
    sandbox.run("verify queens random:n=20000,given=10000,seed=1 --solution board.txt").exits(1);
}

#[test]
fn the_race_ends_alike_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let [one, two] = [1, 2].map(|threads| {
        let line =
            format!("solve queens random:n=40,blocked=1290,seed=2 --threads {threads} --json");
        let mut answer = sandbox.run(&line).objects().remove(0);
        answer["seconds"].take();
        answer
    });
    assert_eq!(one, two);
    assert!(one["stats"]["nodes"].as_u64() > Some(0));
}

#[test]
fn what_does_not_apply_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("solve queens 8 --given 9,1", "row 9, column 1 is off a board of 8"),
        ("solve queens 8 --given 0,1", "counted from 1"),
        ("solve queens 8 --diagonals 1", "needs a file"),
        ("solve queens missing.param", "missing.param: cannot read it"),
        ("solve queens random:n=3,given=3", "no further than 2 queens"),
        ("solve queens 8 --given 1,1 --method construct", "takes no constraints"),
        ("solve queens 8 --given 1,1 --method min-conflicts", "takes no constraints"),
        ("solve queens 7 --given 1,1 --torus --method repair", "use backtrack"),
        ("solve queens 7 --torus --method sat", "use backtrack"),
        ("solve queens 1e8 --given 1,1", "at most 10,000,000"),
        ("count queens 8 --given 1,1 --fundamental", "do not combine with constraints"),
        ("count queens 5000 --given 1,1", "fills at most 1,000 rows"),
    ] {
        sandbox.refuses(line, cause);
    }
}
