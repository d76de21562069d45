//! A graph as Python or JSON prints it: a dict of each vertex's neighbours, or a list of pairs.

use super::heads::Lists;
use crate::formats::instances::graph::builder::{Builder, NO_LINE};
use crate::formats::instances::graph::limits::SAMPLE;
use crate::formats::io::fields::{is_remark, value};
use crate::formats::io::literal::{assigned, inside, items, member, name};
use crate::formats::io::{ReadError, Text};
use crate::human::quoted;

fn content(text: &Text) -> impl Iterator<Item = &str> + Clone {
    text.filled_lines().map(|line| line.text.trim_end_matches(',')).filter(|line| !is_remark(line))
}

/// What the brackets hold, if the text below any remarks is one list or dict.
fn whole(text: &Text) -> Option<&str> {
    let mut rest = text.content().trim_start();
    while is_remark(rest) {
        rest = rest.split_once('\n')?.1.trim_start();
    }
    assigned(rest).filter(|all| {
        items(all).next().is_none_or(|it| member(it).is_some() || inside(it).is_some())
    })
}

pub(crate) fn is_telling(text: &Text) -> bool {
    let is_broken = |first: &str| {
        first.trim_start_matches(['[', ' ']).starts_with("{\"") || ["{", "["].contains(&first)
    };
    whole(text).is_some()
        || content(text).next().is_some_and(is_broken)
        || (content(text).next().is_some()
            && content(text).take(SAMPLE).all(|line| inside(line).is_some()))
}

pub(crate) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut lists = Lists::new(text.name());
    let refusal = |item: &str| {
        text.error(format!(
            "{} is neither a pair of vertices, nor a vertex with a list of its neighbours",
            quoted(item)
        ))
    };
    let entries: Box<dyn Iterator<Item = &str>> = match whole(text) {
        Some(all) => Box::new(items(all)),
        None => Box::new(content(text)),
    };
    let (mut heads, mut has_dicts) = (0, false);
    for entry in entries {
        if let Some((head, list)) = member(entry) {
            heads += 1;
            lists.head(&name(head), NO_LINE)?;
            let list = if list == "set()" { "{}" } else { list };
            for item in items(inside(list).ok_or_else(|| refusal(entry))?) {
                let (neighbour, data) = member(item).unwrap_or((item, ""));
                has_dicts |= !data.is_empty();
                lists.builder.weigh(!matches!(data, "" | "{}"), NO_LINE);
                lists.neighbour(&name(neighbour), NO_LINE)?;
            }
            continue;
        }
        let parts: Vec<&str> = inside(entry).into_iter().flat_map(items).take(4).collect();
        // Three numbers in square brackets may be a row of a matrix.
        let is_data =
            |data: &str| data.starts_with('{') || (value(data).is_some() && entry.starts_with('('));
        match parts[..] {
            [u, v] | [u, v, _]
                if member(u).is_none() && parts.get(2).is_none_or(|it| is_data(it)) =>
            {
                lists.builder.weigh(parts.get(2).is_some_and(|&data| data != "{}"), NO_LINE);
                lists.head(&name(u), NO_LINE)?;
                lists.neighbour(&name(v), NO_LINE)?;
            }
            _ => return Err(refusal(entry)),
        }
    }
    let is_unlinked = heads > 1 && !lists.is_linked() && !lists.builder.edges.is_empty();
    if is_unlinked || (has_dicts && !lists.is_linked()) {
        return Err(text.error(
            "no vertex's neighbour is a key too, so the dict is not a graph's adjacency lists",
        ));
    } else if lists.builder.names.order() == 0 {
        return Err(text.error("it holds no edge"));
    }
    Ok(lists.finish())
}
