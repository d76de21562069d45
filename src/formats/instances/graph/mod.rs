//! Graphs in the formats that people have them in, told apart by content.

mod arrows;
mod builder;
mod declared;
mod detect;
mod dimacs;
mod dot;
mod edge_list;
mod gml;
mod graphml;
mod hints;
mod limits;
mod lists;
mod matrix;
mod matrix_market;
mod metis;
pub(crate) mod naming;
mod nauty;
mod node_link;
mod pajek;
pub(crate) mod random;
#[cfg(test)]
mod tests;
mod tgf;
mod tsplib;

use self::builder::Builder;
pub(crate) use self::hints::{Direction, Format, Hints};
use crate::formats::io::{Line, ReadError, Source, Text, table};
use crate::message::Setting;
pub(crate) use crate::problems::graph::{Graph, MOST_EDGES, MOST_VERTICES};
pub(crate) use crate::problems::names::Names;

/// The graphs of a file, of which there is at least one, and its format. Anything dropped or
/// doubtful is added to `warnings`.
pub(crate) fn read(
    source: Source,
    hints: &Hints,
    warnings: &mut Vec<ReadError>,
) -> Result<(Vec<Graph>, Format), ReadError> {
    let format = hints.format.or(hints.needs_table().then_some(Format::Edges));
    if hints.needs_table() && format != Some(Format::Edges) {
        let cause = "only a list of edges has columns and a header to name";
        return Err(ReadError::new(&source.name, cause).see(Setting::INPUT_FORMAT.word("edges")));
    }
    if format.map_or_else(|| dimacs::is_binary(&source.bytes), |it| it == Format::DimacsBinary) {
        let graph = dimacs::read_binary(&source)?.finish(hints.direction, warnings)?;
        return Ok((vec![graph], Format::DimacsBinary));
    }
    let text = source.into_text()?;
    if text.filled_lines().next().is_none() {
        return Err(text.error("it is empty"));
    }
    let (builder, format) =
        match format.map_or_else(|| detect::format_of(&text), |it| Ok(Some(it)))? {
            Some(Format::Graph6) => {
                return Ok((nauty::read(&text, hints.direction, warnings)?, Format::Graph6));
            }
            Some(format) => (read_as(format, &text, hints)?, format),
            None => read_unmarked(&text, hints)?,
        };
    // The text and the finished graph are never in memory together.
    drop(text);
    Ok((vec![builder.finish(hints.direction, warnings)?], format))
}

fn read_as(format: Format, text: &Text, hints: &Hints) -> Result<Builder, ReadError> {
    match format {
        Format::Dimacs | Format::DimacsBinary => dimacs::read(text),
        Format::Tsplib => tsplib::read(text),
        Format::Graph6 => unreachable!("it has a graph a line"),
        Format::MatrixMarket => matrix_market::read(text),
        Format::Matrix => matrix::read(text),
        Format::Graphml => graphml::read(text),
        Format::Gml => gml::read(text),
        Format::Dot => dot::read(text),
        Format::Pajek => pajek::read(text),
        Format::NodeLink => node_link::read(text),
        Format::Metis => metis::read(text),
        Format::Tgf => tgf::read(text),
        Format::Lgl => lists::lgl::read(text),
        Format::Adjlist => lists::lines::read(text),
        Format::MultilineAdjlist => lists::multiline::read(text),
        Format::Literal => lists::literal::read(text),
        Format::Edges if !hints.needs_table() && arrows::is_telling(text) => arrows::read(text),
        Format::Edges | Format::Contest => Ok(edge_list::read(text, hints)?.0),
    }
}

/// Formats without a keyword show only in how the whole file hangs together.
fn read_unmarked(text: &Text, hints: &Hints) -> Result<(Builder, Format), ReadError> {
    // One long line would be searched again by each of the readers below.
    let is_too_long = |line: &Line<'_>| {
        line.text.len() as u64 > table::LONGEST_ROW && !line.text.ends_with([']', '}'])
    };
    if let Some(line) = text.filled_lines().take(limits::SAMPLE).find(is_too_long) {
        return Err(line.error(table::too_long(table::LONGEST_ROW)));
    } else if let Some(builder) = metis::recognise(text)? {
        return Ok((builder, Format::Metis));
    } else if let Some(builder) = tgf::recognise(text)? {
        return Ok((builder, Format::Tgf));
    } else if let Some(builder) = lists::multiline::recognise(text) {
        return Ok((builder, Format::MultilineAdjlist));
    } else if arrows::is_telling(text) {
        return Ok((arrows::read(text)?, Format::Edges));
    }
    // A long list of pairs is spared the table of names that an adjacency list needs.
    let lists = || lists::lines::recognise(text).map(|builder| (builder, Format::Adjlist));
    let is_paired = lists::lines::begins_as_edges(text);
    if !is_paired && let Some(read) = lists() {
        return Ok(read);
    } else if matrix::is_telling(text) {
        return Ok((matrix::read(text)?, Format::Matrix));
    } else if lists::literal::is_telling(text) {
        return Ok((lists::literal::read(text)?, Format::Literal));
    }
    edge_list::read(text, hints).or_else(|refusal| is_paired.then(lists).flatten().ok_or(refusal))
}
