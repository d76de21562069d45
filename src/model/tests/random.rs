//! Seeded random models against brute force, with definitions that share nothing with the constraints.

use std::collections::HashSet;
use std::sync::Arc;

use super::repair::audit_steps;
use super::{listed, search};
use crate::model::*;
use crate::search::portfolio::Turn;
use crate::{Meter, Method, Outcome, Rng};

type Rule = Arc<dyn Fn(&[i64]) -> bool + Send + Sync>;

const KINDS: usize = 16;

struct Case {
    model: Model,
    rules: Vec<Rule>,
    ints: Vec<Var>,
    flags: Vec<Var>,
    rng: Rng,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (mut model, mut rng) = (Model::new(), Rng::new(seed));
        let ints = (0..4)
            .map(|_| {
                let low = rng.pick(&[-2, -1, 0, 0, 0, 1]);
                model.int_var(low..=low + rng.pick(&[0, 2, 3, 3, 4]))
            })
            .collect();
        let flags = (0..2).map(|_| model.bool_var()).collect();
        let mut case = Self { model, rules: Vec::new(), ints, flags, rng };
        case.add(seed as usize % KINDS);
        for _ in 0..case.rng.below(3) {
            let kind = case.rng.below(KINDS);
            case.add(kind);
        }
        case
    }

    fn number(&mut self) -> i64 {
        self.rng.below(9) as i64 - 3
    }

    fn var(&mut self) -> Var {
        match self.rng.below(12) {
            0 => Var::from(self.number()),
            1 => self.rng.pick(&self.flags),
            2 | 3 => self.rng.pick(&self.ints) + self.rng.pick(&[-1, 1]),
            _ => self.rng.pick(&self.ints),
        }
    }

    fn vars(&mut self) -> Vec<Var> {
        (0..self.rng.below(5)).map(|_| self.var()).collect()
    }

    fn literal(&mut self) -> Literal {
        let flag = Literal::from(self.rng.pick(&self.flags));
        self.rng.pick(&[flag, flag, !flag, Literal::TRUE, !Literal::TRUE])
    }

    fn add(&mut self, kind: usize) {
        let (vars, [x, y, z], number, control) =
            (self.vars(), [(); 3].map(|()| self.var()), self.number(), self.literal());
        let numbers: Vec<i64> = (0..12).map(|_| self.number()).collect();
        let (others, all) = (self.vars(), vars.clone());
        let own = move |values: &[i64]| Vec::from_iter(all.iter().map(|var| var.of(values)));
        let rule: Rule = match kind {
            0 | 1 => {
                let relation = self.rng.pick(&[
                    Relation::AtMost,
                    Relation::AtLeast,
                    Relation::Equal,
                    Relation::NotEqual,
                ]);
                let factors = if kind == 0 { numbers } else { vec![1, -1, 1, 1] };
                self.model.linear_iff(factors.iter().copied().zip(vars), relation, number, control);
                Arc::new(move |v| {
                    let sum: i64 = own(v).iter().zip(&factors).map(|(a, b)| a * b).sum();
                    control.holds(v)
                        == [sum <= number, sum >= number, sum == number, sum != number]
                            [relation as usize]
                })
            }
            2 => {
                let ranges: Vec<_> =
                    numbers[..3].iter().map(|&low| low..=low + number % 2).collect();
                self.model.member_iff(x, ranges.clone(), control);
                Arc::new(move |v| {
                    control.holds(v) == ranges.iter().any(|range| range.contains(&x.of(v)))
                })
            }
            3 => {
                let literals: Vec<_> = vars.iter().map(|_| self.literal()).collect();
                self.model.clause_iff(literals.clone(), control);
                Arc::new(move |v| {
                    control.holds(v) == literals.iter().any(|literal| literal.holds(v))
                })
            }
            4 => {
                self.model.element(x, vars, y);
                Arc::new(move |v| own(v).get(x.of(v) as usize) == Some(&y.of(v)))
            }
            5 => {
                let rows: Vec<Vec<i64>> = (0..self.rng.below(30))
                    .map(|_| vars.iter().map(|_| self.number() % 3).collect())
                    .collect();
                self.model.table(vars, &rows);
                Arc::new(move |v| rows.contains(&own(v)))
            }
            6 if number > 0 => {
                self.model.maximum(vars, x);
                Arc::new(move |v| own(v).into_iter().max() == Some(x.of(v)))
            }
            6 => {
                self.model.minimum(vars, x);
                Arc::new(move |v| own(v).into_iter().min() == Some(x.of(v)))
            }
            7 => {
                let operation = self.rng.pick(&[
                    Operation::Times,
                    Operation::Divide,
                    Operation::Remainder,
                    Operation::Power,
                    Operation::Distance,
                ]);
                self.model.operation(operation, x, y, z);
                Arc::new(move |v| {
                    let (a, b) = (x.of(v), y.of(v));
                    let power = if b < 0 {
                        1i64.checked_div(a.pow(-b as u32))
                    } else {
                        Some(a.pow(b as u32))
                    };
                    [Some(a * b), a.checked_div(b), a.checked_rem(b), power, Some((a - b).abs())]
                        [operation as usize]
                        == Some(z.of(v))
                })
            }
            8 => {
                self.model.all_different(vars);
                Arc::new(move |v| HashSet::<i64>::from_iter(own(v)).len() == own(v).len())
            }
            9 => {
                let counts: Vec<_> = numbers.iter().map(|number| number % 3).zip(others).collect();
                self.model.cardinality(vars, counts.clone());
                Arc::new(move |v| {
                    counts.iter().all(|(value, count)| {
                        own(v).iter().filter(|&own| own == value).count() as i64 == count.of(v)
                    })
                })
            }
            10 => {
                let weight = move |item: usize| numbers[item].abs() % 3;
                self.model.bin_packing(vars.into_iter().zip((0..).map(&weight)), [x, y]);
                Arc::new(move |v| {
                    let bins = own(v);
                    let load = |bin| {
                        (0..bins.len()).filter(|&item| bins[item] == bin).map(&weight).sum::<i64>()
                    };
                    bins.iter().all(|bin| (0..2).contains(bin))
                        && load(0) == x.of(v)
                        && load(1) == y.of(v)
                })
            }
            11 => {
                let nodes = if number > 0 { self.ints.clone() } else { vars };
                self.model.circuit(nodes.clone());
                Arc::new(move |v| {
                    let walk: Vec<usize> = std::iter::successors(Some(0), |&node: &usize| {
                        Some(nodes.get(node)?.of(v) as usize)
                    })
                    .take(nodes.len() + 1)
                    .collect();
                    walk.len() > nodes.len()
                        && walk[nodes.len()] == 0
                        && HashSet::<&usize>::from_iter(&walk[..nodes.len()]).len() == nodes.len()
                })
            }
            12 => {
                let mut size = |_| {
                    let var = self.var();
                    let var = var.constant().map_or(var, |size| size.abs().into());
                    self.rng.pick(&[Var::from(1), Var::from(2), Var::from(1), var])
                };
                let tasks: Vec<_> = vars
                    .into_iter()
                    .map(|start| Task { start, duration: size(()), demand: size(()) })
                    .collect();
                self.model.cumulative(tasks.clone(), x);
                Arc::new(move |v| {
                    let runs = |task: &Task, time| {
                        task.start.of(v) <= time && time < task.start.of(v) + task.duration.of(v)
                    };
                    tasks.iter().all(|task| task.duration.of(v) >= 0 && task.demand.of(v) >= 0)
                        && (-9..20).all(|time| {
                            tasks
                                .iter()
                                .filter(|task| runs(task, time))
                                .map(|task| task.demand.of(v))
                                .sum::<i64>()
                                <= x.of(v)
                        })
                })
            }
            13 => {
                let terms = numbers.iter().copied().zip(vars).collect();
                let linear = rule::Linear::new(terms, Relation::Equal, number);
                let linear = rule::Linear { defines: Some(x), on_domains: true, ..linear };
                self.model.state(rule::Rule::Test(rule::Test::Linear(linear), rule::Truth::Always));
                Arc::new(move |v| {
                    own(v).iter().zip(&numbers).map(|(a, b)| a * b).sum::<i64>() == number
                })
            }
            14 => {
                let tasks = Vec::from_iter(vars.into_iter().map(|start| {
                    let var = self.var();
                    let var = var.constant().map_or(var, |size| size.abs().into());
                    (start, self.rng.pick(&[Var::from(0), Var::from(1), Var::from(2), var]))
                }));
                self.model.no_overlap(tasks.clone());
                Arc::new(move |v| {
                    let precedes = |a: usize, b: usize| {
                        tasks[a].0.of(v) + tasks[a].1.of(v) <= tasks[b].0.of(v)
                    };
                    (0..tasks.len()).all(|a| {
                        tasks[a].1.of(v) >= 0 && (0..a).all(|b| precedes(a, b) || precedes(b, a))
                    })
                })
            }
            _ => {
                let test =
                    |own: &[i64]| own.iter().fold(1, |hash, value| hash * 5 + value) % 3 != 0;
                self.model.satisfies(vars, test);
                Arc::new(move |v| test(&own(v)))
            }
        };
        self.rules.push(rule);
    }

    /// Every assignment, and whether it keeps the rules.
    fn judged(&self) -> Vec<(Vec<i64>, bool)> {
        let extend = |all: Vec<Vec<i64>>, index| {
            let (low, high) = self.model.bounds(Var::plain(index)).into_inner();
            all.iter()
                .flat_map(|start| (low..=high).map(move |value| [start, &[value][..]].concat()))
                .collect()
        };
        let all = (0..self.model.variables.len() as u32).fold(vec![Vec::new()], extend);
        all.into_iter()
            .map(|values| {
                let holds = self.rules.iter().all(|rule| rule(&values));
                (values, holds)
            })
            .collect()
    }

    fn solutions(&self) -> Vec<Vec<i64>> {
        self.judged().into_iter().filter_map(|(values, holds)| holds.then_some(values)).collect()
    }
}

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
fn clauses_and_violations_accept_exactly_the_solutions() {
    for seed in 0..900 {
        let case = Case::new(seed);
        let (flat, _) = case.model.enclose(&mut Meter::new(&search())).unwrap();
        let Some(root) = flat.root(&search()).unwrap() else {
            continue;
        };
        let settings = search();
        let mut encoder = Encoder::new(crate::search::sat::Tuning::at_pace(1), &settings);
        encoder.domains(&root.store).unwrap();
        flat.active(&root).for_each(|it| it.clauses.encode(&mut encoder).unwrap());
        let views = case.model.views().unwrap();
        for (stated, holds) in case.judged() {
            let mut values = vec![0; flat.layout.bounds.len()];
            views
                .iter()
                .zip(&stated)
                .for_each(|(view, value)| values[view.index as usize] = value - view.offset);
            // The other variables of the flat model only help, and follow from these.
            let own = || views.iter().map(|view| Var::plain(view.index));
            let is_left = own().all(|var| root.store.contains(var, var.of(&values)));
            if !is_left
                || values[0] != 0
                || flat.layout.projection.assignment(&values).values != stated
            {
                assert!(!holds, "seed {seed}: {stated:?}");
                continue;
            }
            let fixed: Vec<_> =
                own().flat_map(|var| encoder.fixing(var, var.of(&values))).collect();
            let (turn, _) =
                encoder.sat.solve(&fixed, u64::MAX, &mut Meter::new(&settings)).unwrap();
            assert_eq!(turn == Turn::Solved(()), holds, "seed {seed}: {values:?}");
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
