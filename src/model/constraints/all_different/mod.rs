//! No two variables have the same value.

mod matching;

use std::hint::select_unpredictable;

use self::matching::Matching;
use super::definition::{Definition, Plain};
use super::disjunctive::windows::{EdgeFinder, MOST_COMPARED};
use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::learning::rules::Tier;
use crate::model::local::advice::Advice;
use crate::model::local::crowds::Crowds;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Reasoning, Status};
use crate::model::propagate::reasoning::Atom;
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::var::Var;

/// The most variables whose values are counted at every node.
const MOST_COUNTED: usize = 64;
/// Local search keeps a tally for each value, if there are at most so many for each variable.
const MOST_VALUES_EACH: i64 = 64;

/// The most variables times values that are matched.
const MOST_MATCHED: i64 = 1 << 20;
const NAME: &str = "an all-different";

/// Its scope is the variables.
pub(crate) struct AllDifferent;

impl Definition for AllDifferent {
    fn name(&self) -> &'static str {
        NAME
    }

    fn holds(&self, own: &[i64]) -> bool {
        let mut sorted = own.to_vec();
        sorted.sort_unstable();
        sorted.array_windows().all(|[a, b]| a != b)
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        flat.all_different(scope);
    }
}

impl Flat {
    pub(super) fn all_different(&mut self, scope: Vec<Var>) {
        let least = scope.iter().map(|&var| *self.bounds(var).start()).min().unwrap_or(0);
        let greatest = scope.iter().map(|&var| *self.bounds(var).end()).max().unwrap_or(0);
        let span = greatest - least + 1;
        if span.saturating_mul(scope.len() as i64) <= MOST_MATCHED
            && span <= MOST_VALUES_EACH * scope.len() as i64
        {
            self.strengthen(Matching { scope: scope.clone(), least, span: span as usize });
        } else if scope.len() <= MOST_COMPARED {
            self.strengthen(Reasoning::new(NAME, &scope, intervals(&scope)));
        }
        self.post(Distinct { scope, least, span });
    }
}

fn intervals(scope: &[Var]) -> EdgeFinder {
    EdgeFinder(scope.iter().map(|&var| [var, Var::from(1)]).collect())
}

struct Distinct {
    scope: Vec<Var>,
    /// The least value that any can have, and how many there are from that to the greatest.
    least: i64,
    span: i64,
}

impl Distinct {
    /// Whether nearly every value must be used.
    fn is_tight(&self) -> bool {
        self.scope.len() <= MOST_COUNTED && self.span <= 64.min(self.scope.len() as i64 + 3)
    }

    /// Who has each value, unless the values are too many.
    fn crowds(&self) -> Option<Crowds> {
        let positions = self.scope.len();
        (self.span <= MOST_VALUES_EACH * positions as i64).then_some(Crowds { positions })
    }

    /// The positions whose value an earlier one has too.
    fn repeats(&self, values: &[i64]) -> Vec<usize> {
        let mut own: Vec<(i64, u32)> =
            self.scope.iter().map(|var| var.of(values)).zip(0..).collect();
        own.sort_unstable();
        own.array_windows().filter(|[a, b]| a.0 == b.0).map(|[_, b]| b.1 as usize).collect()
    }

    fn holder(&self, tallies: &[i64], value: i64) -> Option<usize> {
        self.crowds().filter(|_| !tallies.is_empty())?.first(tallies, (value - self.least) as usize)
    }
}

impl Constraint for Distinct {
    fn name(&self) -> &'static str {
        NAME
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Distinct {
    fn needs(&self) -> Needs {
        let wakes_on = self.is_tight().then_some(Change::Domain);
        Needs { wakes_on, is_costly: true, is_all_different: true, ..Needs::default() }
    }

    /// There must be enough values, and if there are none to spare, one that only one variable has goes to it.
    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        if self.span < self.scope.len() as i64 {
            return Err(Wipeout);
        }
        if !self.is_tight() {
            return Ok(Status::Active);
        }
        let (mut once, mut twice, mut open) = (0u64, 0, 0);
        for &var in &self.scope {
            let set = store.word(var, self.least);
            (once, twice) = (once | set, twice | once & set);
            open |= select_unpredictable(store.size(var) > 1, set, 0);
        }
        store.work += 6 * self.scope.len() as u64;
        let spare = (once.count_ones() as usize).checked_sub(self.scope.len()).ok_or(Wipeout)?;
        let lone = open & !twice;
        if spare == 0 && lone != 0 {
            for &var in &self.scope {
                let own = store.word(var, self.least) & lone;
                if own != 0 {
                    store.fix(var, self.least + i64::from(own.trailing_zeros()))?;
                }
            }
        }
        Ok(Status::Active)
    }
}

impl Violation for Distinct {
    fn profile(&self) -> Profile {
        let length = self.scope.len();
        let (tallies, pricing) = self
            .crowds()
            .map_or((0, 20 * length as u64), |crowds| (crowds.tallies(self.span as usize), 5));
        Profile {
            tallies,
            pricing,
            ..Shape::Distinct { is_permutation: self.span == length as i64 }.into()
        }
    }

    fn tally(&self, tallies: &mut [i64], position: usize, old: Option<i64>, new: i64) {
        let Some(crowds) = self.crowds() else { return };
        if let Some(old) = old {
            crowds.leave(tallies, position, (old - self.least) as usize);
        }
        crowds.join(tallies, position, (new - self.least) as usize);
    }

    fn violation(&self, values: &[i64], tallies: &[i64]) -> u64 {
        self.crowds().map_or_else(|| self.repeats(values).len(), |_| Crowds::repeats(tallies))
            as u64
    }

    /// One of a crowd goes to a value that is free, or now and then to any.
    fn mend(&self, advice: &mut Advice<'_>) {
        let position = match self.crowds() {
            Some(crowds) => crowds.draw(advice.tallies, advice.rng),
            None => {
                *advice.work += 20 * self.scope.len() as u64;
                advice.rng.pick(&self.repeats(advice.values))
            }
        };
        let var = self.scope[position];
        let (low, high) = advice.domains.bounds(var);
        let is_free = |advice: &Advice<'_>, place: usize| {
            !self.is_taken(advice.tallies, low + place as i64)
                && advice.domains.contains(var, low + place as i64)
        };
        let is_choosy = self.crowds().is_some() && advice.rng.below(4) > 0;
        match is_choosy.then(|| advice.find((high - low + 1) as usize, is_free)).flatten() {
            Some(place) => advice.wish(var, low + place as i64),
            None => advice.vary(var),
        }
    }

    /// A swap.
    fn keep(&self, position: usize, value: i64, advice: &mut Advice<'_>) {
        let var = self.scope[position];
        advice.wish(var, value);
        if let Some(other) = self.holder(advice.tallies, value) {
            advice.wish(self.scope[other], advice.value(var));
        }
    }

    fn is_taken(&self, tallies: &[i64], value: i64) -> bool {
        self.holder(tallies, value).is_some()
    }
}

impl Explained for Distinct {
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.nominate(&self.scope)
    }

    /// Each value has at most one variable, unless the values are so many that Hall intervals must do alone.
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let size = |&var: &Var| formula.root.size(var);
        let (n, widest) = (self.scope.len(), self.scope.iter().map(size).max().unwrap_or(0));
        let is_wide = widest > 128.max(4 * n as u64) && n <= MOST_COMPARED;
        if n <= MOST_COMPARED {
            let tier = if is_wide { Tier::Costly } else { Tier::Optional };
            formula.rule_on(intervals(&self.scope), tier, &self.scope)?;
        }
        let mut uses = Vec::new();
        for &var in self.scope.iter().filter(|_| !is_wide) {
            for value in formula.values(var)? {
                uses.push((value, formula.equals(var, value)?));
            }
        }
        uses.sort_unstable();
        let mut by_value = uses.chunk_by(|a, b| a.0 == b.0);
        let is_permutation = by_value.clone().count() == n;
        by_value.try_for_each(|users| {
            let flags = users.iter().map(|(_, flag)| (1, flag.indicator()));
            match is_permutation {
                true => formula.exactly(Atom::TRUE, flags, 1),
                false => formula.at_most(Atom::TRUE, flags, 1),
            }
        })
    }
}
