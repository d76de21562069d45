//! What a verb that takes a problem must have.

use super::context::Context;
use super::failure::Failure;
use super::record::Record;
use super::run::Run;
use crate::search::Meter;

/// A verb's own options, and what it does with the instance of any run.
pub(crate) trait Verb: Send + Sync + 'static {
    /// Whether the options ask for something that only JSON can carry.
    fn needs_json(&self) -> bool {
        false
    }

    /// Validates the options, once it is known how many instances there are.
    fn prepare(&mut self, _instances: usize, _context: &mut Context) -> Result<(), Failure> {
        Ok(())
    }

    /// Runs on the account of `meter`, prints through `run`, and gives the record.
    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure>;
}
