//! Local search on models that are large enough for its compound moves.

use super::search;
use crate::model::local::landscape::Course;
use crate::model::*;
use crate::search::repair::{Chooser, Landscape};
use crate::{Meter, Method, Rng, Search};

/// Holds each state against a recount, each price against the change that it foretold, and each solution against
/// the checker. It gives the moves made.
pub(super) fn audit_steps(model: &Model, seed: u64, steps: usize) -> usize {
    let (settings, mut moves) = (search(), 0);
    let meter = &mut Meter::new(&settings);
    let (flat, _) = model.enclose(meter).unwrap();
    let Some(root) = flat.root(&settings).unwrap() else { return 0 };
    let course = [Course::Across, Course::Within][seed as usize / 2 % 2];
    let (mut landscape, mut rng) = (flat.landscape(&root, course, &settings), Rng::new(seed));
    let mut best = None;
    for step in 0..steps {
        if step % (steps / 2) == 0 {
            landscape.start(&mut rng, meter).unwrap();
        }
        if landscape.conflicts() == 0 {
            landscape.record();
            best = Some(landscape.solution());
            let stated = flat.layout.projection.assignment(&landscape.solution());
            assert_eq!(model.violation(&stated.values), None, "seed {seed}, step {step}");
        }
        let mut chooser = Chooser::unbanned(&mut rng);
        landscape.candidates(&mut chooser);
        if let Some((chosen, price)) = chooser.chosen() {
            let before = landscape.conflicts() as i64;
            landscape.apply(chosen);
            // A weight that has risen since the move was priced changes its price.
            let has_raised = landscape.impasse(&|_| String::new()).is_some();
            assert!(has_raised || landscape.conflicts() as i64 - before == price, "seed {seed}");
            moves += 1;
        }
        assert!(best.as_ref().is_none_or(|best| landscape.best()[..] == best[..]), "seed {seed}");
        assert_eq!(landscape.evaluator().audit(), Ok(()), "seed {seed}, step {step}");
    }
    moves
}

pub(super) fn draws(count: usize, most: usize, rng: &mut Rng) -> Vec<i64> {
    (0..count).map(|_| 1 + rng.below(most) as i64).collect()
}

pub(super) fn vars(model: &mut Model, count: usize, most: i64) -> Vec<Var> {
    (0..count).map(|_| model.int_var(0..=most)).collect()
}

pub(super) fn tour(n: usize, distance: &mut dyn FnMut(usize, usize) -> i64) -> Model {
    let mut model = Model::new();
    let next = vars(&mut model, n, n as i64 - 1);
    model.circuit(next.clone());
    let leg = |from: usize| {
        Expr::element(Vec::from_iter((0..n).map(|to| distance(from, to))), next[from])
    };
    model.minimize((0..n).map(leg).sum::<Expr>());
    model
}

/// Each job is its machines with their durations.
pub(super) fn job_shop(jobs: &[Vec<(usize, i64)>]) -> Model {
    let (mut model, mut machines) = (Model::new(), vec![Vec::new(); jobs[0].len()]);
    let horizon = jobs.iter().flatten().map(|task| task.1).sum();
    let finish = model.int_var(0..=horizon);
    for job in jobs {
        let starts = [vars(&mut model, job.len(), horizon), vec![finish]].concat();
        for (step, &(machine, duration)) in job.iter().enumerate() {
            model.add((starts[step] + duration).at_most(starts[step + 1]));
            machines[machine].push((starts[step], Var::from(duration)));
        }
    }
    machines.into_iter().for_each(|tasks| model.no_overlap(tasks));
    model.minimize(finish);
    model
}

/// Tasks with a choice of durations, on a horizon that is tallied or, with a large `scale`, is not.
pub(super) fn project(scale: i64, rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let (starts, extras) = (vars(&mut model, 7, 30 * scale), vars(&mut model, 7, 1));
    let demands = draws(7, 3, rng);
    let duration = |task: usize| extras[task] + 2 * scale;
    let tasks = (0..7).map(|own| Task {
        start: starts[own].into(),
        duration: duration(own).into(),
        demand: Expr::from(demands[own]) - extras[own],
    });
    model.cumulative(tasks, 4.into());
    for task in 1..7 {
        let before = rng.below(task);
        model.add((Expr::from(starts[before]) + duration(before)).at_most(starts[task]));
    }
    model.minimize(Expr::maximum((0..7).map(|task| Expr::from(starts[task]) + duration(task))));
    model
}

/// An assignment in 0s and 1s.
pub(super) fn assignment(n: usize, cost: &mut dyn FnMut(usize, usize) -> i64) -> Model {
    let mut model = Model::new();
    let cells = vars(&mut model, n * n, 1);
    for line in 0..n {
        model.linear((0..n).map(|own| (1, cells[n * line + own])), Relation::Equal, 1);
        model.linear((0..n).map(|own| (1, cells[n * own + line])), Relation::Equal, 1);
    }
    let total =
        model.sum(Vec::from_iter((0..n * n).map(|cell| (cost(cell / n, cell % n), cells[cell]))));
    model.minimize(total);
    model
}

/// A word of an automaton as a chain of tables, in which each symbol comes equally often.
fn word(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let (symbols, states) = (vars(&mut model, 12, 2), vars(&mut model, 13, 3));
    let moves = Vec::from_iter((0..12).map(|own| [own / 3, own % 3, rng.below(6) as i64]));
    (0..12).for_each(|own| model.table([states[own], symbols[own], states[own + 1]], &moves));
    model.cardinality(symbols.clone(), (0..3).map(|symbol| (symbol, Var::from(4))));
    model.maximize(Expr::weighted_sum(draws(12, 9, rng).into_iter().zip(symbols)));
    model
}

fn sample(seed: u64) -> Model {
    let rng = &mut Rng::new(seed);
    match seed / 4 % 7 {
        0 => tour(3 + rng.below(20), &mut |_, _| rng.below(50) as i64),
        1 => job_shop(&[(); 4].map(|()| {
            let mut job: Vec<_> = (0..4).zip(draws(4, 9, rng)).collect();
            rng.shuffle(&mut job);
            job
        })),
        2 => project(1, rng),
        3 => project(1_000_000, rng),
        4 => assignment(6, &mut |_, _| rng.below(20) as i64 - 5),
        5 => {
            // One successor follows from another, so no move of the circuit's own is sure to keep it.
            let mut model = tour(8, &mut |_, _| rng.below(50) as i64);
            model.variables[1].is_defined = true;
            model.linear([(1, Var::nth(0)), (1, Var::nth(1))], Relation::Equal, 7);
            model
        }
        _ => word(rng),
    }
}

fn best(model: &Model, search: Search) -> Option<i128> {
    crate::solve(model, &search).unwrap().bounds.map(|bounds| bounds.best)
}

#[test]
fn compound_moves_agree_with_a_recount() {
    let moves: usize = (0..112).map(|seed| audit_steps(&sample(seed), seed, 300)).sum();
    assert!(moves > 3000, "{moves}");
}

/// The least cost that the landscape reaches alone, with no large neighbourhoods.
fn reached(model: &Model, course: Course, steps: u64) -> i64 {
    let settings = search().max_steps(steps);
    let meter = &mut Meter::new(&settings);
    let (flat, _) = model.enclose(meter).unwrap();
    let root = flat.root(&settings).unwrap().unwrap();
    let mut repair = flat.landscape(&root, course, &settings).repair();
    std::iter::from_fn(|| repair.run(u64::MAX, meter).ok().map(|_| repair.landscape.record()))
        .last()
        .unwrap()
}

#[test]
fn places_on_a_line_are_toured_there_and_back() {
    let mut places = Vec::from_iter(0..40);
    Rng::new(1).shuffle(&mut places);
    let model = tour(40, &mut |from, to| i64::abs(places[from] - places[to]));
    assert_eq!(reached(&model, Course::Within, 20_000), 2 * 39);
}

/// Fisher and Thompson's 6 by 6 takes 55.
#[test]
fn a_job_shop_is_reordered_to_its_published_optimum() {
    let machines = [
        [2, 0, 1, 3, 5, 4],
        [1, 2, 4, 5, 0, 3],
        [2, 3, 5, 0, 1, 4],
        [1, 0, 2, 3, 4, 5],
        [2, 1, 4, 5, 0, 3],
        [1, 3, 5, 0, 4, 2],
    ];
    let durations = [
        [1, 3, 6, 7, 3, 6],
        [8, 5, 10, 10, 10, 4],
        [5, 4, 8, 9, 1, 7],
        [5, 5, 5, 3, 8, 9],
        [9, 3, 5, 4, 3, 1],
        [3, 3, 9, 10, 4, 1],
    ];
    let model = job_shop(&Vec::from_iter(
        (0..6).map(|job| machines[job].into_iter().zip(durations[job]).collect()),
    ));
    assert_eq!(reached(&model, Course::Within, 20_000), 55);
}

/// By the rearrangement inequality, the least sum of products pairs the small with the large.
#[test]
fn equalities_on_flags_get_their_swaps() {
    let model = assignment(12, &mut |row, column| (row * column) as i64);
    for course in [Course::Across, Course::Within] {
        assert_eq!(
            reached(&model, course, 20_000),
            (0..12).map(|row| row * (11 - row)).sum::<i64>()
        );
    }
}

#[test]
fn a_wide_domain_takes_one_jump() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.int_var(0..=1_000_000_000_000));
    model.add(
        (x + y).equals(1_234_567_890_123_i64)
            | (z * 3).equals(x + 7) & z.at_least(99_999_999_999_i64),
    );
    model.add((x - y).abs().at_most(5));
    let answer = crate::solve(&model, &search().method(Method::Repair).max_steps(200)).unwrap();
    assert!(answer.solution().is_some());
}

#[test]
fn a_greedy_start_leaves_few_steps_for_a_large_board_with_rules() {
    let (mut model, n) = (Model::new(), 20_000);
    let queens = vars(&mut model, n, n as i64 - 1);
    for slope in [0, 1, -1] {
        model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row));
    }
    (0..100).for_each(|pair| model.add(queens[2 * pair].less_than(queens[2 * pair + 1])));
    let answer = crate::solve(&model, &search().method(Method::Repair).max_steps(2000)).unwrap();
    assert!(answer.solution().is_some());
}

#[test]
fn tasks_on_a_long_horizon_are_refuted_by_their_order() {
    let mut model = Model::new();
    let starts = vars(&mut model, 2, 1_000_000_000);
    model.no_overlap(starts.iter().map(|&start| (start, Var::from(5))));
    model.add((starts[0] - starts[1]).at_most(3) & (starts[1] - starts[0]).at_most(3));
    let answer =
        crate::solve(&model, &search().method(Method::Backtrack).max_nodes(1_000_000)).unwrap();
    assert!(matches!(answer.outcome, crate::Outcome::NoSolution));
}

#[test]
fn every_policy_reaches_a_small_optimum() {
    let (model, plain) = (sample(16), || search().method(Method::Repair).max_steps(3000));
    let optimum = best(&model, search().method(Method::Backtrack));
    for search in [
        plain(),
        plain().noise(0.05),
        plain().tabu(5),
        plain().method(Method::Anneal).max_steps(60_000),
    ] {
        assert_eq!(best(&model, search), optimum);
    }
}
