//! The nodes of a model's expressions, and the model that is made of them.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queenside::model::{Assignment, Condition, Expr, Literal, Model, Task, Var};

use crate::errors::{Raised, refusal};
use crate::problem::Problem;
use crate::solution::{Array, Raw};
use crate::waiting::Watch;

/// An expression, which may also be a condition.
#[pyclass(frozen)]
pub(crate) struct Node(Expr, Option<Condition>);

pub(crate) enum Operand<'py> {
    Constant(i64),
    Node(Bound<'py, Node>),
}

/// The derived one would build an exception for each variant that does not fit.
impl<'py> FromPyObject<'_, 'py> for Operand<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast::<Node>() {
            Ok(node) => Ok(Self::Node(node.to_owned())),
            Err(_) => object.extract().map(Self::Constant),
        }
    }
}

impl Operand<'_> {
    fn expr(&self) -> Expr {
        match self {
            Self::Constant(constant) => (*constant).into(),
            Self::Node(node) => node.get().0.clone(),
        }
    }

    fn condition(&self) -> Condition {
        let own = if let Self::Node(node) = self { node.get().1.clone() } else { None };
        own.unwrap_or_else(|| self.expr().differs_from(0))
    }
}

#[pymethods]
impl Node {
    #[new]
    fn new(kind: &str, operands: Vec<Operand<'_>>, numbers: Vec<i64>) -> PyResult<Self> {
        let (exprs, conditions) =
            (operands.iter().map(Operand::expr), operands.iter().map(Operand::condition));
        let truth = |condition: Condition| Ok(Self(condition.clone().into(), Some(condition)));
        let number = match (kind, &operands[..], &numbers[..]) {
            ("int", [], &[n]) => Var::nth(n as u32).into(),
            ("bool", [], &[n]) => return truth(Literal::from(Var::nth(n as u32)).into()),
            ("+", [x, y], _) => x.expr() + y.expr(),
            ("-", [x, y], _) => x.expr() - y.expr(),
            ("*", [x, y], _) => x.expr() * y.expr(),
            ("//", [x, y], _) => x.expr().div_floor(y.expr()),
            ("%", [x, y], _) => x.expr().mod_floor(y.expr()),
            ("**", [x, y], _) => x.expr().pow(y.expr()),
            ("abs", [x], _) => x.expr().abs(),
            ("maximum", ..) => Expr::maximum(exprs),
            ("minimum", ..) => Expr::minimum(exprs),
            ("element", [array @ .., index], _) => {
                Expr::element(exprs.take(array.len()), index.expr())
            }
            ("==", [x, y], _) => return truth(x.expr().equals(y.expr())),
            ("!=", [x, y], _) => return truth(x.expr().differs_from(y.expr())),
            ("<=", [x, y], _) => return truth(x.expr().at_most(y.expr())),
            (">=", [x, y], _) => return truth(x.expr().at_least(y.expr())),
            ("<", [x, y], _) => return truth(x.expr().less_than(y.expr())),
            (">", [x, y], _) => return truth(x.expr().greater_than(y.expr())),
            ("among", [x], _) => return truth(x.expr().among(numbers.iter().map(|&it| it..=it))),
            ("any_of", ..) => return truth(Condition::any(conditions)),
            ("all_of", ..) => return truth(Condition::all(conditions)),
            ("~", [x], _) => return truth(!x.condition()),
            _ => return Err(unknown(kind)),
        };
        Ok(Self(number, None))
    }
}

fn unknown(kind: &str) -> PyErr {
    refusal(format!("this version has no {kind:?} with such operands"))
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

    fn evaluate(&self, operands: Vec<Operand<'_>>) -> Vec<Option<i128>> {
        self.0.evaluate_all(&Vec::from_iter(operands.iter().map(Operand::expr)))
    }
}

/// A label, a kind of constraint, its operands, and its numbers or its function.
type Statement<'py> = (String, String, Vec<Operand<'py>>, Bound<'py, PyAny>);

fn state(
    model: &mut Model,
    (label, kind, operands, data): Statement<'_>,
    raised: &Raised,
) -> PyResult<()> {
    let mut exprs = operands.iter().map(Operand::expr);
    model.label(&label);
    match (kind.as_str(), &operands[..]) {
        ("condition", [condition]) => model.add(condition.condition()),
        ("all_different", _) => model.all_different(exprs),
        ("circuit", _) => model.circuit(exprs),
        ("table", _) => model.table(exprs, data.extract::<Vec<Vec<i64>>>()?),
        // The operands that go with the numbers come first.
        ("cardinality", _) => {
            let counts: Vec<_> = data.extract::<Vec<i64>>()?.into_iter().zip(&mut exprs).collect();
            model.cardinality(exprs, counts);
        }
        ("bin_packing", _) => {
            let weights = data.extract::<Vec<i64>>()?.into_iter();
            let items: Vec<_> =
                weights.zip(&mut exprs).map(|(weight, bin)| (bin, weight)).collect();
            model.bin_packing(items, exprs);
        }
        ("cumulative", [parts @ .., capacity]) => {
            let tasks = parts.as_chunks().0.iter().map(|task: &[_; 3]| {
                let [start, duration, demand] = task.each_ref().map(Operand::expr);
                Task { start, duration, demand }
            });
            model.cumulative(tasks, capacity.expr());
        }
        ("satisfies", _) => {
            let (predicate, raised) = (data.unbind(), raised.clone());
            model.satisfies(exprs, move |values| {
                raised
                    .guard(|py| predicate.call1(py, PyTuple::new(py, values)?)?.is_truthy(py))
                    .unwrap_or(false)
            });
        }
        _ => return Err(unknown(&kind)),
    }
    Ok(())
}

/// Its solutions are a value for each variable. The objective says whether it is to be the greatest.
#[pyfunction]
pub(crate) fn model(
    domains: Vec<(i64, i64)>,
    statements: Vec<Statement<'_>>,
    objective: Option<(Operand<'_>, bool)>,
) -> PyResult<Problem> {
    let (mut model, raised) = (Model::new(), Raised::default());
    domains.into_iter().for_each(|(low, high)| _ = model.int_var(low..=high));
    statements.into_iter().try_for_each(|statement| state(&mut model, statement, &raised))?;
    match objective {
        Some((goal, true)) => model.maximize(goal.expr()),
        Some((goal, false)) => model.minimize(goal.expr()),
        None => {}
    }
    let (model, own) = (Arc::new(model), raised.clone());
    let shared = model.clone();
    let export = |solution: Assignment| Raw::Array(Array::new(solution.values().to_vec(), "=i8"));
    let check = move |stated: &Bound<'_, PyAny>| {
        let solution = stated.extract::<Vec<i64>>()?.into_iter().collect();
        Watch::plain(&own).run(stated.py(), |_| queenside::verify(&*model, &solution))
    };
    Ok(Problem::exporting(shared, export, Box::new(check), raised))
}
