//! A claimed solution states only the outputs, so a search finds the other variables.

use super::output::Output;
use crate::search::{Halt, Method, Outcome, Search};

use crate::model::{Assignment, Model, Var, least_refuted};

/// A solution with these values, or else the first of them that cannot be.
pub(super) fn complete(
    model: &Model,
    outputs: &[Output],
    values: &[(Var, i64)],
    search: &Search,
) -> Result<Result<Assignment, String>, Halt> {
    match model.clone().solve_with(values, Method::Auto, search)? {
        Outcome::Solved(solution) => return Ok(Ok(solution)),
        Outcome::Stopped(stop) => return Err(stop.into()),
        Outcome::NoSolution => {}
    }
    // The fewest values that propagation alone refutes.
    let glance = search.clone().max_nodes(1);
    let fewest = least_refuted(values.len() + 1, &mut |count| {
        let outcome = model.clone().solve_with(&values[..count], Method::Backtrack, &glance)?;
        Ok(outcome == Outcome::NoSolution)
    })?;
    search.proceed()?;
    Ok(Err(match fewest.checked_sub(1).map(|last| values.get(last)) {
        None => "the model has no solution at all".to_owned(),
        Some(None) => "no values of the other variables satisfy the constraints".to_owned(),
        Some(Some(&(var, value))) => {
            let named = outputs.iter().find_map(|output| output.assignment(var, value));
            let named = named.unwrap_or_else(|| format!("the objective {value}"));
            format!(
                "{named} breaks the constraints{}",
                if fewest > 1 { ", given the values before it" } else { "" }
            )
        }
    }))
}
