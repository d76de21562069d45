//! All that a proof rests on, against brute force: stronger propagators, reasons, rows, cores and bounds.

use std::sync::Arc;

use super::cases::{Case, Scale};
use super::{completed, listed, placed, search};
use crate::model::bounds::relaxation::{Advice, Relaxation};
use crate::model::learning::cores::Cores;
use crate::model::learning::formula::Compiled;
use crate::model::learning::solver::{Solver, Step, Style};
use crate::model::propagate::network::Network;
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};
use crate::model::solve::formulas::compile;
use crate::model::*;
use crate::{Meter, Method, Outcome, Rng};

/// A random model with a random objective, and all its solutions.
struct Truth {
    flat: Flat,
    root: Network,
    formula: Arc<Compiled>,
    solutions: Vec<Vec<i64>>,
    rng: Rng,
}

impl Truth {
    fn assert_implied(&self, clause: &[Atom], extended: &[Vec<Option<i64>>]) {
        for values in extended {
            let may_hold = |atom: &Atom| {
                values[atom.side.index() as usize]
                    .is_none_or(|it| atom.side.sign() * it >= atom.bound)
            };
            assert!(clause.iter().any(may_hold), "{clause:?} cuts off {values:?}");
        }
    }

    fn solver(&self) -> Solver {
        let plan = self.flat.layout.own_plan(&self.root.store);
        Solver::new(&self.formula, plan, &[Style::Active])
    }

    /// Random dives with the stronger propagators keep every solution that their decisions do.
    fn hold_propagators(&mut self) {
        for _ in 0..10 {
            let (mut network, mut left) = (self.root.clone(), Vec::from_iter(&self.solutions));
            for _ in 0..6 {
                let var = self.rng.pick(&self.flat.layout.projection.views);
                let value = network.store.random(var, &mut self.rng);
                left.retain(|values| var.of(values) != value);
                let pruned = network.store.remove(var, value);
                if !network.settle(pruned, &search()).unwrap() {
                    assert!(left.is_empty());
                    break;
                }
                let is_left = |values: &&Vec<i64>| {
                    self.flat.layout.vars().all(|it| network.store.contains(it, it.of(values)))
                };
                assert!(left.iter().all(is_left));
            }
        }
    }

    /// In random dives, every reason and learnt clause holds in every solution, and every leaf is one.
    fn hold_reasons(&mut self, model: &Model, is_relaxed: bool) {
        let step = 1 + self.solutions.len() / 300;
        let extended: Vec<_> =
            self.solutions.iter().step_by(step).map(|it| self.formula.extend(it)).collect();
        let (mut solver, mut relaxation) = (self.solver(), None);
        for _ in 0..150 {
            let time = solver.engine.trail.time();
            let step = solver.settle();
            let trail = &mut solver.engine.trail;
            match step {
                Step::Refuted => return assert!(self.solutions.is_empty()),
                Step::Conflict => self.assert_implied(solver.learnt().0, &extended),
                Step::Settled => {
                    let new = || Relaxation::new(self.formula.clone(), trail, &mut self.rng);
                    let is_settled = !is_relaxed
                        || matches!(
                            relaxation.get_or_insert_with(new).advise(&mut solver),
                            Advice::Branch(_)
                        );
                    solver
                        .engine
                        .reasons(time)
                        .iter()
                        .for_each(|it| self.assert_implied(it, &extended));
                    let trail = &solver.engine.trail;
                    let open = (0..2 * trail.variables())
                        .map(Side)
                        .filter(|&it| trail.low(it) < trail.high(it));
                    let open: Vec<_> = open.collect();
                    let decision = (!open.is_empty()).then(|| {
                        let side = self.rng.pick(&open);
                        let width = (trail.high(side) - trail.low(side)) as u64;
                        Signed::from(side)
                            .at_least(trail.low(side) + 1 + self.rng.below_u64(width) as i64)
                    });
                    if is_settled && solver.branch(decision) == Step::Solution {
                        let values = Vec::from_iter(solver.values(self.root.store.len()));
                        let stated = self.flat.layout.projection.assignment(&values);
                        assert_eq!(model.violation(&stated.values), None);
                        solver.backtrack(0);
                    }
                }
                _ => {}
            }
        }
    }

    /// The least cost by branch and bound, with the relaxation or else by cores, whose bounds must all be true.
    fn least_cost(&mut self, is_relaxed: bool, truth: Option<i64>) -> Option<i64> {
        let (mut solver, cost, mut best) = (self.solver(), self.formula.objective.cost, None);
        let (mut relaxation, mut cores, mut is_asking) =
            (None, Cores::new(&self.formula.objective), false);
        loop {
            let step = match solver.settle() {
                Step::Settled if is_relaxed => {
                    let trail = &mut solver.engine.trail;
                    let new = || Relaxation::new(self.formula.clone(), trail, &mut self.rng);
                    match relaxation.get_or_insert_with(new).advise(&mut solver) {
                        Advice::Busy => continue,
                        Advice::Branch(decision) => solver.branch(decision),
                    }
                }
                Step::Settled if !std::mem::replace(&mut is_asking, true) => {
                    let cap = solver.engine.trail.high(cost);
                    let bound = cores.ask(&mut solver, cap);
                    assert!(best == truth || Some(bound) <= truth.map(i128::from));
                    continue;
                }
                Step::Settled => solver.branch(None),
                step => step,
            };
            match step {
                Step::Refuted => return best,
                Step::Blocked if cores.absorb(&mut solver) => {}
                Step::Blocked => return truth,
                Step::Solution => {
                    let found = solver.engine.trail.low(cost);
                    best = Some(found);
                    cores.relax(&solver);
                    solver.backtrack(0);
                    solver.engine.clause(&[cost.at_most(found - 1)], None);
                    solver.ambition =
                        Some(cost.at_most(found.midpoint(solver.engine.trail.low(cost))));
                }
                Step::Laden => return truth,
                _ => continue,
            }
            solver.assume(Vec::new());
            is_asking = false;
        }
    }
}

/// Says whether the model had a solution.
fn hold_against_brute_force(scale: Scale, seed: u64) -> bool {
    println!("{scale:?}, seed {seed}");
    let mut case = Case::at(scale, seed);
    let solutions = case.solutions();
    if case.model.enclose(&mut Meter::new(&search())).is_err() || case.model.mistake.is_some() {
        return false;
    }
    assert_eq!(listed(&case.model), solutions);
    let terms = Vec::from_iter(case.ints.clone().into_iter().map(|var| (case.factor(), var)));
    let terms = &terms[..if terms.iter().any(|&(_, it)| *case.model.bounds(it).end() > 1 << 40) {
        0
    } else {
        terms.len()
    }];
    let total =
        |values: &[i64]| terms.iter().map(|(factor, var)| factor * var.of(values)).sum::<i64>();
    let (sum, sign) = (case.model.sum(terms.to_vec()), seed as i64 % 2 * 2 - 1);
    if sign > 0 {
        case.model.minimize(sum)
    } else {
        case.model.maximize(sum)
    }
    let least = solutions.iter().map(|values| sign * total(values)).min();
    for method in [Method::Auto, Method::Backtrack, Method::Sat] {
        let answer = crate::solve(&case.model, &search().method(method).seed(seed)).unwrap();
        let bounds = answer.bounds.as_ref().map(|it| (it.best as i64, it.bound as i64));
        assert_eq!(bounds, least.map(|least| (sign * least, sign * least)), "{method:?}");
        assert!(least.is_some() || matches!(answer.outcome, Outcome::NoSolution));
    }
    let with_total = |values: &Vec<i64>| [values, &[total(values)][..]].concat();
    let some = solutions.iter().step_by(1 + solutions.len() / 500).map(with_total);
    hold_engines(&case.model, &Vec::from_iter(some), least, case.rng);
    least.is_some()
}

/// Holds each engine on its own against some solutions of a model, and its least cost.
pub(super) fn hold_engines(model: &Model, solutions: &[Vec<i64>], least: Option<i64>, rng: Rng) {
    let (flat, _) = model.enclose(&mut Meter::new(&search())).unwrap();
    let Some(root) = flat.root(&search()).unwrap() else { return assert_eq!(least, None) };
    let formula = compile(&flat, &root, u64::MAX / 256, &search()).0.unwrap();
    let place = |stated: &Vec<i64>| completed(&flat, &root, &placed(&flat, &root, stated).unwrap());
    let solutions = solutions.iter().map(place).collect();
    let mut truth = Truth { flat, root, formula, solutions, rng };
    truth.hold_propagators();
    for is_relaxed in [false, true] {
        truth.hold_reasons(model, is_relaxed);
        assert_eq!(truth.least_cost(is_relaxed, least), least);
    }
}

fn campaign(scale: Scale, seeds: std::ops::Range<u64>) {
    let solved = seeds.clone().filter(|&seed| hold_against_brute_force(scale, seed)).count();
    assert!(8 * solved > seeds.count(), "{solved}");
}

#[test]
fn proofs_hold_on_small_models() {
    campaign(Scale::Small, 0..600);
}

#[test]
fn proofs_hold_on_crowded_models() {
    campaign(Scale::Crowded, 0..150);
}

#[test]
fn proofs_hold_on_huge_numbers() {
    campaign(Scale::Huge, 0..400);
}

#[test]
#[ignore = "it takes minutes"]
fn proofs_hold_in_a_long_campaign() {
    campaign(Scale::Small, 1000..50_000);
    campaign(Scale::Huge, 1000..20_000);
    campaign(Scale::Crowded, 1000..10_000);
}
