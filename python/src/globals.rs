//! The global constraints, from the columns of operands and the data that the package gives.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queenside::model::{Condition, Expr, Task};

use crate::errors::Raised;
use crate::operand::Operand;

/// The columns that belong together are equally long. A predicate leaves its exceptions in `raised`.
pub(crate) fn global(
    kind: &str,
    columns: &[&[Operand]],
    data: &Bound<'_, PyAny>,
    raised: &mut Raised,
) -> PyResult<Option<Condition>> {
    let all = |column: usize| columns[column].iter().cloned();
    Ok(Some(match (kind, columns.len()) {
        ("all_different", 1) => Condition::all_different(all(0)),
        ("circuit", 1) => Condition::circuit(all(0)),
        ("table", 1) => Condition::table(all(0), data.extract::<Vec<Vec<i64>>>()?),
        ("cardinality", 2) => {
            Condition::cardinality(all(0), data.extract::<Vec<i64>>()?.into_iter().zip(all(1)))
        }
        ("bin_packing", 2) => {
            Condition::bin_packing(all(0).zip(data.extract::<Vec<i64>>()?), all(1))
        }
        ("inverse", 2) => Condition::inverse(all(0), all(1)),
        ("no_overlap", 2) => Condition::no_overlap(all(0).zip(all(1))),
        ("no_overlap", 3) => Condition::no_overlap_if(
            rows(columns).map(|[start, duration, present]| (start, duration, present)),
        ),
        ("diffn", 4) => Condition::diffn(rows::<4>(columns)),
        ("cumulative", 4) => {
            let tasks =
                rows(columns).map(|[start, duration, demand]| Task { start, duration, demand });
            Condition::cumulative(tasks, columns[3][0].clone())
        }
        ("cumulative", 5) => {
            let task = |[start, duration, demand, present]: [Operand; 4]| {
                Task { start, duration, demand }.present(present)
            };
            Condition::cumulative(rows(columns).map(task), Expr::from(columns[4][0].clone()))
        }
        ("regular", 1) => {
            let (moves, start, accepting): (Vec<_>, _, Vec<_>) = data.extract()?;
            Condition::regular(all(0), moves, start, accepting)
        }
        ("satisfies", 1) => {
            let (predicate, slot) = (data.clone().unbind(), raised.slot());
            Condition::satisfies(all(0), move |values| {
                slot.guard(|py| predicate.call1(py, PyTuple::new(py, values)?)?.is_truthy(py))
                    .unwrap_or(false)
            })
        }
        _ => return Ok(None),
    }))
}

/// The rows of the first `N` columns.
fn rows<const N: usize>(columns: &[&[Operand]]) -> impl Iterator<Item = [Operand; N]> {
    (0..columns[0].len()).map(|row| std::array::from_fn(|column| columns[column][row].clone()))
}
