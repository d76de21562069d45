//! The few kinds of constraint that every front's model comes down to, before presolve.

use std::sync::Arc;

use super::constraints::definition::Definition;
use super::ranges::{Ranges, Span};
use super::{Literal, Operation, Relation, Var};

/// An array, which many rules may name.
pub(crate) type Vars = Arc<[Var]>;
pub(crate) type Global = Arc<dyn Definition>;

#[derive(Clone)]
pub(crate) struct Variable {
    pub(crate) domain: Ranges,
    /// Whether it is known to follow from others, so that no search need choose it.
    pub(crate) is_defined: bool,
}

/// The bounds of a variable among these. Without any values it has those of 0.
pub(super) fn span(variables: &[Variable], var: Var) -> Span {
    let (low, high) = variables[var.index as usize].domain.bounds().unwrap_or_default();
    Span::new(low + i128::from(var.offset), high + i128::from(var.offset))
}

#[derive(Clone)]
pub(crate) enum Rule {
    Test(Test, Truth),
    /// The function has a value, which is the variable's.
    Function(Function, Var),
    Global(Global, Vars),
}

/// A constraint that can be reified.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    Linear(Linear),
    Member(Var, Arc<Ranges>),
    Any(Vec<Literal>),
    All(Vec<Literal>),
    /// An odd number of the Booleans are true.
    Odd(Vars),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub(crate) terms: Vec<(i64, Var)>,
    pub(crate) relation: Relation,
    pub(crate) rhs: i64,
    /// The variable that follows from the others.
    pub(crate) defines: Option<Var>,
    /// Whether it asks for domain propagation.
    pub(crate) on_domains: bool,
}

/// When a test holds.
#[derive(Clone, Copy)]
pub(crate) enum Truth {
    Always,
    Iff(Literal),
    If(Literal),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    /// The index counts from 0.
    Element(Vars, Var),
    Maximum(Vars),
    Minimum(Vars),
    Abs(Var),
    Operation(Operation, [Var; 2]),
}

impl Linear {
    pub(super) fn new(terms: Vec<(i64, Var)>, relation: Relation, rhs: i64) -> Self {
        Self { terms, relation, rhs, defines: None, on_domains: false }
    }
}

impl Rule {
    /// The same rule on other variables.
    pub(super) fn map(&self, new: &mut dyn FnMut(Var) -> Var) -> Self {
        let mut literal = |literal: &Literal| Literal { var: new(literal.var), ..*literal };
        match self {
            Self::Test(test, truth) => {
                let truth = match truth {
                    Truth::Always => Truth::Always,
                    Truth::Iff(own) => Truth::Iff(literal(own)),
                    Truth::If(own) => Truth::If(literal(own)),
                };
                let test = match test {
                    Test::Any(literals) => Test::Any(literals.iter().map(literal).collect()),
                    Test::All(literals) => Test::All(literals.iter().map(literal).collect()),
                    Test::Member(var, set) => Test::Member(new(*var), set.clone()),
                    Test::Odd(vars) => Test::Odd(mapped(vars, new)),
                    Test::Linear(linear) => Test::Linear(Linear {
                        terms: linear
                            .terms
                            .iter()
                            .map(|&(factor, var)| (factor, new(var)))
                            .collect(),
                        defines: linear.defines.map(new),
                        ..*linear
                    }),
                };
                Self::Test(test, truth)
            }
            Self::Function(function, result) => {
                let function = match function {
                    Function::Element(array, index) => {
                        Function::Element(mapped(array, new), new(*index))
                    }
                    Function::Maximum(vars) => Function::Maximum(mapped(vars, new)),
                    Function::Minimum(vars) => Function::Minimum(mapped(vars, new)),
                    Function::Abs(x) => Function::Abs(new(*x)),
                    Function::Operation(operation, vars) => {
                        Function::Operation(*operation, vars.map(&mut *new))
                    }
                };
                Self::Function(function, new(*result))
            }
            Self::Global(global, scope) => Self::Global(global.clone(), mapped(scope, new)),
        }
    }

    pub(super) fn for_each_var(&self, visit: &mut dyn FnMut(Var)) {
        self.map(&mut |var| {
            visit(var);
            var
        });
    }
}

/// An array that stays the same, as one of constants does, stays shared.
fn mapped(vars: &Vars, new: &mut dyn FnMut(Var) -> Var) -> Vars {
    let own: Vars = vars.iter().map(|&var| new(var)).collect();
    if own == *vars { vars.clone() } else { own }
}

impl Function {
    /// Bounds on its value, from those of its variables.
    pub(super) fn span(&self, of: &dyn Fn(Var) -> Span) -> Span {
        let fold = |vars: &Vars, join: fn(Span, Span) -> Span| {
            vars.iter().map(|&var| of(var)).reduce(join).unwrap_or(0.into())
        };
        let (operation, [x, y]) = match *self {
            Self::Element(ref array, _) => return fold(array, Span::hull),
            Self::Maximum(ref vars) => return fold(vars, Span::max),
            Self::Minimum(ref vars) => return fold(vars, |x, y| -(-x).max(-y)),
            Self::Abs(x) => return of(x).abs(),
            Self::Operation(Operation::Times, [x, y]) if x == y => {
                return of(x).abs() * of(x).abs();
            }
            Self::Operation(operation, vars) => (operation, vars.map(of)),
        };
        let signed = |size: i128, may_be_negative: bool| {
            Span::new(if may_be_negative { -size } else { 0 }, size)
        };
        match operation {
            Operation::Times => x * y,
            Operation::Distance => (x + -y).abs(),
            Operation::Divide if x.abs().high == Span::ALL.high => {
                signed(x.abs().high, (x * y).low < 0)
            }
            Operation::Divide => signed(x.abs().high / y.abs().low.max(1), (x * y).low < 0),
            Operation::Remainder => signed(x.abs().high.min(y.abs().high - 1).max(0), x.low < 0),
            Operation::Power => {
                let exponent = y.high.clamp(0, 128) as u32;
                signed(x.abs().high.max(1).saturating_pow(exponent), x.low < 0)
            }
        }
    }
}
