//! Bounds and proofs on plans that are too large for brute force over all values, against other ways to the truth.

use super::proofs::hold_engines;
use super::repair::{assignment, draws, job_shop, project, tour, vars};
use super::search;
use crate::model::*;
use crate::{Method, Outcome, Rng, Search};

fn proved(model: &Model, search: Search) -> Option<i64> {
    let answer = crate::solve(model, &search.max_clauses(20_000)).unwrap();
    assert!(!answer.is_cut());
    answer.bounds.map(|bounds| bounds.best as i64)
}

/// Sums with factors of both signs, around a point that satisfies them.
fn integer_program(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let scale = rng.pick(&[3, 20, 1000, 1_000_000]);
    let xs =
        Vec::from_iter((0..9).map(|_| model.int_var(rng.pick(&[0, 0, -1])..=rng.pick(&[1, 2]))));
    let factors = |rng: &mut Rng| {
        Vec::from_iter(draws(9, scale, rng).into_iter().map(|it| it - scale as i64 / 3))
    };
    let point = draws(9, 2, rng);
    for _ in 0..2 + rng.below(5) {
        let own = factors(rng);
        let sum = own.iter().zip(&point).map(|(factor, value)| factor * (value - 1)).sum();
        let relation =
            rng.pick(&[Relation::AtMost, Relation::AtLeast, Relation::AtLeast, Relation::Equal]);
        model.linear(own.into_iter().zip(xs.clone()), relation, sum);
    }
    let total = model.sum(Vec::from_iter(factors(rng).into_iter().zip(xs)));
    model.minimize(total);
    model
}

/// The tree that counts uses no relaxation, no learning and none of the stronger propagators.
fn hold_against_the_tree(seed: u64) {
    println!("seed {seed}");
    let rng = &mut Rng::new(seed);
    let model = match seed % 6 {
        0 => tour(7, &mut |_, _| rng.below(50) as i64),
        1 => assignment(5, &mut |_, _| rng.below(50) as i64 - 20),
        _ => integer_program(rng),
    };
    let (objective, _) = model.objective.clone().unwrap();
    let all = Model { objective: None, ..model.clone() };
    let solutions: Vec<_> =
        crate::solutions(&all, &search()).unwrap().map(Result::unwrap).collect();
    let least = solutions
        .iter()
        .filter_map(|solution| solution.evaluate(objective.clone()))
        .min()
        .map(|it| it as i64);
    let some = solutions.into_iter().take(300).map(|solution| solution.values);
    hold_engines(&model, &Vec::from_iter(some), least, Rng::new(seed));
    assert_eq!(proved(&model, search().seed(seed)), least);
}

#[test]
fn cuts_and_cores_leave_the_optimum_of_the_tree() {
    (0..150).for_each(hold_against_the_tree);
}

#[test]
#[ignore = "it takes minutes"]
fn cuts_and_cores_hold_in_a_long_campaign() {
    (150..10_000).for_each(hold_against_the_tree);
}

#[test]
fn schedules_have_the_same_optimum_with_and_without_learning() {
    for seed in 0..20 {
        let rng = &mut Rng::new(seed);
        let mut job = |_| {
            let mut machines = [0, 1, 2, 3];
            rng.shuffle(&mut machines);
            Vec::from_iter(machines.into_iter().zip(draws(4, 1000, rng)))
        };
        let jobs = Vec::from_iter((0..4).map(&mut job));
        for model in [job_shop(&jobs), project(1, rng)] {
            let by_tree =
                crate::solve(&model, &search().method(Method::Backtrack).max_nodes(20_000));
            let (by_tree, best) =
                (by_tree.unwrap().bounds.unwrap(), proved(&model, search().method(Method::Sat)));
            assert!((by_tree.bound..=by_tree.best).contains(&best.unwrap().into()), "seed {seed}");
        }
    }
}

#[test]
fn a_knapsack_is_proved_at_the_optimum_of_dynamic_programming() {
    let (rng, mut model, room) = (&mut Rng::new(1), Model::new(), 2000);
    let (weights, worths, taken) =
        (draws(120, 99, rng), draws(120, 99, rng), vars(&mut model, 120, 1));
    let mut best = vec![0; room + 1];
    for (&weight, &worth) in weights.iter().zip(&worths) {
        for own in (weight as usize..=room).rev() {
            best[own] = best[own].max(best[own - weight as usize] + worth);
        }
    }
    model.linear(weights.into_iter().zip(taken.clone()), Relation::AtMost, room as i64);
    model.maximize(Expr::weighted_sum(worths.into_iter().zip(taken)));
    let [one, two] =
        [1, 2].map(|threads| crate::solve(&model, &search().threads(threads)).unwrap());
    assert_eq!(one.stats, two.stats);
    assert_eq!(one.bounds.map(|it| (it.best, it.gap())), Some((best[room].into(), Some(0.0))));
}

#[test]
fn too_few_staff_are_refuted_by_counting() {
    let mut model = Model::new();
    let works = Vec::from_iter((0..30).map(|_| vars(&mut model, 28, 1)));
    works
        .iter()
        .for_each(|days| model.linear(days.iter().map(|&it| (1, it)), Relation::AtMost, 18));
    (0..28)
        .for_each(|day| model.linear(works.iter().map(|it| (1, it[day])), Relation::AtLeast, 20));
    assert_eq!(proved(&model, search()), None);
}

#[test]
fn too_many_guests_are_refuted_without_a_search() {
    for (step, first) in [(2, 0), (1, 1_000_000_000)] {
        let mut model = Model::new();
        let mut guests = vars(&mut model, 50, 300 + 2 * first);
        let rooms = || (0..100).map(|room| first + step * room).map(|room| room..=room);
        guests.extend((0..101).map(|_| model.var_in(rooms())));
        model.all_different(guests);
        let answer =
            crate::solve(&model, &search().max_nodes(1).method(Method::Backtrack)).unwrap();
        assert!(matches!(answer.outcome, Outcome::NoSolution));
    }
}

#[test]
fn one_machine_ends_as_it_does_in_the_order_of_release() {
    let (rng, mut model) = (&mut Rng::new(2), Model::new());
    let mut tasks = Vec::from_iter(draws(120, 30_000, rng).into_iter().zip(draws(120, 600, rng)));
    let starts =
        Vec::from_iter(tasks.iter().map(|&(release, _)| model.int_var(release..=1_000_000)));
    model.no_overlap(starts.iter().zip(&tasks).map(|(&start, task)| (start, task.1.into())));
    model.minimize(Expr::maximum(starts.iter().zip(&tasks).map(|(&start, task)| start + task.1)));
    tasks.sort_unstable();
    let end = tasks.iter().fold(0, |end, &(release, duration)| release.max(end) + duration);
    assert_eq!(proved(&model, search()), Some(end));
}

#[test]
fn a_capacity_is_at_least_the_energy_over_the_horizon() {
    let mut model = Model::new();
    let (starts, capacity) = (vars(&mut model, 41, 90), model.int_var(0..=100));
    let task = |start| Task { start, duration: Var::from(10), demand: Var::from(1) };
    model.cumulative(starts.into_iter().map(task), capacity);
    model.minimize(capacity);
    assert_eq!(proved(&model, search()), Some(5));
}

#[test]
fn more_rectangles_than_get_literals_are_packed_by_every_method() {
    let mut model = Model::new();
    let corners = vars(&mut model, 2 * 110, 40);
    let boxes = corners.chunks(2).map(|it| [it[0], it[1], Var::from(2), Var::from(3)]);
    model.diffn(boxes);
    for method in [Method::Repair, Method::Sat] {
        assert!(crate::solve(&model, &search().method(method)).unwrap().solution().is_some());
    }
}

#[test]
fn learning_does_not_go_round_a_cycle_for_each_value() {
    let mut model = Model::new();
    let xs = vars(&mut model, 4, 1_000_000_000_000);
    for (a, b) in [(0, 1), (1, 2), (2, 3)] {
        model.add(xs[a].less_than(xs[b]));
    }
    model.add(xs[3].at_most(xs[0]) | xs[2].at_most(xs[1]) | xs[3].at_most(xs[1]));
    assert_eq!(proved(&model, search().method(Method::Sat)), None);
}

#[test]
fn gradient_steps_bound_a_cover_that_the_simplex_is_slow_on() {
    // Each of n towns has 12 of n depots, and each depot 12 towns. A twelfth of each depot is the relaxation's best.
    let (rng, mut model, n) = (&mut Rng::new(3), Model::new(), 1800);
    let open = vars(&mut model, n, 1);
    let mut deal = |_| {
        let mut depots = open.clone();
        rng.shuffle(&mut depots);
        depots
    };
    let deals = Vec::from_iter((0..12).map(&mut deal));
    (0..n)
        .for_each(|town| model.linear(deals.iter().map(|it| (1, it[town])), Relation::AtLeast, 1));
    model.minimize(open.into_iter().map(Expr::from).sum::<Expr>());
    let answer = crate::solve(&model, &search().method(Method::Sat).max_clauses(3000)).unwrap();
    assert!(answer.bounds.unwrap().bound >= 147);
}
