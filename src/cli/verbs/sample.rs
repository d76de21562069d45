//! `sample`: independent random solutions, one a line.

use std::ops::ControlFlow;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::findings::Findings;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::draw::density::Density;
use crate::formats::io::output::Output;
use crate::formats::io::quantity;
use crate::human::counted;
use crate::problems::queens::Board;
use crate::search::{Halt, Meter, Outcome, Status};
use crate::verbs::{Answer, Space, Uniformity};

#[derive(Args)]
pub(crate) struct Sample {
    /// How many solutions to draw
    #[arg(long, value_name = "K", default_value = "1", value_parser = quantity::positive)]
    samples: u64,
}

impl Verb for Sample {
    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        let picture = run.picture()?;
        let (mut drawn, mut printed, mut density, mut last) = (0, Ok(()), None, None);
        let space = Space::of(run.problem(), meter)?;
        let answer = space.sample(self.samples, meter, &mut |solution| {
            printed = run.list(&solution);
            drawn += u64::from(printed.is_ok());
            match solution.peek::<Board>() {
                _ if picture.is_none() => {}
                Some(board) if self.samples > 1 => {
                    let density =
                        density.get_or_insert_with(|| Density::new(board.rows(), self.samples));
                    density.add(board);
                }
                _ => last = Some(solution),
            }
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed?;
        let answer = match answer {
            Err(Halt::Stopped(stop)) => Answer::of(run.plan.method, Err(stop)),
            answer => answer?,
        };

        let mut record = run.record(answer.method, Status::Complete, meter.stats);
        let (problem, samples) = (run.problem().description(), counted(drawn, "sample"));
        let ending = match answer.outcome {
            Outcome::Solved(uniform) => {
                let is_exact = uniform == Uniformity::Exact;
                record.set("uniform", if is_exact { "exact" } else { "approximate" });
                format!("{samples}, {} uniform", if is_exact { "exactly" } else { "approximately" })
            }
            Outcome::NoSolution => {
                let reason = answer.reason.unwrap_or_default().to_string();
                record.status = Status::None;
                record.set("reason", reason.as_str());
                run.placeholder(&record)?;
                reason
            }
            Outcome::Stopped(stop) => {
                record.stop(stop);
                format!("{samples} before {stop}")
            }
        };
        record.set("samples", drawn);
        let svg = density.map(|density| density.picture(&format!("{samples} of {problem}")));
        if let Some((path, painter)) = picture
            && let Some(svg) = svg.or_else(|| Some(painter(&last?)))
        {
            Output::write_whole(path, svg.as_bytes())?;
        }
        let mut findings = Findings::of(answer.bounds.as_ref(), answer.details);
        record.fields.append(&mut findings.fields);
        run.printer.flush()?;
        run.conclude(record, || findings.under(format!("{problem}; {ending}")))
    }
}
