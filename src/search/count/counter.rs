//! What a problem gives in order to be counted.

use num_bigint::BigUint;

use super::{Formula, Sums};
use crate::magnitude::Magnitude;
use crate::search::estimate::Pace;
use crate::search::{Meter, Search, Stop};

/// One thread's means to do any unit: it adds the unit's findings to the sums, and its work to the meter.
///
/// It must poll the meter. If it is stopped, the sums may hold only true findings.
pub(crate) type Worker<'a> =
    Box<dyn FnMut(u64, &mut Meter<'_>, &mut Sums) -> Result<(), Stop> + 'a>;

/// A count as independent units.
pub(crate) trait Counter: Sync {
    /// The name of the way that the work is cut into units and sums. It is stored in shards and
    /// checkpoints, so any change to what a unit's tally means needs a new name.
    fn scheme(&self) -> String;

    fn units(&self) -> u64;

    /// A hash of what the units are, where that rests on our own choices, such as a tree's
    /// branching. Stored parts that disagree on it are never added up.
    fn fingerprint(&self) -> u64 {
        0
    }

    fn worker(&self) -> Worker<'_>;

    /// How the sums over all units make the answer.
    fn formula(&self) -> Formula {
        Formula::first_sum()
    }

    /// Further named figures that the same sums give.
    fn breakdown(&self) -> Vec<(String, Formula)> {
        Vec::new()
    }

    /// A better measure of progress than the share of units done, if there is one.
    fn pace(&self) -> Option<Pace<'_>> {
        None
    }

    /// How long the whole count would take on one core, from a sample of under a second.
    fn core_seconds(&self, _search: &Search) -> Option<Magnitude> {
        None
    }
}

/// A count that one call gives, such as by dynamic programming or a formula.
pub(crate) struct OneUnit<F> {
    scheme: &'static str,
    count: F,
}

impl<F: Fn(&mut Meter<'_>) -> Result<BigUint, Stop> + Sync> OneUnit<F> {
    pub(crate) fn new(scheme: &'static str, count: F) -> Self {
        Self { scheme, count }
    }
}

impl<F: Fn(&mut Meter<'_>) -> Result<BigUint, Stop> + Sync> Counter for OneUnit<F> {
    fn scheme(&self) -> String {
        self.scheme.to_owned()
    }

    fn units(&self) -> u64 {
        1
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|_, meter, sums| (self.count)(meter).map(|count| sums.add(0, count)))
    }
}
