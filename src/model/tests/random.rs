//! Seeded random models against brute force.

use std::collections::HashSet;

use super::cases::Case;
use super::repair::audit_steps;
use super::{completed, listed, placed, search};
use crate::model::*;
use crate::{Meter, Method, Outcome};

#[test]
fn the_checker_and_the_tree_agree_with_brute_force() {
    for seed in 0..1500 {
        let case = Case::new(seed);
        for (values, holds) in case.judged() {
            assert_eq!(case.model.violation(&values).is_none(), holds, "seed {seed}: {values:?}");
        }
        assert_eq!(listed(&case.model), case.solutions(), "seed {seed}");
    }
}

#[test]
fn violations_accept_exactly_the_solutions() {
    for seed in 0..900 {
        let case = Case::new(seed);
        let (flat, _) = case.model.enclose(&mut Meter::new(&search())).unwrap();
        let Some(root) = flat.root(&search()).unwrap() else { continue };
        for (stated, holds) in case.judged() {
            // Only a solution says what the states of an automaton are.
            let values = placed(&flat, &root, &stated);
            let Some(values) =
                values.map(|it| if holds { completed(&flat, &root, &it) } else { it })
            else {
                assert!(!holds, "seed {seed}: {stated:?}");
                continue;
            };
            let is_met = |it: &constraints::flat::Readings| {
                let Some(constraint) = &it.violation else { return true };
                let mut tallies = vec![0; constraint.profile().tallies];
                constraint.scope().iter().enumerate().for_each(|(position, var)| {
                    constraint.tally(&mut tallies, position, None, var.of(&values))
                });
                constraint.violation(&values, &tallies) == 0
            };
            assert_eq!(flat.active(&root).all(is_met), holds, "seed {seed}: {values:?}");
        }
    }
}

#[test]
fn every_step_of_repair_agrees_with_a_recount() {
    let mut moves = 0;
    for seed in 0..1500 {
        let mut case = Case::new(seed);
        let total = case.model.sum(case.ints.iter().map(|&var| (seed as i64 % 5 - 2, var)));
        case.model.minimize(total);
        moves += audit_steps(&case.model, seed, 30);
    }
    assert!(moves > 3000, "{moves}");
}

#[test]
fn every_method_finds_the_optimum() {
    for seed in 0..900 {
        let mut case = Case::new(seed);
        let (solutions, terms) = (
            case.solutions(),
            Vec::from_iter(case.ints.clone().into_iter().map(|var| (case.number(), var))),
        );
        let totals = solutions
            .iter()
            .map(|values| terms.iter().map(|(factor, var)| factor * var.of(values)).sum::<i64>());
        let total = case.model.sum(terms.clone());
        let best = if seed % 2 == 0 {
            case.model.minimize(total);
            totals.min()
        } else {
            case.model.maximize(total);
            totals.max()
        };
        for method in [Method::Auto, Method::Backtrack, Method::Sat, Method::Repair] {
            let answer = crate::solve(
                &case.model,
                &search().method(method).seed(seed).max_steps(if best.is_some() {
                    3000
                } else {
                    50
                }),
            )
            .unwrap();
            let is_decided = answer
                .bounds
                .as_ref()
                .map_or(matches!(answer.outcome, Outcome::NoSolution), |bounds| bounds.optimal);
            assert!(is_decided || method == Method::Repair, "seed {seed}, {method:?}");
            let found = answer.solution().map(|solution| solution.value(total));
            assert_eq!(found.is_some(), best.is_some(), "seed {seed}, {method:?}");
            assert!(found == best || !is_decided, "seed {seed}, {method:?}");
        }
    }
}

#[test]
fn solutions_that_show_the_same_are_one() {
    for seed in 0..300 {
        let mut case = Case::new(seed);
        case.model.shown = Some([1, 2].into());
        let shown: HashSet<_> =
            case.solutions().into_iter().map(|values| (values[1], values[2])).collect();
        assert_eq!(listed(&case.model).len(), shown.len(), "seed {seed}");
    }
}
