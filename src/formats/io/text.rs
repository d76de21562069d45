//! Text as people save it, turned into plain UTF-8 with `\n` line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{ReadError, codec, literal};
use crate::message::{Message, Setting};

/// Other encodings may treble in size as UTF-8, so they have a lower limit.
const LARGEST_TO_CONVERT: usize = 64 << 20;

/// Why a file with a zero byte is refused.
pub(crate) const NOT_TEXT: &str =
    "it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8";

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
    /// A refusal points to the setting of the encoding only if the file `obeys` it.
    pub(super) fn decode(
        name: &str,
        bytes: &[u8],
        encoding: &'static Encoding,
        obeys: bool,
    ) -> Result<Self, ReadError> {
        let refusal = |cause: String| ReadError::new(name, cause);
        if encoding != UTF_8 && bytes.len() > LARGEST_TO_CONVERT {
            let most = LARGEST_TO_CONVERT >> 20;
            return Err(refusal(format!("it is over {most} MiB and not UTF-8; save it as UTF-8")));
        }
        match codec::decode(bytes, encoding) {
            (content, ..) if content.contains('\0') && obeys => {
                // The zero is the high byte of a Latin letter or a digit.
                let is_big = bytes.iter().position(|&byte| byte == 0).is_some_and(|at| at % 2 == 0);
                let likely = Setting::ENCODING.word(if is_big { "utf-16be" } else { "utf-16le" });
                Err(refusal(format!("{NOT_TEXT}, or name its encoding")).see(likely))
            }
            (content, ..) if content.contains('\0') => Err(ReadError::new(name, NOT_TEXT)),
            (_, encoding, true) => {
                let damaged = refusal(format!("it is damaged, or not all {}", encoding.name()));
                Err(if obeys { damaged.see(Setting::ENCODING) } else { damaged })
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
    pub(crate) fn error(&self, cause: impl Into<Message>) -> ReadError {
        ReadError::new(&self.name, cause)
    }

    /// Where `part` begins, which must be a slice of the content.
    pub(crate) fn place_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.content.as_ptr().addr()
    }

    /// An error at the line of a place in the content.
    pub(crate) fn error_at(&self, place: usize, cause: impl Into<Message>) -> ReadError {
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
    pub(crate) fn error(&self, cause: impl Into<Message>) -> ReadError {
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

/// The encoding of a byte-order mark, or UTF-8, or else the detector's guess.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, so it sees only what surrounds the first byte that is not UTF-8.
    const SAMPLE: usize = 1 << 16;
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let Err(invalid) = str::from_utf8(bytes) else { return UTF_8 };
    let rest = &bytes[invalid.valid_up_to().saturating_sub(SAMPLE)..];
    codec::guess(&rest[..rest.len().min(2 * SAMPLE)], rest.len() <= 2 * SAMPLE)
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
        let saved: [Vec<u8>; 5] = [
            "\u{feff}Zoë\r\n5 €\r\n".into(),
            "Zoë\r5 €\r\x1a".into(),
            b"Zo\xeb\n5 \x80\n".into(),
            utf16("\u{feff}Zoë\r\n5 €\r\n", u16::to_le_bytes),
            utf16("\u{feff}Zoë\n5 €\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "Zoë\n5 €\n");
        }
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert!(decode(b"abcdef\0\x01\x02").unwrap_err().to_string().contains("not text"));
        assert!(decode(b"\xef\xbb\xbfZo\xeb").unwrap_err().to_string().contains("damaged"));
    }

    #[test]
    fn utf16_without_a_mark_is_read_only_when_it_is_named() {
        for text in ["1 2\n", "Zoë\n5 €\n"] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert!(decode(&bytes).unwrap_err().with_flags().ends_with("(--encoding utf-16le)"));
            let swapped: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert!(decode(&swapped).unwrap_err().with_flags().ends_with("(--encoding utf-16be)"));
            let source = Source::from_reader("a", &bytes[..]).unwrap();
            assert!(
                source.clone().into_detected_text().unwrap_err().with_flags().ends_with(NOT_TEXT)
            );
            assert_eq!(
                source.in_encoding(encoding_rs::UTF_16LE).into_text().unwrap().content,
                text
            );
        }
    }

    #[test]
    fn errors_name_the_line() {
        let text = Text::new("a.txt", "\n  x \n");
        let line = text.filled_lines().next().unwrap();
        assert_eq!((line.text, line.error("no").to_string().as_str()), ("x", "a.txt, line 2: no"));
    }
}
