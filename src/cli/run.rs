//! One verb on one instance: what it was asked, and where it reports.

use std::time::Instant;

use super::failure::Failure;
use super::options::{Inputs, Outputs, Settings};
use super::presenter::{Form, Instance};
use super::printer::{Printer, Style};
use super::record::Record;
use crate::search::{Method, Search, Stats, Status, Stop};
use crate::verbs::{AnySolution, VerbKind};

/// What every part of a command agrees on.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) verb: VerbKind,
    pub(crate) problem: &'static str,
    pub(crate) method: Method,
    pub(crate) settings: Settings,
    pub(crate) inputs: Inputs,
    pub(crate) outputs: Outputs,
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
    pub(crate) fn stopped_early(&self, stop: Stop, stats: Stats) -> Result<Record, Failure> {
        let mut record = self.record(self.plan.method, stop.into(), stats);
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

    /// Prints one of many solutions, on a line of its own.
    pub(crate) fn list(
        &self,
        instance: &dyn Instance,
        solution: &AnySolution,
    ) -> Result<(), Failure> {
        if self.printer.style != Style::Json || !self.printer.shows_solutions() {
            return self.printer.solution_line(&|out| instance.write(solution, Form::Line, out));
        }
        self.printer.print_untrusted(&|out| {
            out.write_all(br#"{"solution":"#)?;
            instance.write(solution, Form::Json, out)?;
            out.write_all(b"}\n")
        })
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
