//! Cutting a line into words.

use std::borrow::Cow;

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
pub(super) fn trimmed(text: &str) -> &str {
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

/// The words between spaces. One in double quotes may hold spaces, with `""` for a quote, and so may
/// one in brackets, such as networkx's `(0, 1)` and `{'weight': 2}`.
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    /// After a bracket that never closes, none is followed, which keeps the time linear.
    follows_brackets: bool,
}

pub(crate) const UNCLOSED: &str = "a quote is not closed where its field ends";

impl<'a> Tokens<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        Self { rest: line, follows_brackets: true }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Cow<'a, str>, &'static str>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let text = trimmed(std::mem::take(&mut self.rest).trim_ascii_start());
        let is_end = |rest: &str| rest.chars().next().is_none_or(char::is_whitespace);
        let mut end = 0;
        match text.as_bytes().first()? {
            b'"' => {
                let closed = unquoted(&text[1..]).filter(|(_, rest)| is_end(rest));
                let Some((word, rest)) = closed else { return Some(Err(UNCLOSED)) };
                self.rest = rest;
                return Some(Ok(word));
            }
            b'(' | b'{' if self.follows_brackets => match end_of_group(text) {
                Some(group) => end = group,
                None => self.follows_brackets = false,
            },
            _ => {}
        }
        end += text[end..].bytes().take_while(u8::is_ascii_graphic).count();
        if text.as_bytes().get(end).is_some_and(|&next| next != b' ') {
            end = text[end..].find(char::is_whitespace).map_or(text.len(), |more| end + more);
        }
        self.rest = &text[end..];
        Some(Ok(text[..end].into()))
    }
}

/// The word that ends at the closing quote in `text`, and what follows that quote.
fn unquoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let word = text[..end].trim();
    let word = if word.contains('"') { word.replace("\"\"", "\"").into() } else { word.into() };
    Some((word, &text[end + 1..]))
}

/// The length of the brackets or the string that `text` begins with, as Python and JSON write them.
pub(super) fn end_of_group(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0usize, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 && quote.is_none() {
            return Some(at + 1);
        }
    }
    None
}

/// Whether a line is a remark in a table: it begins with `#`, `%` or `//`, or is a Markdown fence.
#[inline]
pub(crate) fn is_remark(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// A remark that cannot be a name, as `#rust` can.
pub(super) fn is_plain_remark(line: &str) -> bool {
    is_remark(line) && !line[1..].starts_with(char::is_alphanumeric)
}
