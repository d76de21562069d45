//! Running the compiler.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::library;
use crate::error::Error;
use crate::formats::io::error::cause_of;
use crate::formats::io::process::Ending;
use crate::formats::io::{ReadError, process};
use crate::search::{Halt, Search};

pub(super) const COMPILER: &str = "minizinc";
/// How much of either end of what the compiler says is passed on.
const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 300;

/// A scratch folder with our library, and the files that the compiler gets.
pub(super) struct Workshop<'a> {
    pub(super) name: &'a str,
    search: Search,
    pub(super) folder: TempDir,
    solver: PathBuf,
    /// Each with what the user calls it.
    files: Vec<(PathBuf, String)>,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(name: &'a str, search: Search) -> Result<Self, Error> {
        let trouble = |cause| ReadError::new(name, format!("cannot compile it: {cause}"));
        let folder = path::absolute(env::temp_dir()).and_then(TempDir::new_in);
        let folder = folder.map_err(|error| trouble(cause_of(&error)))?;
        // MiniZinc wants a program's name even when it runs none.
        let solver = library::install(folder.path(), &["queenside"]);
        let solver = solver.map_err(|error| trouble(error.to_string()))?;
        Ok(Self { name, search, folder, solver, files: Vec::new() })
    }

    pub(super) fn add(&mut self, path: PathBuf, title: &str) {
        self.files.push((path, title.to_owned()));
    }

    pub(super) fn copy(&mut self, name: &str, title: &str, content: &str) -> Result<(), Error> {
        let path = self.folder.path().join(name);
        fs::write(&path, content).map_err(|error| self.trouble(&error))?;
        self.add(path, title);
        Ok(())
    }

    /// Runs the compiler on the files, and gives its output and its remarks.
    pub(super) fn run(
        &self,
        options: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<(Vec<u8>, String), Halt> {
        let mut command = Command::new(COMPILER);
        command.arg("--solver").arg(&self.solver).args(options.into_iter().map(Into::into));
        command.args(self.files.iter().map(|(path, _)| path));
        let output = self.folder.path().join("printed");
        let finished = process::run(command, &output, &self.search);
        let ending = finished.map_err(|error| self.trouble(&error))?.ending;
        let read = |path: &Path| fs::read(path).map_err(|error| self.trouble(&error));
        let remarks = self.remarks(&String::from_utf8_lossy(&read(&process::log_of(&output))?));
        let cause = match ending {
            Ending::Exited(status) if status.success() => return Ok((read(&output)?, remarks)),
            Ending::Stopped(stop) => return Err(stop.into()),
            Ending::Exited(status) if remarks.is_empty() => {
                format!("MiniZinc failed with {status}")
            }
            Ending::Exited(_) => format!("MiniZinc cannot compile it:\n{remarks}"),
            Ending::Flooded => "MiniZinc prints without end".to_owned(),
            Ending::Unstarted(error) if error.kind() == ErrorKind::NotFound => format!(
                "compiling it needs `{COMPILER}` on the PATH; install MiniZinc from https://www.minizinc.org"
            ),
            Ending::Unstarted(error) => format!("cannot run `{COMPILER}`: {}", cause_of(&error)),
        };
        Err(self.refusal(cause).into())
    }

    /// The two ends of the compiler's log, with the user's names for the files.
    fn remarks(&self, log: &str) -> String {
        let line = |line: &str| {
            let rename = |line: String, (path, title): &(PathBuf, String)| {
                line.replace(&*path.to_string_lossy(), title)
            };
            let line = self.files.iter().fold(line.trim_end().to_owned(), rename);
            line.chars().take(LONGEST_LINE).collect::<String>()
        };
        let mut lines: Vec<_> = log.lines().filter(|line| !line.trim().is_empty()).collect();
        if lines.len() > 2 * MOST_LINES {
            lines.splice(MOST_LINES..lines.len() - MOST_LINES, ["…"]);
        }
        lines.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn refusal(&self, cause: String) -> Error {
        ReadError::new(self.name, cause).into()
    }

    pub(super) fn trouble(&self, error: &io::Error) -> Error {
        self.refusal(format!("cannot compile it: {}", cause_of(error)))
    }
}
