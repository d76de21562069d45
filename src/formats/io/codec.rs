//! Bytes to Unicode. A browser has its own decoders, whose tables need no download, and no detector.

#[cfg(target_family = "wasm")]
pub(crate) use self::browser::{as_utf8, decode, guess};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::native::{as_utf8, decode, guess};

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::borrow::Cow;
    use std::io::{self, Read};

    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    use encoding_rs::Encoding;
    use encoding_rs_io::DecodeReaderBytesBuilder;

    /// The text, the encoding that a byte-order mark may have overruled, and whether it was damaged.
    pub(crate) fn decode<'a>(
        bytes: &'a [u8],
        encoding: &'static Encoding,
    ) -> (Cow<'a, str>, &'static Encoding, bool) {
        encoding.decode(bytes)
    }

    /// The encoding of a sample that is not UTF-8.
    pub(crate) fn guess(sample: &[u8], is_the_end: bool) -> &'static Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, is_the_end);
        detector.guess(None, Utf8Detection::Deny)
    }

    /// Decodes what has a byte-order mark, and passes anything else on as it is.
    pub(crate) fn as_utf8(reader: impl Read) -> io::Result<impl Read> {
        Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(reader))
    }
}

#[cfg(target_family = "wasm")]
mod browser {
    use std::borrow::Cow;
    use std::io::{self, Cursor, Read};

    use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
    use js_sys::{Object, Reflect};
    use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor, catch)]
        fn new(label: &str) -> Result<TextDecoder, JsValue>;
        #[wasm_bindgen(method)]
        fn decode(this: &TextDecoder, bytes: &[u8], options: &Object) -> String;
    }

    pub(crate) fn decode<'a>(
        bytes: &'a [u8],
        named: &'static Encoding,
    ) -> (Cow<'a, str>, &'static Encoding, bool) {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((named, 0));
        if encoding == UTF_8 {
            let text = String::from_utf8_lossy(&bytes[mark..]);
            let is_damaged = matches!(text, Cow::Owned(_));
            return (text, encoding, is_damaged);
        }
        let text = TextDecoder::new(encoding.name()).map(|decoder| {
            // Unless it streams, Node 20 takes Windows-1252 for Latin-1.
            let streaming = Object::new();
            let _ = Reflect::set(&streaming, &"stream".into(), &JsValue::TRUE);
            decoder.decode(bytes, &streaming) + &decoder.decode(&[], &Object::new())
        });
        let text = text.unwrap_or_else(|_| char::REPLACEMENT_CHARACTER.into());
        let is_damaged = text.contains(char::REPLACEMENT_CHARACTER);
        (text.into(), encoding, is_damaged)
    }

    pub(crate) fn guess(_sample: &[u8], _is_the_end: bool) -> &'static Encoding {
        WINDOWS_1252
    }

    pub(crate) fn as_utf8(mut reader: impl Read) -> io::Result<impl Read> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        if Encoding::for_bom(&bytes).is_some() {
            bytes = decode(&bytes, UTF_8).0.into_owned().into_bytes();
        }
        Ok(Cursor::new(bytes))
    }
}
