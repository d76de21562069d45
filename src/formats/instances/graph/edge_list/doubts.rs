//! Refusing a table that reads as edges, and as something else too.

use std::collections::HashMap;

use super::header::first_or_last_two;
use super::layout::Layout;
use crate::formats::instances::graph::builder::Builder;
use crate::formats::instances::graph::{Hints, MOST_VERTICES, Names, naming};
use crate::formats::io::ReadError;
use crate::formats::io::fields::{is_whole, value};
use crate::formats::io::table::{Row, Rows, header};
use crate::human::quoted;
use crate::message::{Message, Setting, Value};
use crate::platform::UnicodeNormalization;
use crate::problems::adjacency::Vertex;

/// The most names that are compared for slips of typing.
const MOST_COMPARED: usize = 100_000;

pub(super) fn header_or_edge(one: &str, other: &str) -> Message {
    let (u, v) = (quoted(one), quoted(other));
    header::doubt(format!("{u} and {v} may be the headings of the columns, or an edge"))
}

/// Says so if no vertex is in both columns, though some are in several rows.
fn two_kinds(
    builder: &Builder,
    edges: &[(Vertex, Vertex)],
    one: &str,
    other: &str,
) -> Option<Message> {
    let mut is_first = vec![false; builder.names.order()];
    edges.iter().for_each(|&(u, _)| is_first[u as usize] = true);
    let is_parted = edges.iter().all(|&(_, v)| !is_first[v as usize]);
    // `x` and `y` name no kind of thing.
    (is_parted && is_first.len() < 2 * builder.edges.len() && one.len().max(other.len()) > 2)
        .then_some(())?;
    let cause = format!(
        "no name is under both {} and {}, so the table relates two kinds of thing, as students and \
         their exams are; list the pairs that clash, or if each row is an edge, name the columns, or \
         say that this row is one too",
        quoted(one),
        quoted(other)
    );
    let columns = Setting::COLUMNS.to(Value::Words(one.to_owned(), other.to_owned()));
    Some(Message::new(cause).see(columns).see(Setting::HEADER.switched(false)))
}

/// Refuses three columns without a header if the last two share vertices far more than the first
/// two, as they do after an edge's id, time or weight.
pub(super) fn check_third(layout: &Layout<'_>, builder: &Builder) -> Result<(), ReadError> {
    let order = builder.names.order();
    if layout.header.is_some() || layout.width != 3 || order as u64 > MOST_VERTICES {
        return Ok(());
    }
    let mut columns = vec![[false; 3]; order];
    for &(u, v) in &builder.edges {
        (columns[u as usize][0], columns[v as usize][1]) = (true, true);
    }
    let shared = |columns: &[[bool; 3]], other: usize| {
        columns.iter().filter(|it| it[1] && it[other]).count()
    };
    let seconds = shared(&columns, 1);
    let least = (2 * shared(&columns, 0) + 1).max(seconds / 2);
    if least > seconds {
        return Ok(());
    }
    let (mut rows, mut row) = (Rows::of(layout.text, layout.separator), Row::default());
    let mut example = None;
    while rows.read(&mut row)? {
        if let Some(vertex) = naming::find(&builder.names, row.cells.get(2)) {
            columns[vertex as usize][2] = true;
            example.get_or_insert_with(|| row.clone());
        }
    }
    let Some(row) = example.filter(|_| shared(&columns, 2) >= least) else { return Ok(()) };
    Err(builder
        .error(row.line, first_or_last_two("the edge", [0, 1, 2].map(|it| row.cells.get(it)))))
}

/// Refuses a last row such as `0 0` or `-1 -1` whose number is in no other, as it may end the input.
pub(super) fn check_last(layout: &Layout<'_>, builder: &Builder) -> Result<(), ReadError> {
    // Among numbers the first row is added last.
    let closes = |vertex: Vertex| {
        let touching = builder.edges.iter().filter(|it| it.0 == vertex || it.1 == vertex);
        builder.edges.iter().rev().take(2).any(|&it| it == (vertex, vertex))
            && touching.count() == 1
    };
    let is_open = builder.edges.len() > 2;
    let is_mark = |mark: &&str| is_open && builder.names.find(mark).is_some_and(closes);
    match ["0", "-1"].into_iter().find(is_mark) {
        None => Ok(()),
        Some(mark) => Err(layout.text.error(format!(
            "the last row may close the list, or be a loop at a vertex {mark}; delete it, or keep it"
        )).see(Setting::INPUT_FORMAT.word("edges"))),
    }
}

/// Holds what was taken for titles and a header against all the vertices.
pub(super) fn check_above(
    layout: &Layout<'_>,
    hints: &Hints,
    builder: &Builder,
) -> Result<(), ReadError> {
    let is_vertex = |name: &str| naming::find(&builder.names, name.trim()).is_some();
    for title in &layout.titles {
        let text = title.text.trim_matches([' ', '\t', ',', ';']);
        let ends = text.split_once([',', ';', '|', '\t']).or_else(|| text.split_once(' '));
        let is_edge = |(u, v): (&str, &str)| match layout.header {
            Some(_) => [u, v].iter().all(|end| is_vertex(end) || value(end).is_some()),
            None => is_vertex(u) || is_vertex(v),
        };
        if ends.is_some_and(is_edge) {
            return Err(title.error(
                "it may be a title or an edge; begin it with #, or write it as the other edges",
            ));
        }
    }
    let Some((row, headings)) = &layout.header else { return Ok(()) };
    let [one, other] = layout.columns.map(|it| headings.get(it).map_or("", String::as_str));
    let has_edge_shape =
        !headings[0].is_empty() && headings.iter().skip(2).all(|it| value(it).is_some());
    let is_named = hints.columns.as_ref().is_some_and(|it| it[0].parse::<usize>().is_err());
    // A graph over the limit is refused later, and its edges are not renumbered.
    let cause =
        if hints.header.is_some() || is_named || builder.names.order() as u64 > MOST_VERTICES {
            None
        } else if has_edge_shape && (is_vertex(one) || is_vertex(other)) {
            Some(header_or_edge(one, other))
        } else {
            let is_open = !layout.names_ends && hints.columns.is_none() && hints.format.is_none();
            is_open.then(|| two_kinds(builder, &builder.edges, one, other)).flatten()
        };
    cause.map_or(Ok(()), |cause| Err(builder.error(row.line, cause)))
}

/// Refuses a first row that may be a header, and names that may be slips.
pub(super) fn check_names(
    layout: &Layout<'_>,
    hints: &Hints,
    builder: &Builder,
    first_line: usize,
) -> Result<(), ReadError> {
    let (Names::Listed(interner), None) = (&builder.names, hints.format) else { return Ok(()) };
    let names = (0..interner.len() as Vertex).map(|vertex| interner.name(vertex));
    let later = || builder.edges.iter().filter(|&&edge| edge != (0, 1));
    if layout.header.is_none()
        && hints.header.is_none()
        && builder.edges[0] == (0, 1)
        && later().next().is_some()
    {
        let (one, other, rest) = (interner.name(0), interner.name(1), names.clone().skip(2));
        let returns = |end: Vertex| later().any(|&(u, v)| u == end || v == end);
        // Codes such as `n1` among `n2` and `n3`, or the first letters of the alphabet.
        let is_alike = |name: &str| {
            let stem = |it: &str| it.replace(char::is_numeric, "");
            let is_letter = |it: &str| it.len() == 1 && value(it).is_none();
            rest.clone().any(|it| stem(it) == stem(name))
                || rest.clone().all(|it| is_letter(name) && is_letter(it) && name < it)
        };
        let is_stranger = !(returns(0)
            || returns(1)
            || (is_alike(other) && value(other).is_some())
            || (is_alike(one) && is_alike(other)));
        // Such as `Graph 1` above numbers.
        let is_title = !returns(0)
            && one.len() > 1
            && rest.clone().next().is_some()
            && value(one).is_none()
            && rest.clone().all(|it| value(it).is_some());
        if is_stranger || is_title {
            let cause = two_kinds(builder, &builder.edges[1..], one, other);
            return Err(
                builder.error(first_line, cause.unwrap_or_else(|| header_or_edge(one, other)))
            );
        }
    }
    // Short names such as `a` and `A` often differ on purpose.
    let mut seen = HashMap::new();
    let is_compared = |name: &&str| name.len() > 2 || value(name).is_some();
    for name in names.take(MOST_COMPARED).filter(is_compared) {
        let plain = if name.is_ascii() { name.to_owned() } else { name.nfkc().collect() };
        let whole = plain
            .split_once(['.', ','])
            .filter(|(whole, zeros)| is_whole(whole) && zeros.bytes().all(|it| it == b'0'));
        let plain = whole.map_or(plain.trim_end_matches('.'), |(whole, _)| whole);
        let key: String = plain.to_lowercase().split_whitespace().collect();
        if let Some(earlier) = seen.insert(key, name) {
            return Err(layout
                .text
                .error(format!(
                    "{} and {} may be one vertex or two; spell them alike, or keep both",
                    quoted(earlier),
                    quoted(name)
                ))
                .see(Setting::INPUT_FORMAT.word("edges")));
        }
    }
    Ok(())
}
