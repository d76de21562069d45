//! One measure of work for methods that take turns.

use crate::search::backtrack::Backtrack;
use crate::search::portfolio::Turn;
use crate::search::{Meter, Stop};

/// A tree is charged after this many promising nodes.
const NODES_PER_BILL: u64 = 32;

/// The work that a method may still do. It is counted and never timed, in units that take about a
/// nanosecond. A method that overdraws it pays the debt from its next turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort(i64);

impl Effort {
    pub(super) fn new(units: i64) -> Self {
        Self(units)
    }

    pub(super) fn left(self) -> u64 {
        self.0.max(0) as u64
    }

    pub(super) fn grant(&mut self, units: u64) {
        self.0 = self.0.saturating_add_unsigned(units);
    }

    pub(super) fn spend(&mut self, units: u64) {
        self.0 = self.0.saturating_sub_unsigned(units);
    }

    /// Walks to the next solution while effort is left, at `cost` for each node checked.
    pub(super) fn walk<S>(
        &mut self,
        walk: &mut Backtrack<S>,
        cost: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<S>, Stop> {
        while self.left() > 0 {
            let before = meter.stats.checked;
            let turn = walk.turn(NODES_PER_BILL, meter)?;
            self.spend(cost * (meter.stats.checked - before));
            if !matches!(turn, Turn::Paused) {
                return Ok(turn);
            }
        }
        Ok(Turn::Paused)
    }
}
