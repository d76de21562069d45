//! Starts, changes, preferences, alternatives, conflicts and conditional globals, against brute force.

use std::sync::{Arc, Mutex};

use super::cases::Case;
use super::{listed, search};
use crate::model::*;
use crate::{Answer, Method, Outcome, Search, Stop};

const COMPLETE: [Method; 3] = [Method::Auto, Method::Backtrack, Method::Sat];

/// Values for most of the variables, of which some are outside their domains.
fn any_start(case: &mut Case) -> Vec<(Var, i64)> {
    let vars = Vec::from_iter((0..6).map(Var::nth).filter(|_| case.rng.below(5) > 0));
    vars.into_iter().map(|var| (var, case.number() % 3)).collect()
}

fn changes(start: &[(Var, i64)], values: &[i64]) -> u64 {
    start.iter().filter(|(var, value)| var.of(values) != *value).count() as u64
}

fn objective(case: &mut Case) -> (Expr, impl Fn(&[i64]) -> i128 + use<>) {
    let terms = Vec::from_iter(case.ints.clone().into_iter().map(|var| (case.number(), var)));
    let sum = Expr::weighted_sum(terms.clone());
    (sum, move |values: &[i64]| {
        terms.iter().map(|(factor, var)| i128::from(factor * var.of(values))).sum()
    })
}

#[test]
fn a_start_changes_no_answer_and_a_valid_one_comes_first() {
    for seed in 0..900 {
        let mut case = Case::new(seed);
        let (solutions, method) = (case.solutions(), COMPLETE[seed as usize % 3]);
        let (goal, cost) = objective(&mut case);
        let mut model = case.model.clone();
        model.start(any_start(&mut case));
        model.minimize(goal.clone());
        let bounds = crate::solve(&model, &search().method(method)).unwrap().bounds;
        let best = solutions.iter().map(|values| (cost(values), true)).min();
        assert_eq!(bounds.map(|it| (it.best, it.optimal)), best, "seed {seed}");

        let Some(valid) = solutions.get(seed as usize % solutions.len().max(1)) else { continue };
        let known = Vec::from_iter(
            (1..valid.len() - seed as usize % 2).map(|it| (Var::plain(it as u32), valid[it])),
        );
        case.model.start(known);
        for method in [method, Method::Repair] {
            let answer = crate::solve(&case.model, &search().method(method)).unwrap();
            assert_eq!(answer.changes, Some(0), "seed {seed}, {method}");
        }
        model.start(&Assignment::from_iter(valid[1..].to_vec()));
        let first =
            crate::solve(&model, &search().on_solution(|_: Answer<Assignment>| true)).unwrap();
        assert_eq!(first.solution().unwrap().values, *valid, "seed {seed}");
    }
}

#[test]
fn the_fewest_changes_come_before_the_objective() {
    for seed in 0..900 {
        let mut case = Case::new(seed);
        let (solutions, start) = (case.solutions(), any_start(&mut case));
        let ((goal, cost), search) =
            (objective(&mut case), search().method(COMPLETE[seed as usize % 3]));
        case.model.start(start.clone());
        let found = |model: &Model, search: Search| {
            let answer = crate::solve(model, &search).unwrap();
            assert!(answer.bounds.as_ref().is_none_or(|it| it.optimal), "seed {seed}");
            answer.changes.zip(answer.bounds.map(|it| it.best))
        };
        let ranked = || solutions.iter().map(|values| (changes(&start, values), cost(values)));
        let fewest = ranked().map(|(changes, _)| (changes, changes.into())).min();
        assert_eq!(found(&case.model, search.clone().fewest_changes()), fewest, "seed {seed}");
        case.model.minimize(goal);
        assert_eq!(
            found(&case.model, search.clone().fewest_changes()),
            ranked().min(),
            "seed {seed}"
        );
        let best = ranked().filter(|&(changes, _)| changes <= 3).map(|(_, cost)| cost).min();
        assert_eq!(found(&case.model, search.max_changes(3)).map(|it| it.1), best, "seed {seed}");
    }
}

#[test]
fn a_global_may_be_broken_at_a_price() {
    for seed in 0..1000 {
        let mut case = Case::new(seed);
        let (judged, (goal, worth)) = (case.judged(), objective(&mut case));
        let (mut model, mut weights) = (case.model.clone(), Vec::new());
        model.statements.clear();
        let mut flagged = model.clone();
        for (number, statement) in case.model.statements.iter().enumerate() {
            let Body::Condition(condition) = &statement.body else { continue };
            let (weight, flag) = (case.rng.below(9) as i64, flagged.bool_var());
            model.label(&number.to_string());
            model.prefer(condition.clone(), weight);
            flagged.add(flag.equals(condition.clone()));
            weights.push((number, weight));
        }
        let broken = |values: &[i64]| {
            Vec::from_iter(weights.iter().filter(|(it, _)| !case.rules[*it](values)))
        };
        let with_truths = |(values, _): &(Vec<i64>, bool)| {
            let truths = weights.iter().map(|&(number, _)| i64::from(case.rules[number](values)));
            Vec::from_iter(values.iter().copied().chain(truths))
        };
        assert_eq!(listed(&flagged), Vec::from_iter(judged.iter().map(with_truths)), "seed {seed}");

        model.maximize(goal);
        let answer = crate::solve(&model, &search().method(COMPLETE[seed as usize % 3])).unwrap();
        let value = |values: &[i64]| {
            worth(values) - broken(values).iter().map(|it| i128::from(it.1)).sum::<i128>()
        };
        let best = judged.iter().map(|(values, _)| value(values)).max();
        assert_eq!(answer.bounds.as_ref().map(|it| it.best), best, "seed {seed}");
        let (names, solution) = (answer.broken.clone(), answer.solution().unwrap());
        assert_eq!(
            names,
            Vec::from_iter(broken(&solution.values).iter().map(|it| it.0.to_string())),
            "seed {seed}"
        );
    }
}

#[test]
fn a_conflict_cannot_hold_and_needs_each_of_its_members() {
    let mut sizes = [0; 8];
    for seed in 0..1200 {
        let mut case = Case::new(seed);
        for _ in 0..4 {
            let ([x, y], gap) =
                ([(); 2].map(|()| case.rng.pick(&case.ints)), case.rng.below(3) as i64 - 1);
            case.model.add((x + gap).at_most(y));
            case.rules.push(Arc::new(move |values| x.of(values) + gap <= y.of(values)));
        }
        let (found, judged) = (crate::explain(&case.model, &search()).unwrap(), case.judged());
        assert_eq!(
            found.outcome == Outcome::NoSolution,
            case.solutions().is_empty(),
            "seed {seed}"
        );
        let number =
            |name: &str| name.split([' ', ',']).nth(1).unwrap().parse::<usize>().unwrap() - 1;
        let members = Vec::from_iter(found.conflict.iter().map(|culprit| number(&culprit.name)));
        let holds_without = |spared| {
            judged
                .iter()
                .any(|(values, _)| members.iter().all(|&it| it == spared || case.rules[it](values)))
        };
        assert!(members.is_empty() || (found.minimal && !holds_without(usize::MAX)), "seed {seed}");
        assert!(members.iter().all(|&member| holds_without(member)), "seed {seed}");
        assert!(found.conflict.iter().all(|it| it.place.contains("tests")), "seed {seed}");
        sizes[members.len()] += 1;
    }
    assert!(sizes[..4].iter().all(|&times| times > 10), "{sizes:?}");
}

#[test]
fn a_conflict_that_a_limit_cuts_still_cannot_hold() {
    let mut model = Model::new();
    let x = model.int_vars(12, 0..=10);
    model.label("the easy one");
    model.add(x[0].greater_than(10));
    model.label("the hard ones");
    (0..144)
        .filter(|it| it / 12 < it % 12)
        .for_each(|it| model.add((x[it / 12] - x[it % 12]).abs().at_least(1)));
    let found = crate::explain(&model, &search().max_steps(1).max_nodes(1).max_clauses(1)).unwrap();
    assert_eq!(
        (found.outcome, found.minimal, found.stop),
        (Outcome::NoSolution, false, Some(Stop::Budget))
    );
    assert!(found.conflict.iter().any(|culprit| culprit.name == "the easy one"));
}

#[test]
fn a_clique_of_differences_is_refuted_only_if_it_lacks_values() {
    let mut refuted = 0;
    for seed in 0..600 {
        let (mut rng, mut model) = (crate::Rng::new(seed), Model::new());
        let x = [(); 6].map(|()| model.int_var(rng.below(2) as i64..=2 + rng.below(2) as i64));
        for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
            match rng.below(8) {
                0 => {}
                1 => model.add(x[a].differs_from(x[b] + 1)),
                2 => model.linear([(1, x[a] + 1), (-1, x[b])], Relation::NotEqual, 1),
                _ => model.add(x[a].differs_from(x[b])),
            }
        }
        let answer = crate::solve(&model, &search()).unwrap();
        refuted += u32::from(answer.reason.iter().any(|it| it.to_string().contains("all differ")));
        assert_eq!(answer.solution().is_none(), listed(&model).is_empty(), "seed {seed}");
    }
    assert!(refuted > 50, "{refuted}");
}

#[test]
fn a_shortage_of_staff_is_explained_by_counting() {
    let mut model = Model::new();
    let shifts = [(); 12].map(|()| model.int_vars(6, 0..=2));
    for (person, own) in shifts.iter().enumerate() {
        model.label(&format!("hours {person}"));
        model.add(own.iter().map(|shift| shift.at_least(1)).sum::<Expr>().at_most(4));
        model.label(&format!("rest {person}"));
        own.windows(2)
            .for_each(|pair| model.add(pair[0].equals(2).implies(pair[1].differs_from(1))));
    }
    model.label("cover");
    for (day, shift) in (0..6).flat_map(|day| [(day, 1), (day, 2)]) {
        model.add(shifts.iter().map(|own| own[day].equals(shift)).sum::<Expr>().at_least(4));
    }
    model.label("leave");
    shifts[0][..3].iter().for_each(|shift| model.add(shift.equals(0)));
    let found = crate::explain(&model, &search().max_clauses(20_000)).unwrap();
    let hours = (1..12).map(|person| format!("hours {person}"));
    assert!(found.minimal);
    assert_eq!(
        Vec::from_iter(found.conflict.into_iter().map(|it| it.name)),
        Vec::from_iter(hours.chain(["cover".into(), "leave".into()]))
    );
}

#[test]
fn each_alternative_is_the_best_that_is_apart_from_the_others() {
    for seed in 0..400 {
        let mut case = Case::new(seed);
        let (mut left, (goal, cost), apart) =
            (case.solutions(), objective(&mut case), 1 + seed % 4);
        case.model.minimize(goal);
        let optimum = left.iter().map(|values| cost(values)).min();
        let found = crate::alternatives(&case.model, &search(), 4, apart).unwrap();
        for answer in found.answers.clone() {
            let (bounds, own) = (answer.bounds.clone().unwrap(), answer.solution().unwrap().values);
            assert!(
                left.contains(&own) && left.iter().all(|it| cost(it) >= bounds.best),
                "seed {seed}"
            );
            assert_eq!(
                (bounds.proved_bound(), bounds.optimal),
                (optimum, Some(bounds.best) == optimum)
            );
            left.retain(|other| {
                other.iter().zip(&own).filter(|(a, b)| a != b).count() as u64 >= apart
            });
        }
        assert!(
            found.stop.is_none() && (found.answers.len() == 4 || left.is_empty()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_listener_hears_each_better_solution_and_an_aim_stops_at_the_same() {
    let mut model = Model::new();
    let x = model.int_vars(40, 0..=39);
    model.all_different(x.clone());
    model.minimize(
        (0..80).map(|it| (x[it % 40] - x[(7 * it + it / 40 + 3) % 40]).abs()).sum::<Expr>() + 1000,
    );
    let heard = Arc::new(Mutex::new(Vec::new()));
    let ear = heard.clone();
    let listener = move |answer: Answer<Assignment>| {
        ear.lock().unwrap().push(answer.bounds.unwrap().best);
        ear.lock().unwrap().len() == 3
    };
    let best = |search| crate::solve(&model, &search).unwrap().bounds.unwrap().best;
    let last = best(search().threads(2).on_solution(listener));
    let [first, second, third] = heard.lock().unwrap()[..] else { panic!() };
    assert!(first > second && second > third && third == last);
    assert_eq!(best(search().good_enough(second as f64)), second);
    assert!(
        crate::solve(&model, &search().gap(0.34)).unwrap().bounds.unwrap().gap().unwrap() <= 0.34
    );
}

#[test]
fn mistakes_name_their_cause() {
    let refusal = |build: fn(&mut Model, Var), search: Search| {
        let mut model = Model::new();
        let x = model.int_var(0..=3);
        build(&mut model, x);
        crate::solve(&model, &search).unwrap_err().to_string()
    };
    assert!(
        refusal(|model, x| model.prefer(x.equals(1), -2), search())
            .contains("-2, which is negative")
    );
    assert!(
        refusal(|model, _| model.start([(Var::nth(1), 0)]), search()).contains("another model")
    );
    assert!(
        refusal(|model, x| model.add(!Condition::inverse([x], [])), search())
            .contains("inverse of 1 value")
    );
    assert!(
        refusal(|model, x| model.regular([x], [(0, 1, 0), (0, 1, 1)], 0, [0]), search())
            .contains("two moves")
    );
    assert!(refusal(|_, _| (), search().fewest_changes()).contains("a start"));
    assert!(refusal(|_, _| (), search().gap(0.1)).contains("objective"));
    assert!(
        refusal(|_, _| (), search().on_solution(|_: Answer<Vec<u32>>| true))
            .contains("type of solution")
    );
}
