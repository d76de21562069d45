//! The relaxation at the nodes of a search: it tightens their bounds, and says how to branch.

use std::sync::Arc;

use super::branching::{PseudoCosts, towards};
use super::certificate::Adder;
use super::factors::Sparse;
use super::gradient::Gradient;
use super::program::{PERTURBATION, Program};
use super::simplex::{Pivoted, Variable};
use crate::model::learning::formula::Compiled;
use crate::model::learning::solver::Solver;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Atom, Bounds};
use crate::rng::Rng;
use crate::search::portfolio::Effort;

/// Cuts are made in so many rounds at most, and no more after so many that did not raise the bound.
const CUT_ROUNDS: u32 = 60;
const FRUITLESS_ROUNDS: u32 = 3;
const HEAD_START: i64 = 80 * Effort::MILLISECOND as i64;
/// The root gets so many pivots, also under assumptions, and a node below it so many.
const PIVOTS_PER_NODE: [u64; 2] = [200_000, 300];

/// What the relaxation has to say at a node.
pub(crate) enum Advice {
    /// It has tightened a bound, or has paused.
    Busy,
    Branch(Option<Atom>),
}

/// The node that it works on.
#[derive(Default)]
struct Node {
    conflicts: u64,
    level: u32,
    /// The pivots before it, and when the rows were last added up there.
    first_pivot: u64,
    certified: Option<u64>,
}

/// What is known of the root.
#[derive(Clone, Copy, Default)]
pub(crate) struct Root {
    /// Its optimum, once that is known.
    cost: Option<f64>,
    /// About the best bound that it has given.
    pub(crate) estimate: Option<f64>,
    /// The rounds of cuts so far, and how many of the last were fruitless.
    rounds: u32,
    fruitless: u32,
}

pub(crate) struct Relaxation {
    program: Program,
    adder: Adder,
    pseudo_costs: PseudoCosts,
    node: Node,
    pub(crate) root: Root,
    /// Until the root is solved, gradient steps get four times the simplex's work past its head start, or a quarter
    /// of it once they no longer gain.
    gradient: Option<Gradient>,
    credit: i64,
    /// Until the next conflict, the search takes these decisions, which lead to an integral solution.
    integral: Option<Vec<Atom>>,
}

impl Relaxation {
    /// The trail is at the root.
    pub(crate) fn new(formula: Arc<Compiled>, trail: &mut Trail, rng: &mut Rng) -> Self {
        let (program, count) = (Program::new(formula, trail, rng), trail.variables() as usize);
        let (adder, pseudo_costs) = (Adder::new(count), PseudoCosts::new(count));
        let (node, root, integral) = Default::default();
        Self {
            program,
            adder,
            pseudo_costs,
            node,
            root,
            gradient: None,
            credit: -HEAD_START,
            integral,
        }
    }

    /// Works for about a millisecond at most, at a node whose propagation is at its fixed point.
    pub(crate) fn advise(&mut self, solver: &mut Solver) -> Advice {
        let (conflicts, level) = (solver.conflicts, solver.engine.trail.level());
        if conflicts > self.node.conflicts || level == 0 {
            self.pseudo_costs.report(None);
            self.integral = None;
        }
        if (conflicts, level) != (self.node.conflicts, self.node.level) {
            self.node = Node {
                conflicts,
                level,
                first_pivot: self.program.simplex.pivots,
                certified: None,
            };
        }
        if self.root.is_solved() || level > 0 {
            self.gradient = None;
        } else if self.credit > 0 {
            self.descend(solver);
            return Advice::Busy;
        }
        let advice =
            if self.integral.is_none() { self.bound(solver) } else { Advice::Branch(None) };
        let trail = &mut solver.engine.trail;
        trail.work += std::mem::take(&mut self.program.simplex.work);
        let Some(decisions) = &mut self.integral else { return advice };
        Advice::Branch(std::iter::from_fn(|| decisions.pop()).find(|&atom| trail.is_open(atom)))
    }

    fn descend(&mut self, solver: &mut Solver) {
        let (Program { rows, formula, .. }, trail) = (&self.program, &mut solver.engine.trail);
        let gradient =
            self.gradient.get_or_insert_with(|| Gradient::new(rows, &formula.objective, trail));
        self.credit -= gradient.pace as i64 * if gradient.is_gaining { 1 } else { 16 };
        trail.work += gradient.pace;
        if let Some((multipliers, bound)) = gradient.step() {
            self.root.reach(bound);
            let used = rows.iter().zip(multipliers).filter(|&(_, times)| times != 0.0);
            let multiples: Vec<_> =
                used.map(|(row, times)| (row, times, row.size(trail))).collect();
            self.adder.apply(&multiples, Some(&formula.objective), &mut solver.engine);
        }
    }

    fn bound(&mut self, solver: &mut Solver) -> Advice {
        let trail = &solver.engine.trail;
        let (is_root, cap) =
            (trail.level() == 0, trail.high(self.program.formula.objective.cost) as f64);
        self.program.follow(trail);
        let is_optimal = loop {
            let program = &mut self.program;
            match (program.simplex.pivot(), program.simplex.pivots - self.node.first_pivot) {
                (Pivoted::Infeasible(ray), _) => {
                    self.pseudo_costs.report(self.root.is_solved().then_some(cap));
                    let is_refuted = self.certify(&ray, false, solver);
                    return if is_refuted { Advice::Busy } else { Advice::Branch(None) };
                }
                (Pivoted::Optimal, _) if program.cost() > cap + 1.0 => break true,
                (Pivoted::Optimal, _) if !program.separate(solver) => break true,
                (_, pivots) if pivots > PIVOTS_PER_NODE[usize::from(solver.has_branched())] => {
                    break false;
                }
                _ if program.simplex.work > Effort::MILLISECOND => {
                    if is_root && !self.root.is_solved() {
                        self.root.reach(program.cost());
                        self.credit += 4 * program.simplex.work as i64;
                        self.certify(&self.program.duals(), true, solver);
                    }
                    return Advice::Busy;
                }
                (_, pivots) if pivots % 4 > 0 || self.node.certified.is_some() => {}
                _ if program.cost() > cap + 2.0 * PERTURBATION => break false,
                _ => {}
            }
        };
        let (cost, pivots) = (self.program.cost(), Some(self.program.simplex.pivots));
        self.pseudo_costs.report(Some(cost.min(cap)));
        let prunes = |own: &Variable| cost + own.reduced_cost.abs() * (own.high - own.low) > cap;
        let has_pruned = std::mem::replace(&mut self.node.certified, pivots) != pivots
            && (is_root || self.program.columns().iter().any(prunes))
            && self.certify(&self.program.duals(), true, solver);
        let trail = &mut solver.engine.trail;
        if has_pruned
            || (is_root && is_optimal && self.root.wants_cuts(cost, cap) && self.program.cut(trail))
        {
            return Advice::Busy;
        }
        trail.work += 3 * u64::from(trail.variables());
        let decision = self.pseudo_costs.decide(self.program.columns(), cost, trail, &solver.guide);
        self.integral = (decision.is_none() && is_optimal).then(|| towards(&self.program));
        Advice::Branch(decision)
    }

    /// Adds up these multiples of the simplex's rows, and says whether that has tightened anything.
    fn certify(&mut self, multipliers: &Sparse, has_cost: bool, solver: &mut Solver) -> bool {
        let multiples: Vec<_> = self.program.multiples(multipliers).collect();
        let objective = has_cost.then_some(&self.program.formula.objective);
        self.adder.apply(&multiples, objective, &mut solver.engine)
    }
}

impl Root {
    fn reach(&mut self, bound: f64) {
        self.estimate = Some(self.estimate.map_or(bound, |estimate| estimate.max(bound)));
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.cost.is_some()
    }

    /// Hears of its optimum, and says whether another round of cuts may pay.
    fn wants_cuts(&mut self, cost: f64, cap: f64) -> bool {
        self.reach(cost);
        let before = self.cost.replace(cost);
        let is_fruitless =
            before.is_some_and(|it| cost - it < (cap - cost).min(1.0 + cost.abs()) / 500.0);
        if self.rounds >= CUT_ROUNDS || self.fruitless >= FRUITLESS_ROUNDS {
            return false;
        }
        (self.rounds, self.fruitless) =
            (self.rounds + 1, if is_fruitless { self.fruitless + 1 } else { 0 });
        true
    }
}
