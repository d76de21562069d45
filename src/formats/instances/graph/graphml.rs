//! GraphML, read as a stream. No entity is expanded but XML's own five.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::{Builder, Sense};
use super::declared::{Declared, Labels, are_serial};
use super::limits::{DEEPEST, too_deep};
use crate::formats::io::text::is_markup;
use crate::formats::io::{ReadError, Text};
use crate::human::quoted;
use crate::problems::adjacency::Vertex;

/// Whether this is XML of any kind.
pub(super) fn is_telling(text: &str) -> bool {
    ["<graphml", "<gexf"].iter().any(|root| text.starts_with(root)) || is_markup(text)
}

/// An element that is open.
#[derive(Clone, Copy)]
enum Open {
    Root,
    Graph {
        is_directed: bool,
    },
    Node(Vertex),
    /// Data about a node, in which yEd keeps the label.
    Data(Vertex),
    Label(Vertex),
    Other,
}

struct Document {
    nodes: Declared,
    open: Vec<Open>,
    /// The id of the key for the nodes' names or labels.
    label_key: Option<String>,
    has_graph: bool,
    nested_graph: Option<usize>,
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let nodes = Declared::new(text.name());
    let mut document =
        Document { nodes, open: Vec::new(), label_key: None, has_graph: false, nested_graph: None };
    let (mut reader, mut label) = (Reader::from_str(text.content()), String::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut line, mut counted) = (1, 0);
    loop {
        let passed = text.content().as_bytes().get(counted..reader.buffer_position() as usize);
        line += passed.unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
        counted = reader.buffer_position() as usize;
        let refusal = |cause: &str| Err(text.error(cause).at(line));
        let is_label = matches!(document.open.last(), Some(Open::Label(_)));
        match reader.read_event() {
            Err(cause) => return refusal(&format!("it is not well-formed XML: {cause}")),
            Ok(Event::Start(_)) if document.open.len() == DEEPEST => return refusal(&too_deep()),
            Ok(Event::Start(tag)) => {
                let open = document.enter(&tag, line)?;
                document.open.push(open);
            }
            Ok(Event::End(_)) => {
                if let Some(Open::Label(vertex)) = document.open.pop() {
                    document.nodes.labels.add(vertex, &std::mem::take(&mut label));
                }
            }
            Ok(Event::Text(part)) if is_label => label += &part.xml10_content(),
            Ok(Event::CData(part)) if is_label => label += &part.xml10_content(),
            Ok(Event::GeneralRef(entity)) if is_label => {
                let entity = format!("&{};", entity.xml10_content());
                label += &quick_xml::escape::unescape(&entity).unwrap_or(Cow::Borrowed(&entity));
            }
            Ok(Event::DocType(declarations))
                if declarations.xml10_content().contains("<!ENTITY") =>
            {
                return refusal("it declares XML entities, and the limit is none; write them out");
            }
            Ok(Event::Eof) if !document.open.is_empty() => {
                return refusal("it ends before </graphml>, so it is cut short");
            }
            Ok(Event::Eof) if !document.has_graph => return refusal("it has no GraphML <graph>"),
            Ok(Event::Eof) => break,
            Ok(_) => {}
        }
    }
    let flattened = "a node has a graph within it; the node and those within are all vertices";
    document
        .nodes
        .builder
        .warnings
        .extend(document.nested_graph.map(|line| text.error(flattened).at(line)));
    // Edges and programs know a node by its id, unless that is a mere serial number.
    if !are_serial(&document.nodes.builder.names) {
        document.nodes.labels = Labels::default();
    }
    document.nodes.finish()
}

impl Document {
    fn enter(&mut self, tag: &BytesStart<'_>, line: usize) -> Result<Open, ReadError> {
        let builder = &self.nodes.builder;
        let refusal = |cause: &str| builder.error(line, cause);
        let optional = |name: &str| attribute(tag, name).map_err(|cause| refusal(&cause));
        let element = tag.local_name().into_inner();
        let required = |name: &str| {
            optional(name)?.ok_or_else(|| refusal(&format!("<{element}> has no {name}")))
        };
        Ok(match (self.open.last().copied(), element) {
            (None, "graphml") => Open::Root,
            (None, "gexf") => {
                return Err(refusal("it is GEXF, which is not read; save it as GraphML"));
            }
            (None, _) => {
                return Err(refusal(&format!("it is XML of {}, not GraphML", quoted(element))));
            }
            (Some(Open::Root), "key") => {
                let is_name = matches!(optional("attr.name")?.as_deref(), Some("name" | "label"));
                let is_of_nodes =
                    matches!(optional("for")?.as_deref(), Some("node" | "all") | None);
                if is_name && is_of_nodes && self.label_key.is_none() {
                    self.label_key = optional("id")?.map(Cow::into_owned);
                }
                Open::Other
            }
            (Some(Open::Root), "graph") if self.has_graph => {
                return Err(refusal("it has a second graph; keep one"));
            }
            (Some(parent @ (Open::Root | Open::Node(_))), "graph") => {
                let is_directed = match optional("edgedefault")?.as_deref() {
                    Some("directed") => true,
                    Some("undirected") | None => false,
                    Some(_) => return Err(refusal("edgedefault is directed or undirected")),
                };
                self.has_graph = true;
                if matches!(parent, Open::Node(_)) {
                    self.nested_graph.get_or_insert(line);
                } else if is_directed {
                    self.nodes.builder.sense = Sense::Directed;
                }
                Open::Graph { is_directed }
            }
            (Some(Open::Graph { .. }), "node") => {
                let id = required("id")?;
                Open::Node(self.nodes.node(&id, line)?)
            }
            (Some(Open::Graph { is_directed }), "edge") => {
                let is_arc =
                    optional("directed")?.map_or(is_directed, |it| it == "true" || it == "1");
                let (source, target) = (required("source")?, required("target")?);
                self.nodes.edge([&source, &target], is_arc, line)?;
                Open::Other
            }
            (Some(Open::Graph { .. }), "hyperedge") => {
                return Err(refusal("it has a hyperedge, so it is no plain graph"));
            }
            (Some(Open::Graph { .. } | Open::Node(_)), "locator") => {
                return Err(refusal("part of the graph is in another file, which is not read"));
            }
            (Some(Open::Node(vertex)), "data") => match optional("key")? {
                Some(key) if Some(&*key) == self.label_key.as_deref() => Open::Label(vertex),
                _ => Open::Data(vertex),
            },
            (Some(Open::Data(vertex)), "NodeLabel") => Open::Label(vertex),
            (Some(data @ Open::Data(_)), _) => data,
            _ => Open::Other,
        })
    }
}

fn attribute<'a>(tag: &'a BytesStart<'_>, name: &str) -> Result<Option<Cow<'a, str>>, String> {
    let broken = |cause: &dyn std::fmt::Display| format!("it is not well-formed XML: {cause}");
    let found = tag.try_get_attribute(name).map_err(|cause| broken(&cause))?;
    let value = found.map(|it| it.normalized_value(XmlVersion::Implicit1_0));
    value.transpose().map_err(|cause| broken(&cause))
}
