//! One run of an outside program.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use serde_json::Map;
use tempfile::TempDir;

use super::judge::Judge;
use crate::cli::failure::Failure;
use crate::cli::job::Job;
use crate::experiment::{Course, Row, tidy};
use crate::formats::io::output::WriteError;
use crate::formats::io::process;
use crate::formats::io::process::{Ending, Finished};
use crate::formats::io::source::LARGEST_INPUT;
use crate::human::quoted;
use crate::search::{Search, Stats, Status, Stop};

/// A scheduler signals every process of a job, and ours may hear of it this much later.
#[cfg(unix)]
const SIGNAL_DELAY: Duration = Duration::from_millis(500);

/// The file of a program: relative to `base` if its name has a folder, and otherwise on the `PATH`.
pub(super) fn locate(name: &str, base: &Path) -> Result<PathBuf, Failure> {
    let has_folder = name.contains(std::path::is_separator);
    let folders = match has_folder {
        true => vec![base.to_owned()],
        false => env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
    };
    let names = [name.to_owned(), name.to_owned() + env::consts::EXE_SUFFIX];
    let mut paths = folders
        .iter()
        .flat_map(|folder| names.iter().map(move |name| base.join(folder).join(name)));
    paths.find(|path| is_executable(path)).ok_or_else(|| {
        let lack = match (has_folder, base.join(name).is_file()) {
            (true, true) => "is not executable",
            (true, false) => "is not found from the spec's folder",
            (false, true) => "is not on the PATH; write ./ before one that is beside the spec",
            (false, false) => "is not on the PATH",
        };
        Failure::refused(format!("the program {} {lack}", quoted(name)))
    })
}

pub(super) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 == 0) {
        return false;
    }
    path.is_file()
}

/// Where one thread's programs print.
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> Result<Self, Failure> {
        Ok(Self(tempfile::tempdir().map_err(WriteError::at(&env::temp_dir()))?))
    }

    fn output(&self) -> PathBuf {
        self.0.path().join("output")
    }

    /// The command that checks the output as a solution of `problem`.
    pub(super) fn checker(&self, mut problem: Vec<String>) -> Vec<String> {
        let option = format!("--solution={}", self.output().display());
        problem.insert(problem.len().min(1), option);
        problem.insert(0, "verify".to_owned());
        problem
    }

    /// Runs the program of `words` in the folder `base`. `checker` is the job of [`Self::checker`].
    pub(super) fn run(
        &self,
        words: &[String],
        base: &Path,
        limit: Duration,
        checker: &Job,
        halt: &Search,
    ) -> Result<Row, Failure> {
        let mut command = Command::new(locate(&words[0], base)?);
        command.args(&words[1..]).current_dir(base);
        let Finished { ending, seconds, complaint, growth } =
            process::run(command, &self.output(), &halt.clone().time_limit(limit))
                .map_err(|error| Failure::refused(format!("it cannot be run: {error}")))?;
        let mut course = checker.instances[0].problem().objective().map(|it| Course::new(it.sense));
        let is_stopped = matches!(ending, Ending::Stopped(_));
        let (output, judge) = (&self.output(), Judge { checker, halt, growth: &growth });
        let verdict = match &ending {
            Ending::Exited(exit) if exit.success() => judge.all(output, true, course.as_mut())?,
            Ending::Stopped(Stop::Time) => judge.all(output, false, course.as_mut())?,
            _ => None,
        };
        let (status, reason) = verdict.unwrap_or_else(|| match ending {
            Ending::Exited(exit) => (Status::Failed, Some(crash(exit, &complaint))),
            Ending::Stopped(stop) => (stop.into(), Some(stop.to_string())),
            Ending::Unstarted(error) => (
                Status::Failed,
                Some(format!("it cannot be started, perhaps for its #! line: {error}")),
            ),
            Ending::Flooded => {
                (Status::Invalid, Some(format!("it printed over {} MiB", LARGEST_INPUT >> 20)))
            }
        });
        // A program that has given one wrong answer gets no credit for the others.
        course.iter_mut().filter(|_| status != Status::Solved).for_each(|it| it.finds.clear());
        let mut fields = Map::from_iter(reason.map(|reason| ("reason".to_owned(), reason.into())));
        fields
            .extend(course.as_ref().and_then(Course::best).map(|it| ("best".to_owned(), tidy(it))));
        let mut row = Row::new(None, status, Stats::default(), seconds, fields);
        row.cut |= is_stopped && status == Status::Solved;
        Ok(row.with_course(course))
    }
}

/// Says how a program failed.
fn crash(exit: ExitStatus, complaint: &str) -> String {
    // A run that the whole job's end cut short must not be recorded as the program's fault.
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&exit) == Some(libc::SIGTERM)
        || exit.code() == Some(128 + libc::SIGTERM)
    {
        std::thread::sleep(SIGNAL_DELAY);
    }
    if complaint.is_empty() { exit.to_string() } else { format!("{exit}; {complaint}") }
}
