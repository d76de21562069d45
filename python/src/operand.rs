//! What a node stands for, and the functions of the library that make one from others.

use pyo3::prelude::*;
use queenside::model::{Condition, Expr, Literal, Var};

#[derive(Clone)]
pub(crate) enum Operand {
    Number(Expr),
    Truth(Condition),
    /// A variable that serves as either, without a node for each use.
    Flag(Var),
}

impl From<i64> for Operand {
    fn from(number: i64) -> Self {
        Self::Number(number.into())
    }
}

impl From<Operand> for Expr {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Number(number) => number,
            Operand::Truth(truth) => truth.into(),
            Operand::Flag(var) => var.into(),
        }
    }
}

impl From<Operand> for Condition {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Number(number) => number.differs_from(0),
            Operand::Truth(truth) => truth,
            Operand::Flag(var) => Literal::from(var).into(),
        }
    }
}

pub(crate) type Binary = fn(Operand, Operand) -> Operand;

fn number(operand: Operand) -> Expr {
    operand.into()
}

pub(crate) fn unary(symbol: &str) -> Option<fn(Operand) -> Operand> {
    Some(match symbol {
        "abs" => |x| Operand::Number(number(x).abs()),
        "~" => |x| Operand::Truth(!Condition::from(x)),
        _ => return None,
    })
}

pub(crate) fn binary(symbol: &str) -> Option<Binary> {
    use Operand::{Number, Truth};
    Some(match symbol {
        "+" => |x, y| Number(number(x) + y),
        "-" => |x, y| Number(number(x) - y),
        "*" => |x, y| Number(number(x) * y),
        "//" => |x, y| Number(number(x).div_floor(y)),
        "%" => |x, y| Number(number(x).mod_floor(y)),
        "**" => |x, y| Number(number(x).pow(y)),
        "==" => |x, y| Truth(number(x).equals(y)),
        "!=" => |x, y| Truth(number(x).differs_from(y)),
        "<=" => |x, y| Truth(number(x).at_most(y)),
        ">=" => |x, y| Truth(number(x).at_least(y)),
        "<" => |x, y| Truth(number(x).less_than(y)),
        ">" => |x, y| Truth(number(x).greater_than(y)),
        "&" => |x, y| Truth(Condition::from(x) & y),
        "|" => |x, y| Truth(Condition::from(x) | y),
        _ => return None,
    })
}

/// A function of any number of operands.
pub(crate) fn reduction(name: &str) -> Option<fn(&[Operand]) -> Operand> {
    use Operand::{Number, Truth};
    Some(match name {
        "sum" => |all| Number(all.iter().cloned().sum()),
        "maximum" => |all| Number(Expr::maximum(all.iter().cloned())),
        "minimum" => |all| Number(Expr::minimum(all.iter().cloned())),
        "any_of" => |all| Truth(Condition::any(all.iter().cloned())),
        "all_of" => |all| Truth(Condition::all(all.iter().cloned())),
        _ => return None,
    })
}

/// The integers of 64 bits that numpy's `tobytes` gives.
pub(crate) fn integers(bytes: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    Ok(bytes.extract::<&[u8]>()?.as_chunks().0.iter().map(|&own| i64::from_ne_bytes(own)).collect())
}
