//! A result is the entry of an array at a variable index.

use std::sync::OnceLock;

use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Shape, Violation};
use crate::model::propagate::precedences::Precedences;
use crate::model::propagate::propagator::{
    Call, LONGEST_CHEAP, Needs, Propagated, Propagator, Status,
};
use crate::model::propagate::reasoning::{Atom, Signed};
use crate::model::propagate::store::{Change, Store};
use crate::model::var::Var;

impl Flat {
    pub(crate) fn element(&mut self, index: Var, array: &[Var], result: Var) {
        let scope = self.admit_all(&[array, &[index, result]].concat());
        self.post(Element { scope, ascending: OnceLock::new() });
    }
}

struct Element {
    /// The entries, then the index, which counts from 0, and then the result.
    scope: Vec<Var>,
    /// The places of the entries by their values, if all are constants.
    ascending: OnceLock<Vec<u32>>,
}

impl Element {
    fn parts(&self) -> (&[Var], Var, Var) {
        let (entries, &[index, result]) =
            self.scope.split_last_chunk().expect("an index and a result");
        (entries, index, result)
    }

    fn entry(&self, values: &[i64]) -> Option<i64> {
        let (entries, index, _) = self.parts();
        Some(entries.get(usize::try_from(index.of(values)).ok()?)?.of(values))
    }

    fn ascending(&self) -> &[u32] {
        self.ascending.get_or_init(|| {
            let entries = self.parts().0;
            let mut places = Vec::new();
            if entries.iter().all(|entry| entry.index == 0) {
                places.extend(0..entries.len() as u32);
                places.sort_by_cached_key(|&place| entries[place as usize].offset);
            }
            places
        })
    }

    /// A place whose entry is `target`, or is on that side of the present one, or is next to it.
    fn better_place(&self, present: i64, target: i64, advice: &mut Advice<'_>) -> Option<usize> {
        /// For a tour, these are the neighbours just past the present one.
        const NEXT: usize = 3;
        let (entries, index, _) = self.parts();
        let is_new = |advice: &Advice<'_>, place: usize| {
            advice.domains.contains(index, place as i64) && advice.value(index) != place as i64
        };
        let (ascending, is_exact) = (self.ascending(), advice.rng.below(2) == 0);
        if ascending.is_empty() {
            let gap =
                |advice: &Advice<'_>, place: usize| advice.value(entries[place]).abs_diff(target);
            let most = if is_exact { 0 } else { present.abs_diff(target).saturating_sub(1) };
            return advice.find(entries.len(), |advice, place| {
                gap(advice, place) <= most && is_new(advice, place)
            });
        }
        let below =
            |value: i64| ascending.partition_point(|&place| entries[place as usize].offset < value);
        let places = match (is_exact, below(target)..below(target + 1)) {
            (true, equal) if !equal.is_empty() => &ascending[equal],
            _ if target < present => &ascending[..ascending.len().min(below(present) + NEXT)],
            _ => &ascending[below(present + 1).saturating_sub(NEXT)..],
        };
        *advice.work += 60;
        advice
            .find(places.len(), |advice, own| is_new(advice, places[own] as usize))
            .map(|own| places[own] as usize)
    }
}

impl Constraint for Element {
    fn name(&self) -> &'static str {
        "an element of an array"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Element {
    fn needs(&self) -> Needs {
        Needs { is_costly: self.scope.len() > LONGEST_CHEAP, ..Needs::cheap(Change::Domain) }
    }

    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        /// Past this many pairs of an entry and a value, the result is held only to bounds.
        const MOST_PAIRS: u64 = 1 << 10;
        let (entries, index, result) = self.parts();
        store.narrow(index, 0, entries.len() as i64 - 1)?;
        let (mut least, mut most, mut pairs) = (i64::MAX, i64::MIN, 0u64);
        store.retain(index, |store, place| {
            let entry = entries[place as usize];
            store.may_meet(entry, result) && {
                (least, most) = (least.min(store.low(entry)), most.max(store.high(entry)));
                pairs = pairs.saturating_add(store.size(entry) - 1);
                true
            }
        })?;
        if let Some(place) = store.fixed(index) {
            store.equate(entries[place as usize], result)?;
            return Ok(Status::Active);
        }
        store.narrow(result, least, most)?;
        if pairs <= MOST_PAIRS && store.size(result) > 2 && store.is_exact(result) {
            let (mut marks, (low, high)) =
                (std::mem::take(&mut store.scratch), store.bounds(result));
            marks.clear();
            marks.resize((high - low) as usize / 64 + 1, 0);
            for entry in store
                .values(index)
                .map(|place| entries[place as usize])
                .filter(|&entry| store.size(entry) <= MOST_PAIRS + 1)
            {
                for value in store.values(entry).filter(|value| (low..=high).contains(value)) {
                    marks[(value - low) as usize / 64] |= 1 << ((value - low) % 64);
                }
            }
            store.work += 4 * (pairs + store.size(index));
            let kept = store.retain(result, |_, value| {
                marks[(value - low) as usize / 64] >> ((value - low) % 64) & 1 == 1
            });
            store.scratch = marks;
            kept?;
        }
        Ok(Status::Active)
    }

    fn precedences(&self, store: &Store, precedences: &mut Precedences) {
        let (entries, index, result) = self.parts();
        let place = store.fixed(index).and_then(|place| usize::try_from(place).ok());
        if let Some(&entry) = place.and_then(|place| entries.get(place)) {
            precedences.add_equal(entry, result);
        }
    }
}

impl Violation for Element {
    fn profile(&self) -> Profile {
        Shape::Selection.into()
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        self.entry(values).map_or(1, |entry| entry.abs_diff(self.parts().2.of(values)))
    }

    fn derive(&self, _position: usize, values: &[i64], _tallies: &[i64]) -> Option<i64> {
        self.entry(values)
    }

    fn steer(&self, _position: usize, target: i64, advice: &mut Advice<'_>) {
        let (entries, index, _) = self.parts();
        let Some(&entry) = entries.get(advice.value(index) as usize) else { return };
        let may_move =
            advice.is_open(index) && (!advice.is_open(entry) || advice.rng.below(2) == 0);
        match may_move.then(|| self.better_place(advice.value(entry), target, advice)).flatten() {
            Some(place) => advice.wish(index, place as i64),
            None if advice.is_open(entry) => advice.wish(entry, target),
            None => advice.vary(index),
        }
    }
}

impl Explained for Element {
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.nominate(&[self.parts().1])
    }

    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let (entries, index, result) = self.parts();
        let mut options = Vec::new();
        for place in formula.values(index)? {
            options.push((formula.equals(index, place)?, entries[place as usize]));
        }
        let are_fixed = options.iter().all(|&(_, entry)| formula.root.size(entry) == 1);
        for sign in if are_fixed { &[1][..] } else { &[1, -1] } {
            let signed = |var: Var| Signed::from(var).times(*sign);
            let least =
                |&(flag, entry): &(Atom, Var)| (formula.range(signed(entry)).0, flag.indicator());
            let terms: Vec<_> = options.iter().map(least).chain([(-1, signed(result))]).collect();
            formula.relax(terms, 0, are_fixed);
            if !are_fixed && formula.root.size(result) > 1 {
                let terms = options.iter().map(|&(flag, entry)| (flag, signed(entry)));
                formula.at_least_one(signed(result), terms.collect())?;
            }
        }
        if !are_fixed {
            return options
                .into_iter()
                .try_for_each(|(flag, it)| formula.equal_if(flag, it, result));
        }
        let mut options: Vec<_> =
            options.into_iter().map(|(flag, entry)| (formula.root.low(entry), flag)).collect();
        options.sort_unstable();
        let by_value = options.chunk_by(|a, b| a.0 == b.0);
        formula.among(result, &Vec::from_iter(by_value.clone().map(|same| same[0].0)))?;
        for same in by_value {
            if let [(value, flag)] = *same {
                formula.tie(flag, result, value)?;
                continue;
            }
            let (has, flags) = (formula.equals(result, same[0].0)?, same.iter().map(|it| it.1));
            flags.clone().try_for_each(|flag| formula.plain_clause([!flag, has]))?;
            formula.plain_clause(Vec::from_iter(flags.chain([!has])))?;
        }
        Ok(())
    }
}
