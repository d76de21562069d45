//! Two variables are equal exactly when a literal holds.

use crate::model::constraint::Constraint;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::local::violation::{AsRow, Row};
use crate::model::propagate::precedences::Precedences;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
use crate::model::propagate::reasoning::Atom;
use crate::model::propagate::store::{Change, Store};
use crate::model::var::{Literal, Var};

pub(super) struct Equal {
    /// The two, and the literal's variable.
    pub(super) scope: [Var; 3],
    pub(super) control: Literal,
}

impl Constraint for Equal {
    fn name(&self) -> &'static str {
        "an equality or a difference"
    }

    fn scope(&self) -> &[Var] {
        &self.scope
    }
}

impl Propagator for Equal {
    fn needs(&self) -> Needs {
        Needs::cheap(if self.control == !Literal::TRUE { Change::Fixed } else { Change::Domain })
    }

    fn propagate(&self, store: &mut Store, _call: &Call<'_>) -> Propagated {
        let [x, y, _] = self.scope;
        let can_meet = store.may_meet(x, y);
        if !can_meet || (store.size(x) == 1 && store.size(y) == 1) {
            return store.assert(self.control, can_meet).map(|()| Status::Entailed);
        }
        match (store.truth(self.control), store.fixed(x), store.fixed(y)) {
            (Some(true), ..) => store.equate(x, y)?,
            (Some(false), Some(value), _) => store.remove(y, value)?,
            (Some(false), _, Some(value)) => store.remove(x, value)?,
            _ => {}
        }
        Status::entailed_if(store.truth(self.control) == Some(false) && !store.may_meet(x, y))
    }

    fn precedences(&self, store: &Store, precedences: &mut Precedences) {
        if store.truth(self.control) == Some(true) {
            precedences.add_equal(self.scope[0], self.scope[1]);
        }
    }
}

impl AsRow for Equal {
    fn row(&self) -> Row {
        Row { factors: vec![1, -1], low: 0, high: 0, control: self.control }
    }
}

impl Explained for Equal {
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.nominate(if self.control == !Literal::TRUE { &self.scope } else { &[] })
    }

    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        /// Wider variables differ by one being the less.
        const MOST_VALUES: u64 = 128;
        let ([x, y, _], control) = (self.scope, Atom::from(self.control));
        let [x, y] = if formula.root.size(x) <= formula.root.size(y) { [x, y] } else { [y, x] };
        if !formula.holds(!control) {
            formula.equal_if(control, x, y)?;
        }
        if formula.root.size(x) > MOST_VALUES || !formula.are_nominal([x, y]) {
            return formula.differs(!control, &[(1, x.into()), (-1, y.into())], 0);
        }
        for value in if formula.holds(control) { Vec::new() } else { formula.values(x)? } {
            let (x, y) = (formula.equals(x, value)?, formula.equals(y, value)?);
            formula.clause([control, !x, !y])?;
        }
        Ok(())
    }
}
