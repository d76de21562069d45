//! The relaxation at the nodes of a search. A row joins the simplex once it is violated, and leaves when long idle.

use std::sync::Arc;

use super::branching::PseudoCosts;
use super::certificate::{Adder, Multiple};
use super::cuts::Cutter;
use super::factors::Sparse;
use super::rows::{Row, rows};
use super::simplex::{Pivoted, Simplex, Variable, retain};
use super::subtours::subtours;
use crate::model::learning::formula::{Compiled, Statement};
use crate::model::learning::solver::Solver;
use crate::model::learning::trail::Trail;
use crate::model::propagate::reasoning::{Atom, Bounds, Side, Signed};
use crate::rng::Rng;
use crate::search::portfolio::Effort;

const MOST_ROWS: usize = 50_000;
/// Cuts are made in so many rounds at most, and no more after so many that did not raise the bound.
const CUT_ROUNDS: u32 = 60;
const FRUITLESS_ROUNDS: u32 = 3;
/// In a round, so many cuts are tried, and so many are kept.
const CUTS_TRIED: usize = 100;
const CUTS_KEPT: usize = 30;
/// The most terms of the rows behind a cut, and of the cut.
const LARGEST_CUT_SUM: usize = 5000;
const LONGEST_CUT: usize = 300;
/// The rows that join at once, and a quarter more of those that there are.
const LEAST_JOINING: usize = 50;
/// The root gets so many pivots, and a node below it so many.
const PIVOTS_PER_NODE: [u64; 2] = [200_000, 300];
/// Idle rows leave after so many looks for violated ones, at the root and below it.
const LOOKS_PER_PURGE: [u64; 2] = [4, 200];
/// Ties among the costs would let the simplex stall. Breaking them loses at most this much of the bound.
const PERTURBATION: f64 = 0.02;

/// A row in the simplex.
struct Active {
    number: usize,
    /// Its largest factor, by which the simplex has it divided.
    scale: f64,
    /// The most that its terms and its bound add up to.
    size: f64,
    is_idle: bool,
}

/// What the relaxation has to say at a node.
pub(crate) enum Advice {
    /// It has tightened a bound, or has paused.
    Busy,
    Branch(Option<Atom>),
}

pub(crate) struct Relaxation {
    formula: Arc<Compiled>,
    rows: Vec<Row>,
    /// The places of the circuits among the formula's statements.
    circuits: Vec<usize>,
    is_active: Vec<bool>,
    active: Vec<Active>,
    simplex: Simplex,
    adder: Adder,
    pseudo_costs: PseudoCosts,
    /// The conflicts and the level of the present node, and the pivots before it.
    node: ((u64, u32), u64),
    /// The pivots when it last added up the rows at this node.
    certified: Option<u64>,
    /// Until the next conflict after so many, the search takes the decisions that lead to an integral solution.
    integral: Option<(u64, Vec<Atom>)>,
    looks: u64,
    /// The rounds of cuts so far, and how many of the last were fruitless.
    rounds: (u32, u32),
    /// The cost of the relaxation at the root, once that is solved.
    pub(crate) root_cost: Option<f64>,
}

impl Relaxation {
    /// The trail is at the root.
    pub(crate) fn new(formula: Arc<Compiled>, trail: &mut Trail, rng: &mut Rng) -> Self {
        let (rows, count) = (rows(&formula, trail), trail.variables() as usize);
        trail.work += rows.iter().map(|row| 200 + 40 * row.terms.len() as u64).sum::<u64>();
        let mut costs = vec![0.0; count];
        for &(weight, side) in &formula.objective.terms {
            costs[side.index() as usize] = (weight * side.sign()) as f64;
        }
        for (cost, side) in costs.iter_mut().zip((0..).map(Side::of)) {
            let width = 1 + trail.high(side) - trail.low(side);
            let part = (1000 + rng.below(1000)) as f64 / 1000.0;
            *cost += (PERTURBATION * part / count as f64 / width as f64).copysign(*cost);
        }
        Self {
            is_active: vec![false; rows.len()],
            rows,
            circuits: (0..formula.statements.len())
                .filter(|&it| matches!(formula.statements[it], Statement::Circuit(_)))
                .collect(),
            active: Vec::new(),
            simplex: Simplex::new(costs),
            adder: Adder::new(count),
            pseudo_costs: PseudoCosts::new(count),
            node: ((u64::MAX, 0), 0),
            certified: None,
            integral: None,
            looks: 0,
            rounds: (0, 0),
            root_cost: None,
            formula,
        }
    }

    fn columns(&self) -> &[Variable] {
        &self.simplex.variables[..self.formula.engine.trail.variables() as usize]
    }

    /// That of the simplex's present values, which no solution beats.
    fn cost(&mut self) -> f64 {
        let objective = &self.formula.objective;
        self.simplex.work += 2 * objective.terms.len() as u64;
        let part = |&(weight, side): &(i64, Side)| {
            (weight * side.sign()) as f64 * self.simplex.variables[side.index() as usize].value
        };
        objective.constant as f64 + objective.terms.iter().map(part).sum::<f64>()
    }

    /// Works for at most about a millisecond at a node whose propagation is at its fixed point.
    pub(crate) fn advise(&mut self, solver: &mut Solver) -> Advice {
        let trail = &solver.engine.trail;
        self.integral.take_if(|(conflicts, _)| *conflicts < solver.conflicts || trail.level() == 0);
        if let Some((_, decisions)) = &mut self.integral {
            let mut decisions = std::iter::from_fn(|| decisions.pop());
            return Advice::Branch(decisions.find(|&it| !trail.holds(it) && !trail.holds(!it)));
        }
        let advice = self.work_on(solver);
        solver.engine.trail.work += std::mem::take(&mut self.simplex.work);
        advice
    }

    fn work_on(&mut self, solver: &mut Solver) -> Advice {
        let trail = &solver.engine.trail;
        let (is_root, cap) = (trail.level() == 0, trail.high(self.formula.objective.cost) as f64);
        let node = (solver.conflicts, trail.level());
        if node != self.node.0 {
            if node.0 != self.node.0.0 {
                self.pseudo_costs.report(None);
            }
            (self.node, self.certified) = ((node, self.simplex.pivots), None);
        }
        self.follow(trail);
        let is_optimal = loop {
            let spent = self.simplex.pivots - self.node.1;
            match self.simplex.pivot() {
                Pivoted::Infeasible(ray) => {
                    self.pseudo_costs.report(self.root_cost.map(|_| cap));
                    let is_refuted = self.certify(&ray, false, solver);
                    return if is_refuted { Advice::Busy } else { Advice::Branch(None) };
                }
                _ if self.simplex.work > Effort::MILLISECOND
                    && self.simplex.pivots > self.node.1 + spent =>
                {
                    if is_root && self.root_cost.is_none() {
                        self.certify(&self.duals(), true, solver);
                    }
                    return Advice::Busy;
                }
                _ if spent > PIVOTS_PER_NODE[usize::from(!is_root)] => break false,
                _ if spent % 4 == 3
                    && self.cost() > cap + 2.0 * PERTURBATION
                    && self.certified.is_none() =>
                {
                    break false;
                }
                Pivoted::Onward => {}
                Pivoted::Optimal
                    if self.cost() <= cap + 1.0 && self.separate(&solver.engine.trail) => {}
                Pivoted::Optimal => break true,
            }
        };
        let cost = self.cost();
        self.pseudo_costs.report(Some(cost.min(cap)));
        let prunes = |own: &Variable| cost + own.reduced_cost.abs() * (own.high - own.low) > cap;
        if self.certified.replace(self.simplex.pivots) != Some(self.simplex.pivots)
            && (is_root || self.columns().iter().any(prunes))
            && self.certify(&self.duals(), true, solver)
        {
            return Advice::Busy;
        }
        if is_root && is_optimal && self.cut(cost, cap, &solver.engine.trail) {
            return Advice::Busy;
        }
        let columns = &self.simplex.variables[..self.columns().len()];
        self.simplex.work += 3 * columns.len() as u64;
        let decision = self.pseudo_costs.decide(columns, cost, &solver.engine.trail, &solver.guide);
        if decision.is_none() && is_optimal {
            let values =
                (0..).zip(columns).filter(|&(index, _)| self.simplex.has_rows(index as usize));
            let ends = [-1, 1].into_iter().flat_map(|sign| {
                values.clone().map(move |(index, own)| {
                    Signed::from(Side::of(index))
                        .times(sign)
                        .at_least(sign * own.value.round() as i64)
                })
            });
            let trail = &solver.engine.trail;
            let mut decisions: Vec<_> =
                ends.filter(|&it| !trail.holds(it) && !trail.holds(!it)).collect();
            let first = decisions.pop();
            self.integral = Some((solver.conflicts, decisions));
            return Advice::Branch(first);
        }
        Advice::Branch(decision)
    }

    /// Takes the bounds of the trail. The cost's own would only hide what the rows say of it.
    fn follow(&mut self, trail: &Trail) {
        let (first, cost) = (&self.formula.engine.trail, self.formula.objective.cost.side.index());
        for index in 0..first.variables() {
            let (bounds, side) = (if index == cost { first } else { trail }, Side::of(index));
            self.simplex.set_bounds(
                index as usize,
                bounds.low(side) as f64,
                bounds.high(side) as f64,
            );
        }
        self.simplex.work += 3 * u64::from(first.variables());
    }

    fn duals(&self) -> Sparse {
        let duals = (0..).zip(self.simplex.slacks()).map(|(row, own)| (row, -own.reduced_cost));
        duals.filter(|&(_, dual)| dual != 0.0).collect()
    }

    /// Lets the engine propagate the sum of these multiples of the rows, and says whether that did anything.
    fn certify(&mut self, multipliers: &Sparse, has_cost: bool, solver: &mut Solver) -> bool {
        let mut adder = std::mem::take(&mut self.adder);
        let multiples: Vec<_> = self.multiples(multipliers).collect();
        let objective = has_cost.then_some(&self.formula.objective);
        let sum = adder.sum(&multiples, objective, &mut solver.engine.trail);
        self.adder = adder;
        sum.is_some_and(|(terms, bound)| solver.engine.apply(&terms, bound))
    }

    /// Adds the rows that are violated most, and says whether there were any.
    fn separate(&mut self, trail: &Trail) -> bool {
        self.activate_violated(trail) || (self.find_subtours() && self.activate_violated(trail))
    }

    fn find_subtours(&mut self) -> bool {
        let count = self.rows.len();
        for &place in self.circuits.iter().filter(|_| count < MOST_ROWS) {
            if let Statement::Circuit(arcs) = &self.formula.statements[place] {
                let rows = subtours(arcs, self.columns(), &self.formula.engine.trail);
                let terms: usize = rows.iter().map(|row| row.terms.len()).sum();
                self.simplex.work += (2000 + 3 * arcs.len().pow(2) + 50 * terms) as u64;
                self.rows.extend(rows);
            }
        }
        self.is_active.resize(self.rows.len(), false);
        self.rows.len() > count
    }

    fn activate_violated(&mut self, trail: &Trail) -> bool {
        let mut violated = Vec::new();
        for (number, row) in self.rows.iter().enumerate().filter(|it| !self.is_active[it.0]) {
            let part =
                |&(index, x): &(u32, i64)| x as f64 * self.simplex.variables[index as usize].value;
            let excess = row.terms.iter().map(part).sum::<f64>() - row.bound as f64;
            self.simplex.work += 8 + 2 * row.terms.len() as u64;
            if excess > 1e-4 || (row.is_equation && excess < -1e-4) {
                let length: f64 = row.terms.iter().map(|&(_, x)| x as f64 * x as f64).sum();
                violated.push((excess * excess / length, number));
            }
        }
        violated.retain(|&(depth, _)| depth > 1e-11);
        self.purge(trail.level() > 0);
        violated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let count = self.active.len();
        violated.truncate((LEAST_JOINING + count / 4).min(MOST_ROWS - count));
        violated.iter().for_each(|&(_, number)| self.activate(number, trail));
        !violated.is_empty()
    }

    /// A round of cuts at the root, whose cost is known, if they still pay. It says whether it has made any.
    fn cut(&mut self, cost: f64, cap: f64, trail: &Trail) -> bool {
        let gain = cost - self.root_cost.replace(cost).unwrap_or(f64::MIN);
        let is_fruitless = gain < (cap - cost).min(1.0 + cost.abs()) / 500.0;
        if self.rounds.0 >= CUT_ROUNDS || self.rounds.1 >= FRUITLESS_ROUNDS {
            return false;
        }
        self.rounds = (self.rounds.0 + 1, if is_fruitless { self.rounds.1 + 1 } else { 0 });
        let part = |own: &Variable| (own.value - own.value.round()).abs();
        let mut fractional: Vec<_> =
            self.columns().iter().copied().filter(|own| part(own) > 0.02).collect();
        fractional.sort_by(|a, b| part(b).total_cmp(&part(a)));
        let places = fractional.iter().filter_map(|own| own.place).take(CUTS_TRIED);
        let mut sums: Vec<_> = places.map(|place| self.simplex.line(place)).collect();
        // The duals over the heaviest weight count how many of the cost's terms are needed.
        let heaviest = self.formula.objective.terms.iter().map(|term| term.0).max().unwrap_or(1);
        sums.push(self.duals().into_iter().map(|(row, x)| (row, x / heaviest as f64)).collect());
        // A tight row alone, divided by the factor of a fractional variable.
        for (row, own) in (0..)
            .zip(&self.active)
            .filter(|it| self.simplex.slacks()[it.0 as usize].place.is_none())
        {
            let terms = self.rows[own.number].terms.iter();
            let terms = terms
                .filter(|&&(index, x)| x.abs() > 1 && part(&self.columns()[index as usize]) > 0.02);
            sums.extend(terms.take(3).map(|&(_, x)| vec![(row, own.scale / x.abs() as f64)]));
        }
        let (cutter, mut cuts, mut work) =
            (Cutter { columns: self.columns(), trail }, Vec::new(), 0);
        for sum in sums {
            let multiples: Vec<_> =
                self.multiples(&sum).map(|(row, times, _)| (row, times)).collect();
            let size: usize = multiples.iter().map(|(row, _)| row.terms.len()).sum();
            if size <= LARGEST_CUT_SUM {
                work += 100 * size as u64;
                cuts.extend(
                    cutter.cut(&multiples).filter(|(_, cut)| cut.terms.len() <= LONGEST_CUT),
                );
            }
        }
        cuts.sort_by(|a, b| b.0.total_cmp(&a.0));
        cuts.dedup_by(|a, b| a.1.terms == b.1.terms);
        let count = self.rows.len();
        self.rows.extend(cuts.into_iter().take(CUTS_KEPT).map(|(_, cut)| cut));
        self.is_active.resize(self.rows.len(), false);
        self.simplex.work += work;
        self.rows.len() > count
    }

    fn multiples(&self, multipliers: &Sparse) -> impl Iterator<Item = Multiple<'_>> {
        multipliers.iter().map(|&(row, times)| {
            let Active { number, scale, size, .. } = self.active[row as usize];
            (&self.rows[number], times / scale, size)
        })
    }

    fn activate(&mut self, number: usize, trail: &Trail) {
        let Row { terms, bound, is_equation } = &self.rows[number];
        let scale = terms.iter().map(|&(_, x)| x.abs()).max().unwrap_or(1) as f64;
        let size = |&(index, x): &(u32, i64)| {
            x.abs() as f64 * (1 + trail.magnitude(Side::of(index))) as f64
        };
        let size = terms.iter().map(size).sum::<f64>() + bound.abs() as f64;
        let row = terms.iter().map(|&(index, x)| (index, x as f64 / scale)).collect();
        let high = *bound as f64 / scale;
        self.simplex.add_row(row, if *is_equation { high } else { -2.0 * size / scale }, high);
        self.is_active[number] = true;
        self.active.push(Active { number, scale, size, is_idle: false });
    }

    /// Drops the rows that have had slack at every look since the last time.
    fn purge(&mut self, is_in_tree: bool) {
        for (active, slack) in self.active.iter_mut().zip(self.simplex.slacks()) {
            active.is_idle &= slack.place.is_some() && slack.value < slack.high - 1e-6;
        }
        self.looks += 1;
        if self.looks >= LOOKS_PER_PURGE[usize::from(is_in_tree)] {
            let keeps: Vec<bool> = self.active.iter().map(|active| !active.is_idle).collect();
            for active in &mut self.active {
                self.is_active[active.number] = !std::mem::replace(&mut active.is_idle, true);
            }
            if keeps.contains(&false) {
                retain(&mut self.active, &keeps);
                self.simplex.retain_rows(&keeps);
            }
            self.looks = 0;
        }
    }
}
