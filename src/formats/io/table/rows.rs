//! The rows of a table, whose cells have a mark or spaces between them.

use std::borrow::Cow;
use std::io::{Cursor, Read, Take};

use super::quotes::{UNCLOSED, has_stray, unpadded};
use super::separator::Separator;
use super::tokens::Tokens;
use crate::formats::io::fields::{is_remark, trimmed};
use crate::formats::io::{Line, ReadError, Text};

/// The most bytes in a row, which bounds the memory for its cells.
pub(crate) const LONGEST_ROW: u64 = 16 << 20;

pub(crate) fn too_long(longest: u64) -> String {
    format!("it is over the limit of {} MiB a row", longest >> 20)
}

/// The cells of one line.
pub(crate) fn split(line: Line<'_>, separator: Separator) -> Result<Cells, ReadError> {
    let mut row = Row::default();
    let mut rows = Rows::new("", line.text, separator);
    rows.read(&mut row).map_err(|error| line.error(error.cause))?;
    Ok(row.cells)
}

/// The cells of a row, which are read without their padding.
#[derive(Clone, Default)]
pub(crate) struct Cells(csv::StringRecord);

impl Cells {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// A cell past the last is empty.
    #[inline]
    pub(crate) fn get(&self, column: usize) -> &str {
        trimmed(self.0.get(column).unwrap_or_default())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.get(column))
    }

    /// The number of cells up to the last that holds anything.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last| last + 1)
    }
}

impl<'a> FromIterator<&'a str> for Cells {
    fn from_iter<I: IntoIterator<Item = &'a str>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Row {
    /// The number of its first line.
    pub(crate) line: usize,
    /// As written, trimmed.
    pub(crate) text: String,
    pub(crate) cells: Cells,
}

type Reader<'a> = csv::Reader<Take<Cursor<Cow<'a, [u8]>>>>;

/// Gives the rows that hold more than spaces.
pub(crate) struct Rows<'a> {
    file: &'a str,
    /// The number of the next line.
    line: usize,
    source: Source<'a>,
    longest: u64,
    /// Whether a row of bare numbers is parted at any spaces, since lists of them mix tabs and spaces.
    is_loose: bool,
}

enum Source<'a> {
    Lines(std::str::Lines<'a>, Separator),
    Marked(Box<Reader<'a>>, u8),
}

impl<'a> Rows<'a> {
    pub(crate) fn of(text: &'a Text, separator: Separator) -> Self {
        let line = text.lines().next().map_or(1, |line| line.number);
        Self { line, ..Self::new(text.name(), text.content(), separator) }
    }

    pub(crate) fn new(file: &'a str, content: &'a str, separator: Separator) -> Self {
        let source = match separator {
            Separator::Spaces | Separator::Nothing => Source::Lines(content.lines(), separator),
            Separator::Mark(mark) => {
                let mut dialect = csv::ReaderBuilder::new();
                dialect.delimiter(mark).has_headers(false).flexible(true);
                let bytes = Cursor::new(unpadded(content, mark)).take(0);
                Source::Marked(Box::new(dialect.from_reader(bytes)), mark)
            }
        };
        Self { file, line: 1, source, longest: LONGEST_ROW, is_loose: true }
    }

    /// Sets the most bytes in a row.
    pub(crate) fn up_to(self, longest: u64) -> Self {
        Self { longest, ..self }
    }

    /// For a table in which a number may hold spaces, and an empty cell counts.
    pub(crate) fn strict(self) -> Self {
        Self { is_loose: false, ..self }
    }

    /// Fills `row` with the next one, and says whether there was one.
    pub(crate) fn read(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        loop {
            row.line = self.line;
            row.text.clear();
            match self.read_any(row) {
                Ok(true) if row.text.is_empty() => {}
                read => return read.map_err(|cause| ReadError::new(self.file, cause).at(row.line)),
            }
        }
    }

    /// What `make` makes of each row.
    pub(crate) fn map<T>(
        mut self,
        make: impl Fn(&Row) -> T,
    ) -> impl Iterator<Item = Result<T, ReadError>> {
        let mut row = Row::default();
        std::iter::from_fn(move || {
            self.read(&mut row).map(|is_read| is_read.then(|| make(&row))).transpose()
        })
    }

    fn read_any(&mut self, row: &mut Row) -> Result<bool, String> {
        let (reader, mark) = match &mut self.source {
            Source::Marked(reader, mark) => (reader, *mark),
            Source::Lines(lines, separator) => {
                let Some(line) = lines.next() else { return Ok(false) };
                self.line += 1;
                if line.len() as u64 > self.longest {
                    return Err(too_long(self.longest));
                }
                row.text.push_str(trimmed(line));
                match separator {
                    Separator::Spaces => split_at_spaces(row)?,
                    _ => keep_whole(row),
                }
                return Ok(true);
            }
        };
        reader.get_mut().set_limit(self.longest);
        let start = reader.position().byte() as usize;
        let is_read = reader.read_record(&mut row.cells.0);
        if reader.get_ref().limit() == 0 {
            return Err(too_long(self.longest));
        }
        let written =
            &reader.get_ref().get_ref().get_ref()[start..reader.position().byte() as usize];
        let written = str::from_utf8(written).unwrap_or_default();
        let own = written.trim_start_matches('\n');
        row.line += written.len() - own.len();
        self.line = row.line + own.bytes().filter(|&byte| byte == b'\n').count();
        row.text.push_str(trimmed(own.trim_ascii_end()));
        let has_spaces = row.cells.0.as_slice().bytes().any(|byte| byte <= b' ');
        let may_be_open =
            !own.ends_with('\n') || (has_spaces && row.cells.0.as_slice().contains('\n'));
        if may_be_open && own.contains('"') && has_stray(own, mark) {
            return Err(UNCLOSED.into());
        }
        let is_numeric = |byte: u8| byte.is_ascii_digit() || b" \t.".contains(&byte);
        if has_spaces && self.is_loose && row.text.bytes().all(is_numeric) {
            split_at_spaces(row)?;
        }
        is_read.map_err(|_| "it is not text".into())
    }
}

fn keep_whole(row: &mut Row) {
    let inside = row.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    row.cells.0.clear();
    row.cells.0.push_field(inside.filter(|inside| !inside.contains('"')).unwrap_or(&row.text));
}

fn split_at_spaces(row: &mut Row) -> Result<(), &'static str> {
    row.cells.0.clear();
    for token in Tokens::of(&row.text) {
        match token {
            Ok(word) => row.cells.0.push_field(&word),
            // Whatever follows a remark's sign need not be well formed.
            Err(_) if row.cells.iter().any(is_remark) => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(())
}
