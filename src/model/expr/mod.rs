//! Expressions and conditions: values that share their parts, and change no model.

mod builder;
mod decompose;
mod evaluate;
mod form;
mod globals;
mod lower;
mod operators;
mod tape;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(super) use lower::lower;
pub(super) use tape::Tape;

use self::decompose::Global;
use super::ranges::Ranges;
use super::{Literal, Operation, Relation, Var};

/// An integer that depends on a model's variables. It is cheap to clone.
///
/// `+ - * / %` make one from expressions, variables and integers, and round as Rust's do. It is
/// undefined where it divides by 0 or indexes past an array, and the nearest [`Condition`] around it
/// is then false.
///
/// ```
/// use queenside::{Search, model::Model};
///
/// let mut model = Model::new();
/// let [x, y] = [6, 3].map(|most| model.int_var(0..=most));
/// model.add(y.equals(0) | (x % y).equals(0));
/// model.maximize(10 * x - y * y);
/// let best = queenside::solve(&model, &Search::new())?.solution().unwrap();
/// assert_eq!((best.evaluate(x + y), best.evaluate(x / y)), (Some(6), None));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone)]
pub struct Expr(Part);

/// Something true or false, for [`Model::add`](super::Model::add). `& | ^ !` join conditions, and as an
/// [`Expr`] one counts as 1 or 0.
#[derive(Clone, Debug)]
#[must_use = "it holds only once it is added to a model"]
pub struct Condition(Expr);

#[derive(Clone)]
enum Part {
    Var(Var),
    Node(Arc<Node>),
}

struct Node {
    op: Op,
    operands: Vec<Expr>,
    /// The greatest index of a variable in it.
    newest: u32,
    /// The first mistake in it, which a model refuses.
    mistake: Option<Arc<String>>,
}

enum Op {
    /// A factor for each operand, and a constant.
    Sum(Box<[i64]>, i64),
    Operation(Operation),
    /// The quotient rounded down, and what that leaves.
    FloorDivide,
    Modulo,
    Abs,
    Maximum,
    Minimum,
    /// The entries, and then the index.
    Element,
    /// A condition, the value where it fails, and that where it holds.
    Select,
    /// The operand against 0.
    Compare(Relation),
    Among(Arc<Ranges>),
    Any,
    All,
    Not,
    Global(Arc<dyn Global>),
}

impl Drop for Node {
    /// Without recursion, since a chain may be millions deep.
    fn drop(&mut self) {
        while let Some(Expr(operand)) = self.operands.pop() {
            if let Part::Node(node) = operand
                && let Some(mut node) = Arc::into_inner(node)
            {
                self.operands.append(&mut node.operands);
            }
        }
    }
}

impl Expr {
    fn node(op: Op, operands: Vec<Self>) -> Self {
        let newest = operands.iter().map(Self::newest).max().unwrap_or(0);
        let mistake = operands.iter().find_map(|operand| operand.as_node()?.mistake.clone());
        Self(Part::Node(Arc::new(Node { op, operands, newest, mistake })))
    }

    fn of(op: Op, operands: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::node(op, operands.into_iter().map(Into::into).collect())
    }

    pub(super) fn newest(&self) -> u32 {
        match &self.0 {
            Part::Var(var) => var.index,
            Part::Node(node) => node.newest,
        }
    }

    pub(super) fn mistake(&self) -> Option<&str> {
        self.as_node()?.mistake.as_deref().map(String::as_str)
    }

    pub(super) fn is_global(&self) -> bool {
        self.as_node().is_some_and(|node| matches!(node.op, Op::Global(_)))
    }

    fn as_node(&self) -> Option<&Node> {
        if let Part::Node(node) = &self.0 { Some(node) } else { None }
    }

    pub(crate) fn as_var(&self) -> Option<Var> {
        if let Part::Var(var) = self.0 { Some(var) } else { None }
    }

    /// Each factor times its expression, added up.
    pub fn weighted_sum(terms: impl IntoIterator<Item = (i64, impl Into<Self>)>) -> Self {
        let (factors, operands): (Vec<_>, _) =
            terms.into_iter().map(|(factor, term)| (factor, term.into())).unzip();
        Self::node(Op::Sum(factors.into(), 0), operands)
    }

    /// The greatest of some expressions. That of none is undefined.
    pub fn maximum(operands: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::of(Op::Maximum, operands)
    }

    /// The least of some expressions. That of none is undefined.
    pub fn minimum(operands: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::of(Op::Minimum, operands)
    }

    /// The entry of `array` at `index`, which counts from 0. It is undefined if any entry is.
    pub fn element(
        array: impl IntoIterator<Item = impl Into<Self>>,
        index: impl Into<Self>,
    ) -> Self {
        Self::of(Op::Element, array.into_iter().map(Into::<Self>::into).chain([index.into()]))
    }
}

/// What variables and expressions both have.
macro_rules! functions {
    ($($type:ty),*) => {$(
        impl $type {
            /// Its absolute value.
            pub fn abs(self) -> Expr {
                Expr::of(Op::Abs, [self])
            }

            /// See [`Operation::Power`].
            pub fn pow(self, exponent: impl Into<Expr>) -> Expr {
                Expr::of(Op::Operation(Operation::Power), [self.into(), exponent.into()])
            }

            /// The quotient rounded down, as Python's `//`.
            pub fn div_floor(self, divisor: impl Into<Expr>) -> Expr {
                Expr::of(Op::FloorDivide, [self.into(), divisor.into()])
            }

            /// What that leaves, which has the sign of the divisor, as Python's `%`.
            pub fn mod_floor(self, divisor: impl Into<Expr>) -> Expr {
                Expr::of(Op::Modulo, [self.into(), divisor.into()])
            }

            /// =
            pub fn equals(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self.into(), Relation::Equal, other.into(), 0)
            }

            /// ≠
            pub fn differs_from(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self.into(), Relation::NotEqual, other.into(), 0)
            }

            /// ≤
            pub fn at_most(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self.into(), Relation::AtMost, other.into(), 0)
            }

            /// ≥
            pub fn at_least(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self.into(), Relation::AtLeast, other.into(), 0)
            }

            /// <
            pub fn less_than(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self.into(), Relation::AtMost, other.into(), -1)
            }

            /// \>
            pub fn greater_than(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self.into(), Relation::AtLeast, other.into(), 1)
            }

            /// That it is in one of the ranges.
            pub fn among(self, ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Condition {
                Condition(Expr::of(Op::Among(Ranges::union(ranges).into()), [self]))
            }
        }
    )*};
}

functions!(Expr, Var);

impl Condition {
    /// `left` against `right` plus `margin`.
    fn compare(left: Expr, relation: Relation, right: Expr, margin: i64) -> Self {
        let difference = Expr::node(Op::Sum([1, -1].into(), -margin), vec![left, right]);
        Self(Expr::node(Op::Compare(relation), vec![difference]))
    }

    fn global(
        global: impl Global + 'static,
        scope: impl IntoIterator<Item = impl Into<Expr>>,
    ) -> Self {
        Self(Expr::of(Op::Global(Arc::new(global)), scope))
    }

    /// It is false, and a model that gets it is refused.
    fn mistaken(mistake: String) -> Self {
        let node =
            Node { op: Op::Any, operands: Vec::new(), newest: 0, mistake: Some(mistake.into()) };
        Self(Expr(Part::Node(node.into())))
    }

    /// That at least one of the conditions holds.
    pub fn any(conditions: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(Expr::of(Op::Any, conditions.into_iter().map(Into::<Self>::into)))
    }

    /// That all of the conditions hold.
    pub fn all(conditions: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(Expr::of(Op::All, conditions.into_iter().map(Into::<Self>::into)))
    }

    /// That `other` holds wherever this does.
    pub fn implies(self, other: impl Into<Self>) -> Self {
        !self | other
    }

    /// `then` where this holds, and else `otherwise`. The one that is not chosen may be undefined.
    pub fn select(self, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Expr {
        Expr::of(Op::Select, [self.0, otherwise.into(), then.into()])
    }

    pub(super) fn as_expr(&self) -> &Expr {
        &self.0
    }

    /// What kind it is, for messages.
    pub(super) fn name(&self) -> &'static str {
        match self.0.as_node().map(|node| &node.op) {
            Some(Op::Global(global)) => global.name(),
            Some(Op::Compare(_)) => "a comparison",
            _ => "a condition",
        }
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Part::Var(var) => var.fmt(formatter),
            Part::Node(_) => formatter.debug_struct("Expr").finish_non_exhaustive(),
        }
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self(Part::Var(var))
    }
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Var::from(constant).into()
    }
}

impl From<Condition> for Expr {
    fn from(condition: Condition) -> Self {
        condition.0
    }
}

impl From<bool> for Condition {
    fn from(truth: bool) -> Self {
        Self(Expr::node(if truth { Op::All } else { Op::Any }, Vec::new()))
    }
}

impl From<Literal> for Condition {
    fn from(literal: Literal) -> Self {
        literal.var.equals(literal.value)
    }
}
