//! Writing a board's columns.

use std::io::{self, Write};

const CHUNK: usize = 1 << 16;
/// The ten digits of the largest column, and a separator.
const WIDEST: usize = 11;

/// Writes the columns, counted from 1, with `separator` between them.
pub(crate) fn write_columns(
    columns: impl ExactSizeIterator<Item = u32>,
    separator: u8,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut chunk = Vec::with_capacity((columns.len() * WIDEST).min(CHUNK + WIDEST));
    let mut digits = itoa::Buffer::new();
    for column in columns {
        if chunk.len() >= CHUNK {
            out.write_all(&chunk)?;
            chunk.clear();
        }
        chunk.extend_from_slice(digits.format(column + 1).as_bytes());
        chunk.push(separator);
    }
    chunk.pop();
    out.write_all(&chunk)
}
