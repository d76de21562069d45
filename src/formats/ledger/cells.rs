//! Cutting text into rows of cells.
//!
//! A strict CSV reader lets a stray quote swallow the rows after it. Here a quote opens a cell only
//! if the one that closes it ends that cell; any other is plain text.

use super::amount::{is_amount, is_padding};

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Character(char),
    Spaces,
    /// A line is one cell.
    Nothing,
}

#[derive(Clone, Debug)]
pub(super) struct Record<'a> {
    /// Where it begins.
    pub(super) line: usize,
    /// Trimmed and unquoted, but with inner quotes still doubled.
    pub(super) cells: Vec<&'a str>,
}

impl<'a> Record<'a> {
    pub(super) fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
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

/// A row is cut after this many cells, which is past the limit of a ledger's width.
pub(super) const MOST_CELLS: usize = 1 << 15;

/// The rows of `text` that hold anything.
pub(super) fn records(text: &str, separator: Separator) -> impl Iterator<Item = Record<'_>> {
    let (mut rest, mut line) = (text, 1);
    let next = move || {
        (!rest.is_empty()).then_some(())?;
        let (mut record, mut ending) = (Record { line, cells: Vec::new() }, None);
        while ending != Some('\n') && record.cells.len() < MOST_CELLS {
            let delimiter =
                if let Separator::Character(delimiter) = separator { delimiter } else { '\n' };
            let (cell, after) = quoted_cell(rest, delimiter).unwrap_or_else(|| {
                rest.split_at(rest.find([delimiter, '\n']).unwrap_or(rest.len()))
            });
            line += cell.matches('\n').count();
            record.cells.push(cell.trim_matches(is_padding));
            ending = after.chars().next().or(Some('\n'));
            rest = after.get(1..).unwrap_or_default();
        }
        line += 1;
        if separator == Separator::Spaces && !record.is_decoration() {
            record.cells = spaced_cells(record.cells[0]);
        }
        Some(record)
    };
    std::iter::from_fn(next).filter(|record| !record.is_decoration())
}

/// The content of a quoted cell at the start of `text`, and what follows it.
fn quoted_cell(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end + 1..].starts_with('"') {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let after = inside[end + 1..].trim_start_matches(' ');
    (after.is_empty() || after.starts_with([delimiter, '\n'])).then_some((&inside[..end], after))
}

/// Aligned columns, a row of numbers, or a name and an amount.
fn spaced_cells(line: &str) -> Vec<&str> {
    if line.contains("  ") {
        return line
            .split("  ")
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
            .take(MOST_CELLS)
            .collect();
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
        Some(cut) => cut,
        None => words,
    }
}
