use std::collections::HashMap;

use super::swaps::Swaps;
use super::*;
use crate::problems::queens::trees::{Rungs, Textbook};
use crate::problems::queens::{Square, verify};
use crate::rng::Rng;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::repair::audit::audit_prices;
use crate::search::{Meter, Method, Search};

fn instance(n: u32, seed: u64) -> Constraints {
    let mut rng = Rng::new(seed);
    let given = random::given(n, rng.below(n as usize / 3 + 1), &mut rng).unwrap();
    let blocked = random::blocked(n, &given, rng.below_u64((n * n / 4 + 1).into()), &mut rng);
    let excluded = [Diagonal::Rising, Diagonal::Falling]
        .map(|kind| kind(rng.below(2 * n as usize - 1) as u32));
    Constraints::new(n, given, blocked, excluded[..rng.below(3)].to_vec())
}

#[test]
fn every_method_agrees_with_sifting_all_boards() {
    let search = Search::new().threads(1);
    let (mut solvable, mut unsolvable) = (0, 0);
    for n in 1..=9 {
        let boards: Vec<_> = crate::solutions(&Textbook::new(n, Rungs::default()), &search)
            .unwrap()
            .map(Result::unwrap)
            .collect();
        for constraints in (0..30).map(|seed| instance(n, seed)) {
            let mut expected = boards.clone();
            expected.retain(|board| constraints.check(|row| board[row as usize]).is_ok());
            let Ok(remainder) = Remainder::new(&constraints) else {
                assert!(expected.is_empty(), "{constraints:?}");
                continue;
            };
            let mut found: Vec<Vec<u32>> = audited_solutions(&remainder.tree(&search).unwrap());
            found.sort();
            assert_eq!(found, expected, "{constraints:?}");
            let dead_line = remainder.dead_line(&mut Meter::new(&search)).unwrap();
            assert!(dead_line.is_none() || expected.is_empty(), "{constraints:?}");
            let local = (!expected.is_empty()).then_some(Method::Repair);
            for method in [Method::Auto, Method::Sat].into_iter().chain(local) {
                let verdict = remainder.solve(None, method, &mut Meter::new(&search)).unwrap();
                let agrees =
                    verdict.solution.map_or(expected.is_empty(), |b| expected.contains(&b));
                assert!(agrees, "{method}: {constraints:?}");
            }
            *(if expected.is_empty() { &mut unsolvable } else { &mut solvable }) += 1;
        }
    }
    assert!(solvable > 50 && unsolvable > 50);
}

#[test]
fn long_lines_hold_one_queen_under_clause_learning() {
    let constraints = Constraints::new(40, vec![], vec![], vec![]);
    let search = Search::new();
    let verdict =
        Remainder::new(&constraints).unwrap().solve(None, Method::Sat, &mut Meter::new(&search));
    assert_eq!(verify(&verdict.unwrap().solution.unwrap()), Ok(()));
}

#[test]
fn every_swap_is_priced_as_a_recount_would() {
    for (n, seed) in [5, 8, 30, 400].into_iter().flat_map(|n| (0..12).map(move |seed| (n, seed))) {
        let constraints = instance(n, seed);
        let Ok(remainder) = Remainder::new(&constraints) else { continue };
        let recount = |board: &Vec<u32>| {
            let queens = (0..).zip(board).map(|(row, &column)| Square { row, column });
            let lines = queens.clone().flat_map(|queen| Diagonal::through(queen, n));
            let mut crowds = HashMap::new();
            for line in lines.chain(constraints.excluded().iter().copied()) {
                *crowds.entry(line.index(n)).or_insert(0) += 1;
            }
            let blocked = queens.filter(|queen| constraints.blocked().binary_search(queen).is_ok());
            crowds.values().map(|crowd| crowd - 1).sum::<u64>() + blocked.count() as u64
        };
        audit_prices(Swaps::new(&remainder), seed, 60, recount);
    }
}

#[test]
fn obstacles_are_named() {
    let squares =
        |list: &[(u32, u32)]| list.iter().map(|&(row, column)| Square { row, column }).collect();
    let obstacle = |given, blocked| {
        let constraints = Constraints::new(4, squares(given), squares(blocked), vec![]);
        let dead_line =
            |left: Remainder<'_>| left.dead_line(&mut Meter::new(&Search::new())).unwrap();
        Remainder::new(&constraints).map_or_else(Some, dead_line).unwrap().to_string()
    };
    assert!(
        obstacle(&[(3, 3), (1, 1)], &[]).ends_with("column 2 and row 4, column 4 share a diagonal")
    );
    assert!(obstacle(&[(0, 0), (0, 2)], &[]).ends_with("share a row"));
    assert!(obstacle(&[(0, 1)], &[(0, 1)]).ends_with("stands on a blocked square"));
    assert!(obstacle(&[(0, 1)], &[(1, 3)]).starts_with("every square of row 2"));
    assert!(
        obstacle(&[], &[(0, 2), (1, 2), (2, 2), (3, 2)]).starts_with("every square of column 3")
    );
}

#[test]
fn random_instances_have_what_was_asked_for() {
    let mut rng = Rng::new(1);
    let given = random::given(12, 9, &mut rng).unwrap();
    let blocked = random::blocked(12, &given, 135, &mut rng);
    let constraints = Constraints::new(12, given, blocked, vec![]);
    assert_eq!((constraints.given().len(), constraints.blocked().len()), (9, 135));
    assert!(constraints.blocked().iter().all(|square| square.row < 12));
    assert!(Remainder::new(&constraints).is_ok());
    assert_eq!(random::given(3, 3, &mut rng), Err(2));
}
