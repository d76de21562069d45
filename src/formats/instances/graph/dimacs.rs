//! The DIMACS format, as text and as a triangle of bits.

use super::builder::{Builder, NO_LINE, Sense};
use super::limits::MOST_TITLE_LINES;
use super::{MOST_EDGES, Names, builder, limits};
use crate::formats::io::fields::{is_remark, is_whole, words};
use crate::formats::io::{Line, ReadError, Source, Text};
use crate::human::quoted;
use crate::problems::adjacency::Vertex;

/// The words after `p` that mean a plain graph.
const PLAIN: [&str; 6] = ["edge", "edges", "col", "clq", "graph", "hcp"];

pub(super) fn is_comment(line: &str) -> bool {
    words(line).next().is_some_and(|tag| tag.starts_with(['c', 'C']))
}

/// Whether this is a problem line. One without its word counts only with two numbers.
pub(super) fn is_telling(line: &str) -> bool {
    match words(line).take(4).collect::<Vec<_>>()[..] {
        ["p" | "P", kind, ..] if PLAIN.contains(&&*kind.to_lowercase()) => true,
        ["p" | "P" | "e" | "E", u, v] | ["p" | "P", _, u, v] => is_whole(u) && is_whole(v),
        _ => false,
    }
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let mut lines = text.filled_lines();
    let mut builder = preamble(text, &mut lines)?;
    if limits::has_more_lines(text.content(), MOST_EDGES, |tag| tag == b'e') {
        return Err(builder.too_many(NO_LINE));
    }
    let mut is_weighted = false;
    for line in lines {
        let mut words = words(line.text);
        match words.next() {
            Some("e" | "E") => match (words.next(), words.next(), words.next()) {
                (Some(u), Some(v), None) => {
                    builder.edge(
                        builder.vertex(u, line.number)?,
                        builder.vertex(v, line.number)?,
                        line.number,
                    )?;
                }
                (_, _, Some(_)) => {
                    return Err(line.error(
                        "the edge has a third value, such as a distance, which makes this another problem",
                    ));
                }
                _ => return Err(line.error("an edge needs two vertices")),
            },
            Some("n" | "N") if !is_weighted => {
                is_weighted = true;
                builder.warn(line.number, "the vertex weights are ignored");
            }
            // `d`, `v` and `x` tell how a geometric graph was made.
            None | Some("n" | "N" | "d" | "v" | "x") => {}
            Some("f" | "F") => {
                return Err(
                    line.error("it gives a vertex a list of colours, which is another problem")
                );
            }
            Some("p" | "P") => return Err(line.error("there is a second 'p' line")),
            Some(_) if is_comment(line.text) || is_remark(line.text) || line.text == "EOF" => {}
            Some(tag) => {
                return Err(
                    line.error(format!("a line begins with c, p or e, not {}", quoted(tag)))
                );
            }
        }
    }
    Ok(builder)
}

/// Reads up to the problem line.
fn preamble<'a>(
    text: &Text,
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Builder, ReadError> {
    let content = lines.filter(|line| !is_comment(line.text) && !is_remark(line.text));
    let mut titles = Vec::new();
    for line in content.take(MOST_TITLE_LINES) {
        let (order, size) = match words(line.text).take(5).collect::<Vec<_>>()[..] {
            ["p" | "P", order, size] if is_whole(order) => (order, size),
            ["p" | "P", kind, order, size] if PLAIN.contains(&&*kind.to_lowercase()) => {
                (order, size)
            }
            ["p" | "P", kind, _, _] => {
                let what =
                    if kind == "band" { "colouring with distances" } else { "no plain graph" };
                let kind = quoted(&format!("p {kind}"));
                return Err(line.error(format!("{kind} states another problem: it is {what}")));
            }
            ["p" | "P", ..] => return Err(line.error("expected 'p edge VERTICES EDGES'")),
            ["e" | "E", ..] => {
                return Err(line.error("an edge comes before the line 'p edge VERTICES EDGES'"));
            }
            [] => continue,
            _ => {
                titles.push(builder::skipped_title(line));
                continue;
            }
        };
        let names = Names::from_one(limits::stated_order(order, line)?);
        let mut builder = Builder::new(text.name(), names);
        builder.promise(size, line)?;
        (builder.is_count_loose, builder.warnings) = (true, titles);
        return Ok(builder);
    }
    Err(text.error("it has no line 'p edge VERTICES EDGES'"))
}

/// The preamble and the bits of a binary file, which begins with the preamble's length.
fn split_binary(bytes: &[u8]) -> Option<(Text, &[u8])> {
    let line_end = bytes.iter().take(12).position(|&byte| byte == b'\n')?;
    let length = str::from_utf8(&bytes[..line_end]).ok()?.trim().parse().ok()?;
    let (preamble, bits) = bytes[line_end + 1..].split_at_checked(length)?;
    // The empty line stands for the length, so that the others keep their numbers.
    Some((Text::new("", format!("\n{}", String::from_utf8_lossy(preamble))), bits))
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    split_binary(bytes).is_some_and(|(preamble, bits)| {
        // The first row holds only its diagonal bit, which no text does.
        bits.first().is_none_or(|row| row & 0x7f == 0)
            && preamble.filled_lines().any(|line| is_telling(line.text))
    })
}

pub(super) fn read_binary(source: &Source) -> Result<Builder, ReadError> {
    let error = |cause: String| ReadError::new(&source.name, cause);
    let (head, mut bits) = split_binary(&source.bytes)
        .ok_or_else(|| error("it does not begin with the length of a preamble".to_owned()))?;
    let head = Text::new(&source.name, head.content());
    let mut builder = read(&head)?;
    let last_line = head.lines().last().expect("the preamble has a problem line");
    let order = builder.names.order();
    builder.sense = Sense::Symmetric;
    builder.admit(
        bits.trim_ascii_end().iter().map(|byte| u64::from(byte.count_ones())).sum(),
        NO_LINE,
    )?;
    for row in 0..order {
        let own;
        (own, bits) = bits
            .split_at_checked(row / 8 + 1)
            .ok_or_else(|| error(format!("it ends in row {} of {order}", row + 1)))?;
        for column in (0..=row).filter(|column| own[column / 8] & 0x80 >> (column % 8) != 0) {
            builder.edge(row as Vertex, column as Vertex, last_line.number)?;
        }
    }
    if !bits.trim_ascii().is_empty() {
        return Err(error(format!("it goes on after the last of its {order} rows")));
    }
    Ok(builder)
}
