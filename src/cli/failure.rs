//! Why a command ends without an answer.

use std::fmt::Display;
use std::io;
use std::path::Path;

use console::style;

use super::flags::with_flags;
use super::terminal::to_stderr;
use crate::error::Error;
use crate::formats::io::ReadError;
use crate::formats::io::output::WriteError;
use crate::human::printable;
use crate::search::{Halt, Status, Stop};

const BAD_USAGE: u8 = 2;
/// `EX_SOFTWARE` of sysexits.h.
const BUG: u8 = 70;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Bad usage, bad input, or a file that cannot be written.
    #[error("{0}")]
    Refused(String),
    /// The parser's own message: an error, the help or the version.
    #[error(transparent)]
    Usage(#[from] clap::Error),
    /// A limit or a signal came before the search had anything to report.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The reader of our output has had enough, which is no error.
    #[error("the output was closed")]
    ClosedPipe,
    /// One of our own answers failed its check.
    #[error("{0}; this is a bug in queenside")]
    Bug(String),
}

impl Failure {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    /// The failure of a write to standard output.
    pub(crate) fn on_stdout(error: io::Error) -> Self {
        WriteError::at(Path::new("standard output"))(error).into()
    }

    /// Says which of several commands failed.
    pub(crate) fn during(self, command: &str) -> Self {
        match self {
            Self::Refused(_) | Self::Usage(_) => {
                Self::Refused(format!("in `{command}`: {}", self.cause()))
            }
            Self::Bug(cause) => Self::Bug(format!("in `{command}`: {cause}")),
            other => other,
        }
    }

    /// The message, without the parser's advice for a terminal.
    pub(crate) fn cause(&self) -> String {
        let message = self.to_string();
        match self {
            Self::Usage(usage) if usage.use_stderr() => {
                let cause = message.split("\n\nUsage").next().unwrap_or_default();
                let cause = cause.split("\n\nFor more").next().unwrap_or_default();
                cause.trim_start_matches("error: ").replace("\n\n", "\n")
            }
            Self::Usage(_) => "it runs no search".to_owned(),
            _ => message,
        }
    }

    /// Says which file a refusal is about.
    pub(crate) fn in_file(self, name: &str) -> Self {
        match self {
            Self::Refused(cause) => ReadError::new(name, cause).into(),
            other => other,
        }
    }

    /// Prints the message, and gives the exit code.
    pub(crate) fn announce(self) -> u8 {
        let code = match &self {
            Self::ClosedPipe => return 0,
            Self::Usage(message) => {
                let _ = message.print();
                return if message.use_stderr() { BAD_USAGE } else { 0 };
            }
            Self::Refused(_) => BAD_USAGE,
            Self::Stopped(stop) => Status::from(*stop).exit_code(),
            Self::Bug(_) => BUG,
        };
        let word = style("error:").for_stderr().red().bold();
        to_stderr(&format!("{word} {}", printable(&self.to_string())));
        code
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Error::from(error).into()
    }
}

impl From<WriteError> for Failure {
    fn from(failed: WriteError) -> Self {
        match failed.error.get_ref().and_then(|cause| cause.downcast_ref::<Stop>()) {
            Some(&stop) => Self::Stopped(stop),
            None if failed.error.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            None => Self::refused(failed),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Bug(fault) => Self::Bug(fault),
            Error::Refused(message) => Self::Refused(with_flags(&message)),
            refusal => Self::refused(refusal),
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(stop) => stop.into(),
            Halt::Failed(error) => error.into(),
        }
    }
}
