//! The complete methods, and what each would cost from the instance alone.
//!
//! Costs are rough nanoseconds. They are fixed numbers, so every machine makes the same choice.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Subset;
use super::dynamic::{self, Layout, Table};
use super::meet::{Halves, MOST_ITEMS};
use super::reduced::{Reduced, extremes};
use super::tree::BoundedTree;
use crate::message::Message;
use crate::search::backtrack::{Listed, Sink};
use crate::search::portfolio::Verdict;
use crate::search::tree::AnyTree;
use crate::search::{Meter, Method, Stop};

/// The most bytes that a method's tables may take.
const MEMORY_BUDGET: usize = 512 << 20;

pub(super) const NODE_COST: u64 = 30;
/// Setting up tables is not worth it for the smallest trees.
const SETUP_COST: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Find,
    Count,
}

pub(super) enum Plan {
    Backtrack,
    Dynamic(Layout),
    MeetInTheMiddle,
}

/// The refusal of a method that cannot take an instance.
fn too_large(cause: std::fmt::Arguments<'_>) -> Message {
    Message::new(cause).see(Method::Auto.into())
}

impl Plan {
    /// The plan of one method, with its cost.
    pub(super) fn of(
        method: Method,
        reduced: &Reduced,
        task: Task,
    ) -> Result<(Self, u64), Message> {
        match method {
            _ if reduced.obstacle.is_some() => Ok((Self::Backtrack, 0)),
            Method::Dynamic => Self::dynamic(reduced, task).ok_or_else(|| {
                let budget = MEMORY_BUDGET >> 20;
                too_large(format_args!(
                    "dynamic programming would pass its budget of {budget} MiB on these sums"
                ))
            }),
            Method::MeetInTheMiddle if reduced.len() > MOST_ITEMS => Err(too_large(format_args!(
                "meet in the middle takes at most {MOST_ITEMS} amounts"
            ))),
            Method::MeetInTheMiddle => {
                Ok((Self::MeetInTheMiddle, meeting_cost(reduced.len()) * crowding(reduced)))
            }
            _ => Ok((Self::Backtrack, tree_cost(reduced))),
        }
    }

    pub(super) fn cheapest(reduced: &Reduced, task: Task) -> (Self, u64) {
        let others = [Method::Dynamic, Method::MeetInTheMiddle]
            .map(|method| Self::of(method, reduced, task));
        let cheaper =
            |best: (Self, u64), other: (Self, u64)| if other.1 < best.1 { other } else { best };
        others.into_iter().flatten().fold((Self::Backtrack, tree_cost(reduced)), cheaper)
    }

    pub(super) fn method(&self) -> Method {
        match self {
            Self::Backtrack => Method::Backtrack,
            Self::Dynamic(_) => Method::Dynamic,
            Self::MeetInTheMiddle => Method::MeetInTheMiddle,
        }
    }

    pub(super) fn first(
        self,
        reduced: Arc<Reduced>,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict<Subset>, Stop> {
        let (method, mut solution) = (self.method(), None);
        self.list(reduced, meter, &mut |subset| {
            solution = Some(subset);
            ControlFlow::Break(())
        })?;
        Ok(Verdict { method, solution })
    }

    pub(super) fn list(
        self,
        reduced: Arc<Reduced>,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Subset>,
    ) -> Result<Listed, Stop> {
        let table = match self {
            Self::Backtrack => None,
            Self::Dynamic(layout) => {
                Some(meter.apart(|meter| Table::new(&reduced, layout, meter))?)
            }
            Self::MeetInTheMiddle => {
                return meter.apart(|meter| Halves::new(reduced, meter)?.list(meter, sink));
            }
        };
        let tree = AnyTree::new(BoundedTree::new(reduced, table));
        Ok(meter.charge(|search| tree.list(search, sink))?.unwrap_or(Listed::All))
    }

    fn dynamic(reduced: &Reduced, task: Task) -> Option<(Self, u64)> {
        let planes = dynamic::most_planes(reduced);
        let bits_per_cell = if task == Task::Find { 17 } else { 64 * planes };
        let layout = Layout::new(reduced, MEMORY_BUDGET / bits_per_cell * 8)?;
        let (cells, updates) = (layout.cells as u64, layout.updates);
        let cost = match task {
            Task::Find => 3 * cells + updates / 128,
            Task::Count => (4 * cells + updates / 3) * planes as u64,
        };
        Some((Self::Dynamic(layout), SETUP_COST + cost))
    }
}

/// A bound: the subsets that are one item short, since a binary search finds the last.
fn tree_cost(reduced: &Reduced) -> u64 {
    let (mut subsets, mut of_size) = (1u128, 1u128);
    for size in 1..reduced.goal.most {
        of_size = of_size * (reduced.len() + 1 - size) as u128 / size as u128;
        subsets += of_size;
        if subsets > u64::MAX.into() {
            return u64::MAX;
        }
    }
    (subsets as u64).saturating_mul(NODE_COST)
}

pub(super) fn meeting_cost(items: usize) -> u64 {
    let half = items.div_ceil(2);
    SETUP_COST + (4 << half) + (100 << (half - half / 3))
}

/// How many times dearer a meeting is when its sums lie too close together for the sieves.
fn crowding(reduced: &Reduced) -> u64 {
    let (floor, ceiling) = extremes(reduced.values.iter().copied());
    let windows = (ceiling - floor) / (reduced.goal.high - reduced.goal.low).saturating_add(1);
    if windows >> (reduced.len() / 2) < 64 { 20 } else { 1 }
}
