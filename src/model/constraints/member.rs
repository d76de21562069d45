//! A variable is in a set exactly when a literal holds.

use std::ops::RangeInclusive;

use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::limits::LARGEST;
use crate::model::local::advice::Advice;
use crate::model::local::violation::{Profile, Row, Shape, Violation};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::{Atom, Signed};
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::ranges::Ranges;
use crate::model::var::{Literal, Var};

impl Flat {
    pub(crate) fn var_in(&mut self, domain: &Ranges) -> Var {
        let (low, high) = domain.bounds().unwrap_or_default();
        let var = self.int_var(low as i64..=high as i64);
        if domain.ranges().len() > 1 {
            self.member_iff(var, domain.ranges(), Literal::TRUE);
        }
        var
    }

    /// `condition` holds exactly when `var` is in one of the ranges, which ascend with gaps between them.
    pub(crate) fn member_iff(
        &mut self,
        var: Var,
        ranges: impl IntoIterator<Item = RangeInclusive<i64>>,
        condition: Literal,
    ) {
        let within = |range: RangeInclusive<i64>| {
            ((-LARGEST).max(*range.start()), LARGEST.min(*range.end()))
        };
        let ranges = ranges.into_iter().map(within).filter(|(low, high)| low <= high).collect();
        let (var, control) = (self.admit(var), self.simplest(condition));
        self.post(Member { scope: [var, control.var], ranges, control });
    }

    pub(super) fn restrict(&mut self, var: Var, values: RangeInclusive<i64>) {
        let own = self.bounds(var);
        if own.start() < values.start() || own.end() > values.end() {
            self.member_iff(var, [values], Literal::TRUE);
        }
    }
}

struct Member {
    /// The variable, and the literal's.
    scope: [Var; 2],
    /// Ascending ranges with gaps between them, both ends included.
    ranges: Vec<(i64, i64)>,
    control: Literal,
}

impl Member {
    /// The first range that reaches `value`.
    fn reaching(&self, value: i64) -> Option<(i64, i64)> {
        self.ranges.get(self.ranges.partition_point(|&(_, high)| high < value)).copied()
    }

    fn has(&self, value: i64) -> bool {
        self.reaching(value).is_some_and(|(low, _)| low <= value)
    }

    /// Its value, if it has just one.
    fn only(&self) -> Option<i64> {
        let [(low, high)] = self.ranges[..] else { return None };
        (low == high).then_some(low)
    }

    /// A single range is a row.
    fn row(&self) -> Option<Row> {
        let [(low, high)] = self.ranges[..] else { return None };
        let (low, high) = (
            if low > -LARGEST { low } else { i64::MIN },
            if high < LARGEST { high } else { i64::MAX },
        );
        Some(Row { factors: vec![1], low, high, control: self.control })
    }

    /// The least value of the domain that is in the set, or else outside it.
    fn first(&self, store: &Store, inside: bool) -> Option<i64> {
        let mut value = store.low(self.scope[0]);
        loop {
            let skip_to = match self.reaching(value) {
                Some((low, high)) if low <= value => (!inside).then_some(high + 1),
                Some((low, _)) => inside.then_some(low),
                None if inside => return None,
                None => None,
            };
            let Some(from) = skip_to else { return Some(value) };
            value = store.next(self.scope[0], from)?;
        }
    }
}

impl Constraint for Member {
    fn name(&self) -> &'static str {
        "a bound on one variable"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Member {
    fn needs(&self) -> Needs {
        Needs::cheap(Change::Domain)
    }

    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        let var = self.scope[0];
        let Some(inside) = store.truth(self.control) else {
            let Some(impossible) =
                [true, false].into_iter().find(|&inside| self.first(store, inside).is_none())
            else {
                return Ok(Status::Active);
            };
            return store.assert(self.control, !impossible).map(|()| Status::Entailed);
        };
        store.at_least(var, self.first(store, inside).ok_or(Wipeout)?)?;
        let high = store.high(var);
        match self.ranges[..self.ranges.partition_point(|&(low, _)| low <= high)].last() {
            Some(&(_, end)) if inside => store.at_most(var, end)?,
            Some(&(start, end)) if end >= high => store.at_most(var, start - 1)?,
            _ => {}
        }
        while store.is_exact(var)
            && let Some(value) = self.first(store, !inside)
        {
            store.remove(var, value)?;
        }
        Status::entailed_if(self.first(store, !inside).is_none())
    }

    fn watched_value(&self, position: usize) -> Option<i64> {
        self.only().filter(|_| position == 0 && self.control.var.index != 0)
    }
}

impl Violation for Member {
    fn profile(&self) -> Profile {
        self.row().map_or(Shape::Function, Shape::Row).into()
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        match self.row() {
            Some(row) if row.low < row.high => row.violation(&self.scope, values),
            _ => u64::from(self.control.holds(values) != self.has(self.scope[0].of(values))),
        }
    }

    fn derive(&self, _position: usize, values: &[i64], _tallies: &[i64]) -> Option<i64> {
        Some(self.control.value_for(self.has(self.scope[0].of(values))))
    }

    fn steer(&self, _position: usize, target: i64, advice: &mut Advice<'_>) {
        let (var, is_inside) = (self.scope[0], target == self.control.value);
        let drawn = advice.other(var);
        match self.reaching(drawn).or(self.ranges.last().copied()) {
            Some((low, high)) if is_inside => advice.wish(var, drawn.clamp(low, high)),
            Some((low, high)) if low <= drawn => advice.wish(var, drawn.max(high + 1)),
            _ => advice.wish(var, drawn),
        }
    }
}

impl Explained for Member {
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        self.only().map_or(Ok(()), |value| formula.tie(self.control.into(), self.scope[0], value))
    }

    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        /// Up to this size, the holes of the variable count too.
        const MOST_VALUES: u64 = 48;
        let (var, control) = (self.scope[0], Atom::from(self.control));
        if self.only().is_some() {
            return Ok(());
        }
        let (own, mut reached) = (Signed::from(var), Atom::TRUE);
        for &(low, high) in &self.ranges {
            let (start, past) = (own.at_least(low), own.at_least(high + 1));
            formula.clause([!reached, start, !control])?;
            formula.clause([!start, past, control])?;
            reached = past;
        }
        formula.clause([!reached, !control])?;
        let (low, high) = formula.range(var);
        let is_cut = matches!(self.ranges[..], [(first, last)] if first <= low || last >= high);
        if !is_cut && formula.root.size(var) <= MOST_VALUES {
            let mut supports = [vec![control], vec![!control]];
            for value in formula.values(var)? {
                let (flag, support) =
                    (formula.equals(var, value)?, &mut supports[usize::from(self.has(value))]);
                formula.clause([!flag, !support[0]])?;
                support.push(flag);
            }
            supports.into_iter().try_for_each(|support| formula.clause(support))?;
        }
        formula.relax_set(var, control, |value| self.has(value));
        Ok(())
    }
}
