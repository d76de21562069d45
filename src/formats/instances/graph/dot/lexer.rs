//! The tokens of DOT.

use std::borrow::Cow;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Id(Cow<'a, str>),
    /// A keyword in lower case, an edge operator or punctuation.
    Mark(&'static str),
    /// What is none of these, and the rest of its line.
    Stray(&'a str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 11] = ["--", "->", ";", "{", "}", "[", "]", "=", ",", ":", "+"];

pub(super) struct Lexer<'a> {
    rest: &'a str,
    pub(super) line: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    pub(super) fn token(&mut self) -> Token<'a> {
        self.skip_comments();
        let text = self.rest;
        let is_word = |it: char| it.is_ascii_alphanumeric() || "_.".contains(it) || !it.is_ascii();
        let sign = usize::from(text.starts_with('-'));
        let word = text[sign..].find(|it| !is_word(it)).unwrap_or(text.len() - sign);
        let token = match text.as_bytes().first() {
            None => Some(Token::End),
            Some(b'"') => self.string(),
            Some(b'<') => self.html(),
            Some(_) if word == 0 => {
                MARKS.into_iter().find(|mark| text.starts_with(mark)).map(|mark| {
                    self.take(mark.len());
                    Token::Mark(mark)
                })
            }
            // Only a numeral has a sign, so `a-b` is not two names.
            Some(b'-') if text[..sign + word].parse::<f64>().is_err() => None,
            Some(_) => {
                let word = self.take(sign + word);
                let keyword = KEYWORDS.into_iter().find(|it| it.eq_ignore_ascii_case(word));
                Some(keyword.map_or(Token::Id(word.into()), Token::Mark))
            }
        };
        token.unwrap_or_else(|| Token::Stray(text.lines().next().unwrap_or(text)))
    }

    fn skip_comments(&mut self) {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let end = match self.rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => self.rest.find('\n').or(Some(self.rest.len())),
                [b'/', b'*', ..] => self.rest[2..].find("*/").map(|inside| inside + 4),
                _ => None,
            };
            let Some(end) = end else { return };
            self.take(end);
        }
    }

    /// Its only escapes are those of a quote and of a line end.
    fn string(&mut self) -> Option<Token<'a>> {
        let (bytes, mut end) = (self.rest.as_bytes(), 1);
        while *bytes.get(end)? != b'"' {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        let inside = &self.take(end + 1)[1..end];
        Some(Token::Id(match inside.contains('\\') {
            true => inside.replace("\\\"", "\"").replace("\\\n", "").into(),
            false => inside.into(),
        }))
    }

    fn html(&mut self) -> Option<Token<'a>> {
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        })?;
        Some(Token::Id(self.take(end + 1)[1..end].into()))
    }
}
