use super::*;
use crate::problems::queens::lines::Lines;
use crate::problems::queens::{EMPTY, Square, verify, wording};
use crate::rng::Rng;
use crate::search::repair::audit::audit_prices;
use crate::search::repair::{Chooser, Landscape};
use crate::search::{Method, Outcome, Report, Stop};

const STARTS: [Start; 3] = [Start::Greedy, Start::Random, Start::SameColumn];
const PICKS: [Pick; 2] = [Pick::Random, Pick::MostConflicted];

fn solve(n: u32, start: Start, pick: Pick, settings: &Search) -> Report<Vec<u32>> {
    let mut meter = Meter::new(settings);
    let result = search(n, start, pick, &mut meter);
    meter.report(result.map(Some).map_err(|cut| cut.stop))
}

fn attacking_pairs(columns: &[u32]) -> u64 {
    let queens: Vec<Square> =
        (0..).zip(columns).map(|(row, &column)| Square { row, column }).collect();
    let earlier_attackers = |queen: &Square| {
        queens[..queen.row as usize].iter().filter(|other| other.attacks(*queen)).count() as u64
    };
    queens.iter().map(earlier_attackers).sum()
}

#[test]
fn every_price_matches_a_recount() {
    for seed in 0..60 {
        let (start, pick) = (STARTS[seed % 3].clone(), PICKS[seed % 2]);
        let landscape = MinConflicts::new(4 + seed as u32 / 2, start, pick);
        audit_prices(landscape, seed as u64, 100, |columns| attacking_pairs(columns));
    }
}

#[test]
fn restarts_solve_every_size_from_every_start() {
    for n in (4..40).chain([1]) {
        for (start, pick) in STARTS.iter().flat_map(|start| PICKS.map(|pick| (start.clone(), pick)))
        {
            let columns = solve(n, start, pick, &Search::new().seed(n.into())).solution().unwrap();
            assert_eq!((columns.len(), verify(&columns)), (n as usize, Ok(())));
        }
    }
}

#[test]
fn the_mean_number_of_steps_is_the_known_one() {
    for pick in PICKS {
        let steps = |seed| solve(1000, Start::Greedy, pick, &Search::new().seed(seed)).stats.steps;
        let mean = (0..1000).map(steps).sum::<u64>() as f64 / 1000.0;
        assert!((mean - 54.0).abs() < 3.0, "{pick:?}: {mean}");
    }
}

#[test]
fn a_known_trap_holds_for_good() {
    let trap = Start::Board([6, 3, 6, 2, 5, 8, 1, 7].map(|column| column - 1).into());
    let report = solve(8, trap, Pick::Random, &Search::new().max_steps(5000));
    assert_eq!((report.outcome, report.stats.steps), (Outcome::Stopped(Stop::Budget), 5000));
}

#[test]
fn the_greedy_start_leaves_the_known_conflicts() {
    let start =
        |seed| solve(1000, Start::Greedy, Pick::Random, &Search::new().seed(seed).max_steps(0));
    let total: u64 = (0..2000).map(|seed| start(seed).stats.conflicts_at_start.unwrap()).sum();
    assert!((total as f64 / 2000.0 - 4.8).abs() < 0.15, "{total}");
}

#[test]
fn a_ranking_picks_a_most_conflicted_queen_from_any_start() {
    let n = 3 * landscape::MOST_SCANNED as u32;
    let boards: [&dyn Fn(u32) -> u32; 3] = [&|row| row, &|row| row % 3, &|row| row.min(n / 2)];
    let boards = boards.map(|column| Start::Board((0..n).map(column).collect()));
    for (seed, start) in (0..).zip(boards.into_iter().chain([Start::Random, Start::SameColumn])) {
        let (mut landscape, mut rng) =
            (MinConflicts::new(n, start, Pick::MostConflicted), Rng::new(seed));
        landscape.start(&mut rng, &mut Meter::new(&Search::new())).unwrap();
        for step in 0..n {
            let columns = landscape.solution();
            let queens = || (0..).zip(&columns).map(|(row, &column)| Square { row, column });
            let attackers: Vec<_> = queens()
                .map(|queen| queens().filter(|&it| it != queen && it.attacks(queen)).count())
                .collect();
            let row = landscape.pick_queen(&mut rng);
            assert_eq!(
                Some(&attackers[row as usize]),
                attackers.iter().max(),
                "start {seed}, step {step}"
            );
            // Random moves also put queens on the crowded lines.
            let mut chooser = Chooser::unbanned(&mut rng);
            landscape.candidates(&mut chooser);
            let (best, _) = chooser.chosen().unwrap();
            landscape.apply(if step % 3 == 0 {
                Square { row, column: rng.below(5) as u32 }
            } else {
                best
            });
            if landscape.conflicts() == 0 {
                break;
            }
        }
    }
}

#[test]
fn lone_queens_are_found_by_scans_and_within_their_stretches() {
    let (n, mut rng) = (140_000, Rng::new(1));
    let mut columns = solve(n, Start::Greedy, Pick::Random, &Search::new()).solution().unwrap();
    columns.iter_mut().step_by(3).for_each(|column| *column = EMPTY);
    let lines = Lines::new(n as usize, &Search::new()).unwrap();
    let queens = Vec::from_iter(wording::queens(&columns));
    let index = Finder::indexing(&columns, &lines, &mut Meter::new(&Search::new())).unwrap();
    for family in (0..3).cycle().take(300) {
        let queen = rng.pick(&queens);
        let down = rng.below((n - queen.row).min(queen.column + 1).min(n - queen.column) as usize);
        let column = queen.column.wrapping_add_signed([0, -1, 1][family] * down as i32);
        let square = Square { row: queen.row + down as u32, column };
        for finder in [&Finder::default(), &index] {
            assert_eq!(finder.lone_queen(square, family, &columns, &lines), queen.row);
        }
    }
}

#[test]
fn a_large_board_is_solved_from_every_start() {
    for (start, pick) in STARTS.into_iter().zip([Pick::Random, Pick::MostConflicted, Pick::Random])
    {
        let columns = solve(140_000, start, pick, &Search::new()).solution().unwrap();
        assert_eq!(verify(&columns), Ok(()));
    }
}

#[test]
fn annealing_needs_about_the_steps_of_a_good_fixed_temperature() {
    let median = |search: Search| {
        let steps = |seed| solve(300, Start::Greedy, Pick::Random, &search.clone().seed(seed));
        let mut steps = Vec::from_iter((0..41).map(|seed| steps(seed).stats.steps));
        *steps.select_nth_unstable(20).1
    };
    let annealing = Search::new().method(Method::Anneal);
    let fixed = median(annealing.clone().temperature(0.1));
    assert!(median(annealing.clone()) < 2 * fixed);
    assert!(median(annealing.restarts(Restarts::Never)) < 2 * fixed);
}

#[test]
fn every_policy_leaves_the_known_trap() {
    let trap = Start::Board([6, 3, 6, 2, 5, 8, 1, 7].map(|column| column - 1).into());
    let plain = Search::new().max_steps(100_000).restarts(Restarts::Never);
    for varied in [
        plain.clone().noise(0.05),
        plain.clone().tabu(3),
        plain.clone().method(Method::Anneal),
        plain.method(Method::Anneal).temperature(0.3),
    ] {
        for seed in 0..20 {
            let columns =
                solve(8, trap.clone(), Pick::Random, &varied.clone().seed(seed)).solution();
            assert_eq!(verify(&columns.unwrap()), Ok(()));
        }
    }
}
