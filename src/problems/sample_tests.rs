//! Samples from the counters' tables, against the full lists and where no list could be made.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use super::{Coloring, Graph, Hamilton, Keypad, LatinSquare, SubsetSum};
use crate::rng::Rng;
use crate::search::ranks::assert_uniform;
use crate::search::{Method, Outcome, Search, Stop};
use crate::verbs::checked::sample;
use crate::verbs::{Problem, Uniformity, solutions};

/// The verb checks each sample.
#[track_caller]
fn drawn<P: Problem>(
    problem: &P,
    method: Method,
    count: usize,
    threads: usize,
) -> Vec<P::Solution> {
    let answer = sample(problem, &Search::new().seed(5).threads(threads), count as u64).unwrap();
    assert_eq!(answer.method, method);
    let samples = answer.solution().unwrap();
    assert_eq!((samples.solutions.len(), samples.uniform), (count, Uniformity::Exact));
    samples.solutions
}

#[track_caller]
fn is_uniform<P: Problem<Solution: Eq + Hash>>(problem: P, method: Method) {
    let all: Vec<_> = solutions(&problem, &Search::new()).unwrap().map(Result::unwrap).collect();
    assert!(all.len() > 5);
    assert_uniform(&all, &drawn(&problem, method, (6 * all.len()).max(1500), 1));
}

/// It gives different solutions, the same at any thread count, and heeds its limits.
#[track_caller]
fn reaches<P: Problem<Solution: Eq + Hash + Debug>>(problem: P, method: Method) {
    let samples = drawn(&problem, method, 4, 1);
    assert_eq!(samples.iter().collect::<HashSet<_>>().len(), 4);
    assert_eq!(samples, drawn(&problem, method, 4, 3));
    let limits = [
        (Search::new().max_nodes(20), Stop::Budget),
        (Search::new().at_most(Duration::ZERO), Stop::Time),
    ];
    for (search, stop) in limits {
        assert_eq!(sample(&problem, &search, u64::MAX).unwrap().outcome, Outcome::Stopped(stop));
    }
}

#[track_caller]
fn has_none(problem: impl Problem) {
    assert!(matches!(sample(&problem, &Search::new(), 1).unwrap().outcome, Outcome::NoSolution));
}

fn pairs(order: u32, joins: impl Fn(u32, u32) -> bool) -> Vec<(u32, u32)> {
    let pairs = (0..order).flat_map(|u| (0..order).map(move |v| (u, v)));
    pairs.filter(|&(u, v)| u != v && joins(u, v)).collect()
}

fn graph(order: u32, joins: impl Fn(u32, u32) -> bool) -> Graph {
    Graph::from_edges(order, pairs(order, joins)).unwrap()
}

fn grid(height: u32, width: u32) -> Graph {
    graph(height * width, |u, v| v == u + width || (v == u + 1 && v % width > 0))
}

#[test]
fn keypad_samples() {
    let (number, words) = (
        |digits: &str| Keypad::new(digits).unwrap(),
        ["a", "b", "ad", "be", "ce", "da", "bad", "e"],
    );
    is_uniform(number("7029"), Method::Construct);
    is_uniform(number("22321232").phrases(words).unwrap(), Method::Dynamic);
    is_uniform(
        number("23").words(["ad", "ae", "af", "bd", "be", "cf", "a"]).unwrap(),
        Method::Dynamic,
    );
    reaches(number(&"27".repeat(100)), Method::Construct);
    reaches(number(&"223".repeat(200)).phrases(words).unwrap(), Method::Dynamic);
    has_none(number(""));
    has_none(number("29").phrases(words).unwrap());
}

#[test]
fn latin_samples() {
    is_uniform(LatinSquare::new(4), Method::Backtrack);
    is_uniform(LatinSquare::new(5).reduced(), Method::Backtrack);
    reaches(LatinSquare::new(6), Method::Backtrack);
}

#[test]
fn subset_samples() {
    let evens = SubsetSum::new((1..=22).map(|half| 2 * half), 61).unwrap();
    is_uniform(evens.clone().closest(), Method::Dynamic);
    is_uniform(SubsetSum::new(1..=40, 140).unwrap().fewest(), Method::Dynamic);
    has_none(evens);
    // Counts of several planes, with zeros and both signs.
    let signed = SubsetSum::new((0..200).map(|item| item % 41 - 12), 3).unwrap();
    reaches(signed.clone().tolerance(5), Method::Dynamic);
    reaches(signed.max_size(30), Method::Dynamic);
    let mut rng = Rng::new(1);
    let large: Vec<u64> = (0..32).map(|_| rng.bits() >> 20).collect();
    let half = i128::from(large.iter().sum::<u64>() / 2);
    reaches(SubsetSum::new(large, half).unwrap().tolerance(1 << 30), Method::MeetInTheMiddle);
}

#[test]
fn a_table_of_several_planes_takes_each_item_as_often_as_it_should_in_samples() {
    // By symmetry, half of the solutions have any one item.
    let amounts: Vec<i128> = (0..120).map(|item| item % 8 - 2).collect();
    let total: i128 = amounts.iter().sum();
    let problem = SubsetSum::new(amounts, total / 2).unwrap();
    let items = drawn(&problem, Method::Dynamic, 400, 1).concat();
    for item in 0..120 {
        assert!((160..240).contains(&items.iter().filter(|&&it| it == item).count()), "{item}");
    }
}

#[test]
fn hamilton_samples() {
    is_uniform(Hamilton::new(grid(4, 6)), Method::Backtrack);
    is_uniform(Hamilton::new(grid(3, 4)).path(), Method::Backtrack);
    // Two cliques that two edges join are parts of their own.
    let cliques = graph(10, |u, v| u / 5 == v / 5 || (u < 2 && v == u + 5));
    is_uniform(Hamilton::new(cliques), Method::Backtrack);
    let arcs = Graph::from_arcs(7, pairs(7, |u, v| (2 * u + v) % 3 > 0)).unwrap();
    is_uniform(Hamilton::new(arcs.clone()), Method::Backtrack);
    is_uniform(Hamilton::new(arcs).path(), Method::Backtrack);
    // A wheel has a hub.
    is_uniform(Hamilton::new(graph(259, |u, v| u == 258 || v == (u + 1) % 258)), Method::Backtrack);
    reaches(Hamilton::new(grid(6, 50)), Method::Backtrack);
    let petersen =
        |u: u32, v: u32| if u < 5 { v == (u + 1) % 5 || v == u + 5 } else { v == 5 + (u + 2) % 5 };
    has_none(Hamilton::new(graph(10, petersen)));
}

#[test]
fn colouring_samples() {
    is_uniform(Coloring::new(grid(3, 3)).colors(3), Method::Auto);
    is_uniform(Coloring::new(grid(2, 2)).colors(5), Method::Auto);
    // A ring with a triangle on one edge and a tail, and a vertex apart.
    let edges = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 4), (1, 4), (4, 5)];
    is_uniform(Coloring::new(Graph::from_edges(7, edges).unwrap()), Method::Auto);
    let rings = graph(8, |u, v| v == u / 4 * 4 + (u + 1) % 4);
    is_uniform(Coloring::new(rings).colors(3), Method::Auto);
    reaches(Coloring::new(grid(4, 40)).colors(1000), Method::Auto);
    // Twelve pairs of opposites are too wide to sweep, and have 13!·13 colourings.
    reaches(Coloring::new(graph(24, |u, v| u / 2 != v / 2)).colors(13), Method::Auto);
    has_none(Coloring::new(graph(5, |u, v| v == (u + 1) % 5)).colors(2));
    assert_eq!(drawn(&Coloring::new(grid(30, 30)).colors(2), Method::Auto, 2, 1).len(), 2);
    let wide = Coloring::new(grid(30, 30)).colors(5);
    assert!(sample(&wide, &Search::new(), 1).unwrap_err().to_string().contains("too large"));
}
