//! FlatZinc's tokens, one at a time.

use crate::human::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Integer(i64),
    Float,
    String,
    Mark,
    End,
}

/// A text with one token in hand.
pub(super) struct Lexer<'a> {
    text: &'a str,
    pub(super) kind: Kind,
    pub(super) token: &'a str,
    /// Where the token begins.
    pub(super) start: usize,
}

impl<'a> Lexer<'a> {
    /// It has no token until the first `advance`.
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, kind: Kind::End, token: "", start: 0 }
    }

    /// Moves on, and gives the token that was in hand.
    pub(super) fn advance(&mut self) -> Result<&'a str, String> {
        let mut rest = self.text[self.start + self.token.len()..].trim_ascii_start();
        while rest.starts_with('%') {
            rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_ascii_start());
        }
        self.start = self.text.len() - rest.len();
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Kind::Name, word(rest, 0)),
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => number(rest)?,
            [b'-', b'i', ..] => (Kind::Mark, word(rest, 1)),
            [b'"', ..] => (Kind::String, enclosed(rest)?),
            [b'\'', ..] => (Kind::Name, enclosed(rest)?),
            [b':', b':', ..] | [b'.', b'.', ..] => (Kind::Mark, 2),
            _ => (Kind::Mark, rest.ceil_char_boundary(1)),
        };
        self.kind = kind;
        Ok(std::mem::replace(&mut self.token, &rest[..length]))
    }

    /// Passes `token` if it is in hand.
    pub(super) fn skip(&mut self, token: &str) -> Result<bool, String> {
        Ok(self.token == token && self.advance().map(|_| true)?)
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.skip(token)? { Ok(()) } else { Err(self.unexpected(&quoted(token))) }
    }

    pub(super) fn name(&mut self) -> Result<&'a str, String> {
        if self.kind == Kind::Name { self.advance() } else { Err(self.unexpected("a name")) }
    }

    pub(super) fn unexpected(&self, wanted: &str) -> String {
        match self.kind {
            Kind::End => format!("it ends where {wanted} should be"),
            _ => format!("{} stands where {wanted} should be", quoted(self.token)),
        }
    }
}

/// The end of the letters and digits that begin at `from`.
fn word(text: &str, from: usize) -> usize {
    let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    from + text.bytes().skip(from).take_while(is_inside).count()
}

fn number(text: &str) -> Result<(Kind, usize), String> {
    let sign = usize::from(text.starts_with('-'));
    let mut end = word(text, sign);
    let (radix, digits) = match text[sign..end].split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        _ => (10, &text[sign..end]),
    };
    if let [b'.', b'0'..=b'9', ..] = text.as_bytes()[end..] {
        end = word(text, end + 1);
    } else if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) {
        let size = i64::from_str_radix(digits, radix)
            .map_err(|_| format!("{} passes the limit of 64 bits", quoted(&text[..end])))?;
        return Ok((Kind::Integer(if sign == 1 { -size } else { size }), end));
    }
    if text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']) {
        end = word(text, end + 1);
    }
    match text[..end].parse::<f64>() {
        Ok(_) => Ok((Kind::Float, end)),
        Err(_) => Err(format!("{} is not a number", quoted(&text[..end]))),
    }
}

/// The length of a string or a quoted name, with its quotes.
fn enclosed(text: &str) -> Result<usize, String> {
    let (bytes, mut place) = (text.as_bytes(), 1);
    loop {
        match bytes.get(place) {
            None | Some(b'\n') => return Err("a quote is not closed".to_owned()),
            Some(&byte) if byte == bytes[0] => return Ok(place + 1),
            Some(&byte) => place += if byte == b'\\' { 2 } else { 1 },
        }
    }
}
