//! `compare`: every method on one instance, beside what exhaustive search knows of it.

mod census;
mod contest;
mod report;

use clap::Args;

use self::census::Census;
use self::contest::{Contest, Entrant};
use super::{Verb, VerbKind};
use crate::cli::failure::Failure;
use crate::cli::instance::Instance;
use crate::cli::job::Run;
use crate::cli::record::Record;
use crate::formats::quantity;
use crate::human::{counted, grouped};
use crate::search::{Method, Stats, Status, Stop};

const MOST_RUNS: u64 = 1_000_000;

#[derive(Args)]
pub(crate) struct Compare {
    /// Seeded runs of each method. Unless a limit or a budget says otherwise, a run gets
    /// 1e6 steps, 1e6 nodes, 1e5 clauses and 2 s
    #[arg(long, value_name = "N", default_value = "10", value_parser = runs)]
    runs: u64,
}

fn runs(typed: &str) -> Result<u64, String> {
    let runs = quantity::positive(typed)?;
    if runs <= MOST_RUNS { Ok(runs) } else { Err(format!("the limit is {}", grouped(MOST_RUNS))) }
}

impl Verb for Compare {
    const KIND: VerbKind = VerbKind::Compare;
    const ABOUT: &'static str = "Compare local with exhaustive search";

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        run.search.proceed()?;
        let census = Census::take(instance, run.search)?;
        let contest = Contest { instance, census: &census, runs: self.runs, run };
        let entrants = contest.hold()?;
        contest::check_agreement(&entrants, &census)?;
        let attempts = || entrants.iter().flat_map(Entrant::attempts);
        let stats = attempts().fold(Stats::default(), |sum, attempt| sum + attempt.stats);
        let mut record = run.record(Method::Auto, Status::Complete, stats);
        match run.search.proceed() {
            Err(Stop::Interrupted) => record.stop(Stop::Interrupted),
            Err(stop) if entrants.iter().any(|entrant| entrant.is_short_of(self.runs)) => {
                record.stop(stop)
            }
            _ => {}
        }
        record.set("methods", report::methods_json(&entrants, &census));
        record.set("exhaustive", report::census_json(&census));
        let text =
            if run.is_alone { report::text(&entrants, &census) } else { report::line(&entrants) };
        run.printer.answer(text.trim_end())?;
        run.conclude(record, || {
            format!(
                "{}; {} of each method, which agree",
                instance.describe(),
                counted(self.runs, "run")
            )
        })
    }
}
