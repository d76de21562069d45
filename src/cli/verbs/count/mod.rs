//! `count`: the exact number of solutions, in one sitting or in many.

mod keeper;
pub(super) mod report;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use self::keeper::Keeper;
use super::{Verb, VerbKind};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::instance::{Counting, Identity, Instance};
use crate::cli::job::Run;
use crate::cli::record::Record;
use crate::formats::part::{Caption, Part, Question, Scheme};
use crate::formats::quantity;
use crate::human::{counted, long_duration};
use crate::search::count::{self, Counted, Counter, Shard, Tally, Worklist};
use crate::search::{Event, Search, parallel};

/// A count that is still running after this long gets a forecast.
const FORECAST_AFTER: Duration = Duration::from_millis(200);
/// A forecast of more seconds than this is announced.
const LONG: f64 = 60.0;

#[derive(Args)]
pub(crate) struct Count {
    /// Count only part I of K, and print it as JSON for `merge`
    #[arg(long, value_name = "I/K", value_parser = quantity::shard)]
    shard: Option<Shard>,
    /// Save the progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Verb for Count {
    const KIND: VerbKind = VerbKind::Count;
    const ABOUT: &'static str = "Count the solutions exactly";

    fn needs_json(&self) -> bool {
        self.shard.is_some()
    }

    fn prepare(&mut self, instances: usize, context: &mut Context) -> Result<(), Failure> {
        let obstacle = match instances {
            _ if !self.is_stored() => return Ok(()),
            _ if context.is_experiment() => "an experiment shards and resumes by itself".to_owned(),
            1 => return Ok(()),
            _ => format!("the input has {}", counted(instances, "instance")),
        };
        Err(Failure::refused(format!("--shard and --checkpoint are for one count, and {obstacle}")))
    }

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        let (question, shard) = (self.question(instance, run), self.shard.unwrap_or(Shard::WHOLE));
        let (mut keeper, saved) = Keeper::open(self.checkpoint.as_deref(), &question, shard)?;
        if let Some(finished) = saved.as_ref().filter(|saved| saved.is_finished()) {
            return self.report(finished, Tally::default(), None, run);
        }
        let Counting { method, counter, objective, findings } =
            instance.counter(run.plan.method, &self.planning(run.search))?;
        let findings = findings.with_objective(objective);
        let mut part = Part {
            question,
            scheme: Scheme::of(&*counter),
            caption: Caption {
                instance: instance.describe(),
                method,
                seed: run.search.seed,
                fields: findings.fields.into_iter().map(|(k, v)| (k.to_owned(), v)).collect(),
                remarks: findings.remarks,
            },
            shard,
            worklist: Worklist::new(counter.units(), shard),
            spent: Duration::ZERO,
        };
        keeper.begin(&mut part, saved, run)?;
        let Counted { worklist, abandoned, stop } = work(&*counter, &part, &mut keeper, run);
        (part.worklist, part.spent) = (worklist, part.spent + run.began.elapsed());
        // The answer is worth printing even if it cannot be saved.
        let saving = keeper.finish(&part, run);
        let record = self.report(&part, abandoned, stop, run)?;
        saving.map(|()| record)
    }
}

impl Count {
    fn is_stored(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some()
    }

    fn question(&self, instance: &impl Instance, run: &Run<'_>) -> Question {
        let mut identity = Identity::default();
        if self.is_stored() {
            instance.identify(&mut identity);
        }
        Question {
            problem: run.plan.problem.to_owned(),
            identity: identity.finish(),
            method: run.plan.method,
            shuffle: run.search.shuffle.then_some(run.search.seed),
        }
    }

    /// The settings under which the work is cut into units. Stored units may depend on nothing
    /// but the question.
    fn planning(&self, search: &Search) -> Search {
        let mut planning = search.clone();
        planning.portable_units = self.is_stored();
        if self.is_stored() && !search.shuffle { planning.seed(0) } else { planning }
    }
}

/// Does the units that `part` owes.
fn work(counter: &dyn Counter, part: &Part, keeper: &mut Keeper, run: &Run<'_>) -> Counted {
    let mut wants_forecast = run.is_alone && run.printer.is_talking();
    let is_supervised = wants_forecast || keeper.is_saving();
    let mut supervise = |worklist: &Worklist| {
        keeper.save_if_due(part, worklist, run);
        if wants_forecast && run.began.elapsed() >= FORECAST_AFTER {
            wants_forecast = false;
            announce_if_long(counter, part.worklist.owed(), worklist.owed(), run);
        }
    };
    run.search.tell(Event::Phase("counting"));
    count::run(counter, part.worklist.clone(), run.search, is_supervised.then_some(&mut supervise))
}

fn announce_if_long(counter: &dyn Counter, owed_at_first: u64, owed: u64, run: &Run<'_>) {
    // A forecast takes time from the count, so one that is plainly short gets none.
    let done = (owed_at_first - owed) as f64;
    if run.began.elapsed().as_secs_f64() * owed_at_first as f64 <= done * LONG / 3.0 {
        return;
    }
    let threads = run.search.threads.min(parallel::cores());
    let share = owed_at_first as f64 / counter.units() as f64 / threads as f64;
    let seconds = counter.core_seconds(run.search).map(|seconds| seconds * share);
    if let Some(seconds) = seconds.filter(|seconds| seconds.to_f64() > LONG) {
        let (time, threads) = (long_duration(seconds), counted(threads, "thread"));
        run.printer.note(format_args!("this count will take about {time} on {threads}"));
    }
}
