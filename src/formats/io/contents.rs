//! What a reader found, and how it read the file.

use super::ReadError;
use crate::message::Message;

#[derive(Debug)]
pub(crate) struct Contents<T> {
    pub(crate) value: T,
    /// The name of the format that the file was taken for.
    pub(crate) format: &'static str,
    /// How many words, options or puzzles it has.
    pub(crate) rows: Option<usize>,
    pub(crate) warnings: Vec<ReadError>,
}

/// What a file holds, and what is doubtful about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// What it holds.
    pub value: T,
    /// What was dropped or assumed.
    pub warnings: Vec<Message>,
}

impl<T> Parsed<T> {
    pub(crate) fn new(value: T, warnings: impl IntoIterator<Item: Into<Message>>) -> Self {
        Self { value, warnings: warnings.into_iter().map(Into::into).collect() }
    }
}
