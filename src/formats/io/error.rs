//! What is wrong with a file, and where.

use std::{fmt, io};

use crate::human::{grouped, listed};
use crate::message::{Message, Setting};

/// A file that cannot be used, with the cause and the line where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReadError {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) cause: Message,
}

impl ReadError {
    pub(crate) fn new(file: &str, cause: impl Into<Message>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }

    pub(crate) fn io(file: &str, error: &io::Error) -> Self {
        Self::new(file, format!("cannot read it: {}", cause_of(error)))
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Points to a setting that would get the file read.
    pub(crate) fn see(self, setting: Setting) -> Self {
        Self { cause: self.cause.see(setting), ..self }
    }
}

impl From<ReadError> for Message {
    fn from(ReadError { file, line, cause }: ReadError) -> Self {
        match line {
            Some(line) => cause.at(format_args!("{file}, line {line}")),
            None => cause.at(file),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Message::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for ReadError {}

/// "4, 9 and 12", or the `most` first of them "and 3 more".
pub(crate) fn first_few(all: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = (all.len() > most).then(|| format!("{} more", grouped(all.len() - most)));
    listed(all.take(most).chain(more), "and")
}

/// The system's words for an error, without its number.
pub(crate) fn cause_of(error: &io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or(&message).to_owned()
}

impl From<ReadError> for crate::Error {
    fn from(error: ReadError) -> Self {
        Self::Refused(error.into())
    }
}
