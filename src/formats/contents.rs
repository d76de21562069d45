//! What a reader found, and how it read the file.

use super::ReadError;

#[derive(Debug)]
pub(crate) struct Contents<T> {
    pub(crate) value: T,
    /// The name of the format that the file was taken for.
    pub(crate) format: &'static str,
    /// How many words, options or puzzles it has.
    pub(crate) rows: Option<usize>,
    pub(crate) warnings: Vec<ReadError>,
}
