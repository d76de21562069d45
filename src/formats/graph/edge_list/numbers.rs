//! Edge lists whose vertices are all numbers. They keep their order, and need no table of names.

use super::FirstLine;
use super::layout::Layout;
use crate::formats::graph::builder::{Builder, over_limit, stated_order};
use crate::formats::graph::fields::{is_whole, words};
use crate::formats::graph::{MOST_VERTICES, Names};
use crate::formats::{Line, ReadError};
use crate::human::quoted;
use crate::problems::names::Roster;

/// The graph, or `None` if some vertex is not a plain number.
pub(super) fn read(
    layout: &Layout<'_>,
    first_line: FirstLine,
    warnings: &mut Vec<ReadError>,
) -> Result<Option<Builder>, ReadError> {
    let mut builder = Builder::new(layout.text.name(), Names::from_one(0));
    let mut first_row = None;
    for row in layout.rows() {
        let (line, [u, v]) = row?;
        let (Some(u), Some(v)) = (number(&u), number(&v)) else {
            return match first_line {
                FirstLine::Sizes => {
                    Err(line.error("in a contest's format every vertex is a number"))
                }
                _ => Ok(None),
            };
        };
        if first_row.is_none() {
            first_row = Some((line, (u, v)));
        } else {
            builder.edge(u, v, line)?;
        }
    }
    let Some((line, first)) = first_row else { return Ok(None) };
    let is_sizes = layout.sizes.is_none()
        && match first_line {
            FirstLine::Unknown => layout.header.is_none() && are_sizes(first, &builder.edges),
            known => known == FirstLine::Sizes,
        };
    if !is_sizes {
        builder.edge(first.0, first.1, line)?;
    } else if first_line == FirstLine::Unknown && first.1 <= first.0 {
        warnings.push(line.error(format!(
            "{} is read as the numbers of vertices and edges; if it is an edge, pass --input-format edges",
            quoted(line.text)
        )));
    }
    match layout.sizes.or(is_sizes.then_some(line)) {
        Some(sizes) => number_as_stated(&mut builder, sizes, layout)?,
        None => number_as_used(&mut builder).map_err(|cause| layout.text.error(cause))?,
    }
    Ok(Some(builder))
}

/// A number that prints as it is written; `007` is a name.
fn number(word: &str) -> Option<u32> {
    let is_plain = is_whole(word) && (word == "0" || !word.starts_with('0'));
    word.parse().ok().filter(|&number| is_plain && number < u32::MAX)
}

fn ends(edges: &[(u32, u32)]) -> impl Iterator<Item = u32> + '_ {
    edges.iter().flat_map(|&(u, v)| [u, v])
}

/// Whether a first line fits as the numbers of vertices and edges: the count is right, or the
/// second number is far from any vertex.
fn are_sizes((order, size): (u32, u32), edges: &[(u32, u32)]) -> bool {
    let lowest = ends(edges).min().unwrap_or(1).min(1);
    let Some(needed) = ends(edges).max().map(|highest| highest + 1 - lowest) else {
        return order > 0 && size == 0;
    };
    let is_near = (size as usize).abs_diff(edges.len()) <= edges.len();
    (needed <= order && size as usize == edges.len())
        || (needed == order && size > order + 1 && is_near)
}

/// Vertices from 1, or from 0 if there is a 0, including those without edges.
fn number_as_stated(
    builder: &mut Builder,
    sizes: Line<'_>,
    layout: &Layout<'_>,
) -> Result<(), ReadError> {
    let mut stated = words(sizes.text);
    let order = stated_order(stated.next().unwrap_or_default(), sizes)? as u32;
    stated.next().map_or(Ok(()), |size| builder.promise(size, sizes))?;
    let first = ends(&builder.edges).min().unwrap_or(1).min(1);
    builder.names = Names::Numbered { first, order };
    if ends(&builder.edges).any(|end| end - first >= order) {
        for (line, ends) in layout.rows().flatten().filter(|(line, _)| line.number > sizes.number) {
            ends.iter().try_for_each(|end| builder.vertex(end, line).map(drop))?;
        }
    }
    builder.edges.iter_mut().for_each(|edge| *edge = (edge.0 - first, edge.1 - first));
    Ok(())
}

/// The numbers that occur, in ascending order.
fn number_as_used(builder: &mut Builder) -> Result<(), String> {
    let mut used: Vec<u32> = ends(&builder.edges).collect();
    used.sort_unstable();
    used.dedup();
    if used.len() as u64 > MOST_VERTICES {
        return Err(over_limit(MOST_VERTICES, "vertices"));
    }
    let (first, order) = (used[0], used.len() as u32);
    let has_gaps = used[used.len() - 1] - first >= order;
    let vertex =
        |end| if has_gaps { used.partition_point(|&it| it < end) as u32 } else { end - first };
    builder.edges.iter_mut().for_each(|edge| *edge = (vertex(edge.0), vertex(edge.1)));
    builder.names = Names::Numbered { first, order };
    if has_gaps {
        let mut roster = Roster::default();
        for &number in &used {
            roster.enrol(itoa::Buffer::new().format(number));
        }
        builder.names = Names::Listed(Box::new(roster));
    }
    Ok(())
}
