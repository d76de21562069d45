//! The node-link JSON of networkx and D3: a list of nodes, and a list of edges or links.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::builder::{Builder, NO_LINE};
use super::declared::Declared;
use crate::formats::io::literal::{end_of_group, inside, items};
use crate::formats::io::{ReadError, Text, literal};
use crate::human::quoted;

/// The lists stay as text, so that their memory is bounded by the limits on a graph.
#[derive(Deserialize)]
struct Document<'a> {
    #[serde(default)]
    directed: bool,
    #[serde(borrow, alias = "vertices")]
    nodes: Option<&'a RawValue>,
    #[serde(borrow, alias = "links")]
    edges: Option<&'a RawValue>,
}

/// A node or an edge.
#[derive(Deserialize)]
struct Item<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    #[serde(borrow)]
    source: Option<&'a RawValue>,
    #[serde(borrow)]
    target: Option<&'a RawValue>,
}

/// Whether this is JSON that speaks of nodes or edges.
pub(super) fn is_telling<'a>(head: impl Iterator<Item = &'a str>, text: &str) -> bool {
    let mut marks = head.flat_map(str::chars).filter(|it| !it.is_whitespace());
    (marks.next(), marks.next()) == (Some('{'), Some('"'))
        && ["\"nodes\"", "\"edges\"", "\"links\""].iter().any(|key| text.contains(key))
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let refusal =
        |cause: &dyn std::fmt::Display| text.error(format!("it is not node-link JSON: {cause}"));
    let content = without_special_floats(text.content());
    let document: Document<'_> = serde_json::from_str(&content).map_err(|cause| refusal(&cause))?;
    let [Some(nodes), Some(edges)] = [document.nodes, document.edges]
        .map(|list| list.map(RawValue::get).filter(|list| list.starts_with('[')).and_then(inside))
    else {
        return Err(refusal(&"it needs a list 'nodes', and a list 'edges' or 'links'"));
    };
    let mut declared = Declared::new(text.name());
    let mut ids = HashSet::new();
    // Without ids, D3's links go by the places of the nodes, or by their names.
    let by_name = items(edges).next().and_then(ends).is_some_and(|[end, _]| end.starts_with('"'));
    for (place, node) in items(nodes).enumerate() {
        let id = match node.starts_with('{').then(|| serde_json::from_str::<Item<'_>>(node)) {
            None => Cow::from(node),
            Some(Ok(Item { id: Some(id), .. })) => id.get().into(),
            Some(Ok(Item { name: Some(name), .. })) if by_name => name.get().into(),
            Some(Ok(Item { name, .. })) => {
                declared.labels.add(place as u32, &literal::name(name.map_or("", RawValue::get)));
                place.to_string().into()
            }
            Some(Err(cause)) => return Err(refusal(&cause)),
        };
        declared.node(&literal::name(&id), NO_LINE)?;
        ids.extend(id.parse::<usize>());
    }
    // With ids they go by place too, if none of their numbers is an id. If only some are, nodes
    // may be missing, unless the ids count from 1 or the links use every place.
    let order = declared.builder.names.order();
    let place = |end: &str| end.parse().ok().filter(|place| *place < order);
    let all_ends = || items(edges).filter_map(ends).flatten();
    let by_place = all_ends().map(place).collect::<Option<HashSet<usize>>>().is_some_and(|used| {
        let is_whole = used.len() == order || (1..=order).all(|id| ids.contains(&id));
        used.is_disjoint(&ids) || (is_whole && !used.is_subset(&ids))
    });
    let as_id = |end| declared.builder.names.find(end).map(|vertex| vertex as usize);
    if by_place
        && all_ends().all(|it| as_id(it).is_some())
        && all_ends().any(|it| as_id(it) != place(it))
    {
        return Err(text.error("the links' numbers may be the nodes' places, or their ids without the quotes; write the ids"));
    }
    for edge in items(edges) {
        let incomplete =
            || refusal(&format!("the edge {} needs a source and a target", quoted(edge)));
        let ends = ends(edge).ok_or_else(incomplete)?;
        match ends.map(place) {
            [Some(u), Some(v)] if by_place => declared.builder.edge(u as u32, v as u32, NO_LINE)?,
            _ => {
                declared.edge(ends.map(literal::name).each_ref().map(|it| &**it), false, NO_LINE)?
            }
        }
    }
    if document.directed {
        declared.builder.direct();
    }
    declared.finish()
}

/// The ends of an edge that is an object or a pair.
fn ends(edge: &str) -> Option<[&str; 2]> {
    if edge.starts_with('[') {
        let mut ends = items(inside(edge)?);
        return Some([ends.next()?, ends.next()?]).filter(|_| ends.nth(1).is_none());
    }
    let Item { source, target, .. } = serde_json::from_str(edge).ok()?;
    Some([id_of(source?.get())?, id_of(target?.get())?])
}

/// Once it has run, D3 puts the nodes themselves in the links.
fn id_of(end: &str) -> Option<&str> {
    if !end.starts_with('{') {
        return Some(end);
    }
    let Item { id, name, .. } = serde_json::from_str(end).ok()?;
    id.or(name).map(RawValue::get)
}

/// The text with `null` for the `NaN` and `Infinity` that Python writes, and JSON lacks.
fn without_special_floats(content: &str) -> Cow<'_, str> {
    if !content.contains("NaN") && !content.contains("Infinity") {
        return content.into();
    }
    let (mut json, mut rest) = (String::with_capacity(content.len()), content);
    while !rest.is_empty() {
        let (bare, string) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        json +=
            &bare.replace("-Infinity", "null").replace("Infinity", "null").replace("NaN", "null");
        let end = end_of_group(string).unwrap_or(string.len());
        json += &string[..end];
        rest = &string[end..];
    }
    json.into()
}
