//! The nodes that Python builds a model from.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queenside::model::{Assignment, Condition, Expr, Literal, Model, Task, Var};

use crate::errors::{Raised, refusal};

type Demand = Box<dyn Fn(&mut Model, &Raised) + Send + Sync>;

enum Meaning {
    Number(Expr),
    Truth(Condition),
    Global(Demand),
}

/// An expression, a condition or a global constraint.
#[pyclass(frozen, subclass)]
pub(crate) struct Node(Meaning);

/// An integer, or a node that has a value.
#[derive(Clone)]
pub(crate) enum Operand {
    Number(Expr),
    Truth(Condition),
}

impl FromPyObject<'_, '_> for Operand {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.cast::<Node>().as_ref().map(|node| &node.get().0) {
            Ok(Meaning::Number(number)) => Ok(Self::Number(number.clone())),
            Ok(Meaning::Truth(truth)) => Ok(Self::Truth(truth.clone())),
            _ => Ok(Self::Number(object.extract::<i64>()?.into())),
        }
    }
}

impl From<Operand> for Expr {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Number(number) => number,
            Operand::Truth(truth) => truth.into(),
        }
    }
}

impl From<Operand> for Condition {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Number(number) => number.differs_from(0),
            Operand::Truth(truth) => truth,
        }
    }
}

#[pymethods]
impl Node {
    /// `data` is the numbers that go with the operands, or a predicate. The lineage is the package's affair.
    #[new]
    #[pyo3(signature = (kind, operands, data = None, _lineage = None))]
    fn new(
        kind: &str,
        mut operands: Vec<Operand>,
        data: Option<Bound<'_, PyAny>>,
        _lineage: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        use Meaning::{Number, Truth};
        let unknown = || refusal(format!("this version has no {kind:?} with such operands"));
        let data = || data.ok_or_else(unknown);
        let mut last = || operands.pop().map(Expr::from).ok_or_else(unknown);
        Ok(Self(match kind {
            "int" => Number(Var::nth(data()?.extract()?).into()),
            "bool" => Truth(Literal::from(Var::nth(data()?.extract()?)).into()),
            "abs" => Number(last()?.abs()),
            "maximum" => Number(Expr::maximum(operands)),
            "minimum" => Number(Expr::minimum(operands)),
            "element" => {
                let index = last()?;
                Number(Expr::element(operands, index))
            }
            "among" => {
                Truth(last()?.among(data()?.extract::<Vec<i64>>()?.into_iter().map(|it| it..=it)))
            }
            "any_of" => Truth(Condition::any(operands)),
            "all_of" => Truth(Condition::all(operands)),
            "~" => Truth(!Condition::from(operands.pop().ok_or_else(unknown)?)),
            _ if kind.starts_with(char::is_alphabetic) => {
                Meaning::Global(global(kind, operands, data()?)?.ok_or_else(unknown)?)
            }
            _ => {
                let (y, x) = (last()?, last()?);
                operator(kind, x, y).ok_or_else(unknown)?
            }
        }))
    }
}

impl Node {
    pub(crate) fn add_to(&self, model: &mut Model, raised: &Raised) {
        match &self.0 {
            Meaning::Number(number) => model.add(number.clone().differs_from(0)),
            Meaning::Truth(truth) => model.add(truth.clone()),
            Meaning::Global(demand) => demand(model, raised),
        }
    }
}

fn operator(symbol: &str, x: Expr, y: Expr) -> Option<Meaning> {
    use Meaning::{Number, Truth};
    Some(match symbol {
        "+" => Number(x + y),
        "-" => Number(x - y),
        "*" => Number(x * y),
        "//" => Number(x.div_floor(y)),
        "%" => Number(x.mod_floor(y)),
        "**" => Number(x.pow(y)),
        "==" => Truth(x.equals(y)),
        "!=" => Truth(x.differs_from(y)),
        "<=" => Truth(x.at_most(y)),
        ">=" => Truth(x.at_least(y)),
        "<" => Truth(x.less_than(y)),
        ">" => Truth(x.greater_than(y)),
        _ => return None,
    })
}

/// The operands that go with the numbers of `data` come first.
fn global(
    kind: &str,
    mut operands: Vec<Operand>,
    data: Bound<'_, PyAny>,
) -> PyResult<Option<Demand>> {
    let mut paired = || {
        let numbers: Vec<i64> = data.extract()?;
        let rest = operands.split_off(numbers.len().min(operands.len()));
        PyResult::Ok((
            numbers.into_iter().zip(std::mem::replace(&mut operands, rest)),
            operands.clone(),
        ))
    };
    Ok(Some(match kind {
        "all_different" => Box::new(move |model, _| model.all_different(operands.clone())),
        "circuit" => Box::new(move |model, _| model.circuit(operands.clone())),
        "table" => {
            let rows: Vec<Vec<i64>> = data.extract()?;
            Box::new(move |model, _| model.table(operands.clone(), &rows))
        }
        "cardinality" => {
            let (counts, items) = paired()?;
            Box::new(move |model, _| model.cardinality(items.clone(), counts.clone()))
        }
        "bin_packing" => {
            let (items, loads) = paired()?;
            Box::new(move |model, _| {
                model.bin_packing(items.clone().map(|(weight, bin)| (bin, weight)), loads.clone())
            })
        }
        "cumulative" => {
            let (tasks, [capacity]) = operands.as_chunks() else { return Ok(None) };
            let task = |[start, duration, demand]: [Operand; 3]| Task { start, duration, demand };
            let (tasks, capacity) =
                (Vec::from_iter(tasks.iter().cloned().map(task)), capacity.clone());
            Box::new(move |model, _| model.cumulative(tasks.clone(), capacity.clone()))
        }
        "no_overlap" => {
            let tasks = Vec::from_iter(operands.as_chunks().0.iter().cloned().map(<(_, _)>::from));
            Box::new(move |model, _| model.no_overlap(tasks.clone()))
        }
        "satisfies" => {
            let predicate = std::sync::Arc::new(data.unbind());
            Box::new(move |model, raised| {
                let (predicate, raised) = (predicate.clone(), raised.clone());
                model.satisfies(operands.clone(), move |values| {
                    raised
                        .guard(|py| predicate.call1(py, PyTuple::new(py, values)?)?.is_truthy(py))
                        .unwrap_or(false)
                });
            })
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
    fn new(values: Vec<i64>) -> Self {
        Self(values.into_iter().collect())
    }

    fn evaluate(&self, operands: Vec<Operand>) -> Vec<Option<i128>> {
        self.0.evaluate_all(&Vec::from_iter(operands.into_iter().map(Expr::from)))
    }
}
