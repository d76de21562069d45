//! The Large Graph Layout's format: `# vertex`, then a line for each neighbour, with any weight.

use std::collections::HashMap;

use super::heads::Lists;
use crate::formats::instances::graph::builder::Builder;
use crate::formats::instances::graph::nauty;
use crate::formats::io::fields::{is_whole, value};
use crate::formats::io::{ReadError, Text};

/// The lines that the format is told from. Some head returns as a neighbour within them, as a rule.
const SEEN: usize = 100_000;

enum Entry<'a> {
    Head(&'a str),
    Neighbour { name: &'a str, is_weighted: bool },
}

fn entry(line: &str) -> Option<Entry<'_>> {
    let mut words = line.split_whitespace();
    match (words.next()?, words.next(), words.next()) {
        ("#", Some(name), None) => Some(Entry::Head(name)),
        (name, weight, None)
            if !name.contains('#') && weight.is_none_or(|it| value(it).is_some()) =>
        {
            Some(Entry::Neighbour { name, is_weighted: weight.is_some() })
        }
        _ => None,
    }
}

/// Whether the lines with `#` are heads, and not remarks above pairs, rows of bits or graph6.
pub(crate) fn is_telling(text: &Text) -> bool {
    let lines = text.filled_lines().take(SEEN).map(|line| entry(line.text));
    if !matches!(lines.clone().next(), Some(Some(Entry::Head(_)))) {
        return false;
    }
    let (mut heads, mut neighbours) = (HashMap::new(), Vec::new());
    for line in lines {
        match line {
            Some(Entry::Head(name)) => drop(heads.insert(name, heads.len() + 1)),
            Some(Entry::Neighbour { name, is_weighted }) => {
                neighbours.push((heads.len(), name, is_weighted))
            }
            None => return false,
        }
    }
    let is_linked =
        neighbours.iter().any(|(list, name, _)| heads.get(name).is_some_and(|own| own != list));
    let is_other = |name: &str| {
        let is_bits = name.len() > 1
            && name.len() == neighbours.len()
            && name.bytes().all(|it| b"01".contains(&it));
        is_bits
            || nauty::is_graph(name)
            || name.contains([',', ';', '|', '>'])
            || name.contains("--")
    };
    let are_bare = neighbours.iter().all(|&(_, _, is_weighted)| !is_weighted);
    let are_named = heads.len() > 1 && neighbours.iter().all(|&(_, name, _)| !is_whole(name));
    is_linked || ((are_bare || are_named) && !neighbours.iter().all(|&(_, name, _)| is_other(name)))
}

pub(crate) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut lists = Lists::new(text.name());
    for line in text.filled_lines() {
        match entry(line.text) {
            Some(Entry::Head(name)) => lists.head(name, line.number)?,
            Some(Entry::Neighbour { name, is_weighted }) if lists.builder.names.order() > 0 => {
                lists.builder.weigh(is_weighted, line.number);
                lists.neighbour(name, line.number)?;
            }
            _ => return Err(line.error("LGL has '# vertex', and below it a neighbour a line")),
        }
    }
    Ok(lists.finish())
}
