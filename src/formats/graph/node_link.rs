//! The node-link JSON of networkx and D3: a list of nodes, and a list of edges or links.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::builder::{Builder, NO_LINE};
use super::declared::Declared;
use super::literal::{self, inside, items};
use crate::formats::{ReadError, Text};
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

pub(super) fn read(text: &Text, warnings: &mut Vec<ReadError>) -> Result<Builder, ReadError> {
    let refusal =
        |cause: &dyn std::fmt::Display| text.error(format!("it is not node-link JSON: {cause}"));
    // Python writes these for floats, though JSON has no such words.
    let mut content = std::borrow::Cow::Borrowed(text.content());
    for word in [": NaN", ": Infinity", ": -Infinity"] {
        if content.contains(word) && serde_json::from_str::<&RawValue>(&content).is_err() {
            content = content.replace(word, ": null").into();
        }
    }
    let document: Document<'_> = serde_json::from_str(&content).map_err(|cause| refusal(&cause))?;
    let [Some(nodes), Some(edges)] = [document.nodes, document.edges]
        .map(|list| list.map(RawValue::get).filter(|list| list.starts_with('[')).and_then(inside))
    else {
        return Err(refusal(&"it needs a list 'nodes', and a list 'edges' or 'links'"));
    };
    let mut declared = Declared::new(text.name());
    // Without ids, D3's links go by the places of the nodes, or by their names.
    let by_name = items(edges).next().and_then(ends).is_some_and(|[end, _]| end.starts_with('"'));
    for (place, node) in items(nodes).enumerate() {
        let id = match node.starts_with('{').then(|| serde_json::from_str::<Item<'_>>(node)) {
            None => literal::name(node),
            Some(Ok(Item { id: Some(id), .. })) => literal::name(id.get()),
            Some(Ok(Item { name: Some(name), .. })) if by_name => literal::name(name.get()),
            Some(Ok(Item { name, .. })) => {
                declared.labels.add(place as u32, &literal::name(name.map_or("", RawValue::get)));
                place.to_string().into()
            }
            Some(Err(cause)) => return Err(refusal(&cause)),
        };
        declared.node(&id, NO_LINE)?;
    }
    for edge in items(edges) {
        let incomplete =
            || refusal(&format!("the edge {} needs a source and a target", quoted(edge)));
        let [source, target] = ends(edge).ok_or_else(incomplete)?.map(literal::name);
        declared.edge([&source, &target], false, NO_LINE)?;
    }
    if document.directed {
        declared.builder.direct();
    }
    declared.finish(warnings)
}

/// The ends of an edge that is an object or a pair.
fn ends(edge: &str) -> Option<[&str; 2]> {
    if edge.starts_with('[') {
        let mut ends = items(inside(edge)?);
        return Some([ends.next()?, ends.next()?]).filter(|_| ends.nth(1).is_none());
    }
    let Item { source, target, .. } = serde_json::from_str(edge).ok()?;
    Some([source?.get(), target?.get()])
}
