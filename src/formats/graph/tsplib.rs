//! TSPLIB's format for Hamiltonian circuits, with edge lists, adjacency lists and fixed edges.

use super::Names;
use super::builder::{self, Builder, MOST_TITLE_LINES};
use super::fields::{is_remark, words};
use crate::formats::{Line, ReadError, Text};
use crate::human::quoted;

/// A keyword in capitals and its value, from `KEYWORD : value`.
fn setting(line: &str) -> (String, &str) {
    let is_gap = |character: char| character.is_whitespace() || ":,;\"".contains(character);
    let line = line.trim_matches(is_gap);
    let (keyword, value) = line.split_once(is_gap).unwrap_or((line, ""));
    (keyword.to_ascii_uppercase(), value.trim_matches(is_gap))
}

pub(super) fn is_telling(line: &str) -> bool {
    match &*setting(line).0 {
        "NAME" | "TYPE" | "COMMENT" | "DIMENSION" => line.contains(':'),
        keyword => keyword.starts_with("EDGE_DATA_"),
    }
}

/// What the numbers of a section mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Edges,
    /// A vertex, its neighbours and -1, over any number of lines.
    Lists,
    Fixed,
}

pub(super) fn read(text: &Text, warnings: &mut Vec<ReadError>) -> Result<Builder, ReadError> {
    let mut lines = text.filled_lines().filter(|line| !is_remark(line.text)).peekable();
    let (mut builder, mut layout, mut has_edges) = (None, Section::Edges, false);
    let mut titles = 0;
    while let Some(line) = lines.next() {
        let (keyword, value) = setting(line.text);
        let section = match (&*keyword, &*value.to_ascii_uppercase()) {
            ("EDGE_DATA_SECTION", "") => layout,
            ("FIXED_EDGES" | "FIXED_EDGES_SECTION", "") => Section::Fixed,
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
                let names = Names::from_one(builder::stated_order(value, line)?);
                builder = Some(Builder::new(text.name(), names));
                continue;
            }
            ("EDGE_DATA_FORMAT", name @ ("EDGE_LIST" | "ADJ_LIST")) => {
                layout = if name == "ADJ_LIST" { Section::Lists } else { Section::Edges };
                continue;
            }
            _ if builder.is_none() && titles < MOST_TITLE_LINES && !keyword.contains('_') => {
                titles += 1;
                warnings.push(builder::skipped_title(line));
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
        has_edges |= section != Section::Fixed;
        let is_data = |line: &Line<'_>| !line.text.starts_with(|it: char| it.is_ascii_alphabetic());
        read_section(section, std::iter::from_fn(|| lines.next_if(is_data)), builder)?;
    }
    builder.filter(|_| has_edges).ok_or_else(|| text.error("it has no EDGE_DATA_SECTION"))
}

fn read_section<'a>(
    section: Section,
    lines: impl Iterator<Item = Line<'a>>,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    let mut from = None;
    for line in lines {
        for word in words(line.text) {
            if word == "-1" {
                from = from.filter(|_| section != Section::Lists);
                continue;
            }
            let vertex = builder.vertex(word, line)?;
            let Some(from) = (if section == Section::Lists { from } else { from.take() }) else {
                from = Some(vertex);
                continue;
            };
            builder.edge(from, vertex, line)?;
            if section == Section::Fixed && from != vertex {
                builder.fixed.push((from, vertex));
            }
        }
        if section != Section::Lists && from.is_some() {
            return Err(line.error("an edge needs two vertices"));
        }
    }
    Ok(())
}
