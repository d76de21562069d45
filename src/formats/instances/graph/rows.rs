//! The rows of a table, whose cells have a mark or spaces between them.

use std::borrow::Cow;
use std::io::{Cursor, Read, Take};

use super::fields::{Tokens, UNCLOSED, end_of_group, is_remark, trimmed};
use crate::formats::io::sheet::unpadded;
use crate::formats::io::{Line, ReadError, Text};

/// The most bytes in a row, which bounds the memory for its cells.
pub(super) const LONGEST_ROW: u64 = 16 << 20;
pub(super) const TOO_LONG: &str = "the row is over the limit of 16 MiB";

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Spaces,
    Mark(u8),
}

impl Separator {
    /// The mark that most of `sample` has outside quotes and brackets, or else spaces.
    pub(crate) fn of<'a>(sample: impl Iterator<Item = &'a str>) -> Self {
        // A tie goes to the last, since names and decimals hold commas more often than tabs.
        const MARKS: [u8; 4] = *b"|,;\t";
        let (mut lines, mut with_mark, mut is_quoted) = (0, [0; 4], false);
        for line in sample {
            // A line within a quoted cell says nothing.
            let is_within = is_quoted && !line.contains(',') && !line.contains(';');
            is_quoted ^= line.matches('"').count() % 2 == 1;
            let bare = bare(line);
            lines += usize::from(!is_within || bare.contains(&b'\t'));
            MARKS
                .iter()
                .zip(&mut with_mark)
                .for_each(|(mark, it)| *it += usize::from(bare.contains(mark)));
        }
        let commonest = MARKS.into_iter().zip(with_mark).max_by_key(|&(_, lines)| lines);
        commonest
            .filter(|&(_, it)| 2 * it >= lines.max(1))
            .map_or(Self::Spaces, |it| Self::Mark(it.0))
    }

    /// The cells of one line.
    pub(crate) fn split(self, line: Line<'_>) -> Result<Cells, ReadError> {
        let mut row = Row::default();
        let mut rows = Rows::new("", line.text, self);
        rows.read(&mut row).map_err(|error| line.error(error.cause))?;
        Ok(row.cells)
    }
}

/// The first bytes of a line, without what is in quotes, or in brackets that begin a word.
fn bare(line: &str) -> Vec<u8> {
    const SEEN: usize = 4096;
    let line = &line[..line.floor_char_boundary(SEEN)];
    let (mut bare, mut at) = (Vec::new(), 0);
    while let Some(&byte) = line.as_bytes().get(at) {
        let skipped = match byte {
            b'"' => line[at + 1..].find('"').map(|inside| inside + 2),
            b'(' | b'{' if bare.last().is_none_or(|&before| before == b' ') => {
                end_of_group(&line[at..])
            }
            _ => None,
        };
        bare.push(byte);
        at += skipped.unwrap_or(1);
    }
    bare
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
}

enum Source<'a> {
    Spaced(std::str::Lines<'a>),
    Marked(Box<Reader<'a>>),
}

impl<'a> Rows<'a> {
    pub(crate) fn of(text: &'a Text, separator: Separator) -> Self {
        let line = text.lines().next().map_or(1, |line| line.number);
        Self { line, ..Self::new(text.name(), text.content(), separator) }
    }

    fn new(file: &'a str, content: &'a str, separator: Separator) -> Self {
        let source = match separator {
            Separator::Spaces => Source::Spaced(content.lines()),
            Separator::Mark(mark) => {
                let mut dialect = csv::ReaderBuilder::new();
                dialect.delimiter(mark).has_headers(false).flexible(true);
                let bytes = Cursor::new(unpadded(content, mark)).take(0);
                Source::Marked(Box::new(dialect.from_reader(bytes)))
            }
        };
        Self { file, line: 1, source, longest: LONGEST_ROW }
    }

    /// For a text whose size the caller has limited.
    pub(crate) fn of_any_length(self) -> Self {
        Self { longest: u64::MAX, ..self }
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

    fn read_any(&mut self, row: &mut Row) -> Result<bool, &'static str> {
        let reader = match &mut self.source {
            Source::Marked(reader) => reader,
            Source::Spaced(lines) => {
                let Some(line) = lines.next() else { return Ok(false) };
                self.line += 1;
                if line.len() as u64 > self.longest {
                    return Err(TOO_LONG);
                }
                row.text.push_str(trimmed(line));
                return split_at_spaces(row).map(|()| true);
            }
        };
        reader.get_mut().set_limit(self.longest);
        let start = reader.position().byte() as usize;
        let is_read = reader.read_record(&mut row.cells.0);
        if reader.get_ref().limit() == 0 {
            return Err(TOO_LONG);
        }
        let written =
            &reader.get_ref().get_ref().get_ref()[start..reader.position().byte() as usize];
        let written = str::from_utf8(written).unwrap_or_default();
        let own = written.trim_start_matches('\n');
        row.line += written.len() - own.len();
        self.line = row.line + own.bytes().filter(|&byte| byte == b'\n').count();
        row.text.push_str(trimmed(own.trim_ascii_end()));
        if row.cells.0.as_slice().bytes().any(|byte| byte <= b' ') {
            // The csv crate lets such a cell swallow the rows below it.
            if row.cells.0.as_slice().contains('\n') && own.matches('"').count() % 2 == 1 {
                return Err(UNCLOSED);
            }
            // Lists of numbers mix tabs and spaces.
            if row.text.bytes().all(|byte| byte.is_ascii_digit() || b" \t.".contains(&byte)) {
                split_at_spaces(row)?;
            }
        }
        is_read.map_err(|_| "it is not text")
    }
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
