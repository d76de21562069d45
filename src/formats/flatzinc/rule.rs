//! What a file says, in the few kinds of constraint that a model has, before any variable is made.

use std::rc::Rc;

use super::domain::Domain;
use crate::problems::model::{Operation, Relation};

/// One of the file's variables plus a constant. Variable 0 is always 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) var: usize,
    pub(super) offset: i64,
}

/// An array, which many constraints may name.
pub(super) type Terms = Rc<[Term]>;

impl Term {
    pub(super) fn constant(offset: i64) -> Self {
        Self { var: 0, offset }
    }

    pub(super) fn fixed(self) -> Option<i64> {
        (self.var == 0).then_some(self.offset)
    }
}

pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    pub(super) domain: Domain,
    pub(super) is_bool: bool,
    /// Whether the file says that the others determine it.
    pub(super) is_defined: bool,
}

pub(super) struct Linear {
    pub(super) terms: Vec<(i64, Term)>,
    pub(super) relation: Relation,
    pub(super) rhs: i64,
    /// The variable of `defines_var`.
    pub(super) defines: Option<Term>,
    /// Whether it asks for domain propagation.
    pub(super) on_domains: bool,
}

/// A constraint that can be reified.
pub(super) enum Test {
    Linear(Linear),
    Member(Term, Rc<Domain>),
    /// Some Boolean has the truth beside it.
    Any(Vec<(Term, bool)>),
    /// Every one has.
    All(Vec<(Term, bool)>),
    /// An odd number of the Booleans are true.
    Odd(Terms),
}

/// When a test holds.
#[derive(Clone, Copy)]
pub(super) enum Truth {
    Always,
    Iff(Term),
    If(Term),
}

pub(super) enum Rule {
    Test(Test, Truth),
    /// The index counts from 1.
    Element {
        index: Term,
        array: Terms,
        result: Term,
    },
    Maximum(Terms, Term),
    Minimum(Terms, Term),
    Abs(Term, Term),
    Operation(Operation, [Term; 3]),
    AllDifferent(Terms),
    /// The rows follow each other.
    Table {
        vars: Terms,
        rows: Vec<i64>,
    },
    Cardinality {
        vars: Terms,
        values: Vec<i64>,
        counts: Terms,
    },
    BinPacking {
        loads: Terms,
        bins: Terms,
        weights: Vec<i64>,
        first: i64,
    },
    Circuit {
        successors: Terms,
        first: i64,
    },
    Cumulative {
        starts: Terms,
        durations: Terms,
        demands: Terms,
        capacity: Term,
    },
}
