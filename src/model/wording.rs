//! The steps of a search of a model, in words.

use super::constraint::Constraint;
use super::var::Var;
use crate::human::{counted, listed};
use crate::search::story::Namer;

/// Stands for a variable that is not fixed, among the values of a search that is watched.
pub(crate) const OPEN: i64 = i64::MIN;
const MOST_NAMED: usize = 4;

/// That `var` is within a range, or outside it.
pub(super) fn narrowing(
    var: Var,
    (low, high): (i64, i64),
    is_within: bool,
    name: Namer<'_>,
) -> String {
    let (name, low, high) = (name(var.index), low - var.offset, high - var.offset);
    match (low == high, is_within) {
        (true, true) => format!("{name} = {low}"),
        (true, false) => format!("{name} ≠ {low}"),
        (false, true) => format!("{name} in {low}..{high}"),
        (false, false) => format!("{name} not in {low}..{high}"),
    }
}

/// Such as "a table on x, y and z".
pub(super) fn constraint(constraint: &dyn Constraint, name: Namer<'_>) -> String {
    // Variable 0 carries the constants.
    let mut vars = constraint.scope().iter().map(|var| var.index).filter(|&index| index > 0);
    let mut names: Vec<String> = vars.by_ref().take(MOST_NAMED).map(name).collect();
    names.extend(Some(vars.count()).filter(|&rest| rest > 0).map(|rest| counted(rest, "other")));
    format!("{} on {}", constraint.name(), listed(names, "and"))
}

pub(super) fn wipeout(failed: &dyn Constraint, name: Namer<'_>) -> String {
    format!("after propagation, {} cannot hold", constraint(failed, name))
}
