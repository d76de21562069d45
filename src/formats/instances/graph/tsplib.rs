//! TSPLIB's format for Hamiltonian circuits, with edge lists, adjacency lists and fixed edges.

use super::builder::{Builder, NO_LINE};
use super::limits::MOST_TITLE_LINES;
use super::{MOST_EDGES, Names, builder, limits};
use crate::formats::io::fields::{begins, is_remark, words};
use crate::formats::io::{Line, ReadError, Text};
use crate::human::quoted;

/// A keyword in capitals and its value, from `KEYWORD : value`.
fn setting(line: &str) -> (String, &str) {
    let is_gap = |character: char| character.is_whitespace() || ":,;\"".contains(character);
    let line = line.trim_matches(is_gap);
    let (keyword, value) = line.split_once(is_gap).unwrap_or((line, ""));
    (keyword.to_ascii_uppercase(), value.trim_matches(is_gap))
}

/// Whether the first lines have TSPLIB's keywords. A table may be headed `Name` or `Type` too.
pub(super) fn is_telling<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines.take(MOST_TITLE_LINES).any(|line| {
        let keyword =
            line.split_once(':').map_or("", |(keyword, _)| keyword.trim_matches([' ', '\t', '"']));
        ["NAME", "TYPE", "COMMENT", "DIMENSION"].iter().any(|it| it.eq_ignore_ascii_case(keyword))
            || begins(line.trim_start_matches('"'), "EDGE_DATA_")
    })
}

/// What the numbers of a section mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Edges,
    /// A vertex, its neighbours and -1, over any number of lines.
    Lists,
    Fixed,
    /// Coordinates to draw the graph by.
    Display,
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut lines = text.filled_lines().filter(|line| !is_remark(line.text)).peekable();
    let (mut builder, mut layout, mut has_edges) = (None, Section::Edges, false);
    let (mut titles, mut is_counted) = (Vec::new(), false);
    while let Some(line) = lines.next() {
        let (keyword, value) = setting(line.text);
        let section = match (&*keyword, &*value.to_ascii_uppercase()) {
            ("EDGE_DATA_SECTION", "") => layout,
            ("FIXED_EDGES" | "FIXED_EDGES_SECTION", "") => Section::Fixed,
            ("DISPLAY_DATA_SECTION" | "NODE_COORD_SECTION", "") => Section::Display,
            ("DISPLAY_DATA_TYPE" | "NODE_COORD_TYPE", _) => continue,
            ("EOF", _) if lines.peek().is_some() => {
                return Err(line.error("the file goes on after EOF"));
            }
            ("" | "NAME" | "COMMENT" | "EOF" | "-1", _) | ("TYPE", "HCP") => continue,
            ("TYPE", _) => {
                let kind = quoted(value);
                return Err(line.error(format!(
                    "the type {kind} is another problem; only HCP is a plain graph"
                )));
            }
            ("DIMENSION", _) if builder.is_none() => {
                let names = Names::from_one(limits::stated_order(value, line)?);
                builder = Some(Builder::new(text.name(), names));
                continue;
            }
            ("EDGE_DATA_FORMAT", name @ ("EDGE_LIST" | "ADJ_LIST")) => {
                layout = if name == "ADJ_LIST" { Section::Lists } else { Section::Edges };
                continue;
            }
            _ if builder.is_none() && titles.len() < MOST_TITLE_LINES && !keyword.contains('_') => {
                titles.push(builder::skipped_title(line));
                continue;
            }
            _ => {
                return Err(
                    line.error(format!("{} has no place in an HCP file", quoted(line.text)))
                );
            }
        };
        let builder =
            builder.as_mut().ok_or_else(|| line.error("the edges come before any DIMENSION"))?;
        has_edges |= matches!(section, Section::Edges | Section::Lists);
        // Display data take a line a vertex.
        let has_display = || ["DISPLAY", "COORD"].iter().any(|it| text.content().contains(it));
        let has_more =
            |most| limits::has_more_lines(text.content(), most, |it| it.is_ascii_digit());
        if section == Section::Edges
            && !std::mem::replace(&mut is_counted, true)
            && has_more(MOST_EDGES)
            && (!has_display() || has_more(MOST_EDGES + builder.names.order() as u64))
        {
            return Err(builder.too_many(NO_LINE));
        }
        let is_data = |line: &Line<'_>| !line.text.starts_with(|it: char| it.is_ascii_alphabetic());
        let mut data = std::iter::from_fn(|| lines.next_if(is_data));
        if section == Section::Display {
            data.for_each(drop);
        } else if !read_section(section, &mut data, builder)? && lines.peek().is_none() {
            return Err(text.error("it ends without the closing -1 or EOF, so it may be cut short"));
        }
    }
    let builder = builder.filter(|_| has_edges);
    let mut builder = builder.ok_or_else(|| text.error("it has no EDGE_DATA_SECTION"))?;
    builder.warnings = titles;
    Ok(builder)
}

/// Says whether the section has its closing -1.
fn read_section(
    section: Section,
    lines: &mut dyn Iterator<Item = Line<'_>>,
    builder: &mut Builder,
) -> Result<bool, ReadError> {
    let (mut from, mut is_closed) = (None, false);
    for line in lines {
        for word in words(line.text) {
            if word == "-1" {
                is_closed = from.is_none();
                from = from.filter(|_| section != Section::Lists);
                continue;
            } else if is_closed {
                return Err(line.error("the section goes on after its closing -1"));
            }
            let vertex = builder.vertex(word, line.number)?;
            let Some(from) = (if section == Section::Lists { from } else { from.take() }) else {
                from = Some(vertex);
                continue;
            };
            builder.edge(from, vertex, line.number)?;
            if section == Section::Fixed && from != vertex {
                builder.fixed.push((from, vertex));
            }
        }
        if section != Section::Lists && from.is_some() {
            return Err(line.error("an edge needs two vertices"));
        }
    }
    Ok(is_closed)
}
