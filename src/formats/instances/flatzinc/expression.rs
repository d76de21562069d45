//! Expressions and annotations, with their names looked up.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::lexer::{Kind, Lexer};
use crate::human::{grouped, quoted};
use crate::model::ranges::{OPEN, Ranges};
use crate::model::rule::Vars;
use crate::model::{LARGEST, Var};

/// How deep annotations may nest.
const DEEPEST: usize = 100;
/// The entries of all arrays and sets, counted each time that one is named.
const MOST_ENTRIES: usize = 100_000_000;

#[derive(Clone)]
pub(super) enum Expression<'a> {
    /// An integer or a Boolean, fixed or not.
    Term(Var),
    Terms(Vars),
    Set(Arc<Ranges>),
    /// An array of anything but terms.
    List(Rc<[Self]>),
    /// An annotation, with or without arguments.
    Call(&'a str, Rc<[Self]>),
    Float,
    /// With its quotes and escapes.
    String(&'a str),
}

/// A variable as it is declared.
pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    pub(super) domain: Ranges,
    pub(super) is_bool: bool,
    /// Whether the file says that the others determine it.
    pub(super) is_defined: bool,
    /// Whether the compiler has made it, for a part of an expression.
    pub(super) is_introduced: bool,
}

pub(super) struct Parser<'a> {
    pub(super) lexer: Lexer<'a>,
    pub(super) names: HashMap<&'a str, Expression<'a>>,
    entries: usize,
    depth: usize,
    is_in_annotation: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let (lexer, names) = (Lexer::new(text), HashMap::new());
        Self { lexer, names, entries: 0, depth: 0, is_in_annotation: false }
    }

    pub(super) fn expression(&mut self) -> Result<Expression<'a>, String> {
        let first = self.operand()?;
        let (Expression::Set(set), "union") = (&first, self.lexer.token) else { return Ok(first) };
        // Only MiniZinc 2.6 writes this, for a set without end.
        let mut parts = vec![set.clone()];
        while self.lexer.skip("union")? {
            match self.operand()? {
                Expression::Set(set) => parts.push(set),
                _ => return Err("a union should join sets of integers".to_owned()),
            }
        }
        Ok(Expression::Set(Ranges::joined(&parts).into()))
    }

    fn operand(&mut self) -> Result<Expression<'a>, String> {
        match (self.lexer.kind, self.lexer.token) {
            (Kind::Integer(_), _) => self.integer_or_range(),
            (_, "-infinity") => {
                self.lexer.advance()?;
                self.lexer.expect("..")?;
                self.range_from(-OPEN)
            }
            (Kind::Name, _) => self.named(),
            (Kind::Float, _) => {
                self.lexer.advance()?;
                if self.lexer.skip("..")? {
                    self.lexer.advance()?;
                }
                Ok(Expression::Float)
            }
            (Kind::String, _) => self.lexer.advance().map(Expression::String),
            (_, "[") => {
                let items = self.sequence("[", "]")?;
                Ok(match items.iter().map(Expression::term).collect() {
                    Some(terms) => Expression::Terms(terms),
                    None => Expression::List(items.into()),
                })
            }
            (_, "{") => {
                let items = self.sequence("{", "}")?;
                match items.iter().map(|item| item.term()?.constant()).collect() {
                    Some(values) => Ok(Expression::Set(Ranges::of(values).into())),
                    None if items.iter().any(|item| matches!(item, Expression::Float)) => {
                        Ok(Expression::Float)
                    }
                    None => Err("a set should hold integers".to_owned()),
                }
            }
            _ => Err(self.lexer.unexpected("a value")),
        }
    }

    /// Expressions between two brackets, with commas.
    pub(super) fn sequence(
        &mut self,
        open: &str,
        close: &str,
    ) -> Result<Vec<Expression<'a>>, String> {
        self.lexer.expect(open)?;
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!("brackets nest past the limit of {DEEPEST} levels"));
        }
        let mut items = Vec::new();
        while self.lexer.token != close {
            items.push(self.expression()?);
            if !self.lexer.skip(",")? {
                break;
            }
        }
        self.depth -= 1;
        self.lexer.expect(close)?;
        self.charge(items.len()).map(|()| items)
    }

    pub(super) fn annotations(&mut self) -> Result<Annotations<'a>, String> {
        let mut annotations = Vec::new();
        self.is_in_annotation = true;
        while self.lexer.skip("::")? {
            let name = self.lexer.name()?;
            let arguments =
                if self.lexer.token == "(" { self.sequence("(", ")")? } else { Vec::new() };
            annotations.push((name, arguments));
        }
        self.is_in_annotation = false;
        Ok(Annotations(annotations))
    }

    /// Keeps a short file that names one long array many times from filling the memory.
    pub(super) fn charge(&mut self, entries: usize) -> Result<(), String> {
        self.entries = self.entries.saturating_add(entries);
        if self.entries > MOST_ENTRIES {
            return Err(format!(
                "its arrays and sets pass the limit of {} entries",
                grouped(MOST_ENTRIES)
            ));
        }
        Ok(())
    }

    fn integer(&mut self) -> Result<i64, String> {
        match self.lexer.kind {
            Kind::Integer(value) => self.lexer.advance().map(|_| value),
            _ => Err(self.lexer.unexpected("an integer")),
        }
    }

    fn integer_or_range(&mut self) -> Result<Expression<'a>, String> {
        let value = self.integer()?;
        if self.lexer.skip("..")? {
            self.range_from(value.into())
        } else if !(-LARGEST..=LARGEST).contains(&value) {
            Err(format!("{value} passes the limit of ±10^15"))
        } else {
            Ok(Expression::Term(Var::from(value)))
        }
    }

    fn range_from(&mut self, low: i128) -> Result<Expression<'a>, String> {
        let high = if self.lexer.skip("infinity")? { OPEN } else { self.integer()?.into() };
        Ok(Expression::Set(Ranges::range(low, high).into()))
    }

    fn named(&mut self) -> Result<Expression<'a>, String> {
        let name = self.lexer.name()?;
        if self.is_in_annotation && self.lexer.token == "(" {
            return Ok(Expression::Call(name, self.sequence("(", ")")?.into()));
        }
        let value = match (name, self.names.get(name)) {
            ("true" | "false", _) => Expression::Term(Var::from(i64::from(name == "true"))),
            (_, Some(value)) => value.clone(),
            _ if self.is_in_annotation => Expression::Call(name, Rc::new([])),
            _ => return Err(format!("{} is not declared", quoted(name))),
        };
        if self.lexer.skip("[")? {
            let index = self.integer()?;
            self.lexer.expect("]")?;
            return value
                .entry(index)
                .ok_or_else(|| format!("{} has no entry {index}", quoted(name)));
        }
        match &value {
            Expression::Terms(terms) => self.charge(terms.len())?,
            Expression::Set(set) => self.charge(set.ranges().len())?,
            _ => {}
        }
        Ok(value)
    }
}

impl Expression<'_> {
    pub(super) fn term(&self) -> Option<Var> {
        if let Self::Term(term) = self { Some(*term) } else { None }
    }

    /// The entries of an array of anything but terms. An empty array has no type.
    pub(super) fn list(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) => Some(items),
            Self::Terms(terms) => terms.is_empty().then_some(&[]),
            _ => None,
        }
    }

    pub(super) fn string(&self) -> Option<String> {
        let Self::String(quoted) = self else { return None };
        let (mut text, mut letters) = (String::new(), quoted[1..quoted.len() - 1].chars());
        while let Some(letter) = letters.next() {
            text.push(match (letter == '\\').then(|| letters.next()).flatten() {
                Some('n') => '\n',
                Some('t') => '\t',
                escaped => escaped.unwrap_or(letter),
            });
        }
        Some(text)
    }

    /// An entry of an array, counted from 1 as in the first versions of FlatZinc.
    fn entry(&self, index: i64) -> Option<Self> {
        let place = usize::try_from(index - 1).ok()?;
        match self {
            Self::Terms(terms) => terms.get(place).copied().map(Self::Term),
            Self::List(items) => items.get(place).cloned(),
            _ => None,
        }
    }
}

/// Those of one item, each with its arguments.
pub(super) struct Annotations<'a>(pub(super) Vec<(&'a str, Vec<Expression<'a>>)>);

impl<'a> Annotations<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&[Expression<'a>]> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, arguments)| &arguments[..])
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }
}
