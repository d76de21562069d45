//! Matrix Market's coordinate format. Each entry that is not zero is an edge.

use super::builder::{Builder, MEND_HEADER, Sense, broken_promise};
use super::limits::MOST_TITLE_LINES;
use super::{MOST_EDGES, Names, limits};
use crate::formats::io::fields::{is_remark, value, words};
use crate::formats::io::{Line, ReadError, Text};
use crate::human::{counted, quoted};

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let is_banner = |line: &Line<'_>| line.text.to_ascii_lowercase().contains("matrixmarket");
    let banner = text.filled_lines().take(MOST_TITLE_LINES).find(is_banner);
    let says = |word: &str| {
        banner.is_some_and(|line| words(line.text).any(|said| said.eq_ignore_ascii_case(word)))
    };
    if let Some(line) = banner.filter(|_| says("array")) {
        return Err(
            line.error("a dense array is not read; save it as coordinates or as rows of 0 and 1")
        );
    }
    let is_data = |line: &Line<'_>| {
        let is_below_banner = banner.is_none_or(|banner| line.number > banner.number);
        is_below_banner && words(line.text).next().is_some_and(|word| !is_remark(word))
    };
    let mut lines = text.filled_lines().filter(is_data);
    let sizes = lines.next().ok_or_else(|| text.error("it has no line 'ROWS COLUMNS ENTRIES'"))?;
    let (order, promised) = match words(sizes.text).take(4).collect::<Vec<_>>()[..] {
        [rows, columns, entries] if rows == columns => {
            (limits::stated_order(rows, sizes)?, entries)
        }
        [_, _, _] => return Err(sizes.error("the matrix is not square, so it is not a graph")),
        _ => return Err(sizes.error("expected 'ROWS COLUMNS ENTRIES'")),
    };
    let promised = limits::stated_size(promised, sizes)?;
    let mut builder = Builder::new(text.name(), Names::from_one(order));
    // The line of sizes is one of them.
    if limits::has_more_lines(text.content(), MOST_EDGES + 1, |first| first.is_ascii_digit()) {
        return Err(builder.too_many(sizes.number));
    }
    let (mut entries, mut first_weight) = (0, None);
    for line in lines {
        let mut words = words(line.text);
        let (Some(row), Some(column)) = (words.next(), words.next()) else {
            return Err(line.error("an entry needs a row and a column"));
        };
        let (row, column) =
            (builder.vertex(row, line.number)?, builder.vertex(column, line.number)?);
        let mut weight = None;
        for word in words {
            let part = value(word)
                .or_else(|| fortran_value(word))
                .ok_or_else(|| line.error(format!("{} is not a number", quoted(word))))?;
            *weight.get_or_insert(0.0) += part.abs();
        }
        entries += 1;
        if weight != Some(0.0) {
            first_weight = first_weight.or(weight.filter(|&weight| weight != 1.0).and(Some(line)));
            builder.edge(row, column, line.number)?;
        }
    }
    if ["symmetric", "skew-symmetric", "hermitian"].into_iter().any(says) {
        builder.sense = Sense::Symmetric;
    } else {
        builder.direct_if_asymmetric(&|_| sizes.number);
    }
    if entries != promised {
        let cause = broken_promise(&counted(promised, "value"), entries as usize);
        return Err(sizes.error(format!("{cause}; {MEND_HEADER}")));
    }
    let ignored = "the values are ignored: each entry that is not zero is an edge";
    builder.warnings.extend(first_weight.map(|line| line.error(ignored)));
    Ok(builder)
}

/// Fortran writes an exponent as `D+00`, and one of three digits without its letter.
fn fortran_value(word: &str) -> Option<f64> {
    let split = word.find(['d', 'D', 'q', 'Q']).or_else(|| word.rfind(['+', '-']))?;
    let (digits, exponent) = word.split_at(split);
    value(&format!("{digits}e{}", exponent.strip_prefix(['d', 'D', 'q', 'Q']).unwrap_or(exponent)))
}
