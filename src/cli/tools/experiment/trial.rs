//! One run of an experiment: a command of our own, parsed, loaded and run in silence.

use std::path::Path;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::job::{Job, Request};
use crate::cli::printer::Printer;
use crate::cli::record::Record;
use crate::cli::registry;
use crate::experiment::runner::Worker;
use crate::experiment::{Manifest, Row, Slot};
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
        registry::matches(registry::command(), arguments.iter().map(Into::into).collect())?;
    registry::dispatch(&matches).ok_or_else(refusal)?
}

pub(super) fn load(request: Request, base: &Path) -> Result<(Job, Context), Failure> {
    let mut context = Context { base: Some(base.to_owned()), ..Context::default() };
    Ok((request.load(&mut context)?, context))
}

/// One thread's runs. It keeps a cell's job for as long as it works on that cell.
pub(super) struct Trials<'a> {
    manifest: &'a Manifest,
    printer: Printer,
    loaded: Option<(usize, Job)>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(manifest: &'a Manifest) -> Self {
        Self { manifest, printer: Printer::silent(), loaded: None }
    }

    fn job(&mut self, slot: Slot) -> Result<Job, Failure> {
        let Manifest { design, base, inputs, .. } = self.manifest;
        let cell = &design.cells[slot.cell];
        if let Some((_, job)) = self.loaded.take().filter(|&(loaded, _)| loaded == slot.cell) {
            return Ok(job);
        }
        let (job, context) = load(parse(&cell.arguments(slot.run))?, Path::new(base))?;
        match context.inputs.iter().find(|input| inputs.get(&input.name) != Some(&input.sha256)) {
            Some(changed) => {
                Err(Failure::refused(format!("{} changed during the experiment", changed.name)))
            }
            None => Ok(job),
        }
    }

    fn record(&mut self, slot: Slot, halt: &Search) -> Result<Record, Failure> {
        let job = self.job(slot)?;
        // The experiment fills the cores with runs, so each has one thread unless its command says more.
        let threads = job.plan.settings.threads.unwrap_or(1);
        let search = job.plan.settings.search().seed(slot.seed).threads(threads).within(halt);
        let record = job.run(0, &search, &self.printer)?;
        self.loaded =
            (!self.manifest.design.cells[slot.cell].depends_on_run()).then_some((slot.cell, job));
        Ok(record)
    }
}

impl Worker for Trials<'_> {
    type Error = Failure;

    fn run(&mut self, slot: Slot, halt: &Search) -> Result<Row, Failure> {
        let Record { method, status, stats, seconds, fields, .. } = self
            .record(slot, halt)
            .map_err(|failure| failure.during(&self.manifest.replay(slot)))?;
        Ok(Row::new(method, status, stats, seconds, fields))
    }
}
