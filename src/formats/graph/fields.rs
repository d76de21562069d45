//! Cutting a line into words or fields.

use std::borrow::Cow;

use crate::formats::{Line, ReadError};

/// The words of a line in a format that has only keywords and numbers.
#[inline]
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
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

/// What stands between the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Spaces,
    Mark(char),
}

impl Separator {
    /// The mark that most of `sample` has outside quotes, or else spaces.
    pub(crate) fn of<'a>(sample: impl Iterator<Item = &'a str> + Clone) -> Self {
        let lines_with = |mark: char| {
            let has_mark = |line: &&str| line.split('"').step_by(2).any(|bare| bare.contains(mark));
            sample.clone().filter(has_mark).count()
        };
        // A tie goes to the last, since names and decimals hold commas more often than tabs.
        let commonest = ['|', ',', ';', '\t'].into_iter().max_by_key(|&mark| lines_with(mark));
        commonest
            .filter(|&mark| 2 * lines_with(mark) >= sample.clone().count().max(1))
            .map_or(Self::Spaces, Self::Mark)
    }

    /// The trimmed fields of `line`. One in double quotes may hold anything, with `""` for a quote.
    pub(crate) fn split<'a>(
        self,
        line: Line<'a>,
    ) -> impl Iterator<Item = Result<Cow<'a, str>, ReadError>> {
        let mut rest = Some(line.text);
        std::iter::from_fn(move || {
            let text = rest.take()?.trim_start_matches(|it: char| self.is_padding(it));
            let (field, after) = match text.strip_prefix('"').map(unquoted) {
                None if text.is_empty() && self == Self::Spaces => return None,
                None => {
                    let (field, after) = text.split_at(self.end_of_field(text));
                    (Cow::Borrowed(field.trim_end()), after)
                }
                Some(Some((field, after))) if after[..self.end_of_field(after)].trim() == "" => {
                    (field, &after[self.end_of_field(after)..])
                }
                Some(_) => {
                    return Some(Err(line.error("a quote is not closed where its field ends")));
                }
            };
            rest = after.chars().next().map(|separator| &after[separator.len_utf8()..]);
            Some(Ok(field))
        })
    }

    fn is_padding(self, character: char) -> bool {
        character.is_whitespace() && self != Self::Mark(character)
    }

    fn end_of_field(self, text: &str) -> usize {
        let end = match self {
            Self::Spaces => text.find(char::is_whitespace),
            Self::Mark(mark) => text.find(mark),
        };
        end.unwrap_or(text.len())
    }
}

/// The field that ends at the closing quote in `text`, and what follows that quote.
fn unquoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let field = text[..end].trim();
    let field = if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() };
    Some((field, &text[end + 1..]))
}

/// Whether a line is a remark in a table: it begins with `#`, `%` or `//`, or is a Markdown fence.
pub(crate) fn is_remark(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("```")
}
