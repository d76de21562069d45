//! Signs that a table which reads as edges is something else.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::header::{Evidence, Shape, shape};
use super::layout::Layout;
use crate::formats::ReadError;
use crate::formats::graph::builder::Builder;
use crate::formats::graph::fields::words;
use crate::formats::graph::rows::Separator;
use crate::formats::graph::{Hints, MOST_VERTICES, Names};
use crate::human::{counted, quoted};
use crate::problems::adjacency::Vertex;
use crate::problems::names::Interner;

/// The most names that are compared for slips of typing.
const MOST_COMPARED: usize = 100_000;

/// Whether no vertex is in both columns, though some are in several rows.
fn has_two_kinds(builder: &Builder, edges: &[(Vertex, Vertex)]) -> bool {
    let mut is_first = vec![false; builder.names.order()];
    edges.iter().for_each(|&(u, _)| is_first[u as usize] = true);
    edges.iter().all(|&(_, v)| !is_first[v as usize]) && is_first.len() < 2 * builder.edges.len()
}

fn two_kinds(one: &str, other: &str) -> String {
    let (u, v) = (quoted(one), quoted(other));
    format!(
        "no name is under both {u} and {v}, so the table relates two kinds of thing, as students and \
         their exams are; list the pairs that clash, or if each row is an edge, pass --columns {}",
        quoted(&format!("{one},{other}"))
    )
}

/// Refuses unknown headings above two kinds of thing.
pub(super) fn check_columns(
    layout: &Layout<'_>,
    hints: &Hints,
    builder: &Builder,
    warnings: &mut Vec<ReadError>,
) -> Result<(), ReadError> {
    let is_chosen = hints.columns.is_some();
    // A graph over the limit is refused later, and its edges are not renumbered.
    if is_chosen || builder.names.order() as u64 > MOST_VERTICES {
        return Ok(());
    }
    match &layout.header {
        Some((row, headings, Evidence::Unlike)) => {
            let [one, other] = layout.columns.map(|column| &headings[column]);
            // `x` and `y`, or `V1` and `V2`, name no kind of thing.
            let has_word = one.len() > 2 || other.len() > 2;
            if hints.format.is_none() && has_word && has_two_kinds(builder, &builder.edges) {
                return Err(builder.error(row.line, two_kinds(one, other)));
            }
            let cause = format!(
                "{} and {} are read as the headings of an edge's ends",
                quoted(one),
                quoted(other)
            );
            warnings.push(builder.error(row.line, cause));
        }
        None if layout.separator != Separator::Spaces
            && !layout.is_numeric
            && builder.edges.len() > 3
            && has_two_kinds(builder, &builder.edges) =>
        {
            let cause = "no name is in both columns; each row is read as an edge between two kinds of vertex";
            warnings.push(layout.text.error(cause));
        }
        _ => {}
    }
    Ok(())
}

/// Refuses a first row that is as likely a header as an edge, and warns of names that may be slips.
pub(super) fn check_names(
    layout: &Layout<'_>,
    hints: &Hints,
    builder: &Builder,
    first_line: usize,
    warnings: &mut Vec<ReadError>,
) -> Result<(), ReadError> {
    let Names::Listed(interner) = &builder.names else { return Ok(()) };
    let others = &builder.edges[1..];
    // In a matching no name returns, so the first row is nothing special.
    let is_matching = interner.len() == 2 * builder.edges.len();
    if layout.header.is_none()
        && builder.edges[0] == (0, 1)
        && !is_matching
        && others.len() > 1
        && others.iter().all(|&(u, v)| u.min(v) > 1)
    {
        let [one, other] = [0, 1].map(|vertex| interner.name(vertex));
        let shapes = [shape(one), shape(other)];
        let are_words = shapes == [Shape::Word; 2];
        let is_unlike = (2..interner.len() as Vertex)
            .all(|vertex| !shapes.contains(&shape(interner.name(vertex))));
        let is_told = hints.format.is_some() || hints.columns.is_some();
        let columns = quoted(&format!("{one},{other}"));
        let doubt = format!(
            "{} and {} never return; if it is a header, pass --columns {columns}",
            quoted(one),
            quoted(other)
        );
        if !is_told && are_words && has_two_kinds(builder, others) {
            return Err(builder.error(first_line, two_kinds(one, other)));
        } else if !is_told && layout.separator != Separator::Spaces && (are_words || is_unlike) {
            return Err(builder.error(
                first_line,
                format!("{doubt}, and if it is an edge, --input-format edges"),
            ));
        }
        warnings
            .push(builder.error(first_line, format!("the row is read as an edge, though {doubt}")));
    }
    if let Some(sizes) = layout.sizes
        && let Some(Ok(order)) = words(sizes.text).next().map(str::parse::<usize>)
        && order != interner.len()
    {
        let (promised, found) = (counted(order, "vertex"), interner.len());
        warnings.push(
            sizes.error(format!("the header promises {promised}, but the edges name {found}")),
        );
    }
    if let Some([one, other]) = lookalikes(interner) {
        let (one, other) = (quoted(one), quoted(other));
        warnings.push(layout.text.error(format!("{one} and {other} are read as two vertices")));
    }
    Ok(())
}

/// Two names that differ only in letter case, width, spacing or a final full stop. Short ones such as `a`
/// and `A` often do so on purpose.
fn lookalikes(interner: &Interner) -> Option<[&str; 2]> {
    let mut seen = HashMap::new();
    let names =
        (0..interner.len().min(MOST_COMPARED)).map(|vertex| interner.name(vertex as Vertex));
    names.filter(|name| name.len() > 2).find_map(|name| {
        let plain = if name.is_ascii() { name.to_owned() } else { name.nfkc().collect() };
        let key: String = plain.trim_end_matches('.').to_lowercase().split_whitespace().collect();
        seen.insert(key, name).map(|earlier| [earlier, name])
    })
}
