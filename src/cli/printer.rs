//! Where words go: answers to standard output or a file, and the rest to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex};

use console::{Term, style};
use serde_json::{Map, Value};

use super::failure::Failure;
use super::observers::Progress;
use super::options::{Outputs, Voice};
use super::record::{Provenance, Record, Writing};
use super::terminal::{Stdout, stdout, to_stderr, wrapped};
use super::words::work;
use super::writers::Printable;
pub(crate) use super::writers::within;
use crate::formats::io::output::{Output, WriteError};
use crate::formats::io::source::is_standard_stream;
use crate::human::{duration, printable};
use crate::search::parallel::lock;
use crate::search::{Search, Status};
use crate::verbs::AnySolution;

const BUFFER: usize = 1 << 16;

/// What standard output gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Nothing, and standard error neither: the run is part of an experiment.
    Silent,
    /// Whole answers for a pipe.
    Plain,
    /// Drawings where they fit.
    Terminal,
    Json,
}

/// Where solutions go.
enum Destination {
    Stdout,
    File(Output),
    /// To a caller that draws them itself, and only those of `solve`.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Kept(Option<AnySolution>),
    Nowhere,
}

pub(crate) struct Printer {
    pub(crate) style: Style,
    quiet: bool,
    stdout: Mutex<BufWriter<Stdout>>,
    pub(crate) stdout_is_terminal: bool,
    destination: Mutex<Destination>,
    /// The bar, if standard error is a terminal that wants one.
    pub(crate) progress: Option<Arc<Progress>>,
    /// Whether a frame of `--watch` may lie below the cursor.
    is_animated: bool,
    provenance: Mutex<Provenance>,
}

impl Printer {
    pub(crate) fn new(outputs: &Outputs) -> Self {
        let stdout_is_terminal = io::stdout().is_terminal();
        let wants_progress = !outputs.voice.quiet && !outputs.watch && io::stderr().is_terminal();
        Self {
            style: match (outputs.voice.json, stdout_is_terminal && outputs.output.is_none()) {
                (true, _) => Style::Json,
                (false, true) => Style::Terminal,
                (false, false) => Style::Plain,
            },
            quiet: outputs.voice.quiet,
            stdout: Mutex::new(BufWriter::with_capacity(BUFFER, stdout())),
            stdout_is_terminal,
            destination: Mutex::new(if outputs.no_solution {
                Destination::Nowhere
            } else {
                Destination::Stdout
            }),
            progress: wants_progress.then(Arc::default),
            is_animated: outputs.watch,
            provenance: Mutex::default(),
        }
    }

    pub(crate) fn silent() -> Self {
        let voice = Voice { json: false, quiet: true };
        let quiet = Self::new(&Outputs { no_solution: true, ..voice.into() });
        Self { style: Style::Silent, stdout_is_terminal: false, ..quiet }
    }

    /// Sends solutions to the file of `-o` from now on.
    pub(crate) fn open_file(&self, outputs: &Outputs) -> Result<(), Failure> {
        if let Some(path) = outputs.output.as_ref().filter(|path| !is_standard_stream(path)) {
            *lock(&self.destination) = Destination::File(Output::create(path)?);
        }
        Ok(())
    }

    /// The file of `-o`, for the caller to commit or drop.
    pub(crate) fn take_file(&self) -> Option<Output> {
        let mut destination = lock(&self.destination);
        match std::mem::replace(&mut *destination, Destination::Nowhere) {
            Destination::File(output) => Some(output),
            other => {
                *destination = other;
                None
            }
        }
    }

    /// Hands over a solution that has been delivered, in case the caller keeps it.
    pub(crate) fn leave(&self, solution: AnySolution) {
        if let Destination::Kept(kept) = &mut *lock(&self.destination) {
            *kept = Some(solution);
        }
    }

    /// Runs `work`, and gives the solution that it leaves in place of printing it.
    #[cfg(target_family = "wasm")]
    pub(crate) fn keeping<T>(&self, work: impl FnOnce() -> T) -> (T, Option<AnySolution>) {
        *lock(&self.destination) = Destination::Kept(None);
        match (work(), &mut *lock(&self.destination)) {
            (result, Destination::Kept(kept)) => (result, kept.take()),
            (result, _) => (result, None),
        }
    }

    /// Whether solutions go to standard output.
    pub(crate) fn shows_solutions(&self) -> bool {
        matches!(*lock(&self.destination), Destination::Stdout)
    }

    /// Whether notes and summaries are shown.
    pub(crate) fn is_talking(&self) -> bool {
        !self.quiet
    }

    pub(crate) fn width(&self) -> usize {
        Term::stdout().size().1.into()
    }

    /// Writes our own text to standard output, whatever the style but silence.
    pub(crate) fn print(&self, write: &Writing<'_>) -> Result<(), Failure> {
        if self.style == Style::Silent {
            return Ok(());
        }
        let mut stdout = lock(&self.stdout);
        if !self.stdout_is_terminal {
            return write(&mut *stdout).map_err(Failure::on_stdout);
        }
        self.clear_progress();
        write(&mut *stdout).and_then(|()| stdout.flush()).map_err(Failure::on_stdout)
    }

    /// Prints the answer of a verb, which JSON carries in its record instead.
    pub(crate) fn answer(&self, text: impl Display) -> Result<(), Failure> {
        match self.style {
            Style::Json => Ok(()),
            _ if self.stdout_is_terminal => {
                self.print(&|out| writeln!(out, "{}", wrapped(&text.to_string(), self.width())))
            }
            _ => self.print(&|out| writeln!(out, "{text}")),
        }
    }

    /// Prints text that may hold names from a file, which must not steer a terminal.
    pub(crate) fn print_untrusted(&self, write: &Writing<'_>) -> Result<(), Failure> {
        if self.stdout_is_terminal {
            self.print(&|out| write(&mut Printable(out)))
        } else {
            self.print(write)
        }
    }

    /// Writes a solution as text, to wherever solutions go. JSON carries it in its record instead.
    pub(crate) fn solution(&self, write: &Writing<'_>) -> Result<(), Failure> {
        match &mut *lock(&self.destination) {
            Destination::File(output) => Ok(write(output).map_err(WriteError::at(output.path()))?),
            Destination::Stdout if self.style != Style::Json => self.print_untrusted(write),
            _ => Ok(()),
        }
    }

    pub(crate) fn solution_line(&self, write: &Writing<'_>) -> Result<(), Failure> {
        self.solution(&|out| write(out).and_then(|()| out.write_all(b"\n")))
    }

    /// Prints the record if the style is JSON, with the solution if that goes to standard output.
    pub(crate) fn record(
        &self,
        record: &Record,
        solution: Option<&Writing<'_>>,
        search: &Search,
    ) -> Result<(), Failure> {
        match solution.filter(|_| self.shows_solutions()) {
            _ if self.style != Style::Json => Ok(()),
            Some(solution) => self.print_untrusted(&|out| {
                within(search, out, &|out| {
                    record.write_json(Some(solution), &lock(&self.provenance), out)
                })
            }),
            None => {
                self.print_untrusted(&|out| record.write_json(None, &lock(&self.provenance), out))
            }
        }
    }

    /// Sets what the records from now on say of the file.
    pub(crate) fn set_input(&self, input: Map<String, Value>) {
        lock(&self.provenance).input = input;
    }

    /// Reports `times` instances that a stop left no time for. They may be millions, so their line is made once.
    pub(crate) fn skipped(&self, record: &Record, times: usize) -> Result<(), Failure> {
        let (word, mut json) = (format!("{}\n", record.status.name()), Vec::new());
        self.solution(&|out| out.write_all(word.repeat(times).as_bytes()))?;
        if self.style != Style::Json {
            return Ok(());
        }
        record.write_json(None, &Provenance::default(), &mut json).map_err(Failure::on_stdout)?;
        self.print(&|out| (0..times).try_for_each(|_| out.write_all(&json)))
    }

    pub(crate) fn flush(&self) -> Result<(), Failure> {
        lock(&self.stdout).flush().map_err(Failure::on_stdout)
    }

    pub(crate) fn note(&self, note: impl Display) {
        if self.is_talking() {
            self.say(printable(&note.to_string()));
        }
    }

    pub(crate) fn warn(&self, warning: impl Display) {
        if self.style != Style::Silent {
            lock(&self.provenance).warnings.push(warning.to_string());
            self.say(format_args!(
                "{} {}",
                style("warning:").for_stderr().yellow().bold(),
                printable(&warning.to_string())
            ));
        }
    }

    /// The status with what it is about.
    pub(crate) fn headline(&self, status: Status, headline: &str) {
        let word = style(format!("{}:", status.name())).for_stderr().bold();
        let word = match status {
            Status::Solved | Status::Complete | Status::Valid => word.green(),
            Status::None | Status::Invalid | Status::Failed => word.red(),
            Status::Partial | Status::Unknown | Status::Interrupted => word.yellow(),
        };
        self.say(format_args!("{word} {}", printable(headline)));
    }

    /// The headline, and below it the method, the seed, the work and the time.
    pub(crate) fn summary(&self, record: &Record, headline: impl FnOnce() -> String) {
        if !self.is_talking() {
            return;
        }
        let mut facts = vec![record.method.to_string(), format!("seed {}", record.seed)];
        facts.extend(work(&record.stats));
        facts.push(duration(record.seconds));
        self.headline(record.status, &headline());
        if !matches!(record.status, Status::Valid | Status::Invalid) {
            self.say(style(format!("  {}", facts.join(" · "))).for_stderr().dim());
        }
    }

    pub(crate) fn clear_progress(&self) {
        if let Some(progress) = &self.progress {
            progress.clear();
        }
        if self.is_animated {
            let _ = Term::stderr().clear_to_end_of_screen();
        }
    }

    fn say(&self, line: impl Display) {
        self.clear_progress();
        to_stderr(&line.to_string());
    }
}
