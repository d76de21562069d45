//! Edges as people type them: `New York -> Boston`, `a->b->c`, `a -> b, c;`.

use std::ops::Range;

use super::builder::{Builder, NO_LINE, Sense};
use super::limits::SAMPLE;
use super::{Names, naming};
use crate::formats::io::fields::{is_remark, value};
use crate::formats::io::table::Tokens;
use crate::formats::io::{ReadError, Text};
use crate::human::quoted;
use crate::problems::adjacency::Vertex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Plain,
    Forward,
    Backward,
    Both,
}

/// The longest first. A lone dash is one only between spaces, since names hold it too.
const LINKS: [(&str, Link); 13] = [
    ("<-->", Link::Both),
    ("<->", Link::Both),
    ("-->", Link::Forward),
    ("<--", Link::Backward),
    ("->", Link::Forward),
    ("=>", Link::Forward),
    ("<-", Link::Backward),
    ("--", Link::Plain),
    ("→", Link::Forward),
    ("⟶", Link::Forward),
    ("←", Link::Backward),
    ("↔", Link::Both),
    ("—", Link::Plain),
];

impl Link {
    /// The link that a whole cell is.
    pub(super) fn of(cell: &str) -> Option<Self> {
        let dash = ["-", "–"].contains(&cell).then_some(Self::Plain);
        dash.or_else(|| LINKS.iter().find(|(arrow, _)| *arrow == cell).map(|&(_, link)| link))
    }

    #[inline]
    pub(super) fn add(
        self,
        (u, v): (u32, u32),
        builder: &mut Builder,
        line: usize,
    ) -> Result<(), ReadError> {
        if self == Self::Both && builder.sense == Sense::Unstated {
            builder.sense = Sense::Symmetric;
        }
        let ends = if self == Self::Backward { (v, u) } else { (u, v) };
        builder.join(ends, matches!(self, Self::Forward | Self::Backward), line)
    }
}

/// The first link outside quotes.
fn find_link(text: &str) -> Option<(Range<usize>, Link)> {
    let mut is_quoted = false;
    text.char_indices().find_map(|(at, character)| {
        is_quoted ^= character == '"';
        let could_begin = !is_quoted && !character.is_alphanumeric();
        let (arrow, link) =
            LINKS.iter().find(|(arrow, _)| could_begin && text[at..].starts_with(arrow))?;
        Some((at..at + arrow.len(), *link))
    })
}

/// A line without its remark, attributes and closing mark.
fn statement(line: &str) -> &str {
    let ends = [" # ", " // ", " [", " {"].into_iter().filter_map(|start| line.find(start));
    line[..ends.min().unwrap_or(line.len())].trim_end_matches([';', ',', ' ', '\t'])
}

/// Whether the first lines all have arrows, and are not a table with an arrow in its second column.
pub(super) fn is_telling(text: &Text) -> bool {
    let mut lines =
        text.filled_lines().map(|line| line.text).filter(|line| !is_remark(line)).take(SAMPLE);
    let has_arrow = |line: &str| {
        let is_name = |before: &str| {
            !before.trim().is_empty()
                && !before.trim_end_matches(' ').ends_with([',', ';', '|', '\t'])
        };
        find_link(statement(line)).is_some_and(|(place, _)| is_name(&line[..place.start]))
    };
    let is_row = |line: &str| {
        let words: Vec<_> = Tokens::of(statement(line)).take(5).flatten().collect();
        let is_edge = words.len() == 3 || (words.len() == 4 && value(&words[3]).is_some());
        is_edge && Link::of(&words[1]).is_some() && !line.contains([',', ';', '['])
    };
    // A vertex without edges may stand alone, but a row of a table is no such line.
    let (with, without): (Vec<_>, Vec<_>) = lines.clone().partition(|line| has_arrow(line));
    with.len() > without.len()
        && without.iter().all(|line| !statement(line).contains([',', ';', '|', '\t', ' ']))
        && lines.next().is_some_and(has_arrow)
        && !(without.is_empty() && with.iter().all(|line| is_row(line)))
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut builder = Builder::named(text.name());
    for line in text.filled_lines().filter(|line| !is_remark(line.text)) {
        let (mut rest, at) = (statement(line.text), line.number);
        let mut before: Option<(Vec<Vertex>, Link)> = None;
        loop {
            let next = find_link(rest);
            let group = &rest[..next.as_ref().map_or(rest.len(), |(place, _)| place.start)];
            let vertices = enrol_all(group, &mut builder, at)?;
            if let Some((tails, link)) = before {
                builder.admit(tails.len() as u64 * vertices.len() as u64, at)?;
                for tail in tails {
                    vertices
                        .iter()
                        .try_for_each(|&head| link.add((tail, head), &mut builder, at))?;
                }
            }
            let Some((place, link)) = next else { break };
            (before, rest) = (Some((vertices, link)), &rest[place.end..]);
        }
    }
    require_simple_names(&builder)?;
    builder.sort_if_numbered();
    Ok(builder)
}

/// The vertices between commas, of which `d ->` has none.
fn enrol_all(group: &str, builder: &mut Builder, line: usize) -> Result<Vec<Vertex>, ReadError> {
    let mut is_quoted = false;
    let names = group.split(|it: char| {
        is_quoted ^= it == '"';
        !is_quoted && it == ','
    });
    let names = names.map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| builder.intern(name.trim_matches('"'), line)).collect()
}

/// Refuses a name that could as well be several vertices, or a vertex and a weight.
fn require_simple_names(builder: &Builder) -> Result<(), ReadError> {
    let Names::Listed(interner) = &builder.names else { return Ok(()) };
    let is_vertex = |word: &str| naming::find(&builder.names, word).is_some();
    let mut names = (0..interner.len() as Vertex).map(|vertex| interner.name(vertex));
    let is_number = |name: &str| value(name).is_some();
    let has_words = !names.clone().all(is_number);
    let doubtful = names.find(|name| {
        let parts = name.split([' ', '\t', ':', ';', '(', ')']).filter(|part| !part.is_empty());
        let is_compound = parts.clone().nth(1).is_some() && parts.clone().take(1).all(is_vertex);
        (has_words && is_number(name))
            || (is_compound && parts.skip(1).all(|it| is_vertex(it) || is_number(it)))
    });
    doubtful.map_or(Ok(()), |name| {
        let cause = "could be a vertex, several, or a weight; write one edge a line, as 'a -> b'";
        Err(builder.error(NO_LINE, format!("{} {cause}", quoted(name))))
    })
}
