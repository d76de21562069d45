//! `list`: every solution, one a line, as the search finds them.

use std::ops::ControlFlow;

use clap::Args;

use super::{Verb, VerbKind, rejected};
use crate::cli::failure::Failure;
use crate::cli::instance::{Found, Instance};
use crate::cli::job::Run;
use crate::cli::printer::Style;
use crate::cli::record::Record;
use crate::formats::quantity;
use crate::human::counted;
use crate::search::backtrack::Listed;
use crate::search::{Event, Outcome, Status};

#[derive(Args)]
pub(crate) struct List {
    /// Stop after this many solutions
    #[arg(long, value_name = "N", value_parser = quantity::positive)]
    limit: Option<u64>,
}

impl Verb for List {
    const KIND: VerbKind = VerbKind::List;
    const ABOUT: &'static str = "Print every solution, one a line";

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        let in_json = run.printer.style == Style::Json && run.printer.shows_solutions();
        let print = |solution: &I::Solution| {
            instance
                .check(solution, run.search)?
                .map_err(|violation| rejected(run.plan.method, violation))?;
            if !in_json {
                return run.printer.solution_line(&|out| instance.write_line(solution, out));
            }
            run.printer.print_untrusted(&|out| {
                out.write_all(br#"{"solution":"#)?;
                instance.write_json(solution, out)?;
                out.write_all(b"}\n")
            })
        };
        let (mut listed, mut printed) = (0, Ok(()));
        run.search.tell(Event::Phase("listing"));
        let Found { method, report, objective, findings, .. } =
            instance.list(run.plan.method, run.search, &mut |solution| {
                printed = print(&solution);
                listed += u64::from(printed.is_ok());
                if printed.is_err() || Some(listed) == self.limit {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        let outcome = match printed {
            Ok(()) => report.outcome,
            Err(Failure::Stopped(stop)) => Outcome::Stopped(stop),
            Err(failure) => return Err(failure),
        };
        let mut record = run.record(method, Status::Complete, report.stats);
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
            || format!("{}; {}{ending}", instance.describe(), counted(listed, "solution"));
        let headline = findings.with_objective(objective).file(&mut record, headline);
        run.printer.flush()?;
        run.conclude(record, headline)
    }
}
