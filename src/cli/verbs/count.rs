//! `count`: the exact number of solutions.

use clap::Args;
use serde_json::Value;

use super::{Verb, VerbKind};
use crate::cli::failure::Failure;
use crate::cli::instance::{Counting, Findings, Instance};
use crate::cli::job::Run;
use crate::cli::record::{Record, Status};
use crate::draw::human::{counted, grouped, listed, long_duration};
use crate::search::count::{self, Counter, Formula, Sums};
use crate::search::{Event, parallel};

/// A count of more seconds than this is announced.
const LONG: f64 = 60.0;

#[derive(Args)]
pub(crate) struct Count {}

impl Verb for Count {
    const KIND: VerbKind = VerbKind::Count;
    const ABOUT: &'static str = "Count the solutions exactly";

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        let Counting { method, counter, objective, mut findings } =
            instance.counter(run.plan.method, run.search)?;
        if run.printer.is_talking() && instance.count_may_be_long(method) {
            announce_if_long(&*counter, run);
        }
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
            findings.add_breakdown(&counter.breakdown(), &tally.sums);
        }
        let headline =
            findings.with_objective(objective).file(&mut record, || counted(&total, "solution"));
        run.conclude(record, headline)
    }
}

fn announce_if_long(counter: &dyn Counter, run: &Run<'_>) {
    let threads = run.search.threads.min(parallel::cores());
    let seconds =
        counter.core_seconds(run.search).map(|seconds| seconds * (threads as f64).recip());
    if let Some(seconds) = seconds.filter(|seconds| seconds.to_f64() > LONG) {
        let (time, threads) = (long_duration(seconds), counted(threads, "thread"));
        run.printer.note(format_args!("this count will take about {time} on {threads}"));
    }
}

impl Findings {
    /// Adds the further figures of a finished count, if it has any.
    fn add_breakdown(&mut self, breakdown: &[(String, Formula)], sums: &Sums) {
        if breakdown.is_empty() {
            return;
        }
        let figures = || breakdown.iter().map(|(name, formula)| (name, formula.apply(sums)));
        let fields = figures().map(|(name, figure)| (name.clone(), figure.to_string().into()));
        self.fields.push(("breakdown", Value::Object(fields.collect())));
        let words = figures()
            .map(|(name, figure)| format!("{} {}", grouped(figure), name.replace('_', "-")));
        self.remarks.push(listed(words, "and"));
    }
}
