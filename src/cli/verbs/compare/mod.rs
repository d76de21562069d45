//! `compare`: every method on one instance, beside what exhaustive search knows of it.

mod chart;
mod report;

use clap::Args;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::formats::io::output::Output;
use crate::formats::io::quantity;
use crate::human::counted;
use crate::search::{Meter, Method, Stats, Status, Stop};
use crate::verbs::compare::{Comparison, Entrant};

#[derive(Args)]
pub(crate) struct Compare {
    /// Seeded runs of each method. Unless a limit or a budget says otherwise, a run gets
    /// 1e6 steps, 1e6 nodes, 1e5 clauses and 2 s
    #[arg(long, value_name = "N", default_value_t = Comparison::RUNS, value_parser = quantity::count)]
    runs: u64,
}

impl Verb for Compare {
    fn prepare(&mut self, _: usize, _: &mut Context) -> Result<(), Failure> {
        Ok(Comparison::admit(self.runs)?)
    }

    fn run(&self, run: &Run<'_>, _: &mut Meter<'_>) -> Result<Record, Failure> {
        run.search.proceed()?;
        let Comparison { entrants, census } =
            Comparison::of(run.problem(), run.instance.fingerprint(), run.search, self.runs)?;
        let attempts = entrants.iter().flat_map(|entrant| &entrant.attempts);
        let stats = attempts.fold(Stats::default(), |sum, attempt| sum + attempt.answer.stats);
        let is_short = |entrant: &Entrant| {
            entrant.refusal.is_none() && (entrant.attempts.len() as u64) < self.runs
        };
        let mut record = run.record(Method::Auto, Status::Complete, stats);
        match run.search.proceed() {
            Err(Stop::Interrupted) => record.stop(Stop::Interrupted),
            Err(stop) if entrants.iter().any(is_short) => record.stop(stop),
            _ => {}
        }
        record.set("methods", report::methods_json(&entrants, &census));
        record.set("exhaustive", report::census_json(&census));
        if let Some(path) = &run.plan.outputs.picture {
            let title = format!(
                "{}, {} of each method",
                run.problem().description(),
                counted(self.runs, "run")
            );
            match chart::picture(&entrants, &title) {
                Some(picture) => Output::write_whole(path, picture.as_bytes())?,
                None => run
                    .printer
                    .warn("there is no picture, since no run with counted work has finished"),
            }
        }
        let text =
            if run.is_alone { report::text(&entrants, &census) } else { report::line(&entrants) };
        run.printer.answer(text.trim_end())?;
        run.conclude(record, || {
            format!(
                "{}; {} of each method, {}",
                run.problem().description(),
                counted(self.runs, "run"),
                report::verdict(&entrants)
            )
        })
    }
}
