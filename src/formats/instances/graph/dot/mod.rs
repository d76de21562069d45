//! Graphviz's DOT language. Attributes and ports only say how to draw, and are passed over.

mod lexer;

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use self::lexer::{Lexer, Token};
use super::builder::{Builder, Sense};
use super::limits::{DEEPEST, too_deep};
use crate::formats::io::{ReadError, Text};
use crate::human::quoted;
use crate::problems::adjacency::Vertex;

pub(super) fn is_telling(text: &str) -> bool {
    let mut parser = Parser::new("", text);
    parser.opening().is_ok() && parser.eat("{")
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut parser = Parser::new(text.name(), text.content());
    parser.opening()?;
    parser.block(0)?;
    parser.eat(";");
    if parser.token != Token::End {
        return Err(parser.expected("the end, since a file has one graph"));
    }
    let drawn = "'style=invis' only says how an edge is drawn, and is ignored";
    parser.builder.warnings.extend(parser.invisible.map(|line| text.error(drawn).at(line)));
    parser.builder.sort_if_numbered();
    Ok(parser.builder)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    builder: Builder,
    /// The vertices that the present statement has named, at any depth.
    named: Vec<Vertex>,
    subgraphs: HashSet<Cow<'a, str>>,
    /// The first line that hides something in the picture.
    invisible: Option<usize>,
}

impl<'a> Parser<'a> {
    fn new(file: &str, text: &'a str) -> Self {
        let mut lexer = Lexer::new(text);
        let (token, builder) = (lexer.token(), Builder::named(file));
        Self {
            lexer,
            token,
            builder,
            named: Vec::new(),
            subgraphs: HashSet::new(),
            invisible: None,
        }
    }

    fn error(&self, cause: &str) -> ReadError {
        self.builder.error(self.lexer.line, cause)
    }

    fn expected(&self, what: &str) -> ReadError {
        let found = match &self.token {
            Token::Id(text) => quoted(text),
            Token::Mark(text) | Token::Stray(text) => quoted(text),
            Token::End => "the end of the file".to_owned(),
        };
        self.error(&format!("DOT needs {what}, not {found}"))
    }

    fn eat(&mut self, mark: &'static str) -> bool {
        let is_next = self.token == Token::Mark(mark);
        if is_next {
            self.token = self.lexer.token();
        }
        is_next
    }

    fn id(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let mut whole = Cow::Borrowed("");
        loop {
            let Token::Id(part) = &mut self.token else { return Err(self.expected("a name")) };
            whole += std::mem::take(part);
            self.token = self.lexer.token();
            if !self.eat("+") {
                return Ok(whole);
            }
        }
    }

    fn opening(&mut self) -> Result<(), ReadError> {
        self.eat("strict");
        if self.eat("digraph") {
            self.builder.sense = Sense::Directed;
        } else if !self.eat("graph") {
            return Err(self.expected("'graph' or 'digraph'"));
        }
        if matches!(self.token, Token::Id(_)) {
            self.id()?;
        }
        Ok(())
    }

    fn block(&mut self, depth: usize) -> Result<(), ReadError> {
        if depth > DEEPEST {
            return Err(self.error(&too_deep()));
        } else if !self.eat("{") {
            return Err(self.expected("'{'"));
        }
        while !self.eat("}") {
            if self.token == Token::End {
                return Err(self.expected("'}'"));
            } else if !(self.eat("graph") || self.eat("node") || self.eat("edge") || self.eat(";"))
            {
                self.statement(depth)?;
            }
            self.attributes()?;
            if depth == 0 {
                self.named.clear();
            }
        }
        Ok(())
    }

    /// Vertices or subgraphs, with any edges between them.
    fn statement(&mut self, depth: usize) -> Result<(), ReadError> {
        let is_directed = self.builder.sense == Sense::Directed;
        let (operator, other) = if is_directed { ("->", "--") } else { ("--", "->") };
        let mut tails = self.operand(depth, false)?;
        while self.eat(operator) {
            let line = self.lexer.line;
            let heads = self.operand(depth, true)?;
            self.builder.admit(tails.len() as u64 * heads.len() as u64, line)?;
            for tail in tails {
                for head in heads.clone() {
                    self.builder.join((self.named[tail], self.named[head]), is_directed, line)?;
                }
            }
            tails = heads;
        }
        if self.token == Token::Mark(other) {
            return Err(self.expected(&format!("'{operator}' in this kind of graph")));
        }
        Ok(())
    }

    /// The places in `named` of a subgraph's vertices, or of vertices with commas between.
    fn operand(&mut self, depth: usize, is_head: bool) -> Result<Range<usize>, ReadError> {
        let start = self.named.len();
        if self.eat("subgraph") || self.token == Token::Mark("{") {
            let name = matches!(self.token, Token::Id(_)).then(|| self.id()).transpose()?;
            let is_reopened = name.is_some_and(|name| !self.subgraphs.insert(name));
            self.block(depth + 1)?;
            if is_head || matches!(self.token, Token::Mark("--" | "->")) {
                if is_reopened {
                    return Err(self.error("an edge ends at a subgraph whose name is used twice"));
                }
                let mut members = self.named.split_off(start);
                members.sort_unstable();
                members.dedup();
                self.named.extend(members);
            }
            return Ok(start..self.named.len());
        }
        loop {
            let (line, name) = (self.lexer.line, self.id()?);
            if !is_head && self.eat("=") {
                return self.id().map(|_| start..start);
            }
            self.named.push(self.builder.intern(&name, line)?);
            while self.eat(":") {
                self.id()?;
            }
            if !self.eat(",") {
                return Ok(start..self.named.len());
            }
        }
    }

    fn attributes(&mut self) -> Result<(), ReadError> {
        while self.eat("[") {
            while !self.eat("]") {
                let (line, key) = (self.lexer.line, self.id()?);
                let value = if self.eat("=") { self.id()? } else { "".into() };
                let usual = if self.builder.sense == Sense::Directed { "forward" } else { "none" };
                if key == "dir" && value != usual && self.builder.unsettled.is_none() {
                    let cause = "'dir' draws an edge in another direction than it is written";
                    self.builder.unsettled = Some(self.builder.error(line, cause));
                } else if key == "style" && value == "invis" {
                    self.invisible.get_or_insert(line);
                }
                let _ = self.eat(",") || self.eat(";");
            }
        }
        Ok(())
    }
}
