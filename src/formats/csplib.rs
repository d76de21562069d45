//! The queens files of CSPLib's problems 79 and 80: parameters in Essence's notation or MiniZinc's.

use std::iter::Peekable;

use super::{ReadError, Text};
use crate::human::quoted;
use crate::problems::queens::Square;
use crate::problems::queens::completion::{Diagonal, LARGEST};

const MOST_PAIRS: usize = 10_000_000;

/// What a file states, counted from 0 and in its own order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Parameters {
    pub(crate) n: u32,
    pub(crate) given: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
    pub(crate) diagonals: Vec<Diagonal>,
}

/// A value with its line.
#[derive(Clone, Copy)]
struct Located<T> {
    value: T,
    line: u32,
}

type Pairs = Vec<Located<[u32; 2]>>;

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

    /// `[[a, b], …]`, where commas are optional.
    fn pairs(&mut self) -> Result<Pairs, ReadError> {
        self.take("a list such as [[1,2],[3,4]]", |token| (token == "[").then_some(()))?;
        let mut pairs = Vec::new();
        while self.skip("[") {
            let first = self.number()?;
            self.skip(",");
            pairs.push(Located { value: [first.value, self.number()?.value], line: first.line });
            self.close()?;
            self.skip(",");
            if pairs.len() > MOST_PAIRS {
                return Err(self.error("the limit is 10 million pairs in a list".to_owned()));
            }
        }
        self.close().map(|()| pairs)
    }
}

#[derive(Default)]
struct Statements {
    n: Option<Located<u32>>,
    numdiags: Option<Located<u32>>,
    init: Option<Pairs>,
    blocks: Option<Pairs>,
    diags: Option<Pairs>,
}

fn statements(text: &Text) -> Result<Statements, ReadError> {
    const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];
    let is_header =
        |text: &str| tokens(text).next().is_some_and(|word| word.eq_ignore_ascii_case("language"));
    let lines = text.filled_lines().filter(|line| !is_header(line.text));
    let located = lines.flat_map(|line| {
        tokens(line.text).map(move |value| Located { value, line: line.number as u32 })
    });
    let mut parser = Parser { text, tokens: located.peekable(), line: 1 };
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
    Ok(found)
}

pub(crate) fn read(text: &Text) -> Result<Parameters, ReadError> {
    let Statements { n, numdiags, init, blocks, diags } = statements(text)?;
    let error = |line: u32, cause: String| text.error(cause).at(line as usize);
    let n = match n {
        None => return Err(text.error("it does not set n, the size of the board")),
        Some(Located { value: n @ 1..=LARGEST, .. }) => n,
        Some(Located { line, .. }) => {
            return Err(error(line, format!("n must be from 1 to {LARGEST}")));
        }
    };
    let squares = |name: &str, pairs: Option<Pairs>, first: u32| {
        let square = |Located { value: [a, b], line }: Located<[u32; 2]>| {
            let square = Square { row: a.wrapping_sub(first), column: b.wrapping_sub(first) };
            let last = first + n - 1;
            let cause =
                || format!("[{a},{b}] is off the board: {name} counts from {first} to {last}");
            (square.row < n && square.column < n)
                .then_some(square)
                .ok_or_else(|| error(line, cause()))
        };
        pairs.into_iter().flatten().map(square).collect::<Result<Vec<_>, _>>()
    };
    let diagonal = |Located { value, line }: Located<[u32; 2]>| match value {
        [number, 0] if number < 2 * n - 1 => Ok(Diagonal::Falling(number)),
        [number, 1] if number < 2 * n - 1 => Ok(Diagonal::Rising(number)),
        [a, b] => {
            let last = 2 * n - 2;
            Err(error(line, format!("[{a},{b}] is no diagonal: that is 0 to {last}, then 0 or 1")))
        }
    };
    let diagonals: Vec<_> = diags.into_iter().flatten().map(diagonal).collect::<Result<_, _>>()?;
    if let Some(Located { value, line }) = numdiags.filter(|n| n.value as usize != diagonals.len())
    {
        return Err(error(line, format!("numdiags is {value}, but diags has {}", diagonals.len())));
    }
    Ok(Parameters {
        n,
        given: squares("init", init, 0)?,
        blocked: squares("blocks", blocks, 1)?,
        diagonals,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(content: &str) -> Result<Parameters, String> {
        read(&Text::new("f", content)).map_err(|error| error.to_string())
    }

    #[test]
    fn each_list_has_its_own_numbering_in_every_notation() {
        let square = Square { row: 0, column: 3 };
        let diagonals = vec![Diagonal::Rising(6), Diagonal::Falling(0)];
        let expected = Parameters { n: 4, given: vec![square], blocked: vec![square], diagonals };
        for file in [
            "letting n = 4\nletting init = [[0,3]]\nletting blocks = [[1,4],\n]\ndiags = [[6, 1], [0, 0]]",
            "% data\nINIT=[[0 3]]; Blocks=[[1,4]]; numdiags=2; diags=[[6,1][0,0]]; N=4;",
            "language ESSENCE' 1.0\nletting n be 4 $ size\nletting blocks be [[1,4; int(1..2)]; int(1..1)]
             letting init be [[0,3]] letting diags be [[6,1],[0,0]]",
        ] {
            assert_eq!(parse(file).as_ref(), Ok(&expected), "{file}");
        }
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (file, message) in [
            ("init = []", "f: it does not set n"),
            ("n = 0", "f, line 1: n must be from 1"),
            ("n = 4\nn = 5", "f, line 2: n is set twice"),
            ("n = 4\nholes = []", "f, line 2: 'holes' stands where one of n"),
            (
                "n = 4\ninit = [[0,1],\n[2,4]]",
                "f, line 3: [2,4] is off the board: init counts from 0",
            ),
            ("n = 4\nblocks = [[0,1]]", "f, line 2: [0,1] is off the board: blocks counts from 1"),
            ("n = 4\ninit = [[0,1,2]]", "f, line 2: ',' stands where ']'"),
            ("n = 4\ninit = [[0,-1]]", "f, line 2: '-' stands where a whole number"),
            ("n = 4\ninit = [[0,1],", "f, line 2: the file ends where ']'"),
            ("n = 4\ndiags = [[7,1]]", "f, line 2: [7,1] is no diagonal"),
            ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", "f, line 2: numdiags is 2, but diags has 1"),
        ] {
            let error = parse(file).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
