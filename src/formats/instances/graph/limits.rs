//! The limits on an input, and counts that show early that it is over one.

use super::{MOST_EDGES, MOST_VERTICES};
use crate::formats::io::fields::is_whole;
use crate::formats::io::{Line, ReadError};
use crate::human::{grouped, quoted};

/// A file with more lines than this above its data is not in the format that it seemed to be.
pub(super) const MOST_TITLE_LINES: usize = 10;
/// The lines that a layout is told from.
pub(super) const SAMPLE: usize = 40;
/// How deep elements, lists and subgraphs may nest.
pub(super) const DEEPEST: usize = 100;

pub(super) fn over_limit(limit: u64, things: &str) -> String {
    format!("the input is over the limit of {} {things}", grouped(limit))
}

pub(super) fn too_deep() -> String {
    over_limit(DEEPEST as u64, "levels of nesting")
}

/// The number of vertices that a header states.
pub(super) fn stated_order(typed: &str, line: Line<'_>) -> Result<usize, ReadError> {
    Ok(stated(typed, "vertices", MOST_VERTICES, line)? as usize)
}

/// The number of edges that a header states.
pub(super) fn stated_size(typed: &str, line: Line<'_>) -> Result<u64, ReadError> {
    stated(typed, "edges", MOST_EDGES, line)
}

fn stated(typed: &str, things: &str, limit: u64, line: Line<'_>) -> Result<u64, ReadError> {
    if !is_whole(typed) {
        return Err(line.error(format!("{} is not a number of {things}", quoted(typed))));
    }
    typed.parse().ok().filter(|&number| number <= limit).ok_or_else(|| {
        line.error(format!("the header states {}: {}", quoted(typed), over_limit(limit, things)))
    })
}

/// Whether over `limit` lines begin with a byte that `begins` takes. It is far quicker than reading them.
#[inline]
pub(super) fn has_more_lines(text: &str, limit: u64, begins: impl Fn(u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    if (bytes.len() as u64) < 2 * limit || bytes.is_empty() {
        return false;
    }
    // Sums that fit a byte are made many at a time.
    let in_block = |(ends, firsts): (&[u8], &[u8])| {
        let starts = ends.iter().zip(firsts).map(|(&end, &first)| (end == b'\n') & begins(first));
        u64::from(starts.fold(0, |sum: u8, is_start| sum.wrapping_add(is_start.into())))
    };
    let later: u64 = bytes.chunks(128).zip(bytes[1..].chunks(128)).map(in_block).sum();
    later + u64::from(begins(bytes[0])) > limit
}

/// Whether a line that begins with this byte is neither blank nor a remark.
#[inline]
pub(super) fn begins_data(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte >= 0x80)
}
