//! The statements of a queens file, as they are written.

use std::iter::Peekable;

use crate::formats::io::{ReadError, Text};
use crate::human::quoted;

pub(super) const MOST_PAIRS: usize = 10_000_000;
pub(super) const TOO_MANY: &str = "the limit is 10 million pairs in a list";

/// A value with its line.
#[derive(Clone, Copy)]
pub(super) struct Located<T> {
    pub(super) value: T,
    pub(super) line: u32,
}

pub(super) type Pairs = Vec<Located<[u32; 2]>>;

/// The words of a line, and its other characters one by one, up to a comment.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next().filter(|first| !['$', '%', '#'].contains(first))?;
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(first.len_utf8()));
        Some(token)
    })
}

struct Parser<'a, I: Iterator<Item = Located<&'a str>>> {
    text: &'a Text,
    tokens: Peekable<I>,
    /// The line of the last token taken.
    line: u32,
    /// Whether it has met an array that only MiniZinc writes.
    is_minizinc: bool,
}

impl<'a, I: Iterator<Item = Located<&'a str>>> Parser<'a, I> {
    fn error(&self, cause: String) -> ReadError {
        self.text.error(cause).at(self.line as usize)
    }

    /// Takes the next token, which must make `wanted`.
    fn take<T>(
        &mut self,
        wanted: &str,
        read: impl Fn(&'a str) -> Option<T>,
    ) -> Result<T, ReadError> {
        let Some(Located { value, line }) = self.tokens.next() else {
            return Err(self.error(format!("the file ends where {wanted} should be")));
        };
        self.line = line;
        read(value)
            .ok_or_else(|| self.error(format!("{} stands where {wanted} should be", quoted(value))))
    }

    fn skip(&mut self, word: &str) -> bool {
        self.tokens.next_if(|token| token.value.eq_ignore_ascii_case(word)).is_some()
    }

    fn number(&mut self) -> Result<Located<u32>, ReadError> {
        let value = self.take("a whole number", |token| token.parse().ok())?;
        Ok(Located { value, line: self.line })
    }

    /// Takes the end of a list, with the index domain that Conjure prints: `; int(1..5)]`.
    fn close(&mut self) -> Result<(), ReadError> {
        if self.skip(";") {
            self.take("int(…)", |token| (token == "int").then_some(()))?;
            while self.take("')'", Some)? != ")" {}
        }
        self.take("']'", |token| (token == "]").then_some(()))
    }

    fn expect(&mut self, mark: &str) -> Result<(), ReadError> {
        if self.skip(mark) { Ok(()) } else { self.take(&quoted(mark), |_| None) }
    }

    fn push_pair(&mut self, pairs: &mut Pairs) -> Result<(), ReadError> {
        let first = self.number()?;
        self.skip(",");
        pairs.push(Located { value: [first.value, self.number()?.value], line: first.line });
        if pairs.len() > MOST_PAIRS { Err(self.error(TOO_MANY.to_owned())) } else { Ok(()) }
    }

    /// `[[a, b], …]` or `[(a, b), …]`, where commas are optional, or one of MiniZinc's arrays.
    fn pairs(&mut self) -> Result<Pairs, ReadError> {
        if self.skip("array2d") {
            return self.array2d();
        }
        self.take("a list such as [[1,2],[3,4]]", |token| (token == "[").then_some(()))?;
        if self.skip("|") {
            return self.rows();
        }
        let mut pairs = Vec::new();
        loop {
            if self.skip("[") {
                self.push_pair(&mut pairs)?;
                self.close()?;
            } else if self.skip("(") {
                self.push_pair(&mut pairs)?;
                self.expect(")")?;
            } else {
                return self.close().map(|()| pairs);
            }
            self.skip(",");
        }
    }

    /// The rest of `[| a, b | … |]`.
    fn rows(&mut self) -> Result<Pairs, ReadError> {
        self.is_minizinc = true;
        let mut pairs = Pairs::new();
        if self.skip("|") {
            return self.expect("]").map(|()| pairs);
        }
        while !self.skip("]") {
            self.push_pair(&mut pairs)?;
            self.skip(",");
            self.expect("|")?;
        }
        Ok(pairs)
    }

    /// The size of an index set such as `1..4`, unless a name is its end.
    fn extent(&mut self) -> Result<Option<usize>, ReadError> {
        let first = self.number()?.value;
        self.expect(".")?;
        self.expect(".")?;
        let last: Option<usize> = self.take("the end of a range", Some)?.parse().ok();
        self.expect(",")?;
        Ok(last.map(|last| last.saturating_add(1).saturating_sub(first as usize)))
    }

    /// The rest of `array2d(1..k, 1..2, [a, b, …])`.
    fn array2d(&mut self) -> Result<Pairs, ReadError> {
        self.is_minizinc = true;
        self.expect("(")?;
        let (rows, columns) = (self.extent()?, self.extent()?);
        self.expect("[")?;
        let mut pairs = Pairs::new();
        if self.skip("|") {
            pairs = self.rows()?;
        } else {
            while !self.skip("]") {
                self.push_pair(&mut pairs)?;
                self.skip(",");
            }
        }
        self.expect(")")?;
        if columns != Some(2) || rows.is_some_and(|rows| rows != pairs.len()) {
            let found = pairs.len();
            return Err(
                self.error(format!("array2d should have the index sets 1..{found} and 1..2"))
            );
        }
        Ok(pairs)
    }
}

#[derive(Default)]
pub(super) struct Statements {
    pub(super) n: Option<Located<u32>>,
    pub(super) numdiags: Option<Located<u32>>,
    pub(super) init: Option<Pairs>,
    pub(super) blocks: Option<Pairs>,
    pub(super) diags: Option<Pairs>,
    pub(super) is_minizinc: bool,
}

pub(super) fn statements(text: &Text) -> Result<Statements, ReadError> {
    const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];
    let is_header =
        |text: &str| tokens(text).next().is_some_and(|word| word.eq_ignore_ascii_case("language"));
    let lines = text.filled_lines().filter(|line| !is_header(line.text));
    let located = lines.flat_map(|line| {
        tokens(line.text).map(move |value| Located { value, line: line.number as u32 })
    });
    let mut parser = Parser { text, tokens: located.peekable(), line: 1, is_minizinc: false };
    let mut found = Statements::default();
    while parser.tokens.peek().is_some() {
        parser.skip("letting");
        let name = parser.take("one of n, init, blocks, numdiags and diags", |token| {
            NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(token))
        })?;
        let line = parser.line;
        parser.take("'='", |token| {
            (token == "=" || token.eq_ignore_ascii_case("be")).then_some(())
        })?;
        let is_repeated = match name {
            "n" => found.n.replace(parser.number()?).is_some(),
            "numdiags" => found.numdiags.replace(parser.number()?).is_some(),
            "init" => found.init.replace(parser.pairs()?).is_some(),
            "blocks" => found.blocks.replace(parser.pairs()?).is_some(),
            _ => found.diags.replace(parser.pairs()?).is_some(),
        };
        if is_repeated {
            return Err(text.error(format!("{name} is set twice")).at(line as usize));
        }
        parser.skip(";");
    }
    Ok(Statements { is_minizinc: parser.is_minizinc, ..found })
}
