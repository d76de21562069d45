//! The model that some nodes make.

use std::sync::Arc;

use pyo3::prelude::*;
use queenside::model::{Assignment, Model, Var};

use crate::errors::Raised;
use crate::node::Node;
use crate::operand::integers;
use crate::problem::Problem;
use crate::solution::{Array, Raw};
use crate::waiting::Watch;

/// Conditions under one name, at a place, in an array of a shape. With a weight for each they are preferences.
type Statement<'py> = (Bound<'py, Node>, String, String, Vec<usize>, Option<Bound<'py, PyAny>>);

/// Each run of domains has a length, and the objective says whether it is to be the greatest.
/// A solution is a value for each variable.
#[pyfunction]
pub(crate) fn model(
    domains: Vec<(i64, i64, usize)>,
    statements: Vec<Statement<'_>>,
    objective: Option<(Bound<'_, Node>, bool)>,
) -> PyResult<Problem> {
    let (mut model, mut raised) = (Model::new(), Raised::default());
    domains.into_iter().for_each(|(low, high, count)| _ = model.int_vars(count, low..=high));
    for (node, name, place, shape, weights) in statements {
        model.label_at(&name, &place, &shape);
        raised.include(&node.get().raised);
        let conditions = node.get().entries.iter().cloned();
        match weights {
            None => conditions.for_each(|condition| model.add(condition)),
            Some(weights) => conditions
                .zip(integers(&weights)?)
                .for_each(|(it, weight)| model.prefer(it, weight)),
        }
    }
    if let Some((node, is_greatest)) = objective {
        raised.include(&node.get().raised);
        let goal = node.get().entries[0].clone();
        if is_greatest { model.maximize(goal) } else { model.minimize(goal) }
    }
    Ok(problem(model.into(), raised))
}

fn problem(model: Arc<Model>, raised: Raised) -> Problem {
    let [checked, started, explained] = [(); 3].map(|()| model.clone());
    let [of_check, of_start] = [(); 2].map(|()| raised.clone());
    let export = |solution: Assignment| Raw::Array(Array::new(solution.values().to_vec(), "=i8"));
    let check = move |stated: &Bound<'_, PyAny>| {
        let solution = stated.extract::<Vec<i64>>()?.into_iter().collect();
        Watch::plain(&of_check).run(stated.py(), |_| queenside::verify(&*checked, &solution))
    };
    // A start is the numbers of some variables, and their values.
    let start = move |start: &Bound<'_, PyAny>| {
        let (mut model, [numbers, values]) =
            (Model::clone(&started), start.extract::<[Bound<'_, PyAny>; 2]>()?);
        model.start(
            integers(&numbers)?.into_iter().map(|it| Var::nth(it as u32)).zip(integers(&values)?),
        );
        Ok(problem(model.into(), of_start.clone()))
    };
    Problem::exporting(model, export, Box::new(check), raised)
        .starting_by(start)
        .explained_by(move |search| queenside::explain(&explained, search))
}
