//! `fzn`: the protocol by which MiniZinc runs a solver.

use std::io::{self, Write};
use std::num::ParseIntError;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::flags::with_flags;
use crate::cli::options;
use crate::cli::printer::Printer;
use crate::cli::signals::catch_signals;
use crate::cli::watchdog::Watchdog;
use crate::formats::instances::flatzinc;
use crate::formats::instances::flatzinc::FlatZinc;
use crate::formats::io::Source;
use crate::model::{Assignment, Model};
use crate::platform::Instant;
use crate::search::backtrack::Listed;
use crate::search::parallel;
use crate::search::{Method, Outcome, Search, Stats};
use crate::verbs::{Answer, checked};

const COMPLETE: &str = "==========\n";
const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====\n";
const UNKNOWN: &str = "=====UNKNOWN=====\n";

#[derive(Args)]
// MiniZinc repeats a flag that both the user and a configuration give.
#[command(
    args_override_self = true,
    after_help = "Example:\n  queenside fzn -i -t 1000 examples/data/tour.fzn"
)]
pub(crate) struct Fzn {
    /// The FlatZinc file; `-` is standard input
    file: PathBuf,
    /// Print every solution; with an objective, each better one
    #[arg(short)]
    all: bool,
    /// Print each better solution of an optimisation
    #[arg(short)]
    intermediate: bool,
    /// Stop after this many solutions, where there is no objective; 0 is all
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Ignore the model's search annotations
    #[arg(short)]
    free: bool,
    /// Threads to use, or 0 for all cores; the answer does not depend on it
    #[arg(short = 'p', value_name = "N", default_value = "1", value_parser = threads)]
    threads: usize,
    /// Seed of every random choice
    #[arg(short = 'r', value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = seed)]
    seed: u64,
    /// Print statistics
    #[arg(short)]
    statistics: bool,
    /// Stop after this many milliseconds; 0 is never
    #[arg(short, value_name = "MS")]
    time: Option<u64>,
    /// How to search: auto, repair, backtrack or sat
    #[arg(long, default_value = "auto")]
    method: Method,
}

/// What a search has shown.
struct Ending {
    has_solution: bool,
    is_complete: bool,
    caveat: Option<String>,
    statistics: Vec<(&'static str, String)>,
}

impl Fzn {
    /// Every closing line has exit code 0, since MiniZinc takes any other for a fault.
    pub(crate) fn run(self) -> Result<u8, Failure> {
        let began = Instant::now();
        let limit = self.time.filter(|&time| time > 0).map_or(Duration::MAX, Duration::from_millis);
        let search = Search::new().seed(self.seed).threads(self.threads).method(self.method);
        let search = search.interrupt(catch_signals()).at_most(limit);
        let farewell = |_| print(UNKNOWN.as_bytes()).map_or_else(Failure::announce, |()| 0);
        let read = || flatzinc::read(&Source::read(&self.file)?.into_detected_text()?);
        let contents = Watchdog::start(search.clone(), None, Box::new(farewell)).guard(read)?;
        let printer = Printer::new(&options::Outputs::default());
        contents
            .warnings
            .iter()
            .for_each(|warning| printer.warn(with_flags(&warning.clone().into())));

        let mut flat = contents.value;
        let mut model = std::mem::take(&mut flat.model);
        if self.free {
            model.phases.clear();
        }
        let (flat, reading) = (Arc::new(flat), began.elapsed());
        let wanted = match self.limit {
            None if !self.all => Some(1),
            limit => limit.filter(|&limit| limit > 0),
        };
        let mut ending = if model.objective.is_none() && wanted != Some(1) {
            list(&model, &flat, wanted, &search)?
        } else {
            solve(&model, &flat, self.all || self.intermediate, &search)?
        };

        ending.caveat.iter().for_each(|caveat| printer.warn(caveat));
        let mut closing = String::from(match (ending.has_solution, ending.is_complete) {
            (true, true) => COMPLETE,
            (true, false) => "",
            (false, true) => UNSATISFIABLE,
            (false, false) => UNKNOWN,
        });
        if self.statistics {
            let times = [("initTime", reading), ("solveTime", began.elapsed() - reading)];
            ending
                .statistics
                .extend(times.map(|(name, time)| (name, format!("{:.6}", time.as_secs_f64()))));
            closing.extend(
                ending
                    .statistics
                    .iter()
                    .map(|(name, value)| format!("%%%mzn-stat: {name}={value}\n")),
            );
            closing += "%%%mzn-stat-end\n";
        }
        print(closing.as_bytes()).map(|()| 0)
    }
}

fn list(
    model: &Model,
    flat: &FlatZinc,
    wanted: Option<usize>,
    search: &Search,
) -> Result<Ending, Failure> {
    let (mut found, mut printed) = (0_u64, Ok(()));
    let answer = model.several(wanted, search, &mut |solution| {
        (found, printed) = (found + 1, show(flat, &solution));
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed?;
    let mut statistics = vec![("solutions", found.to_string())];
    statistics.extend(work(&answer.stats));
    let is_complete = answer.outcome == Outcome::Solved(Listed::All);
    Ok(Ending {
        has_solution: found > 0,
        is_complete,
        caveat: answer.caveat().map(str::to_owned),
        statistics,
    })
}

fn solve(
    model: &Model,
    flat: &Arc<FlatZinc>,
    is_eager: bool,
    search: &Search,
) -> Result<Ending, Failure> {
    let (mut search, outputs) = (search.clone(), flat.clone());
    if is_eager {
        search = search.on_solution(move |answer: Answer<Assignment>| {
            answer.solution().is_some_and(|solution| show(&outputs, &solution).is_err())
        });
    }
    let answer = checked::solve(model, &search)?;
    let caveat = answer.caveat().map(str::to_owned);
    let Answer { outcome, method, stats, bounds, .. } = answer;
    let is_complete =
        outcome == Outcome::NoSolution || bounds.as_ref().is_some_and(|bounds| bounds.optimal);
    let best = outcome.solution();
    best.iter().filter(|_| !is_eager).try_for_each(|best| show(flat, best))?;

    let mut statistics = vec![("method", format!("\"{method}\""))];
    statistics.extend(work(&stats));
    if let Some(bounds) = bounds {
        statistics.push(("objective", bounds.best.to_string()));
        statistics.extend(bounds.proved_bound().map(|bound| ("objectiveBound", bound.to_string())));
        statistics.extend(bounds.gap().map(|gap| ("gap", gap.to_string())));
    }
    Ok(Ending { has_solution: best.is_some(), is_complete, caveat, statistics })
}

fn work(stats: &Stats) -> [(&'static str, String); 5] {
    let work = [
        ("nodes", stats.checked),
        ("failures", stats.checked.saturating_sub(stats.nodes)),
        ("restarts", stats.restarts),
        ("nogoods", stats.clauses),
        ("steps", stats.steps),
    ];
    work.map(|(name, count)| (name, count.to_string()))
}

fn show(flat: &FlatZinc, solution: &Assignment) -> Result<(), Failure> {
    let mut text = Vec::new();
    flat.write_text(solution, "\n", &mut text).map_err(Failure::on_stdout)?;
    text.extend((!text.is_empty()).then_some(b'\n'));
    text.extend(b"----------\n");
    print(&text)
}

/// Standard output passes on whole lines at once, so MiniZinc has each solution when it is found.
fn print(lines: &[u8]) -> Result<(), Failure> {
    io::stdout().write_all(lines).map_err(Failure::on_stdout)
}

fn threads(typed: &str) -> Result<usize, String> {
    if typed == "0" { Ok(parallel::cores()) } else { options::threads(typed) }
}

/// MiniZinc passes on a seed of either sign.
fn seed(typed: &str) -> Result<u64, ParseIntError> {
    typed.parse().or_else(|_| typed.parse().map(i64::cast_unsigned))
}
