//! A result is the greatest of some variables, or the least.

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
use crate::model::propagate::store::{Change, Store, Wipeout};
use crate::model::propagate::view::View;
use crate::model::var::Var;

impl Flat {
    /// `result` is the greatest of the variables, or with a `sign` of −1 the least.
    pub(crate) fn extremum(&mut self, vars: &[Var], sign: i64, result: Var) {
        let scope = self.admit_all(&[vars, &[result]].concat());
        self.post(Extremum { scope, sign });
    }
}

struct Extremum {
    /// The variables, and then the result.
    scope: Vec<Var>,
    /// 1 for the greatest, and −1 for the least, which is the greatest seen upside down.
    sign: i64,
}

impl Extremum {
    fn parts(&self) -> (Var, &[Var]) {
        let (&result, vars) = self.scope.split_last().expect("a result");
        (result, vars)
    }

    fn extreme(&self, values: &[i64]) -> Option<i64> {
        Some(self.sign * self.parts().1.iter().map(|var| self.view(*var).of(values)).max()?)
    }

    fn view(&self, var: Var) -> View {
        View::times(self.sign, var)
    }

    /// The variable that must be the result, since no other can reach that.
    fn only_reaching(&self, store: &Store) -> Option<Var> {
        let (result, vars) = self.parts();
        let low = store.range(self.view(result)).0;
        let mut reaching = vars.iter().filter(|&&var| store.range(self.view(var)).1 >= low);
        reaching.next().copied().filter(|_| reaching.next().is_none())
    }
}

impl Constraint for Extremum {
    fn name(&self) -> &'static str {
        "a maximum or a minimum"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Extremum {
    fn needs(&self) -> Needs {
        Needs { is_costly: self.scope.len() > LONGEST_CHEAP, ..Needs::cheap(Change::Bounds) }
    }

    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        let (result, vars) = self.parts();
        store.work += 5 * vars.len() as u64;
        let (low, high) = vars
            .iter()
            .map(|&var| store.range(self.view(var)))
            .reduce(|all, own| (all.0.max(own.0), all.1.max(own.1)))
            .ok_or(Wipeout)?;
        store.confine(self.view(result), low, high)?;
        let (low, high) = store.range(self.view(result));
        if let Some(only) = self.only_reaching(store) {
            store.confine(self.view(only), low, high)?;
        }
        vars.iter()
            .try_for_each(|&var| store.confine(self.view(var), i64::MIN, high))
            .map(|()| Status::Active)
    }

    fn precedences(&self, store: &Store, precedences: &mut Precedences) {
        let (result, vars) = self.parts();
        vars.iter().for_each(|&var| precedences.add([(self.sign, var), (-self.sign, result)], 0));
        if let Some(only) = self.only_reaching(store) {
            precedences.add_equal(only, result);
        }
    }
}

impl Violation for Extremum {
    fn profile(&self) -> Profile {
        Profile { pricing: 5 + self.scope.len() as u64, ..Shape::Function.into() }
    }

    fn violation(&self, values: &[i64], _tallies: &[i64]) -> u64 {
        self.extreme(values).map_or(1, |extreme| extreme.abs_diff(self.parts().0.of(values)))
    }

    fn derive(&self, _position: usize, values: &[i64], _tallies: &[i64]) -> Option<i64> {
        self.extreme(values)
    }

    /// One variable can raise a maximum, but all that have it must give way to lower it.
    fn steer(&self, _position: usize, target: i64, advice: &mut Advice<'_>) {
        const MOST_LOWERED: usize = 3;
        let (vars, Some(extreme)) = (self.parts().1, self.extreme(advice.values)) else { return };
        let is_retreat = self.sign * target < self.sign * extreme;
        let helps = |advice: &Advice<'_>, place: usize| match is_retreat {
            true => advice.value(vars[place]) == extreme,
            false => advice.domains.range(self.view(vars[place])).1 > self.sign * extreme,
        };
        *advice.work += vars.len() as u64;
        let count = if is_retreat { 1 + advice.rng.below(MOST_LOWERED) } else { 1 };
        let mut last = None;
        for _ in 0..count {
            let found = advice.find(vars.len(), helps);
            if let Some(place) = found.filter(|_| std::mem::replace(&mut last, found) != found) {
                advice.wish(vars[place], target);
            }
        }
    }
}

impl Explained for Extremum {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let (result, vars) = self.parts();
        let signed = |var: Var| Signed::from(var).times(self.sign);
        for &var in vars {
            formula.at_most(Atom::TRUE, [(1, signed(var)), (-1, signed(result))], 0)?;
        }
        let options = vars.iter().map(|&var| (Atom::TRUE, -signed(var)));
        formula.at_least_one(-signed(result), options.collect())
    }
}
