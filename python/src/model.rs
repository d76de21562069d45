//! A model whose variables Python knows by number.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queenside::model::{self, Assignment, Literal, Operation, Relation, Task, Var};

use crate::errors::{Raised, refusal};
use crate::problem::Problem;
use crate::solution::{Array, Raw};
use crate::waiting::Watch;

/// A variable's number, and a constant to add. Variable 0 is always 0.
type View = (usize, i64);

#[pyclass(weakref)]
pub(crate) struct Model {
    model: model::Model,
    vars: Vec<Var>,
    raised: Raised,
}

impl Model {
    fn var(&self, (number, offset): View) -> PyResult<Var> {
        self.vars
            .get(number)
            .map(|&var| var + offset)
            .ok_or_else(|| refusal("a variable belongs to another model"))
    }

    fn all(&self, views: Vec<View>) -> PyResult<Vec<Var>> {
        views.into_iter().map(|view| self.var(view)).collect()
    }

    fn terms(&self, terms: Vec<(usize, i64)>) -> PyResult<Vec<(i64, Var)>> {
        terms.into_iter().map(|(number, factor)| Ok((factor, self.var((number, 0))?))).collect()
    }

    fn numbered(&mut self, var: Var) -> usize {
        self.vars.push(var);
        self.vars.len() - 1
    }

    /// A new variable that can take any value of these.
    fn spanning(&mut self, vars: &[Var]) -> Var {
        let (lows, highs): (Vec<_>, Vec<_>) =
            vars.iter().map(|&var| self.model.bounds(var).into_inner()).unzip();
        self.model
            .int_var(lows.into_iter().min().unwrap_or(1)..=highs.into_iter().max().unwrap_or(0))
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new() -> Self {
        Self { model: model::Model::new(), vars: vec![Var::from(0)], raised: Raised::default() }
    }

    /// Its solutions go out as a value for each variable, and come back as some variables' numbers with their values.
    fn problem(&self) -> Problem {
        let (model, vars) = (Arc::new(self.model.clone()), Arc::<[Var]>::from(&self.vars[..]));
        let (shared, numbered, raised) = (model.clone(), vars.clone(), self.raised.clone());
        let export = move |solution: Assignment| {
            Raw::Array(Array::new(numbered.iter().map(|&var| solution.value(var)).collect(), "=i8"))
        };
        let check = move |stated: &Bound<'_, PyAny>| {
            let known = |(number, value): (usize, i64)| Some((*vars.get(number)?, value));
            let values: Option<Vec<_>> =
                stated.extract::<Vec<_>>()?.into_iter().map(known).collect();
            let values = values.ok_or_else(|| refusal("a variable belongs to another model"))?;
            Watch::plain(&raised)
                .run(stated.py(), |search| model.complete(&values, search).map(drop))
        };
        Problem::exporting(shared, export, Box::new(check), self.raised.clone())
    }

    fn label(&mut self, label: &str) {
        self.model.label(label);
    }

    fn describe(&self) -> String {
        format!("{:?}", self.model)
    }

    fn int_var(&mut self, low: i64, high: i64) -> usize {
        let var = self.model.int_var(low..=high);
        self.numbered(var)
    }

    fn bounds(&self, view: View) -> PyResult<(i64, i64)> {
        Ok(self.model.bounds(self.var(view)?).into_inner())
    }

    fn sum(&mut self, terms: Vec<(usize, i64)>) -> PyResult<usize> {
        let sum = self.model.sum(self.terms(terms)?);
        Ok(self.numbered(sum))
    }

    fn linear(
        &mut self,
        terms: Vec<(usize, i64)>,
        relation: &str,
        number: i64,
        condition: View,
    ) -> PyResult<()> {
        let relation = match relation {
            "<=" => Relation::AtMost,
            ">=" => Relation::AtLeast,
            "==" => Relation::Equal,
            _ => Relation::NotEqual,
        };
        self.model.linear_iff(
            self.terms(terms)?,
            relation,
            number,
            Literal::from(self.var(condition)?),
        );
        Ok(())
    }

    fn member(&mut self, view: View, values: Vec<i64>, condition: View) -> PyResult<()> {
        self.model.member_iff(
            self.var(view)?,
            values.into_iter().map(|value| value..=value),
            Literal::from(self.var(condition)?),
        );
        Ok(())
    }

    fn apply(&mut self, operation: &str, x: View, y: View) -> PyResult<usize> {
        let operation = match operation {
            "*" => Operation::Times,
            "/" => Operation::Divide,
            "%" => Operation::Remainder,
            "**" => Operation::Power,
            _ => Operation::Distance,
        };
        let result = self.model.apply(operation, self.var(x)?, self.var(y)?);
        Ok(self.numbered(result))
    }

    fn element(&mut self, array: Vec<View>, index: View) -> PyResult<usize> {
        let array = self.all(array)?;
        let result = self.spanning(&array);
        self.model.element(self.var(index)?, array, result);
        Ok(self.numbered(result))
    }

    fn extremum(&mut self, views: Vec<View>, is_greatest: bool) -> PyResult<usize> {
        let vars = self.all(views)?;
        let result = self.spanning(&vars);
        if is_greatest {
            self.model.maximum(vars, result)
        } else {
            self.model.minimum(vars, result)
        }
        Ok(self.numbered(result))
    }

    fn all_different(&mut self, views: Vec<View>) -> PyResult<()> {
        self.all(views).map(|vars| self.model.all_different(vars))
    }

    fn circuit(&mut self, views: Vec<View>) -> PyResult<()> {
        self.all(views).map(|vars| self.model.circuit(vars))
    }

    fn table(&mut self, views: Vec<View>, rows: Vec<Vec<i64>>) -> PyResult<()> {
        self.all(views).map(|vars| self.model.table(vars, rows))
    }

    fn cardinality(
        &mut self,
        views: Vec<View>,
        values: Vec<i64>,
        counts: Vec<View>,
    ) -> PyResult<()> {
        self.model.cardinality(self.all(views)?, values.into_iter().zip(self.all(counts)?));
        Ok(())
    }

    fn bin_packing(
        &mut self,
        bins: Vec<View>,
        weights: Vec<i64>,
        loads: Vec<View>,
    ) -> PyResult<()> {
        self.model.bin_packing(self.all(bins)?.into_iter().zip(weights), self.all(loads)?);
        Ok(())
    }

    /// Each task is three of `parts`.
    fn cumulative(&mut self, parts: Vec<View>, capacity: View) -> PyResult<()> {
        let parts = self.all(parts)?;
        self.model.cumulative(
            parts.as_chunks().0.iter().map(|&[start, duration, demand]| Task {
                start,
                duration,
                demand,
            }),
            self.var(capacity)?,
        );
        Ok(())
    }

    fn satisfies(&mut self, views: Vec<View>, predicate: Py<PyAny>) -> PyResult<()> {
        let raised = self.raised.clone();
        let test = move |values: &[i64]| {
            raised
                .guard(|py| predicate.call1(py, PyTuple::new(py, values)?)?.is_truthy(py))
                .unwrap_or(false)
        };
        self.all(views).map(|vars| self.model.satisfies(vars, test))
    }

    fn optimize(&mut self, view: View, is_greatest: bool) -> PyResult<()> {
        self.var(view).map(|var| {
            if is_greatest { self.model.maximize(var) } else { self.model.minimize(var) }
        })
    }
}
