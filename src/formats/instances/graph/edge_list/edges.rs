//! The rows of a table, as edges.

use super::headings;
use super::layout::Layout;
use crate::formats::instances::graph::arrows::Link;
use crate::formats::io::ReadError;
use crate::formats::io::fields::{is_plain_remark, is_remark};
use crate::formats::io::table::{Row, Rows, Separator};
use crate::human::{counted, quoted};
use crate::message::Setting;

pub(super) struct Edge<'a> {
    pub(super) line: usize,
    pub(super) ends: [&'a str; 2],
    pub(super) link: Link,
    /// It begins as a remark does and has no header above it, so it is an edge only if its names are vertices.
    pub(super) may_be_remark: bool,
}

pub(super) struct Edges<'a> {
    layout: &'a Layout<'a>,
    rows: Rows<'a>,
    row: Row,
    /// A warning of the first remark under a header, where there should be none.
    pub(super) skipped: Option<ReadError>,
}

impl<'a> Edges<'a> {
    pub(super) fn of(layout: &'a Layout<'a>) -> Self {
        Self {
            layout,
            rows: Rows::of(layout.text, layout.separator),
            row: Row::default(),
            skipped: None,
        }
    }

    pub(super) fn read(&mut self) -> Result<Option<Edge<'_>>, ReadError> {
        let layout = self.layout;
        let header = layout.header.as_ref();
        while self.rows.read(&mut self.row)? {
            let row = &self.row;
            let (width, link) = layout.measure(row);
            // Files joined end to end repeat their header.
            if row.line < layout.start
                || width == 0
                || header.is_some_and(|it| it.0.text == row.text)
            {
                continue;
            }
            let columns =
                layout.columns.map(|column| column + usize::from(column > 0 && link.is_some()));
            let has_ends = columns.iter().all(|&column| !row.cells.get(column).is_empty());
            let fits = width == layout.width || (width < layout.width && header.is_some());
            let error = |cause: String| layout.text.error(cause).at(row.line);
            let mut may_be_remark = false;
            if is_remark(&row.text) {
                // `#rust,#go` is an edge, and `#exported on Monday` is not.
                let is_sign = is_plain_remark(&row.text) && layout.separator == Separator::Spaces;
                if !(has_ends && fits) || is_sign || (header.is_none() && layout.is_numeric) {
                    if header.is_some() && !is_sign && self.skipped.is_none() {
                        self.skipped =
                            Some(error(format!("{} is skipped as a remark", quoted(&row.text))));
                    }
                    continue;
                }
                may_be_remark = header.is_none() && is_plain_remark(&row.text);
            } else if !has_ends {
                return Err(error("an edge needs two vertices".to_owned()));
            } else if !fits {
                let (found, usual) = (counted(width, "field"), layout.width);
                return Err(error(format!("it has {found}, where other lines have {usual}")));
            } else if header.is_none() && row.text.as_bytes().contains(&b':') && is_headed(row) {
                let refusal = error("it looks like an adjacency list; say if it is one".to_owned());
                return Err(refusal.see(Setting::INPUT_FORMAT.word("adjlist")));
            }
            let kind = layout
                .kinds
                .zip(header)
                .and_then(|(at, it)| headings::is_arc(&it.1[at], row.cells.get(at)));
            let typed = layout
                .kinds
                .filter(|_| layout.has_kinds && kind.is_none())
                .map_or("", |at| row.cells.get(at));
            if !typed.is_empty() {
                return Err(error(format!(
                    "the type {} is neither Directed nor Undirected",
                    quoted(typed)
                )));
            }
            let link = link.unwrap_or(if kind == Some(true) { Link::Forward } else { Link::Plain });
            let ends = columns.map(|column| self.row.cells.get(column));
            return Ok(Some(Edge { line: self.row.line, ends, link, may_be_remark }));
        }
        Ok(None)
    }
}

/// Whether a row begins `vertex: neighbour`, and its next cell is not such a name too.
fn is_headed(row: &Row) -> bool {
    let first = row.cells.get(0);
    (first.ends_with(':') && row.text.contains(": "))
        || (first.contains(": ")
            && !row.text.starts_with('"')
            && row.text.contains(", ")
            && !row.cells.get(1).contains(':'))
}
