//! `count`: the exact number of solutions, in one sitting or in many.

mod checkpointer;
pub(crate) mod report;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use self::checkpointer::Checkpointer;
use self::report::report;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::findings::Findings;
use crate::cli::identity::Identity;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::formats::io::quantity;
use crate::formats::stored::part::{Caption, Part, Question, Scheme};
use crate::human::{counted, long_duration};
use crate::platform::IS_BROWSER;
use crate::search::count::{self, Counted, Counter, Shard, Tally, Worklist};
use crate::search::{Event, Meter, Search, Units, parallel};
use crate::verbs::{Counting, Space};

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
    fn needs_json(&self) -> bool {
        self.shard.is_some()
    }

    fn prepare(&mut self, instances: usize, context: &mut Context) -> Result<(), Failure> {
        let obstacle = match instances {
            _ if !self.is_stored() => return Ok(()),
            _ if IS_BROWSER && self.checkpoint.is_some() => {
                return Err(Failure::refused("--checkpoint needs a disk, and a browser has none"));
            }
            _ if context.is_experiment() => "an experiment shards and resumes by itself".to_owned(),
            1 => return Ok(()),
            _ => format!("the input has {}", counted(instances, "instance")),
        };
        Err(Failure::refused(format!("--shard and --checkpoint are for one count, and {obstacle}")))
    }

    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        let (question, shard) = (self.question(run), self.shard.unwrap_or(Shard::WHOLE));
        let (mut checkpointer, saved) = Checkpointer::open(
            self.checkpoint.as_deref().filter(|_| !IS_BROWSER),
            &question,
            shard,
        )?;
        if let Some(finished) = saved.as_ref().filter(|saved| saved.is_finished()) {
            return report(finished, self.shard, Tally::default(), None, run);
        }
        let planning = self.planning(run.search, saved.as_ref());
        let space = meter.under(&planning, |meter| Space::of(run.problem(), meter))?;
        let Counting { method, counter, details } =
            meter.under(&planning, |meter| space.problem().counting(run.plan.method, meter))?;
        let findings = Findings::of(space.bounds.as_ref(), details);
        let mut part = Part {
            question,
            scheme: Scheme::of(&*counter),
            caption: Caption {
                instance: run.problem().description(),
                method,
                seed: run.search.seed,
                fields: findings.fields,
                remarks: findings.remarks,
            },
            shard,
            worklist: Worklist::new(counter.units(), shard),
            spent: Duration::ZERO,
        };
        // Every shard and every sitting plans again, and the whole count pays for that once.
        if shard.index == 1 {
            part.worklist.finished.stats = meter.stats;
        }
        checkpointer.begin(&mut part, saved, run)?;
        let Counted { worklist, abandoned, stop } =
            work(&*counter, &part, &mut checkpointer, &meter.remaining(), run);
        (part.worklist, part.spent) = (worklist, part.spent + run.began.elapsed());
        // The answer is worth printing even if it cannot be saved.
        let saving = checkpointer.finish(&part, run);
        let record = report(&part, self.shard, abandoned, stop, run)?;
        saving.map(|()| record)
    }
}

impl Count {
    fn is_stored(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some()
    }

    fn question(&self, run: &Run<'_>) -> Question {
        let mut identity = Identity::default();
        if self.is_stored() {
            run.instance.identify(&mut identity);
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
    fn planning(&self, search: &Search, saved: Option<&Part>) -> Search {
        let mut planning = search.clone();
        planning.units = match saved {
            _ if !self.is_stored() => Units::Any,
            Some(saved) if saved.scheme.name.starts_with(count::SUBTREES) => Units::Subtrees,
            _ => Units::Portable,
        };
        if self.is_stored() && !search.shuffle { planning.seed(0) } else { planning }
    }
}

/// Does the units that `part` owes.
fn work(
    counter: &dyn Counter,
    part: &Part,
    checkpointer: &mut Checkpointer,
    search: &Search,
    run: &Run<'_>,
) -> Counted {
    let mut wants_forecast = run.is_alone && run.printer.is_talking();
    let is_supervised = wants_forecast || checkpointer.is_saving();
    let mut supervise = |worklist: &Worklist| {
        checkpointer.save_if_due(part, worklist, run);
        if wants_forecast && run.began.elapsed() >= FORECAST_AFTER {
            wants_forecast = false;
            announce_if_long(counter, part.worklist.owed(), worklist.owed(), run);
        }
    };
    run.search.tell(Event::Phase("counting"));
    count::run(counter, part.worklist.clone(), search, is_supervised.then_some(&mut supervise))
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
