//! The model that some nodes make.

use std::sync::Arc;

use pyo3::prelude::*;
use queenside::model::{Assignment, Model};

use crate::errors::Raised;
use crate::node::{Node, Operand};
use crate::problem::Problem;
use crate::solution::{Array, Raw};
use crate::waiting::Watch;

/// Each constraint has the line that added it, and the objective says whether it is to be the greatest.
/// A solution is a value for each variable.
#[pyfunction]
pub(crate) fn model(
    domains: Vec<(i64, i64)>,
    constraints: Vec<Bound<'_, Node>>,
    lines: Vec<u32>,
    objective: Option<(Operand, bool)>,
) -> Problem {
    let (mut model, raised) = (Model::new(), Raised::default());
    domains.into_iter().for_each(|(low, high)| _ = model.int_var(low..=high));
    for ((number, line), constraint) in (1..).zip(lines).zip(constraints) {
        model.label(&format!("constraint {number}, from line {line}"));
        constraint.get().add_to(&mut model, &raised);
    }
    match objective {
        Some((goal, true)) => model.maximize(goal),
        Some((goal, false)) => model.minimize(goal),
        None => {}
    }
    let (model, own) = (Arc::new(model), raised.clone());
    let shared = model.clone();
    let export = |solution: Assignment| Raw::Array(Array::new(solution.values().to_vec(), "=i8"));
    let check = move |stated: &Bound<'_, PyAny>| {
        let solution = stated.extract::<Vec<i64>>()?.into_iter().collect();
        Watch::plain(&own).run(stated.py(), |_| queenside::verify(&*model, &solution))
    };
    Problem::exporting(shared, export, Box::new(check), raised)
}
