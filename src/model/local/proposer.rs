//! From an aim to a move.
//!
//! A wish for a defined variable goes to its definition, which makes wishes for its inputs, and so on down to free
//! variables. So one move can mend a constraint, however wide the domains are and however deep its terms.
//! A constraint that keeps such a variable then adds what must change along with it.

use super::advice::{Advice, Wish};
use super::cap::Cap;
use super::dependencies::Role;
use super::evaluator::Evaluator;
use super::jumps::{Jumps, jump_value};
use super::keepers::Keepers;
use super::rows::{Pusher, Term, terms};
use super::schedule::Schedule;
use super::violation::Shape;
use crate::model::uses::{ByVariable, Use};
use crate::model::var::Var;
use crate::rng::{self, Rng};
use crate::search::portfolio::Effort;

/// The most wishes that one move follows.
const MOST_WISHES: usize = 256;
/// The moves that are remembered, so as not to price one twice.
const MEMORY: usize = 256;
/// A survey prices so many jumps for each move. It ends after so much work, or a few tries that bring nothing new.
const JUMPS_PER_MOVE: usize = 8;
const MOST_WORK: u64 = Effort::MILLISECOND / 5;
const FEWEST_MISSES: usize = 4;
/// Narrow domains may leave no way but through a violation. So one change in so many that cannot be kept is made anyway.
const ODDS_AGAINST_KEEPER: usize = 4;
const ODDS_AGAINST_CYCLE: usize = 20;

/// What a move sets out to do.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Mend(u32),
    /// To bring the cost down to this.
    Cost(i64),
    /// To change any free variable.
    Wander,
}

pub(super) struct Proposer<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) free: Vec<u32>,
    pub(super) schedule: Option<Schedule>,
    /// Whether a change of a task's start lays out the whole schedule anew.
    pub(super) reschedules: bool,
    pub(super) terms: ByVariable<Term>,
    keepers: Keepers,
    jumps: Jumps,
    wishes: Vec<Wish>,
    /// The wishes that have reached free variables.
    leaves: Vec<Wish>,
    breaks: Vec<(i64, f32)>,
    /// Digests of moves, which `salt` ties to the state that they were tried in.
    tried: [u64; MEMORY],
    salt: u64,
}

impl<'a> Proposer<'a> {
    pub(super) fn new(evaluator: Evaluator<'a>) -> Self {
        let terms = terms(&evaluator, &|_| true);
        Self {
            free: (0..evaluator.values.len() as u32).filter(|&it| evaluator.is_free(it)).collect(),
            schedule: Schedule::new(&evaluator),
            reschedules: false,
            keepers: Keepers::new(&evaluator, &terms),
            jumps: Jumps::new(&evaluator),
            terms,
            wishes: Vec::new(),
            leaves: Vec::new(),
            breaks: Vec::new(),
            tried: [0; MEMORY],
            salt: 0,
            evaluator,
        }
    }

    /// Tries about so many moves towards an aim, and lets `judge` see each, with their number so far. It ends early if that says so, or once
    /// it comes to few new ones. The state stays as it is.
    #[inline(always)]
    pub(super) fn survey(
        &mut self,
        (aim, cap): (Aim, Cap),
        breadth: usize,
        rng: &mut Rng,
        mut judge: impl FnMut(&Evaluator<'_>, usize) -> bool,
    ) {
        let (origin, began) = (self.evaluator.mark(), self.evaluator.work);
        if let Some(is_whole) = self.scan(aim, JUMPS_PER_MOVE * breadth, cap, rng) {
            judge(&self.evaluator, 0);
            self.evaluator.roll_back(origin);
            if is_whole {
                return;
            }
        }
        self.salt += 1;
        let (mut priced, mut misses) = (0, 0);
        while priced < breadth
            && misses < FEWEST_MISSES + priced / 2
            && self.evaluator.work - began < MOST_WORK
        {
            if !self.propose(aim, rng) {
                misses += 1;
                continue;
            }
            priced += 1;
            let is_enough = judge(&self.evaluator, priced);
            self.evaluator.roll_back(origin);
            if is_enough {
                return;
            }
        }
    }

    /// Makes and settles a jump that an earlier survey found good, if it still is.
    pub(super) fn take_good(&mut self, cap: Cap) -> bool {
        let Some((index, value)) = self.jumps.take_good(cap, &mut self.evaluator) else {
            return false;
        };
        self.evaluator.set(index, value);
        self.evaluator.settle();
        true
    }

    /// Makes and settles one random move towards the aim, if it comes to any.
    pub(super) fn attempt(&mut self, aim: Aim, rng: &mut Rng) -> bool {
        self.salt += 1;
        self.propose(aim, rng)
    }

    /// Makes and settles the best of so many jumps, if there is one, and says whether those are all the aim's moves.
    fn scan(&mut self, aim: Aim, most: usize, cap: Cap, rng: &mut Rng) -> Option<bool> {
        let Self { evaluator, jumps, .. } = self;
        let (row, need) = match aim {
            Aim::Mend(row) => (row, evaluator.gauge(row).need()?),
            Aim::Cost(cost) => {
                let row = jumps.objective?;
                let excess = evaluator.cost().saturating_sub(cost);
                (row, evaluator.goal.sign * evaluator.gauge(row).factor * excess)
            }
            Aim::Wander => return None,
        };
        let (index, value) = jumps.best((row, need), most, cap, evaluator, rng)?;
        evaluator.set(index, value);
        evaluator.settle();
        let is_flip =
            evaluator.domains.size(Var::plain(index)) == 2 && !self.keepers.has_other(index);
        Some(is_flip && jumps.count(row) == self.terms.of(row).len())
    }

    fn propose(&mut self, aim: Aim, rng: &mut Rng) -> bool {
        self.descend(aim, rng);
        // Its other constraints may know a better value for the variable than the one that asked.
        if let [(index, value)] = &mut self.leaves[..]
            && self.evaluator.domains.size(Var::plain(*index)) > 2
        {
            *value = match rng.below(8) {
                0 | 1 => {
                    jump_value(*index, &mut self.evaluator, &mut self.breaks, rng).unwrap_or(*value)
                }
                2 => self.evaluator.domains.random(Var::plain(*index), rng),
                _ => *value,
            };
        }
        let (before, Some(&first)) = (self.evaluator.mark(), self.leaves.first()) else {
            return false;
        };
        let mut kept = None;
        let schedule = self.schedule.as_mut().filter(|_| self.reschedules);
        if schedule.and_then(|it| it.rearrange(first, &mut self.evaluator, rng)).is_none() {
            if self.is_repeat() {
                return false;
            }
            kept = self.make_leaves(rng);
        }
        self.evaluator.settle_keeping(kept);
        self.evaluator.changes(before).next().is_some()
    }

    /// Sets the `leaves` in the ways of their keepers, and gives the cycle that this leaves whole, if any.
    fn make_leaves(&mut self, rng: &mut Rng) -> Option<u32> {
        let first = *self.leaves.first()?;
        if let Some(cycle) = self.keepers.cycle(first.0, &self.evaluator)
            && (self.keep(first, cycle, rng) || rng.below(ODDS_AGAINST_CYCLE) > 0)
        {
            return Some(cycle.constraint);
        }
        for place in 0..self.leaves.len() {
            let leaf @ (index, value) = self.leaves[place];
            let keeper = self.keepers.other(index, rng);
            if keeper
                .is_none_or(|it| !self.keep(leaf, it, rng) && rng.below(ODDS_AGAINST_KEEPER) == 0)
            {
                self.evaluator.set(index, value);
            }
        }
        None
    }

    fn is_repeat(&mut self) -> bool {
        let digest = self.leaves.iter().fold(self.salt, |digest, &(index, value)| {
            rng::mix(digest, (u64::from(index) << 32).wrapping_add(value as u64))
        });
        std::mem::replace(&mut self.tried[digest as usize % MEMORY], digest) == digest
    }

    /// Follows wishes down to the `leaves`.
    fn descend(&mut self, aim: Aim, rng: &mut Rng) {
        let Self { evaluator, terms, wishes, leaves, .. } = self;
        let (mut work, goal) = (30, evaluator.goal);
        wishes.clear();
        leaves.clear();
        let advice = &mut evaluator.advice(rng, &mut work, wishes);
        match aim {
            Aim::Mend(number) => ask(evaluator, terms, number, None, advice),
            Aim::Cost(cost) => advice.wish(goal.var, goal.sign * cost),
            Aim::Wander if self.free.is_empty() => {}
            Aim::Wander => {
                let index = advice.rng.pick(&self.free);
                advice.vary(Var::plain(index));
            }
        }
        for _ in 0..MOST_WISHES {
            let Some((index, value)) = advice.wishes.pop() else { break };
            let value = evaluator.towards(index, value);
            *advice.work += 25;
            match evaluator.roles[index as usize] {
                _ if value == evaluator.values[index as usize] => {}
                Role::Defined(by) => {
                    ask(
                        evaluator,
                        terms,
                        by.constraint,
                        Some((by.position as usize, value)),
                        advice,
                    );
                }
                _ if evaluator.holds.has(index) => {}
                _ => leaves.push((index, value)),
            }
        }
        evaluator.work += work;
    }

    /// Makes a change in the way of its keeper, unless that is out of the question.
    fn keep(
        &mut self,
        (index, value): Wish,
        Use { constraint: number, position }: Use,
        rng: &mut Rng,
    ) -> bool {
        let Self { evaluator, terms, wishes, .. } = self;
        if evaluator.values[index as usize] == value {
            return true;
        }
        let (constraint, position, mut work) =
            (&*evaluator.constraints[number as usize], position as usize, 30);
        wishes.clear();
        let advice = &mut evaluator.advice(rng, &mut work, wishes);
        advice.tallies = evaluator.tallies(number);
        match pusher(evaluator, terms, number) {
            Some(pusher) => pusher.keep(position, advice),
            None => constraint.keep(position, value + constraint.scope()[position].offset, advice),
        }
        evaluator.work += work;
        let fits = |&(index, value): &Wish| {
            evaluator.is_free(index) && evaluator.domains.contains(Var::plain(index), value)
        };
        let is_possible = wishes.iter().all(fits);
        if is_possible {
            wishes.iter().for_each(|&(index, value)| evaluator.set(index, value));
        }
        is_possible
    }
}

#[inline(always)]
fn pusher<'a>(
    evaluator: &'a Evaluator<'_>,
    terms: &'a ByVariable<Term>,
    number: u32,
) -> Option<Pusher<'a>> {
    let Shape::Row(row) = &evaluator.shapes[number as usize] else { return None };
    let constraint = &*evaluator.constraints[number as usize];
    Some(Pusher { constraint, row, terms: terms.of(number), gauge: evaluator.gauge(number) })
}

/// Has a constraint wish for what would mend it, or would bring the output at a position to a value.
fn ask<'a>(
    evaluator: &'a Evaluator<'_>,
    terms: &ByVariable<Term>,
    number: u32,
    output: Option<(usize, i64)>,
    advice: &mut Advice<'a>,
) {
    match (pusher(evaluator, terms, number), output) {
        (Some(pusher), None) => return pusher.mend(advice),
        (Some(pusher), Some((_, value))) => return pusher.steer(value, advice),
        (None, _) => advice.tallies = evaluator.tallies(number),
    }
    let (constraint, shape) =
        (&evaluator.constraints[number as usize], &evaluator.shapes[number as usize]);
    let scope = constraint.scope();
    if let Some((position, value)) = output {
        return constraint.steer(position, value + scope[position].offset, advice);
    }
    // A function is mended from either end.
    let last = matches!(shape, Shape::Function | Shape::Selection).then(|| scope.len() - 1);
    let derived =
        last.and_then(|last| Some((last, constraint.derive(last, advice.values, advice.tallies)?)));
    let Some((last, value)) = derived else { return constraint.mend(advice) };
    if evaluator.gauge(number).output == 0
        && advice.is_open(scope[last])
        && advice.rng.below(2) == 0
    {
        advice.wish(scope[last], value);
    } else {
        constraint.steer(last, advice.value(scope[last]), advice);
    }
}
