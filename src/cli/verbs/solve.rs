//! `solve`: one solution, checked before it is shown.

use std::io::Write;

use clap::{Args, Command};

use super::alternatives;
use crate::cli::failure::Failure;
use crate::cli::findings::{Findings, plain};
use crate::cli::presenter::Form;
use crate::cli::printer::{self, Style};
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::experiment::Course;
use crate::formats::io::output::{Output, WriteError};
use crate::formats::io::quantity;
use crate::human::counted;
use crate::model::Model;
use crate::search::aims::Aims;
use crate::search::optimiser::Objective;
use crate::search::{Event, Meter, Outcome, Search, Status, Stop};
use crate::verbs::checked::{GRACE, checked_solution};
use crate::verbs::{Answer, AnySolution, Reason, Solvable};

#[derive(Args)]
#[command(next_help_heading = "Planning")]
pub(crate) struct Solve {
    /// Stop an optimisation at a solution that is this good
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    good_enough: Option<f64>,
    /// Stop an optimisation within this fraction of the proved bound, such as 0.05
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    gap: Option<f64>,
    /// Change as few values of --from as can be, and only then follow the objective
    #[arg(long)]
    fewest_changes: bool,
    /// Change at most this many values of --from
    #[arg(long, value_name = "K", value_parser = quantity::count)]
    max_changes: Option<u64>,
    /// Print this many good solutions, the best first and one a line
    #[arg(long, value_name = "K", value_parser = quantity::positive)]
    alternatives: Option<u64>,
    /// Each two alternatives differ in at least this many values [default: 1]
    #[arg(long, value_name = "D", value_parser = quantity::positive, requires = "alternatives")]
    apart: Option<u64>,
}

/// Hides the options that only the problems which take a start have a use for.
pub(crate) fn without_idle_options(command: Command) -> Command {
    const IDLE: [&str; 4] = ["fewest_changes", "max_changes", "alternatives", "apart"];
    let has =
        |command: &Command, id: &str| command.get_arguments().any(|option| option.get_id() == id);
    if has(&command, "from") || !has(&command, IDLE[0]) {
        return command;
    }
    IDLE.into_iter().fold(command, |command, id| command.mut_arg(id, |option| option.hide(true)))
}

impl Verb for Solve {
    fn run(&self, run: &Run<'_>, _: &mut Meter<'_>) -> Result<Record, Failure> {
        let Self { good_enough, gap, fewest_changes, max_changes, .. } = *self;
        let mut search = run.search.clone();
        search.aims = Aims { good_enough, gap, fewest_changes, max_changes, listener: None };
        if let Some(count) = self.alternatives {
            return alternatives::run(run, count, self.apart.unwrap_or(1), &search);
        }
        let (picture, problem) = (run.picture()?, run.problem());
        let answer = checked_solution(problem, run.plan.method, &search)?;
        let mut findings = Findings::of_answer(&answer);
        let course = Course::of(&answer, Objective::number);
        let is_enough = answer.bounds.is_some() && !answer.is_cut();
        let Answer { outcome, method, stats, bounds, reason, state, .. } = answer;
        let mut record = Record { course, is_enough, ..run.record(method, Status::Solved, stats) };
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
                } else if run.plan.problem == Model::NAME && max_changes.is_none() {
                    findings
                        .remarks
                        .push("`queenside explain model` names constraints that conflict".into());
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
        run.printer.leave(solution);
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
    const LACK: &str =
        "no state was saved: only local search on a plain board has one, once its start is done";
    let Some(path) = &run.plan.outputs.save_state else { return Ok(()) };
    let Some(state) = state else {
        run.printer.warn(LACK);
        return Ok(());
    };
    let mut output = Output::create(path)?;
    let written =
        run.instance.write(state, Form::Line, &mut output).and_then(|()| writeln!(output));
    written.map_err(WriteError::at(path))?;
    Ok(output.commit()?)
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
