use super::*;
use crate::problems::pieces::{Amount, Goal, Troop};

fn puzzle(names: &[&str]) -> Puzzle {
    let troop = |name: &&str| Troop { piece: Piece::named(name).unwrap(), count: 4 };
    let board = Board { n: 4, dimensions: 2, torus: false };
    Puzzle::new(board, Goal::Peace, names.iter().map(troop).collect())
}

/// The placement as a line, or what is wrong.
fn reading(typed: &str, puzzle: &Puzzle) -> String {
    match read(&Text::new("a", typed), puzzle) {
        Ok(Typed::Placement(placement)) => {
            let mut line = Vec::new();
            write_line(puzzle.board, &placement, &mut line).unwrap();
            String::from_utf8(line).unwrap()
        }
        Ok(Typed::Misfit(reason)) => reason,
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_usual_way_to_type_a_placement_reads_the_same() {
    for typed in [
        "Q1,2 N3,4 N4,1",
        "My board;;\n;;\n\"Piece\";\"Row\";\"Column\"\nQueen;1;2\nKNIGHT;3.0;4\n;;\nknight;4;1",
        "row,column,piece\n1,2,queen\n3,4,knight\n4,1,knight",
        "queen at (1, 2)\nknights: (3, 4) and (4, 1)",
        "# try 2\nqueens:\n1 2\nknights:\n3 4\n4 1",
        "Qb1, Nd3, Na4",
        "♕b1 ♞d3 a4",
        r#"[{"piece":"queen","square":[1,2]},{"piece":"knight","square":[3,4]},{"piece":"N","square":[4,1]}]"#,
        ".Q..\n....\n...n\nN...",
        "  a b c d\n1 · ♛ · ·\n2 · · · ·\n3 · · · ♞\n4 ♞ · · ·",
    ] {
        assert_eq!(reading(typed, &puzzle(&["queen", "knight"])), "Q1,2 N3,4 N4,1", "{typed}");
    }
}

#[test]
fn the_only_piece_need_not_be_named() {
    for typed in ["2 4 1 3", "[[1,2],[2,4],[3,1],[4,3]]", "b1 d2 a3 c4", ".x..\n...x\nx...\n..x."] {
        assert_eq!(reading(typed, &puzzle(&["rook"])), "R1,2 R2,4 R3,1 R4,3", "{typed}");
    }
}

#[test]
fn what_is_unclear_is_named() {
    for (typed, cause) in [
        ("Q1,2\nelephant 3,4", "line 2: 'elephant' is neither"),
        ("Q1,2\nQ3 N1,1", "line 2: a square has 2 coordinates, and one here has 1"),
        ("Q -1,2", "'-1' is neither"),
        ("Q 1.5 2", "'1.5' is neither"),
        ("1,2", "name the piece"),
        ("Q0,2", "the queen at 0,2 is off the board"),
        (".Q..\n....\n...N", "4 rows of 4 squares"),
    ] {
        let said = reading(typed, &puzzle(&["queen", "knight"]));
        assert!(said.contains(cause), "{typed}: {said}");
    }
}

#[test]
fn orders_take_plurals_and_grouped_digits() {
    let read = orders("Kings = 1,000, knight=MAX").unwrap();
    let read: Vec<_> = read.iter().map(|order| (order.piece.name, order.amount)).collect();
    assert_eq!(read, [("king", Amount::Exactly(1000)), ("knight", Amount::Max)]);
}
