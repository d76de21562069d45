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
    let (mut copied, mut rest) = (0, content);
    while let Some((before, after)) = rest.split_once('"') {
        let (start, quote) = (content.len() - rest.len(), content.len() - after.len() - 1);
        let end = start + before.trim_end_matches(' ').len();
        rest = after;
        // A quote within a cell, as in `5" pipe`, opens nothing.
        if content.as_bytes()[..end].last().is_none_or(|&it| it == mark || it == b'\n') {
            if end < quote {
                bytes.extend_from_slice(&content.as_bytes()[copied..end]);
                copied = quote;
            }
            rest = closed(after).map_or("", |(_, rest)| rest);
        }
    }
    bytes.extend_from_slice(&content.as_bytes()[copied..]);
    bytes.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quote_that_opens_a_cell_loses_its_padding() {
        for (padded, plain) in [
            ("5\" pipe,3\n\"a, b\",4\nc, \"1,005.00\"", "5\" pipe,3\n\"a, b\",4\nc,\"1,005.00\""),
            ("O\"Neil, \"a, b\"\n  \"c\",d", "O\"Neil,\"a, b\"\n\"c\",d"),
            (" \"a, \"\"b\"\", \", \"\", \"c", "\"a, \"\"b\"\", \",\"\",\"c"),
            ("a \"b\", \"é\"", "a \"b\",\"é\""),
        ] {
            assert_eq!(str::from_utf8(&unpadded(padded, b',')), Ok(plain));
        }
    }
}
