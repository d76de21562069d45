//! `estimate`: the size of a tree and the time to walk it, from random probes.

use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use super::{Verb, VerbKind, shown_tree};
use crate::cli::failure::Failure;
use crate::cli::instance::{Instance, Reference};
use crate::cli::job::Run;
use crate::cli::printer::Style;
use crate::cli::record::{Record, Status};
use crate::draw::human::{counted, grouped, long_duration, roughly};
use crate::draw::table::table;
use crate::formats::quantity;
use crate::search::estimate::{self, Figure, Magnitude, Probes};
use crate::search::{Event, Method, Outcome, Search, Stop, parallel};

/// Without `--probes`, about this many paths are followed, in at least `FEWEST_PROBES` probes.
const DEFAULT_PATHS: u64 = 10_000;
const FEWEST_PROBES: u64 = 20;
/// Without `--probes` or a limit, a deep tree gets this long.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The engine's speed comes from a short walk in one corner of the tree, and is taken to be this uncertain.
const TIMING_ERROR: f64 = 0.25;
/// With fewer probes than this behind a figure, its error is itself a rough guess.
const FEW: u64 = 20;
/// One probe dominates when it makes up this much of the mean.
const DOMINANT: f64 = 0.25;
const MOST_LEVELS_SHOWN: usize = 32;
const MOST_LEVELS_IN_JSON: usize = 10_000;

#[derive(Args)]
pub(crate) struct Estimate {
    /// Random probes to make [default: 10,000 over the width, for at most 10 s]
    #[arg(long, value_name = "N", value_parser = quantity::positive)]
    probes: Option<u64>,
    /// Nodes that a probe keeps on each level; 1 is Knuth's probe, and more cuts the error sharply
    #[arg(long, value_name = "B", default_value = "1", value_parser = width)]
    width: usize,
}

fn width(typed: &str) -> Result<usize, String> {
    let width = quantity::positive(typed)?;
    if width <= estimate::WIDEST as u64 {
        Ok(width as usize)
    } else {
        Err(format!("the limit is {}", grouped(estimate::WIDEST)))
    }
}

impl Verb for Estimate {
    const KIND: VerbKind = VerbKind::Estimate;
    const ABOUT: &'static str = "Estimate the tree's size, its solutions and the time to walk it";

    fn run<I: Instance>(&self, instance: &I, run: &Run<'_>) -> Result<Record, Failure> {
        let method = shown_tree(instance, run.plan.method);
        let tree = instance.tree(method, run.search)?;
        let wanted = self.probes.unwrap_or((DEFAULT_PATHS / self.width as u64).max(FEWEST_PROBES));
        let is_unbounded = self.probes.is_none() && run.plan.settings.time_limit.is_none();
        let search =
            if is_unbounded { run.search.at_most(DEFAULT_TIME) } else { run.search.clone() };
        search.tell(Event::Phase("probing"));
        let report = tree.estimate(&search, Probes::new(wanted).width(self.width));
        let mut record = run.record(method, Status::Complete, report.stats);
        let sizes = match report.outcome {
            Outcome::Solved(sizes) => sizes,
            Outcome::Stopped(stop) => return no_probe(stop, record, run),
            Outcome::NoSolution => return no_probe(Stop::Budget, record, run),
        };
        if run.search.proceed() == Err(Stop::Interrupted) {
            record.stop(Stop::Interrupted);
        }
        // Timing takes about as long as the probes did, within bounds.
        let trial = Duration::from_secs_f64((4.0 * record.seconds).clamp(0.001, 0.05));
        let forecast = Forecast {
            seconds_per_check: tree.trial(trial, run.search).seconds_per_check,
            threads: run.search.threads.min(parallel::cores()),
            count: (run.printer.style != Style::Silent && run.is_alone)
                .then(|| count_forecast(instance, run.search))
                .flatten(),
            unpruned: tree.unpruned(),
            references: instance.references(),
            width: self.width,
            sizes,
        };
        forecast.report(
            record,
            &format!("the {method} tree of {}", instance.describe()),
            wanted,
            run,
        )
    }
}

fn no_probe(stop: Stop, mut record: Record, run: &Run<'_>) -> Result<Record, Failure> {
    record.stop(stop);
    run.placeholder(&record)?;
    run.conclude(record, || {
        format!("{stop} before one probe was finished; allow more, or try a smaller --width")
    })
}

/// The core-seconds of `count`, by the method that it would really use.
fn count_forecast(instance: &impl Instance, search: &Search) -> Option<Magnitude> {
    let brief = search
        .with_grace(Duration::from_millis(250))
        .at_most(Duration::from_secs(1))
        .observed(None)
        .threads(1);
    instance.counter(Method::Auto, &brief).ok()?.counter.core_seconds(&brief)
}

/// Everything that an estimate says.
struct Forecast {
    sizes: estimate::Estimate,
    width: usize,
    seconds_per_check: f64,
    threads: usize,
    unpruned: Option<Magnitude>,
    references: Vec<Reference>,
    count: Option<Magnitude>,
}

impl Forecast {
    fn report(
        &self,
        mut record: Record,
        subject: &str,
        wanted: u64,
        run: &Run<'_>,
    ) -> Result<Record, Failure> {
        let cautions = self.cautions(record.method);
        record.set("estimate", self.json(&cautions));
        if run.is_alone {
            run.printer.answer(self.text().trim_end())?;
            cautions.iter().for_each(|caution| run.printer.warn(caution));
        } else {
            let solutions =
                self.sizes.solutions.map_or("none seen".to_owned(), |figure| roughly(figure.mean));
            run.printer.answer(format_args!(
                "nodes checked: {}; solutions: {solutions}",
                roughly(self.sizes.checked.mean)
            ))?;
        }
        let ending = if self.sizes.probes < wanted { ", when a limit ended it" } else { "" };
        run.conclude(record, || {
            format!(
                "{subject}; {} of width {}{ending}",
                counted(self.sizes.probes, "probe"),
                grouped(self.width)
            )
        })
    }

    fn seconds(&self) -> Figure {
        let checked = self.sizes.checked;
        let mean = checked.mean * (self.seconds_per_check / self.threads as f64);
        Figure { mean, relative_error: checked.relative_error.hypot(TIMING_ERROR), ..checked }
    }

    /// What makes the figures or their errors doubtful, and what to try.
    fn cautions(&self, method: Method) -> Vec<String> {
        let estimate::Estimate { probes, checked, solutions, .. } = &self.sizes;
        let wider = (self.width * 100).min(estimate::WIDEST);
        let better_tree = if method == Method::Textbook { " or --method backtrack" } else { "" };
        let advice = format!("try more --probes, --width {wider}{better_tree}");
        let dominance = |name: &str, figure: &Figure| {
            let share = 100.0 * figure.largest_share;
            (*probes >= FEW && figure.largest_share > DOMINANT)
                .then(|| format!("one probe makes up {share:.0}% of the {name}, so the true error may be far larger; {advice}"))
        };
        let about_solutions = match solutions {
            None => Some(format!(
                "no probe reached a solution, which does not prove that there is none; {advice}"
            )),
            Some(figure) if figure.hits < FEW.min(*probes) => Some(format!(
                "only {} of {} reached a solution, so their number is rough; {advice}",
                figure.hits,
                counted(probes, "probe")
            )),
            Some(figure) => dominance("solutions", figure),
        };
        let few = (*probes < FEW).then(|| {
            format!(
                "with only {}, the errors are rough guesses; try more --probes",
                counted(probes, "probe")
            )
        });
        [few, dominance("nodes", checked), about_solutions].into_iter().flatten().collect()
    }

    fn json(&self, cautions: &[String]) -> Value {
        let number = |number: Magnitude| format!("{number:.5}");
        let figure = |figure: Figure| json!({ "mean": number(figure.mean), "relative_error": figure.relative_error });
        let levels = self.sizes.levels.iter().take(MOST_LEVELS_IN_JSON);
        let levels = levels.map(|level| json!({ "checked": number(level.checked), "nodes": number(level.nodes), "solutions": number(level.solutions) }));
        let mut json = json!({
            "checked": figure(self.sizes.checked),
            "nodes": self.sizes.nodes.map(figure),
            "solutions": self.sizes.solutions.map(figure),
            "seconds": figure(self.seconds()),
            "unpruned": self.unpruned.map(|size| format!("{size:.9}")),
            "count_core_hours": self.count.map(|seconds| number(seconds * 3600f64.recip())),
            "probes": self.sizes.probes,
            "probes_with_solutions": self.sizes.solutions.map_or(0, |figure| figure.hits),
            "width": self.width,
            "levels": levels.collect::<Vec<_>>(),
            "cautions": cautions,
        });
        self.references
            .iter()
            .for_each(|reference| json[reference.field] = number(reference.value).into());
        json
    }

    fn text(&self) -> String {
        let row = |name: &str, value: String, remark: String| vec![name.to_owned(), value, remark];
        let error = |figure: Figure| match 100.0 * figure.relative_error {
            0.0 => "all probes agree".to_owned(),
            percent => {
                format!("± {percent:.*}%", usize::from(percent < 10.0) + usize::from(percent < 0.1))
            }
        };
        let estimated = |name, figure: Option<Figure>| match figure {
            Some(figure) => row(name, roughly(figure.mean), error(figure)),
            None => row(name, "none seen".to_owned(), String::new()),
        };
        let seconds = self.seconds();
        let mut rows = vec![
            estimated("nodes checked", Some(self.sizes.checked)),
            estimated("promising nodes", self.sizes.nodes),
            estimated("solutions", self.sizes.solutions),
            row(
                "time to walk it",
                long_duration(seconds.mean),
                format!("{}, on {}", error(seconds), counted(self.threads, "thread")),
            ),
        ];
        rows.extend(
            self.unpruned
                .map(|size| row("without pruning", roughly(size), "nodes, by formula".to_owned())),
        );
        rows.extend(self.references.iter().map(|known| {
            row(&known.field.replace('_', " "), roughly(known.value), known.label.clone())
        }));
        rows.extend(self.count.map(|seconds| {
            let core_hours = roughly(seconds * 3600f64.recip());
            row(
                "time to count",
                long_duration(seconds),
                format!("on one core by count's own method: {core_hours} core-hours"),
            )
        }));
        format!("{}\n{}", self.profile(), table(&rows, 3))
    }

    /// The size of each level, or of every so many in a deep tree.
    fn profile(&self) -> String {
        let levels = &self.sizes.levels;
        let every = levels.len().div_ceil(MOST_LEVELS_SHOWN);
        let shown = levels
            .iter()
            .enumerate()
            .filter(|(depth, _)| depth % every == 0 || depth + 1 == levels.len());
        let mut rows = vec![["level", "checked", "promising"].map(String::from).to_vec()];
        rows.extend(shown.map(|(depth, level)| {
            vec![grouped(depth), roughly(level.checked), roughly(level.nodes)]
        }));
        table(&rows, 0)
    }
}
