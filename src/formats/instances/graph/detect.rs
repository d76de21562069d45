//! Telling the formats apart by their marks.

use super::limits::MOST_TITLE_LINES;
use super::{Format, dimacs, dot, gml, graphml, lists, nauty, node_link, pajek, tsplib};
use crate::formats::io::{ReadError, Text, fields};

/// How files begin that are graphs, and are not read.
const FOREIGN: [(&str, &str); 8] = [
    ("leda.graph", "LEDA's format"),
    ("(tlp ", "Tulip's format"),
    ("nodedef>", "GDF"),
    ("dl n=", "UCINET's DL"),
    ("dl n =", "UCINET's DL"),
    ("*node data", "VNA"),
    ("flowchart ", "Mermaid"),
    ("@startuml", "PlantUML"),
];

/// The format of `text`, or `None` if no keyword gives it away.
pub(super) fn format_of(text: &Text) -> Result<Option<Format>, ReadError> {
    let lines = text.filled_lines().map(|line| line.text);
    let banner = |line: &str| fields::begins(line.trim_start_matches(['%', '"']), "MatrixMarket");
    if lines.clone().take(MOST_TITLE_LINES).any(banner) {
        return Ok(Some(Format::MatrixMarket));
    }
    let content = lines.filter(|line| !fields::is_remark(line));
    let head = content.clone().take(MOST_TITLE_LINES);
    let first = head.clone().next().unwrap_or_default();
    let is_mermaid = first.starts_with("graph ") && head.clone().any(|line| line.contains("-->"));
    let foreign = FOREIGN.iter().find(|(start, _)| fields::begins(first, start)).map(|it| it.1);
    // A title above a strict format is that reader's to refuse.
    let mut tails =
        text.content().split_inclusive('\n').take(MOST_TITLE_LINES).scan(0, |start, line| {
            let tail = &text.content()[*start..];
            *start += line.len();
            Some((line.trim_start(), tail.trim_start()))
        });
    let nested = tails.find_map(|(line, tail)| match line {
        _ if line.is_empty() || fields::begins(line, "c ") => None,
        _ if graphml::is_telling(tail) => Some(Format::Graphml),
        _ if dot::is_telling(tail) => Some(Format::Dot),
        _ => gml::is_telling(tail).then_some(Format::Gml),
    });
    let uncommented = content.clone().filter(|line| !dimacs::is_comment(line));
    Ok(if nested.is_some() {
        nested
    } else if let Some(name) = foreign.or(is_mermaid.then_some("Mermaid")) {
        return Err(text.error(format!(
            "it is {name}, which is not read; save it as GraphML or as an edge list"
        )));
    } else if node_link::is_telling(head.clone(), text.content()) {
        Some(Format::NodeLink)
    } else if head.clone().any(pajek::is_telling) {
        Some(Format::Pajek)
    } else if uncommented.take(MOST_TITLE_LINES).any(dimacs::is_telling) {
        Some(Format::Dimacs)
    } else if tsplib::is_telling(content) {
        Some(Format::Tsplib)
    } else if lists::lgl::is_telling(text) {
        Some(Format::Lgl)
    } else {
        nauty::is_telling(head).then_some(Format::Graph6)
    })
}
