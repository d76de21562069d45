//! What is wrong with a file, and where.

use std::{fmt, io};

/// A file that cannot be used, with the cause and the line where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReadError {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl ReadError {
    pub(crate) fn new(file: &str, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn io(file: &str, error: &io::Error) -> Self {
        Self::new(file, format!("cannot read it: {}", cause_of(error)))
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// The system's words for an error, without its number.
pub(crate) fn cause_of(error: &io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or(&message).to_owned()
}

impl From<ReadError> for crate::Error {
    fn from(error: ReadError) -> Self {
        Self::refused(error)
    }
}
