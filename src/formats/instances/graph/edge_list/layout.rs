//! Where the edges are in a table: below which titles and header, and in which columns.

use super::header::{Cells, Header, has_numbers};
use super::{header, headings};
use crate::formats::instances::graph::arrows::Link;
use crate::formats::instances::graph::limits::{MOST_TITLE_LINES, SAMPLE};
use crate::formats::instances::graph::{Format, Hints};
use crate::formats::io::fields::{is_plain_remark, is_remark, is_whole, value};
use crate::formats::io::table::{Row, Rows, Separator};
use crate::formats::io::{Line, ReadError, Text};
use crate::human::{counted, quoted};
use crate::message::{Message, Setting, Value};

const MOST_COLUMNS: usize = 1000;

pub(super) struct Layout<'a> {
    pub(super) text: &'a Text,
    pub(super) separator: Separator,
    /// The header's row, and its headings above their columns.
    pub(super) header: Option<(Row, Cells)>,
    /// Whether it says which columns hold the ends.
    pub(super) names_ends: bool,
    pub(super) titles: Vec<Line<'a>>,
    /// A line above the edges that may hold the number of vertices, and of edges.
    pub(super) sizes: Option<Line<'a>>,
    /// The number of the first line of edges.
    pub(super) start: usize,
    pub(super) columns: [usize; 2],
    /// The column that says which edges are arcs.
    pub(super) kinds: Option<usize>,
    /// Whether that column has been seen to, so that any other word in it is a slip.
    pub(super) has_kinds: bool,
    /// The most cells that a row may have.
    pub(super) width: usize,
    pub(super) is_numeric: bool,
    /// The first line that has more than an edge's ends.
    pub(super) surplus: Option<usize>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(text: &'a Text, hints: &Hints) -> Result<Self, ReadError> {
        let content = text
            .lines()
            .filter(|line| !line.text.trim().is_empty() && !is_plain_remark(line.text.trim()));
        let separator = Separator::of(content.take(SAMPLE).map(|line| line.text));
        let (rows, sample) = sample(text, separator)?;
        let line = |place: usize| {
            text.lines().find(|line| line.number == rows[place].line).expect("a row has a line")
        };
        let numbered = hints.columns.as_ref().and_then(|columns| {
            let [u, v] = columns.each_ref().map(|it| it.parse::<usize>().ok()?.checked_sub(1));
            Some([u?, v?])
        });
        let header = match hints.columns.as_ref().filter(|_| numbered.is_none()) {
            Some(names) => Some(header::chosen(&sample, names).ok_or_else(|| {
                text.error(format!(
                    "no header has both {} and {}",
                    quoted(&names[0]),
                    quoted(&names[1])
                ))
            })?),
            None if hints.header == Some(false) || hints.format == Some(Format::Contest) => None,
            None => header::find(&sample, hints.header.is_some()),
        };
        let above = header.map_or_else(|| titles(&sample, hints), |header| header.place + 1);
        let mut layout = Self {
            text,
            separator,
            header: None,
            names_ends: header.is_some_and(|it| it.columns.is_some()),
            titles: Vec::new(),
            sizes: None,
            start: rows[..above].last().map_or(0, |row| row.line + 1),
            columns: [0, 1],
            kinds: None,
            has_kinds: false,
            width: 2,
            is_numeric: false,
            surplus: None,
        };
        for place in 0..header.map_or(above, |header| header.place) {
            if header.is_none()
                && sample[place].len() <= 2
                && sample[place].iter().all(|cell| is_whole(cell))
            {
                layout.sizes.get_or_insert(line(place));
            } else if !is_remark(&rows[place].text) && !rows[place].text.starts_with("sep=") {
                layout.titles.push(line(place));
            }
        }
        let is_data = |&place: &usize| {
            !is_remark(&rows[place].text)
                && header.is_none_or(|it| sample[it.place] != sample[place])
        };
        let places: Vec<usize> = (above..sample.len()).filter(is_data).collect();
        let data: Vec<Cells> = places.iter().map(|&place| sample[place].clone()).collect();
        layout.is_numeric = !data.is_empty() && data.iter().all(has_numbers);
        let mut used = 2;
        if let Some(Header { place, columns }) = header {
            let shift = usize::from(has_row_names(&sample[place], &rows[place + 1..], &data));
            let headings = [vec![String::new(); shift], sample[place].clone()].concat();
            if let Some(heading) = headings
                .iter()
                .find(|it| headings::is_separation(it))
                .filter(|_| hints.columns.is_none())
            {
                return Err(line(place).error(format!(
                    "the column {} makes this colouring with distances, which is another problem; \
                     to read the edges alone, name their ends",
                    quoted(heading)
                )).see(Setting::COLUMNS));
            }
            layout.kinds = headings.iter().position(|it| headings::is_type(it));
            let is_told = |at: usize| {
                data.iter().any(|row| {
                    row.get(at).is_some_and(|it| headings::is_arc(&headings[at], it).is_some())
                })
            };
            layout.has_kinds = layout.kinds.is_some_and(is_told);
            used += usize::from(layout.has_kinds) + usize::from(headings[0].is_empty());
            layout.columns = columns.unwrap_or([0, 1]).map(|column| column + shift);
            layout.width = headings.len().max(rows[place].cells.len().min(headings.len() + 1));
            layout.header = Some((rows[place].clone(), headings));
        }
        if let Some(columns) = numbered {
            layout.columns = columns;
        } else if !layout.names_ends && (header.is_some() || hints.format.is_none()) {
            let headings = layout.header.as_ref().map_or(&[][..], |(_, headings)| headings);
            layout.columns =
                header::unnamed_columns(headings, &data).map_err(|cause| text.error(cause))?;
        }
        if let Some(&place) = places.iter().find(|&&place| sample[place].len() > used) {
            if header.is_none() {
                let is_chosen = hints.columns.is_some()
                    || matches!(hints.format, Some(Format::Edges | Format::Contest));
                layout.width = admit_further_columns(&sample[place], is_chosen)
                    .map_err(|cause| line(place).error(cause))?;
            }
            layout.surplus = Some(rows[place].line);
        }
        Ok(layout)
    }

    /// The number of a row's cells before any remark or attributes, and any link after the first.
    #[inline]
    pub(super) fn measure(&self, row: &Row) -> (usize, Option<Link>) {
        let width = row.cells.width();
        // Under a header nothing is a link, unless the row has no room for it otherwise.
        if width <= 2 || (self.header.is_some() && width <= self.width) {
            return (width, None);
        }
        measure(row, self.separator)
    }
}

fn measure(row: &Row, separator: Separator) -> (usize, Option<Link>) {
    let is_aside = |cell: &str| {
        cell.starts_with('{') || (separator == Separator::Spaces && cell.starts_with('#'))
    };
    let aside = (2..row.cells.len()).find(|&column| is_aside(row.cells.get(column)));
    let width = aside.unwrap_or_else(|| row.cells.width());
    let link = Link::of(row.cells.get(1)).filter(|_| width > 2);
    (width - usize::from(link.is_some()), link)
}

/// The first rows that hold anything, and their cells without links and asides.
fn sample(text: &Text, separator: Separator) -> Result<(Vec<Row>, Vec<Cells>), ReadError> {
    let (mut reader, mut row) = (Rows::of(text, separator), Row::default());
    let (mut rows, mut sample) = (Vec::new(), Vec::<Cells>::new());
    while rows.len() < SAMPLE && reader.read(&mut row)? {
        // A spreadsheet may head the rows' numbers with the sign of a remark.
        let is_header = rows.is_empty()
            && row.cells.get(0) == "#"
            && row.cells.width() > 2
            && separator != Separator::Spaces;
        let is_headed = sample
            .iter()
            .take(MOST_TITLE_LINES)
            .any(|it| it.len() == row.cells.width() && headings::known_ends(it).is_some());
        let (width, link) =
            if is_headed { (row.cells.width(), None) } else { measure(&row, separator) };
        if width > 0 && (is_header || !is_plain_remark(&row.text)) {
            let cells =
                row.cells.iter().enumerate().filter(|&(column, _)| column != 1 || link.is_none());
            sample.push(
                cells.take(width.min(MOST_COLUMNS)).map(|(_, cell)| cell.to_owned()).collect(),
            );
            rows.push(row.clone());
        }
    }
    Ok((rows, sample))
}

/// Whether the rows begin with a number that has no heading, as R writes them, in quotes as a rule.
fn has_row_names(headings: &Cells, rows: &[Row], below: &[Cells]) -> bool {
    let is_wider = below.iter().all(|row| row.len() == headings.len() + 1 && is_whole(&row[0]));
    let is_named = || below.iter().all(|row| !row[1..].iter().take(2).any(|it| is_whole(it)));
    let is_quoted = rows.iter().all(|row| row.text.starts_with('"'));
    !below.is_empty()
        && is_wider
        && (is_quoted || is_named() || (headings[0] == "V1" && header::counts_rows(below)))
}

/// The number of rows above the edges, where none is a header: those that are not of their shape.
fn titles(sample: &[Cells], hints: &Hints) -> usize {
    let is_numeric = sample.iter().rev().take_while(|cells| has_numbers(cells)).count() > 1;
    let width = sample.last().map_or(0, Vec::len);
    let is_title = |cells: &&Cells| {
        cells.len() == 1
            || (is_numeric && cells.len() > width && !cells.iter().take(2).any(|it| is_whole(it)))
    };
    let above = sample.iter().take(MOST_TITLE_LINES).take_while(is_title).count();
    let is_named = |row: &Cells| !row.iter().take(2).any(|cell| is_whole(cell));
    match &sample[above..] {
        [] => 0,
        [sizes, edges @ ..] if has_numbers(sizes) && sizes.len() == 2 && hints.header.is_none() => {
            let size = sizes[1].parse().unwrap_or(0);
            let fits = size == edges.len() || (size > edges.len() && sample.len() == SAMPLE);
            // Sizes are one cell short above weights, and the only numbers above names.
            let is_short = edges.first().is_some_and(|edge| edge.len() == 3);
            above + usize::from(is_short || (size > 1 && fits && edges.iter().all(is_named)))
        }
        _ => above,
    }
}

/// Without a header, a third cell must be a weight, or the row could mean several things.
fn admit_further_columns(cells: &Cells, is_chosen: bool) -> Result<usize, Message> {
    if is_chosen || (cells.len() == 3 && value(&cells[2]).is_some()) {
        return Ok(cells.len());
    }
    let cause = format!(
        "it has {}, and an edge has two; quote names that hold separators, name the columns of the \
         ends, or say that it is an adjacency list",
        counted(cells.len(), "field")
    );
    let ends = Setting::COLUMNS.to(Value::Pair(1, 2));
    Err(Message::new(cause).see(ends).see(Setting::INPUT_FORMAT.word("adjlist")))
}
