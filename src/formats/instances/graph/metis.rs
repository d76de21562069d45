//! The format of METIS: `N M`, then a line of neighbours for each vertex, which may be empty.

use super::builder::{Builder, Sense};
use super::limits::stated_order;
use super::{MOST_EDGES, Names};
use crate::formats::io::fields::{is_remark, is_whole, words};
use crate::formats::io::{Line, ReadError, Text};
use crate::human::counted;
use crate::message::Setting;
use crate::problems::adjacency::Vertex;

struct Header<'a> {
    line: Line<'a>,
    order: &'a str,
    size: &'a str,
    /// The numbers on each line before its neighbours: a size and weights.
    leading: usize,
    /// The numbers for each neighbour, which are two if edges have weights.
    stride: usize,
}

/// The header, and the lines below it that are no remarks.
fn split(text: &Text) -> Option<(Header<'_>, impl Iterator<Item = Line<'_>> + Clone)> {
    let mut lines = text.lines().filter(|line| !is_remark(line.text.trim_start()));
    let line = lines.find(|line| !line.text.trim().is_empty())?;
    let numbers: Vec<&str> = line.text.split_whitespace().take(5).collect();
    let (order, size, flags, weights) = match numbers[..] {
        [order, size] => (order, size, "0", "1"),
        [order, size, flags] => (order, size, flags, "1"),
        [order, size, flags, weights] => (order, size, flags, weights),
        _ => return None,
    };
    let flags = usize::from_str_radix(flags, 2).ok().filter(|&flags| flags < 8)?;
    let weights = usize::from(weights.parse::<u16>().ok()?.max(1));
    let (leading, stride) = (flags / 4 + flags / 2 % 2 * weights, 1 + flags % 2);
    (is_whole(order) && is_whole(size))
        .then_some((Header { line, order, size, leading, stride }, lines))
}

/// The graph, if the lines are as many as the vertices and list every edge from both ends.
pub(super) fn recognise(text: &Text) -> Result<Option<Builder>, ReadError> {
    let Some((header, lines)) = split(text) else { return Ok(None) };
    let (Ok(order), Ok(size @ 1..=MOST_EDGES)) =
        (header.order.parse::<usize>(), header.size.parse())
    else {
        return Ok(None);
    };
    let mut last = lines.clone().skip(order.saturating_sub(2));
    if last.next().is_none() || last.skip(1).any(|line| !line.text.trim().is_empty()) {
        return Ok(None);
    }
    let widths = lines.take(order).map(|line| words(line.text).count());
    let (numbers, are_pairs) = widths.fold((0, true), |(sum, are), it| (sum + it, are && it == 2));
    let is_counted = numbers.checked_sub(order.saturating_mul(header.leading))
        == Some(2 * size as usize * header.stride);
    // In a contest's format these lines would be edges. For a triangle that comes to the same.
    let could_be_edges = are_pairs && header.line.text.split_whitespace().count() == 2;
    match read(text) {
        Ok(_) if could_be_edges && (order == 3 || !is_counted) => Ok(None),
        Ok(_) if could_be_edges => Err(header
            .line
            .error("each line below may be a vertex's neighbours, as in METIS, or an edge")
            .see(Setting::INPUT_FORMAT.word("metis"))
            .see(Setting::INPUT_FORMAT.word("contest"))),
        Ok(builder) => Ok(Some(builder)),
        Err(refusal) if is_counted && !are_pairs && header.stride == 1 && header.leading == 0 => {
            Err(refusal)
        }
        Err(_) => Ok(None),
    }
}

pub(super) fn read(text: &Text) -> Result<Builder, ReadError> {
    let (header, lines) =
        split(text).ok_or_else(|| text.error("METIS begins with 'VERTICES EDGES'"))?;
    let order = stated_order(header.order, header.line)?;
    let mut builder = Builder::new(text.name(), Names::from_one(order));
    builder.promise(header.size, header.line)?;
    builder.sense = Sense::Symmetric;
    // The edges as their higher ends list them.
    let mut mirror = Builder::named(text.name());
    for (vertex, line) in (0..).zip(lines) {
        let count = words(line.text).count();
        if vertex as usize >= order && count > 0 {
            return Err(line.error(format!(
                "METIS has a line for each of {}, and this is one more",
                counted(order, "vertex")
            )));
        } else if count > 0
            && count.checked_sub(header.leading).is_none_or(|it| it % header.stride != 0)
        {
            return Err(line.error("a weight is missing that the METIS header promises"));
        }
        for word in words(line.text).skip(header.leading).step_by(header.stride) {
            let other: Vertex = builder.vertex(word, line.number)?;
            match other.cmp(&vertex) {
                std::cmp::Ordering::Greater => builder.edge(vertex, other, line.number)?,
                std::cmp::Ordering::Less => mirror.edge(other, vertex, line.number)?,
                std::cmp::Ordering::Equal => {
                    return Err(line.error("in METIS no vertex lists itself"));
                }
            }
        }
    }
    builder.edges.sort_unstable();
    mirror.edges.sort_unstable();
    if builder.edges != mirror.edges {
        let same = builder.edges.iter().zip(&mirror.edges).take_while(|(a, b)| a == b).count();
        let unmatched = builder.edges.get(same).into_iter().chain(mirror.edges.get(same)).min();
        let (u, v) = unmatched.map(|&(u, v)| (u + 1, v + 1)).unwrap_or_default();
        return Err(
            text.error(format!("METIS lists an edge from both ends, but {u} and {v} do not agree"))
        );
    }
    builder.weigh(header.leading + header.stride > 1, header.line.number);
    Ok(builder)
}
