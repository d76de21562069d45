//! Telling a table's header from its first edge, and which columns hold the ends.

use super::headings;
use crate::formats::graph::fields::{is_whole, value};
use crate::formats::graph::limits::MOST_TITLE_LINES;
use crate::human::quoted;

/// The cells of one of the first rows, up to the last that holds anything.
pub(super) type Cells = Vec<String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// Its words name the ends, or the user has.
    Named,
    /// Its words are alike, as `V1` and `V2` are, or are a program's own.
    Twins,
    /// It is only unlike the rows below it.
    Unlike,
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    /// Its place in the sample.
    pub(super) place: usize,
    pub(super) columns: [usize; 2],
    /// It is 1 where the rows begin with a name that has no heading, as R's `write.table` has it.
    pub(super) shift: usize,
    pub(super) evidence: Evidence,
}

pub(super) fn has_numbers(cells: &Cells) -> bool {
    cells.len() >= 2 && cells[..2].iter().all(|cell| is_whole(cell))
}

fn cell(cells: &Cells, column: usize) -> &str {
    cells.get(column).map_or("", String::as_str)
}

/// Whether a word of the row at `place` is in another row, which makes it a vertex.
fn returns(sample: &[Cells], place: usize, column: usize) -> bool {
    let own = &sample[place];
    own.get(column)
        .is_some_and(|word| sample.iter().any(|other| other != own && other.contains(word)))
}

/// The first row below any titles that `ends` takes for a header.
fn first(
    sample: &[Cells],
    ends: &dyn Fn(usize) -> Option<[usize; 2]>,
) -> Option<(usize, [usize; 2])> {
    (0..sample.len().min(MOST_TITLE_LINES)).find_map(|place| {
        let is_edge = |above: usize| {
            sample[above].len() == sample[place].len()
                && (returns(sample, above, 0) || returns(sample, above, 1))
        };
        Some((place, ends(place)?)).filter(|_| !(0..place).any(is_edge))
    })
}

/// The header that has both of the user's headings.
pub(super) fn chosen(sample: &[Cells], headings: &[String; 2]) -> Option<Header> {
    let (place, columns) =
        sample.iter().enumerate().take(MOST_TITLE_LINES).find_map(|(place, cells)| {
            let column = |name: &str| {
                cells.iter().position(|cell| cell.to_lowercase() == name.to_lowercase())
            };
            Some((place, [column(&headings[0])?, column(&headings[1])?]))
        })?;
    Some(Header { place, columns, shift: 0, evidence: Evidence::Named })
}

pub(super) fn find(sample: &[Cells]) -> Option<Header> {
    let header = |evidence| move |(place, columns)| Header { place, columns, shift: 0, evidence };
    let is_new =
        |place: usize, columns: &[usize; 2]| !columns.iter().any(|&it| returns(sample, place, it));
    let named = |place: usize| headings::known_ends(&sample[place]).filter(|it| is_new(place, it));
    let twins = |place: usize| {
        let (columns, stem) = headings::twins(&sample[place])?;
        // `a1 a2` above `b1 b2` or `a2 a3` is an edge, and `V1 V2` above `v1 v2` is not.
        let initial = sample[place][columns[0]].chars().next();
        let is_kin = |it: &String| it.chars().next() == initial && headings::has_stem(it, &stem);
        let is_alike = |row: &Cells| {
            let are_twins = stem.len() < 3 && headings::twins(row).is_some_and(|it| it.1 != stem);
            *row != sample[place] && (are_twins || row.iter().any(is_kin))
        };
        (place + 1 < sample.len() && !sample.iter().any(is_alike)).then_some(columns)
    };
    (first(sample, &named).map(header(Evidence::Named)))
        .or_else(|| first(sample, &twins).map(header(Evidence::Twins)))
        .or_else(|| first(sample, &|place| of_a_frame(sample, place)).map(header(Evidence::Twins)))
        .or_else(|| {
            first(sample, &|place| is_unlike(sample, place).then_some([0, 1]))
                .map(header(Evidence::Unlike))
        })
        .or_else(|| {
            above_numbers(sample).map(|place| (place, [0, 1])).map(header(Evidence::Unlike))
        })
}

/// The columns of the ends, if the row is pandas' own `0,1` or `,0,1`.
fn of_a_frame(sample: &[Cells], place: usize) -> Option<[usize; 2]> {
    let (cells, below) = (&sample[place], &sample[place + 1..]);
    let start = usize::from(cells[0].is_empty());
    let is_counted =
        cells[start..].iter().zip(0..).all(|(cell, number)| cell.parse() == Ok(number));
    let is_over_names = !below.iter().any(|row| is_whole(&row[0]) || is_whole(cell(row, 1)));
    (is_counted && cells.len() >= start + 2 && !below.is_empty() && (start == 1 || is_over_names))
        .then_some([start, start + 1])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Number,
    Letter,
    /// It has digits among other characters.
    Code,
    Word,
}

pub(super) fn shape(cell: &str) -> Shape {
    match cell {
        _ if value(cell).is_some() => Shape::Number,
        _ if cell.chars().nth(1).is_none() => Shape::Letter,
        _ if cell.contains(|it: char| it.is_ascii_digit()) => Shape::Code,
        _ => Shape::Word,
    }
}

/// Whether a row has an empty corner, a word above numbers, or words above letters or codes.
fn is_unlike(sample: &[Cells], place: usize) -> bool {
    let cells = &sample[place];
    let below = sample[place + 1..].iter().filter(|row| *row != cells);
    let rows = below.clone().count();
    if cells.len() < 2
        || rows == 0
        || below.clone().any(|row| row.len() > cells.len() || row.len() < 2)
    {
        return false;
    }
    let is_numeric = |column| below.clone().all(|row| shape(cell(row, column)) == Shape::Number);
    let is_corner = cells.len() > 2 && cells[0].is_empty() && is_numeric(0);
    let is_new = (0..2)
        .all(|column| shape(&cells[column]) != Shape::Number && !returns(sample, place, column));
    let has_word_above_numbers =
        (0..cells.len()).any(|column| shape(&cells[column]) != Shape::Number && is_numeric(column));
    let are_words_above_others = (0..2).all(|column| {
        shape(&cells[column]) == Shape::Word
            && below.clone().all(|row| shape(&row[column]) != Shape::Word)
    });
    is_corner || (is_new && rows > 1 && (has_word_above_numbers || are_words_above_others))
}

/// The number of lines of words above edges that are all numbers.
pub(super) fn words_above_numbers(sample: &[Cells]) -> usize {
    let words = sample.iter().take_while(|cells| !has_numbers(cells)).count();
    let (head, edges) = sample.split_at(words);
    let could_be_edge = |cells: &Cells| cells.len() == 2 && cells.iter().any(|it| is_whole(it));
    let is_head = words <= MOST_TITLE_LINES
        && edges.len() > 1
        && edges.iter().all(has_numbers)
        && !head.iter().any(could_be_edge);
    if is_head { words } else { 0 }
}

fn above_numbers(sample: &[Cells]) -> Option<usize> {
    words_above_numbers(sample)
        .checked_sub(1)
        .filter(|&last| sample[last].len() == sample[last + 1].len())
}

/// Whether the first column counts the rows, from 0 or 1.
pub(super) fn counts_rows(rows: &[Cells]) -> bool {
    let counts_from =
        |first: usize| rows.iter().zip(first..).all(|(row, at)| row[0].parse() == Ok(at));
    rows.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Whether some value is in both columns, as vertices are.
fn overlap(rows: &[Cells], [one, other]: [usize; 2]) -> bool {
    rows.iter().any(|row| rows.iter().any(|another| cell(row, one) == cell(another, other)))
}

fn has_loop(rows: &[Cells], [one, other]: [usize; 2]) -> bool {
    rows.iter().any(|row| cell(row, one) == cell(row, other))
}

/// The columns of the ends where no heading names them: the first two, after any that number the rows.
pub(super) fn unnamed_columns(
    headings: Option<&Cells>,
    rows: &[Cells],
) -> Result<[usize; 2], String> {
    let is_index = |&column: &usize| {
        headings.is_some_and(|it| it.len() > column + 2 && headings::is_index(&it[column]))
            && rows.iter().all(|row| shape(cell(row, column)) == Shape::Number)
            && (counts_rows(rows) || headings.is_some_and(|it| it[column].is_empty()))
    };
    let indices = (0..).take_while(is_index).count();
    if indices > 0 || !counts_rows(rows) || rows.iter().any(|row| row.len() < 3) {
        return Ok([indices, indices + 1]);
    }
    let is_later_sound = overlap(rows, [1, 2]) && !has_loop(rows, [1, 2]);
    let is_first_sound = overlap(rows, [0, 1]) && !has_loop(rows, [0, 1]);
    let are_later_names = rows.iter().all(|row| !is_whole(&row[1]) && !is_whole(&row[2]));
    match headings {
        Some(_) if are_later_names || (is_later_sound && !is_first_sound) => Ok([1, 2]),
        _ if is_later_sound && (headings.is_some() || !is_first_sound) => {
            let [index, u, v] = [0, 1, 2].map(|column| quoted(&rows[0][column]));
            Err(format!(
                "the first column counts the rows, so the first edge may join {index} and {u}, or \
                 {u} and {v}; pass --columns 1,2 or --columns 2,3"
            ))
        }
        _ => Ok([0, 1]),
    }
}
