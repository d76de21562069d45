//! Double quotes in a row, with `""` for a quote inside them.

use std::borrow::Cow;

pub(super) const UNCLOSED: &str = "a quote is not closed where its field ends";

/// Parts `text` at its closing quote: what is quoted, as it is written, and what follows.
pub(super) fn closed(text: &str) -> Option<(&str, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    Some((&text[..end], &text[end + 1..]))
}

/// Whether a quote that opens a cell never closes, or is closed by a stray one on a later line.
/// The csv crate lets such a cell swallow the rows below it.
pub(super) fn has_stray(mut row: &str, mark: u8) -> bool {
    loop {
        if let Some(opened) = row.strip_prefix('"') {
            let Some((cell, rest)) = closed(opened) else { return true };
            let next = rest.bytes().find(|&byte| byte != b' ');
            if cell.contains('\n') && next.is_some_and(|byte| byte != mark && byte != b'\n') {
                return true;
            }
            row = rest;
        }
        let Some((_, rest)) = row.split_once(char::from(mark)) else { return false };
        row = rest;
    }
}

/// The text without spaces before opening quotes, as in `a, "b, c"`, where CSV allows none.
pub(super) fn unpadded(content: &str, mark: u8) -> Cow<'_, [u8]> {
    if !content.contains(" \"") {
        return content.as_bytes().into();
    }
    let mut bytes = Vec::with_capacity(content.len());
    for (place, piece) in content.split_inclusive('"').enumerate() {
        let before = piece.strip_suffix('"').map(|before| before.trim_end_matches(' '));
        let opens = |before: &&str| {
            place % 2 == 0
                && before.bytes().last().map_or(place == 0, |it| it == mark || it == b'\n')
        };
        match before.filter(opens) {
            Some(before) => bytes.extend([before.as_bytes(), b"\""].concat()),
            None => bytes.extend(piece.as_bytes()),
        }
    }
    bytes.into()
}
