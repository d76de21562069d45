//! Queens, Latin squares and other pieces.

use super::{Claims, Seen, by, counting, parsed, pruned, solving, watched};
use crate::problems::grid::Grid;
use crate::problems::pieces::{Piece, Placement};
use crate::problems::queens::EMPTY;
use crate::problems::queens::min_conflicts::Start;
use crate::problems::{LatinSquare, Pieces, Queens};
use crate::search::Method::{Anneal, Auto, Backtrack, MinConflicts, Repair, Textbook};
use crate::search::story::Kind;
use crate::search::{Level, Restarts};
use crate::verbs::solutions;

/// Row and column, from 1.
type Point = (i64, i64);

fn points(board: &[u32]) -> Vec<Point> {
    (1..)
        .zip(board)
        .filter(|it| *it.1 != EMPTY)
        .map(|(row, &it)| (row, i64::from(it) + 1))
        .collect()
}

fn attacks(a: Point, b: Point) -> bool {
    a.0 == b.0 || a.1 == b.1 || (a.0 - b.0).abs() == (a.1 - b.1).abs()
}

fn in_line(a: Point, b: Point, c: Point) -> bool {
    a != b && a != c && b != c && (b.0 - a.0) * (c.1 - a.1) == (c.0 - a.0) * (b.1 - a.1)
}

#[test]
fn queens_are_pruned_for_the_reason_given() {
    let mut unpruned = Queens::new(4);
    unpruned.rungs.no_prune = true;
    let problems = [
        (Queens::new(7), Textbook),
        (Queens::new(8), Backtrack),
        (Queens::new(7), Auto),
        (Queens::new(65), Backtrack),
        (Queens::new(6).fundamental(), Auto),
        (Queens::new(7).torus(), Textbook),
        (Queens::new(7).torus(), Backtrack),
        (Queens::new(7).no_three_in_line(), Textbook),
        (Queens::new(8).no_three_in_line(), Backtrack),
        (Queens::new(10).given([(3, 4)]), Backtrack),
        (unpruned, Textbook),
    ];
    let mut claims = Claims::default();
    for (number, (problem, method)) in problems.into_iter().enumerate() {
        let (n, rules) = (i64::from(problem.n), format!("{:?}", problem.rules));
        let wraps =
            |a: Point, b: Point| rules == "Torus" && (a.0 - b.0).abs() + (a.1 - b.1).abs() == n;
        let search = by(method).shuffle(number % 3 == 1 && method != Auto).max_nodes(400);
        let steps: Vec<Seen<Vec<u32>>> = match method {
            Auto => watched(&search, |search| solutions(&problem, search).unwrap().count()),
            _ => counting(&problem, &search),
        };
        for Seen { story, state, .. } in pruned(steps) {
            let (queens, tried) = (points(&state.unwrap()), parsed(&story.action).1);
            assert!(queens.contains(&(tried[0], tried[1])));
            let queen = |row: i64| *queens.iter().find(|it| it.0 == row).unwrap();
            let is_closed = |square| {
                let is_aligned = |a| queens.iter().any(|&b| in_line(a, b, square));
                queens.iter().any(|&it| {
                    attacks(it, square)
                        || wraps(it, square)
                        || (rules == "NoThreeInLine" && is_aligned(it))
                })
            };
            claims.hold(&story.reason, |shape, numbers| {
                let (shape, victim, numbers) = match shape.strip_prefix("the queen in row # is ") {
                    Some(shape) => (shape, queen(numbers[0]), &numbers[1..]),
                    None => (shape, queen(tried[0]), numbers),
                };
                let other = || Some(queen(numbers[0])).filter(|&it| it != victim).unwrap();
                match shape.trim_start_matches("attacked by the queen in row # ") {
                    "along the column" => other().1 == victim.1,
                    "along a diagonal" => other().1 != victim.1 && attacks(other(), victim),
                    "along a diagonal that wraps round" => wraps(other(), victim),
                    "in a straight line with the queens in rows # and #" => {
                        in_line(other(), queen(numbers[1]), victim)
                    }
                    "row # would have no open square left" => {
                        queens.iter().all(|it| it.0 != numbers[0])
                            && (1..=n).all(|it| is_closed((numbers[0], it)))
                    }
                    "column # would have no open square left" => {
                        queens.iter().all(|it| it.1 != numbers[0])
                            && (1..=n).all(|it| is_closed((it, numbers[0])))
                    }
                    "a rotation or a reflection of this solution comes before it" => {
                        (1..8).any(|turn| {
                            let flip = |line: i64, bit: i32| {
                                if turn & bit > 0 { n + 1 - line } else { line }
                            };
                            let image =
                                |&(row, column): &Point| match (flip(row, 1), flip(column, 2)) {
                                    (row, column) if turn < 4 => (row, column),
                                    (row, column) => (column, row),
                                };
                            let mut image: Vec<Point> = queens.iter().map(image).collect();
                            image.sort();
                            image < queens
                        })
                    }
                    _ => false,
                }
            });
        }
    }
    claims.include(&[
        "the column",
        "wraps",
        "straight",
        "row # would",
        "column # would",
        "rotation",
        "row # is",
    ]);
}

#[test]
fn a_move_of_a_queen_is_told_as_it_is_made() {
    let (n, mut claims) = (12, Claims::default());
    let least = by(MinConflicts).restarts(Restarts::Fixed(40));
    for search in
        [least.clone(), least.clone().noise(0.3), least.tabu(5), by(Anneal).temperature(0.7)]
    {
        let steps = solving::<Vec<u32>>(&Queens::new(n).start(Start::SameColumn), &search);
        for [before, after] in steps.array_windows() {
            let ([old, new], story) =
                ([before, after].map(|it| points(it.state.as_ref().unwrap())), &after.story);
            if story.kind == Kind::Started {
                claims.hold(&story.reason, |_, numbers| numbers == [40]);
                continue;
            }
            let said = parsed(&story.action).1;
            let (from, stays) = ((said[0], said[1]), story.action.contains("stays"));
            let conflicts = |column| {
                old.iter().filter(|it| it.0 != from.0 && attacks(**it, (from.0, column))).count()
                    as i64
            };
            let to = if stays { from.1 } else { said[3] };
            let row: Vec<i64> = (1..=n.into()).map(conflicts).collect();
            let ties = row.iter().filter(|&&it| it == conflicts(to)).count() as i64;
            claims.hold(&story.action, |shape, _| {
                old.contains(&from)
                    && said[2] == conflicts(from.1)
                    && (stays || said[4] == conflicts(to))
                    && shape.contains("fewest") == (row.iter().min() == Some(&conflicts(to)))
                    && (!shape.contains("tie") || said.last() == Some(&ties))
            });
            assert!(new.contains(&(from.0, if story.kind == Kind::Moved { to } else { from.1 })));
            let rise = conflicts(to) - conflicts(from.1);
            claims.hold(&story.reason, |shape, numbers| {
                let slope = ["downhill", "sideways", "uphill"][(rise.signum() + 1) as usize];
                let chance = (100.0 * (-rise as f64 / 0.7).exp()).round() as i64;
                shape.starts_with(slope)
                    && (rise == 0 || numbers[0] == rise.abs())
                    && (!shape.contains("chance of") || numbers[1] == chance)
                    && shape.contains("refused") == (story.kind == Kind::Stayed)
                    && shape.contains("tabu") == search.tabu.is_some()
                    && (!shape.ends_with("best move on offer") || story.action.contains("fewest"))
            });
        }
    }
    claims.include(&[
        "tie",
        "noise",
        "tabu",
        "and taken",
        "and refused",
        "always takes",
        "attempt",
    ]);
}

#[test]
fn a_swap_names_both_queens() {
    let mut swaps = 0;
    for (seed, problem) in
        (0..8).flat_map(|seed| [(seed, Queens::new(20)), (seed, Queens::new(20).given([(2, 2)]))])
    {
        for [before, after] in solving::<Vec<u32>>(&problem, &by(Repair).seed(seed)).array_windows()
        {
            let [old, new] = [before, after].map(|it| points(it.state.as_ref().unwrap()));
            if let [a, b, c, d] = parsed(&after.story.action).1[..] {
                assert!(old.iter().any(|&it| it.0 != a && attacks(it, (a, b))));
                assert!(old.contains(&(a, b)) && old.contains(&(c, d)));
                assert!(new.contains(&(a, d)) && new.contains(&(c, b)));
                swaps += 1;
            }
        }
    }
    assert!(swaps > 20);
}

#[test]
fn a_square_is_pruned_for_a_cell_or_a_house_that_has_no_way_left() {
    let mut claims = Claims::default();
    for (order, seed) in [(6, 0), (9, 1), (12, 2), (16, 3), (20, 4)] {
        let search = by(Backtrack).shuffle(true).seed(seed).max_nodes(3000);
        for seen in pruned(counting::<Grid>(&LatinSquare::new(order).reduced(), &search)) {
            let (grid, all) = (seen.state.unwrap(), || 1..=order as i64);
            let at = |row: i64, column: i64| {
                i64::from(grid.cells[(row - 1) as usize * order + column as usize - 1])
            };
            let fits = |row, column, number| {
                at(row, column) == 0
                    && all().all(|it| at(row, it) != number && at(it, column) != number)
            };
            claims.hold(&seen.story.reason, |shape, said| match (shape, said[0], said[1]) {
                ("no number would be left for row #, column #", row, column) => {
                    at(row, column) == 0 && !all().any(|number| fits(row, column, number))
                }
                ("row # would have no place left for #", row, number) => {
                    all().all(|it| at(row, it) != number && !fits(row, it, number))
                }
                ("column # would have no place left for #", column, number) => {
                    all().all(|it| at(it, column) != number && !fits(it, column, number))
                }
                _ => false,
            });
        }
    }
    claims.include(&["no number", "no place"]);
}

#[test]
fn pieces_are_counted_as_the_board_has_them() {
    let point = |square: u32| (i64::from(square / 6) + 1, i64::from(square % 6) + 1);
    let missed = |queens: &Placement| {
        (0..36)
            .filter(|&it| !queens.iter().any(|queen| attacks(point(queen.square), point(it))))
            .count() as i64
    };
    let mut claims = Claims::default();
    let dominating = Pieces::new(6).place(Piece::QUEEN, 3).dominate();
    for seen in pruned(counting::<Placement>(&dominating, &by(Backtrack))) {
        let queens = seen.state.unwrap();
        claims
            .hold(&seen.story.reason, |_, said| said == [3 - queens.len() as i64, missed(&queens)]);
    }
    for [before, after] in solving::<Placement>(&dominating, &by(Repair)).array_windows() {
        let [old, new] = [before, after].map(|it| it.state.as_ref().unwrap());
        assert_eq!(after.level, Level::Conflicts(missed(new) as u64));
        if let [a, b, c, d, gain] = parsed(&after.story.action).1[..] {
            let has = |queens: &Placement, place| queens.iter().any(|it| point(it.square) == place);
            let both = [&old[..], &new[..]].concat();
            claims.hold(&after.story.action, |_, _| {
                has(old, (a, b)) && has(new, (c, d)) && gain == missed(old) - missed(&both)
            });
        }
    }
    let mixed = Pieces::new(6).place(Piece::QUEEN, 4).place(Piece::KNIGHT, 3);
    for seen in pruned(counting::<Placement>(&mixed, &by(Backtrack))) {
        let left = 7 - seen.state.unwrap().len() as i64;
        claims.hold(&seen.story.reason, |_, said| match *said {
            [open, pieces] => open < pieces && pieces <= left,
            _ => said == [left],
        });
    }
    claims.include(&["cannot reach", "to reach", "would be left", "groups"]);
}
