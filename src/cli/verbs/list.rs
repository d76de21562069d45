//! `list`: every solution, one a line, as the search finds them.

use std::ops::ControlFlow;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::findings::Findings;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::formats::io::quantity;
use crate::human::counted;
use crate::search::backtrack::Listed;
use crate::search::{Meter, Outcome, Status};
use crate::verbs::Space;

#[derive(Args)]
pub(crate) struct List {
    /// Stop after this many solutions
    #[arg(long, value_name = "N", value_parser = quantity::positive)]
    limit: Option<u64>,
}

impl Verb for List {
    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        let (mut listed, mut printed) = (0, Ok(()));
        let space = Space::of(run.problem(), meter)?;
        let answer = space.list(run.plan.method, meter, &mut |solution| {
            printed = run.list(&solution);
            listed += u64::from(printed.is_ok());
            if printed.is_err() || Some(listed) == self.limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let outcome = match printed {
            Ok(()) => answer.outcome,
            Err(Failure::Stopped(stop)) => Outcome::Stopped(stop),
            Err(failure) => return Err(failure),
        };
        let mut record = run.record(answer.method, Status::Complete, meter.stats);
        let ending = match outcome {
            Outcome::Solved(Listed::All) | Outcome::NoSolution => String::new(),
            Outcome::Solved(Listed::Enough) => {
                record.status = Status::Partial;
                " up to --limit; there may be more".to_owned()
            }
            Outcome::Stopped(stop) => {
                record.stop(stop);
                format!(" before {stop}; there may be more")
            }
        };
        record.set(
            if record.status == Status::Complete { "count" } else { "at_least" },
            listed.to_string(),
        );
        let headline =
            || format!("{}; {}{ending}", run.problem().description(), counted(listed, "solution"));
        let mut findings = Findings::of(answer.bounds.as_ref(), answer.details);
        record.fields.append(&mut findings.fields);
        run.printer.flush()?;
        run.conclude(record, || findings.under(headline()))
    }
}
