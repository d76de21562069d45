//! Which constraints hear of a variable's change.

use std::sync::Arc;

use super::gauge::{Gauge, Kind};
use super::violation::{Shape, Violation};
use crate::model::propagate::store::Store;
use crate::model::uses::ByVariable;

/// A variable's place in a constraint.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) constraint: u32,
    pub(super) position: u32,
    /// Its factor in a row, or 0 as the control; the value that a point watches; or its offset in a call.
    pub(super) number: i64,
}

/// For each open variable its rows, its points in order of value, and its calls.
pub(super) struct Links(ByVariable<Link>);

const ROWS: u32 = 0;
const POINTS: u32 = 1;
const CALLS: u32 = 2;

impl Links {
    pub(super) fn new(
        constraints: &[Arc<dyn Violation>],
        shapes: &[Shape],
        gauges: &[Gauge],
        domains: &Store,
    ) -> Self {
        let (mut links, mut points) = (Vec::new(), Vec::new());
        for (number, (own, shape)) in constraints.iter().zip(shapes).enumerate() {
            for (position, &var) in own.scope().iter().enumerate() {
                let link = |list, value| {
                    let (constraint, position) = (number as u32, position as u32);
                    (3 * var.index + list, Link { constraint, position, number: value })
                };
                match shape {
                    _ if domains.size(var) == 1 => {}
                    Shape::Row(row) if gauges[number].kind == Kind::Point && position == 0 => {
                        points.push(link(POINTS, row.low - var.offset));
                    }
                    Shape::Row(row) => {
                        links.push(link(ROWS, *row.factors.get(position).unwrap_or(&0)))
                    }
                    _ => links.push(link(CALLS, var.offset)),
                }
            }
        }
        points.sort_by_cached_key(|(_, link)| link.number);
        links.append(&mut points);
        Self(ByVariable::new(3 * domains.len(), links))
    }

    #[inline(always)]
    pub(super) fn rows(&self, index: u32) -> &[Link] {
        self.0.of(3 * index + ROWS)
    }

    #[inline(always)]
    pub(super) fn has_points(&self, index: u32) -> bool {
        !self.0.of(3 * index + POINTS).is_empty()
    }

    /// The points that watch this value.
    #[inline(always)]
    pub(super) fn points(&self, index: u32, value: i64) -> impl Iterator<Item = u32> {
        let all = self.0.of(3 * index + POINTS);
        let from = &all[all.partition_point(|link| link.number < value)..];
        from.iter().take_while(move |link| link.number == value).map(|link| link.constraint)
    }

    #[inline(always)]
    pub(super) fn calls(&self, index: u32) -> &[Link] {
        self.0.of(3 * index + CALLS)
    }
}
