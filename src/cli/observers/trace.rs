//! `--trace`: one row of CSV for each step of a search.

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use crate::cli::failure::Failure;
use crate::formats::io::output::{Output, WriteError};
use crate::search::parallel::lock;
use crate::search::{Level, Step};

/// Repair fills the conflicts, and backtracking the depth. Each start has a row too.
const HEADER: &str = "step,restart,conflicts,nodes,depth";

/// The file, or the first error in writing it; `None` once it is committed.
pub(crate) struct Trace(Mutex<Option<Result<Output, WriteError>>>);

impl Trace {
    pub(crate) fn create(path: &Path) -> Result<Self, Failure> {
        let mut output = Output::create(path)?;
        writeln!(output, "{HEADER}").map_err(WriteError::at(path))?;
        Ok(Self(Mutex::new(Some(Ok(output)))))
    }

    pub(super) fn record(&self, Step { stats, level, .. }: &Step<'_>) {
        let mut file = lock(&self.0);
        let Some(Ok(output)) = &mut *file else { return };
        let written = match level {
            Level::Conflicts(conflicts) => {
                writeln!(output, "{},{},{conflicts},{},", stats.steps, stats.restarts, stats.nodes)
            }
            Level::Pruned(_) => return,
            Level::Depth(depth) => {
                writeln!(output, "{},{},,{},{depth}", stats.steps, stats.restarts, stats.nodes)
            }
        };
        if let Err(error) = written.map_err(WriteError::at(output.path())) {
            *file = Some(Err(error));
        }
    }

    pub(super) fn commit(&self) -> Result<(), Failure> {
        lock(&self.0).take().map_or(Ok(()), |output| Ok(output?.commit()?))
    }
}
