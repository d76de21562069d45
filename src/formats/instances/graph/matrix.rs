//! Adjacency matrices of 0 and 1, with or without names along the top and the side.

use super::builder::Builder;
use super::limits::MOST_TITLE_LINES;
use super::{Names, builder, limits};
use crate::formats::io::fields::{is_remark, is_whole, value};
use crate::formats::io::table::{Cells, Separator};
use crate::formats::io::{Line, ReadError, Text, table};
use crate::human::{counted, quoted};
use crate::platform::UnicodeNormalization;
use crate::problems::adjacency::Vertex;

/// The most columns; a wider matrix is over the limit for an input anyway.
const WIDEST: usize = 1 << 14;

fn content(text: &Text) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_filled = |line: &str| line.contains(|it: char| !"[],;\"\t ".contains(it));
    text.filled_lines().filter(move |line| !is_remark(line.text) && is_filled(line.text))
}

fn separator(text: &Text) -> Separator {
    Separator::of(content(text).map(|line| unbracketed(line.text)).take(2 * MOST_TITLE_LINES))
}

fn unbracketed(row: &str) -> &str {
    row.trim_matches(|it: char| "[]{},; ".contains(it))
}

/// The cells of a row, which may be in brackets as programs print it, or a word such as `0110`.
fn cells(line: Line<'_>, separator: Separator) -> Result<Cells, ReadError> {
    let mut line = line;
    line.text = unbracketed(line.text);
    if line.text.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        let digits = (0..line.text.len().min(WIDEST + 2)).map(|at| &line.text[at..=at]);
        return Ok(digits.collect());
    }
    table::split(line, separator)
}

fn is_bit(cell: &str) -> bool {
    matches!(cell, "0" | "1") || value(cell).is_some_and(|value| value == 0.0 || value == 1.0)
}

/// Whether the last row looks like one of a matrix, and not like an edge with a weight.
pub(super) fn is_telling(text: &Text) -> bool {
    let rows: Vec<Line<'_>> = content(text).take(WIDEST + MOST_TITLE_LINES).collect();
    let separator = separator(text);
    let last_rows = rows.iter().rev().take(3).map(|&row| cells(row, separator).unwrap_or_default());
    let last_rows: Vec<Cells> = last_rows.collect();
    let last_rows: Vec<Vec<&str>> =
        last_rows.iter().map(|row| row.iter().take(WIDEST + 2).collect()).collect();
    let Some([first, rest @ ..]) = last_rows.first().map(Vec::as_slice) else { return false };
    let is_binary = last_rows.iter().all(|row| row.iter().skip(1).all(|cell| is_bit(cell)));
    let has_zero_corner = rest.last().is_some_and(|corner| value(corner) == Some(0.0));
    // pandas and R put an empty corner above the names of rows, in lists of edges too.
    let has_corner = rows[0].text.trim_start_matches('"').starts_with([',', ';']);
    let is_oblong = has_corner && rows.len() != rest.len() + 1;
    match rest.len() {
        0 => rows.len() == 1 && *first == "0",
        1 => {
            rows.len() == 2
                && is_binary
                && last_rows.iter().all(|row| row.len() == 2 && is_bit(row[0]))
        }
        2 => {
            let middle = last_rows.get(1).and_then(|row| value(row.get(1)?));
            let has_diagonal = has_zero_corner && middle == Some(0.0);
            rows.len() <= 4 && !is_oblong && (has_diagonal || (is_binary && is_bit(first)))
        }
        width => {
            let is_numeric = rest.iter().all(|cell| value(cell).is_some());
            is_binary
                || (is_numeric && has_zero_corner && !is_oblong && rows.len().abs_diff(width) <= 2)
        }
    }
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let separator = separator(text);
    let lines: Vec<Line<'_>> = content(text).take(WIDEST + MOST_TITLE_LINES).collect();
    let last = *lines.last().ok_or_else(|| text.error("it holds no matrix"))?;
    let width = cells(last, separator)?.len().max(1);
    if width > WIDEST {
        return Err(last.error(limits::over_limit(WIDEST as u64, "columns")));
    }
    let side_names = has_side_names(&lines, width, separator)?;
    let order = width - usize::from(side_names);
    let Some(above) = lines.len().checked_sub(order).filter(|&it| it <= MOST_TITLE_LINES) else {
        let (rows, columns) = (counted(lines.len(), "row"), counted(order, "column"));
        return Err(last.error(format!("the matrix is not square: it has {rows} and {columns}")));
    };
    let (head, rows) = lines.split_at(above);
    let mut titles = Vec::new();
    let top_names = read_head(head, order, separator, &mut titles)?;
    let mut builder = match side_names || top_names.is_some() {
        true => Builder::named(text.name()),
        false => Builder::new(text.name(), Names::from_one(order)),
    };
    builder.warnings = titles;
    // Counting the ones refuses too many at once. A name at the side is allowed eight.
    let ones = |row: &Line<'_>| row.text.bytes().filter(|&byte| byte == b'1').count() as u64;
    builder
        .admit(rows.iter().map(ones).sum::<u64>().saturating_sub(8 * order as u64), last.number)?;
    for (row, &line) in (0..).zip(rows) {
        let cells = cells(line, separator)?;
        if cells.len() != width {
            let found = counted(cells.len(), "cell");
            return Err(line.error(format!("the row has {found}, but the last has {width}")));
        }
        let top_name = top_names.as_ref().map(|names| names.get(row as usize));
        if let Some(name) = side_names.then(|| cells.get(0)).or(top_name) {
            if let Some(top_name) = top_name.filter(|&top_name| !top_name.nfc().eq(name.nfc())) {
                let (name, top_name) = (quoted(name), quoted(top_name));
                return Err(line.error(format!("the row is {name}, but its column is {top_name}")));
            }
            if name.is_empty() || builder.intern(name, line.number)? != row {
                return Err(line.error(format!("the name {} is empty or taken", quoted(name))));
            }
        }
        read_row(row, cells.iter().skip(width - order), line, &mut builder)?;
    }
    builder.direct_if_asymmetric(&|row| rows[row as usize].number);
    Ok(builder)
}

/// Whether the first column holds names: it is not numbers, or it counts the rows.
fn has_side_names(
    lines: &[Line<'_>],
    width: usize,
    separator: Separator,
) -> Result<bool, ReadError> {
    let mut side = Vec::new();
    for &line in lines.iter().rev().take((width - 1).min(3)) {
        side.push(value(cells(line, separator)?.get(0)));
    }
    let counts_rows = side.windows(2).all(|pair| pair[0] == pair[1].map(|before| before + 1.0));
    Ok(side.contains(&None) || (counts_rows && side.first().is_some_and(|&last| last > Some(1.0))))
}

/// The names of the columns, if the lines above the rows end with them.
fn read_head(
    head: &[Line<'_>],
    order: usize,
    separator: Separator,
    titles: &mut Vec<ReadError>,
) -> Result<Option<Cells>, ReadError> {
    for (place, &line) in head.iter().enumerate() {
        if is_whole(line.text) && line.text.parse() == Ok(order) {
            continue;
        }
        let cells = cells(line, separator)?;
        if cells.len() > 2 && cells.iter().all(is_bit) {
            return Err(line.error(format!("the matrix is not square: it has over {order} rows")));
        }
        if place + 1 == head.len() && (order..=order + 1).contains(&cells.len()) {
            return Ok(Some(cells.iter().skip(cells.len() - order).collect()));
        }
        titles.push(builder::skipped_title(line));
    }
    Ok(None)
}

fn read_row<'a>(
    row: Vertex,
    cells: impl Iterator<Item = &'a str>,
    line: Line<'_>,
    builder: &mut Builder,
) -> Result<(), ReadError> {
    for (column, cell) in (0..).zip(cells).filter(|&(_, cell)| cell != "0") {
        match value(cell) {
            Some(0.0) => {}
            Some(1.0) => builder.edge(row, column, line.number)?,
            Some(_) => {
                let cause =
                    "is neither 0 nor 1; a matrix of distances or weights is another problem";
                return Err(line.error(format!("{} {cause}", quoted(cell))));
            }
            None => return Err(line.error(format!("{} is neither 0 nor 1", quoted(cell)))),
        }
    }
    Ok(())
}
