//! Unicode's normal forms from the browser, whose tables need no download.

use std::vec::IntoIter;

use js_sys::JsString;

pub(crate) trait UnicodeNormalization {
    fn normal(&self, form: &str) -> IntoIter<char>;

    fn nfc(&self) -> IntoIter<char> {
        self.normal("NFC")
    }

    fn nfd(&self) -> IntoIter<char> {
        self.normal("NFD")
    }

    fn nfkc(&self) -> IntoIter<char> {
        self.normal("NFKC")
    }

    fn nfkd(&self) -> IntoIter<char> {
        self.normal("NFKD")
    }
}

impl UnicodeNormalization for str {
    fn normal(&self, form: &str) -> IntoIter<char> {
        let normal = (!self.is_ascii()).then(|| String::from(JsString::from(self).normalize(form)));
        Vec::from_iter(normal.as_deref().unwrap_or(self).chars()).into_iter()
    }
}

pub(crate) fn is_nfd(text: &str) -> bool {
    text.nfd().eq(text.chars())
}
