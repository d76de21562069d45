//! `experiment`: a grid of commands and outside programs, times seeds.

mod check;
mod judge;
mod named;
mod program;
mod trial;
mod watchlist;

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use self::check::Programs;
use self::trial::Trials;
use self::watchlist::Watchlist;
use crate::cli::failure::Failure;
use crate::cli::options::{self, Voice};
use crate::cli::printer::{Printer, Style};
use crate::cli::signals::catch_signals;
use crate::cli::watchdog::Watchdog;
use crate::experiment::{Folder, names, runner};
use crate::formats::io::output::would_replace;
use crate::formats::io::quantity;
use crate::formats::stored::version::VERSION;
use crate::human::{counted, duration, grouped};
use crate::platform::Instant;
use crate::search::count::Shard;
use crate::search::{Event, Search, Status, parallel};

/// In any other help text, clap turns `{n}` into a line end.
const HELP: &str = r#"{about-with-newline}
{usage-heading} {usage}

{all-args}

Example:
  queenside experiment spec.toml -o results

with this in spec.toml:
  title = "Repair steps by board size"
  seed = 1
  runs = 200
  command = """solve queens {n} \
    --method {method} --max-steps 1000"""

  [grid]
  n = [100, 1000, 10000]
  method = ["min-conflicts", "repair"]
  # or files, as in graph = { files = "graphs/*.col" }

or, in place of `command`, with series that have names and grids of their own:
  [[series]]
  name = "Repair"
  command = "solve queens {n} --method {method} --max-steps 1000"

  [[series]]
  name = "My solver"
  program = ["./solver", "{n}", "{seed}"]
  time_limit = "10s"
  verify = "queens {n}"
  grid = { n = [10, 100] }"#;

#[derive(Args)]
#[command(help_template = HELP)]
pub(crate) struct Experiment {
    /// The commands, the grid and the number of runs
    #[arg(value_name = "SPEC.toml")]
    spec: PathBuf,
    /// The folder for the records and the report; an unfinished experiment there goes on
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Do only part I of K of the runs, for `merge`
    #[arg(long, value_name = "I/K", value_parser = quantity::shard)]
    shard: Option<Shard>,
    /// Runs to do at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
    /// Let the spec run outside programs, with all your rights
    #[arg(long)]
    allow_programs: bool,
    #[command(flatten)]
    voice: Voice,
}

impl Experiment {
    pub(crate) fn run(self) -> Result<u8, Failure> {
        let began = Instant::now();
        let json = self.voice.json || self.shard.is_some();
        let printer = Printer::new(&Voice { json, ..self.voice }.into());
        let search = Search::new()
            .threads(self.threads.unwrap_or_else(parallel::cores))
            .interrupt(catch_signals())
            .observed(printer.progress.clone().map(|progress| progress as _));
        // Outside the runs every file is whole at every moment, so a signal may simply end the process.
        let farewell = Box::new(|_| Status::Interrupted.exit_code());
        let watchdog = Watchdog::start(search.clone(), printer.progress.clone(), farewell);
        search.tell(Event::Phase("checking the spec"));
        let (mut folder, watchlist) = watchdog.guard(|| self.open(&printer))?;
        let manifest = folder.manifest.clone();
        search.tell(Event::Phase("running"));
        let ran = runner::run(&mut folder, &search, || Trials::new(&manifest, &watchlist));
        printer.clear_progress();
        ran?;
        if !folder.is_finished() {
            return conclude(&folder, Status::Interrupted, began, &printer);
        }
        watchlist.conclude()?;
        search.tell(Event::Phase("writing the report"));
        publish(&folder, began, &printer)
    }

    fn open(&self, printer: &Printer) -> Result<(Folder, Watchlist), Failure> {
        let programs = if self.allow_programs { Programs::Allowed } else { Programs::Refused };
        let (manifest, watchlist) = check::manifest(&self.spec, self.shard, programs, printer)?;
        let inputs = manifest.inputs.keys().map(|name| Path::new(&manifest.base).join(name));
        for input in inputs.chain([self.spec.clone()]) {
            if names::FILES.iter().any(|file| would_replace(&self.output.join(file), &input)) {
                return Err(Failure::refused(format!(
                    "-o would replace {}, which the experiment reads; name another folder",
                    input.display()
                )));
            }
        }
        watchlist.take_up(&self.output)?;
        let folder = Folder::open(&self.output, manifest)?;
        let (done, damaged) = (folder.records.rows.len(), folder.records.damaged);
        if damaged > 0 && !folder.is_finished() {
            printer.warn(format_args!(
                "{} cannot be read, and will be run again",
                counted(damaged, "record")
            ));
        }
        if done > 0 {
            printer.note(format_args!(
                "{} has {} already",
                self.output.display(),
                counted(done, "run")
            ));
        }
        Ok((folder, watchlist))
    }
}

/// Writes the report of a finished folder, prints its table, and gives the exit code.
pub(super) fn publish(folder: &Folder, began: Instant, printer: &Printer) -> Result<u8, Failure> {
    let Some(summary) = folder.report()? else {
        return conclude(folder, Status::Partial, began, printer);
    };
    for name in summary.absent_measures() {
        printer.warn(format_args!(
            "no cell has the measure '{name}' in all its runs; see the columns of runs.csv"
        ));
    }
    summary.faults().for_each(|fault| printer.warn(fault));
    let width = if printer.stdout_is_terminal { printer.width() } else { usize::MAX };
    printer.answer(summary.text(width).trim_end())?;
    conclude(folder, Status::Complete, began, printer)
}

fn conclude(
    folder: &Folder,
    status: Status,
    began: Instant,
    printer: &Printer,
) -> Result<u8, Failure> {
    let Folder { path, manifest, records, .. } = folder;
    let (runs, seconds) = (records.rows.len(), began.elapsed().as_secs_f64());
    if printer.style == Style::Json {
        let mut record = json!({
            "status": status,
            "seed": manifest.design.seed,
            "cells": manifest.design.cells.len(),
            "runs": runs,
            "folder": path.to_string_lossy(),
            "seconds": seconds,
            "version": VERSION,
        });
        manifest.shard.into_iter().for_each(|shard| record["shard"] = shard.to_string().into());
        printer.print_untrusted(&|out| writeln!(out, "{record}"))?;
    }
    printer.flush()?;
    let shown = |file: &str| Path::join(path, file).display().to_string();
    let next = match (status, manifest.shard) {
        (Status::Interrupted, _) => {
            format!("of {}; the same command goes on from there", grouped(manifest.slots().count()))
        }
        (_, Some(shard)) => format!("of shard {shard}; `merge` joins the shards"),
        (_, None) => format!("in {}; the report is {}", duration(seconds), shown(names::PAGE)),
    };
    if printer.is_talking() {
        printer.headline(status, &format!("{} {next}", counted(runs, "run")));
    }
    Ok(status.exit_code())
}
