//! Which entry of an output each stated value is for.

use std::collections::HashMap;

use super::entries::{Datum, Values};
use super::output::Axis;

/// Where every index set that is an enum's is listed, the entry for each value, if the model has its names.
pub(super) fn by_names(values: &Values, axes: &[Axis]) -> Option<Vec<Option<usize>>> {
    if values.axes.len() != axes.len() || axes.iter().all(|axis| axis.labels.is_empty()) {
        return None;
    }
    let mut entries = vec![Some(0)];
    for (ranges, axis) in values.axes.iter().zip(axes) {
        let places: Vec<_> = if axis.labels.is_empty() {
            fits(ranges, axis).then(|| (0..axis.length).map(Some).collect())?
        } else {
            let known: HashMap<_, _> = axis.labels.iter().zip(0..).collect();
            let place = |(low, high): &(Datum, Datum)| match low {
                Datum::Label(label) if low == high => Some(known.get(label).copied()),
                _ => None,
            };
            ranges.iter().map(place).collect::<Option<_>>()?
        };
        if entries.len().saturating_mul(places.len()) > values.data.len() {
            return None;
        }
        let within =
            |row: Option<usize>| places.iter().map(move |&it| Some(row? * axis.length + it?));
        entries = entries.into_iter().flat_map(within).collect();
    }
    (entries.len() == values.data.len() && entries.iter().any(Option::is_some)).then_some(entries)
}

/// Whether all the indices that it shows are those of the `axes`, in their order.
pub(super) fn are_the_models(values: &Values, axes: &[Axis]) -> bool {
    are_in_order(&values.leading, axes.first())
        && are_in_order(&values.heading, axes.last())
        && (values.axes.len() != axes.len()
            || values.axes.iter().zip(axes).all(|(ranges, axis)| fits(ranges, axis)))
}

fn fits(ranges: &[(Datum, Datum)], axis: &Axis) -> bool {
    match ranges {
        [(Datum::Label(low), Datum::Label(high))] if !axis.labels.is_empty() => {
            (axis.labels.first(), axis.labels.last()) == (Some(low), Some(high))
        }
        [(_, _)] if axis.length == 0 => true,
        _ => are_in_order(&Vec::from_iter(ranges.iter().map(|(low, _)| low.clone())), Some(axis)),
    }
}

/// Whether some indices count up from the first of their axis, as far as that is known.
fn are_in_order(indices: &[Datum], axis: Option<&Axis>) -> bool {
    let mut first = axis.map(|axis| i128::from(axis.first));
    indices.iter().enumerate().all(|(place, index)| match index {
        &Datum::Number(number) => {
            let own = i128::from(number) - place as i128;
            *first.get_or_insert(own) == own
        }
        Datum::Label(label) => {
            axis.is_none_or(|axis| axis.labels.is_empty() || axis.labels.get(place) == Some(label))
        }
        _ => false,
    })
}
