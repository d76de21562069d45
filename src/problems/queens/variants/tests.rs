use super::*;
use crate::problems::queens::classes::{LeastBoards, is_least};
use crate::problems::queens::trees::{InOrder, Rungs, Textbook};
use crate::problems::queens::{Square, Violation, verify};
use crate::search::Search;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::repair::audit::audit_prices;
use crate::search::tree::AnyTree;

const ALL_RULES: [Rules; 3] = [Rules::Plain, Rules::Torus, Rules::NoThreeInLine];

/// The conflicts of a board, from the definitions.
fn conflicts(columns: &[u32], rules: Rules) -> u64 {
    let n = columns.len() as i64;
    let column = |row: i64| i64::from(columns[row as usize]);
    let mut conflicts = 0;
    for (a, b) in (0..n).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let (down, across) = (b - a, column(b) - column(a));
        let period = if rules == Rules::Torus { n } else { i64::MAX };
        conflicts +=
            [-1, 0, 1].iter().filter(|&slope| (across + slope * down) % period == 0).count();
        if rules == Rules::NoThreeInLine {
            conflicts +=
                (b + 1..n).filter(|&c| (column(c) - column(a)) * down == (c - a) * across).count();
        }
    }
    conflicts as u64
}

fn plain_boards(n: u32) -> impl Iterator<Item = Vec<u32>> {
    crate::solutions(&Textbook::new(n, Rungs::default()), &Search::new())
        .unwrap()
        .map(Result::unwrap)
}

fn check(columns: &[u32], rules: Rules) -> Result<(), Violation> {
    rules.check(columns.len() as u32, |row| columns[row as usize], &Search::new()).unwrap()
}

#[test]
fn every_tree_holds_the_boards_that_keep_the_rules() {
    for (n, rules) in (1..=8).flat_map(|n| ALL_RULES.map(|rules| (n, rules))) {
        let expected: Vec<_> =
            plain_boards(n).filter(|board| conflicts(board, rules) == 0).collect();
        let boards = |branching| {
            audited_solutions::<Vec<u32>>(&AnyTree::new(Strict::new(n, rules, branching, |_| true)))
        };
        let mut tightest = boards(Branching::Tightest);
        tightest.sort();
        assert_eq!(tightest, expected, "{n} {rules:?}");
        assert_eq!(boards(Branching::InOrder), expected);
        assert_eq!(boards(Branching::Textbook(Rungs::default())), expected);
        assert_eq!(
            boards(Branching::Textbook(Rungs { no_prune: n < 6, unused_columns: true })),
            expected
        );
        let in_order = match rules {
            Rules::Plain => InOrder::within(n, |_| true),
            Rules::Torus => InOrder::within(n, |_| true).on_a_torus(),
            Rules::NoThreeInLine => continue,
        };
        assert_eq!(audited_solutions::<Vec<u32>>(&AnyTree::new(in_order)), expected);
    }
}

#[test]
fn one_board_of_each_class_is_least() {
    for (n, published) in (1..).zip([1, 0, 0, 1, 2, 1, 6, 12, 46]) {
        let least =
            audited_solutions::<Vec<u32>>(&AnyTree::new(LeastBoards(InOrder::within(n, |_| true))));
        assert_eq!(least.len(), published, "n = {n}");
        assert_eq!(least.first(), plain_boards(n).next().filter(|first| is_least(first)).as_ref());
    }
}

#[test]
fn the_checkers_agree_with_the_definitions() {
    for board in [7, 9, 10].into_iter().flat_map(plain_boards) {
        for rules in ALL_RULES {
            assert_eq!(
                check(&board, rules).is_ok(),
                conflicts(&board, rules) == 0,
                "{board:?} {rules:?}"
            );
        }
    }
}

#[test]
fn the_checkers_name_the_queens() {
    let at = |row, column| Square { row, column };
    assert_eq!(
        check(&[1, 3, 0, 2], Rules::Torus),
        Err(Violation::WrappedAttack(at(1, 3), at(2, 0)))
    );
    assert_eq!(
        check(&[0, 2, 4, 1, 3], Rules::NoThreeInLine),
        Err(Violation::InLine(at(0, 0), at(1, 2), at(2, 4)))
    );
}

#[test]
fn the_formula_solves_every_torus_that_has_a_solution() {
    for n in (1..200).filter(|&n| is_torus_solvable(n)) {
        let board: Vec<_> = (0..n).map(|row| torus_column(n, row)).collect();
        assert_eq!((verify(&board), conflicts(&board, Rules::Torus)), (Ok(()), 0), "n = {n}");
    }
    assert_eq!(torus_column(u32::MAX - 2, u32::MAX - 3), u32::MAX - 4);
}

#[test]
fn moves_are_priced_as_a_recount_would() {
    for (seed, n) in (0..).zip([7, 12, 13, 30]) {
        for rules in ALL_RULES {
            audit_prices(Relocation::new(n, rules), seed, 100, |board| conflicts(board, rules));
        }
    }
}
