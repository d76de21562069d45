//! Clause learning as a member of the portfolio: what it takes from the others, and what it tells them.

use std::collections::HashSet;
use std::sync::Arc;

use super::formulas::Ground;
use super::known::Known;
use crate::model::learning::formula::Compiled;
use crate::model::learning::solver::{Solver, Step, Style};
use crate::model::propagate::layout::Goal;
use crate::model::propagate::reasoning::{Atom, Bounds, Side};
use crate::search::lemmas::Lemma;
use crate::search::optimiser::Finding;
use crate::search::portfolio::Effort;
use crate::search::{Meter, Stop};

/// A learnt clause is shared if it is so short, or if its glue is so small and it is not long.
const SHORT: usize = 3;
const SMALL_GLUE: u32 = 2;
const LONG: usize = 12;
/// It shares no more while so many of its own have not come back, as none do once the pool is full.
const MOST_UNREAD: usize = 100_000;
/// A solution after fewer conflicts came easily.
const EASY: u64 = 20;

pub(super) struct Learner {
    pub(super) solver: Solver,
    pub(super) formula: Arc<Compiled>,
    goal: Goal,
    /// The variables of the model.
    variables: usize,
    /// The cost of the incumbent that it knows of.
    best: Option<i64>,
    /// The conflicts before its own last solution.
    last_solution: u64,
    /// The lemmas that it has read, and the events at the root that it has told.
    read: usize,
    told: usize,
    /// Its own lemmas that it has yet to read, and will skip.
    shared: HashSet<Lemma>,
    /// A large formula does not fit in the cache, so its work takes this many quarters as long.
    drag: u64,
    /// The work that it has done.
    pub(super) spent: u64,
    /// It pays so many times its work, so that the others get the time that it would waste.
    pub(super) toll: u64,
}

impl Learner {
    pub(super) fn new(
        ground: Ground<'_>,
        formula: Arc<Compiled>,
        styles: &'static [Style],
    ) -> Self {
        let (layout, store) = (&ground.model.layout, &ground.root.store);
        let mut solver = Solver::new(&formula, layout.own_plan(store), styles);
        if let Some(start) = layout.start_within(store) {
            (solver.guide, solver.is_led) = (formula.extend(&start), true);
        }
        let trail = &mut solver.engine.trail;
        trail.work = 150 * u64::from(trail.variables());
        let drag = 3 + (u64::from(trail.variables()) / 2500).min(4);
        let (goal, variables, shared) = (layout.goal(), store.len(), HashSet::new());
        Self {
            solver,
            formula,
            goal,
            variables,
            best: None,
            last_solution: 0,
            read: 0,
            told: 0,
            shared,
            drag,
            spent: 0,
            toll: 1,
        }
    }

    /// One step. A fixed point it leaves to the caller, who should [`branch`](Self::branch) there.
    pub(super) fn settle(
        &mut self,
        known: &mut Known,
        effort: &mut Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Step, Stop> {
        if meter.stats.clauses >= meter.search.budget.clauses {
            return Err(Stop::Budget);
        }
        self.follow(known);
        let step = match self.solver.settle() {
            Step::Settled if self.solver.engine.trail.level() == 0 && self.exchange(known) => {
                Step::Busy
            }
            step => step,
        };
        match step {
            Step::Conflict => {
                meter.stats.clauses += 1;
                self.share(known);
            }
            Step::Refuted => _ = known.keep(known.exhaustion(())),
            _ => {}
        }
        let work = std::mem::take(&mut self.solver.engine.trail.work) * self.drag / 4;
        self.spent += work;
        effort.spend(self.toll * work);
        if step == Step::Settled && work < 1000 { meter.poll() } else { meter.search.proceed() }?;
        Ok(step)
    }

    pub(super) fn branch(&mut self, advice: Option<Atom>, known: &mut Known) -> Step {
        let step = self.solver.branch(advice);
        if step == Step::Solution {
            self.solver.engine.trail.work += 10 * self.variables as u64;
            let cost = self.solver.engine.trail.low(self.goal.signed());
            // Solutions that come easily might each be better by 1, so their gains are made to double.
            let is_easy = self.solver.conflicts - self.last_solution < EASY;
            let gain = self.best.filter(|_| is_easy).map(|best| best - cost);
            self.solver.ambition = gain.map(|gain| self.goal.signed().at_most(cost - 2 * gain));
            self.last_solution = self.solver.conflicts;
            self.goal.offer(self.solver.values(self.variables).collect(), known);
        }
        step
    }

    /// Takes a new incumbent as the guide, and from now on asks for better.
    fn follow(&mut self, known: &Known) {
        let best = self.goal.best_cost(known);
        if let Some((best, values)) = best.zip(known.incumbent()).filter(|_| best != self.best) {
            let cost = self.goal.signed();
            self.best = Some(best);
            self.solver.backtrack(0);
            self.solver.engine.clause(&[cost.at_most(best - 1)], None);
            (self.solver.guide, self.solver.is_led) = (self.formula.extend(values), false);
            self.solver.guide[cost.side.index() as usize] = None;
            self.solver.engine.trail.work += 10 * self.solver.guide.len() as u64;
        }
    }

    /// No better solution costs less than this.
    pub(super) fn prove(&self, bound: i64, known: &mut Known) {
        let bound = self.goal.best_cost(known).map_or(bound, |best| bound.min(best));
        known.keep(Finding::Bound(self.goal.sign * bound, ()));
    }

    fn is_common(&self, atom: &Atom) -> bool {
        atom.side.index() < self.formula.engine.trail.variables()
    }

    fn share(&mut self, known: &mut Known) {
        let (atoms, glue) = self.solver.learnt();
        let longest = if glue <= SMALL_GLUE { LONG } else { SHORT };
        if self.shared.len() < MOST_UNREAD
            && (2..=longest).contains(&atoms.len())
            && atoms.iter().all(|atom| self.is_common(atom))
        {
            let lemma: Lemma = atoms.iter().map(|atom| (atom.side.0, atom.bound)).collect();
            self.shared.insert(lemma.clone());
            known.lemmas.drafts.push(lemma);
        }
    }

    /// Trades what is known at the root, and says whether it has heard anything new.
    fn exchange(&mut self, known: &mut Known) -> bool {
        let (trail, cost) = (&self.solver.engine.trail, self.goal.signed());
        self.prove(trail.low(cost), known);
        let facts = trail
            .facts(self.told)
            .filter(|it| self.is_common(it) && it.side.index() != cost.side.index());
        known.lemmas.drafts.extend(facts.map(|atom| Lemma::from([(atom.side.0, atom.bound)])));
        self.told = trail.time();
        let (lemmas, bound) = (known.lemmas.since(self.read), self.goal.sign * known.bound());
        let is_news = !lemmas.is_empty() || bound > trail.low(cost);
        self.read += lemmas.len();
        self.solver.engine.clause(&[cost.at_least(bound)], None);
        for lemma in lemmas.into_iter().filter(|lemma| !self.shared.remove(lemma)) {
            let atom = |&(side, bound): &(u32, i64)| Atom { side: Side(side), bound };
            self.solver
                .engine
                .clause(&Vec::from_iter(lemma.iter().map(atom)), Some(SMALL_GLUE + 1));
            self.solver.engine.trail.work += 200;
        }
        self.told = self.solver.engine.trail.time();
        is_news
    }
}
