//! A board as a NumPy array, by the specification in `numpy.lib.format`.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::formats::io::literal;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// The data begins at a multiple of this.
const ALIGNMENT: usize = 64;
/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
const CHUNK: usize = 1 << 14;

/// Whether a file's name promises an array.
pub(crate) fn is_named(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("npy"))
}

/// Writes the columns as `<u4`, from 0.
pub(crate) fn write(
    mut columns: impl ExactSizeIterator<Item = u32>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let header =
        format!("{{'descr': '<u4', 'fortran_order': False, 'shape': ({},), }}", columns.len());
    let before = MAGIC.len() + 4;
    let width = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before - 1;
    out.write_all(&[MAGIC, &[1, 0], &(width as u16 + 1).to_le_bytes()].concat())?;
    writeln!(out, "{header:width$}")?;
    while columns.len() > 0 {
        let chunk: Vec<[u8; 4]> = columns.by_ref().take(CHUNK).map(u32::to_le_bytes).collect();
        out.write_all(chunk.as_flattened())?;
    }
    Ok(())
}

/// The entries of an array that are still to be read.
pub(super) struct Array {
    left: u64,
    width: usize,
    is_signed: bool,
    is_big_endian: bool,
}

impl Array {
    /// Reads the header.
    pub(super) fn open(reader: &mut dyn Read) -> io::Result<Self> {
        let version = bytes(reader, MAGIC.len() + 2)?[MAGIC.len()];
        let length = little_endian(&bytes(reader, if version == 1 { 2 } else { 4 })?) as usize;
        if !(1..=3).contains(&version) || length > LONGEST_HEADER {
            return Err(io::Error::other("its NumPy header is damaged, or of a later version"));
        }
        let header = bytes(reader, length)?;
        let header = literal::inside(str::from_utf8(&header).unwrap_or_default());
        let field = |key: &str| {
            let mut members = literal::items(header?).filter_map(literal::member);
            members.find(|member| literal::name(member.0) == key).map(|member| member.1)
        };
        let kind = field("descr").filter(|it| !it.starts_with('['));
        let kind = kind.map_or("records".into(), literal::name);
        let shape = field("shape").and_then(literal::inside).unwrap_or_default().replace(' ', "");
        match (kind.as_bytes(), shape.trim_end_matches(',').parse()) {
            (
                &[
                    order @ (b'<' | b'>' | b'|'),
                    sign @ (b'i' | b'u'),
                    width @ (b'1' | b'2' | b'4' | b'8'),
                ],
                Ok(left),
            ) => Ok(Self {
                left,
                width: usize::from(width - b'0'),
                is_signed: sign == b'i',
                is_big_endian: order == b'>',
            }),
            _ => Err(io::Error::other(format!(
                "a board is one row of integers, and this array has the type {kind} and the shape ({shape})"
            ))),
        }
    }

    /// Adds up to `most` entries. A negative one becomes a column that no board has.
    pub(super) fn take(
        &mut self,
        reader: &mut dyn Read,
        most: usize,
        numbers: &mut Vec<u64>,
    ) -> io::Result<()> {
        let count = self.left.min(most as u64);
        self.left -= count;
        let mut data = bytes(reader, count as usize * self.width)?;
        if self.is_big_endian {
            data.chunks_exact_mut(self.width).for_each(<[u8]>::reverse);
        }
        let largest = u64::MAX >> (64 - 8 * self.width + usize::from(self.is_signed));
        let column = |number| if number > largest { u64::MAX } else { number };
        match self.width {
            4 => numbers
                .extend(data.as_chunks().0.iter().map(|&it| column(u32::from_le_bytes(it).into()))),
            width => numbers.extend(data.chunks_exact(width).map(little_endian).map(column)),
        }
        Ok(())
    }
}

fn bytes(reader: &mut dyn Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    match reader.take(length as u64).read_to_end(&mut bytes)? == length {
        true => Ok(bytes),
        false => Err(io::Error::other("the array ends too early")),
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
