//! Aligned columns of text for a terminal.

use console::{Alignment, measure_text_width, pad_str};

use crate::human::printable;

/// Lays out `rows`, of which the first is usually a header. The first `left` columns are aligned
/// left, and the rest right, as suits numbers.
pub(crate) fn table(rows: &[Vec<String>], left: usize) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| measure_text_width(&printable(cell)))
            .max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let mut text = String::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            let alignment = if column < left { Alignment::Left } else { Alignment::Right };
            text += &pad_str(&printable(cell), widths[column], alignment, None);
            text += "  ";
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// The same, as several tables that each repeat the `left` columns, if one would be wider than `width`.
pub(crate) fn folded(rows: &[Vec<String>], left: usize, width: usize) -> String {
    let columns = rows.first().map_or(0, Vec::len);
    let part = |first: usize, end: usize| {
        let rows: Vec<_> =
            rows.iter().map(|row| [&row[..left], &row[first..end]].concat()).collect();
        table(&rows, left)
    };
    let fits = |part: &str| part.lines().all(|line| measure_text_width(line) <= width);
    let (mut parts, mut first) = (Vec::new(), left);
    while first < columns {
        let end = (first + 1..=columns).rfind(|&end| fits(&part(first, end))).unwrap_or(columns);
        parts.push(part(first, end));
        first = end;
    }
    parts.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up() {
        let rows = [["name", "n"], ["Zoë", "1,000"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(table(&rows, 1), "name      n\nZoë   1,000\n");
    }

    #[test]
    fn a_wide_table_is_folded_with_its_names() {
        let rows =
            [["n", "steps", "time"], ["8", "50", "1 s"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(folded(&rows, 1, 14), table(&rows, 1));
        assert_eq!(folded(&rows, 1, 13), "n  steps\n8     50\n\nn  time\n8   1 s\n");
    }
}
