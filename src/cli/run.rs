//! One verb on one instance: what it was asked, and where it reports.

use std::path::Path;

use serde_json::{Map, Value};

use super::failure::Failure;
use super::options::{Inputs, Outputs, Settings};
use super::presenter::{Form, Instance};
use super::printer::{Printer, Style};
use super::record::Record;
use crate::draw::Painter;
use crate::platform::Instant;
use crate::search::{Method, Search, Stats, Status, Stop};
use crate::verbs::{AnyProblem, AnySolution, VerbKind};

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
    pub(crate) instance: &'a dyn Instance,
    /// Its place in its file.
    pub(crate) index: usize,
    /// Whether it is the only one. Otherwise its answer takes one line.
    pub(crate) is_alone: bool,
    pub(crate) began: Instant,
}

impl Plan {
    /// The record of a run that began then, and ends now.
    fn record(&self, status: Status, search: &Search, began: Instant) -> Record {
        Record {
            problem: self.problem.into(),
            method: self.method,
            status,
            seed: search.seed,
            fields: Default::default(),
            stats: Stats::default(),
            seconds: began.elapsed().as_secs_f64(),
            course: None,
            is_enough: false,
        }
    }

    /// The same where it was stopped with nothing to show.
    pub(crate) fn stopped(&self, stop: Stop, search: &Search, began: Instant) -> Record {
        let mut record = self.record(stop.into(), search, began);
        record.stop(stop);
        record
    }
}

impl<'a> Run<'a> {
    pub(crate) fn problem(&self) -> &'a dyn AnyProblem {
        self.instance.problem()
    }

    /// The file of the picture with what draws a solution, if one is wanted.
    pub(crate) fn picture(&self) -> Result<Option<(&Path, Painter<'a, AnySolution>)>, Failure> {
        let Some(path) = &self.plan.outputs.picture else { return Ok(None) };
        Ok(Some((path, self.instance.picture()?)))
    }

    /// The record of a run that ends now.
    pub(crate) fn record(&self, method: Method, status: Status, stats: Stats) -> Record {
        Record { method, stats, ..self.plan.record(status, self.search, self.began) }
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
    pub(crate) fn list(&self, solution: &AnySolution) -> Result<(), Failure> {
        self.list_with(solution, &Map::new())
    }

    /// The same, with some more fields for JSON.
    pub(crate) fn list_with(
        &self,
        solution: &AnySolution,
        fields: &Map<String, Value>,
    ) -> Result<(), Failure> {
        if self.printer.style != Style::Json || !self.printer.shows_solutions() {
            return self
                .printer
                .solution_line(&|out| self.instance.write(solution, Form::Line, out));
        }
        self.printer.print_untrusted(&|out| {
            out.write_all(br#"{"solution":"#)?;
            self.instance.write(solution, Form::Json, out)?;
            fields.iter().try_for_each(|(field, value)| write!(out, r#","{field}":{value}"#))?;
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
        if self.is_alone {
            self.printer.summary(record, headline);
        }
    }
}
