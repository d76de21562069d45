//! Edge lists and CSV: two vertices a line, by number or by name.

mod layout;
mod numbers;

use std::collections::HashMap;

pub(super) use self::layout::FirstLine;
use self::layout::Layout;
use super::builder::{Builder, over_limit};
use super::{MOST_VERTICES, Names};
use crate::formats::{ReadError, Text};
use crate::human::quoted;
use crate::problems::adjacency::Vertex;
use crate::problems::names::Roster;

/// The most names that are compared for slips of typing.
const MOST_COMPARED: usize = 100_000;

pub(super) fn read(
    text: &Text,
    first_line: FirstLine,
    warnings: &mut Vec<ReadError>,
) -> Result<Builder, ReadError> {
    let layout = Layout::of(text, first_line, warnings)?;
    match numbers::read(&layout, first_line, warnings)? {
        Some(builder) => Ok(builder),
        None => read_named(&layout, warnings),
    }
}

/// Vertices are numbered as they first appear.
fn read_named(layout: &Layout<'_>, warnings: &mut Vec<ReadError>) -> Result<Builder, ReadError> {
    let mut roster = Roster::default();
    let mut builder = Builder::new(layout.text.name(), Names::from_one(0));
    let mut first_row = None;
    for row in layout.rows() {
        let (line, [u, v]) = row?;
        first_row.get_or_insert(line);
        builder.edge(roster.enrol(&u), roster.enrol(&v), line)?;
        if roster.len() as u64 > MOST_VERTICES {
            return Err(line.error(over_limit(MOST_VERTICES, "vertices")));
        }
    }
    let line = first_row.ok_or_else(|| layout.text.error("it holds no edge"))?;
    let others = &builder.edges[1..];
    if layout.header.is_none() && others.len() > 2 && others.iter().all(|&(u, v)| u.min(v) > 1) {
        warnings.push(line.error(format!(
            "{} is read as an edge, though its names never return; if it is a header, make it 'source' and 'target'",
            quoted(line.text)
        )));
    }
    if let Some([one, other]) = lookalikes(&roster) {
        let (one, other) = (quoted(one), quoted(other));
        warnings.push(layout.text.error(format!("{one} and {other} are read as two vertices")));
    }
    builder.names = Names::Listed(Box::new(roster));
    Ok(builder)
}

/// Two names that differ only in letter case, spacing or a final full stop. Short ones such as `a`
/// and `A` often do so on purpose.
fn lookalikes(roster: &Roster) -> Option<[&str; 2]> {
    let mut seen = HashMap::new();
    let names = (0..roster.len().min(MOST_COMPARED)).map(|vertex| roster.name(vertex as Vertex));
    names.filter(|name| name.len() > 2).find_map(|name| {
        let key: String = name.trim_end_matches('.').to_lowercase().split_whitespace().collect();
        seen.insert(key, name).map(|earlier| [earlier, name])
    })
}
