//! The outputs in the model's own terms, from the calls that `formats::minizinc` has the compiler write.

use super::expression::Expression;
use super::output::{Axis, Cell, Shape, entries};
use crate::model::Var;
use crate::model::rule::Vars;

pub(super) const PREDICATE: &str = "queenside_output";
pub(super) const MOST_DIMENSIONS: usize = 32;

/// The output that a call states. `is_defined` says which terms follow from others.
pub(super) fn read(
    arguments: &[Expression<'_>],
    is_defined: impl Fn(&Var) -> bool,
) -> Option<(Shape, Vars)> {
    let [name, kind, axes, labels, Expression::Terms(flags), Expression::Terms(values)] = arguments
    else {
        return None;
    };
    let axes: Vec<_> = axes.list()?.iter().map(axis).collect::<Option<_>>()?;
    let (cell, terms): (_, Vars) = match &*kind.string()? {
        "int" => (Cell::Int, values.clone()),
        "bool" => (Cell::Bool, flags.clone()),
        kind @ ("opt int" | "opt bool") => {
            let pairs = flags.iter().zip(values.iter()).flat_map(|(&flag, &value)| [flag, value]);
            (Cell::Optional { is_bool: kind == "opt bool" }, pairs.collect())
        }
        "set" => {
            let members: Vec<_> =
                values.iter().map(|term| term.constant()).collect::<Option<_>>()?;
            members.is_sorted_by(|a, b| a < b).then_some((Cell::Set(members), flags.clone()))?
        }
        _ => return None,
    };
    let fits =
        axes.len() <= MOST_DIMENSIONS && entries(&axes)?.checked_mul(cell.width())? == terms.len();
    let is_defined = matches!(cell, Cell::Int | Cell::Bool) && terms.iter().all(is_defined);
    let shape =
        Shape { name: name.string()?, axes, cell, labels: names(&labels.string()?), is_defined };
    fits.then_some((shape, terms))
}

/// A range, or the names of an enum.
fn axis(text: &Expression<'_>) -> Option<Axis> {
    let text = text.string()?;
    if text.starts_with('\n') {
        let labels = names(&text);
        return Some(Axis { first: 1, length: labels.len(), labels });
    }
    let (first, last) = text.split_once("..")?;
    let (first, last): (i64, i64) = (first.parse().ok()?, last.parse().ok()?);
    Some(Axis::range(first, usize::try_from(i128::from(last) - i128::from(first) + 1).ok()?))
}

/// Each follows a line end.
fn names(text: &str) -> Vec<String> {
    text.split('\n').skip(1).map(|name| name.replace('\'', "")).collect()
}
