//! What a caller asks of one solution beyond its validity, and how an optimisation learns that it has had enough.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::optimiser::{Objective, Sense, gap};
use super::{Method, Stats, Stop};

pub(crate) type Boxed = Box<dyn Any + Send>;

/// The caller's function, which takes an answer with a solution of this type and says whether to stop.
pub(crate) type Listener = (TypeId, Arc<dyn Fn(&dyn Any) -> bool + Send + Sync>);

/// Hears how an optimisation stands, and fails once it should end.
pub(crate) type Judge<'a> = &'a (dyn Fn(Standing<'_>, Stats) -> Result<(), Stop> + Sync);

#[derive(Clone, Default)]
pub(crate) struct Aims {
    pub(crate) good_enough: Option<f64>,
    pub(crate) gap: Option<f64>,
    pub(crate) fewest_changes: bool,
    pub(crate) max_changes: Option<u64>,
    pub(crate) listener: Option<Listener>,
}

/// The incumbent of an optimisation, with its bounds.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    /// Copies out the problem's own solution.
    pub(crate) solution: &'a dyn Fn() -> Boxed,
    pub(crate) method: Method,
    /// There is none while something else comes before the objective. Each such standing has a new solution.
    pub(crate) sense: Option<Sense>,
    pub(crate) best: i128,
    pub(crate) bound: Option<i128>,
}

impl Aims {
    pub(crate) fn limits_changes(&self) -> bool {
        self.fewest_changes || self.max_changes.is_some()
    }

    pub(crate) fn are_met(&self, standing: &Standing<'_>, objective: Objective) -> bool {
        let Standing { sense: Some(sense), best, bound, .. } = *standing else { return false };
        let value = objective.number(best as f64);
        self.good_enough.is_some_and(|enough| !sense.prefers(enough, value))
            || self.gap.zip(bound).is_some_and(|(most, bound)| gap(best, bound) <= most)
    }
}
