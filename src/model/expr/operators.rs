//! Rust's operators on variables, expressions, conditions and integers.

use std::iter::Sum;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

use super::{Condition, Expr, Op};
use crate::model::{LARGEST, Operation, Var};

/// A shifted variable needs no node, of which a large board would have millions.
fn plus(x: Expr, sign: i64, y: Expr) -> Expr {
    let is_small = |var: &Var| var.offset.unsigned_abs() <= LARGEST as u64 / 2;
    match (x.as_var().filter(is_small), y.as_var().filter(is_small).and_then(Var::constant)) {
        (Some(var), Some(shift)) if var.constant().is_none() => (var + sign * shift).into(),
        _ => Expr::weighted_sum([(1, x), (sign, y)]),
    }
}

fn times(x: Expr, y: Expr) -> Expr {
    let constant = |operand: &Expr| operand.as_var()?.constant();
    match (constant(&x), constant(&y)) {
        (Some(factor), _) => Expr::weighted_sum([(factor, y)]),
        (_, Some(factor)) => Expr::weighted_sum([(factor, x)]),
        _ => Expr::of(Op::Operation(Operation::Times), [x, y]),
    }
}

/// An operator between any two operands but two integers. A variable plus or minus an integer is a variable.
macro_rules! operator {
    ($trait:ident, $method:ident, $build:expr $(, $also:ty)?) => {
        impl<T: Into<Expr>> $trait<T> for Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                $build(self, other.into())
            }
        }
        operator!(@pairs $trait, $method, (Var, Var) (Var, Expr) (i64, Var) (i64, Expr) $((Var, $also))?);
        operator!(@pairs $trait, $method, (Var, Condition) (i64, Condition));
    };
    (@pairs $trait:ident, $method:ident, $(($left:ty, $right:ty))*) => {$(
        impl $trait<$right> for $left {
            type Output = Expr;

            fn $method(self, other: $right) -> Expr {
                Expr::from(self).$method(other)
            }
        }
    )*};
}

operator!(Add, add, |x, y| plus(x, 1, y));
operator!(Sub, sub, |x, y| plus(x, -1, y));
operator!(Mul, mul, times, i64);
operator!(Div, div, |x, y| Expr::of(Op::Operation(Operation::Divide), [x, y]), i64);
operator!(Rem, rem, |x, y| Expr::of(Op::Operation(Operation::Remainder), [x, y]), i64);

impl Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        -1 * self
    }
}

impl Neg for Var {
    type Output = Expr;

    fn neg(self) -> Expr {
        -1 * self
    }
}

impl<T: Into<Self>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        Self::weighted_sum(terms.map(|term| (1, term)))
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(Expr::of(Op::Not, [self]))
    }
}

impl<T: Into<Self>> BitAnd<T> for Condition {
    type Output = Self;

    fn bitand(self, other: T) -> Self {
        Self::all([self, other.into()])
    }
}

impl<T: Into<Self>> BitOr<T> for Condition {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self::any([self, other.into()])
    }
}

impl<T: Into<Self>> BitXor<T> for Condition {
    type Output = Self;

    fn bitxor(self, other: T) -> Self {
        self.0.differs_from(other.into())
    }
}
