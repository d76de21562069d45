//! Telling the formats apart by their first lines.

use super::builder::MOST_TITLE_LINES;
use super::{dimacs, fields, matrix, nauty, tsplib};
use crate::formats::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Format {
    #[cfg_attr(feature = "cli", value(alias = "col"))]
    Dimacs,
    DimacsBinary,
    #[cfg_attr(feature = "cli", value(alias = "hcp"))]
    Tsplib,
    #[cfg_attr(feature = "cli", value(alias = "g6", alias = "sparse6", alias = "s6"))]
    Graph6,
    #[cfg_attr(feature = "cli", value(alias = "mtx"))]
    MatrixMarket,
    #[cfg_attr(feature = "cli", value(alias = "adjacency"))]
    Matrix,
    #[cfg_attr(feature = "cli", value(alias = "csv", alias = "edge-list", alias = "edgelist"))]
    Edges,
    Contest,
}

/// The format of `text`, or `None` where it can only be an edge list.
pub(super) fn format_of(text: &Text) -> Option<Format> {
    let lines = text.filled_lines().map(|line| line.text);
    let banner = |line: &str| {
        let start = line.trim_start_matches(['%', '"']).get(..12);
        start.is_some_and(|start| start.eq_ignore_ascii_case("MatrixMarket"))
    };
    if lines.clone().take(MOST_TITLE_LINES).any(banner) {
        return Some(Format::MatrixMarket);
    }
    let content = lines.filter(|line| !fields::is_remark(line));
    let mut head = content.clone().filter(|line| !dimacs::is_comment(line)).take(MOST_TITLE_LINES);
    if head.clone().any(dimacs::is_telling) {
        Some(Format::Dimacs)
    } else if head.any(tsplib::is_telling) {
        Some(Format::Tsplib)
    } else if nauty::is_telling(content.take(MOST_TITLE_LINES)) {
        Some(Format::Graph6)
    } else {
        matrix::is_telling(text).then_some(Format::Matrix)
    }
}
