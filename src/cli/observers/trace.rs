//! `--trace`: one row of CSV for each step of a search.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use crate::cli::failure::Failure;
use crate::formats::io::output::{Output, WriteError};
use crate::search::parallel::lock;
use crate::search::{Event, Level, Step};

/// Repair fills the conflicts, and backtracking the depth. Each start has a row too, and so has each better solution.
const HEADER: &str = "step,restart,conflicts,nodes,depth,best";

/// The file, or the first error in writing it, until it is committed; and the objective so far.
pub(crate) struct Trace(Mutex<(Option<Result<Output, WriteError>>, String)>);

impl Trace {
    pub(crate) fn create(path: &Path) -> Result<Self, Failure> {
        let mut output = Output::create(path)?;
        writeln!(output, "{HEADER}").map_err(WriteError::at(path))?;
        Ok(Self(Mutex::new((Some(Ok(output)), String::new()))))
    }

    pub(super) fn notice(&self, event: Event<'_>) {
        let (file, best) = &mut *lock(&self.0);
        let Some(Ok(output)) = file else { return };
        let (stats, conflicts, depth): (_, &dyn Display, &dyn Display) = match &event {
            Event::Step(Step { stats, level: Level::Conflicts(left), .. }) => (stats, left, &""),
            Event::Step(Step { stats, level: Level::Depth(depth), .. }) => (stats, &"", depth),
            Event::Improved(value, stats) => {
                *best = value.to_string();
                (stats, &"", &"")
            }
            _ => return,
        };
        let (steps, restarts, nodes) = (stats.steps, stats.restarts, stats.nodes);
        let written = writeln!(output, "{steps},{restarts},{conflicts},{nodes},{depth},{best}");
        if let Err(error) = written.map_err(WriteError::at(output.path())) {
            *file = Some(Err(error));
        }
    }

    pub(super) fn commit(&self) -> Result<(), Failure> {
        lock(&self.0).0.take().map_or(Ok(()), |output| Ok(output?.commit()?))
    }
}
