//! `solve`: one solution, checked before it is shown.

use std::time::Duration;

use clap::Args;

use super::{Verb, VerbKind, rejected};
use crate::cli::failure::Failure;
use crate::cli::instance::{Found, Instance};
use crate::cli::job::Run;
use crate::cli::printer::{self, Style};
use crate::cli::record::Record;
use crate::formats::output::Output;
use crate::search::{Event, Outcome, Search, Status, Stop};

/// The time for checking and writing a solution after a limit or a signal.
const GRACE: Duration = Duration::from_millis(350);

#[derive(Args)]
pub(crate) struct Solve {}

impl Verb for Solve {
    const KIND: VerbKind = VerbKind::Solve;
    const ABOUT: &'static str = "Find one solution, or the best";

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        let picture = run.plan.outputs.picture.as_ref();
        let painter = picture.map(|_| instance.painter()).transpose()?;
        run.search.tell(Event::Phase("searching"));
        let Found { method, report, reason, objective, findings } =
            instance.solve(run.plan.method, run.search)?;
        let lenient = run.search.with_grace(GRACE);
        let solution = match report.outcome {
            Outcome::Solved(solution) => {
                run.search.tell(Event::Phase("checking"));
                match instance.check(&solution, &lenient) {
                    Ok(verdict) => verdict
                        .map(|()| Ok(solution))
                        .map_err(|violation| rejected(method, violation))?,
                    Err(stop) => Err(Some(stop)),
                }
            }
            Outcome::NoSolution => Err(None),
            Outcome::Stopped(stop) => Err(Some(stop)),
        };
        let mut record = run.record(method, Status::Solved, report.stats);
        let solution = match solution {
            Ok(solution) => solution,
            Err(stop) => {
                let headline = explain_lack(instance.describe(), stop, reason, &mut record);
                let headline = findings.file(&mut record, || headline);
                run.placeholder(&record)?;
                return run.conclude(record, headline);
            }
        };
        if objective.as_ref().is_some_and(|objective| objective.stop == Some(Stop::Interrupted)) {
            record.status = Status::Interrupted;
        }
        let headline = findings
            .with_objective(objective)
            .file(&mut record, || format!("{}, checked", instance.describe()));
        run.search.tell(Event::Phase("writing"));
        deliver(instance, &solution, run, &lenient)?;
        if let Some((path, painter)) = picture.zip(painter) {
            Output::write_whole(path, painter(&solution).as_bytes())?;
        }
        run.printer.record(&record, Some(&|out| instance.write_json(&solution, out)), &lenient)?;
        run.summarise(&record, headline);
        Ok(record)
    }
}

/// Records that there is no solution, or none yet, and gives the summary's first line.
fn explain_lack(
    instance: String,
    stop: Option<Stop>,
    reason: Option<String>,
    record: &mut Record,
) -> String {
    if let Some(stop) = stop {
        record.stop(stop);
        return format!("{instance}; {stop} before there was an answer");
    }
    record.status = Status::None;
    let Some(reason) = reason else {
        return format!("{instance}; the search proved that there is no solution");
    };
    record.set("reason", reason.as_str());
    format!("{instance}; {reason}")
}

fn deliver<I: Instance>(
    instance: &I,
    solution: &I::Solution,
    run: &Run<'_>,
    search: &Search,
) -> Result<(), Failure> {
    let printer = run.printer;
    if !run.is_alone {
        return printer.solution_line(&|out| instance.write_line(solution, out));
    }
    if printer.style == Style::Terminal
        && printer.shows_solutions()
        && let Some(drawing) = instance.draw(solution, printer.width())
    {
        return printer.print(&|out| out.write_all(drawing.as_bytes()));
    }
    printer
        .solution(&|out| printer::within(search, out, &|out| instance.write_file(solution, out)))?;
    printer.take_file().map_or(Ok(()), Output::commit)?;
    printer.flush()
}
