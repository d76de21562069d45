//! The cells of a row that has spaces between them.

use std::borrow::Cow;

use super::quotes::{UNCLOSED, closed};
use crate::formats::io::fields::trimmed;
use crate::formats::io::literal::end_of_group;

/// The words between spaces. One in double quotes may hold spaces, with `""` for a quote, and so may
/// one in brackets, such as networkx's `(0, 1)` and `{'weight': 2}`.
pub(crate) struct Tokens<'a> {
    rest: &'a str,
    /// After a bracket that never closes, none is followed, which keeps the time linear.
    follows_brackets: bool,
}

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
                let quoted = closed(&text[1..]).filter(|(_, rest)| is_end(rest));
                let Some((word, rest)) = quoted else { return Some(Err(UNCLOSED)) };
                self.rest = rest;
                let word = word.trim();
                let has_quote = word.contains('"');
                return Some(Ok(if has_quote {
                    word.replace("\"\"", "\"").into()
                } else {
                    word.into()
                }));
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
