//! Starts, changes and alternatives of the built-in problems, against the lists of their solutions.

use std::sync::{Arc, Mutex};

use crate::queens::Start;
use crate::{
    Answer, Coloring, Graph, Hamilton, Method, Piece, Pieces, Problem, Queens, Rng, Search,
    SubsetSum,
};

const METHODS: [Method; 4] = [Method::Auto, Method::Backtrack, Method::Sat, Method::Repair];

fn search() -> Search {
    Search::new().threads(1)
}

fn all<P: Problem>(problem: &P) -> Vec<P::Solution> {
    crate::solutions(problem, &search()).unwrap().map(Result::unwrap).collect()
}

fn pairs(order: u32, odds: usize, rng: &mut Rng) -> Vec<(u32, u32)> {
    let pairs = (0..order * order).map(|it| (it / order, it % order));
    pairs.filter(|(u, v)| u != v && rng.below(odds) == 0).collect()
}

fn differing(old: &[u32], new: impl IntoIterator<Item = u32>) -> u64 {
    old.iter().zip(new).filter(|&(&old, new)| old != new).count() as u64
}

/// `changes` is the test's own count, for each solution.
fn holds_to<P: Problem<Solution: PartialEq>>(
    problem: &P,
    changes: impl Fn(&P::Solution) -> u64,
    seed: u64,
) {
    let (solutions, method) = (all(problem), METHODS[seed as usize % 4]);
    let fewest = solutions.iter().map(&changes).min();
    if fewest.is_some() || method != Method::Repair {
        let answer = crate::solve(problem, &search().method(method)).unwrap();
        assert_eq!(answer.changes, answer.as_ref().solution().map(&changes), "seed {seed}");
        assert_eq!(
            answer.solution().is_some_and(|it| solutions.contains(&it)),
            fewest.is_some(),
            "seed {seed}"
        );
    }
    let search = search().method(METHODS[seed as usize % 3]);
    let answer = crate::solve(problem, &search.clone().fewest_changes()).unwrap();
    assert_eq!(answer.changes, fewest, "seed {seed}");
    assert!(answer.solution().is_none_or(|it| solutions.contains(&it)), "seed {seed}");
    let within = crate::solve(problem, &search.max_changes(2)).unwrap().solution();
    assert_eq!(within.is_some(), fewest.is_some_and(|fewest| fewest <= 2), "seed {seed}");
}

#[test]
fn boards_change_as_little_as_any_solution_does() {
    for seed in 0..120 {
        let mut rng = Rng::new(seed);
        let start = Vec::from_iter((0..7 - seed % 2).map(|_| rng.below(7) as u32));
        let board = Queens::new(7).blocked(pairs(7, 9, &mut rng)).given(pairs(7, 60, &mut rng));
        holds_to(
            &board.start(Start::Board([&start[..], &[u32::MAX]].concat()[..7].into())),
            |it| differing(&start, it.columns()),
            seed,
        );
    }
}

#[test]
fn colourings_change_as_little_as_any_solution_does() {
    for seed in 0..160 {
        let mut rng = Rng::new(seed);
        let (edges, start) =
            (pairs(6, 4, &mut rng), Vec::from_iter((0..6 - seed % 2).map(|_| rng.below(4) as u32)));
        let open = Coloring::new(Graph::from_edges(6, edges).unwrap()).start(start.clone());
        holds_to(&open.clone().colors(3), |it| differing(&start, it.iter().copied()), seed);

        let used = |colours: &[u32]| (0..6).filter(|it| colours.contains(it)).count();
        let ranks = Vec::from_iter(
            start.iter().map(|&own| (0..own).filter(|it| start.contains(it)).count() as u32),
        );
        if seed < 40 {
            let best = all(&open.clone().colors(6))
                .iter()
                .map(|it| (differing(&ranks, it.clone()), used(it) as i128))
                .min();
            let answer = crate::solve(&open, &search().fewest_changes()).unwrap();
            assert_eq!(answer.changes.zip(answer.bounds.map(|it| it.best)), best, "seed {seed}");
        }
        let fewest = crate::solve(&open, &search()).unwrap().solution().unwrap();
        assert!(all(&open).contains(&fewest), "seed {seed}");
    }
}

#[test]
fn routes_change_as_little_as_any_solution_does() {
    for seed in 0..320 {
        let (mut rng, is_directed, is_path) =
            (Rng::new(seed), seed / 4 % 2 == 0, seed / 8 % 2 == 0);
        let edges = pairs(6, if is_directed { 2 } else { 3 }, &mut rng);
        let graph =
            if is_directed { Graph::from_arcs(6, edges) } else { Graph::from_edges(6, edges) };
        let mut start = Vec::from_iter(0..6);
        rng.shuffle(&mut start);
        start.truncate(6 - rng.below(2));
        let steps = |route: &[u32]| {
            let closed = route.iter().chain(route.first().filter(|_| !is_path && route.len() == 6));
            let step =
                |(&u, &v): (&u32, &u32)| if is_directed { (u, v) } else { (u.min(v), u.max(v)) };
            Vec::from_iter(route.iter().zip(closed.skip(1)).map(step))
        };
        let problem = Hamilton::new(graph.unwrap()).start(start.clone());
        let problem = if is_path { problem.path() } else { problem };
        holds_to(
            &problem,
            |it| steps(&start).iter().filter(|step| !steps(it).contains(step)).count() as u64,
            seed,
        );
        for valid in all(&problem).into_iter().take(2) {
            let answer = crate::solve(&problem.clone().start(valid.clone()), &search()).unwrap();
            assert_eq!(answer.solution(), Some(valid), "seed {seed}");
        }
    }
}

#[test]
fn large_solutions_are_mended_and_not_begun_again() {
    let old = crate::solve(&Queens::new(20_000), &search()).unwrap().solution().unwrap().into_vec();
    let blocked = Queens::new(20_000).blocked([0, 500, 7000].map(|row| (row, old[row as usize])));
    let changes =
        crate::solve(&blocked.start(Start::Board(old.into())), &search()).unwrap().changes;
    assert!((Some(3)..Some(40)).contains(&changes), "{changes:?}");

    let (mut rng, order) = (Rng::new(1), 5000);
    let mut edges =
        Vec::from_iter((0..4 * order).map(|_| (rng.below(5000) as u32, rng.below(5000) as u32)));
    edges.retain(|(u, v)| u % 4 != v % 4);
    edges.extend((1..order).map(|it| (it - 1, it)));
    let graph = Graph::from_edges(order, edges.clone()).unwrap();
    let changes = crate::solve(&Hamilton::new(graph).start(0..order), &search()).unwrap().changes;
    assert!((Some(1)..Some(250)).contains(&changes), "{changes:?}");

    edges.extend([(0, 4), (9, 21)]);
    let colouring = Coloring::new(Graph::from_edges(order, edges).unwrap()).colors(4);
    let changes =
        crate::solve(&colouring.start((0..order).map(|it| it % 4)), &search()).unwrap().changes;
    assert!((Some(2)..Some(40)).contains(&changes), "{changes:?}");
}

#[test]
fn alternatives_differ_and_renamed_colours_do_not() {
    let found = crate::alternatives(&Queens::new(200), &search(), 4, 150).unwrap().answers;
    let boards = Vec::from_iter(found.into_iter().map(|it| it.solution().unwrap().into_vec()));
    assert!((0..4).all(|a| (0..a).all(|b| differing(&boards[a], boards[b].clone()) >= 150)));

    let ring =
        |order: u32| Graph::from_edges(order, (0..order).map(|it| (it, (it + 1) % order))).unwrap();
    let count = |problem: Coloring, apart| {
        crate::alternatives(&problem, &search(), 20, apart).unwrap().answers.len()
    };
    // An odd ring has (2^n - 2) / 6 partitions into three classes, and a ring of 4 has 3 into two or three.
    assert_eq!([3, 4, 5].map(|order| count(Coloring::new(ring(order)), 1)), [1, 3, 5]);
    // Three things have five partitions, and only the finest and the coarsest are two moves apart.
    let loose = Coloring::new(Graph::from_edges(3, []).unwrap()).colors(3).start([0, 1, 2]);
    assert_eq!([count(loose.clone(), 1), count(loose, 2)], [5, 2]);
    assert_eq!(
        crate::alternatives(&Hamilton::new(ring(6)).path(), &search(), 9, 1).unwrap().answers.len(),
        6
    );
}

fn heard<P: Problem<Solution: Clone>>(problem: &P) -> Vec<i128> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let ear = heard.clone();
    let listener = move |answer: Answer<P::Solution>| {
        ear.lock().unwrap().push(answer.bounds.unwrap().best);
        false
    };
    let best = crate::solve(problem, &search().on_solution(listener)).unwrap().bounds.unwrap().best;
    let heard = heard.lock().unwrap().clone();
    assert_eq!(heard.last(), Some(&best));
    for &value in &heard {
        let answer = crate::solve(problem, &search().good_enough(value as f64)).unwrap();
        assert_eq!(answer.bounds.unwrap().best, value);
    }
    heard
}

#[test]
fn every_optimisation_tells_its_better_solutions_and_stops_at_any() {
    let graph = Graph::from_edges(45, pairs(45, 4, &mut Rng::new(3))).unwrap();
    let subset = SubsetSum::new((1..40).map(|it| it * it * it), 77_777).unwrap().fewest();
    let pieces = Pieces::new(6).dominate().fewest(Piece::named("queen").unwrap());
    for values in [heard(&Coloring::new(graph)), heard(&subset), heard(&pieces)] {
        assert!(values.len() > 1 && values.is_sorted_by(|a, b| a > b), "{values:?}");
    }
}
