//! One run of an experiment: a command of our own, run in silence, or an outside program.

use std::path::Path;
use std::time::Duration;

use super::program::Scratch;
use super::watchlist::Watchlist;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::job::{Job, Request};
use crate::cli::printer::Printer;
use crate::cli::record::Record;
use crate::cli::registry;
use crate::experiment::runner::Worker;
use crate::experiment::{Cell, Manifest, Row, Slot};
use crate::human::listed;
use crate::search::Search;

pub(super) fn parse(arguments: &[String]) -> Result<Request, Failure> {
    let verbs = || registry::VERBS.iter().map(|verb| verb.kind.name());
    let refusal = || {
        Failure::refused(format!(
            "an experiment runs only verbs that take a problem: {}",
            listed(verbs(), "or")
        ))
    };
    arguments.first().filter(|&word| verbs().any(|verb| verb == word)).ok_or_else(refusal)?;
    let matches =
        registry::matches(&mut registry::command(), arguments.iter().map(Into::into).collect())?;
    registry::dispatch(&matches).ok_or_else(refusal)?
}

pub(super) fn load(request: Request, base: &Path) -> Result<(Job, Context), Failure> {
    let mut context = Context { base: Some(base.to_owned()), ..Context::default() };
    Ok((request.load(&mut context)?, context))
}

/// The command of ours behind a run: its own, or the one that checks an outside program.
pub(super) fn command(
    cell: &Cell,
    slot: Slot,
    scratch: &mut Option<Scratch>,
) -> Result<Vec<String>, Failure> {
    let Some(problem) = cell.to_verify(slot) else { return Ok(cell.arguments(slot)) };
    let made = scratch.take().map_or_else(Scratch::new, Ok)?;
    Ok(scratch.insert(made).checker(problem))
}

/// One thread's runs. It keeps a cell's job for as long as it works on that cell.
pub(super) struct Trials<'a> {
    manifest: &'a Manifest,
    watchlist: &'a Watchlist,
    printer: Printer,
    loaded: Option<(usize, Job)>,
    /// Made for the first outside program.
    scratch: Option<Scratch>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(manifest: &'a Manifest, watchlist: &'a Watchlist) -> Self {
        Self { manifest, watchlist, printer: Printer::silent(), loaded: None, scratch: None }
    }

    fn job(&mut self, slot: Slot) -> Result<Job, Failure> {
        let Manifest { design, base, inputs, .. } = self.manifest;
        if let Some((_, job)) = self.loaded.take().filter(|&(loaded, _)| loaded == slot.cell) {
            return Ok(job);
        }
        let arguments = command(&design.cells[slot.cell], slot, &mut self.scratch)?;
        let (job, context) = load(parse(&arguments)?, Path::new(base))?;
        match context.inputs.iter().find(|input| inputs.get(&input.name) != Some(&input.sha256)) {
            Some(changed) => {
                Err(Failure::refused(format!("{} changed during the experiment", changed.name)))
            }
            None => Ok(job),
        }
    }

    fn row(&mut self, slot: Slot, halt: &Search) -> Result<Row, Failure> {
        let (cell, job) = (&self.manifest.design.cells[slot.cell], self.job(slot)?);
        let row = match (&self.scratch, cell.caps.seconds) {
            (Some(scratch), Some(seconds)) if cell.is_outside() => {
                let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
                let (words, base) = (cell.arguments(slot), Path::new(&self.manifest.base));
                self.watchlist.during(&words, || scratch.run(&words, base, limit, &job, halt))?
            }
            _ => self.search(&job, slot.seed, halt)?,
        };
        self.loaded = (!cell.depends_on_run()).then_some((slot.cell, job));
        Ok(row)
    }

    fn search(&self, job: &Job, seed: u64, halt: &Search) -> Result<Row, Failure> {
        // The experiment fills the cores with runs, so each has one thread unless its command says more.
        let threads = job.plan.settings.threads.unwrap_or(1);
        let search = job.plan.settings.search().seed(seed).threads(threads).within(halt);
        let Record { method, status, stats, seconds, fields, course, is_enough, .. } =
            job.run(0, &search, &self.printer)?;
        let mut row = Row::new(method, status, stats, seconds, fields);
        row.cut &= !is_enough;
        Ok(row.with_course(course))
    }
}

impl Worker for Trials<'_> {
    type Error = Failure;

    fn run(&mut self, slot: Slot, halt: &Search) -> Result<Row, Failure> {
        self.row(slot, halt).map_err(|failure| failure.during(&self.manifest.replay(slot)))
    }
}
