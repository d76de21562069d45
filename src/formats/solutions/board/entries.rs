//! The words of a board file, one at a time, in constant memory.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::Encoding;

use super::{digits, npy};
use crate::formats::io::text::NOT_TEXT;
use crate::formats::io::{ReadError, codec, source};
use crate::formats::solutions::answer;
use crate::human::quoted;
use crate::message::Message;
use crate::problems::queens::Square;

/// The longest word, which is one row of a drawn board.
const LONGEST_WORD: usize = 4096;
/// The most bytes of spaces, titles and comments between two entries.
const LONGEST_GAP: usize = 1 << 20;
const QUEEN_MARKS: [char; 4] = ['Q', 'q', '♛', '♕'];
const EMPTY_MARKS: [char; 4] = ['.', '_', '-', '·'];

/// One item of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// The column of the next row, as written.
    Number(u64),
    /// Chess notation, such as `a2` or `Qb4`. The letter is the column, and the number the row.
    Chess(Square),
    /// The next square of a drawn board.
    Cell { queen: bool },
}

/// Reads entries, and passes over separators, `#` comments and the titles above the first entry.
pub(crate) struct Entries<'a> {
    name: String,
    reader: BufReader<Box<dyn Read + 'a>>,
    line: usize,
    last_byte: u8,
    word: Vec<u8>,
    /// The cells of the present word, last first.
    cells: Vec<bool>,
    begun: bool,
    gap: usize,
    /// In the record of `solve --json` the board is the only list, and ends with it.
    is_record: bool,
    /// What is left of it, if the file is a NumPy array.
    array: Option<npy::Array>,
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',' | b';' | b'|' | b'"' | b'\'' | 0x1a)
        || b"[](){}#".contains(&byte)
}

/// Whether a file starts with a brace and a quoted word, in any encoding. `{"a2", …}` does not.
fn opens_object(head: &[u8]) -> bool {
    let marks: Vec<u8> = head.iter().copied().filter(u8::is_ascii_graphic).collect();
    matches!(marks[..], [b'{', b'"', b'a'..=b'z', b'a'..=b'z', ..])
}

impl<'a> Entries<'a> {
    pub(crate) fn new(name: &str, reader: impl Read + 'a) -> Result<Self, ReadError> {
        let (head, reader) = source::peek(name, source::unpacked(name, reader)?)?;
        let is_array = head.starts_with(npy::MAGIC);
        if !is_array && head.contains(&0) && Encoding::for_bom(&head).is_none() {
            return Err(ReadError::new(name, NOT_TEXT));
        }
        let decoded = codec::as_utf8(reader).map_err(|error| ReadError::io(name, &error))?;
        let is_record = opens_object(&head);
        let mut entries = Self {
            name: name.to_owned(),
            reader: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            line: 1,
            last_byte: 0,
            word: Vec::new(),
            cells: Vec::new(),
            begun: false,
            gap: 0,
            is_record,
            array: None,
        };
        if is_array {
            entries.array = Some(
                npy::Array::open(&mut entries.reader)
                    .map_err(|error| ReadError::io(name, &error))?,
            );
        }
        if is_record && !entries.skip_to(|byte| byte == b'[')? {
            return Err(ReadError::new(name, answer::NO_SOLUTION));
        }
        Ok(entries)
    }

    /// An error at the line of the last entry.
    pub(crate) fn error(&self, cause: impl Into<Message>) -> ReadError {
        ReadError::new(&self.name, cause).at(self.line)
    }

    /// Adds the numbers that come next and are quick to read, if there are any.
    pub(crate) fn take_numbers(&mut self, numbers: &mut Vec<u64>) -> Result<(), ReadError> {
        let failed = |error| ReadError::io(&self.name, &error);
        if let Some(array) = &mut self.array {
            return array.take(&mut self.reader, 1 << 13, numbers).map_err(failed);
        }
        if self.begun && self.cells.is_empty() && self.last_byte == 0 {
            let text = self.reader.fill_buf().map_err(failed)?;
            let taken = digits::take(text, numbers);
            self.line += text[..taken].iter().filter(|&&byte| byte == b'\n').count();
            self.reader.consume(taken);
        }
        Ok(())
    }

    pub(crate) fn next(&mut self) -> Result<Option<Entry>, ReadError> {
        if let Some(array) = &mut self.array {
            let mut one = Vec::new();
            array
                .take(&mut self.reader, 1, &mut one)
                .map_err(|error| ReadError::io(&self.name, &error))?;
            return Ok(one.pop().map(Entry::Number));
        }
        loop {
            if let Some(queen) = self.cells.pop() {
                return Ok(Some(Entry::Cell { queen }));
            }
            if !self.read_word()? {
                return Ok(None);
            }
            let entry = self.understand_word()?;
            if entry.is_some() || !self.cells.is_empty() {
                (self.begun, self.gap) = (true, 0);
            }
            if entry.is_some() {
                return Ok(entry);
            }
        }
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        Ok(self
            .reader
            .fill_buf()
            .map_err(|error| ReadError::io(&self.name, &error))?
            .first()
            .copied())
    }

    /// Passes over bytes until one is `wanted`, and says whether there is one.
    #[inline]
    fn skip_to(&mut self, wanted: impl Fn(u8) -> bool) -> Result<bool, ReadError> {
        while let Some(byte) = self.peek()? {
            if wanted(byte) {
                return Ok(true);
            }
            self.line += usize::from(byte == b'\r' || (byte == b'\n' && self.last_byte != b'\r'));
            self.last_byte = byte;
            self.reader.consume(1);
            self.gap += 1;
            if self.gap > LONGEST_GAP {
                return Err(self.error("over 1 MiB of it holds no queen; is this a board?"));
            }
        }
        Ok(false)
    }

    fn read_word(&mut self) -> Result<bool, ReadError> {
        let is_record = self.is_record;
        while self
            .skip_to(|byte| byte == b'#' || !is_separator(byte) || (is_record && byte == b']'))?
            && self.peek()? == Some(b'#')
        {
            self.skip_to(|byte| matches!(byte, b'\n' | b'\r'))?;
        }
        self.word.clear();
        self.last_byte = 0;
        while let Some(byte) = self.peek()?.filter(|&byte| !is_separator(byte)) {
            // No-break spaces come with text copied from the web.
            if let (0xa0, [start @ .., 0xc2]) = (byte, &self.word[..]) {
                self.word.truncate(start.len());
                self.reader.consume(1);
                return Ok(true);
            }
            if self.word.len() == LONGEST_WORD {
                return Err(self.error(format!("a word of over {LONGEST_WORD} bytes is no column")));
            }
            self.word.push(byte);
            self.reader.consume(1);
        }
        Ok(!self.word.is_empty())
    }

    /// The entry that the word is. Cells are queued instead, and a title is passed over.
    fn understand_word(&mut self) -> Result<Option<Entry>, ReadError> {
        if let Some(number) = number(&self.word) {
            return Ok(Some(Entry::Number(number)));
        }
        let word = String::from_utf8_lossy(&self.word).into_owned();
        if let Some(square) = chess_square(&word) {
            return Ok(Some(Entry::Chess(square)));
        }
        if word.chars().all(|mark| QUEEN_MARKS.contains(&mark) || EMPTY_MARKS.contains(&mark)) {
            self.cells.extend(word.chars().rev().map(|mark| QUEEN_MARKS.contains(&mark)));
            self.gap += 1;
        } else if self.begun || !word.starts_with(char::is_alphabetic) {
            return Err(self.error(format!(
                "{} is not a column number or a square such as b4",
                quoted(&word)
            )));
        } else {
            self.gap += word.len();
            // `columns: 2 4 1 3` has its board on the same line as its title.
            if !word.ends_with([':', '='])
                && self.skip_to(|byte| b"\n\r:=".contains(&byte))?
                && !matches!(self.peek()?, Some(b'\n' | b'\r'))
            {
                self.reader.consume(1);
            }
        }
        Ok(None)
    }
}

/// A whole number, also as a spreadsheet writes it: `4.0`.
#[inline]
fn number(word: &[u8]) -> Option<u64> {
    let digits = word.strip_suffix(b".0").unwrap_or(word);
    let value = |value: u64, &byte: &u8| {
        byte.is_ascii_digit()
            .then(|| value.saturating_mul(10).saturating_add(u64::from(byte - b'0')))
    };
    digits.iter().try_fold(0, value).filter(|_| !digits.is_empty())
}

fn chess_square(word: &str) -> Option<Square> {
    let square = |word: &str| {
        let (&letter, rank) =
            word.as_bytes().split_first().filter(|(letter, _)| letter.is_ascii_alphabetic())?;
        let row = u32::try_from(number(rank)?.checked_sub(1)?).ok()?;
        Some(Square { row, column: u32::from(letter.to_ascii_lowercase() - b'a') })
    };
    square(word).or_else(|| square(word.strip_prefix(QUEEN_MARKS)?))
}
