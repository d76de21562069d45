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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up() {
        let rows = [["name", "n"], ["Zoë", "1,000"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(table(&rows, 1), "name      n\nZoë   1,000\n");
    }
}
