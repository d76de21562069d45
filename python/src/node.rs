//! The nodes that Python builds a model from. One may hold a whole array, so that its entries cost no calls.

use std::borrow::Cow;

use pyo3::prelude::*;
use queenside::model::{Assignment, Condition, Expr, Var};

use crate::errors::{Raised, refusal};
use crate::globals::global;
use crate::operand::{Operand, binary, integers, reduction, unary};
use crate::solution::Array;

/// An expression or a condition, or a row of them.
#[pyclass(frozen, subclass)]
pub(crate) struct Node {
    pub(crate) entries: Vec<Operand>,
    /// Where its predicates leave their exceptions.
    pub(crate) raised: Raised,
}

/// The entries of a node, or an integer alone.
fn entries<'a>(object: &'a Bound<'_, PyAny>, raised: &mut Raised) -> PyResult<Cow<'a, [Operand]>> {
    let Ok(node) = object.cast::<Node>() else {
        return Ok(vec![object.extract::<i64>()?.into()].into());
    };
    raised.include(&node.get().raised);
    Ok(node.get().entries[..].into())
}

#[pymethods]
impl Node {
    /// `data` is the numbers that go with the operands, or a predicate. The lineage is the package's affair.
    #[new]
    #[pyo3(signature = (kind, operands, data = None, _lineage = None))]
    fn new<'py>(
        py: Python<'py>,
        kind: &str,
        operands: Vec<Bound<'py, PyAny>>,
        data: Option<Bound<'py, PyAny>>,
        _lineage: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let (mut raised, data) =
            (Raised::default(), data.unwrap_or_else(|| py.None().into_bound(py)));
        let operands: Vec<_> =
            operands.iter().map(|it| entries(it, &mut raised)).collect::<PyResult<_>>()?;
        let operands = Vec::from_iter(operands.iter().map(|it| &it[..]));
        let entries = match made(kind, &operands, &data)? {
            Some(entries) => Some(entries),
            None => global(kind, &operands, &data, &mut raised)?.map(|it| vec![Operand::Truth(it)]),
        };
        let entries = entries
            .ok_or_else(|| refusal(format!("this version has no {kind:?} with such operands")))?;
        Ok(Self { entries, raised })
    }
}

/// The entries of any node but a global constraint. An operator takes a lone entry with each of the other side's.
fn made(
    kind: &str,
    operands: &[&[Operand]],
    data: &Bound<'_, PyAny>,
) -> PyResult<Option<Vec<Operand>>> {
    let variable = |number: u32| match kind {
        "int" | "ints" => Operand::Number(Var::nth(number).into()),
        _ => Operand::Flag(Var::nth(number)),
    };
    Ok(Some(match (kind, operands) {
        (_, &[x, y]) if let Some(apply) = binary(kind) => {
            let count = if x.len() == 1 { y.len() } else { x.len() };
            (0..count).map(|it| apply(x[it % x.len()].clone(), y[it % y.len()].clone())).collect()
        }
        (_, &[x]) if let Some(apply) = unary(kind) => x.iter().cloned().map(apply).collect(),
        _ if let Some(apply) = reduction(kind) => match operands {
            // Its data is the number of equal rows, each of which gives one entry.
            &[all] if !data.is_none() => {
                let rows: usize = data.extract()?;
                let width = all.len().checked_div(rows).unwrap_or(0);
                (0..rows).map(|row| apply(&all[row * width..][..width])).collect()
            }
            _ => vec![apply(&operands.concat())],
        },
        ("int" | "bool", []) => vec![variable(data.extract()?)],
        ("ints" | "bools", []) => {
            data.extract().map(|(first, end)| (first..end).map(variable).collect())?
        }
        ("numbers", []) => integers(data)?.into_iter().map(Operand::from).collect(),
        ("join", _) => operands.concat(),
        ("take", &[all]) => {
            integers(data)?.into_iter().map(|place| all[place as usize].clone()).collect()
        }
        ("element", &[array, indices]) => {
            let entry = |index: &Operand| {
                Operand::Number(Expr::element(array.iter().cloned(), index.clone()))
            };
            indices.iter().map(entry).collect()
        }
        ("where", &[conditions, thens, others]) => {
            let count = operands.iter().map(|it| it.len()).find(|&it| it != 1).unwrap_or(1);
            let entry = |place: usize| {
                let [condition, then, other] =
                    [conditions, thens, others].map(|row| row[place % row.len()].clone());
                Operand::Number(Condition::from(condition).select(then, other))
            };
            (0..count).map(entry).collect()
        }
        ("among", &[all]) => {
            let values: Vec<i64> = data.extract()?;
            let is_among =
                |own: &Operand| Expr::from(own.clone()).among(values.iter().map(|&it| it..=it));
            all.iter().map(is_among).map(Operand::Truth).collect()
        }
        _ => return Ok(None),
    }))
}

/// The values of a model's variables.
#[pyclass(frozen)]
pub(crate) struct Values(Assignment);

#[pymethods]
impl Values {
    #[new]
    fn new(values: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(integers(values)?.into_iter().collect()))
    }

    fn evaluate(&self, node: &Node) -> PyResult<Vec<Option<i128>>> {
        let values =
            self.0.evaluate_all(&Vec::from_iter(node.entries.iter().cloned().map(Expr::from)));
        node.raised.check().map(|()| values)
    }

    /// The same as an array, if each has a value of 64 bits.
    fn array(&self, node: &Node) -> PyResult<Option<Array>> {
        let values = self.evaluate(node)?.into_iter().map(|value| i64::try_from(value?).ok());
        Ok(values.collect::<Option<_>>().map(|values| Array::new(values, "=i8")))
    }
}
