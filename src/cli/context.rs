//! What a problem's adapter has at hand while it loads.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::flags::with_flags;
use crate::formats::io::{Contents, Source, Text, source};
use crate::message::Message;

/// A file that a command read, with the SHA-256 of its unpacked content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    /// As the command has it.
    pub(crate) name: String,
    pub(crate) sha256: String,
}

/// Where a command's files are, and what reading them brought up.
#[derive(Debug, Default)]
pub(crate) struct Context {
    /// The folder of an experiment's spec. It is `None` for a command typed by the user, whose
    /// files are relative to the working folder and need no hashes.
    pub(crate) base: Option<PathBuf>,
    /// The encoding of `--encoding`.
    pub(crate) encoding: Option<&'static Encoding>,
    /// The file of `-o`.
    pub(crate) output: Option<PathBuf>,
    pub(crate) inputs: Vec<Input>,
    /// Every file that the command reads, which no output may replace.
    pub(crate) paths: Vec<PathBuf>,
    /// How the problem's file was read, for the summary and the JSON's `input`.
    pub(crate) reading: Map<String, Value>,
    /// Shown even with `--quiet`.
    pub(crate) warnings: Vec<String>,
    /// How the input was understood.
    pub(crate) notes: Vec<String>,
}

impl Context {
    /// Whether the command is a line of an experiment's spec.
    pub(crate) fn is_experiment(&self) -> bool {
        self.base.is_some()
    }

    /// The file that a path in the command names.
    pub(crate) fn resolve(&mut self, path: &Path) -> Result<PathBuf, Failure> {
        let path = match &self.base {
            None => path.to_owned(),
            Some(_) if source::is_standard_stream(path) => {
                return Err(Failure::refused("an experiment cannot read standard input"));
            }
            Some(base) => base.join(path),
        };
        self.paths.push(path.clone());
        Ok(path)
    }

    /// The bytes of a file, or of standard input for `-`, unpacked.
    pub(crate) fn read_bytes(&mut self, path: &Path) -> Result<Source, Failure> {
        let mut source = Source::read(&self.resolve(path)?)?;
        // A later file is a solution or a start, which another program has written.
        if self.reading.is_empty() {
            match self.encoding {
                Some(encoding) => source = source.in_encoding(encoding),
                None => source.doubt().into_iter().for_each(|doubt| self.warn(doubt)),
            }
            self.describe("format", Value::Null);
            self.describe("encoding", source.encoding.name());
        }
        if self.is_experiment() {
            self.inputs.push(Input {
                name: path.to_string_lossy().into_owned(),
                sha256: format!("{:x}", Sha256::digest(&source.bytes)),
            });
        }
        Ok(source)
    }

    pub(crate) fn read(&mut self, path: &Path) -> Result<Text, Failure> {
        let is_first = self.reading.is_empty();
        let source = self.read_bytes(path)?;
        Ok(if is_first { source.into_text() } else { source.into_detected_text() }?)
    }

    /// States one fact of how the problem's file was read, once it has been.
    pub(crate) fn describe(&mut self, field: &str, value: impl Into<Value>) {
        self.reading.insert(field.to_owned(), value.into());
    }

    /// States how a reader took the problem's file, and gives what it found.
    pub(crate) fn accept<T>(&mut self, contents: Contents<T>) -> T {
        self.describe("format", contents.format);
        contents.rows.into_iter().for_each(|rows| self.describe("rows", rows));
        contents.warnings.into_iter().for_each(|warning| self.warn(warning));
        contents.value
    }

    pub(crate) fn warn(&mut self, warning: impl Into<Message>) {
        self.warnings.push(with_flags(&warning.into()));
    }

    pub(crate) fn note(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::Setting;

    #[test]
    fn a_warning_names_its_setting_as_a_flag() {
        let mut context = Context::default();
        context.warn(Message::new("it is a guess").see(Setting::INPUT_FORMAT));
        assert_eq!(context.warnings, ["it is a guess (--input-format)"]);
    }
}
