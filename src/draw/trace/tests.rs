use super::*;
use crate::draw::svg::RUST;
use crate::draw::{Extent, tree as whole_tree};
use crate::problems::hamilton::GAP;
use crate::problems::queens::{Pick, Start};
use crate::rng::Rng;
use crate::{Coloring, Graph, Hamilton, Method, Queens, Restarts, SubsetSum};

fn petersen() -> Graph {
    let edges =
        (0..5).flat_map(|it| [(it, (it + 1) % 5), (it, it + 5), (it + 5, (it + 2) % 5 + 5)]);
    let names = Vec::from_iter((1..=10).map(|vertex: u32| vertex.to_string()));
    Graph::with_names(names, &Vec::from_iter(edges), false).unwrap()
}

fn agrees_with_the_other_verbs<P: Traceable<Solution: PartialEq>>(problem: &P) {
    let search = Search::new().method(Method::Textbook);
    let (answer, trace) = trace(problem, &search, 100_000).unwrap();
    let plain = solve(problem, &search).unwrap();
    assert!(answer.stats == plain.stats && answer.outcome == plain.outcome);
    let tree = whole_tree(problem, &search, Extent { depth: None, first: true }).unwrap();
    let grown = outline(&trace.steps);
    let lines = (0..grown.nodes.len()).map(|index| grown.line(index) + "\n");
    assert_eq!(
        console::strip_ansi_codes(&lines.collect::<String>()),
        tree.solution().unwrap().to_string()
    );
    for index in (0..trace.steps.len()).step_by(23) {
        for picture in trace.svg(index).into_iter().chain(trace.tree_svg(index, 340.0)) {
            assert!(roxmltree::Document::parse(&picture).is_ok() && !picture.contains("NaN"));
        }
    }
}

#[test]
fn a_trace_has_the_answer_of_solve_and_grows_the_tree_of_tree() {
    agrees_with_the_other_verbs(&Queens::new(6));
    agrees_with_the_other_verbs(&Coloring::new(petersen()).colors(3));
    agrees_with_the_other_verbs(&Hamilton::new(petersen()).path());
    agrees_with_the_other_verbs(&SubsetSum::new([3, 4, 5, 6], 13).unwrap());
}

#[test]
fn the_numbers_in_a_row_are_the_queens_that_attack_each_square() {
    for (n, start) in [(8, Start::SameColumn), (20, Start::Random), (13, Start::Greedy)] {
        let problem = Queens::new(n).start(start).pick(Pick::MostConflicted);
        let (_, trace) = trace(&problem, &Search::new().seed(1), 300).unwrap();
        for (index, pair) in
            trace.steps.windows(2).enumerate().filter(|(_, it)| it[1].kind() != "start")
        {
            let (before, prospects) =
                (pair[0].state.as_ref().unwrap(), pair[1].prospects().unwrap());
            let attackers = |column: u32| {
                let others = (0..n).zip(before).filter(|&(row, _)| row != prospects.row);
                others
                    .filter(|&(row, &own)| {
                        [0, row.abs_diff(prospects.row)].contains(&own.abs_diff(column))
                    })
                    .count() as u64
            };
            assert_eq!(prospects.conflicts, Vec::from_iter((0..n).map(attackers)));
            assert_eq!(prospects.from, before[prospects.row as usize]);
            assert!(trace.svg(index + 1).is_some() && trace.curve_svg(index + 1).is_some());
        }
    }
}

#[test]
fn a_long_search_ends_as_at_a_budget_and_a_restart_begins_a_new_tree() {
    let search = Search::new().method(Method::Textbook).shuffle(true).restarts(Restarts::Fixed(5));
    let (answer, trace) = trace(&Queens::new(30), &search, 200).unwrap();
    assert_eq!((answer.outcome, trace.steps.len()), (Outcome::Stopped(Stop::Budget), 200));
    let last_attempt =
        trace.steps.iter().filter(|it| it.stats.restarts == trace.steps[199].stats.restarts);
    assert_eq!(outline(&trace.steps).nodes.len(), last_attempt.count() + 1);
    assert!(trace.steps[199].stats.restarts > 0 && trace.svg(200).is_none());
}

#[test]
fn a_search_of_a_reduced_problem_ends_on_the_answer_and_marks_no_edge_as_wrong() {
    let graph = Graph::from_edges(5, [(2, 1), (3, 0), (3, 1), (3, 2), (4, 1), (4, 2)]).unwrap();
    for method in [Method::Repair, Method::Backtrack] {
        let search = Search::new().method(method);
        let (answer, trace) = trace(&Hamilton::new(graph.clone()).path(), &search, 100).unwrap();
        assert_eq!(trace.steps.last().unwrap().state, answer.solution());
        assert!((0..100).filter_map(|index| trace.svg(index)).all(|it| !it.contains(RUST)));
    }
    let sum = SubsetSum::new([9, 3, 14, 5, 6, 22, 17], 31).unwrap();
    let (answer, trace) = trace(&sum, &Search::new(), 100).unwrap();
    assert_eq!(trace.steps.last().unwrap().state, answer.solution());
}

#[test]
fn a_circuit_in_the_making_is_separate_paths_with_the_edges_that_were_taken() {
    let mut takings = 0;
    for seed in 0..40 {
        let (mut rng, is_directed) = (Rng::new(seed), seed % 2 == 1);
        let pairs = (0..14).flat_map(|u| (0..14).map(move |v| (u, v)));
        let pairs = pairs.filter(|&(u, v)| u < v || (is_directed && u != v));
        let links = Vec::from_iter(pairs.filter(|_| rng.below(10) < 3));
        let graph = match is_directed {
            true => Graph::from_arcs(14, links.clone()),
            false => Graph::from_edges(14, links.clone()),
        };
        let problem = Hamilton::new(graph.unwrap());
        let problem = if seed % 4 < 2 { problem } else { problem.path() };
        let has = |legs: &[(u32, u32)], (u, v)| {
            legs.contains(&(u, v)) || (!is_directed && legs.contains(&(v, u)))
        };
        let (_, trace) = trace(&problem, &Search::new().method(Method::Backtrack), 200).unwrap();
        let mut above: Vec<Vec<_>> = Vec::new();
        for (index, step) in trace.steps.iter().enumerate() {
            assert!(!trace.svg(index).unwrap().contains(RUST));
            if step.kind() != "promising" {
                continue;
            }
            let paths = || step.state.as_ref().unwrap().split(|&it| it == GAP);
            let legs =
                Vec::from_iter(paths().flat_map(|it| it.array_windows().map(|&[u, v]| (u, v))));
            assert!(
                (0..14).all(|vertex| paths().flatten().filter(|&&it| it == vertex).count() <= 1)
            );
            assert!(legs.iter().all(|&leg| has(&links, leg)));
            above.truncate(step.depth().unwrap() - 1);
            assert!(above.iter().flatten().all(|&leg| has(&legs, leg)));
            let ends = step.action().split(' ').filter_map(|word| word.parse::<u32>().ok());
            if let [u, v] = Vec::from_iter(ends)[..] {
                let is_taken = step.action().starts_with("take");
                assert_eq!(has(&legs, (u, v)), is_taken, "{step}");
                takings += usize::from(is_taken);
            }
            above.push(legs);
        }
    }
    assert!(takings > 50);
}

#[test]
fn the_tree_of_a_colouring_calls_vertices_as_the_graph_does() {
    let graph = Graph::with_names(vec!["WA".to_owned(), "0".to_owned()], &[(0, 1)], false).unwrap();
    let search = Search::new().method(Method::Textbook);
    let (_, trace) = trace(&Coloring::new(graph).colors(2), &search, 100).unwrap();
    let labels = Vec::from_iter(trace.steps.iter().map(|step| &*step.story.label));
    assert_eq!(labels, ["WA=1", "v0=1", "v0=2"]);
}
