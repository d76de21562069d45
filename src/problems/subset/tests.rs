//! Every method against brute force, with every option.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::landscape::Flips;
use super::objective::{Neighbours, proved_optimum};
use super::solver::Solver;
use super::*;
use crate::rng::Rng;
use crate::search::Method::{self, Auto, Backtrack, Dynamic, MeetInTheMiddle, Repair, Textbook};
use crate::search::backtrack::audit::audited_solutions;
use crate::search::repair::audit::audit_prices;
use crate::search::tree::Pruning;
use crate::search::{Meter, Outcome, Search, Stop, count};

/// A small instance: narrow or wide, signed or not, with zeros, equal amounts or a common divisor.
fn random_case(seed: u64) -> (Amounts, Request) {
    let mut rng = Rng::new(seed);
    let (n, range) = (1 + rng.below(11), rng.pick(&[3, 12, 200, 70_000]));
    let shift = rng.pick(&[-1, -1, 0, range / 3, range]) as i128;
    let (unit, noise) = rng.pick(&[(1, 1), (1, 1), (6, 1), (1 << 62, 3), (1 << 105, 1 << 50)]);
    let mut draw =
        || (rng.below(range as usize) as i128 - shift) * unit + rng.below_u64(noise) as i128;
    let values: Vec<i128> = (0..n).map(|_| draw()).collect();
    let planted: i128 = values.iter().filter(|_| rng.below(2) == 0).sum();
    let closest = rng.below(3) == 0;
    let request = Request {
        target: planted + rng.pick(&[0, 0, 1, -unit, -planted]),
        tolerance: rng.pick(&[0, 0, 1, 5 * unit as u128, if closest { u128::MAX } else { 0 }]),
        most: rng.pick(&[usize::MAX, usize::MAX, 1, 2, 4]),
        closest,
        fewest: rng.below(3) == 0,
    };
    (Amounts::new(values).unwrap(), request)
}

fn all_subsets(amounts: &Amounts, most: usize) -> Vec<Subset> {
    let n = amounts.values().len() as u32;
    let subset = |mask: u32| (0..n).filter(|item| mask >> item & 1 == 1).collect::<Subset>();
    (1..1 << n).map(subset).filter(|subset| subset.len() <= most).collect()
}

fn brute_force(amounts: &Amounts, request: Request) -> Vec<Subset> {
    let distance = |subset: &Subset| amounts.sum(subset).abs_diff(request.target);
    let mut subsets = all_subsets(amounts, request.most);
    subsets.retain(|subset| distance(subset) <= request.tolerance);
    let rank = |subset: &Subset| {
        (request.closest.then(|| distance(subset)), request.fewest.then_some(subset.len()))
    };
    let best = subsets.iter().map(rank).min();
    subsets.retain(|subset| Some(rank(subset)) == best);
    subsets.sort();
    subsets
}

fn collect(list: impl FnOnce(&mut dyn FnMut(Subset) -> ControlFlow<()>)) -> Vec<Subset> {
    let mut subsets = Vec::new();
    list(&mut |subset| {
        subsets.push(subset);
        ControlFlow::Continue(())
    });
    subsets
}

fn sorted(mut subsets: Vec<Subset>) -> Vec<Subset> {
    subsets.sort();
    subsets
}

fn counted(amounts: &Amounts, goal: Goal, method: Method, search: &Search) -> BigUint {
    let counter = Solver::new(amounts, method, Pruning::EveryNode)
        .counter(goal, &mut Meter::new(search))
        .unwrap();
    count::whole(&*counter, search).solution().unwrap().0
}

fn complete_methods(amounts: &Amounts) -> Vec<(Method, Pruning)> {
    let mut methods =
        [Auto, Backtrack, MeetInTheMiddle].map(|method| (method, Pruning::EveryNode)).to_vec();
    if amounts.values().iter().all(|value| value.abs() < 1 << 20) {
        methods.push((Dynamic, Pruning::EveryNode));
    }
    if amounts.values().iter().all(|&value| value > 0) {
        methods.extend([(Textbook, Pruning::EveryNode), (Textbook, Pruning::LeavesOnly)]);
    }
    methods
}

#[test]
fn complete_methods_find_list_and_count_what_brute_force_does() {
    let search = Search::new().threads(1);
    for seed in 0..1500 {
        let (amounts, request) = random_case(seed);
        let expected = brute_force(&amounts, request);
        for (method, pruning) in complete_methods(&amounts) {
            let case = format!("seed {seed}, {method}");
            let (mut solver, meter) =
                (Solver::new(&amounts, method, pruning), &mut Meter::new(&search));
            let optimum = solver.optimise(request, meter).unwrap();
            assert_eq!(optimum.is_some(), !expected.is_empty(), "{case}");
            assert!(optimum.iter().all(|optimum| expected.contains(&optimum.subset)), "{case}");
            let goal = optimum.map_or(request.goal(), |optimum| optimum.goal);
            let listed = collect(|sink| assert!(solver.list(goal, meter, sink).is_ok()));
            assert_eq!(sorted(listed), expected, "{case}");
            let by_size =
                collect(|sink| assert!(solver.list_smallest_first(goal, meter, sink).is_ok()));
            assert!(by_size.is_sorted_by_key(Vec::len), "{case}");
            assert_eq!(sorted(by_size), expected, "{case}");
            assert_eq!(counted(&amounts, goal, method, &search), expected.len().into(), "{case}");
            if method.is_tree() && seed % 8 == 0 {
                assert_eq!(sorted(audited_solutions(&solver.tree(goal))), expected, "{case}");
            }
        }
    }
}

#[test]
fn uniqueness_and_neighbours_match_brute_force() {
    let search = Search::new().threads(1);
    for seed in 0..600 {
        let (amounts, request) = random_case(seed);
        let (goal, solver) = (request.goal(), Solver::new(&amounts, Auto, Pruning::EveryNode));
        let meter = &mut Meter::new(&search);
        match &brute_force(&amounts, Request { closest: false, fewest: false, ..request })[..] {
            [first, others @ ..] => {
                assert_eq!(solver.is_only(goal, first, meter), Some(others.is_empty()))
            }
            [] => {
                let subsets = all_subsets(&amounts, request.most);
                let sums = subsets.iter().map(|subset| amounts.sum(subset));
                let below = sums.clone().filter(|&sum| sum < goal.low).max();
                let above = sums.filter(|&sum| sum > goal.high).min();
                assert_eq!(
                    solver.neighbours(goal, meter),
                    Some(Neighbours { below, above }),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn repair_finds_what_exists_and_prices_its_moves_right() {
    let search = Search::new().max_steps(20_000);
    for seed in 0..300 {
        let (amounts, request) = random_case(seed);
        let goal = request.goal();
        if brute_force(&amounts, request).is_empty() {
            continue;
        }
        let mut solver = Solver::new(&amounts, Repair, Pruning::EveryNode);
        let optimum = solver.optimise(request, &mut Meter::new(&search)).unwrap().unwrap();
        assert_eq!(check(amounts.values(), goal, &optimum.subset), Ok(()), "seed {seed}");
        assert!(
            optimum.stop().is_some() || brute_force(&amounts, request).contains(&optimum.subset)
        );
    }
    let amounts = Amounts::new((1..40).map(|item| item * item * item - 5000).collect()).unwrap();
    let solver = Solver::new(&amounts, Repair, Pruning::EveryNode);
    let flips = Flips::new(solver.reduce(Goal::near(77_777, 0, 9)));
    audit_prices(flips, 1, 500, |subset| amounts.sum(subset).abs_diff(77_777) as u64);
}

fn planted(seed: u64, n: usize, bits: u32) -> (Amounts, i128) {
    let mut rng = Rng::new(seed);
    let values: Vec<i128> = (0..n).map(|_| i128::from(rng.bits() >> (64 - bits))).collect();
    let target = values.iter().step_by(2).sum();
    (Amounts::new(values).unwrap(), target)
}

#[test]
fn many_slices_and_many_planes_count_right() {
    let search = Search::new().threads(2);
    for (seed, bits, tolerance, most) in
        [(1, 16, 0, 99), (2, 14, 9, 15), (3, 3, 0, 99), (4, 12, 4000, 99)]
    {
        let (amounts, target) = planted(seed, 34, bits);
        let goal = Goal::near(target, tolerance, most);
        let [by_sums, by_halves] =
            [Dynamic, MeetInTheMiddle].map(|method| counted(&amounts, goal, method, &search));
        assert!(by_sums == by_halves && by_sums > BigUint::ZERO, "seed {seed}");
    }
    let binomial = (0..150u32).fold(BigUint::from(1u8), |ways, k| ways * (300 - k) / (k + 1));
    let ones = Amounts::new(vec![1; 300]).unwrap();
    assert_eq!(counted(&ones, Goal::near(150, 0, usize::MAX), Dynamic, &search), binomial);
}

#[test]
fn large_instances_are_solved_alike_on_any_number_of_threads() {
    for (n, bits) in [(38, 64), (300, 36)] {
        let (amounts, target) = planted(5, n, bits);
        let goal = Goal::near(target, 0, usize::MAX);
        let [one, three] = [1, 3].map(|threads| {
            let search = Search::new().threads(threads);
            let (mut solver, meter) =
                (Solver::new(&amounts, Auto, Pruning::EveryNode), &mut Meter::new(&search));
            (solver.find(goal, meter).unwrap().unwrap(), meter.stats, solver.answered)
        });
        assert_eq!((check(amounts.values(), goal, &one.0), one.2), (Ok(()), MeetInTheMiddle));
        assert_eq!(one, three);
    }
}

#[test]
fn the_dynamic_count_obeys_a_budget_of_nodes() {
    let (amounts, target) = planted(1, 30, 8);
    let count = |search: Search| {
        let mut solver = Solver::new(&amounts, Dynamic, Pruning::EveryNode);
        let counter = solver.counter(Goal::near(target, 0, usize::MAX), &mut Meter::new(&search));
        count::whole(&*counter.unwrap(), &search)
    };
    let whole = count(Search::new());
    assert_eq!(count(Search::new().max_nodes(whole.stats.nodes)), whole);
    let short = count(Search::new().max_nodes(whole.stats.nodes - 1));
    assert_eq!(short.outcome, Outcome::Stopped(Stop::Budget));
}

#[test]
fn an_optimum_is_proved_on_the_account_or_not_at_all() {
    let (amounts, target) = planted(2, 20, 10);
    let request = Request { target, tolerance: 0, most: usize::MAX, closest: false, fewest: true };
    let prove = |search: Search| {
        let mut meter = Meter::new(&search);
        (proved_optimum(&amounts, request, &mut meter).map(|_| ()), meter.stats.nodes)
    };
    let (_, nodes) = prove(Search::new());
    assert_eq!(prove(Search::new().max_nodes(nodes + 1)), (Ok(()), nodes));
    assert_eq!(prove(Search::new().max_nodes(nodes / 2)).0, Err(Stop::Budget.into()));
}

#[test]
fn both_tables_sample_uniformly() {
    for seed in 0..150 {
        let (amounts, request) = random_case(seed);
        let (goal, n) = (request.goal(), amounts.values().len() as u32);
        let subsets =
            (0..1u32 << n).map(|set| (0..n).filter(|item| set >> item & 1 == 1).collect());
        let all: Vec<Subset> =
            subsets.filter(|it: &Subset| check(amounts.values(), goal, it).is_ok()).collect();
        for method in [Dynamic, MeetInTheMiddle] {
            let mut solver = Solver::new(&amounts, method, Pruning::EveryNode);
            if !solver.fits(method, goal) || all.len() > 200 {
                continue;
            }
            let (search, mut drawn) = (Search::new().seed(seed).threads(1), Vec::new());
            let answer = solver.sample(
                goal,
                8 * all.len() as u64,
                &mut Meter::new(&search),
                &mut |subset| {
                    drawn.push(subset);
                    ControlFlow::Continue(())
                },
            );
            assert_eq!(answer.unwrap().solution().is_none(), all.is_empty(), "seed {seed}");
            if !all.is_empty() {
                crate::search::ranks::assert_uniform(&all, &drawn);
            }
        }
    }
}
