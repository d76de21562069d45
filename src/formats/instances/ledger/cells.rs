//! A ledger's text as rows of cells.

use csv::StringRecord;

use super::amount::{has_cents, is_amount, is_padding};
use crate::formats::io::ReadError;
use crate::formats::io::table::{Row, Rows, Separator};

const LONGEST_ROW: u64 = 1 << 20;
/// A row has fewer cells than this.
pub(super) const MOST_CELLS: usize = 1 << 15;

/// A row as it is kept, with its cells trimmed.
#[derive(Clone, Debug)]
pub(super) struct Record {
    /// Where it begins.
    pub(super) line: usize,
    pub(super) cells: StringRecord,
}

impl Record {
    fn new<'a>(line: usize, text: &str, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut trimmed = StringRecord::with_capacity(text.len(), cells.size_hint().0);
        cells.take(MOST_CELLS).for_each(|cell| trimmed.push_field(cell.trim_matches(is_padding)));
        Self { line, cells: trimmed }
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub(super) fn has_amount(&self) -> bool {
        self.filled().any(is_amount)
    }

    /// Whether it is empty, a ruled line or a comment.
    fn is_decoration(&self) -> bool {
        let is_rule =
            |cell: &str| cell.len() >= 3 && cell.bytes().all(|byte| b"-=_:+ ".contains(&byte));
        let is_comment = |cell: &str| {
            cell.strip_prefix("# ").is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        self.filled().all(is_rule) || (is_comment(self.cell(0)) && self.filled().count() == 1)
    }
}

/// The rows of `content` that hold anything. Spaces part cells as [`spaced_cells`] has it, since
/// names and amounts hold spaces too.
pub(super) fn records<'a>(
    file: &'a str,
    content: &'a str,
    separator: Separator,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let is_spaced = separator == Separator::Spaces;
    let record = move |row: &Row| {
        let record = Record::new(row.line, &row.text, row.cells.iter());
        (!record.is_decoration()).then(|| match is_spaced {
            true => Record::new(row.line, &row.text, spaced_cells(record.cell(0)).into_iter()),
            false => record,
        })
    };
    let rows = Rows::new(file, content, if is_spaced { Separator::Nothing } else { separator });
    rows.strict().up_to(LONGEST_ROW).map(record).filter_map(Result::transpose)
}

/// Aligned columns, a row of numbers, or a name and an amount.
pub(super) fn spaced_cells(line: &str) -> Vec<&str> {
    if line.contains("  ") {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        return cells.take(MOST_CELLS).collect();
    }
    let words: Vec<&str> = line.split(' ').take(MOST_CELLS).collect();
    let cuts = || line.match_indices(' ').map(|(at, _)| vec![&line[..at], &line[at + 1..]]);
    if words.iter().all(|word| is_amount(word)) || words.len() > 50 {
        return words;
    }
    let ending = cuts().find(|cut| is_amount(cut[1]));
    match ending.or_else(|| cuts().rfind(|cut| is_amount(cut[0]))) {
        // "Invoice 7 250.00" may be 250 or 7250, so it stays whole and is refused.
        Some(cut) if cut[1].split(' ').filter(|word| is_amount(word)).count() > 1 => vec![line],
        // With a sum of money in the name, the other number may be a balance, a day or a shop's.
        Some(cut) if cut.iter().any(|it| !is_amount(it) && it.split(' ').any(is_figure)) => {
            figures(line)
        }
        Some(cut) => cut,
        None => words,
    }
}

/// Each number that has cents, and each run of words between them.
fn figures(line: &str) -> Vec<&str> {
    let (mut cells, mut start, mut end) = (Vec::new(), 0, 0);
    let mut follows_number = false;
    for word in line.split_inclusive(' ').take(MOST_CELLS) {
        if is_figure(word.trim_end()) {
            // The number before it may be its thousands, so both stay in one cell.
            let has_group = follows_number && word.find(|c: char| !c.is_ascii_digit()) == Some(3);
            let cut = if has_group { start } else { end };
            cells.extend([&line[start..cut], &line[cut..end + word.len()]]);
            start = end + word.len();
        }
        follows_number = word.bytes().filter(u8::is_ascii_digit).count() <= 3 && is_amount(word);
        end += word.len();
    }
    cells.push(&line[start..]);
    cells.into_iter().map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

pub(super) fn is_figure(word: &str) -> bool {
    has_cents(word) && is_amount(word)
}
