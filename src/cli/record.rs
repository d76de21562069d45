//! The result of one run, as JSON and exit codes state it.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::signals;
use crate::experiment::Course;
use crate::formats::stored::version::VERSION;
use crate::search::{Method, Stats, Status, Stop};

/// Writes one JSON value or one line of text.
pub(crate) type Writing<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

impl Status {
    pub(crate) fn exit_code(self) -> u8 {
        match self {
            Self::Solved | Self::Complete | Self::Partial | Self::Valid => 0,
            Self::None | Self::Invalid | Self::Failed => 1,
            Self::Unknown => 3,
            Self::Interrupted => signals::signal_exit_code(),
        }
    }
}

/// What every record of a command says of its input.
#[derive(Default)]
pub(crate) struct Provenance {
    /// How the file was read; empty without one.
    pub(crate) input: Map<String, Value>,
    pub(crate) warnings: Vec<String>,
}

/// Everything about a run but its solution.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) problem: Cow<'static, str>,
    /// Under `auto`, the one that answered.
    pub(crate) method: Method,
    pub(crate) status: Status,
    pub(crate) seed: u64,
    /// What the verb and the problem add, such as `count` or `best`.
    pub(crate) fields: Map<String, Value>,
    pub(crate) stats: Stats,
    /// The search and its check, without reading and writing.
    pub(crate) seconds: f64,
    /// For experiments, the better solutions of an optimisation.
    pub(crate) course: Option<Course>,
    /// Whether it ended at a solution that the caller had called good enough.
    pub(crate) is_enough: bool,
}

impl Record {
    pub(crate) fn set(&mut self, field: &str, value: impl Into<Value>) {
        self.fields.insert(field.to_owned(), value.into());
    }

    /// Marks the run as cut short.
    pub(crate) fn stop(&mut self, stop: Stop) {
        self.status = stop.into();
        self.set("reason", stop.to_string());
    }

    /// One object on one line. The solution is streamed, since it may be huge.
    pub(crate) fn write_json(
        &self,
        solution: Option<&Writing<'_>>,
        provenance: &Provenance,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Self { problem, method, seed, .. } = self;
        let (problem, status) = (json!(problem), self.status.name());
        write!(
            out,
            r#"{{"problem":{problem},"method":"{method}","status":"{status}","seed":{seed}"#
        )?;
        if let Some(solution) = solution {
            write!(out, r#","solution":"#)?;
            solution(out)?;
        }
        for (field, value) in &self.fields {
            write!(out, ",{}:{value}", json!(field))?;
        }
        if !provenance.input.is_empty() {
            write!(out, r#","input":{}"#, json!(provenance.input))?;
        }
        write!(out, r#","warnings":{}"#, json!(provenance.warnings))?;
        let (stats, seconds) = (stats_json(&self.stats), json!(self.seconds));
        writeln!(out, r#","stats":{stats},"seconds":{seconds},"version":"{VERSION}"}}"#)
    }
}

fn stats_json(stats: &Stats) -> Value {
    let Stats { steps, restarts, checked, nodes, clauses, tries, .. } = stats;
    let mut json = json!({ "steps": steps, "restarts": restarts, "checked": checked, "nodes": nodes, "clauses": clauses, "tries": tries });
    if let Some(conflicts) = stats.conflicts_at_start {
        json["conflicts_at_start"] = conflicts.into();
    }
    json
}
