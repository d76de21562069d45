//! `explain`: the constraints that cannot hold together, one a line.

use clap::Args;
use serde_json::json;

use crate::cli::failure::Failure;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::human::{counted, printable};
use crate::model::conflict::explanation::{Culprit, Explanation};
use crate::search::{Meter, Method, Outcome, Status, Stop};

/// A line shows so many, and JSON has all.
const MOST_PARTS: usize = 12;

#[derive(Args)]
pub(crate) struct Explain {}

impl Verb for Explain {
    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        let found =
            run.instance.explain(meter).ok_or(Failure::refused("explain takes only a model"))?;
        let Explanation { outcome, conflict, minimal, stop, stats } = found?;
        let (mut record, problem) =
            (run.record(Method::Auto, Status::None, stats), run.problem().description());
        let entry = |it: &Culprit| json!({ "name": it.name, "place": it.place, "parts": it.parts });
        record.set("conflict", Vec::from_iter(conflict.iter().map(entry)));
        record.set("minimal", minimal);
        conflict.iter().try_for_each(|culprit| run.printer.answer(printable(&line(culprit))))?;
        let ending = match (outcome, conflict.len()) {
            (Outcome::Stopped(stop), _) => return Err(stop.into()),
            (Outcome::Solved(_), _) => {
                record.status = Status::Solved;
                "it has a solution, so there is no conflict".to_owned()
            }
            (Outcome::NoSolution, 0) => "its declarations alone leave no solution".to_owned(),
            (Outcome::NoSolution, 1) if minimal => "this constraint cannot hold".to_owned(),
            (Outcome::NoSolution, size) => {
                let doubt = stop.map_or("the set may not be minimal".to_owned(), |stop| {
                    format!("{stop}, so the set may not be minimal")
                });
                let standing = if minimal { "none can be left out" } else { &doubt };
                format!("{} cannot hold together; {standing}", counted(size, "constraint"))
            }
        };
        if stop == Some(Stop::Interrupted) {
            record.status = Status::Interrupted;
        }
        run.printer.flush()?;
        run.conclude(record, || format!("{problem}; {ending}"))
    }
}

fn line(Culprit { name, place, parts }: &Culprit) -> String {
    match parts.len().saturating_sub(MOST_PARTS) {
        _ if parts.is_empty() => format!("{place}: {name}"),
        0 => format!("{place}: {name}, for {}", parts.join("; ")),
        more => format!("{place}: {name}, for {}; and {more} more", parts[..MOST_PARTS].join("; ")),
    }
}
