//! Finding a table's header, and the columns that hold the ends.

use super::headings;
use crate::formats::instances::graph::limits::MOST_TITLE_LINES;
use crate::formats::io::fields::{is_whole, value};
use crate::formats::io::table::header;
use crate::human::quoted;
use crate::message::{Message, Setting, Value};

/// The cells of one of the first rows, up to the last that holds anything.
pub(super) type Cells = Vec<String>;

#[derive(Clone, Copy)]
pub(super) struct Header {
    /// Its place in the sample.
    pub(super) place: usize,
    /// Those of the ends, if it names them.
    pub(super) columns: Option<[usize; 2]>,
}

pub(super) fn has_numbers(cells: &Cells) -> bool {
    cells.len() >= 2 && cells[..2].iter().all(|cell| is_whole(cell))
}

fn cell(cells: &Cells, column: usize) -> &str {
    cells.get(column).map_or("", String::as_str)
}

/// The header that has both of the user's headings.
pub(super) fn chosen(sample: &[Cells], headings: &[String; 2]) -> Option<Header> {
    sample.iter().enumerate().take(MOST_TITLE_LINES).find_map(|(place, cells)| {
        let column = |name| header::column(cells, name);
        Some(Header { place, columns: Some([column(&headings[0])?, column(&headings[1])?]) })
    })
}

/// The row that names the ends, or else the first full row if it `is_told` or cannot be an edge.
pub(super) fn find(sample: &[Cells], is_told: bool) -> Option<Header> {
    let is_new = |place: usize| {
        let mut others = sample.iter().filter(|&other| *other != sample[place]);
        !others.any(|other| sample[place].iter().take(2).any(|word| other.contains(word)))
    };
    let named = |place: usize| {
        let (cells, below) = (&sample[place], &sample[place + 1..]);
        let columns = headings::known_ends(cells).or_else(|| headings::twins(cells, below))?;
        let is_title = |above: usize| {
            sample[above].len() != cells.len()
                || is_new(above)
                || (place == 1 && has_numbers(&sample[0]) && headings::known_ends(cells).is_some())
        };
        (0..place).all(is_title).then_some(Header { place, columns: Some(columns) })
    };
    (0..sample.len().min(MOST_TITLE_LINES)).find_map(named).or_else(|| {
        let width = sample[sample.len() / 2..].iter().map(Vec::len).max()?.max(2);
        let is_full = |cells: &Cells| cells.len() == width || (is_told && cells.len() > width);
        let place = sample.iter().take(MOST_TITLE_LINES).position(is_full)?;
        let cells = &sample[place];
        let below = || sample[place + 1..].iter().filter(|&row| row != cells);
        let is_numeric = |column| below().all(|row| value(cell(row, column)).is_some());
        let is_word = |column: usize| value(&cells[column]).is_none();
        let has_word_above_numbers =
            is_word(0) && is_word(1) && (0..cells.len()).any(|it| is_word(it) && is_numeric(it));
        let is_frame = header::is_frame(cells)
            && !below().any(|row| is_whole(&row[0]) || is_whole(cell(row, 1)));
        let fits = below().next().is_some() && below().all(|row| row.len() <= cells.len());
        let is_unlike =
            cells[0].is_empty() || (is_new(place) && (has_word_above_numbers || is_frame));
        (is_told || (fits && is_unlike)).then_some(Header { place, columns: None })
    })
}

/// Whether the first column counts the rows, from 0 or 1.
pub(super) fn counts_rows(rows: &[Cells]) -> bool {
    rows.len() > 1 && header::count_up(rows.iter().map(|row| &row[0]))
}

/// The columns of the ends where no heading names them: the first two, after any that number the rows.
pub(super) fn unnamed_columns(headings: &[String], rows: &[Cells]) -> Result<[usize; 2], Message> {
    let Some(widest) = rows.iter().find(|row| row.len() > 2) else { return Ok([0, 1]) };
    let all = |column| rows.iter().map(move |row| cell(row, column));
    let is_within = |column, name| all(column).any(|it| it == name);
    let is_among = |one, other| all(one).all(|name| is_within(other, name));
    // Vertices are in both columns, and hardly ever twice in a row.
    let is_sound = |first: usize| {
        all(first + 1).any(|name| is_within(first, name))
            && all(first).zip(all(first + 1)).all(|(u, v)| u != v)
    };
    let is_weight = |cell: &str| !is_whole(cell) && value(cell).is_some();
    let first = match headings.first() {
        Some(corner) if corner.is_empty() => 1,
        _ if !counts_rows(rows) || all(2).any(is_weight) => 0,
        Some(_) if !is_sound(0) && (is_sound(1) || !all(1).chain(all(2)).any(is_whole)) => 1,
        Some(_) if is_sound(0) && !is_sound(1) => 0,
        None if !is_sound(1) || (is_sound(0) && !(is_among(1, 2) && is_among(2, 1))) => 0,
        _ => {
            let subject = "the first column counts the rows, so an edge";
            return Err(first_or_last_two(subject, [0, 1, 2].map(|column| &*widest[column])));
        }
    };
    let is_name = |cell: &str| !cell.is_empty() && value(cell).is_none();
    let are_ends = all(first).any(|name| is_within(first + 1, name))
        && !all(first).chain(all(first + 1)).any(is_weight);
    let has_vertices = |column| {
        all(column).any(|it| is_name(it) && (is_within(first, it) || is_within(first + 1, it)))
    };
    let Some(third) = (first + 2..headings.len()).find(|&it| !are_ends || has_vertices(it)) else {
        return Ok([first, first + 1]);
    };
    let [u, v, w] = [first, first + 1, third].map(|column| quoted(&headings[column]));
    let cause = format!("an edge's ends may be any two of {u}, {v} and {w}; name them");
    Err(Message::new(cause).see(Setting::COLUMNS))
}

/// What a message says of a row whose first cell may be no end, after what `subject` says.
pub(super) fn first_or_last_two(subject: &str, cells: [&str; 3]) -> Message {
    let [first, u, v] = cells.map(quoted);
    let columns = |first| Setting::COLUMNS.to(Value::Pair(first, first + 1));
    let cause = format!("{subject} may join {first} and {u}, or {u} and {v}");
    Message::new(cause).see(columns(1)).see(columns(2))
}
