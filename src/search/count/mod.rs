//! Counting: numbered units, a tally for each, and a last step that turns their sum into the answer.
//!
//! Threads, progress, shards and checkpoints see only this, whatever does the counting.

mod ledger;
mod number;
mod run;
mod subtrees;
mod tally;

use num_bigint::BigUint;

pub(crate) use ledger::{Ledger, Shard, gcd};
pub use number::Count;
pub(crate) use run::{Counted, run};
pub(crate) use subtrees::TreeCounter;
pub(crate) use tally::{Formula, Sums, Tally, Term};

use super::estimate::Pace;
use super::{Magnitude, Meter, Outcome, Report, Search, Stop};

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

/// Does every unit.
pub(crate) fn run_all(counter: &dyn Counter, search: &Search) -> Counted {
    run(counter, Ledger::new(counter.units(), Shard::WHOLE), search, None)
}

/// The answer of a whole count.
pub(crate) fn whole(counter: &dyn Counter, search: &Search) -> Report<Count> {
    let counted = run_all(counter, search);
    let Tally { sums, stats } = counted.tally();
    Report::new(
        counted
            .stop
            .map_or_else(|| Outcome::Solved(counter.formula().apply(&sums)), Outcome::Stopped),
        stats,
    )
}
