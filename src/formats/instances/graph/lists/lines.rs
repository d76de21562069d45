//! Adjacency lists of a line a vertex: `a b c` as networkx writes them, or `a: b, c`.

use super::heads::Lists;
use crate::formats::instances::graph::MOST_VERTICES;
use crate::formats::instances::graph::builder::Builder;
use crate::formats::instances::graph::limits::{SAMPLE, begins_data, has_more_lines};
use crate::formats::io::fields::{is_plain_remark, is_remark, is_whole, value};
use crate::formats::io::table::{Row, Rows, Separator};
use crate::formats::io::{Line, ReadError, Text, literal};

fn content(text: &Text) -> impl Iterator<Item = Line<'_>> + Clone {
    text.filled_lines().filter(|line| !is_remark(line.text))
}

/// Whether each of the first lines has a name and a colon.
fn has_colons(text: &Text) -> bool {
    let is_headed = |line: Line<'_>| {
        line.text.split_once(':').is_some_and(|(head, rest)| {
            let is_apart = rest.is_empty() || rest.starts_with([' ', '\t', '[']) || is_whole(head);
            is_apart && !rest.contains(':') && !head.contains(['{', ',', ';', '\t'])
        })
    };
    content(text).next().is_some() && content(text).take(SAMPLE).all(is_headed)
}

fn separator(text: &Text) -> Separator {
    // The last lists are often empty.
    let lists = content(text).take(SAMPLE).map(|line| line.text);
    Separator::of(lists.filter(|line| line.contains([' ', '\t', ',', ';', '|'])))
}

/// The number of names in a row, before any remark.
fn width(row: &Row, separator: Separator) -> usize {
    let is_remark_sign = |cell| separator == Separator::Spaces && is_plain_remark(cell);
    let remark = row.cells.iter().position(|cell| is_remark_sign(cell) || cell.starts_with('{'));
    if is_remark(&row.text) { 0 } else { remark.unwrap_or_else(|| row.cells.width()) }
}

/// Whether the first lines are all edges, with or without weights that cannot be vertices.
pub(crate) fn begins_as_edges(text: &Text) -> bool {
    let separator = separator(text);
    let (mut rows, mut row) = (Rows::of(text, separator), Row::default());
    let (mut are_pairs, mut has_fraction) = (true, false);
    for _ in 0..SAMPLE {
        if rows.read(&mut row) == Ok(true) {
            are_pairs &= matches!(width(&row, separator), 0 | 2);
            let third = row.cells.get(2);
            has_fraction |=
                is_whole(row.cells.get(0)) && !is_whole(third) && value(third).is_some();
        }
    }
    (are_pairs || has_fraction) && !has_colons(text)
}

/// The graph, if nothing but lists of neighbours explains the lines.
pub(crate) fn recognise(text: &Text) -> Option<Builder> {
    if has_more_lines(text.content(), MOST_VERTICES, begins_data) {
        return None;
    } else if has_colons(text) {
        let lists = read_headed(text).ok()?;
        return (lists.is_linked() || content(text).nth(1).is_none()).then(|| lists.finish());
    }
    let (mut lists, widths) = read_rows(text, true).ok()?;
    let (&first, later) = widths.split_first()?;
    let is_uniform = |widths: &[usize]| widths.windows(2).all(|pair| pair[0] == pair[1]);
    let is_numeric = |line: Line<'_>| !line.text.contains(char::is_alphabetic);
    // networkx begins with three remarks, of which the second is the time.
    let is_networkx = text.lines().nth(1).is_some_and(|line| line.text.starts_with("# GMT "));
    let is_told = match later.first() {
        _ if is_networkx && !is_uniform(&widths) => true,
        // Edges, or edges with weights, below any line of sizes.
        Some(2) if is_uniform(later) && first <= 2 => false,
        Some(3)
            if is_uniform(later) && first <= 3 && content(text).take(SAMPLE).all(is_numeric) =>
        {
            let has_loop = lists.builder.edges.iter().any(|(u, v)| u == v);
            is_networkx || (!has_loop && lists.builder.one_sided().is_none())
        }
        // The rows of a matrix, with their numbers at the side.
        Some(_) if is_uniform(&widths) && first > widths.len() => false,
        _ => is_networkx || !lists.builder.edges.is_empty(),
    };
    (is_told && lists.is_closed()).then(|| lists.finish())
}

pub(crate) fn read(text: &Text) -> Result<Builder, ReadError> {
    Ok(if has_colons(text) { read_headed(text)? } else { read_rows(text, false)?.0 }.finish())
}

/// The lists and the rows' widths. A trial ends at the first vertex that has two.
fn read_rows(text: &Text, is_trial: bool) -> Result<(Lists, Vec<usize>), ReadError> {
    let (mut lists, mut widths) = (Lists::new(text.name()), Vec::new());
    let separator = separator(text);
    let (mut rows, mut row) = (Rows::of(text, separator), Row::default());
    while !(is_trial && lists.has_repeated_head) && rows.read(&mut row)? {
        let width = width(&row, separator);
        if width > 0 {
            widths.push(width);
            lists.head(row.cells.get(0), row.line)?;
            let mut names = row.cells.iter().take(width).skip(1).filter(|name| !name.is_empty());
            names.try_for_each(|name| lists.neighbour(name, row.line))?;
        }
    }
    Ok((lists, widths))
}

fn read_headed(text: &Text) -> Result<Lists, ReadError> {
    let mut lists = Lists::new(text.name());
    // `Ann: Mary Jo` is one neighbour if other lines have commas.
    let has_commas = content(text).any(|line| line.text.trim_end_matches(',').contains(','));
    for line in content(text) {
        let (head, rest) = line
            .text
            .split_once(':')
            .ok_or_else(|| line.error("an adjacency list needs 'vertex: neighbours'"))?;
        lists.head(&literal::name(head.trim()), line.number)?;
        let rest = rest.trim_end_matches([',', ';']);
        let rest = literal::inside(rest).unwrap_or(rest);
        let names =
            rest.split(|it: char| it == ',' || it == ';' || (!has_commas && it.is_whitespace()));
        for name in names.map(str::trim).filter(|name| !matches!(*name, "" | "-" | "->")) {
            lists.neighbour(&literal::name(name), line.number)?;
        }
    }
    Ok(lists)
}
