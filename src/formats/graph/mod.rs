//! Graphs in the formats that people have them in, told apart by content.

mod builder;
mod detect;
mod dimacs;
mod edge_list;
pub(crate) mod fields;
mod matrix;
mod matrix_market;
mod nauty;
pub(crate) mod random;
#[cfg(test)]
mod tests;
mod tsplib;

pub(crate) use self::detect::Format;
use self::edge_list::FirstLine;
use super::{ReadError, Source};
pub(crate) use crate::problems::graph::{Graph, MOST_EDGES, MOST_VERTICES};
pub(crate) use crate::problems::names::Names;

/// The graphs of a file, of which there is at least one. Anything dropped or doubtful is added
/// to `warnings`.
pub(crate) fn read(
    source: Source,
    format: Option<Format>,
    warnings: &mut Vec<ReadError>,
) -> Result<Vec<Graph>, ReadError> {
    if format.map_or_else(|| dimacs::is_binary(&source.bytes), |it| it == Format::DimacsBinary) {
        return Ok(vec![dimacs::read_binary(&source, warnings)?.finish(warnings)]);
    }
    let text = source.into_text()?;
    if text.filled_lines().next().is_none() {
        return Err(text.error("it is empty"));
    }
    let builder = match format.or_else(|| detect::format_of(&text)) {
        Some(Format::Graph6) => return nauty::read(&text, warnings),
        Some(Format::Dimacs | Format::DimacsBinary) => dimacs::read(&text, warnings),
        Some(Format::Tsplib) => tsplib::read(&text, warnings),
        Some(Format::MatrixMarket) => matrix_market::read(&text, warnings),
        Some(Format::Matrix) => matrix::read(&text, warnings),
        Some(Format::Edges) => edge_list::read(&text, FirstLine::Edge, warnings),
        Some(Format::Contest) => edge_list::read(&text, FirstLine::Sizes, warnings),
        None => edge_list::read(&text, FirstLine::Unknown, warnings),
    }?;
    // The text and the finished graph are never in memory together.
    drop(text);
    Ok(vec![builder.finish(warnings)])
}
