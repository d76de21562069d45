//! The values of the model's variables in a formula. A value gets a flag only if a constraint asks for one.

use super::formula::{Encoded, Formula};
use crate::model::propagate::reasoning::{Atom, Signed};
use crate::model::var::Var;

/// Variables with at most so many values pass their holes on to each other.
const MOST_CHANNELLED: u64 = 48;

/// For each variable, in ascending order, some of its values with the atom for having each. The variable of such an
/// atom has two values.
pub(crate) type Flags = Vec<Vec<(i64, Atom)>>;

impl Formula<'_> {
    /// Keeps the variables out of the holes that the root's domains have.
    pub(crate) fn domains(&mut self) -> Encoded {
        let root = self.root;
        self.make(4 * root.len())?;
        for index in (0..root.len() as u32).filter(|&index| root.domain(index).has_holes()) {
            let values = self.values(Var::plain(index))?;
            self.among(Var::plain(index), &values)?;
        }
        Ok(())
    }

    /// A variable has one of these ascending values.
    pub(crate) fn among(&mut self, var: Var, values: &[i64]) -> Encoded {
        let (own, mut reached) = (Signed::from(var), Atom::TRUE);
        for &value in values {
            self.plain_clause([!reached, own.at_least(value)])?;
            reached = own.at_least(value + 1);
        }
        self.plain_clause([!reached])
    }

    pub(crate) fn values(&mut self, var: Var) -> Encoded<Vec<i64>> {
        self.make(self.root.size(var).try_into().unwrap_or(usize::MAX))?;
        Ok(self.root.values(var).collect())
    }

    /// Notes that the single values of these variables matter.
    pub(crate) fn nominate(&mut self, vars: &[Var]) -> Encoded {
        vars.iter().for_each(|var| self.is_nominal[var.index as usize] = true);
        Ok(())
    }

    /// Whether two variables are better compared value by value than by their bounds.
    pub(crate) fn are_nominal(&self, vars: [Var; 2]) -> bool {
        vars.iter().any(|&var| {
            let named = self.flags[var.index as usize].len() as u64;
            self.is_nominal[var.index as usize] || self.root.size(var) <= 4.max(2 * named)
        })
    }

    /// That a variable has a value.
    pub(crate) fn equals(&mut self, var: Var, value: i64) -> Encoded<Atom> {
        self.flag_of(var, value, None)
    }

    /// `flag`, whose variable has two values, holds exactly when `var` has `value`.
    pub(crate) fn tie(&mut self, flag: Atom, var: Var, value: i64) -> Encoded {
        let own = self.flag_of(var, value, Some(flag))?;
        if own != flag {
            self.clause([!own, flag])?;
            self.clause([own, !flag])?;
        }
        Ok(())
    }

    fn flag_of(&mut self, var: Var, value: i64, offer: Option<Atom>) -> Encoded<Atom> {
        let (own, (low, high)) = (Signed::from(var), self.root.bounds(var));
        match high - low {
            _ if !self.root.contains(var, value) => return Ok(Atom::FALSE),
            0 => return Ok(Atom::TRUE),
            1 => return Ok(if value == low { own.at_most(low) } else { own.at_least(high) }),
            _ => {}
        }
        let (index, key) = (var.index as usize, value - var.offset);
        let place = match self.flags[index].binary_search_by_key(&key, |&(key, _)| key) {
            Ok(place) => return Ok(self.flags[index][place].1),
            Err(place) => place,
        };
        let flag = offer.unwrap_or_else(|| self.flag());
        self.flags[index].insert(place, (key, flag));
        let [reaches, stays] = [own.at_least(value), own.at_most(value)];
        self.make(8)?;
        self.plain_clause([!flag, reaches])?;
        self.plain_clause([!flag, stays])?;
        self.plain_clause([flag, !reaches, !stays]).map(|()| flag)
    }

    /// Tells the relaxation that the flags of a variable's values in a set add up to at most `control`, which holds just
    /// within it. So counts of `x > 0` and of `x == 1` meet there.
    pub(crate) fn relax_set(&mut self, var: Var, control: Atom, has: impl Fn(i64) -> bool) {
        let flags = &self.flags[var.index as usize];
        if flags.len() as u64 > MOST_CHANNELLED {
            return;
        }
        let (inside, outside): (Vec<_>, _) =
            flags.iter().partition(|(key, _)| has(key + var.offset));
        for (flags, rival) in [(inside, !control), (outside, control)] {
            let atoms = flags.iter().map(|&(_, flag): &(i64, Atom)| flag).chain([rival]);
            if !flags.is_empty() {
                self.relax(atoms.map(|atom| (1, atom.indicator())), 1, false);
            }
        }
    }

    /// How many tuples of values some variables have.
    pub(crate) fn tuples(&self, vars: &[Var]) -> u64 {
        vars.iter().map(|&var| self.root.size(var)).fold(1, u64::saturating_mul)
    }

    /// A clause against each of those that `is_forbidden`, which may be slow.
    pub(crate) fn forbid(
        &mut self,
        vars: &[Var],
        is_forbidden: &dyn Fn(&[i64]) -> bool,
    ) -> Encoded {
        let domains: Vec<_> = vars.iter().map(|&var| self.values(var)).collect::<Encoded<_>>()?;
        for mut number in 0..self.tuples(vars) as usize {
            let digit = |domain: &Vec<i64>| {
                let place = number % domain.len();
                number /= domain.len();
                domain[place]
            };
            let own: Vec<i64> = domains.iter().map(digit).collect();
            self.heed()?;
            if is_forbidden(&own) {
                let differs = |(&var, value): (&Var, i64)| self.equals(var, value).map(|it| !it);
                let clause: Vec<_> = vars.iter().zip(own).map(differs).collect::<Encoded<_>>()?;
                self.clause(clause)?;
            }
        }
        Ok(())
    }

    /// Where `condition` holds, `x` is `y`.
    pub(crate) fn equal_if(&mut self, condition: Atom, x: Var, y: Var) -> Encoded {
        let [x, y] = if self.root.size(x) <= self.root.size(y) { [x, y] } else { [y, x] };
        if let Some(value) = self.root.fixed(x).filter(|_| self.root.is_exact(y)) {
            let equals = self.equals(y, value)?;
            return self.clause([!condition, equals]);
        }
        if (3..=MOST_CHANNELLED).contains(&self.root.size(y)) && self.are_nominal([x, y]) {
            for (own, other) in [(x, y), (y, x)] {
                for value in self.values(own)? {
                    let (own, other) = (self.equals(own, value)?, self.equals(other, value)?);
                    self.plain_clause([!condition, !own, other])?;
                }
            }
        }
        self.exactly(condition, [(1, x.into()), (-1, y.into())], 0)
    }

    /// Where `condition` holds, the terms do not add up to `value`.
    pub(crate) fn differs(
        &mut self,
        condition: Atom,
        terms: &[(i64, Signed)],
        value: i64,
    ) -> Encoded {
        if self.holds(!condition) {
            return Ok(());
        }
        let less = self.flag();
        let more = if self.holds(condition) { !less } else { self.flag() };
        for clause in [
            [!condition, less, more],
            [!less, condition, Atom::FALSE],
            [!more, condition, Atom::FALSE],
        ] {
            self.clause(clause)?;
        }
        self.at_most(less, terms.iter().copied(), value - 1)?;
        self.at_most(more, terms.iter().map(|&(factor, term)| (factor, -term)), -value - 1)
    }
}
