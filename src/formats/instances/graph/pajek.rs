//! Pajek's networks: numbered vertices with labels, then edges and arcs in pairs, lists or a matrix.

use super::Names;
use super::builder::{Builder, skipped_title};
use super::declared::Labels;
use super::limits::{MOST_TITLE_LINES, stated_order};
use crate::formats::io::fields::{begins, is_remark, value, words};
use crate::formats::io::{Line, ReadError, Text};
use crate::human::{counted, quoted};
use crate::problems::adjacency::Vertex;

pub(super) fn is_telling(line: &str) -> bool {
    begins(line.trim_start_matches('"'), "*vertices")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Vertices,
    Pairs {
        are_arcs: bool,
    },
    Lists {
        are_arcs: bool,
    },
    /// With the number of entries so far.
    Matrix(u64),
    /// Values for the vertices, in a project file.
    Aside,
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut lines = text.filled_lines().filter(|line| !is_remark(line.text));
    let mut titles = Vec::new();
    let mut head = lines.by_ref().take(MOST_TITLE_LINES).inspect(|&line| {
        titles.extend((!line.text.starts_with('*')).then(|| skipped_title(line)));
    });
    let header = head.find(|line| is_telling(line.text));
    let header = header.ok_or_else(|| text.error("it has no line '*Vertices N'"))?;
    let mut sizes = words(header.text).skip(1).map(|size| stated_order(size, header));
    let order = sizes.next().unwrap_or_else(|| Err(header.error("expected '*Vertices N'")))?;
    // The matrix of a two-mode network has the first kind of vertex down its side.
    let (rows, columns) = match sizes.next().transpose()? {
        Some(first_kind) if first_kind < order => (first_kind as u64, (order - first_kind) as u64),
        _ => (order as u64, order as u64),
    };
    let mut builder = Builder::new(text.name(), Names::from_one(order));
    builder.warnings = titles;
    let (mut section, mut labels) = (Section::Vertices, Labels::default());
    let (mut has_pairs, mut matrix_line) = (false, None);
    let close = |section| match section {
        Section::Matrix(entries) if entries != rows.saturating_mul(columns) => {
            let (found, due) = (counted(entries, "number"), rows.saturating_mul(columns));
            Err(text.error(format!("the *Matrix has {found}, and should have {due}")))
        }
        _ => Ok(()),
    };
    for line in lines {
        let (mut words, at) = (words(line.text), line.number);
        let Some(first) = words.clone().next() else { continue };
        if first.starts_with('*') {
            close(section)?;
            section = next_section(section, first, line)?;
            matrix_line = matrix_line.or((section == Section::Matrix(0)).then_some(at));
            continue;
        }
        match &mut section {
            Section::Vertices => labels.add(builder.vertex(first, at)?, label(line.text)),
            &mut Section::Pairs { are_arcs } => {
                let second =
                    words.nth(1).ok_or_else(|| line.error("an edge needs two vertices"))?;
                builder.join(
                    (builder.vertex(first, at)?, builder.vertex(second, at)?),
                    are_arcs,
                    at,
                )?;
                builder.weigh(words.next().and_then(value).is_some_and(|weight| weight != 1.0), at);
            }
            &mut Section::Lists { are_arcs } => {
                let from = builder.vertex(first, at)?;
                for word in words.skip(1) {
                    builder.join((from, builder.vertex(word, at)?), are_arcs, at)?;
                }
            }
            Section::Matrix(entries) => {
                for word in words {
                    let weight = value(word)
                        .ok_or_else(|| line.error(format!("{} is not a number", quoted(word))))?;
                    if weight != 0.0 && *entries < rows.saturating_mul(columns) {
                        let column = order as u64 - columns + *entries % columns;
                        builder.edge((*entries / columns) as Vertex, column as Vertex, at)?;
                        builder.weigh(weight != 1.0, at);
                    }
                    *entries += 1;
                }
            }
            Section::Aside => {}
        }
        has_pairs |= matches!(section, Section::Pairs { .. } | Section::Lists { .. });
    }
    close(section)?;
    labels.apply(&mut builder);
    match matrix_line {
        Some(line) if has_pairs => {
            return Err(builder.error(line, "it has both a *Matrix and other edges"));
        }
        // Pajek's matrix holds arcs, so even a triangular one is directed.
        Some(_) if rows == order as u64 && builder.one_sided().is_some() => builder.direct(),
        _ => {}
    }
    Ok(builder)
}

fn next_section(present: Section, keyword: &str, line: Line<'_>) -> Result<Section, ReadError> {
    Ok(match &*keyword.to_ascii_lowercase() {
        "*edges" => Section::Pairs { are_arcs: false },
        "*arcs" => Section::Pairs { are_arcs: true },
        "*edgeslist" => Section::Lists { are_arcs: false },
        "*arcslist" => Section::Lists { are_arcs: true },
        "*matrix" => Section::Matrix(0),
        "*partition" | "*vector" | "*permutation" | "*cluster" => Section::Aside,
        "*vertices" if present == Section::Aside => Section::Aside,
        "*network" | "*vertices" => return Err(line.error("it has a second network; keep one")),
        _ => {
            return Err(line.error(format!("{} is no section of a Pajek network", quoted(keyword))));
        }
    })
}

/// The word after a vertex's number, which has quotes if it has spaces.
fn label(line: &str) -> &str {
    let rest = line.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start();
    let label = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split_whitespace().next(),
    };
    label.unwrap_or_default()
}
