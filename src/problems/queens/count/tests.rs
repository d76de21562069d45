use std::time::Duration;

use super::*;
use crate::problems::queens::construct;
use crate::problems::queens::trees::Narrow;
use crate::rng::Rng;
use crate::search::Outcome;
use crate::search::count::{self, Count, Shard, Tally, Worklist};

/// OEIS A000170, A002562 and A051906, from size 0.
const ALL: [u64; 15] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596];
const FUNDAMENTAL: [u64; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752];
const TOROIDAL: [u64; 18] = [1, 1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140_692];

fn one_thread() -> Search {
    Search::new().threads(1)
}

fn total(counter: &dyn Counter) -> Count {
    count::whole(counter, &one_thread()).solution().unwrap()
}

/// The count, which every set of instructions must reach by the same work.
fn total_on_every_cpu(squares: &Squares) -> Count {
    let run =
        |instructions| count::whole(&ByColour::new(squares.clone(), instructions), &one_thread());
    let portable = run(Instructions::PORTABLE);
    Instructions::available()
        .skip(1)
        .for_each(|instructions| assert_eq!(run(instructions), portable));
    portable.solution().unwrap()
}

fn by_tree(n: u32, allowed: impl Fn(Square) -> bool) -> Count {
    crate::count(&Narrow::within(n, allowed), &one_thread()).unwrap().solution().unwrap()
}

#[test]
fn whole_boards_match_the_published_counts() {
    for (n, published) in ALL.into_iter().enumerate() {
        assert_eq!(total_on_every_cpu(&Squares::whole_board(n)), published.into(), "n = {n}");
    }
}

#[test]
fn boards_with_closed_squares_match_the_generic_engine() {
    let mut rng = Rng::new(5);
    for n in (1..=12).flat_map(|n| [n; 8]) {
        let rarity = 2 + rng.below(12);
        let open: Vec<bool> = (0..n * n).map(|_| rng.below(rarity) > 0).collect();
        let allowed = |square: Square| open[(square.row * n + square.column) as usize];
        assert_eq!(
            total_on_every_cpu(&Squares::within(n, allowed)),
            by_tree(n, allowed),
            "{open:?}"
        );
    }
}

#[test]
fn large_boards_with_most_queens_fixed_match_the_generic_engine() {
    let mut rng = Rng::new(6);
    let mut solutions = 0;
    for n in (13..=LARGEST).chain([31, 32, 32, 32]) {
        let mut board: Vec<_> = (0..n).map(|row| Some(construct::column(n, row))).collect();
        let mut rows: Vec<usize> = (0..n as usize).collect();
        rng.shuffle(&mut rows);
        rows[..13].iter().for_each(|&row| board[row] = None);
        let allowed = |square: Square| {
            board[square.row as usize].is_none_or(|column| column == square.column)
        };
        let counted = total_on_every_cpu(&Squares::within(n, allowed));
        assert_eq!(counted, by_tree(n, allowed), "{board:?}");
        solutions += counted.to_u128().unwrap();
    }
    assert!(solutions > 1000, "the boards are too tight to test much");
}

#[test]
fn fundamental_counts_match_the_published_ones() {
    for (n, published) in (0..).zip(FUNDAMENTAL).skip(2) {
        assert_eq!(total(&fundamental(n, &one_thread()).unwrap()), published.into(), "n = {n}");
    }
}

#[test]
fn the_breakdown_by_symmetry_comes_through_shards() {
    let mut search = one_thread();
    search.units = crate::search::Units::Portable;
    for (n, published) in
        [(5, [1, 0, 1]), (8, [11, 1, 0]), (12, [1765, 18, 4]), (13, [9197, 32, 4])]
    {
        let counter = fundamental(n, &search).unwrap();
        let mut tally = Tally::default();
        for index in 1..=3 {
            tally.absorb(
                count::run(
                    &counter,
                    Worklist::new(counter.units(), Shard { index, of: 3 }),
                    &search,
                    None,
                )
                .tally(),
            );
        }
        let classes: Vec<_> =
            counter.breakdown().iter().map(|(_, formula)| formula.apply(&tally.sums)).collect();
        assert_eq!(classes, published.map(Count::from), "n = {n}");
    }
}

#[test]
fn toroidal_counts_match_the_published_ones() {
    for (n, published) in (0..).zip(TOROIDAL).skip(3).step_by(2) {
        assert_eq!(total(&torus(n, &one_thread()).unwrap()), published.into(), "n = {n}");
    }
}

#[test]
fn threads_change_neither_the_count_nor_the_work() {
    assert_eq!(
        count::whole(&plain(13).unwrap(), &Search::new().threads(3)),
        count::whole(&plain(13).unwrap(), &one_thread())
    );
}

#[test]
fn a_unit_of_the_largest_board_stops_at_a_limit() {
    let limits = [
        (one_thread().max_nodes(100_000), Stop::Budget),
        (one_thread().at_most(Duration::from_millis(20)), Stop::Time),
    ];
    for (search, stop) in limits {
        assert_eq!(count::whole(&plain(LARGEST).unwrap(), &search).outcome, Outcome::Stopped(stop));
    }
}

/// Stored shards and checkpoints depend on what each unit stands for.
#[test]
fn the_tallies_of_units_are_pinned() {
    let tallies = |n| {
        let (counter, search) = (plain(n).unwrap(), one_thread());
        let mut worker = counter.worker();
        let tally = |unit| {
            let mut sums = count::Sums::default();
            worker(unit, &mut crate::search::Meter::new(&search), &mut sums).unwrap();
            (sums.total() > 0u8.into()).then(|| format!("{unit}:{}", sums.total()))
        };
        (0..counter.units()).filter_map(tally).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(tallies(7), "4:16 9:8 15:4 17:4 25:8");
    assert_eq!(tallies(8), "0:10 2:4 4:16 9:18 12:8 14:8 27:16 28:12");
}
