//! Exact cover as a matrix of 0s and 1s, with a row for each option and a column for each item.

use crate::formats::io::table::header::count_up;
use crate::formats::io::table::{Row, Rows, Separator, Tally};
use crate::formats::io::{ReadError, Text};
use crate::human::{counted, quoted};
use crate::problems::ExactCover;

const MOST_CELLS: usize = 20_000_000;
const MOST_ROWS: usize = 1_000_000;
const LONGEST_ROW: usize = 2 << 20;
/// The shape is judged by so many rows within so many bytes.
const SAMPLE_ROWS: usize = 30;
const SAMPLE_BYTES: usize = 2 * LONGEST_ROW;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// With [`Separator::Nothing`] a character is a cell.
    Table(Separator),
    /// A list of lists, as Python, NumPy and JSON print it.
    Brackets,
}

const RUN_TOGETHER: Spacing = Spacing::Table(Separator::Nothing);

pub(super) struct Shape {
    spacing: Spacing,
    /// Titles and the header, and then the first rows of the matrix.
    above: Vec<Row>,
    sample: Vec<Row>,
}

fn bit(cell: &str) -> Option<bool> {
    let is = |word: &str| cell.eq_ignore_ascii_case(word);
    match cell {
        "0" | "." | "" => Some(false),
        "1" | "x" | "X" => Some(true),
        _ if is("true") || is("false") => Some(is("true")),
        _ if !cell.contains(['.', 'e', 'E']) => None,
        _ => cell.parse().ok().filter(|value| [0.0, 1.0].contains(value)).map(|v: f64| v == 1.0),
    }
}

/// Whether it is 0s and 1s, perhaps after a label.
fn is_data(Row { cells, .. }: &Row) -> bool {
    cells.iter().skip(1).all(|cell| bit(cell).is_some())
        && (cells.width() > 1 || cells.len() > 1 && bit(cells.get(0)).is_some())
}

/// `#3,0,1` is a row with a label.
fn is_comment(row: &Row) -> bool {
    let rest = row.cells.get(0).strip_prefix('#');
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' ') || !is_data(row))
}

/// The rows that are neither empty nor comments.
fn rows(text: &Text, spacing: Spacing) -> impl Iterator<Item = Result<Row, ReadError>> {
    let row = |line, cells| Row { line, cells, text: String::new() };
    let rows: Box<dyn Iterator<Item = _>> = match spacing {
        RUN_TOGETHER => {
            Box::new(text.filled_lines().map(move |line| {
                Ok(row(line.number, line.text.split_inclusive(|_| true).collect()))
            }))
        }
        Spacing::Table(separator) => Box::new(Rows::of(text, separator).strict().map(Row::clone)),
        Spacing::Brackets => Box::new(text.content().split(']').scan(1, move |line, list| {
            *line += list.matches('\n').count();
            let cells = list.split(|mark: char| mark.is_whitespace() || matches!(mark, '[' | ','));
            Some(Ok(row(*line, cells.filter(|cell| !cell.is_empty()).collect())))
        })),
    };
    rows.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.width() == 0 || is_comment(row)))
}

impl Shape {
    /// The shape of a text whose first rows are mostly 0s and 1s.
    pub(super) fn of(text: &Text) -> Option<Self> {
        let content = text.content();
        let start = Text::new(text.name(), &content[..content.floor_char_boundary(SAMPLE_BYTES)]);
        let brackets = content.trim_start().starts_with('[').then_some(Spacing::Brackets);
        let lines = start.content().lines().filter(|line| !line.starts_with("# "));
        let ends_in_bit = |row: &str, mark: char| {
            row.rsplit(mark).next().is_some_and(|cell| bit(cell.trim().trim_matches('"')).is_some())
        };
        let marked = Tally::of(lines.take(10 * SAMPLE_ROWS), b"\t;,", &ends_in_bit).separator;
        let tables = [marked, Separator::Spaces, Separator::Nothing].map(Spacing::Table);
        brackets.into_iter().chain(tables).find_map(|spacing| {
            let mut above: Vec<Row> = rows(&start, spacing).take(SAMPLE_ROWS).flatten().collect();
            // An empty corner before 0, 1 is a header.
            let is_first = |row: &Row| {
                is_data(row)
                    && !(row.cells.get(0).is_empty()
                        && row.cells.len() > 2
                        && count_up(row.cells.iter().skip(1)))
            };
            let sample = above.split_off(above.iter().position(is_first)?);
            let data = sample.iter().filter(|row| is_data(row)).count();
            // Characters that run together have no label before them.
            let is_whole =
                spacing != RUN_TOGETHER || sample.iter().all(|row| bit(row.cells.get(0)).is_some());
            // Without 0s or empty cells, `a x` and `b 1` are options in Knuth's format.
            let has_gaps =
                sample.iter().any(|row| row.cells.iter().any(|cell| bit(cell) == Some(false)));
            let is_plausible = has_gaps || sample.iter().all(|row| row.cells.get(0) == "1");
            (2 * data > sample.len() && above.len() <= data + 2 && is_whole && is_plausible)
                .then_some(Self { spacing, above, sample })
        })
    }

    /// Whether it has neither a header nor labels.
    pub(super) fn is_bare(&self) -> bool {
        self.above.is_empty() && !self.has_labels()
    }

    /// Tells of a first column that only its cells show to be names.
    pub(super) fn doubt(&self) -> Option<&'static str> {
        (self.above.is_empty() && self.has_labels())
            .then_some("the first column is read as the names of the options")
    }

    /// Whether its rows could as well be the names of items.
    pub(super) fn is_spaced(&self) -> bool {
        matches!(
            self.spacing,
            Spacing::Table(Separator::Spaces | Separator::Mark(b'\t')) | RUN_TOGETHER
        )
    }

    /// Whether the first column names the options.
    fn has_labels(&self) -> bool {
        let labels = self.sample.iter().map(|row| row.cells.get(0));
        self.above.last().is_some_and(|header| header.cells.get(0).is_empty())
            || labels.clone().all(|label| bit(label).is_none())
            || (count_up(labels.clone()) && labels.clone().any(|label| bit(label).is_none()))
    }

    /// The names of the `items`, from a header or else from 1.
    fn names(&self, text: &Text, items: usize, rows: usize) -> Result<Vec<String>, ReadError> {
        let mut names = None;
        for row in &self.above {
            let corner = usize::from(row.cells.width() == items + 1 && self.has_labels());
            let cells = row.cells.iter().take(row.cells.width()).skip(corner);
            let is_size = cells.clone().map(str::parse).eq([rows, items].map(Ok));
            let is_name = |cell: &str| !["", "0", "1"].contains(&cell);
            let is_title = row.cells.get(0).contains(char::is_alphabetic)
                && (row.cells.width() == 1 || self.spacing == RUN_TOGETHER);
            if is_size || is_title {
                continue;
            }
            if row.cells.width() != items + corner
                || !(cells.clone().all(is_name) || count_up(cells.clone()))
            {
                let cause = format!(
                    "this line is neither 0s and 1s nor the names of {}",
                    counted(items, "item")
                );
                return Err(text.error(cause).at(row.line));
            }
            names = Some(cells.map(str::to_owned).collect());
        }
        Ok(names.unwrap_or_else(|| (1..=items).map(|item| item.to_string()).collect()))
    }

    /// The problem, and the lines of the rows without a 1.
    pub(super) fn read(&self, text: &Text) -> Result<(ExactCover, Vec<usize>), ReadError> {
        let labels = usize::from(self.has_labels());
        let is_zero = |cell: &str| !cell.is_empty() && bit(cell) == Some(false);
        // A spreadsheet may leave out its 0s, and may end its rows with cells that are not in use.
        let has_zeros = self.sample.iter().any(|row| row.cells.iter().skip(labels).any(is_zero));
        let width = match self.above.last() {
            _ if has_zeros => self.sample[0].cells.width(),
            Some(header) if header.cells.width() > 1 => self
                .sample
                .iter()
                .map(|row| row.cells.width())
                .fold(header.cells.width(), usize::max),
            _ => self.sample[0].cells.len(),
        };
        let body = || rows(text, self.spacing).skip(self.above.len());
        let ends = if self.spacing == Spacing::Brackets { ']' } else { '\n' };
        let lists = || text.content().split(ends).filter(|row| row.len() >= width);
        if lists().any(|row| row.len() > LONGEST_ROW) {
            return Err(text.error("the limit is 2 MiB for a row of a matrix"));
        }
        if lists().nth(self.above.len() + (MOST_CELLS / width).min(MOST_ROWS)).is_some() {
            return Err(text.error("the limit is 20 million cells and a million rows in a matrix"));
        }
        let height = if self.above.is_empty() { 0 } else { body().count() };
        let names = self.names(text, width - labels, height)?;
        let mut problem =
            ExactCover::new(names.clone()).map_err(|cause| text.error(cause.to_string()))?;
        let (mut idle, mut option) = (Vec::new(), Vec::new());
        for row in body() {
            let row = row?;
            let error = |cause: String| text.error(cause).at(row.line);
            if row.cells.width() > width || (has_zeros && row.cells.len() < width) {
                let found = counted(row.cells.width(), "cell");
                return Err(error(format!("this row has {found}, and the first has {width}")));
            }
            for (cell, name) in row.cells.iter().skip(labels).zip(&names) {
                let bit = bit(cell).filter(|_| !(has_zeros && cell.is_empty()));
                if bit.ok_or_else(|| error(format!("{} is not 0 or 1", quoted(cell))))? {
                    option.push((name.as_str(), None));
                }
            }
            idle.extend(option.is_empty().then_some(row.line));
            problem.add(option.drain(..)).map_err(|flaw| error(flaw.to_string()))?;
        }
        Ok((problem, idle))
    }
}
