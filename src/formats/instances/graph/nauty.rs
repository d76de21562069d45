//! McKay's graph6, sparse6 and digraph6: one graph a line, six bits a character, vertices from 0.

use super::builder::{Builder, Sense};
use super::limits::{has_more_lines, over_limit};
use super::{Direction, Graph, MOST_EDGES, MOST_VERTICES, Names};
use crate::formats::io::fields::is_remark;
use crate::formats::io::{Line, ReadError, Text};
use crate::human::counted;
use crate::problems::adjacency::Vertex;

const MOST_GRAPHS: u64 = 1_000_000;
/// The character for six zero bits, and the one for six ones.
const ZERO: u8 = b'?';
const ONES: u8 = b'~';

fn without_header(line: &str) -> &str {
    line.trim_start_matches(">>graph6<<")
        .trim_start_matches(">>sparse6<<")
        .trim_start_matches(">>digraph6<<")
}

/// Whether these first lines are single words in the formats' alphabet, or at least most of them.
pub(super) fn is_telling<'a>(head: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_encoded = |line: &&str| {
        let code = line.strip_prefix([':', ';', '&']).unwrap_or(line);
        let is_pair =
            code == *line && code.split('|').count() == 2 && !is_whole_graph6(code.as_bytes());
        line.starts_with(">>") || (!is_pair && code.bytes().all(|it| (ZERO..=ONES).contains(&it)))
    };
    // A column of plain words is in the alphabet too.
    let is_word = |line: &str| line.bytes().all(|it| it.is_ascii_alphabetic());
    let is_listed = head.clone().any(|line| line.contains([' ', '\t', ',']));
    head.clone().any(|line| {
        if is_word(line) {
            !is_listed && is_whole_graph6(line.as_bytes())
        } else {
            is_encoded(&line)
        }
    }) && 2 * head.clone().filter(is_encoded).count() > head.count()
}

/// Whether a line is a graph as it stands.
pub(super) fn is_graph(line: &str) -> bool {
    line.starts_with([':', '&', '>']) || is_whole_graph6(line.as_bytes())
}

fn is_whole_graph6(code: &[u8]) -> bool {
    code.iter().all(|it| (ZERO..=ONES).contains(it))
        && split_order(code).is_some_and(|(order, bits)| bits.len() as u128 == graph6_length(order))
}

fn graph6_length(order: u64) -> u128 {
    (u128::from(order) * u128::from(order.saturating_sub(1)) / 2).div_ceil(6)
}

#[derive(Clone, Copy)]
enum Kind {
    Dense,
    Sparse,
    Directed,
}

pub(super) fn read(
    text: &Text,
    direction: Direction,
    warnings: &mut Vec<ReadError>,
) -> Result<Vec<Graph>, ReadError> {
    if has_more_lines(text.content(), MOST_GRAPHS, |first| (first >= ZERO) | (first == b':')) {
        return Err(text.error(over_limit(MOST_GRAPHS, "graphs")));
    }
    let lines = text
        .filled_lines()
        .filter(|line| !is_remark(line.text) && !without_header(line.text).is_empty());
    // The limits are held against the whole file before any graph is built.
    let (mut vertices, mut least_edges) = (0, 0);
    for (graphs, line) in (1..).zip(lines.clone()) {
        let (kind, order, bits) = decode(line)?;
        vertices += order;
        least_edges += match kind {
            // A step that is no edge moves on to a later vertex, or is padding.
            Kind::Sparse => {
                (6 * bits.len() as u64 / (width(order) as u64 + 1)).saturating_sub(order + 6)
            }
            _ => bits.iter().map(|it| u64::from((it - ZERO).count_ones())).sum(),
        };
        require(graphs, MOST_GRAPHS, "graphs", line)?;
        require(vertices, MOST_VERTICES, "vertices", line)?;
        require(least_edges, MOST_EDGES, "edges", line)?;
    }
    let (mut graphs, mut edges) = (Vec::new(), 0);
    let earlier_warnings = warnings.len();
    for line in lines {
        let (kind, order, bits) = decode(line)?;
        let names = Names::Numbered { first: 0, order: order as u32 };
        let mut builder = Builder::new(text.name(), names);
        builder.sense = Sense::Symmetric;
        match kind {
            Kind::Dense => read_dense(order, bits, &mut builder, line)?,
            Kind::Sparse => read_sparse(order, bits, &mut builder, line)?,
            Kind::Directed => read_directed(order, bits, &mut builder, line)?,
        }
        edges += builder.edges.len() as u64;
        require(edges, MOST_EDGES, "edges", line)?;
        graphs.push(builder.finish(direction, warnings)?);
        // One warning about loops stands for the whole file.
        warnings.truncate(earlier_warnings + 1);
    }
    if graphs.is_empty() { Err(text.error("it holds no graph")) } else { Ok(graphs) }
}

fn require(number: u64, limit: u64, things: &str, line: Line<'_>) -> Result<(), ReadError> {
    if number > limit { Err(line.error(over_limit(limit, things))) } else { Ok(()) }
}

/// The kind of a line, its number of vertices, and the characters after that.
fn decode(line: Line<'_>) -> Result<(Kind, u64, &[u8]), ReadError> {
    let code = without_header(line.text);
    let (kind, code) = match code.split_at_checked(1) {
        Some((":", rest)) => (Kind::Sparse, rest),
        Some(("&", rest)) => (Kind::Directed, rest),
        _ => (Kind::Dense, code),
    };
    if code.starts_with(';') {
        return Err(line.error("incremental sparse6 is not read; convert it with nauty's copyg"));
    }
    if let Some(stray) = code.chars().find(|&it| !(char::from(ZERO)..=ONES.into()).contains(&it)) {
        return Err(line.error(format!("{stray:?} is not a character of graph6 or sparse6")));
    }
    let (order, bits) = split_order(code.as_bytes())
        .ok_or_else(|| line.error("it ends within the number of vertices"))?;
    Ok((kind, order, bits))
}

fn split_order(code: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = match code {
        [ONES, ONES, rest @ ..] => rest.split_at_checked(6)?,
        [ONES, rest @ ..] => rest.split_at_checked(3)?,
        _ => code.split_at_checked(1)?,
    };
    Some((number(bits(digits)), rest))
}

fn bits(code: &[u8]) -> impl Iterator<Item = bool> + '_ {
    code.iter().flat_map(|it| (0..6).rev().map(move |bit| it.wrapping_sub(ZERO) >> bit & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> u64 {
    bits.fold(0, |number, bit| number << 1 | u64::from(bit))
}

fn read_dense(
    order: u64,
    code: &[u8],
    builder: &mut Builder,
    line: Line<'_>,
) -> Result<(), ReadError> {
    if code.len() as u128 != graph6_length(order) {
        let (graph, due) = (counted(order, "vertex"), counted(graph6_length(order), "character"));
        let found = code.len();
        return Err(line.error(format!("in graph6 the edges of {graph} take {due}, not {found}")));
    }
    let pairs = (1..order as Vertex).flat_map(|v| (0..v).map(move |u| (u, v)));
    pairs
        .zip(bits(code))
        .filter(|&(_, bit)| bit)
        .try_for_each(|((u, v), _)| builder.edge(u, v, line.number))
}

fn read_directed(
    order: u64,
    code: &[u8],
    builder: &mut Builder,
    line: Line<'_>,
) -> Result<(), ReadError> {
    let due = order.saturating_mul(order).div_ceil(6);
    if code.len() as u64 != due {
        let (graph, due, found) = (counted(order, "vertex"), counted(due, "character"), code.len());
        return Err(line.error(format!("in digraph6 the arcs of {graph} take {due}, not {found}")));
    }
    for (place, _) in (0..order * order).zip(bits(code)).filter(|&(_, bit)| bit) {
        builder.edge((place / order) as Vertex, (place % order) as Vertex, line.number)?;
    }
    builder.direct();
    Ok(())
}

/// The bits that sparse6 gives a vertex.
fn width(order: u64) -> usize {
    (u64::BITS - order.saturating_sub(1).leading_zeros()) as usize
}

fn read_sparse(
    order: u64,
    code: &[u8],
    builder: &mut Builder,
    line: Line<'_>,
) -> Result<(), ReadError> {
    let width = width(order);
    let (mut bits, mut present) = (bits(code), 0);
    for _ in 0..6 * code.len() / (width + 1) {
        present += u64::from(bits.next() == Some(true));
        let other = number(bits.by_ref().take(width));
        if other > present {
            present = other;
        } else if present < order {
            builder.edge(other as Vertex, present as Vertex, line.number)?;
        }
    }
    Ok(())
}
