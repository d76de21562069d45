//! The headings and the row numbers that tables of any kind have.

use crate::message::{Message, Setting};

/// Points to the setting that says whether a first row is a header.
pub(crate) fn doubt(cause: String) -> Message {
    Message::from(cause).see(Setting::HEADER.switched(true)).see(Setting::HEADER.switched(false))
}

/// Whether there are cells, and they are `first`, `first + 1` and so on.
fn count_from(first: usize, cells: impl IntoIterator<Item: AsRef<str>>) -> bool {
    let mut cells = cells.into_iter().zip(first..).peekable();
    cells.peek().is_some()
        && cells.all(|(cell, at)| cell.as_ref() == itoa::Buffer::new().format(at))
}

/// Whether the cells count up from 0 or 1, as the numbers of rows and of columns do.
pub(crate) fn count_up(cells: impl IntoIterator<Item: AsRef<str>> + Clone) -> bool {
    count_from(0, cells.clone()) || count_from(1, cells)
}

/// Whether a row is `0,1,…`, as pandas heads the columns that have no names. It may be data too.
pub(crate) fn is_frame(row: impl IntoIterator<Item: AsRef<str>>) -> bool {
    count_from(0, row)
}

/// The same after the empty corner above pandas' index, which no row of data has.
pub(crate) fn is_indexed_frame<'a>(mut row: impl Iterator<Item = &'a str>) -> bool {
    row.next() == Some("") && is_frame(row)
}

/// Whether a heading is `name`, whatever the case and the spaces.
pub(crate) fn is_called(heading: &str, name: &str) -> bool {
    let plain =
        |text| str::chars(text).filter(|it| !it.is_whitespace()).flat_map(char::to_lowercase);
    !heading.is_empty() && plain(heading).eq(plain(name))
}

/// The first column that is called `name`.
pub(crate) fn column(headings: impl IntoIterator<Item: AsRef<str>>, name: &str) -> Option<usize> {
    headings.into_iter().position(|heading| is_called(heading.as_ref(), name))
}
