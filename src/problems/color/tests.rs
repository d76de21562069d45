//! Every method against brute force and published values.

use std::sync::Arc;

use num_bigint::BigUint;

use super::bounds::matrix::Matrix;
use super::bounds::{clique, mycielski};
use super::count::Components;
use super::dsatur::{Dsatur, Leaves};
use super::greedy::put_back;
use super::local::{PartialCol, Recolouring, TabuCol, Weighted};
use super::reduce::Reduction;
use super::solve::{Answer, Proof, Request, fewest_colours, solve};
use super::subgraph::Subgraph;
use super::textbook::Textbook;
use super::{Colour, Colouring, UNCOLOURED, Violation, first_violation};
use crate::problems::adjacency::{Adjacency, Vertex};
use crate::rng::Rng;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::portfolio::{Effort, Turn};
use crate::search::repair::audit::audit_prices;
use crate::search::tree::{AnyTree, Pruning};
use crate::search::{Meter, Method, Search, Stats, Stop, count};

fn graph_where(order: u32, is_edge: impl Fn(Vertex, Vertex) -> bool) -> Arc<Adjacency> {
    let pairs = (0..order).flat_map(|u| (u + 1..order).map(move |v| (u, v)));
    let edges: Vec<_> = pairs.filter(|&(u, v)| is_edge(u, v)).collect();
    Arc::new(Adjacency::new(order as usize, &edges))
}

fn queens(side: u32) -> Arc<Adjacency> {
    graph_where(side * side, |u, v| {
        let (rows, columns) = ((u / side).abs_diff(v / side), (u % side).abs_diff(v % side));
        rows == 0 || columns == 0 || rows == columns
    })
}

/// Mycielski's construction with any number of layers, its vertices in a random order.
fn mycielskian(base: &Adjacency, layers: u32) -> Arc<Adjacency> {
    let n = base.order() as u32;
    let mut edges: Vec<_> = base.edges().collect();
    for (layer, (u, v)) in (0..layers).flat_map(|layer| base.edges().map(move |e| (layer, e))) {
        edges.extend([(u, v), (v, u)].map(|(u, v)| (layer * n + u, (layer + 1) * n + v)));
    }
    let apex = (layers + 1) * n;
    edges.extend((apex - n..apex).map(|top| (top, apex)));
    let mut names: Vec<Vertex> = (0..=apex).collect();
    Rng::new(1).shuffle(&mut names);
    edges.iter_mut().for_each(|edge| *edge = (names[edge.0 as usize], names[edge.1 as usize]));
    Arc::new(Adjacency::new(names.len(), &edges))
}

/// Random graphs of every density, with orders in the range.
pub(super) fn graphs(count: usize, orders: std::ops::Range<usize>) -> Vec<Arc<Adjacency>> {
    let mut rng = Rng::new(count as u64);
    let graph = |_| {
        let order = orders.start + rng.below(orders.len());
        let size = rng.below(order * order.saturating_sub(1) / 2 + 1);
        Arc::new(Adjacency::random(order, size, &mut rng))
    };
    (0..count).map(graph).collect()
}

fn clashes(graph: &Adjacency, colouring: &[Colour]) -> usize {
    let clash = |&(u, v): &(Vertex, Vertex)| {
        colouring[u as usize] == colouring[v as usize] && colouring[u as usize] != UNCOLOURED
    };
    graph.edges().filter(clash).count()
}

pub(super) fn is_proper(graph: &Adjacency, k: Colour, colouring: &[Colour]) -> bool {
    colouring.len() == graph.order()
        && colouring.iter().all(|&colour| colour < k)
        && clashes(graph, colouring) == 0
}

/// Every assignment that is proper, in dictionary order.
fn brute_force(graph: &Adjacency, k: Colour) -> Vec<Colouring> {
    let n = graph.order() as u32;
    let digits = |number: u32| (0..n).rev().map(|place| number / k.pow(place) % k).collect();
    (0..k.pow(n)).map(digits).filter(|all: &Colouring| is_proper(graph, k, all)).collect()
}

/// By the fewest independent sets that cover each subset of the vertices.
pub(super) fn chromatic_number(graph: &Adjacency) -> Colour {
    let subsets = 1usize << graph.order();
    let has_edge = |set: usize| graph.edges().any(|(u, v)| set >> u & set >> v & 1 == 1);
    let is_independent: Vec<bool> = (0..subsets).map(|set| !has_edge(set)).collect();
    let mut fewest = vec![0];
    for set in 1..subsets {
        let parts =
            std::iter::successors(Some(set), |&part| Some((part - 1) & set).filter(|&p| p > 0));
        let rests = parts.filter(|&part| is_independent[part]).map(|part| fewest[set - part]);
        fewest.push(rests.min().unwrap() + 1);
    }
    fewest[subsets - 1]
}

fn run(
    graph: &Arc<Adjacency>,
    k: Option<Colour>,
    method: Method,
    search: &Search,
) -> (Answer, Stats) {
    let mut meter = Meter::new(search);
    let answer =
        solve(graph, Request { k, method, pruning: Pruning::EveryNode, start: None }, &mut meter)
            .unwrap();
    if let Answer::Coloured { colouring, bounds, .. } = &answer {
        assert!(is_proper(graph, bounds.best(), colouring));
    }
    (answer, meter.stats)
}

/// The bound and the colours of an answer that has a colouring.
fn colours((answer, _): (Answer, Stats)) -> (Colour, Colour) {
    let Answer::Coloured { bounds, .. } = answer else { panic!("{answer:?}") };
    (bounds.bound(), bounds.best())
}

fn fewest(graph: &Arc<Adjacency>, method: Method, search: &Search) -> (Colour, Colour) {
    colours(run(graph, None, method, search))
}

fn counted(graph: &Arc<Adjacency>, k: Colour) -> BigUint {
    let search = Search::new().threads(2);
    count::whole(&Components::new(graph, k, &search).unwrap().unwrap(), &search)
        .solution()
        .unwrap()
        .0
}

#[test]
fn the_checker_names_the_first_violation() {
    let (path, search) = (graph_where(3, |u, v| v == u + 1), Search::new());
    let check = |all: &[Colour]| first_violation(&path, 2, all, &search).unwrap();
    assert_eq!(check(&[0, 1, 0]), None);
    assert_eq!(check(&[0, 1, 1]), Some(Violation::Clash(1, 2)));
    assert_eq!(check(&[0, 2, 2]), Some(Violation::OutOfRange(1)));
    assert_eq!(check(&[0, 1]), Some(Violation::Uncoloured(2)));
}

#[test]
fn the_trees_and_the_counter_agree_with_brute_force() {
    let search = Search::new();
    for (graph, k) in graphs(150, 0..7).into_iter().zip((0..5).cycle()) {
        let all = brute_force(&graph, k);
        for pruning in [Pruning::EveryNode, Pruning::LeavesOnly] {
            let tree = AnyTree::<Colouring>::new(Textbook::new(graph.clone(), k, pruning));
            assert_eq!(audited_solutions(&tree), all, "{graph:?}, k = {k}");
        }
        let tree = Dsatur::tree(&graph, k, Leaves::Colourings, &mut Meter::new(&search)).unwrap();
        let mut found = audited_solutions(&tree);
        found.sort();
        assert_eq!(found, all, "{graph:?}, k = {k}");
        assert_eq!(counted(&graph, k), all.len().into(), "{graph:?}, k = {k}");
    }
}

#[test]
fn the_counter_agrees_with_the_textbook_on_larger_graphs() {
    for (graph, k) in graphs(60, 8..13).into_iter().zip([2, 3, 4].into_iter().cycle()) {
        let tree = Textbook::new(graph.clone(), k, Pruning::EveryNode);
        assert_eq!(
            counted(&graph, k),
            crate::count(&tree, &Search::new()).unwrap().solution().unwrap().0
        );
    }
}

#[test]
fn counts_match_published_values_and_formulas() {
    assert_eq!(counted(&queens(5), 5), 240u32.into());
    assert_eq!(counted(&queens(6), 7), 100_800u32.into());
    let grid = graph_where(64, |u, v| v == u + 8 || (v == u + 1 && v % 8 > 0));
    assert_eq!(counted(&grid, 3), 40_724_629_633_188u64.into(), "OEIS A068253");
    let ring = graph_where(100, |u, v| v == u + 1 || v == u + 99);
    assert_eq!(counted(&ring, 1000), BigUint::from(999u32).pow(100) + 999u32);
    let board = queens(6);
    let twice = graph_where(73, |u, v| u / 36 == v / 36 && board.are_adjacent(u % 36, v % 36));
    assert_eq!(counted(&twice, 7), (100_800u64.pow(2) * 7).into());
    let falling: BigUint = (31..=100u32).map(BigUint::from).product();
    assert_eq!(counted(&graph_where(70, |_, _| true), 100), falling);
}

#[test]
fn every_method_finds_the_chromatic_number() {
    let search = Search::new().threads(1);
    for graph in graphs(120, 0..12) {
        let least = chromatic_number(&graph);
        for method in [Method::Auto, Method::Sat, Method::Backtrack, Method::Textbook] {
            assert_eq!(fewest(&graph, method, &search), (least, least), "{method}, {graph:?}");
        }
        let (bound, best) = fewest(&graph, Method::Repair, &search.clone().max_steps(2000));
        assert!(bound <= least && best == least, "{graph:?}");
        for method in [Method::Auto, Method::Sat, Method::Repair] {
            assert_eq!(
                colours(run(&graph, Some(least), method, &search)).1,
                least,
                "{method}, {graph:?}"
            );
        }
    }
}

#[test]
fn the_complete_methods_agree_on_graphs_that_need_a_search() {
    let search = Search::new().threads(1);
    for graph in graphs(40, 25..45) {
        let (bound, best) = fewest(&graph, Method::Auto, &search);
        assert_eq!(bound, best);
        assert_eq!(fewest(&graph, Method::Backtrack, &search), (best, best));
        let (refusal, _) = run(&graph, Some(best - 1), Method::Sat, &search);
        assert!(matches!(refusal, Answer::Impossible { needed, .. } if needed == best));
    }
}

#[test]
fn reductions_keep_exactly_the_colourable_graphs() {
    let search = Search::new();
    let meter = &mut Meter::new(&search);
    for (graph, k) in graphs(300, 1..9).into_iter().zip((1..4).cycle()) {
        let rest = Reduction::new(&graph).prune(k, meter).unwrap();
        let kernel = Subgraph::induced(&graph, &rest.kept, meter).unwrap();
        let Some(own) = brute_force(&kernel.graph, k).pop() else {
            assert!(chromatic_number(&graph) > k);
            continue;
        };
        let mut colouring = vec![UNCOLOURED; graph.order()];
        kernel.scatter(&own, &mut colouring);
        put_back(&graph, &rest.removed, &mut colouring, meter).unwrap();
        assert!(is_proper(&graph, k, &colouring), "{graph:?}, k = {k}");
    }
    let complete_bipartite = graph_where(10, |u, v| u < 5 && v >= 5);
    assert_eq!(Reduction::new(&complete_bipartite).prune(2, meter).unwrap().removed.len(), 10);
}

#[test]
fn every_clique_and_independent_set_of_a_size_is_found_once() {
    let search = Search::new();
    let meter = &mut Meter::new(&search);
    for graph in graphs(12, 3..80) {
        let matrices = [Matrix::of(&graph, meter), Matrix::of_complement(&graph, meter)];
        for (matrix, is_joined) in matrices.into_iter().zip([true, false]) {
            let (mut triples, mut found) = (matrix.unwrap().cliques(3), Vec::new());
            while let Ok(Turn::Solved(mut triple)) = triples.next(&mut Effort::new(1 << 60), meter)
            {
                triple.sort_unstable();
                found.push(<[Vertex; 3]>::try_from(triple).unwrap());
            }
            found.sort();
            let n = graph.order() as Vertex;
            let all = (0..n * n * n).map(|code| [code / n / n, code / n % n, code % n]);
            let fits = |u, v| u < v && graph.are_adjacent(u, v) == is_joined;
            assert!(all.filter(|&[u, v, w]| fits(u, v) && fits(v, w) && fits(u, w)).eq(found));
        }
    }
    assert_eq!(clique::large(&queens(9), meter).unwrap().len(), 9);
}

#[test]
fn the_mycielski_bound_is_tight_on_its_graphs_and_never_false() {
    let search = Search::new();
    let meter = &mut Meter::new(&search);
    let edge = graph_where(2, |_, _| true);
    for layers in [&[1, 1, 1, 1, 1][..], &[2, 2, 2], &[4, 1, 3]] {
        let graph = layers.iter().fold(edge.clone(), |base, &layers| mycielskian(&base, layers));
        assert_eq!(mycielski::bound(&graph, meter), Ok(2 + layers.len() as Colour));
    }
    for (base, layers) in graphs(200, 2..9).into_iter().zip((1..4).cycle()) {
        let graph = mycielskian(&base, layers);
        let k = mycielski::bound(&graph, meter).unwrap() - 1;
        let tree = Dsatur::tree(&graph, k, Leaves::Partitions, meter).unwrap();
        assert_eq!(tree.solve(&search.clone().threads(1)).solution(), None, "{graph:?}");
    }
}

#[test]
fn local_searches_price_their_moves_exactly() {
    for (seed, graph) in (0..).zip(graphs(30, 10..40)) {
        let (k, blank) = (2 + seed as Colour % 9, vec![UNCOLOURED; graph.order()]);
        let whole = TabuCol::new(graph.clone(), k, blank.clone());
        audit_prices(whole, seed, 200, |all| clashes(&graph, all) as u64);
        let gaps = |all: &Colouring| {
            assert_eq!(clashes(&graph, all), 0);
            all.iter().filter(|&&colour| colour == UNCOLOURED).count() as u64
        };
        audit_prices(PartialCol::new(graph.clone(), k, blank.clone()), seed, 200, gaps);
        audit_prices(Weighted::new(graph.clone(), k, blank), seed, 200, gaps);
    }
}

#[test]
fn queen_graphs_have_their_published_chromatic_numbers() {
    for (side, colours) in [(5, 5), (6, 7), (7, 7), (8, 9), (9, 10)] {
        assert_eq!(fewest(&queens(side), Method::Auto, &Search::new()), (colours, colours));
    }
    let (answer, _) = run(&queens(5), Some(4), Method::Repair, &Search::new());
    assert!(
        matches!(answer, Answer::Impossible { proof: Proof::Clique(clique), .. } if clique.len() == 5)
    );
}

#[test]
fn threads_change_neither_the_colouring_nor_the_work() {
    let graph = Arc::new(Adjacency::random(54, 715, &mut Rng::new(5)));
    let [one, three] =
        [1, 3].map(|threads| run(&graph, None, Method::Auto, &Search::new().threads(threads)));
    assert!(one.1.steps > 20_000, "the rounds should get long enough for threads: {:?}", one.1);
    assert_eq!(one, three);
}

#[test]
fn a_budget_retires_only_its_own_searches() {
    let (steps, nodes) = (Search::new().max_steps(0), Search::new().max_nodes(0));
    assert_eq!(fewest(&queens(6), Method::Auto, &steps), (7, 7));
    assert_eq!(fewest(&queens(6), Method::Auto, &nodes), (7, 7));
}

#[test]
fn the_search_for_a_clique_is_on_the_account() {
    let graph = Arc::new(Adjacency::random(120, 3600, &mut Rng::new(1)));
    let nodes = |search: Search| run(&graph, Some(30), Method::Repair, &search).1.nodes;
    assert!(nodes(Search::new()) > 50);
    assert_eq!(nodes(Search::new().max_nodes(50)), 50);
}

#[test]
fn the_fewest_colours_need_a_proof() {
    let fewest = |graph, search| fewest_colours(&graph, &mut Meter::new(&search));
    assert_eq!(fewest(queens(6), Search::new()).unwrap().unwrap().value(), 7);
    let mut spent = Search::new().max_steps(0).max_nodes(0);
    spent.budget.clauses = 0;
    assert_eq!(fewest(queens(8), spent), Err(Stop::Budget));
}
