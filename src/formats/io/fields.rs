//! The words, numbers and remarks of a line.

/// The words of a line in a format that has only keywords and numbers.
#[inline]
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |byte: u8| byte <= b' ' || matches!(byte, b',' | b';' | b'"');
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_gap(byte))?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().position(is_gap).unwrap_or(rest.len()));
        Some(word)
    })
}

pub(crate) fn is_whole(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a number, with a decimal point or comma.
pub(crate) fn value(word: &str) -> Option<f64> {
    let value = word.parse().or_else(|_| word.replace(',', ".").parse()).ok();
    value.filter(|value: &f64| value.is_finite())
}

/// The same as `trim`, and quicker where there is nothing to trim.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    let is_bare = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    if is_bare(text.as_bytes().first()) && is_bare(text.as_bytes().last()) {
        text
    } else {
        text.trim()
    }
}

/// Whether `text` begins with `start`, in either case.
pub(crate) fn begins(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

/// Whether a line is a remark in a table: it begins with `#`, `%` or `//`, or is a Markdown fence.
#[inline]
pub(crate) fn is_remark(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// A remark that cannot be a name, as `#rust` can.
pub(crate) fn is_plain_remark(line: &str) -> bool {
    is_remark(line) && !line[1..].starts_with(char::is_alphanumeric)
}
