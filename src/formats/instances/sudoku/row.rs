//! The cells of one line of a Sudoku.

use crate::problems::grid::{BLANK, BOX, SUDOKU};

pub(super) const CELLS: usize = SUDOKU * SUDOKU;
/// No more cells of a line are looked at.
pub(super) const MOST_MARKS: usize = 10 * CELLS;
/// The mark of a cell between bars that has nothing in it.
pub(super) const SPACE: char = ' ';

pub(super) fn cell(mark: char) -> Option<u16> {
    match mark {
        '0'..='9' => Some(mark as u16 - u16::from(b'0')),
        '.' | '_' | '·' | 'x' | 'X' | '-' | '*' | '?' | '□' => Some(BLANK),
        _ => None,
    }
}

fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '!' | ':' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

pub(super) fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || is_bar(mark) || matches!(mark, ',' | ';' | '[' | ']' | '"' | '\'')
}

/// A character for each cell of a line.
pub(super) fn marks(line: &str) -> Vec<char> {
    let written: Vec<char> = line.chars().filter(|&c| !is_separator(c)).take(MOST_MARKS).collect();
    if written.len() == MOST_MARKS {
        return written;
    }
    let drawn = || if written.len() < SUDOKU { between_bars(line) } else { None };
    fields(line).or_else(drawn).unwrap_or(written)
}

/// The only character of a field, or else `empty`.
fn lone(field: &str, empty: char) -> Option<char> {
    let field = field.trim().trim_matches('"');
    if field.is_empty() {
        Some(empty)
    } else {
        field.strip_suffix(".0").unwrap_or(field).parse().ok()
    }
}

/// A row or a puzzle as a spreadsheet saves it, in which an empty field is a blank.
fn fields(line: &str) -> Option<Vec<char>> {
    let split = |line: &str, separator| {
        let marks = line.split(separator).take(CELLS + 1).map(|field| lone(field, '.'));
        marks.collect::<Option<Vec<_>>>().filter(|marks| [SUDOKU, CELLS].contains(&marks.len()))
    };
    let mut separators = [',', ';', '\t'].into_iter().filter(|&separator| line.contains(separator));
    // Some programs end the last field with a separator too.
    separators
        .find_map(|mark: char| split(line, mark).or_else(|| split(line.strip_suffix(mark)?, mark)))
}

/// A row with spaces for blanks, and bars round each cell or round each box.
fn between_bars(line: &str) -> Option<Vec<char>> {
    let framed = line.trim().strip_prefix(is_bar).and_then(|inner| inner.strip_suffix(is_bar));
    let parts = |text| Vec::from_iter(str::split(text, is_bar).take(2 * SUDOKU));
    let within = |inner| {
        let mut parts = parts(inner);
        if parts.len() != SUDOKU {
            // Doubled bars leave nothing between them.
            parts.retain(|part| !part.is_empty());
        }
        drawn_row(&parts)
    };
    // What looks like a frame may be the bars beside two empty boxes.
    framed.and_then(within).or_else(|| drawn_row(&parts(line)))
}

/// The cells of three boxes, or of nine parts.
fn drawn_row(parts: &[&str]) -> Option<Vec<char>> {
    match *parts {
        [left, middle, right] => {
            let width = middle.chars().count();
            // Without a frame, the outer boxes are as wide as their text happens to be.
            let left =
                left.strip_prefix(&" ".repeat(left.chars().count().saturating_sub(width)))?;
            (width <= 15).then_some(())?;
            let boxes = [
                format!("{left:>width$}"),
                middle.to_owned(),
                format!("{:width$}", right.trim_end()),
            ];
            let boxes: Option<Vec<_>> =
                boxes.iter().map(|text| evenly_spaced(text, width)).collect();
            Some(boxes?.concat())
        }
        _ if parts.len() == SUDOKU => parts.iter().map(|part| lone(part, SPACE)).collect(),
        _ => None,
    }
}

/// The cells of one box in a row, if nothing stands between their places.
fn evenly_spaced(text: &str, width: usize) -> Option<[char; BOX]> {
    let mut marks: Vec<char> = text.chars().collect();
    (marks.len() == width && width >= BOX && width % 2 == 1).then_some(())?;
    let (middle, step) = (width / 2, (width + 1) / BOX);
    let cells =
        [middle - step, middle, middle + step].map(|at| std::mem::replace(&mut marks[at], SPACE));
    marks.iter().all(|mark| mark.is_whitespace()).then_some(cells)
}
