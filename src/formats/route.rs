//! A route as text: vertex names with spaces between, in quotes where they are not plain words.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::graph::Graph;
use super::graph::fields::Separator;
use super::{Line, ReadError, Text};
use crate::human::quoted;
use crate::problems::hamilton::{Route, Shape};

/// What people put between the names.
const ARROWS: [&str; 6] = ["->", "→", "--", "-", "–", ">"];

/// What a file that claims to be a route holds.
pub(crate) enum Typed {
    Route(Route),
    /// Why it is no route through this graph.
    Misshapen(String),
}

pub(crate) fn write(route: &Route, named: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let mut name = String::new();
    for (place, &vertex) in route.iter().enumerate() {
        name.clear();
        let _ = write!(name, "{}", named.names.of(vertex));
        out.write_all(if place == 0 { b"" } else { b" " })?;
        if name.chars().all(|it| it.is_alphanumeric() || "_.-".contains(it)) {
            out.write_all(name.as_bytes())?;
        } else {
            write!(out, "\"{}\"", name.replace('"', "\"\""))?;
        }
    }
    Ok(())
}

/// Also takes a name a line, commas, arrows, a JSON list, a TSPLIB tour, and a circuit whose first
/// vertex is repeated.
pub(crate) fn read(text: &Text, shape: Shape, named: &Graph) -> Result<Typed, ReadError> {
    let is_name = |word: &str| named.names.find(word).is_some();
    let section = text.filled_lines().find(|line| line.text.eq_ignore_ascii_case("TOUR_SECTION"));
    let mut route = Route::new();
    for line in text.filled_lines().filter(|line| section.is_none_or(|it| line.number > it.number))
    {
        let is_end = section.is_some() && matches!(line.text, "-1" | "EOF");
        if is_end || (line.text.starts_with('#') && !is_name(line.text)) {
            continue;
        }
        for word in words(line, &is_name) {
            let word = word?;
            match named.names.find(&word) {
                Some(vertex) if route.len() < named.graph.order() + 2 => route.push(vertex),
                Some(_) => return Ok(Typed::Route(route)),
                None if word.is_empty() || ARROWS.contains(&&*word) => {}
                None => {
                    return Ok(Typed::Misshapen(format!(
                        "the graph has no vertex {}",
                        quoted(&word)
                    )));
                }
            }
        }
    }
    if shape == Shape::Circuit && route.len() > 1 && route.first() == route.last() {
        route.pop();
    }
    Ok(Typed::Route(route))
}

type Words<'a> = Box<dyn Iterator<Item = Result<Cow<'a, str>, ReadError>> + 'a>;

fn words<'a>(mut line: Line<'a>, is_name: &dyn Fn(&str) -> bool) -> Words<'a> {
    if is_name(line.text) {
        return Box::new(std::iter::once(Ok(line.text.into())));
    }
    if let Ok(names) = serde_json::from_str::<Vec<String>>(line.text) {
        return Box::new(names.into_iter().map(|name| Ok(name.into())));
    }
    line.text = line.text.trim_matches(['[', ']', '(', ')']);
    let separator = Separator::of([line.text].into_iter());
    let is_spaced = separator.split(line).take(2).all(|word| word.is_ok_and(|word| is_name(&word)));
    match ARROWS.into_iter().find(|arrow| line.text.contains(arrow)) {
        Some(arrow) if !is_spaced && !line.text.contains('"') => {
            Box::new(line.text.split(arrow).map(|word| Ok(word.trim().into())))
        }
        _ => Box::new(separator.split(line)),
    }
}
