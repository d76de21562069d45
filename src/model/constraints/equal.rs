//! Two variables are equal exactly when a literal holds.

use crate::model::clauses::encoder::{Encoded, Encoder};
use crate::model::clauses::reading::Clauses;
use crate::model::constraint::Constraint;
use crate::model::local::violation::{AsRow, Row};
use crate::model::propagate::precedences::Precedences;
use crate::model::propagate::propagator::{Call, Needs, Propagated, Propagator, Status};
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

impl Clauses for Equal {
    fn encode(&self, encoder: &mut Encoder) -> Encoded {
        let ([x, y, _], control) = (self.scope, encoder.literal(self.control));
        if control != !encoder.truth {
            encoder.equal_if(control, x, y)?;
        }
        for value in if control == encoder.truth { Vec::new() } else { encoder.values(x) } {
            let (x, y) = (encoder.equals(x, value)?, encoder.equals(y, value)?);
            encoder.clause([control, !x, !y])?;
        }
        Ok(())
    }
}
