//! Some of several literals holds exactly when one more does.

use super::flat::Flat;
use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::local::violation::{AsRow, Row};
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::Atom;
use crate::model::propagate::store::{Change, Store};
use crate::model::var::{Literal, Var};

impl Flat {
    /// At least one of the literals holds.
    pub(crate) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clause_iff(literals, Literal::TRUE);
    }

    /// `condition` holds exactly when at least one of the literals does.
    pub(crate) fn clause_iff(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        condition: Literal,
    ) {
        let literals: Vec<_> = literals.into_iter().map(|literal| self.simplest(literal)).collect();
        let control = self.simplest(condition);
        let scope = literals.iter().chain([&control]).map(|literal| literal.var).collect();
        self.post(Clause { scope, literals, control });
    }
}

struct Clause {
    /// The literals' variables, and last the control's.
    scope: Vec<Var>,
    literals: Vec<Literal>,
    control: Literal,
}

impl Constraint for Clause {
    fn name(&self) -> &'static str {
        "a clause"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Clause {
    fn needs(&self) -> Needs {
        Needs::cheap(Change::Fixed)
    }

    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        let (control, mut open) = (store.truth(self.control), None);
        if control == Some(false) {
            return self
                .literals
                .iter()
                .try_for_each(|&literal| store.assert(literal, false))
                .map(|()| Status::Entailed);
        }
        store.work += self.literals.len() as u64;
        for &literal in &self.literals {
            match store.truth(literal) {
                Some(true) => return store.assert(self.control, true).map(|()| Status::Entailed),
                Some(false) => {}
                None if open.is_some() && control.is_some() => return Ok(Status::Active),
                None => open = Some(literal),
            }
        }
        match open {
            None => store.assert(self.control, false)?,
            Some(last) if control.is_some() => store.assert(last, true)?,
            Some(_) => return Ok(Status::Active),
        }
        Ok(Status::Entailed)
    }
}

impl AsRow for Clause {
    /// A negated literal is 1 less its variable.
    fn row(&self) -> Row {
        let factors = self.literals.iter().map(|literal| 2 * literal.value - 1).collect();
        let low = 1 - self.literals.iter().map(|literal| 1 - literal.value).sum::<i64>();
        Row { factors, low, high: i64::MAX, control: self.control }
    }
}

impl Explained for Clause {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let control = Atom::from(self.control);
        let atoms = self.literals.iter().map(|&literal| Atom::from(literal));
        if !formula.holds(control) {
            atoms.clone().try_for_each(|atom| formula.clause([!atom, control]))?;
        }
        formula.clause(Vec::from_iter(atoms.chain([!control])))
    }
}
