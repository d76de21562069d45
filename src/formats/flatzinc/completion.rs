//! A claimed solution states only the outputs, so a search finds the other variables.

use super::output::Output;
use crate::error::Halt;
use crate::problem::verbs::solve;
use crate::problems::model::{Assignment, Model, Relation, Var};
use crate::search::{Method, Outcome, Search};

/// A solution with these values, or else the first of them that cannot be.
pub(super) fn complete(
    model: &Model,
    outputs: &[Output],
    values: &[(Var, i64)],
    search: &Search,
) -> Result<Result<Assignment, String>, Halt> {
    let with_first = |count: usize, search: &Search| {
        let mut fixed = model.clone();
        fixed.objective = None;
        for &(var, value) in &values[..count] {
            // A value may be past the model's limit, which is no fault of the model.
            if fixed.bounds(var).contains(&value) {
                fixed.linear(vec![(1, var)], Relation::Equal, value);
            } else {
                fixed.clause(Vec::new());
            }
        }
        solve(&fixed, search).map(|answer| answer.outcome)
    };
    let search = search.clone().observed(None);
    match with_first(values.len(), &search)? {
        Outcome::Solved(solution) => return Ok(Ok(solution)),
        Outcome::Stopped(stop) => return Err(stop.into()),
        Outcome::NoSolution => {}
    }

    // Bisect for the fewest values that propagation alone refutes.
    let glance = search.clone().method(Method::Backtrack).max_nodes(1);
    let (mut low, mut high) = (0, values.len() + 1);
    while low < high {
        search.proceed()?;
        let middle = low.midpoint(high);
        if with_first(middle, &glance)? == Outcome::NoSolution {
            high = middle
        } else {
            low = middle + 1
        }
    }
    Ok(Err(match low.checked_sub(1).map(|last| values.get(last)) {
        None => "the model has no solution at all".to_owned(),
        Some(None) => "no values of the other variables satisfy the constraints".to_owned(),
        Some(Some(&(var, value))) => {
            let named = outputs.iter().find_map(|output| output.assignment(var, value));
            let named = named.unwrap_or_else(|| format!("the objective {value}"));
            format!(
                "{named} breaks the constraints{}",
                if low > 1 { ", given the values before it" } else { "" }
            )
        }
    }))
}
