//! `count`: the exact number of solutions.

use clap::Args;

use super::{Verb, VerbKind};
use crate::cli::failure::Failure;
use crate::cli::instance::{Counting, Instance};
use crate::cli::job::Run;
use crate::cli::record::{Record, Status};
use crate::draw::human::counted;
use crate::search::Event;
use crate::search::count;

#[derive(Args)]
pub(crate) struct Count {}

impl Verb for Count {
    const KIND: VerbKind = VerbKind::Count;
    const ABOUT: &'static str = "Count the solutions exactly";

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        let Counting { method, counter, objective, findings } =
            instance.counter(run.plan.method, run.search)?;
        run.search.tell(Event::Phase("counting"));
        let done = count::run_all(&*counter, run.search);
        let tally = done.tally();
        let total = counter.formula().apply(&tally.sums);
        let mut record = run.record(method, Status::Complete, tally.stats);
        if let Some(stop) = done.stop {
            record.stop(stop);
            record.set("at_least", total.to_string());
            run.placeholder(&record)?;
        } else {
            record.set("count", total.to_string());
            run.printer.answer(&total)?;
        }
        let headline =
            findings.with_objective(objective).file(&mut record, || counted(&total, "solution"));
        run.conclude(record, headline)
    }
}
