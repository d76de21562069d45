//! networkx's multi-line adjacency list: a vertex and its degree, then a line for each neighbour.

use super::heads::Lists;
use crate::formats::instances::graph::builder::Builder;
use crate::formats::io::{Line, ReadError, Text};
use crate::human::counted;

fn content(text: &Text) -> impl Iterator<Item = Line<'_>> {
    text.filled_lines().filter(|line| !line.text.starts_with('#'))
}

/// A line's vertex and number.
fn head(line: &str) -> Option<(&str, u64)> {
    let (name, degree) = line.rsplit_once([' ', '\t', ',', ';'])?;
    Some((name, degree.parse().ok()?))
}

/// A neighbour's name and any attributes.
fn neighbour(line: &str) -> (&str, &str) {
    let attributes = line.find('{').filter(|&start| start > 0 && line.ends_with('}'));
    attributes
        .map_or((line, ""), |start| (line[..start].trim_end_matches([',', ';']), &line[start..]))
}

/// The graph, if the degrees account for every line.
pub(crate) fn recognise(text: &Text) -> Option<Builder> {
    let is_isolated = |line: &Line<'_>| head(line.text).is_some_and(|(_, degree)| degree == 0);
    let mut lines = content(text).skip_while(is_isolated);
    head(lines.next()?.text)?;
    let (name, attributes) = neighbour(lines.next()?.text);
    if attributes.is_empty() && head(name).is_some() {
        return None;
    }
    read_lists(text).ok().filter(Lists::is_closed).map(Lists::finish)
}

pub(crate) fn read(text: &Text) -> Result<Builder, ReadError> {
    read_lists(text).map(Lists::finish)
}

fn read_lists(text: &Text) -> Result<Lists, ReadError> {
    let (mut lists, mut lines) = (Lists::new(text.name()), content(text));
    while let Some(line) = lines.next() {
        let (name, degree) = head(line.text).ok_or_else(|| {
            line.error("a multi-line adjacency list needs a vertex and its degree here")
        })?;
        lists.head(name, line.number)?;
        for _ in 0..degree {
            let cut_short =
                || line.error(format!("it ends before all {}", counted(degree, "neighbour")));
            let line = lines.next().ok_or_else(cut_short)?;
            let (name, attributes) = neighbour(line.text);
            lists.builder.weigh(attributes.contains("'weight'"), line.number);
            lists.neighbour(name, line.number)?;
        }
    }
    Ok(lists)
}
