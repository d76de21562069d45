//! The bytes of an input, unpacked and within the size limit.

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

pub(crate) use self::files::is_file;
#[cfg(target_family = "wasm")]
use super::shelf as files;
use super::{ReadError, Text, text};
use crate::human::quoted;
use crate::message::Setting;

/// The most bytes that an input may have, after unpacking. Queens boards are streamed and exempt.
pub(crate) const LARGEST_INPUT: u64 = 256 << 20;

/// Signatures of files that people mistake for text, with what to do about them.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "it is a workbook or a zip archive; save it as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "it is an old Excel workbook or Word document; save it as CSV or text"),
    (b"%PDF-", "it is a PDF; save the data as CSV or text"),
    (b"{\\rtf", "it is rich text; save it as plain text"),
    (b"\xfd7zXZ\x00", "it is packed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "it is packed with zstd; unpack it first"),
];

/// A whole input in memory.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// What it is decoded as, if it is text.
    pub(crate) encoding: &'static Encoding,
    /// Whether the caller named the encoding.
    pub(crate) is_named: bool,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Result<Self, ReadError> {
        Self::from_reader(&name_of(path), open(path)?)
    }

    pub(crate) fn from_reader(name: &str, reader: impl Read) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        let mut limited = unpacked(name, reader)?.take(LARGEST_INPUT);
        limited.read_to_end(&mut bytes).map_err(|error| ReadError::io(name, &error))?;
        if bytes.len() as u64 == LARGEST_INPUT {
            return Err(ReadError::new(
                name,
                format!("it is over the limit of {} MiB for an input", LARGEST_INPUT >> 20),
            ));
        }
        Ok(Self {
            name: name.to_owned(),
            encoding: text::encoding_of(&bytes),
            bytes,
            is_named: false,
        })
    }

    pub(crate) fn into_text(self) -> Result<Text, ReadError> {
        Text::decode(&self.name, &self.bytes, self.encoding, true)
    }

    /// The text of a file whose encoding the caller has no way to name, such as a solution.
    pub(crate) fn into_detected_text(self) -> Result<Text, ReadError> {
        Text::decode(&self.name, &self.bytes, self.encoding, false)
    }

    /// Takes the caller's word for the encoding. A byte-order mark still overrules it.
    pub(crate) fn in_encoding(self, encoding: &'static Encoding) -> Self {
        Self {
            encoding: Encoding::for_bom(&self.bytes).map_or(encoding, |(marked, _)| marked),
            is_named: true,
            ..self
        }
    }

    /// The text, where each letter bears on the answer and so no guess at the encoding will do.
    pub(crate) fn into_exact_text(self) -> Result<Text, ReadError> {
        if self.doubt().is_none() {
            return self.into_text();
        }
        let likely = Setting::ENCODING.word(self.encoding.name());
        Err(ReadError::new(&self.name, "it is not UTF-8; name its encoding").see(likely))
    }

    /// A warning if the encoding is a guess, which those of one byte a letter always are.
    pub(crate) fn doubt(&self) -> Option<ReadError> {
        let is_guess = self.encoding.output_encoding() != UTF_8 && !self.bytes.contains(&0);
        let cause = format!("it is not UTF-8, and is read as {}", self.encoding.name());
        (is_guess && !self.is_named)
            .then(|| ReadError::new(&self.name, cause).see(Setting::ENCODING))
    }
}

/// The encoding of a WHATWG label, such as `windows-1250`.
pub(crate) fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        format!("{} is no encoding; try one such as windows-1250 or utf-16le", quoted(label))
    })
}

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub(crate) fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, ReadError> {
    files::open(path).map_err(|error| ReadError::io(&name_of(path), &error))
}

#[cfg(not(target_family = "wasm"))]
mod files {
    use std::fs::File;
    use std::io::{self, Read};
    use std::path::Path;

    pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
        if super::is_standard_stream(path) {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(path)?))
    }

    pub(crate) fn is_file(path: &Path) -> bool {
        path.is_file()
    }
}

/// The content of `reader`, unpacked if it is gzipped.
pub(crate) fn unpacked<'a>(
    name: &str,
    reader: impl Read + 'a,
) -> Result<Box<dyn Read + 'a>, ReadError> {
    let (head, reader) = peek(name, reader)?;
    if head.starts_with(b"\x1f\x8b") {
        return Ok(Box::new(MultiGzDecoder::new(reader)));
    }
    match FOREIGN.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some((_, advice)) => Err(ReadError::new(name, *advice)),
        None => Ok(Box::new(reader)),
    }
}

/// The first few bytes of `reader`, and a reader that still has them.
pub(crate) fn peek<R: Read>(
    name: &str,
    mut reader: R,
) -> Result<(Vec<u8>, impl Read + use<R>), ReadError> {
    let mut head = Vec::new();
    reader.by_ref().take(64).read_to_end(&mut head).map_err(|error| ReadError::io(name, &error))?;
    Ok((head.clone(), Cursor::new(head).chain(reader)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use flate2::write::GzEncoder;
    use std::io::{self, Write};

    #[test]
    fn gzip_is_unpacked_and_a_torn_archive_is_refused() {
        let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(b"1 2\n").unwrap();
        let packed = packer.finish().unwrap();
        assert_eq!(Source::from_reader("a", &packed[..]).unwrap().bytes, b"1 2\n");
        assert!(Source::from_reader("a", &packed[..packed.len() - 5]).is_err());
    }

    #[test]
    fn endless_input_and_workbooks_are_refused() {
        let cause =
            |reader: &mut dyn Read| Source::from_reader("a", reader).unwrap_err().to_string();
        assert!(cause(&mut io::repeat(b'1')).contains("limit of 256 MiB"));
        assert!(cause(&mut &b"PK\x03\x04rest"[..]).contains("save it as CSV"));
    }
}
