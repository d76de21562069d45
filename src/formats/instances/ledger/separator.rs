//! Finding what stands between a ledger's cells. The hard part is the comma, which is also in numbers.

use super::amount::{has_cents, is_amount, is_serial};
use super::cells::{Record, is_figure, records, spaced_cells};
use super::hints::{Hints, two_columns_or_one};
use crate::formats::io::table::{Separator, Tally, header};
use crate::formats::io::{ReadError, Text};

const SAMPLE_ROWS: usize = 500;
const SAMPLE_BYTES: usize = 1 << 18;
const COMMA: Separator = Separator::Mark(b',');

fn sample(text: &str, separator: Separator) -> Vec<Record> {
    let start = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    records("", start, separator).flatten().take(SAMPLE_ROWS).collect()
}

/// Whether it has several cells, and one might be an amount.
fn is_table_row(record: &Record) -> bool {
    record.cells.len() > 1 && record.filled().any(may_be_amount)
}

fn may_be_amount(cell: &str) -> bool {
    is_amount(cell) || has_cents(cell)
}

/// Whether it is a name and an amount with spaces between, or a row of numbers. It is not if
/// commas set off an amount within the name, as in `07 Mar,Grocer,20.59`.
fn is_spaced(line: &str) -> bool {
    let cells = spaced_cells(line);
    let has_columns = |cell: &&str| {
        cell.ends_with(',')
            || (cell.contains(',')
                && !is_amount(cell)
                && cell.split(',').any(|piece| is_amount(piece.trim_matches('"')))
                && !cell.split(' ').any(|word| word.contains(',') && is_amount(word))
                && !(cell.contains(", ") && cells.iter().any(|cell| is_figure(cell))))
    };
    cells.len() > 1
        && cells.iter().any(|cell| may_be_amount(cell))
        && !cells.iter().any(has_columns)
}

pub(super) fn find(text: &Text, hints: &Hints) -> Result<Separator, ReadError> {
    let content = text.content();
    let start = &content[..content.floor_char_boundary(SAMPLE_BYTES)];
    let filled = || start.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    if filled().next().is_some_and(|first| header::is_indexed_frame(first.trim().split(','))) {
        return Ok(COMMA);
    }
    let has_amount = |row: &str, mark: char| {
        row.split(mark).any(|cell| may_be_amount(cell.trim().trim_matches('"')))
    };
    let [commas, others] =
        [&b","[..], b"|;\t"].map(|marks| Tally::of(filled(), marks, &has_amount));
    let lines = sample(content, Separator::Nothing);
    let whole = lines.iter().filter(|line| line.has_amount()).count();
    let spaced = lines.iter().filter(|line| !line.has_amount() && is_spaced(line.cell(0))).count();
    let uncut = if spaced > whole { Separator::Spaces } else { Separator::Nothing };
    if 2 * others.parted > commas.parted.max(whole) {
        Ok(others.separator)
    } else if hints.column_number().is_some_and(|number| number > 1) && spaced == 0 {
        Ok(if content.contains(',') { COMMA } else { Separator::Spaces })
    } else {
        weigh_commas(text, hints, &lines, uncut, whole.max(spaced))
    }
}

/// Decides between commas and `uncut`, under which `uncut_rows` of the `lines` have an amount.
fn weigh_commas(
    text: &Text,
    hints: &Hints,
    lines: &[Record],
    uncut: Separator,
    uncut_rows: usize,
) -> Result<Separator, ReadError> {
    let by_commas = sample(text.content(), COMMA);
    let line_of = |record: &Record| {
        lines
            .binary_search_by_key(&record.line, |line| line.line)
            .map_or("", |at| lines[at].cell(0))
    };
    // The rows whose commas may all lie within one amount.
    let (doubtful, plain): (Vec<&Record>, Vec<_>) =
        by_commas.iter().filter(|record| is_table_row(record)).partition(|record| match uncut {
            Separator::Spaces => is_spaced(line_of(record)),
            _ => is_amount(line_of(record)),
        });
    let is_title_or_total = |record: &&Record| line_of(record).contains(char::is_alphabetic);
    let Some(first) = doubtful.first() else {
        let is_uncut =
            plain.is_empty() || (uncut == Separator::Nothing && uncut_rows > plain.len());
        return Ok(if is_uncut { uncut } else { COMMA });
    };
    let above = by_commas.iter().take_while(|record| record.line < first.line).last();
    let has_header = above.is_some_and(|above| {
        above.cells.len() == first.cells.len()
            && !above.has_amount()
            && !line_of(above).contains(", ")
    });
    let has_plain_rows = match uncut {
        Separator::Nothing => plain.len() >= uncut_rows || !plain.iter().all(is_title_or_total),
        _ => !plain.is_empty(),
    };
    let is_aligned = doubtful.iter().all(|record| line_of(record).contains("  "));
    let is_uncut_row = |line: &Record| {
        line.line > first.line && !line.cell(0).contains(',') && is_spaced(line.cell(0))
    };
    let has_uncut_rows = match uncut {
        Separator::Nothing => uncut_rows > doubtful.len(),
        _ => !has_header && (is_aligned || lines.iter().any(is_uncut_row)),
    };
    if has_uncut_rows && uncut_rows > plain.len() {
        return Ok(uncut);
    }
    if has_header || has_plain_rows {
        return Ok(COMMA);
    }
    // `1001,250` may well be a reference and an amount; `12,50` and `1,250.50` hardly.
    let is_pair =
        |record: &&Record| record.cells.len() == 2 && record.cell(1).parse::<u64>().is_ok();
    let is_unclear = match uncut {
        Separator::Nothing => {
            above.is_none()
                && doubtful.iter().all(is_pair)
                && (doubtful.iter().any(|record| record.cell(1).len() > 2)
                    || header::is_frame(&first.cells)
                    || is_serial(&doubtful.iter().map(|it| it.cell(0)).collect::<Vec<_>>()))
        }
        _ => true,
    };
    match hints {
        Hints { mark: None, column: Some(_), .. } if is_unclear => Ok(COMMA),
        Hints { mark: None, .. } if is_unclear => {
            Err(text.error(two_columns_or_one(line_of(first))).at(first.line))
        }
        _ => Ok(uncut),
    }
}
