//! Himsolt's Graph Modelling Language: keys and values, with lists in square brackets.

use std::borrow::Cow;

use super::builder::Builder;
use super::declared::Declared;
use super::limits::{DEEPEST, too_deep};
use crate::formats::io::{ReadError, Text};
use crate::human::quoted;

struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Iterator for Lexer<'a> {
    /// A bracket, a word, or a string with its quotes. One that never closes takes the rest.
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let bytes = self.rest.as_bytes();
            let end = match bytes.first()? {
                b'[' | b']' | ..=b' ' => Some(1),
                b'#' => self.rest.find('\n'),
                b'"' => self.rest[1..].find('"').map(|inside| inside + 2),
                _ => bytes.iter().position(|byte| matches!(byte, b'[' | b']' | b'"' | ..=b' ')),
            };
            let token;
            (token, self.rest) = self.rest.split_at(end.unwrap_or(bytes.len()));
            self.line += token.bytes().filter(|&byte| byte == b'\n').count();
            if !matches!(bytes[0], b'#' | ..=b' ') {
                return Some(token);
            }
        }
    }
}

pub(super) fn is_telling(text: &str) -> bool {
    let tokens: Vec<&str> = Lexer { rest: text, line: 1 }.take(3).collect();
    // DOT has `graph [rankdir=LR]` among its statements.
    matches!(tokens[..], [graph, "[", key] if graph.eq_ignore_ascii_case("graph") && !key.contains('='))
}

/// The keys of a node or an edge that matter.
#[derive(Default)]
struct Record<'a> {
    line: usize,
    id: Option<&'a str>,
    label: Option<&'a str>,
    name: Option<&'a str>,
    source: Option<&'a str>,
    target: Option<&'a str>,
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut tokens = Lexer { rest: text.content(), line: 1 };
    let (mut nodes, mut record) = (Declared::new(text.name()), Record::default());
    // The keys of the open lists.
    let mut path: Vec<&str> = Vec::new();
    let (mut has_graph, mut is_directed) = (false, false);
    while let Some(key) = tokens.next() {
        let line = tokens.line;
        let refusal = |cause: &str| text.error(cause).at(line);
        if key == "]" {
            let incomplete = |cause: &str| text.error(cause).at(record.line);
            match path[..] {
                [] => return Err(refusal("a ']' closes nothing")),
                ["graph", "node"] => {
                    let id = record.id.ok_or_else(|| incomplete("the node has no id"))?;
                    let vertex = nodes.node(&plain(id), record.line)?;
                    nodes
                        .labels
                        .add(vertex, &plain(record.label.or(record.name).unwrap_or_default()));
                }
                ["graph", "edge"] => {
                    let ends = record.source.zip(record.target);
                    let (u, v) =
                        ends.ok_or_else(|| incomplete("the edge needs a source and a target"))?;
                    nodes.edge([&plain(u), &plain(v)], false, record.line)?;
                }
                _ => {}
            }
            path.pop();
            continue;
        }
        let is_key = key.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let value = tokens.next().filter(|&value| is_key && value != "]").ok_or_else(|| {
            refusal(&format!("expected a key of GML and its value, not {}", quoted(key)))
        })?;
        let known = ["graph", "node", "edge"].into_iter().find(|it| it.eq_ignore_ascii_case(key));
        match (&path[..], known.unwrap_or(key), value) {
            (_, _, "[") if path.len() == DEEPEST => return Err(refusal(&too_deep())),
            ([], "graph", "[") if has_graph => {
                return Err(refusal("it has a second graph; keep one"));
            }
            (open, key, "[") => {
                has_graph |= open.is_empty() && key == "graph";
                if open.len() == 1 {
                    record = Record { line, ..Record::default() };
                }
                path.push(key);
            }
            (["graph"], "directed", _) => is_directed = plain(value) != "0",
            ([_, _], "id", _) => record.id = Some(value),
            ([_, _], "label", _) => record.label = Some(value),
            ([_, _], "name", _) => record.name = Some(value),
            ([_, _], "source", _) => record.source = Some(value),
            ([_, _], "target", _) => record.target = Some(value),
            _ => {}
        }
    }
    if !path.is_empty() {
        return Err(text.error("it ends before its last ']', so it is cut short"));
    } else if !has_graph {
        return Err(text.error("it has no 'graph [ … ]'"));
    } else if is_directed {
        nodes.builder.direct();
    }
    nodes.finish()
}

/// A value without its quotes. Strings write other characters than ASCII as HTML does.
fn plain(value: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(value.trim_matches('"'))
}
