//! Seeded random models, with definitions that share nothing with the constraints.

use std::collections::HashSet;
use std::sync::Arc;

use crate::Rng;
use crate::model::*;

type Rule = Arc<dyn Fn(&[i64]) -> bool + Send + Sync>;

const KINDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// Odd scopes on a few small variables.
    Small,
    /// More variables, in windows that compete for the same values.
    Crowded,
    /// Huge values far apart, and huge factors.
    Huge,
}

pub(super) struct Case {
    pub(super) model: Model,
    scale: Scale,
    /// One for each of the model's constraints.
    pub(super) rules: Vec<Rule>,
    domains: Vec<Vec<i64>>,
    pub(super) ints: Vec<Var>,
    flags: Vec<Var>,
    pub(super) rng: Rng,
}

impl Case {
    pub(super) fn new(seed: u64) -> Self {
        Self::at(Scale::Small, seed)
    }

    pub(super) fn at(scale: Scale, seed: u64) -> Self {
        let (mut model, mut rng) = (Model::new(), Rng::new(seed));
        let far = rng.pick(&[1_000, 1_000_000_007, 300_000_000_000_000]);
        let mut domain = |_| match scale {
            Scale::Small => {
                let low = rng.pick(&[-2, -1, 0, 0, 0, 1]);
                Vec::from_iter(low..=low + rng.pick(&[0, 2, 3, 3, 4]))
            }
            Scale::Crowded => {
                let (low, hole) = (rng.pick(&[0, 0, 0, 1, 2, 4]), rng.below(12) as i64);
                (low..=low + rng.pick(&[2, 3, 4, 5, 6])).filter(|&it| it != hole).collect()
            }
            Scale::Huge => {
                let values = [-far - 1, -far, -1, 0, 1, 2, far - 1, far, far + 2];
                values.into_iter().filter(|&it| it == far || rng.below(2) == 0).collect()
            }
        };
        let mut domains = vec![vec![0]];
        domains.extend((0..if scale == Scale::Crowded { 6 } else { 4 }).map(&mut domain));
        let ints =
            domains[1..].iter().map(|own| model.var_in(own.iter().map(|&it| it..=it))).collect();
        let flags = (0..2).map(|_| model.bool_var()).collect();
        domains.extend([vec![0, 1], vec![0, 1]]);
        let mut case = Self { model, scale, rules: Vec::new(), domains, ints, flags, rng };
        case.add(seed as usize % KINDS);
        for _ in 0..case.rng.below(3) {
            let kind = case.rng.below(KINDS);
            case.add(kind);
        }
        case
    }

    /// A factor of a sum, as large as the limit of a model allows.
    pub(super) fn factor(&mut self) -> i64 {
        let largest = self.domains.iter().flatten().map(|value| value.abs()).max().unwrap() + 2;
        let most = if self.scale == Scale::Small { 1 } else { (LARGEST / 32 / largest).max(1) };
        self.number() * self.rng.pick(&[1, 1, most]) + self.rng.pick(&[0, 0, most.min(2) - 1])
    }

    /// A duration, a demand or a side.
    fn size(&mut self) -> Var {
        let var = self.var();
        let var = var.constant().map_or(var, |size| size.abs().into());
        match self.scale {
            Scale::Crowded if self.rng.below(12) > 0 => Var::from(self.rng.pick(&[1, 1, 2, 2, 3])),
            _ => self.rng.pick(&[Var::from(0), Var::from(1), Var::from(1), Var::from(2), var]),
        }
    }

    pub(super) fn number(&mut self) -> i64 {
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
        if self.scale != Scale::Crowded {
            return (0..self.rng.below(5)).map(|_| self.var()).collect();
        }
        let mut vars = self.ints.clone();
        self.rng.shuffle(&mut vars);
        vars.split_off(self.rng.below(4))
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
                let factors: Vec<_> = (0..6)
                    .map(|it| if kind == 0 { self.factor() } else { 1 - it % 2 * 2 })
                    .collect();
                let number = match self.scale {
                    Scale::Small => number,
                    _ => {
                        let some = Vec::from_iter(self.domains.iter().map(|it| self.rng.pick(it)));
                        vars.iter().zip(&factors).map(|(var, x)| x * var.of(&some)).sum()
                    }
                };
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
                let rows: Vec<Vec<i64>> = (0..self.rng.below(60))
                    .map(|_| {
                        vars.iter()
                            .map(|it| self.rng.pick(&self.domains[it.index as usize]))
                            .collect()
                    })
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
                    let power = a.saturating_pow(
                        (b.unsigned_abs() % 2 + b.unsigned_abs().min(64) / 2 * 2) as u32,
                    );
                    let power = if b < 0 { 1i64.checked_div(power) } else { Some(power) };
                    [
                        a.checked_mul(b),
                        a.checked_div(b),
                        a.checked_rem(b),
                        power,
                        Some((a - b).abs()),
                    ][operation as usize]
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
                let task = |start| Task { start, duration: self.size(), demand: self.size() };
                let tasks: Vec<_> = vars.into_iter().map(task).collect();
                self.model.cumulative(tasks.clone(), x);
                Arc::new(move |v| {
                    let runs = |task: &Task, time| {
                        task.start.of(v) <= time && time < task.start.of(v) + task.duration.of(v)
                    };
                    tasks.iter().all(|task| task.duration.of(v) >= 0 && task.demand.of(v) >= 0)
                        && tasks.iter().map(|task| task.start.of(v)).chain([0]).all(|time| {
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
                self.model.admit(rule::Rule::Test(rule::Test::Linear(linear), rule::Truth::Always));
                Arc::new(move |v| {
                    own(v).iter().zip(&numbers).map(|(a, b)| a * b).sum::<i64>() == number
                })
            }
            14 => {
                let tasks = Vec::from_iter(vars.into_iter().map(|start| (start, self.size())));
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
            15 => {
                let mut next = |_| Some(self.rng.below(5)).filter(|&state| state < 4);
                let moves: Vec<Vec<_>> = (0..4).map(|_| (0..6).map(&mut next).collect()).collect();
                let accepts: Vec<_> = numbers[..4].iter().map(|&it| it > 0).collect();
                let listed =
                    (0..24).filter_map(|it| Some((it / 6, it as i64 % 6, moves[it / 6][it % 6]?)));
                self.model.regular(vars, listed, 1, (0..4).filter(|&state| accepts[state]));
                Arc::new(move |v| {
                    let mut state = Some(1);
                    for symbol in own(v) {
                        state = state
                            .filter(|_| (0..6).contains(&symbol))
                            .and_then(|it| moves[it][symbol as usize]);
                    }
                    state.is_some_and(|state| accepts[state])
                })
            }
            16 => {
                let half = vars.len() / 2;
                self.model.inverse(vars[..half].to_vec(), vars[half..2 * half].to_vec());
                Arc::new(move |v| {
                    let (own, places) = (own(v), 0..half as i64);
                    own[..2 * half].iter().all(|value| places.contains(value))
                        && (0..half * half).all(|pair| {
                            let (a, b) = (pair / half, pair % half);
                            (own[a] == b as i64) == (own[half + b] == a as i64)
                        })
                })
            }
            17 => {
                let boxes =
                    vars.iter().zip(&others).map(|(&x, &y)| [x, y, self.size(), self.size()]);
                let boxes = Vec::from_iter(boxes);
                self.model.diffn(boxes.clone());
                Arc::new(move |v| {
                    let boxes = Vec::from_iter(boxes.iter().map(|own| own.map(|it| it.of(v))));
                    (0..boxes.len()).all(|a| {
                        let [x, y, w, h] = boxes[a];
                        !boxes[..a]
                            .iter()
                            .any(|&[p, q, r, s]| x < p + r && p < x + w && y < q + s && q < y + h)
                    })
                })
            }
            18 => {
                let tasks = Vec::from_iter(
                    vars.into_iter().map(|start| (start, self.size(), self.literal())),
                );
                self.model.add(Condition::no_overlap_if(tasks.clone()));
                Arc::new(move |v| {
                    let is_clear = |a: usize, b: usize| {
                        !tasks[a].2.holds(v)
                            || tasks[a].0.of(v) + tasks[a].1.of(v) <= tasks[b].0.of(v)
                    };
                    (0..tasks.len()).all(|a| {
                        tasks[a].1.of(v) >= 0 && (0..a).all(|b| is_clear(a, b) || is_clear(b, a))
                    })
                })
            }
            _ => {
                let test = |own: &[i64]| {
                    own.iter().fold(1, |hash, value| (hash * 5 + value) % 1009) % 3 != 0
                };
                self.model.satisfies(vars, test);
                Arc::new(move |v| test(&own(v)))
            }
        };
        self.rules.push(rule);
    }

    /// Every assignment, and whether it keeps the rules.
    pub(super) fn judged(&self) -> Vec<(Vec<i64>, bool)> {
        let mut judged = Vec::new();
        self.judge(&mut Vec::new(), &mut |values, holds| judged.push((values.to_vec(), holds)));
        judged
    }

    fn judge(&self, values: &mut Vec<i64>, hear: &mut dyn FnMut(&[i64], bool)) {
        let Some(domain) = self.domains.get(values.len()) else {
            return hear(values, self.rules.iter().all(|rule| rule(values)));
        };
        for &value in domain {
            values.push(value);
            self.judge(values, hear);
            values.pop();
        }
    }

    pub(super) fn solutions(&self) -> Vec<Vec<i64>> {
        let mut solutions = Vec::new();
        self.judge(&mut Vec::new(), &mut |values, holds| {
            solutions.extend(holds.then(|| values.to_vec()))
        });
        solutions
    }
}
