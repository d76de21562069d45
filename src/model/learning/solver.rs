//! The search of clause learning, a small step at a time: assumptions, decisions, conflicts and restarts.

use super::engine::Engine;
use super::formula::Compiled;
use super::plan::{Follower, thrifty};
use crate::model::propagate::branching::Plan;
use crate::model::propagate::reasoning::{Atom, Bounds, Side};
use crate::search::Restarts;

const RESTARTS: Restarts = Restarts::Luby(70);
/// The conflicts before the first reduction of the learnt clauses, and how many more before each further one.
const FIRST_REDUCTION: u64 = 2000;
const LATER_REDUCTIONS: u64 = 200;
/// The variables that a decision by the plan compares, as the style or as a last resort.
const COMPARED: [usize; 2] = [1024, 32];

/// How decisions are made between two restarts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// The most active literal, as it last held.
    Active,
    /// The most active literal, as the guide has it (Demirović, Chu and Stuckey).
    Guided,
    /// The author's order.
    Planned,
    /// Each term of the cost at its least, the largest first.
    Thrifty,
}

/// Where a step has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Busy,
    /// Propagation is at its fixed point, so it may [`branch`](Solver::branch).
    Settled,
    /// It has learnt a clause.
    Conflict,
    Solution,
    /// The formula has no solution.
    Refuted,
    /// The next assumption cannot hold beside those before it.
    Blocked,
    /// The trail is too long to go on.
    Laden,
}

pub(crate) struct Solver {
    pub(crate) engine: Engine,
    /// Of the author's plan, and of the thrifty one.
    followers: [Follower; 2],
    /// Each has a level of its own, from 1.
    assumptions: Vec<Atom>,
    /// The first decision until the next restart, wherever it is open.
    pub(crate) ambition: Option<Atom>,
    /// A value to try first, for each variable that has one.
    pub(crate) guide: Vec<Option<i64>>,
    /// Whether every style follows the guide, until the next restart.
    pub(crate) is_led: bool,
    /// They take turns.
    pub(crate) styles: &'static [Style],
    pub(crate) conflicts: u64,
    attempt: u64,
    next_restart: u64,
    reductions: u64,
    next_reduction: u64,
}

impl Solver {
    pub(crate) fn new(formula: &Compiled, plan: Plan, styles: &'static [Style]) -> Self {
        Self {
            engine: formula.engine.clone(),
            followers: [plan.clone(), thrifty(formula, &plan)].map(Follower::new),
            assumptions: Vec::new(),
            ambition: None,
            guide: Vec::new(),
            is_led: false,
            styles,
            conflicts: 0,
            attempt: 0,
            next_restart: RESTARTS.cutoff(0),
            reductions: 0,
            next_reduction: FIRST_REDUCTION,
        }
    }

    pub(crate) fn backtrack(&mut self, level: u32) {
        self.engine.backtrack(level);
        self.followers.iter_mut().for_each(|follower| follower.rewind(level));
    }

    /// Goes back to the root, and from now on takes these atoms to hold.
    pub(crate) fn assume(&mut self, assumptions: Vec<Atom>) {
        self.backtrack(0);
        self.assumptions = assumptions;
    }

    /// Whether it has decided anything beyond its assumptions.
    pub(crate) fn has_branched(&self) -> bool {
        self.engine.trail.level() as usize > self.assumptions.len()
    }

    /// The places of assumptions that cannot hold together, of which the blocked one is the last.
    pub(crate) fn core(&mut self) -> Vec<usize> {
        let blocked = self.engine.trail.level() as usize;
        let levels = self.engine.decisions_behind(!self.assumptions[blocked]);
        levels.into_iter().rev().map(|level| level as usize - 1).chain([blocked]).collect()
    }

    /// The last clause that was learnt, and its glue.
    pub(crate) fn learnt(&self) -> (&[Atom], u32) {
        (&self.engine.analysis.learnt, self.engine.analysis.glue)
    }

    /// The values of so many variables, in a solution.
    pub(crate) fn values(&self, count: usize) -> impl Iterator<Item = i64> {
        (0..count as u32).map(|index| self.engine.trail.floor(Side::of(index)))
    }

    /// Propagates for a while, and learns from a conflict.
    pub(crate) fn settle(&mut self) -> Step {
        match self.engine.propagate() {
            _ if self.engine.trail.is_laden() => Step::Laden,
            Ok(true) => Step::Settled,
            Ok(false) => Step::Busy,
            Err(_) if self.engine.learn() => {
                self.backtrack(self.engine.trail.level());
                self.conflicts += 1;
                Step::Conflict
            }
            Err(_) => Step::Refuted,
        }
    }

    /// Restarts, assumes or decides. `advice` is a decision from elsewhere, which must be open.
    pub(crate) fn branch(&mut self, advice: Option<Atom>) -> Step {
        let level = self.engine.trail.level();
        self.engine.trail.work += 60;
        if level == 0 && self.conflicts >= self.next_reduction {
            self.reductions += 1;
            self.next_reduction =
                self.conflicts + FIRST_REDUCTION + LATER_REDUCTIONS * self.reductions;
            self.engine.clauses.reduce(&mut self.engine.trail);
        }
        if self.conflicts >= self.next_restart {
            (self.attempt, self.ambition, self.is_led) = (self.attempt + 1, None, false);
            self.next_restart = self.conflicts + RESTARTS.cutoff(self.attempt);
            let is_full = self.conflicts >= self.next_reduction;
            self.backtrack(if is_full { 0 } else { level.min(self.assumptions.len() as u32) });
            return Step::Busy;
        }
        let trail = &self.engine.trail;
        let ambition = self.ambition.filter(|&atom| trail.is_open(atom));
        let decision = match self.assumptions.get(level as usize) {
            Some(&atom) if trail.holds(!atom) => return Step::Blocked,
            assumption => assumption.copied().or(ambition).or(advice).or_else(|| self.choose()),
        };
        decision.map_or(Step::Solution, |atom| {
            self.engine.decide(atom);
            Step::Busy
        })
    }

    fn choose(&mut self) -> Option<Atom> {
        let style = self.styles[self.attempt as usize % self.styles.len()];
        let Engine { trail, order, .. } = &mut self.engine;
        let guide = if style == Style::Guided || self.is_led { &self.guide[..] } else { &[] };
        let is_active = matches!(style, Style::Active | Style::Guided);
        let active = is_active.then(|| order.next(&trail.literals, &mut trail.work));
        let Some(atom) = active.flatten().map(|lit| trail.literals.atom(lit)) else {
            let follower = &mut self.followers[usize::from(style == Style::Thrifty)];
            return follower.decide(trail, guide, COMPARED[usize::from(is_active)]);
        };
        Some(match guide.get(atom.side.index() as usize) {
            Some(Some(value)) if atom.side.sign() * value < atom.bound => !atom,
            _ => atom,
        })
    }
}
