//! `verify`: checks a solution from a file, and names the first violation.

use std::path::PathBuf;

use clap::Args;

use crate::cli::claim::{Claim, Reading};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::findings::{plain, values};
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::formats::io::output::Output;
use crate::formats::io::{Line, Text};
use crate::human::counted;
use crate::search::{Event, Meter, Stats, Status};

#[derive(Args)]
pub(crate) struct Verify {
    /// The solution, as `solve -o` writes it or as typed; `-` is standard input
    #[arg(long, value_name = "FILE")]
    solution: PathBuf,
    /// The file's lines, where there is one for each of several instances.
    #[arg(skip)]
    lines: Vec<Text>,
}

impl Verb for Verify {
    fn prepare(&mut self, instances: usize, context: &mut Context) -> Result<(), Failure> {
        if instances > 1 {
            let text = context.read(&self.solution)?;
            self.lines = text.filled_lines().take(instances + 1).map(Line::to_text).collect();
            if self.lines.len() != instances {
                return Err(text
                    .error(format!(
                        "it should have one line for each of {}",
                        counted(instances, "instance")
                    ))
                    .into());
            }
        }
        self.solution = context.resolve(&self.solution)?;
        Ok(())
    }

    fn run(&self, run: &Run<'_>, _: &mut Meter<'_>) -> Result<Record, Failure> {
        let picture = run.picture()?;
        let claim = Claim {
            path: &self.solution,
            line: self.lines.get(run.index).cloned(),
            search: run.search,
            printer: run.printer,
        };
        run.search.tell(Event::Phase("checking"));
        let is_placeholder = |line: &Text| {
            [Status::None, Status::Unknown].iter().any(|status| line.content() == status.name())
        };
        let reading = match &claim.line {
            Some(line) if is_placeholder(line) => {
                Reading::Judged(Err(format!("its line says {}", line.content())))
            }
            _ => run.instance.read_solution(&claim)?,
        };
        let (verdict, solution) = match reading {
            Reading::Solution(solution) => {
                (run.problem().judge(&solution, run.search)?, Some(solution))
            }
            Reading::Judged(verdict) => (verdict, None),
        };
        let valid = solution.filter(|_| verdict.is_ok());
        if let Some((path, painter)) = picture {
            match &valid {
                Some(solution) => Output::write_whole(path, painter(solution).as_bytes())?,
                None => run
                    .printer
                    .warn("no picture was drawn: the solution is invalid, or too large to keep"),
            }
        }
        let mut record = run.record(run.plan.method, Status::Valid, Stats::default());
        let Err(violation) = verdict else {
            run.printer.answer("valid")?;
            let mut summary = format!("a solution of {}", run.problem().description());
            if let Some(value) = valid.and_then(|solution| run.problem().value_of(&solution)) {
                let [best, _] = values(&value);
                summary += &format!("\n  {}: {}", value.unit, plain(&best));
                record.set("best", best);
            }
            return run.conclude(record, || summary);
        };
        record.status = Status::Invalid;
        record.set("reason", violation.as_str());
        run.printer.answer(format_args!("invalid: {}", crate::human::printable(&violation)))?;
        run.conclude(record, || violation)
    }
}
