//! Exact cover as a matrix of 0s and 1s, with a row for each option and a column for each item.

use csv::{ReaderBuilder, StringRecord};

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
    Delimiter(u8),
    Spaces,
    /// A character is a cell.
    None,
    /// A list of lists, as Python, NumPy and JSON print it.
    Brackets,
}

struct Row {
    line: usize,
    cells: StringRecord,
}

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

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, …
fn count_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    (0..2).any(|first| cells.clone().zip(first..).all(|(cell, place)| cell.parse() == Ok(place)))
}

impl Row {
    fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(str::trim)
    }

    /// How many cells it has, up to the last that is filled.
    fn filled(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
    }

    fn first(&self) -> &str {
        self.cells[0].trim()
    }

    /// `#3,0,1` is a row with a label.
    fn is_comment(&self) -> bool {
        let rest = self.first().strip_prefix('#');
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' ') || !self.is_data())
    }

    /// Whether it is 0s and 1s, perhaps after a label.
    fn is_data(&self) -> bool {
        self.all().skip(1).all(|cell| bit(cell).is_some())
            && (self.filled() > 1 || self.cells.len() > 1 && bit(self.first()).is_some())
    }
}

/// The rows that are neither empty nor comments.
fn rows(text: &Text, spacing: Spacing) -> Box<dyn Iterator<Item = Row> + '_> {
    let lines = text.filled_lines();
    let rows: Box<dyn Iterator<Item = Row>> = match spacing {
        Spacing::Delimiter(delimiter) => {
            let (mut reader, content) = (ReaderBuilder::new(), text.content().as_bytes());
            reader.delimiter(delimiter).has_headers(false).flexible(true);
            // Valid UTF-8 in memory, with rows of any length, leaves the reader nothing to fail on.
            Box::new(reader.from_reader(content).into_records().flatten().map(|cells| Row {
                line: cells.position().map_or(1, |position| {
                    let rest = &content[position.byte() as usize..];
                    position.line() as usize + rest.iter().take_while(|&&b| b == b'\n').count()
                }),
                cells,
            }))
        }
        Spacing::Spaces => {
            Box::new(lines.map(|line| Row {
                line: line.number,
                cells: line.text.split_whitespace().collect(),
            }))
        }
        Spacing::None => Box::new(lines.map(|line| Row {
            line: line.number,
            cells: line.text.split_inclusive(|_| true).collect(),
        })),
        Spacing::Brackets => Box::new(text.content().split(']').scan(1, |line, list| {
            *line += list.matches('\n').count();
            let cells = list.split(|mark: char| mark.is_whitespace() || matches!(mark, '[' | ','));
            Some(Row { line: *line, cells: cells.filter(|cell| !cell.is_empty()).collect() })
        })),
    };
    Box::new(rows.filter(|row| row.filled() > 0 && !row.is_comment()))
}

impl Shape {
    /// The shape of a text whose first rows are mostly 0s and 1s.
    pub(super) fn of(text: &Text) -> Option<Self> {
        let content = text.content();
        let end = (0..=SAMPLE_BYTES.min(content.len()))
            .rev()
            .find(|&end| content.is_char_boundary(end))?;
        let start = Text::new(text.name(), &content[..end]);
        let brackets = content.trim_start().starts_with('[').then_some(Spacing::Brackets);
        let delimiters = b",;\t".map(Spacing::Delimiter);
        let mut spacings =
            brackets.into_iter().chain(delimiters).chain([Spacing::Spaces, Spacing::None]);
        spacings.find_map(|spacing| {
            let mut above: Vec<Row> = rows(&start, spacing).take(SAMPLE_ROWS).collect();
            // An empty corner before 0, 1 is a header.
            let is_first = |row: &Row| {
                row.is_data()
                    && !(row.first().is_empty()
                        && row.cells.len() > 2
                        && count_up(row.all().skip(1)))
            };
            let sample = above.split_off(above.iter().position(is_first)?);
            let data = sample.iter().filter(|row| row.is_data()).count();
            // Characters that run together have no label before them.
            let is_whole =
                spacing != Spacing::None || sample.iter().all(|row| bit(row.first()).is_some());
            // Without 0s or empty cells, `a x` and `b 1` are options in Knuth's format.
            let has_gaps = sample.iter().any(|row| row.all().any(|cell| bit(cell) == Some(false)));
            let is_plausible = has_gaps || sample.iter().all(|row| row.first() == "1");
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
        matches!(self.spacing, Spacing::Spaces | Spacing::Delimiter(b'\t'))
            || self.spacing == Spacing::None
    }

    /// Whether the first column names the options.
    fn has_labels(&self) -> bool {
        let labels = self.sample.iter().map(Row::first);
        self.above.last().is_some_and(|header| header.first().is_empty())
            || labels.clone().all(|label| bit(label).is_none())
            || (count_up(labels.clone()) && labels.clone().any(|label| bit(label).is_none()))
    }

    /// The names of the `items`, from a header or else from 1.
    fn names(&self, text: &Text, items: usize, rows: usize) -> Result<Vec<String>, ReadError> {
        let mut names = None;
        for row in &self.above {
            let corner = usize::from(row.filled() == items + 1 && self.has_labels());
            let cells = row.all().take(row.filled()).skip(corner);
            let is_size = cells.clone().map(str::parse).eq([rows, items].map(Ok));
            let is_name = |cell: &str| !["", "0", "1"].contains(&cell);
            let is_title = row.first().contains(char::is_alphabetic)
                && (row.filled() == 1 || self.spacing == Spacing::None);
            if is_size || is_title {
                continue;
            }
            if row.filled() != items + corner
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
        let has_zeros = self.sample.iter().any(|row| row.all().skip(labels).any(is_zero));
        let width = match self.above.last() {
            _ if has_zeros => self.sample[0].filled(),
            Some(header) if header.filled() > 1 => {
                self.sample.iter().map(Row::filled).fold(header.filled(), usize::max)
            }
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
        let mut problem = ExactCover::new(names.clone()).map_err(|cause| text.error(cause))?;
        let (mut idle, mut option) = (Vec::new(), Vec::new());
        for row in body() {
            let error = |cause: String| text.error(cause).at(row.line);
            if row.filled() > width || (has_zeros && row.cells.len() < width) {
                let found = counted(row.filled(), "cell");
                return Err(error(format!("this row has {found}, and the first has {width}")));
            }
            for (cell, name) in row.all().skip(labels).zip(&names) {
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
