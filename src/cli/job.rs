//! A parsed command, as a function from a search to a record. Experiments see only this.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use super::context::Context;
use super::failure::Failure;
use super::instance::Instance;
use super::options::{Outputs, Settings};
use super::printer::Printer;
use super::problem::Problem;
use super::record::Record;
use super::verbs::{Verb, VerbKind};
use crate::search::{Method, Search, Stats, Status, Stop};

type Loader = dyn FnOnce(&mut Context) -> Result<Arc<dyn Work>, Failure>;

/// What every part of a command agrees on.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) verb: VerbKind,
    pub(crate) problem: &'static str,
    pub(crate) method: Method,
    pub(crate) settings: Settings,
    pub(crate) outputs: Outputs,
}

/// A valid command line whose files are not read yet.
pub(crate) struct Request {
    pub(crate) plan: Plan,
    loader: Box<Loader>,
}

impl Request {
    pub(crate) fn new<V: Verb, P: Problem>(plan: Plan, mut verb: V, problem: P) -> Self {
        let loader = move |context: &mut Context| {
            let instances = problem.load(context)?;
            verb.prepare(instances.len(), context)?;
            Ok(Arc::new(Loaded { verb, instances }) as Arc<dyn Work>)
        };
        Self { plan, loader: Box::new(loader) }
    }

    pub(crate) fn load(self, context: &mut Context) -> Result<Job, Failure> {
        Ok(Job { plan: self.plan, work: (self.loader)(context)? })
    }
}

/// A command with its instances loaded, which can run any number of times on any thread.
#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) plan: Plan,
    work: Arc<dyn Work>,
}

impl Job {
    pub(crate) fn instances(&self) -> usize {
        self.work.instances()
    }

    /// Runs the verb on one instance, and prints the result.
    pub(crate) fn run(
        &self,
        index: usize,
        search: &Search,
        printer: &Printer,
    ) -> Result<Record, Failure> {
        let run =
            Run { index, is_alone: self.instances() == 1, ..Run::new(&self.plan, search, printer) };
        match self.work.run(&run) {
            Err(Failure::Stopped(stop)) => run.stopped_early(stop),
            result => result,
        }
    }

    /// Draws the state of a running search.
    pub(crate) fn sketch(&self, index: usize, state: &dyn Any, width: usize) -> Option<String> {
        self.work.sketch(index, state, width)
    }
}

/// One verb on one instance.
pub(crate) struct Run<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) search: &'a Search,
    pub(crate) printer: &'a Printer,
    /// The instance's place in its file.
    pub(crate) index: usize,
    /// Whether it is the only one. Otherwise its answer takes one line.
    pub(crate) is_alone: bool,
    pub(crate) began: Instant,
}

impl<'a> Run<'a> {
    pub(crate) fn new(plan: &'a Plan, search: &'a Search, printer: &'a Printer) -> Self {
        Self { plan, search, printer, index: 0, is_alone: true, began: Instant::now() }
    }

    /// The record of a run that ends now.
    pub(crate) fn record(&self, method: Method, status: Status, stats: Stats) -> Record {
        let seconds = self.began.elapsed().as_secs_f64();
        Record {
            problem: self.plan.problem.into(),
            method,
            status,
            seed: self.search.seed,
            fields: Default::default(),
            stats,
            seconds,
        }
    }

    /// Reports a run that was stopped with nothing to show.
    pub(crate) fn stopped_early(&self, stop: Stop) -> Result<Record, Failure> {
        let mut record = self.record(self.plan.method, stop.into(), Stats::default());
        record.stop(stop);
        self.placeholder(&record)?;
        self.conclude(record, || stop.to_string())
    }

    /// Keeps the line of an instance without an answer, where each of several has one.
    pub(crate) fn placeholder(&self, record: &Record) -> Result<(), Failure> {
        if self.is_alone {
            Ok(())
        } else {
            self.printer.solution_line(&|out| write!(out, "{}", record.status.name()))
        }
    }

    /// Prints the record and, for a lone instance, the summary.
    pub(crate) fn conclude(
        &self,
        record: Record,
        headline: impl FnOnce() -> String,
    ) -> Result<Record, Failure> {
        self.printer.record(&record, None, self.search)?;
        self.summarise(&record, headline);
        Ok(record)
    }

    pub(crate) fn summarise(&self, record: &Record, headline: impl FnOnce() -> String) {
        if self.is_alone && self.printer.is_talking() {
            self.printer.summary(record, &headline());
        }
    }
}

/// A verb and its instances, with their types erased.
trait Work: Send + Sync {
    fn instances(&self) -> usize;
    fn run(&self, run: &Run<'_>) -> Result<Record, Failure>;
    fn sketch(&self, index: usize, state: &dyn Any, width: usize) -> Option<String>;
}

struct Loaded<V, I> {
    verb: V,
    instances: Vec<I>,
}

impl<V: Verb, I: Instance> Work for Loaded<V, I> {
    fn instances(&self) -> usize {
        self.instances.len()
    }

    fn run(&self, run: &Run<'_>) -> Result<Record, Failure> {
        self.verb.run(&self.instances[run.index], run)
    }

    fn sketch(&self, index: usize, state: &dyn Any, width: usize) -> Option<String> {
        self.instances[index].sketch(state, width)
    }
}
