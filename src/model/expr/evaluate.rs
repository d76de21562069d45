//! What an expression means. It shares nothing with the lowering, which it checks.

use num_integer::Integer;

use super::tape::{Operand, Tape};
use super::{Expr, Op};
use crate::model::{Assignment, Operation};

/// Why an expression has no value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lack {
    Undefined,
    /// It passes 128 bits, or has a variable that the values lack. No condition hides that.
    Unknown,
}

type Value = Result<i128, Lack>;

impl Assignment {
    /// The value of an expression or a condition, unless it is undefined, passes 128 bits, or has a
    /// variable that came later.
    pub fn evaluate(&self, expression: impl Into<Expr>) -> Option<i128> {
        self.evaluate_all(&[expression.into()])[0]
    }

    /// The same for several. What they share is worked out once.
    pub fn evaluate_all(&self, expressions: &[Expr]) -> Vec<Option<i128>> {
        Tape::new(&mut expressions.iter()).evaluate(&self.values)
    }
}

impl Tape<'_> {
    /// The value of each root.
    pub(in crate::model) fn evaluate(&self, values: &[i64]) -> Vec<Option<i128>> {
        let value = |operand: &Operand, results: &[Value]| match *operand {
            Operand::Step(number) => results[number],
            Operand::Var(var) => {
                let own = values.get(var.index as usize).ok_or(Lack::Unknown)?;
                Ok(i128::from(*own) + i128::from(var.offset))
            }
        };
        let (mut results, mut own) = (Vec::with_capacity(self.len()), Vec::new());
        for (op, operands) in (0..self.len()).map(|number| self.step(number)) {
            own.clear();
            let operands = match op {
                Op::Select => match value(&operands[0], &results) {
                    Ok(truth) => &operands[1 + truth as usize..][..1],
                    Err(_) => operands,
                },
                _ => operands,
            };
            let known =
                operands.iter().try_for_each(|it| value(it, &results).map(|it| own.push(it)));
            results.push(match (known.and_then(|()| op.apply(&own)), op) {
                (Err(Lack::Undefined), Op::Compare(_) | Op::Among(_) | Op::Global(_)) => Ok(0),
                (result, _) => result,
            });
        }
        self.roots.iter().map(|root| value(root, &results).ok()).collect()
    }
}

impl Op {
    fn apply(&self, own: &[i128]) -> Value {
        let [x, y] = [0, 1].map(|place| own.get(place).copied().unwrap_or(0));
        let fitting = |value: Option<i128>| value.filter(|&it| it > i128::MIN).ok_or(Lack::Unknown);
        match self {
            Self::Sum(factors, constant) => fitting(
                factors.iter().zip(own).try_fold(i128::from(*constant), |sum, (&factor, value)| {
                    sum.checked_add(value.checked_mul(factor.into())?)
                }),
            ),
            Self::Operation(Operation::Times) => fitting(x.checked_mul(y)),
            Self::Operation(Operation::Distance) => fitting(x.checked_sub(y)).map(i128::abs),
            Self::Operation(Operation::Power) if x.abs() == 1 => Ok(if y % 2 == 0 { 1 } else { x }),
            Self::Operation(Operation::Power) if y < 0 => {
                (x != 0).then_some(0).ok_or(Lack::Undefined)
            }
            Self::Operation(Operation::Power) => fitting(x.checked_pow(y.min(128) as u32)),
            Self::Operation(_) | Self::FloorDivide | Self::Modulo if y == 0 => Err(Lack::Undefined),
            Self::Operation(Operation::Divide) => Ok(x / y),
            Self::Operation(Operation::Remainder) => Ok(x % y),
            Self::FloorDivide => Ok(Integer::div_floor(&x, &y)),
            Self::Modulo => Ok(x.mod_floor(&y)),
            Self::Abs => Ok(x.abs()),
            Self::Maximum => own.iter().copied().max().ok_or(Lack::Undefined),
            Self::Minimum => own.iter().copied().min().ok_or(Lack::Undefined),
            Self::Element => {
                let entry = |(&index, array): (&i128, &[i128])| {
                    array.get(usize::try_from(index).ok()?).copied()
                };
                own.split_last().and_then(entry).ok_or(Lack::Undefined)
            }
            Self::Select => Ok(x),
            Self::Compare(relation) => Ok(relation.holds(x, 0).into()),
            Self::Among(set) => Ok(set.contains(x).into()),
            Self::Any => Ok(own.contains(&1).into()),
            Self::All => Ok((!own.contains(&0)).into()),
            Self::Not => Ok(1 - x),
            Self::Global(global) => {
                let own: Result<Vec<i64>, _> = own.iter().map(|&value| value.try_into()).collect();
                Ok(global.holds(&own.map_err(|_| Lack::Unknown)?).into())
            }
        }
    }
}
