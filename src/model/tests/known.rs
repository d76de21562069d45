//! Models that are built for one purpose each, and whose answers are known.

use super::{listed, search};
use crate::model::*;
use crate::{Method, Outcome, Rng, Search};

fn queens(n: i64) -> Model {
    let mut model = Model::new();
    let columns: Vec<_> = (0..n).map(|_| model.int_var(0..=n - 1)).collect();
    for slope in [0, 1, -1] {
        model.all_different(columns.iter().zip(0..).map(|(&column, row)| column + slope * row));
    }
    model
}

#[test]
fn queens_have_their_published_counts_and_large_boards_are_repaired() {
    assert_eq!(crate::count(&queens(9), &Search::new()).unwrap().solution(), Some(352.into()));
    let [one, two] =
        [1, 2].map(|threads| crate::solve(&queens(3000), &Search::new().threads(threads)).unwrap());
    assert_eq!((one.method, one.stats), (Method::Repair, two.stats));
    assert_eq!(one.solution(), two.solution());
}

#[test]
fn all_differents_prune_alike_as_pairs_and_as_lists() {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let mut model = Model::new();
        let values = [0, 1, 2, 61, 62, 63];
        let vars = [(); 5].map(|()| model.var_in(values.map(|value| value..=value)));
        for _ in 0..3 {
            model.all_different(
                [(); 4].map(|()| rng.pick(&vars) + rng.pick(&[0, 1, 2, 63, 64, -62])),
            );
        }
        // One wide domain leaves the whole model without pairs.
        let mut listed = model.clone();
        let [wide, other] = [(); 2].map(|()| listed.int_var(0..=100));
        listed.all_different([wide, other]);
        listed.shown = Some(vars.map(|var| var.index).into());
        let [pairs, lists] = [model, listed].map(|model| crate::count(&model, &search()).unwrap());
        assert_eq!((pairs.stats, pairs.solution()), (lists.stats, lists.solution()));
    }
}

#[test]
fn long_sums_that_follow_their_events_count_what_brute_force_does() {
    let (mut rng, n) = (Rng::new(2), 70);
    for relation in [Relation::AtMost, Relation::AtLeast, Relation::Equal, Relation::NotEqual] {
        let factors: Vec<i64> = (0..n).map(|_| rng.below(19) as i64 - 9).collect();
        // A total of at most 2 is two picks, of which each may be none.
        let factor = |pick: usize| factors.get(pick).copied().unwrap_or(0);
        let sums = || (0..=n).flat_map(|i| (i..=n).map(move |j| factor(i) + factor(j)));
        let met = sums().filter(|&sum| relation.holds(sum.into(), 3)).count();
        for (truths, expected) in
            [(1..=1, met), (0..=0, sums().count() - met), (0..=1, sums().count())]
        {
            let mut model = Model::new();
            let truth = model.int_var(truths);
            let vars: Vec<_> = (0..n).map(|_| model.int_var(0..=2)).collect();
            model.linear(vars.iter().map(|&var| (1, var)), Relation::AtMost, 2);
            model.linear_iff(factors.iter().copied().zip(vars), relation, 3, truth.into());
            assert_eq!(listed(&model).len(), expected, "{relation:?}");
        }
    }
}

#[test]
fn a_definition_alone_serves_every_method_however_many_its_tuples() {
    let mut model = Model::new();
    let digits = [(); 4].map(|()| model.int_var(0..=9));
    let number = |digits: &[i64]| digits.iter().fold(0, |number, digit| 10 * number + digit);
    model.satisfies(digits, move |own| number(own) % 7 == 3);
    let total = model.sum(digits.map(|digit| (1, digit)));
    model.maximize(total);
    let sum = |number: i64| [1, 10, 100, 1000].iter().map(|unit| number / unit % 10).sum::<i64>();
    let best = (3..10_000).step_by(7).map(sum).max();
    for method in [Method::Backtrack, Method::Sat, Method::Repair] {
        let answer = crate::solve(&model, &search().method(method).max_steps(5000)).unwrap();
        assert_eq!(answer.solution().map(|solution| solution.value(total)), best, "{method}");
    }
}

#[test]
fn wide_domains_are_searched_by_halves() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(2..=10_000_000));
    model.operation(Operation::Times, x, y, Var::from(9_973 * 10_007));
    model.all_different([x, y]);
    assert_eq!(listed(&model), [[0, 9_973, 10_007], [0, 10_007, 9_973]]);
}

#[test]
fn a_search_that_forgets_its_way_back_loses_no_solution() {
    // Each decision changes the bounds of every total, so that the trail is soon too long.
    let (mut model, n) = (Model::new(), 30);
    let bits: Vec<_> = (0..n).map(|_| model.bool_var()).collect();
    (0..200).for_each(|_| _ = model.sum(bits.iter().map(|&bit| (1, bit))));
    for pair in bits.array_windows::<2>() {
        model.satisfies(*pair, |own| own[0] <= own[1]);
    }
    assert_eq!(listed(&model).len(), n + 1);
    model.satisfies(bits.clone(), |own| own.iter().all(|&bit| bit == 1));
    let answer = crate::solve(&model, &search().method(Method::Backtrack)).unwrap();
    assert_eq!(answer.solution().map(|solution| solution.value(bits[0])), Some(1));
}

#[test]
fn a_cycle_of_inequalities_is_refuted_without_going_round_it_for_each_value() {
    let closings: [fn(&mut Model, [Var; 3]); 6] = [
        |model, [x, y, _]| model.abs(y, x),
        |model, [x, y, _]| model.linear([(1, y), (-1, x)], Relation::AtMost, 0),
        |model, [x, y, z]| model.linear([(2, y), (1, z), (-2, x)], Relation::Equal, 0),
        |model, [x, y, z]| model.maximum([y, z], x),
        |model, [x, y, z]| model.element(Var::from(1), [z, y], x),
        |model, [x, y, z]| {
            model.linear([(1, y), (1, z)], Relation::AtMost, 1 << 40);
            model.linear([(1, x), (1, z)], Relation::AtLeast, 1 << 40);
        },
    ];
    for close in closings {
        let mut model = Model::new();
        let [x, y, z] = [(); 3].map(|()| model.int_var(0..=1 << 40));
        model.linear([(1, x), (-1, y)], Relation::AtMost, -1);
        close(&mut model, [x, y, z]);
        assert_eq!(crate::solve(&model, &search()).unwrap().outcome, Outcome::NoSolution);
    }
}

#[test]
fn a_long_chain_of_inequalities_has_its_solutions_in_any_order() {
    let (mut model, n) = (Model::new(), 3000);
    let mut vars: Vec<_> = (0..n).map(|_| model.int_var(0..=n)).collect();
    Rng::new(1).shuffle(&mut vars);
    let mut links: Vec<_> = vars.array_windows().collect();
    Rng::new(2).shuffle(&mut links);
    links.into_iter().for_each(|&[x, y]| model.linear([(1, x), (-1, y)], Relation::AtMost, -1));
    // One of the n + 1 values is left out.
    assert_eq!(crate::count(&model, &search()).unwrap().solution(), Some((n as u64 + 1).into()));
}

#[test]
fn a_mistake_is_the_error_of_every_verb() {
    let error = |build: fn(&mut Model)| {
        let mut model = Model::new();
        build(&mut model);
        crate::solve(&model, &search()).unwrap_err().to_string()
    };
    assert!(error(|model| _ = model.int_var(0..=i64::MAX)).contains("±10^15"));
    assert!(error(|model| model.all_different([Var::plain(7)])).contains("another model"));
    assert!(error(|model| model.clause([Var::from(2).into()])).contains("0 and 1"));
    let task =
        |model: &mut Model| model.cumulative([Task { start: 0, duration: 1, demand: -1 }], 1);
    assert!(error(task).contains("negative"));
    assert!(error(|model| model.table([Var::from(2)], [[1, 2]])).contains("a row of 2"));
    assert!(
        error(|model| {
            let x = model.int_var(0..=LARGEST);
            model.linear([(i64::MAX, x)], Relation::Equal, i64::MIN);
        })
        .contains("2^62")
    );
}
