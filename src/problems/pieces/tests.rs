//! Everything here against brute force, with the rules of chess written out a second time.

use std::collections::BTreeSet;

use super::repair::{Opening, Roaming, Spreading};
use super::*;
use crate::rng::Rng;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::count::{self, Count, TreeCounter};
use crate::search::repair::audit::audit_prices;
use crate::search::{Meter, Method, Search};

/// Every offset that leads from one square to another: on a torus, also the long way round.
fn offsets(board: Board, from: u32, to: u32) -> Vec<Vec<i32>> {
    let laps: &[i32] = if board.torus { &[-2, -1, 0, 1, 2] } else { &[0] };
    let mut offsets = vec![Vec::new()];
    for (a, b) in board.coordinates(from).zip(board.coordinates(to)) {
        let change = |lap: &i32| b as i32 - a as i32 + lap * board.n as i32;
        let longer = |start: &Vec<i32>| -> Vec<_> {
            laps.iter().map(|lap| [&start[..], &[change(lap)]].concat()).collect()
        };
        offsets = offsets.iter().flat_map(longer).collect();
    }
    offsets
}

/// In how many ways `attacker` reaches another square.
fn ways(board: Board, attacker: Placed, to: u32, pawns: &[u32]) -> usize {
    let reaches = |offset: &Vec<i32>| {
        let mut sizes: Vec<i32> = offset.iter().map(|x| x.abs()).filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        let far = sizes[sizes.len() - 1];
        let is_between = |&pawn: &u32| {
            let on_the_way = |step| offset.iter().map(|x| x.signum() * step).collect::<Vec<_>>();
            (1..far).any(|step| offsets(board, attacker.square, pawn).contains(&on_the_way(step)))
        };
        let line = sizes[0] == far && far < board.n as i32 && !pawns.iter().any(is_between);
        let (straight, knight) = (sizes.len() == 1, sizes == [1, 2]);
        match attacker.piece.name {
            "queen" => line,
            "rook" => line && straight,
            "bishop" => line && !straight,
            "king" => far == 1,
            "knight" => knight,
            "amazon" => line || knight,
            "dragon" => far == 1 || (line && straight),
            _ => false,
        }
    };
    if attacker.square == to {
        0
    } else {
        offsets(board, attacker.square, to).into_iter().filter(reaches).count()
    }
}

/// The ways to attack a piece for peace, and the missed squares for domination.
fn faults(puzzle: &Puzzle, placement: &Placement) -> u64 {
    let (pawns, others): (Placement, Placement) =
        placement.iter().partition(|placed| placed.piece.is_pawn());
    let pawns: Vec<u32> = pawns.iter().map(|pawn| pawn.square).collect();
    let hits =
        |square| others.iter().map(|&by| ways(puzzle.board, by, square, &pawns)).sum::<usize>();
    let is_missed =
        |&square: &u32| others.iter().all(|placed| placed.square != square) && hits(square) == 0;
    match puzzle.goal {
        Goal::Peace => others.iter().map(|placed| hits(placed.square)).sum::<usize>() as u64,
        Goal::Dominate => (0..puzzle.board.squares()).filter(is_missed).count() as u64,
    }
}

fn every_placement(puzzle: &Puzzle) -> Vec<Placement> {
    let mut placements = vec![Placement::new()];
    for piece in puzzle.army.iter().flat_map(|troop| vec![troop.piece; troop.count as usize]) {
        let extend = |start: &Placement| -> Vec<Placement> {
            let is_next = |&square: &u32| {
                start.iter().all(|placed| {
                    if placed.piece == piece {
                        placed.square < square
                    } else {
                        placed.square != square
                    }
                })
            };
            let longer = |square| [&start[..], &[Placed { piece, square }]].concat();
            (0..puzzle.board.squares()).filter(is_next).map(longer).collect()
        };
        placements = placements.iter().flat_map(extend).collect();
    }
    placements.into_iter().map(in_order).collect()
}

fn random_puzzle(seed: u64) -> Puzzle {
    let mut rng = Rng::new(seed);
    let (n, dimensions, most) = rng.pick(&[
        (1, 2, 2),
        (2, 2, 4),
        (3, 2, 5),
        (3, 2, 4),
        (4, 2, 3),
        (5, 2, 2),
        (2, 3, 3),
        (3, 3, 2),
    ]);
    let board = Board { n, dimensions, torus: dimensions == 2 && rng.below(3) == 0 };
    let goal = rng.pick(&[Goal::Peace, Goal::Peace, Goal::Dominate]);
    let mut pieces: Vec<&Piece> = PIECES[1..].to_vec();
    rng.shuffle(&mut pieces);
    pieces.truncate(1 + rng.below(2));
    pieces.extend((goal == Goal::Peace && rng.below(2) == 0).then_some(&piece::PAWN));
    let mut army: Vec<Troop> = pieces.into_iter().map(|piece| Troop { piece, count: 0 }).collect();
    for _ in 0..most - rng.below(2) {
        let kind = rng.below(army.len());
        army[kind].count += 1;
    }
    Puzzle::new(board, goal, army)
}

fn as_set(placements: &[Placement]) -> BTreeSet<Vec<(char, u32)>> {
    let key = |placement: &Placement| {
        placement.iter().map(|placed| (placed.piece.letter, placed.square)).collect()
    };
    placements.iter().map(key).collect()
}

fn is_valid(puzzle: &Puzzle, placement: &Placement) -> bool {
    check(puzzle, placement, &Search::new()).unwrap().is_none()
}

#[test]
fn trees_checker_bounds_and_formulas_agree_with_brute_force() {
    let search = Search::new().threads(1);
    for puzzle in (0..250).map(random_puzzle) {
        let mut solutions = every_placement(&puzzle);
        solutions.retain(|placement| {
            let holds = faults(&puzzle, placement) == 0;
            assert_eq!(
                check(&puzzle, placement, &search).unwrap().is_none(),
                holds,
                "{puzzle:?} {placement:?}"
            );
            holds
        });
        let found = audited_solutions(&tree(&puzzle, &search).unwrap());
        assert_eq!(
            (found.len(), as_set(&found)),
            (solutions.len(), as_set(&solutions)),
            "{puzzle:?}"
        );
        if let (tree, Some(formula)) = symmetric_tree(&puzzle, &search).unwrap() {
            let counter = TreeCounter::new(tree, "", &search).unwrap().with_formula(formula);
            let counted = count::whole(&counter, &search).solution();
            assert_eq!(counted, Some(Count::from(solutions.len() as u64)), "{puzzle:?}");
        }
        assert!(
            construct(&puzzle, &search).unwrap().is_none_or(|built| solutions.contains(&built)),
            "{puzzle:?}"
        );
        let decided =
            decide(&puzzle, Method::Auto, &[], &mut Meter::new(&search)).unwrap().solution;
        assert!(decided.map_or(solutions.is_empty(), |one| solutions.contains(&one)), "{puzzle:?}");
    }
}

#[test]
fn prices_agree_with_a_recount() {
    for seed in 0..200 {
        let mut puzzle = random_puzzle(seed);
        puzzle.board.n += 2;
        let recount = |placement: &Placement| faults(&puzzle, placement);
        let crowded = Puzzle {
            army: puzzle
                .army
                .iter()
                .map(|&troop| Troop { count: 2 * troop.count, ..troop })
                .collect(),
            ..puzzle.clone()
        };
        match puzzle.goal {
            Goal::Peace => audit_prices(
                Spreading::new(Opening::new(&crowded, &[]), &Search::new()),
                seed,
                30,
                recount,
            ),
            Goal::Dominate => {
                let attacks = squares::Attacks::<2>::new(&puzzle, &Search::new()).unwrap();
                audit_prices(Roaming::new(Opening::new(&puzzle, &[]), attacks), seed, 10, recount)
            }
        }
    }
}

fn lone(board: Board, goal: Goal, piece: &'static Piece) -> Puzzle {
    Puzzle::new(board, goal, vec![Troop { piece, count: 0 }])
}

/// The trees obey the theorems, so this search knows none. It gives the size of a largest peaceful set.
fn most_peaceful(attacks: &[u64], open: u64) -> u32 {
    let Some(square) = (open != 0).then(|| open.trailing_zeros() as usize) else { return 0 };
    let rest = open & (open - 1);
    let taking = 1 + most_peaceful(attacks, rest & !attacks[square]);
    if rest & attacks[square] == 0 { taking } else { taking.max(most_peaceful(attacks, rest)) }
}

/// Whether `pieces` more can reach all of `missed`.
fn can_dominate(attacks: &[u64], missed: u64, pieces: u32) -> bool {
    let helps = |reached: &&u64| *reached >> missed.trailing_zeros() & 1 == 1;
    missed == 0
        || (pieces > 0
            && attacks
                .iter()
                .filter(helps)
                .any(|reached| can_dominate(attacks, missed & !reached, pieces - 1)))
}

#[test]
fn optima_agree_with_a_plain_search() {
    let search = Search::new().threads(1);
    for (n, dimensions) in [(1, 2), (2, 2), (3, 2), (4, 2), (5, 2), (6, 2), (2, 3), (3, 3), (2, 4)]
    {
        for (&piece, torus) in PIECES[1..].iter().flat_map(|piece| [(piece, false), (piece, true)])
        {
            let board = Board { n, dimensions, torus };
            let reach = reach::Reach::new(board, piece);
            let row = |square| {
                let mut row = 1u64 << square;
                reach.attack(square, |_| false, |to| row |= 1 << to);
                row
            };
            let (attacks, all) =
                ((0..board.squares()).map(row).collect::<Vec<_>>(), (1 << board.squares()) - 1);
            let fewest = (0..).find(|&pieces| can_dominate(&attacks, all, pieces)).unwrap();
            for (goal, best) in
                [(Goal::Peace, most_peaceful(&attacks, all)), (Goal::Dominate, fewest)]
            {
                for method in [Method::Auto, Method::Backtrack] {
                    let puzzle = lone(board, goal, piece);
                    let optimum = optimise(&puzzle, piece, method, &mut Meter::new(&search));
                    let (placement, bounds) = optimum.unwrap().solution.unwrap();
                    assert_eq!((bounds.best(), bounds.bound()), (best, best), "{puzzle:?}");
                    assert!(is_valid(&puzzle.with(piece, best), &placement), "{puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn formulas_hold_on_every_board() {
    let shapes = (1..=26).map(|n| (n, 2)).chain((1..=13).map(|n| (n, 3))).chain([(5, 4), (17, 4)]);
    for ((n, dimensions), torus) in shapes.flat_map(|shape| [(shape, false), (shape, true)]) {
        for (&piece, goal) in
            PIECES[1..].iter().flat_map(|piece| [(piece, Goal::Peace), (piece, Goal::Dominate)])
        {
            let puzzle = lone(Board { n, dimensions, torus }, goal, piece);
            if let Some(built) = construct_best(&puzzle, piece, &Search::new()).unwrap() {
                let puzzle = puzzle.with(piece, built.len() as u32);
                assert!(is_valid(&puzzle, &built) && refutation(&puzzle).is_none(), "{puzzle:?}");
            }
        }
    }
}

// OEIS A068940.
#[test]
fn the_cube_formula_gives_the_published_maxima_from_8_to_13() {
    let queen = &piece::QUEEN;
    let cube = |n| lone(Board { n, dimensions: 3, torus: false }, Goal::Peace, queen);
    let sizes = [8, 9, 10, 11, 12, 13]
        .map(|n| construct_best(&cube(n), queen, &Search::new()).unwrap().unwrap().len());
    assert_eq!(sizes, [48, 67, 91, 121, 133, 169]);
}

#[test]
fn large_tables_and_patterns_are_not_built_past_the_time_limit() {
    let late = Search::new().at_most(std::time::Duration::ZERO);
    let rooks = |n, dimensions, goal| {
        let army = vec![Troop { piece: Piece::ROOK, count: 0 }];
        Puzzle::new(Board { n, dimensions, torus: false }, goal, army)
    };
    assert!(construct_best(&rooks(1024, 3, Goal::Peace), Piece::ROOK, &late).is_err());
    for goal in [Goal::Peace, Goal::Dominate] {
        assert!(tree(&rooks(4, 6, goal), &late).is_err());
    }
    assert!(repair::contender(&rooks(4, 6, Goal::Dominate), &[], &late).is_err());
}
