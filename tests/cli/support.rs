//! Running the real binary in a scratch folder.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder in which commands run.
pub struct Sandbox(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Finished {
    pub line: String,
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies in a file or a folder of the project, under the same name.
    pub fn copy(&self, name: &str) {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if source.is_file() {
            return self.write(name, fs::read(source).unwrap());
        }
        fs::create_dir_all(self.path(name)).unwrap();
        for entry in fs::read_dir(source).unwrap() {
            self.copy(&format!("{name}/{}", entry.unwrap().file_name().display()));
        }
    }

    /// The lines of a CSV file, each by the names of its columns.
    pub fn table(&self, name: &str) -> Vec<HashMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Starts `queenside LINE`, and waits until `is_ready`.
    pub fn start(&self, line: &str, is_ready: impl Fn() -> bool) -> Child {
        let mut child = self.command(line).spawn().unwrap();
        while !is_ready() {
            assert!(child.try_wait().unwrap().is_none(), "`{line}` ended too early");
            thread::sleep(Duration::from_millis(2));
        }
        child
    }

    /// `queenside LINE`, ready to spawn with all its streams piped.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queenside"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Finished {
        self.pipe("", line)
    }

    pub fn pipe(&self, input: &str, line: &str) -> Finished {
        let mut child = self.command(line).spawn().unwrap();
        // A command that is refused may end without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Finished::of(line, child)
    }

    /// The standard output of a command that must succeed.
    pub fn output(&self, line: &str) -> String {
        self.run(line).exits(0).out
    }

    /// The last object of `LINE --json`, which must exit with `code`.
    pub fn json(&self, line: &str, code: i32) -> Value {
        self.run(&format!("{line} --json")).exits(code).objects().pop().unwrap()
    }

    /// Demands exit code 2, no answer, and a message that holds `cause`.
    pub fn refuses(&self, line: &str, cause: &str) {
        let finished = self.run(line).exits(2);
        assert!(
            finished.out.is_empty() && finished.err.contains(cause),
            "expected '{cause}': {finished:?}"
        );
    }

    /// Demands that a file is well-formed SVG, and gives its text.
    pub fn svg(&self, name: &str) -> String {
        let text = self.read(name);
        assert!(roxmltree::Document::parse(&text).unwrap().root_element().has_tag_name("svg"));
        text
    }
}

impl Finished {
    pub fn of(line: &str, child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "`{line}` panicked: {err}");
        Self { line: line.to_owned(), code: output.status.code(), out, err }
    }

    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "`{}`: {}", self.line, self.err);
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Sends a signal to a running command, and gives what it did.
#[cfg(unix)]
pub fn signal(child: Child, signal: i32) -> Finished {
    // SAFETY: the child is ours and has not been waited for, so its number is no other process's.
    unsafe { libc::kill(child.id() as libc::pid_t, signal) };
    Finished::of(&format!("a command that got signal {signal}"), child)
}
