//! `estimate`: the size of a tree and the time to walk it, from random probes.

use std::time::Duration;

use clap::Args;

use super::forecast::Annealed;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::printer::Style;
use crate::cli::record::Record;
use crate::cli::run::Run;
use crate::cli::verb::Verb;
use crate::formats::io::quantity;
use crate::human::{counted, grouped};
use crate::magnitude::Magnitude;
use crate::search::estimate::Probes;
use crate::search::{Event, Meter, Method, Outcome, Search, Status, Stop};
use crate::verbs::{AnyProblem, Forecast, Space, checked};

#[derive(Args)]
pub(crate) struct Estimate {
    /// Random probes to make, or runs of annealing [default: 10,000 over the width, for at most 10 s]
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    probes: Option<u64>,
    /// Nodes that a probe keeps on each level; 1 is Knuth's probe, and more cuts the error sharply
    #[arg(long, value_name = "B", default_value_t = Probes::default().width, value_parser = quantity::size)]
    width: usize,
}

impl Estimate {
    fn probes(&self) -> Probes {
        self.probes.map_or_else(Probes::default, Probes::new).width(self.width)
    }

    fn anneal(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        let problem = run.problem();
        let estimate = checked::anneal(problem, self.probes(), meter)?;
        let mut record = run.record(Method::Anneal, Status::Complete, meter.stats);
        if run.search.proceed() == Err(Stop::Interrupted) {
            record.stop(Stop::Interrupted);
        }
        let annealed = Annealed { estimate, references: problem.known_figures() };
        record.set("estimate", annealed.json());
        run.printer.answer(annealed.figures().trim_end())?;
        annealed.caution().into_iter().for_each(|caution| run.printer.warn(caution));
        run.conclude(record, || {
            format!(
                "{}; {} of annealing",
                problem.description(),
                counted(annealed.estimate.probes, "run")
            )
        })
    }
}

impl Verb for Estimate {
    fn prepare(&mut self, _: usize, _: &mut Context) -> Result<(), Failure> {
        Ok(self.probes().admit()?)
    }

    fn run(&self, run: &Run<'_>, meter: &mut Meter<'_>) -> Result<Record, Failure> {
        if run.plan.method == Method::Anneal {
            return self.anneal(run, meter);
        }
        let space = Space::of(run.problem(), meter)?;
        let (method, tree) = space.shown_tree(run.plan.method, run.search)?;
        run.search.tell(Event::Phase("probing"));
        let report = tree.estimate(&meter.remaining(), self.probes());
        let mut record = run.record(method, Status::Complete, meter.stats + report.stats);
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
        let probes = sizes.probes;
        let mut forecast =
            Forecast::new(space.problem(), &tree, sizes, self.probes().width, trial, run.search);
        if run.printer.style != Style::Silent && run.is_alone {
            forecast.count = count_forecast(space.problem(), Method::Auto, run.search);
        }
        record.set("estimate", forecast.json(method));
        print(&forecast, method, run)?;
        run.conclude(record, || {
            let (tree, width) = (
                format!("the {method} tree of {}", run.problem().description()),
                grouped(self.width),
            );
            let ending =
                if probes < self.probes().wanted() { ", when a limit ended it" } else { "" };
            format!("{tree}; {} of width {width}{ending}", counted(probes, "probe"))
        })
    }
}

fn print(forecast: &Forecast, method: Method, run: &Run<'_>) -> Result<(), Failure> {
    if run.is_alone {
        run.printer.answer(format_args!(
            "{}\n{}",
            forecast.profile(),
            forecast.figures().trim_end()
        ))?;
        forecast.cautions(method).iter().for_each(|caution| run.printer.warn(caution));
        return Ok(());
    }
    run.printer.answer(forecast.line())
}

fn no_probe(stop: Stop, mut record: Record, run: &Run<'_>) -> Result<Record, Failure> {
    record.stop(stop);
    run.placeholder(&record)?;
    run.conclude(record, || {
        format!("{stop} before one probe was finished; allow more, or try a smaller --width")
    })
}

/// The core-seconds of `count`. Under `auto` that is by the method that it would really use.
pub(crate) fn count_forecast(
    problem: &dyn AnyProblem,
    method: Method,
    search: &Search,
) -> Option<Magnitude> {
    let brief = search
        .with_grace(Duration::from_millis(250))
        .at_most(Duration::from_secs(1))
        .observed(None)
        .threads(1);
    problem.counting(method, &mut Meter::new(&brief)).ok()?.counter.core_seconds(&brief)
}
