//! Every method against brute force, with every option.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::landscape::Flips;
use super::*;
use crate::rng::Rng;
use crate::search::Method::{self, Auto, Backtrack, Dynamic, MeetInTheMiddle, Repair, Textbook};
use crate::search::backtrack::audit::audited_solutions;
use crate::search::repair::audit::audit_prices;
use crate::search::tree::Pruning;
use crate::search::{Search, count};

/// A small instance: narrow or wide, signed or not, with zeros, equal amounts or a common divisor.
fn random_case(seed: u64) -> (Amounts, Wish) {
    let mut rng = Rng::new(seed);
    let (n, range) = (1 + rng.below(11), rng.pick(&[3, 12, 200, 70_000]));
    let shift = rng.pick(&[-1, -1, 0, range / 3, range]) as i128;
    let (unit, noise) = rng.pick(&[(1, 1), (1, 1), (6, 1), (1 << 62, 3), (1 << 105, 1 << 50)]);
    let mut draw =
        || (rng.below(range as usize) as i128 - shift) * unit + rng.below_u64(noise) as i128;
    let values: Vec<i128> = (0..n).map(|_| draw()).collect();
    let planted: i128 = values.iter().filter(|_| rng.below(2) == 0).sum();
    let closest = rng.below(3) == 0;
    let wish = Wish {
        target: planted + rng.pick(&[0, 0, 1, -unit, -planted]),
        tolerance: rng.pick(&[0, 0, 1, 5 * unit as u128, if closest { u128::MAX } else { 0 }]),
        most: rng.pick(&[usize::MAX, usize::MAX, 1, 2, 4]),
        closest,
        fewest: rng.below(3) == 0,
    };
    (Amounts::new(values).unwrap(), wish)
}

fn all_subsets(amounts: &Amounts, most: usize) -> Vec<Subset> {
    let n = amounts.values().len() as u32;
    let subset = |mask: u32| (0..n).filter(|item| mask >> item & 1 == 1).collect::<Subset>();
    (1..1 << n).map(subset).filter(|subset| subset.len() <= most).collect()
}

fn brute_force(amounts: &Amounts, wish: Wish) -> Vec<Subset> {
    let distance = |subset: &Subset| amounts.sum(subset).abs_diff(wish.target);
    let mut subsets = all_subsets(amounts, wish.most);
    subsets.retain(|subset| distance(subset) <= wish.tolerance);
    let rank = |subset: &Subset| {
        (wish.closest.then(|| distance(subset)), wish.fewest.then_some(subset.len()))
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
    let counter = Solver::new(amounts, method, Pruning::EveryNode, search).counter(goal).unwrap();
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
        let (amounts, wish) = random_case(seed);
        let expected = brute_force(&amounts, wish);
        for (method, pruning) in complete_methods(&amounts) {
            let case = format!("seed {seed}, {method}");
            let mut solver = Solver::new(&amounts, method, pruning, &search);
            let optimum = solver.optimise(wish).unwrap();
            assert_eq!(optimum.is_some(), !expected.is_empty(), "{case}");
            assert!(optimum.iter().all(|optimum| expected.contains(&optimum.subset)), "{case}");
            let goal = optimum.map_or(wish.goal(), |optimum| optimum.goal);
            let listed = collect(|sink| assert!(solver.list(goal, sink).is_ok()));
            assert_eq!(sorted(listed), expected, "{case}");
            let by_size = collect(|sink| assert!(solver.list_smallest_first(goal, sink).is_ok()));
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
        let (amounts, wish) = random_case(seed);
        let (goal, mut solver) =
            (wish.goal(), Solver::new(&amounts, Auto, Pruning::EveryNode, &search));
        match &brute_force(&amounts, Wish { closest: false, fewest: false, ..wish })[..] {
            [first, others @ ..] => {
                assert_eq!(solver.is_only(goal, first), Some(others.is_empty()))
            }
            [] => {
                let subsets = all_subsets(&amounts, wish.most);
                let sums = subsets.iter().map(|subset| amounts.sum(subset));
                let below = sums.clone().filter(|&sum| sum < goal.low).max();
                let above = sums.filter(|&sum| sum > goal.high).min();
                assert_eq!(
                    solver.neighbours(goal),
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
        let (amounts, wish) = random_case(seed);
        let goal = wish.goal();
        if brute_force(&amounts, wish).is_empty() {
            continue;
        }
        let mut solver = Solver::new(&amounts, Repair, Pruning::EveryNode, &search);
        let optimum = solver.optimise(wish).unwrap().unwrap();
        assert_eq!(check(amounts.values(), goal, &optimum.subset), Ok(()), "seed {seed}");
        assert!(optimum.stop().is_some() || brute_force(&amounts, wish).contains(&optimum.subset));
    }
    let amounts = Amounts::new((1..40).map(|item| item * item * item - 5000).collect()).unwrap();
    let solver = Solver::new(&amounts, Repair, Pruning::EveryNode, &search);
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
            let mut solver = Solver::new(&amounts, Auto, Pruning::EveryNode, &search);
            (solver.find(goal).unwrap().unwrap(), solver.stats(), solver.answered())
        });
        assert_eq!((check(amounts.values(), goal, &one.0), one.2), (Ok(()), MeetInTheMiddle));
        assert_eq!(one, three);
    }
}
