//! Text as people save it, turned into plain UTF-8 with `\n` line ends.

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{ReadError, literal};

/// Other encodings may treble in size as UTF-8, so they have a lower limit.
const LARGEST_TO_CONVERT: usize = 64 << 20;

/// A decoded input, without a byte-order mark, whose lines end in `\n` alone.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    name: String,
    content: String,
    /// The number of the first line, which is not 1 for an excerpt.
    first_line: usize,
}

/// One line of a [`Text`], without its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    file: &'a str,
}

impl Text {
    pub(super) fn decode(
        name: &str,
        bytes: &[u8],
        encoding: &'static Encoding,
    ) -> Result<Self, ReadError> {
        let refusal = |cause: String| Err(ReadError::new(name, cause));
        if encoding != UTF_8 && bytes.len() > LARGEST_TO_CONVERT {
            return refusal(format!(
                "it is over {} MiB and not UTF-8; save it as UTF-8",
                LARGEST_TO_CONVERT >> 20
            ));
        }
        match encoding.decode(bytes) {
            (_, encoding, true) => refusal(format!(
                "it is damaged, or not all {}; --encoding names another",
                encoding.name()
            )),
            (content, encoding, _) if content.contains('\0') => {
                refusal(format!("it is not text in {}", encoding.name()))
            }
            (content, ..) => Ok(Self::new(name, content)),
        }
    }

    /// Text that is already decoded, such as an argument.
    pub(crate) fn new(name: &str, content: impl Into<String>) -> Self {
        let mut content = content.into();
        // Files joined with `cat` have marks in the middle too.
        if content.contains('\u{feff}') {
            content.retain(|character| character != '\u{feff}');
        }
        if content.contains('\r') {
            content = content.replace("\r\n", "\n");
            content = content.replace('\r', "\n");
        }
        // Some old editors end a file with Ctrl-Z.
        content.truncate(content.trim_end_matches('\x1a').len());
        Self { name: name.to_owned(), content, first_line: 1 }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn content(&self) -> &str {
        &self.content
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        (self.first_line..).zip(self.content.lines()).map(|(number, text)| Line {
            number,
            text,
            file: &self.name,
        })
    }

    /// The lines that hold more than spaces, trimmed.
    pub(crate) fn filled_lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.lines()
            .map(|line| Line { text: line.text.trim(), ..line })
            .filter(|line| !line.text.is_empty())
    }

    /// An error about the file as a whole.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> ReadError {
        ReadError::new(&self.name, cause)
    }

    /// Where `part` begins, which must be a slice of the content.
    pub(crate) fn place_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.content.as_ptr().addr()
    }

    /// An error at the line of a place in the content.
    pub(crate) fn error_at(&self, place: usize, cause: impl fmt::Display) -> ReadError {
        self.error(cause).at(self.first_line + self.content[..place].matches('\n').count())
    }

    /// The same lines without their comments, which one of `signs` begins.
    pub(crate) fn uncommented(&self, signs: &str) -> Cow<'_, Self> {
        match literal::uncommented(&self.content, signs) {
            Cow::Borrowed(_) => Cow::Borrowed(self),
            Cow::Owned(content) => Cow::Owned(Self { name: self.name.clone(), content, ..*self }),
        }
    }
}

impl Line<'_> {
    pub(crate) fn error(&self, cause: impl fmt::Display) -> ReadError {
        ReadError::new(self.file, cause).at(self.number)
    }

    /// This line as a text of its own, which keeps its number.
    pub(crate) fn to_text(self) -> Text {
        Text { name: self.file.to_owned(), content: self.text.to_owned(), first_line: self.number }
    }
}

/// Whether this is a document in XML or HTML, and not a table with tags in its cells.
pub(crate) fn is_markup(text: &str) -> bool {
    let Some(rest) = text.trim().strip_prefix('<') else { return false };
    let root = rest.split(|it: char| it == '>' || it.is_whitespace()).next().unwrap_or_default();
    let end = format!("</{root}>");
    root.starts_with(['?', '!']) || rest.split_once(&end).is_some_and(|(_, after)| after.is_empty())
}

/// The encoding that the bytes give away, or else the likeliest.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, so it sees only what surrounds the first byte that is not UTF-8.
    const SAMPLE: usize = 1 << 16;
    declared_encoding(bytes).unwrap_or_else(|| {
        let Err(invalid) = str::from_utf8(bytes) else { return UTF_8 };
        let (mut detector, rest) = (
            EncodingDetector::new(Iso2022JpDetection::Deny),
            &bytes[invalid.valid_up_to().saturating_sub(SAMPLE)..],
        );
        detector.feed(&rest[..rest.len().min(2 * SAMPLE)], rest.len() <= 2 * SAMPLE);
        detector.guess(None, Utf8Detection::Deny)
    })
}

/// The encoding that the first bytes give away: by a mark, or by the zeros of ASCII in UTF-16.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    let pairs = &bytes.as_chunks::<2>().0[..(bytes.len() / 2).min(32)];
    let mostly_zero =
        |half: usize| 2 * pairs.iter().filter(|pair| pair[half] == 0).count() > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::io::Source;

    fn decode(bytes: &[u8]) -> Result<String, ReadError> {
        Ok(Source::from_reader("a", bytes)?.into_text()?.content)
    }

    #[test]
    fn every_usual_encoding_and_line_end_gives_the_same_text() {
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let saved: [Vec<u8>; 6] = [
            "\u{feff}Zoë\r\n5 €\r\n".into(),
            "Zoë\r5 €\r\x1a".into(),
            b"Zo\xeb\n5 \x80\n".into(),
            utf16("\u{feff}Zoë\r\n5 €\r\n", u16::to_le_bytes),
            utf16("\u{feff}Zoë\n5 €\n", u16::to_be_bytes),
            utf16("Zoë\n5 €\n", u16::to_le_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "Zoë\n5 €\n");
        }
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert!(decode(b"abcdef\0\x01\x02").unwrap_err().cause.contains("not text"));
        assert!(decode(b"\xef\xbb\xbfZo\xeb").unwrap_err().cause.contains("damaged"));
    }

    #[test]
    fn errors_name_the_line() {
        let text = Text::new("a.txt", "\n  x \n");
        let line = text.filled_lines().next().unwrap();
        assert_eq!((line.text, line.error("no").to_string().as_str()), ("x", "a.txt, line 2: no"));
    }
}
