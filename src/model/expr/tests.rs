//! Seeded random expressions against plain arithmetic on every assignment.

use std::rc::Rc;

use super::{Condition, Expr};
use crate::model::{Assignment, Model, Var};
use crate::{Method, Rng, Search};

type Number = (Expr, Rc<dyn Fn(&[i64]) -> Option<i64>>);
type Meaning = fn(i64, i64, bool) -> Option<i64>;
type Truth = (Condition, Rc<dyn Fn(&[i64]) -> bool>);

const DOMAINS: [(i64, i64); 4] = [(-3, 3), (0, 3), (-1, 2), (0, 1)];

/// Each new node takes earlier ones as its operands, so that many are shared.
struct Pool {
    numbers: Vec<Number>,
    truths: Vec<Truth>,
    rng: Rng,
}

impl Pool {
    fn new(model: &mut Model, seed: u64) -> Self {
        let leaf = |(place, (low, high)): (usize, _)| -> Number {
            (model.int_var(low..=high).into(), Rc::new(move |v| Some(v[place])))
        };
        let mut numbers: Vec<Number> = DOMAINS.into_iter().enumerate().map(leaf).collect();
        numbers.extend([0, 2].map(|it| -> Number { (it.into(), Rc::new(move |_| Some(it))) }));
        let truths = [true, false].map(|it| -> Truth { (it.into(), Rc::new(move |_| it)) }).into();
        let mut pool = Self { numbers, truths, rng: Rng::new(seed) };
        for _ in 0..2 + seed % 5 {
            pool.add_number();
            (0..2).for_each(|_| pool.add_truth());
        }
        pool
    }

    fn number(&mut self) -> Number {
        let [a, b] = [(); 2].map(|()| self.rng.below(self.numbers.len()));
        self.numbers[a.max(b)].clone()
    }

    fn truth(&mut self) -> Truth {
        let [a, b] = [(); 2].map(|()| self.rng.below(self.truths.len()));
        self.truths[a.max(b)].clone()
    }

    fn add_number(&mut self) {
        let ([(x, a), (y, b)], (condition, holds)) =
            ([(); 2].map(|()| self.number()), self.truth());
        fn floor(a: i64, b: i64) -> Option<i64> {
            (b != 0).then(|| (a as f64 / b as f64).floor() as i64)
        }
        if self.rng.below(10) == 0 {
            let value = move |v: &[i64]| if holds(v) { a(v) } else { b(v) };
            return self.numbers.push((condition.select(x, y), Rc::new(value)));
        }
        let (expr, meaning): (Expr, Meaning) = match self.rng.below(13) {
            0 => (x + y - 1, |a, b, _| Some(a + b - 1)),
            1 => (2 * x - y, |a, b, _| Some(2 * a - b)),
            2 => (x * y, |a, b, _| Some(a * b)),
            3 => (x / y, |a, b, _| a.checked_div(b)),
            4 => (x % y, |a, b, _| a.checked_rem(b)),
            5 => (x.div_floor(y), |a, b, _| floor(a, b)),
            6 => (x.mod_floor(y), |a, b, _| Some(a - b * floor(a, b)?)),
            7 => ((x - y).abs(), |a, b, _| Some((a - b).abs())),
            8 => (Expr::maximum([x, -y]), |a, b, _| Some(a.max(-b))),
            9 => (Expr::minimum([x, y]), |a, b, _| Some(a.min(b))),
            10 => (Expr::element([x, 3.into()], y), |a, b, _| [a, 3].get(b as usize).copied()),
            11 => {
                ((x % 3).pow(y % 3), |a, b, _| match (a % 3).pow((b % 3).unsigned_abs() as u32) {
                    power if b % 3 < 0 => 1i64.checked_div(power),
                    power => Some(power),
                })
            }
            _ => (Expr::weighted_sum([(1, x), (0, y)]) - 2 * condition, |a, _, truth| {
                Some(a - 2 * i64::from(truth))
            }),
        };
        self.numbers.push((expr, Rc::new(move |v| meaning(a(v)?, b(v)?, holds(v)))));
    }

    fn add_truth(&mut self) {
        let ([(x, a), (y, b)], [(p, c), (q, d)]) =
            ([(); 2].map(|()| self.number()), [(); 2].map(|()| self.truth()));
        let compare = |condition, test: fn(i64, i64) -> bool| -> Truth {
            (condition, Rc::new(move |v| a(v).zip(b(v)).is_some_and(|(a, b)| test(a, b))))
        };
        let join = |condition, test: fn(bool, bool) -> bool| -> Truth {
            (condition, Rc::new(move |v| test(c(v), d(v))))
        };
        self.truths.push(match self.rng.below(12) {
            0 => compare(x.equals(y), |a, b| a == b),
            1 => compare(x.differs_from(y), |a, b| a != b),
            2 => compare(x.at_most(y), |a, b| a <= b),
            3 => compare(x.at_least(y), |a, b| a >= b),
            4 => compare(x.less_than(y), |a, b| a < b),
            5 => compare(x.greater_than(y), |a, b| a > b),
            6 => compare((x + y).among([-2..=0, 3..=3]), |a, b| [-2, -1, 0, 3].contains(&(a + b))),
            7 => join(p & q, |c, d| c && d),
            8 => join(p | q, |c, d| c || d),
            9 => join(p ^ q, |c, d| c != d),
            10 => join(p.implies(q), |c, d| !c || d),
            _ => join(!p, |c, _| !c),
        });
    }
}

fn assignments() -> Vec<Vec<i64>> {
    DOMAINS.iter().fold(vec![Vec::new()], |all, &(low, high)| {
        let longer =
            |start: Vec<i64>| (low..=high).map(move |value| [&start[..], &[value]].concat());
        all.into_iter().flat_map(longer).collect()
    })
}

fn search() -> Search {
    Search::new().threads(1)
}

#[test]
fn values_solutions_and_optima_are_those_of_plain_arithmetic() {
    let all = assignments();
    for seed in 0..1200 {
        let mut model = Model::new();
        let mut pool = Pool::new(&mut model, seed);
        let ([(first, a), (second, b)], (objective, cost)) =
            ([(); 2].map(|()| pool.truth()), pool.number());
        for values in all.iter().step_by(7) {
            let assignment = Assignment::from_iter(values.clone());
            assert_eq!(
                assignment.evaluate(objective.clone()),
                cost(values).map(i128::from),
                "seed {seed}"
            );
            assert_eq!(assignment.evaluate(first.clone()), Some(a(values).into()), "seed {seed}");
        }
        model.add(first);
        model.add(second | (seed % 2 == 0));
        let expected: Vec<_> =
            all.iter().filter(|v| a(v) && (b(v) || seed % 2 == 0)).cloned().collect();
        let listed = crate::solutions(&model, &search()).unwrap();
        let mut listed: Vec<_> = listed.map(|it| it.unwrap().values().to_vec()).collect();
        listed.sort();
        assert_eq!(listed, expected, "seed {seed}");

        model.minimize(objective);
        let method = [Method::Auto, Method::Backtrack, Method::Sat][seed as usize % 3];
        let bounds = crate::solve(&model, &search().method(method)).unwrap().bounds;
        let best = expected.iter().filter_map(|values| cost(values)).min();
        assert_eq!(
            bounds.map(|it| (it.best, it.optimal)),
            best.map(|it| (it.into(), true)),
            "seed {seed}"
        );
    }
}

#[test]
fn only_what_is_added_and_the_last_objective_constrain() {
    let mut model = Model::new();
    let index = model.int_var(0..=5);
    drop(7 / index);
    model.maximize(Expr::element([1, 2, 3], index));
    model.maximize(-index);
    assert_eq!(crate::solve(&model, &search()).unwrap().bounds.unwrap().best, 0);
    model.maximize(index);
    assert_eq!(crate::solve(&model, &search()).unwrap().bounds.unwrap().best, 5);
}

#[test]
fn shared_parts_cost_once_and_deep_ones_no_stack() {
    let mut model = Model::new();
    let bought: Vec<Var> = (0..90).map(|_| model.bool_var()).collect();
    let herd = |(old, young): (Expr, Expr), &new: &Var| (young.clone(), old + young + new);
    model.add(bought.iter().fold((0.into(), 0.into()), herd).1.equals(1000));
    let solution = crate::solve(&model, &search()).unwrap().solution().unwrap();
    let size =
        solution.values().iter().fold((0, 0), |(old, young), new| (young, old + young + new)).1;
    assert_eq!(size, 1000);

    let deep = (0..200_000).fold(Expr::from(bought[0]), |sum, _| 1 - sum);
    assert_eq!(solution.evaluate(deep.clone()), Some(0));
    model.add(deep.equals(1));
    assert_eq!(crate::solve(&model, &search()).unwrap().solution(), None);
}

#[test]
fn a_shared_sum_may_be_larger_than_any_variable() {
    let mut model = Model::new();
    let number = Expr::weighted_sum((0..55).map(|bit| (1 << bit, model.bool_var())));
    model.add(number.clone().at_least(1 << 54) & number.at_most((1 << 54) + 3));
    assert_eq!(crate::count(&model, &search()).unwrap().solution(), Some(4.into()));
}

#[test]
fn a_part_that_can_pass_the_limit_costs_only_the_proofs_that_need_it() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(1..=1_000_000_000));
    let mut small = model.clone();
    small.add((x * y).equals(12));
    assert_eq!(crate::count(&small, &search()).unwrap().solution(), Some(6.into()));

    model.add(x.at_least(999_999_999) & (x * y).at_least(2_000_000_000_000_000));
    let answer = crate::solve(&model, &search()).unwrap();
    assert_eq!(answer.outcome, crate::Outcome::Stopped(crate::Stop::Range));
    assert!(crate::count(&model, &search()).unwrap_err().to_string().contains("±10^15"));
}
