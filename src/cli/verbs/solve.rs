//! `solve`: one solution, checked before it is shown.

use std::io::Write;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::findings::{Findings, plain};
use crate::cli::presenter::Form;
use crate::cli::printer::{self, Style};
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::formats::io::output::{Output, WriteError};
use crate::human::counted;
use crate::search::{Event, Meter, Outcome, Search, Status, Stop};
use crate::verbs::checked::{GRACE, checked_solution};
use crate::verbs::{Answer, AnySolution, Reason};

#[derive(Args)]
pub(crate) struct Solve {}

impl Verb for Solve {
    fn run(&self, run: &Run<'_>, _: &mut Meter<'_>) -> Result<Record, Failure> {
        let picture = run.picture()?;
        let problem = run.problem();
        let Answer { outcome, method, stats, bounds, reason, state, details } =
            checked_solution(problem, run.plan.method, run.search)?;
        let mut findings = Findings::of(bounds.as_ref(), details);
        let mut record = run.record(method, Status::Solved, stats);
        if let Some(obstacle) = reason.and_then(|reason| reason.obstacle) {
            record.set("reason", obstacle);
        }
        record.fields.append(&mut findings.fields);
        let solution = match outcome {
            Outcome::Solved(solution) => solution,
            lack => {
                let why = explain_lack(&lack, &mut record);
                if record.status != Status::None {
                    save_state(state.as_ref(), run)?;
                }
                run.placeholder(&record)?;
                return run.conclude(record, || {
                    findings.under(format!("{}; {why}", problem.description()))
                });
            }
        };
        if bounds.is_some_and(|bounds| bounds.stop == Some(Stop::Interrupted)) {
            record.status = Status::Interrupted;
        }
        let lenient = run.search.with_grace(GRACE);
        run.search.tell(Event::Phase("writing"));
        deliver(&solution, run, &lenient)?;
        if let Some((path, painter)) = picture {
            Output::write_whole(path, painter(&solution).as_bytes())?;
        }
        run.printer.record(
            &record,
            Some(&|out| run.instance.write(&solution, Form::Json, out)),
            &lenient,
        )?;
        run.summarise(&record, || findings.under(format!("{}, checked", problem.description())));
        Ok(record)
    }
}

/// Records that there is no solution, or none yet, and says why.
fn explain_lack(outcome: &Outcome<AnySolution>, record: &mut Record) -> String {
    if let &Outcome::Stopped(stop) = outcome {
        record.stop(stop);
        let Some(conflicts) = record.stats.conflicts else {
            return format!("{stop} before there was an answer");
        };
        record.set("conflicts", conflicts);
        return format!(
            "{stop} before there was an answer, with {} left",
            counted(conflicts, "conflict")
        );
    }
    record.status = Status::None;
    record.fields.get("reason").map_or_else(|| Reason::default().to_string(), plain)
}

/// It is written whole even after a limit, since that is what it is for.
fn save_state(state: Option<&AnySolution>, run: &Run<'_>) -> Result<(), Failure> {
    match (&run.plan.outputs.save_state, state) {
(None, _) => {}
(Some(_), None) => run.printer.warn("no state was saved: only local search on a plain board has one, once its start is done"),
(Some(path), Some(state)) => {
let mut output = Output::create(path)?;
run.instance.write(state, Form::Line, &mut output).and_then(|()| writeln!(output)).map_err(WriteError::at(path))?;
output.commit()?;
}
}
    Ok(())
}

fn deliver(solution: &AnySolution, run: &Run<'_>, search: &Search) -> Result<(), Failure> {
    let printer = run.printer;
    if !run.is_alone {
        return printer.solution_line(&|out| run.instance.write(solution, Form::Line, out));
    }
    if printer.style == Style::Terminal
        && printer.shows_solutions()
        && let Some(drawing) = run.instance.draw(solution, printer.width())
    {
        return printer.print(&|out| out.write_all(drawing.as_bytes()));
    }
    printer.solution(&|out| {
        printer::within(search, out, &|out| run.instance.write(solution, Form::File, out))
    })?;
    printer.take_file().map_or(Ok(()), Output::commit)?;
    printer.flush()
}
