//! What the literals of a solution stand for.

use crate::formats::io::literal::{arguments, terms, unbracketed};

const DEEPEST: usize = 8;

pub(super) enum Value<'a> {
    Number(u32),
    Word,
    List(Vec<Value<'a>>),
    /// The keys are as written.
    Map(Vec<(&'a str, Value<'a>)>),
}

/// A failure gives the term that could not be read.
type Read<'a> = Result<Value<'a>, &'a str>;

pub(super) struct Reader {
    /// It fails past so many, which bounds its time and memory.
    pub(super) values_left: usize,
}

fn is_name(term: &str) -> bool {
    term.starts_with(|first: char| first.is_alphabetic() || "_'\"".contains(first))
}

pub(super) fn opens_assignment(text: &str) -> bool {
    is_name(text.trim_start()) && terms(text).nth(1) == Some("=")
}

pub(super) fn opens_dict(text: &str) -> bool {
    let inside = text.trim_start_matches(|it: char| it.is_whitespace() || "[{".contains(it));
    inside.len() < text.trim_start().len() && terms(inside).nth(1) == Some(":")
}

impl Reader {
    /// A text that is one value, or gives names to several.
    pub(super) fn whole<'a>(&mut self, text: &'a str) -> Read<'a> {
        let (mut terms, mut members) = (terms(text), Vec::new());
        if !opens_assignment(text) {
            let value = self.value(terms.next().ok_or(text)?, 0)?;
            return terms.find(|&term| term != ";").map_or(Ok(value), Err);
        }
        while let Some(name) = terms.find(|&term| term != ";") {
            let is_assigned = is_name(name) && terms.next() == Some("=");
            let term = terms.next().filter(|_| is_assigned).ok_or(name)?;
            members.push((name.trim_matches(['"', '\'']), self.value(term, 1)?));
        }
        Ok(Value::Map(members))
    }

    fn value<'a>(&mut self, term: &'a str, depth: usize) -> Read<'a> {
        self.values_left =
            self.values_left.checked_sub(1).filter(|_| depth < DEEPEST).ok_or(term)?;
        if let Some(inside) = unbracketed(term) {
            return self.collection(inside, depth);
        } else if let Some(arguments) = arguments(term) {
            // In `array2d(1..2, 1..2, […])` the value comes last.
            let Value::List(mut values) = self.collection(arguments, depth)? else {
                return Err(term);
            };
            return values.pop().ok_or(term);
        } else if term.len() == 1 && !term.starts_with(|it: char| it.is_alphanumeric() || it == '_')
        {
            return Err(term);
        }
        let word = term.trim_matches(['"', '\'']);
        if let Ok(number) = word.strip_suffix(".0").unwrap_or(word).parse() {
            return Ok(Value::Number(number));
        }
        Ok(match (word, word.split_once("..").map(|(a, b)| (a.parse(), b.parse()))) {
            ("true" | "True", _) => Value::Number(1),
            ("false" | "False", _) => Value::Number(0),
            (_, Some((Ok(first), Ok(last)))) => self.range(first, last).ok_or(term)?,
            _ => Value::Word,
        })
    }

    fn range<'a>(&mut self, first: u32, last: u32) -> Option<Value<'a>> {
        self.values_left = self.values_left.checked_sub((first..=last).size_hint().0)?;
        Some(Value::List((first..=last).map(Value::Number).collect()))
    }

    fn collection<'a>(&mut self, inside: &'a str, depth: usize) -> Read<'a> {
        // MiniZinc's `[| 1, 2 | 2, 1 |]` may have indices beside its rows and columns.
        let is_table = inside.starts_with('|');
        let mut terms = terms(inside).filter(|&term| !is_table || term != "|").peekable();
        let (mut values, mut members) = (Vec::new(), Vec::new());
        while let Some(term) = terms.next() {
            let value = self.value(term, depth + 1)?;
            match terms.next_if_eq(&":") {
                None => values.push(value),
                Some(_) if is_table => {}
                Some(colon) => {
                    members.push((term, self.value(terms.next().ok_or(colon)?, depth + 1)?))
                }
            }
        }
        match (&members[..], values.is_empty()) {
            ([], _) => Ok(Value::List(values)),
            ([("\"set\"", Value::List(parts))], true) => self.set(parts).ok_or(inside),
            (_, is_pure) => is_pure.then_some(Value::Map(members)).ok_or(inside),
        }
    }

    /// MiniZinc's JSON has a set as its members and ranges.
    fn set<'a>(&mut self, parts: &[Value<'a>]) -> Option<Value<'a>> {
        let range = |part: &Value<'a>| match part {
            &Value::Number(one) => self.range(one, one),
            Value::List(ends) => match ends[..] {
                [Value::Number(first), Value::Number(last)] => self.range(first, last),
                _ => None,
            },
            _ => None,
        };
        parts.iter().map(range).collect::<Option<_>>().map(Value::List)
    }
}
