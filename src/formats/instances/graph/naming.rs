//! When two names are one vertex.

use std::borrow::Cow;

use super::Names;
use crate::formats::io::fields::trimmed;
use crate::platform::{UnicodeNormalization, is_nfd};
use crate::problems::adjacency::Vertex;

/// The vertex of this name, whether its accents are composed or not.
#[inline]
pub(crate) fn find(names: &Names, name: &str) -> Option<Vertex> {
    names.find(name).or_else(|| if name.is_ascii() { None } else { find_equivalent(names, name) })
}

fn find_equivalent(names: &Names, name: &str) -> Option<Vertex> {
    names
        .find(&name.nfc().collect::<String>())
        .or_else(|| names.find(&name.nfd().collect::<String>()))
}

/// A new name in a form that [`find`] tries, which is nearly always the file's own.
pub(super) fn findable(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfd(name) {
        name.into()
    } else {
        name.nfc().collect::<String>().into()
    }
}

/// A name without padding, and with spaces for its line ends.
#[inline]
pub(super) fn one_line(name: &str) -> Cow<'_, str> {
    let name = trimmed(name);
    let is_broken = name.bytes().any(|byte| matches!(byte, b'\n' | b'\r'));
    if is_broken { name.replace(['\n', '\r'], " ").into() } else { name.into() }
}

/// A number that prints as it is written; `007` is a name.
#[inline]
pub(super) fn number(word: &str) -> Option<u32> {
    let is_plain =
        word == "0" || word.as_bytes().first().is_some_and(|it| (b'1'..=b'9').contains(it));
    word.parse().ok().filter(|&number| is_plain && number < u32::MAX)
}
