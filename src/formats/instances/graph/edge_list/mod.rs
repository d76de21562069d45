//! Edge lists and CSV: two vertices a row, by number or by name.

mod doubts;
mod edges;
mod header;
mod headings;
mod layout;
mod numbers;

use self::edges::Edges;
use self::layout::Layout;
use super::builder::{Builder, skipped_title};
use super::limits::{begins_data, has_more_lines, over_limit};
use super::{Format, Hints, MOST_EDGES, naming};
use crate::formats::io::fields::words;
use crate::formats::io::{ReadError, Text};

/// The graph, and whether it is a contest's, with its sizes above.
pub(super) fn read(text: &Text, hints: &Hints) -> Result<(Builder, Format), ReadError> {
    let layout = Layout::of(text, hints)?;
    // Without quotes, a line is a row.
    if has_more_lines(
        text.content(),
        MOST_EDGES + layout.start.saturating_sub(1) as u64,
        begins_data,
    ) && !text.content().contains('"')
        && !numbers::may_begin_with_sizes(&layout)
    {
        return Err(text.error(over_limit(MOST_EDGES, "edges")));
    }
    let (mut builder, format) = match numbers::read(&layout, hints)? {
        Some(read) => read,
        None => (read_named(&layout, hints)?, Format::Edges),
    };
    if hints.format.is_none() && format == Format::Edges && layout.sizes.is_none() {
        doubts::check_last(&layout, &builder)?;
        hints.columns.is_none().then(|| doubts::check_third(&layout, &builder)).transpose()?;
    }
    doubts::check_above(&layout, hints, &builder)?;
    if let Some(line) = layout.surplus {
        builder.warn(line, "the other columns are ignored: an edge is its two ends");
    }
    builder.warnings.extend(layout.titles.into_iter().map(skipped_title));
    Ok((builder, format))
}

/// Vertices are numbered as they first appear.
fn read_named(layout: &Layout<'_>, hints: &Hints) -> Result<Builder, ReadError> {
    let (mut builder, mut edges) = (Builder::named(layout.text.name()), Edges::of(layout));
    let (mut first_line, mut remarks) = (None, Vec::new());
    while let Some(edge) = edges.read()? {
        let ([u, v], line) = (edge.ends, edge.line);
        if edge.may_be_remark {
            remarks.push(([u.to_owned(), v.to_owned()], line));
            continue;
        }
        first_line.get_or_insert(line);
        edge.link.add((builder.intern(u, line)?, builder.intern(v, line)?), &mut builder, line)?;
    }
    builder.warnings.extend(edges.skipped);
    let first_line = first_line.ok_or_else(|| layout.text.error("it holds no edge"))?;
    // What seemed a remark is an edge if it begins with a vertex.
    for ([u, v], line) in remarks {
        if naming::find(&builder.names, &u).is_some() {
            let ends = (builder.intern(&u, line)?, builder.intern(&v, line)?);
            builder.edge(ends.0, ends.1, line)?;
        }
    }
    if let Some(sizes) = layout.sizes {
        let (mut stated, found) = (words(sizes.text), builder.names.order());
        if let Some(order) = stated.next().filter(|order| order.parse() != Ok(found)) {
            let cause = format!("the header promises {order} vertices, but the edges name {found}");
            return Err(sizes.error(cause));
        }
        stated.try_for_each(|size| builder.promise(size, sizes))?;
    }
    doubts::check_names(layout, hints, &builder, first_line)?;
    Ok(builder)
}
