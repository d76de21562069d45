use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::check::{Violation, check};
use super::count::SweepCounter;
use super::order::Order;
use super::sweep::Sweep;
use super::textbook::Textbook;
use super::*;
use crate::problems::names::Names;
use crate::rng::Rng;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::portfolio::Turn;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Meter, Method, Outcome, Search, Stop};

fn search() -> Search {
    Search::new().threads(1)
}

fn names() -> Arc<Names> {
    Names::from_one(0).into()
}

fn textbook(
    Question { graph, fixed, arcs, shape }: Question<'_>,
    no_prune: bool,
) -> AnyTree<Route> {
    let named = Graph {
        graph: graph.clone().into(),
        names: names(),
        fixed: fixed.into(),
        arcs: arcs.map(Arc::from),
    };
    let pruning = if no_prune { Pruning::LeavesOnly } else { Pruning::EveryNode };
    AnyTree::new(Textbook::new(named, shape, pruning))
}

fn circuit(graph: &Adjacency) -> Question<'_> {
    Question { graph, fixed: &[], shape: Shape::Circuit, arcs: None }
}

fn graph_where(order: u32, joins: impl Fn(u32, u32) -> bool) -> Adjacency {
    let pairs = (0..order).flat_map(|u| (0..order).map(move |v| (u, v)));
    Adjacency::new(order as usize, &pairs.filter(|&(u, v)| joins(u, v)).collect::<Vec<_>>())
}

/// The squares of a board, joined by a move such as a knight's (1, 2).
fn moves(height: u32, width: u32, step: (u32, u32)) -> Adjacency {
    graph_where(height * width, |u, v| {
        let gaps = ((u / width).abs_diff(v / width), (u % width).abs_diff(v % width));
        gaps == step || gaps == (step.1, step.0)
    })
}

fn generalised_petersen(n: u32) -> Adjacency {
    let edges = (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n)]);
    Adjacency::new(2 * n as usize, &edges.collect::<Vec<_>>())
}

/// Isaacs's snark of `n` claws, for odd `n`.
fn flower(n: u32) -> Adjacency {
    let claws = (0..n).flat_map(|i| [1, 2, 3].map(|arm| (i, arm * n + i)));
    let small = (0..n).map(|i| (n + i, n + (i + 1) % n));
    let large = (0..2 * n).map(|i| (2 * n + i, 2 * n + (i + 1) % (2 * n)));
    Adjacency::new(4 * n as usize, &claws.chain(small).chain(large).collect::<Vec<_>>())
}

fn kernel(question: Question<'_>) -> Arc<Kernel> {
    let Ok(Reduced::Open(kernel)) = reduce(question, &search()) else { panic!("it was settled") };
    kernel
}

fn solved(kernel: &Kernel, method: Method, search: &Search) -> Outcome<Route> {
    let verdict = solve::solve(kernel, method, &mut Meter::new(search));
    Outcome::of(verdict.map(|verdict| verdict.solution))
}

fn swept(kernel: Arc<Kernel>) -> String {
    let counter = SweepCounter::new(&kernel, &search()).unwrap().unwrap();
    crate::search::count::whole(&counter, &search()).solution().unwrap().to_string()
}

/// Every solution in its one spelling, in ascending order.
fn brute_force(question: Question<'_>, route: &mut Route, found: &mut Vec<Route>) {
    let is_canonical = match question.shape {
        Shape::Circuit => route.first() == Some(&0) && route.get(1) < route.last(),
        Shape::Path => route.first() <= route.last(),
    };
    if route.len() == question.graph.order() && is_canonical && check(question, route).is_ok() {
        found.push(route.clone());
    }
    for next in question.graph.vertices() {
        if !route.contains(&next)
            && route.last().is_none_or(|&it| question.graph.are_adjacent(it, next))
        {
            route.push(next);
            brute_force(question, route, found);
            route.pop();
        }
    }
}

fn sorted(tree: &AnyTree<Route>) -> Vec<Route> {
    let mut solutions = audited_solutions(tree);
    solutions.sort();
    solutions
}

/// Holds each method for one solution against all the solutions.
fn assert_solvers_agree(kernel: &Arc<Kernel>, truth: &[Route], seed: u64) {
    let search = search().seed(seed);
    let is_right = |outcome: Outcome<Route>| match outcome {
        Outcome::Solved(route) => truth.contains(&route),
        other => other == Outcome::NoSolution && truth.is_empty(),
    };
    assert!(is_right(solved(kernel, Method::Sat, &search)), "sat, case {seed}");
    assert!(is_right(solved(kernel, Method::Auto, &search)), "auto, case {seed}");
    let steps = if truth.is_empty() { 500 } else { 1_000_000 };
    let repaired = solved(kernel, Method::Repair, &search.clone().max_steps(steps)).solution();
    assert!(repaired.map_or(truth.is_empty(), |it| truth.contains(&it)), "repair, case {seed}");
    let meter = &mut Meter::new(&search);
    let order = Order::best_of(1, &kernel.piece.network, &mut Rng::new(seed), meter).unwrap();
    match Sweep::new(kernel.piece.clone(), order, meter).unwrap().turn(u64::MAX, meter).unwrap() {
        Turn::Solved(steps) => assert!(truth.contains(&kernel.route(steps)), "sweep, case {seed}"),
        _ => assert!(truth.is_empty(), "sweep, case {seed}"),
    }
    assert_eq!(swept(kernel.clone()), truth.len().to_string(), "count, case {seed}");
}

#[test]
fn every_method_agrees_with_brute_force() {
    for case in 0..1200 {
        let rng = &mut Rng::new(case);
        let order = rng.below(11);
        let size = (order + rng.below(order + 4))
            .saturating_sub(1)
            .min(order * order.saturating_sub(1) / 2);
        let graph = Adjacency::random(order, size, rng);
        let fixed: Vec<_> = graph.edges().filter(|_| case % 3 == 0 && rng.below(7) == 0).collect();
        let question = Question {
            arcs: None,
            graph: &graph,
            fixed: &fixed,
            shape: rng.pick(&[Shape::Circuit, Shape::Path]),
        };
        let mut truth = Vec::new();
        brute_force(question, &mut Vec::new(), &mut truth);
        let reduced = reduce(question, &search()).unwrap();
        if let Reduced::Open(kernel) = &reduced {
            assert_solvers_agree(kernel, &truth, case);
        }
        assert_eq!(
            sorted(&tree::best(reduced, &names(), &search()).unwrap()),
            truth,
            "case {case}"
        );
        if order < 9 {
            let tree = textbook(question, order < 6 && case % 2 == 0);
            assert_eq!(sorted(&tree), truth, "textbook, case {case}");
        }
    }
}

#[test]
fn the_complete_methods_agree_on_larger_graphs() {
    for case in 0..300 {
        let rng = &mut Rng::new(case);
        // Two hubs make the formula count their edges, and a few vertices of degree 2 make partners.
        let sparse = Adjacency::random(16, 22, rng);
        let graph =
            graph_where(16, |u, v| sparse.are_adjacent(u, v) || (u < 2 && (u + v) % 2 == 0));
        if let Reduced::Open(kernel) = reduce(circuit(&graph), &search()).unwrap() {
            let tree = tree::best(Reduced::Open(kernel.clone()), &names(), &search()).unwrap();
            assert_solvers_agree(&kernel, &sorted(&tree), case);
        }
    }
}

#[test]
fn graphs_that_split_at_pairs_of_edges_keep_their_circuits() {
    let mut splits = 0;
    for case in 0..400 {
        let rng = &mut Rng::new(case);
        let (mut order, mut edges) = (0, Vec::<(Vertex, Vertex)>::new());
        for _ in 0..2 + rng.below(3) {
            let part = Adjacency::random(5, 8 + rng.below(2), rng);
            let earlier = edges.len();
            edges.extend(part.edges().map(|(u, v)| (order + u, order + v)));
            if earlier > 0 {
                // Crossing an old edge with a new one hangs the part on those two edges.
                let (old, new) = (rng.below(earlier), earlier + rng.below(part.size()));
                (edges[old].1, edges[new].1) = (edges[new].1, edges[old].1);
            }
            order += 5;
        }
        let graph = Adjacency::new(order as usize, &edges);
        if let Reduced::Open(kernel) = reduce(circuit(&graph), &search()).unwrap() {
            let parts = split::split(&kernel.piece, &search()).unwrap();
            splits += usize::from(parts.is_some_and(|parts| parts.pieces.len() > 1));
            let tree = tree::best(Reduced::Open(kernel.clone()), &names(), &search()).unwrap();
            assert_solvers_agree(&kernel, &sorted(&tree), case);
        }
    }
    assert!(splits > 100, "{splits}");
}

#[test]
fn the_textbook_tree_matches_the_books() {
    let complete = |order| graph_where(order, |_, _| true);
    for (graph, no_prune, counts) in [
        (complete(4), false, (3, 31, 16)),
        (complete(4), true, (3, 40, 19)),
        (complete(5), false, (12, 165, 65)),
        (generalised_petersen(5), false, (0, 2251, 250)),
    ] {
        let mut solutions = 0;
        let tree = textbook(circuit(&graph), no_prune);
        let report = tree.list(&search(), &mut |_| {
            solutions += 1;
            ControlFlow::Continue(())
        });
        assert_eq!((solutions, report.stats.checked, report.stats.nodes), counts);
    }
}

// Grids (OEIS A003763), knight's tours and the dodecahedron.
#[test]
fn counts_match_the_published_ones() {
    for (graph, circuits) in [
        (moves(6, 6, (0, 1)), "1072"),
        (moves(10, 10, (0, 1)), "467260456608"),
        (moves(6, 6, (1, 2)), "9862"),
        (moves(5, 6, (1, 2)), "8"),
        (generalised_petersen(10), "30"),
    ] {
        assert_eq!(swept(kernel(circuit(&graph))), circuits);
    }
    // A grid of 3 rows and 2k columns has 2^(k - 1) circuits.
    assert_eq!(
        swept(kernel(circuit(&moves(3, 400, (0, 1))))),
        (BigUint::from(1u8) << 199u8).to_string()
    );
}

#[test]
fn long_thin_graphs_without_a_circuit_are_refuted() {
    for graph in [flower(101), generalised_petersen(6 * 30 + 5), moves(4, 12, (1, 2))] {
        let search = search().max_nodes(1_000_000);
        assert_eq!(solved(&kernel(circuit(&graph)), Method::Auto, &search), Outcome::NoSolution);
    }
}

#[test]
fn the_budget_of_rotation_leaves_the_complete_methods_running() {
    let (petersen, search) = (kernel(circuit(&generalised_petersen(5))), search().max_steps(100));
    assert_eq!(solved(&petersen, Method::Auto, &search), Outcome::NoSolution);
    assert_eq!(solved(&petersen, Method::Repair, &search), Outcome::Stopped(Stop::Budget));
}

#[test]
fn obstacles_are_named() {
    let bow_tie = Adjacency::new(5, &[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)]);
    let net = Adjacency::new(6, &[(0, 1), (1, 2), (2, 0), (0, 3), (1, 4), (2, 5)]);
    for (graph, shape, expected) in [
        (graph_where(2, |_, _| true), Shape::Circuit, Obstacle::TooFewVertices),
        (net.clone(), Shape::Circuit, Obstacle::LowDegree(3)),
        (net, Shape::Path, Obstacle::DeadEnds(3)),
        (graph_where(6, |u, v| u / 3 == v / 3), Shape::Path, Obstacle::Disconnected(0, 3)),
        (bow_tie, Shape::Circuit, Obstacle::CutVertex(2)),
        (moves(5, 5, (0, 1)), Shape::Circuit, Obstacle::UnequalSides(13, 12)),
    ] {
        let found = obstacle::find(Question { shape, ..circuit(&graph) }, &search());
        assert_eq!(found, Ok(Some(expected)));
    }
}

#[test]
fn a_graph_that_is_nearly_bipartite_is_refuted_without_search() {
    let graph = graph_where(41, |u, v| (u < 20 && v >= 20) || (u, v) == (0, 1));
    assert!(matches!(
        reduce(circuit(&graph), &search()),
        Ok(Reduced::Impossible(Obstacle::Crowded))
    ));
}

#[test]
fn the_checker_names_the_first_violation() {
    let graph = Adjacency::new(4, &[(0, 1), (1, 2), (2, 3), (0, 3), (0, 2)]);
    let verdict = |fixed, route| check(Question { fixed, ..circuit(&graph) }, route);
    assert_eq!(verdict(&[(0, 1)], &[1, 2, 3, 0]), Ok(()));
    assert_eq!(verdict(&[], &[0, 1, 0, 3]), Err(Violation::Repeated(0)));
    assert_eq!(verdict(&[], &[0, 1, 2]), Err(Violation::Missed(3)));
    assert_eq!(verdict(&[], &[1, 0, 2, 3]), Err(Violation::NoEdge(3, 1)));
    assert_eq!(verdict(&[(0, 2)], &[0, 1, 2, 3]), Err(Violation::FixedEdgeUnused(0, 2)));
}

/// The directed routes, by trying every order of the vertices.
fn directed_routes(order: u32, arcs: &[(u32, u32)], shape: Shape) -> Vec<Route> {
    let mut routes: Vec<Route> =
        (0..if shape == Shape::Path { order } else { 1 }).map(|first| vec![first]).collect();
    for _ in 1..order {
        let onward = |route: &Route| {
            let open =
                arcs.iter().filter(|(from, to)| route.last() == Some(from) && !route.contains(to));
            open.map(|&(_, to)| [&route[..], &[to]].concat()).collect::<Vec<_>>()
        };
        routes = routes.iter().flat_map(onward).collect();
    }
    routes.retain(|route| shape == Shape::Path || arcs.contains(&(route[route.len() - 1], 0)));
    routes.sort();
    routes
}

#[test]
fn directed_routes_agree_with_brute_force_by_every_method() {
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let (order, density) = (1 + rng.below(7) as u32, 3 + rng.below(6));
        let pairs = (0..order).flat_map(|u| (0..order).map(move |v| (u, v)));
        let arcs: Vec<_> = pairs.filter(|(u, v)| u != v && rng.below(10) < density).collect();
        let shape = rng.pick(&[Shape::Circuit, Shape::Path]);
        let truth = directed_routes(order, &arcs, shape);
        let graph = Adjacency::new(order as usize, &arcs);
        let question = Question { graph: &graph, fixed: &[], arcs: Some(&arcs), shape };

        assert_eq!(sorted(&textbook(question, false)), truth, "case {seed}");
        let reduced = || reduce(question, &search()).unwrap();
        assert_eq!(
            sorted(&tree::best(reduced(), &names(), &search()).unwrap()),
            truth,
            "case {seed}"
        );
        if let Reduced::Open(kernel) = reduced() {
            assert_solvers_agree(&kernel, &truth, seed);
            assert_eq!(swept(kernel), truth.len().to_string(), "case {seed}");
        }
        for route in &truth {
            let reverse: Route = route.iter().rev().copied().collect();
            let is_two_way = shape.steps(&reverse).all(|step| arcs.contains(&step));
            assert_eq!(
                (check(question, route), check(question, &reverse).is_ok()),
                (Ok(()), is_two_way)
            );
        }
    }
}

#[test]
fn hubs_are_counted_in_linear_work() {
    let n = 2000;
    let wheel = Adjacency::new(
        n as usize + 1,
        &(0..n).flat_map(|i| [(i, (i + 1) % n), (i, n)]).collect::<Vec<_>>(),
    );
    let counter = SweepCounter::new(&kernel(circuit(&wheel)), &search()).unwrap().unwrap();
    let report = crate::search::count::whole(&counter, &search().max_nodes(50 * u64::from(n)));
    assert_eq!(report.solution(), Some(u64::from(n).into()));

    // Two hubs cut the rim into two arcs in n(n − 1)/2 ways, and join them in four ways, or in two
    // if an arc is a single vertex.
    let n = 300;
    let spokes = (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n), (i, n + 1)]);
    let double = Adjacency::new(n as usize + 2, &spokes.collect::<Vec<_>>());
    assert_eq!(swept(kernel(circuit(&double))), (2 * n * (n - 2)).to_string());
}

#[test]
fn a_sweep_that_forgets_still_gives_each_rank_its_own_sample() {
    let (graph, search) = (moves(4, 6, (0, 1)), search());
    let Ok(Reduced::Open(kernel)) = reduce(circuit(&graph), &search) else { panic!("a kernel") };
    let meter = &mut Meter::new(&search);
    let order = Order::best_of(4, &kernel.piece.network, &mut Rng::new(0), meter).unwrap();
    let mut sweep = Sweep::new(kernel.piece.clone(), order, meter).unwrap();
    assert_eq!(sweep.count_within(u64::MAX, meter), Ok(Some(37u8.into())));
    let mut routes = std::collections::BTreeSet::new();
    for rank in 0..37u8 {
        sweep.forget();
        let route = kernel.route(sweep.draw(rank.into(), meter).unwrap());
        assert!(check(circuit(&graph), &route).is_ok() && routes.insert(route));
    }
}
