//! Why a question has no answer.

use std::fmt::Display;

use crate::message::Message;

/// Why a question was not answered. A limit that cuts a search is no error, but an
/// [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad input, or a question past a stated limit.
    #[error("{0}")]
    Refused(Message),
    /// The solution given to [`verify`](crate::verify) is none; this is its first violation.
    #[error("{0}")]
    Invalid(String),
    /// One of our own answers failed its check.
    #[error("{0}; this is a bug in queenside")]
    Bug(String),
    /// The interrupt flag ended an experiment. Its finished runs are kept, and the same call goes on.
    #[error("the experiment was interrupted; its finished runs are kept")]
    Interrupted,
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl Error {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(Message::new(cause))
    }

    /// The error for a solution of ours that its checker rejects.
    pub(crate) fn rejected(method: impl Display, violation: String) -> Self {
        Self::Bug(format!("a solution from {method} failed its check: {violation}"))
    }
}
