//! Edge lists whose vertices are all numbers. They keep their order, and need no table of names.

use super::doubts::header_or_edge;
use super::edges::{Edge, Edges};
use super::layout::Layout;
use crate::formats::instances::graph::arrows::Link;
use crate::formats::instances::graph::builder::Builder;
use crate::formats::instances::graph::limits::{begins_data, has_more_lines, stated_order};
use crate::formats::instances::graph::naming::number;
use crate::formats::instances::graph::{Direction, Format, Hints, MOST_EDGES, Names};
use crate::formats::io::fields::words;
use crate::formats::io::table::{Separator, header};
use crate::formats::io::{Line, ReadError};
use crate::human::quoted;
use crate::message::Setting;

/// The graph and its format, or `None` if some vertex is not a plain number.
pub(super) fn read(
    layout: &Layout<'_>,
    hints: &Hints,
) -> Result<Option<(Builder, Format)>, ReadError> {
    let mut builder = Builder::new(layout.text.name(), Names::from_one(0));
    let (mut edges, mut first_row) = (Edges::of(layout), None);
    let mut has_whole = false;
    while let Some(Edge { line, ends, link, .. }) = edges.read()? {
        // pandas writes 1.0 in a column that once had a gap, beside 1 in the other.
        let [u, v] = ends.map(|end| {
            let whole = end.strip_suffix(".0").filter(|_| hints.format.is_none());
            has_whole |= whole.is_none();
            whole.unwrap_or(end)
        });
        let (Some(u), Some(v)) = (number(u), number(v)) else {
            let cause = "in a contest's format every vertex is a number";
            return if hints.format == Some(Format::Contest) {
                Err(builder.error(line, cause))
            } else {
                Ok(None)
            };
        };
        match first_row {
            None => first_row = Some((line, (u, v), link)),
            Some(_) => link.add((u, v), &mut builder, line)?,
        }
    }
    let Some((number, first, link)) = first_row.filter(|_| has_whole) else { return Ok(None) };
    let line = layout.text.lines().find(|line| line.number == number).expect("a row has a line");
    builder.warnings.extend(edges.skipped);
    let is_open = layout.header.is_none() && hints.header.is_none() && link == Link::Plain;
    if is_open && layout.sizes.is_none() && hints.format.is_none() {
        check_frame(layout, line, &builder.edges)?;
    }
    let is_open = is_open && layout.columns == [0, 1];
    let is_sizes = layout.sizes.is_none()
        && match hints.format {
            None => is_open && are_sizes(first, &builder.edges, line, hints.direction)?,
            Some(known) => known == Format::Contest,
        };
    if !is_sizes {
        link.add(first, &mut builder, number)?;
    }
    let Some(sizes) = layout.sizes.or(is_sizes.then_some(line)) else {
        builder.number_as(ends(&builder.edges).collect());
        return Ok(Some((builder, Format::Edges)));
    };
    // A lone number may as well count the edges, or be a year.
    if hints.format != Some(Format::Contest)
        && sizes.text.trim().parse().is_ok_and(|it: u32| it > needed(&builder.edges))
    {
        let cause =
            "this is more vertices than the edges name; delete it, or say that it is their number";
        return Err(sizes.error(cause).see(Setting::INPUT_FORMAT.word("contest")));
    }
    let stated = words(sizes.text).nth(1).and_then(|size| size.parse().ok());
    if stated == Some(unclosed(&builder.edges).len()) {
        builder.edges.truncate(unclosed(&builder.edges).len());
    }
    number_as_stated(&mut builder, sizes, layout)?;
    Ok(Some((builder, Format::Contest)))
}

/// Whether the first row promises just the most edges, and no more rows follow than that.
pub(super) fn may_begin_with_sizes(layout: &Layout<'_>) -> bool {
    let size = Edges::of(layout).read().ok().flatten().and_then(|edge| number(edge.ends[1]));
    size.map(u64::from) == Some(MOST_EDGES)
        && !has_more_lines(layout.text.content(), MOST_EDGES + 1, begins_data)
}

fn ends(edges: &[(u32, u32)]) -> impl Iterator<Item = u32> + '_ {
    edges.iter().flat_map(|&(u, v)| [u, v])
}

/// How many vertices the edges need, counted from 1, or from 0 if there is a 0.
fn needed(edges: &[(u32, u32)]) -> u32 {
    ends(edges).max().map_or(0, |highest| highest + 1 - ends(edges).min().unwrap_or(1).min(1))
}

/// Without the `0 0` that closes a contest's input.
fn unclosed(edges: &[(u32, u32)]) -> &[(u32, u32)] {
    edges.strip_suffix(&[(0, 0)]).unwrap_or(edges)
}

/// Refuses a first row `0,1`, as pandas heads columns without names, unless the rest bears it out.
fn check_frame(layout: &Layout<'_>, line: Line<'_>, edges: &[(u32, u32)]) -> Result<(), ReadError> {
    let cells = line.text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_frame = !edges.is_empty() && header::is_frame(cells);
    let returning = || (0..2).filter(|&end| ends(edges).any(|it| it == end)).count();
    // Between spaces, which pandas seldom writes, a path may begin so.
    let is_open = is_frame && returning() <= usize::from(layout.separator != Separator::Spaces);
    if is_open { Err(line.error(header_or_edge("0", "1"))) } else { Ok(()) }
}

/// Whether a first line is the numbers of vertices and edges. It is refused if it fits as an edge too.
fn are_sizes(
    (order, size): (u32, u32),
    edges: &[(u32, u32)],
    line: Line<'_>,
    direction: Direction,
) -> Result<bool, ReadError> {
    let edges = unclosed(edges);
    let is_counted = needed(edges) <= order && size as usize == edges.len();
    // As an edge it would be a loop, skip numbers, or only repeat another.
    let is_far = size > order + 1;
    let is_repeated = edges.contains(&(order, size))
        || (direction != Direction::Directed && edges.contains(&(size, order)));
    // The count may be wrong, or come first. Then only an end that never returns gives the line away.
    let is_miscounted = || {
        let highest = ends(edges).max().unwrap_or(u32::MAX);
        let is_near = size > order || (size as usize).abs_diff(edges.len()) <= 1;
        ((highest <= order && is_near) || (highest == size && order as usize == edges.len()))
            && [order, size].iter().any(|&end| ends(edges).all(|it| it != end))
    };
    let is_pair = words(line.text).count() == 2;
    if is_counted && (size == order || (is_pair && (is_far || is_repeated))) {
        return Ok(true);
    } else if !is_counted && !is_miscounted() {
        return Ok(false);
    }
    let sizes = if is_counted {
        Setting::INPUT_FORMAT.word("contest")
    } else {
        Setting::HEADER.switched(true)
    };
    let cause = format!(
        "{} may be an edge, or the numbers of vertices and edges",
        quoted(line.text.trim())
    );
    Err(line.error(cause).see(Setting::HEADER.switched(false)).see(sizes))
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
        let mut edges = Edges::of(layout);
        while let Some(Edge { line, ends, .. }) = edges.read()? {
            if line > sizes.number {
                ends.iter().try_for_each(|end| builder.vertex(end, line).map(drop))?;
            }
        }
    }
    builder.edges.iter_mut().for_each(|edge| *edge = (edge.0 - first, edge.1 - first));
    Ok(())
}
