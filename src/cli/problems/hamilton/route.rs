//! A route as text: vertex names with spaces between, in quotes where they are not plain words.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use console::measure_text_width;

use crate::cli::instance::Reading;
use crate::draw::human::{grouped, printable};
use crate::formats::graph::NamedGraph;
use crate::formats::graph::fields::Separator;
use crate::formats::{Line, ReadError, Text};
use crate::problems::hamilton::{Route, Shape};

/// The most vertices that are shown on a terminal, and how many stand for a longer route.
const LONGEST_SHOWN: usize = 500;
const SAMPLE: usize = 6;
/// What people put between the names.
const ARROWS: [&str; 6] = ["->", "→", "--", "-", "–", ">"];

pub(super) fn write(route: &Route, named: &NamedGraph, out: &mut dyn Write) -> io::Result<()> {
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

/// The names with arrows between, wrapped to the terminal.
pub(super) fn draw(route: &Route, shape: Shape, named: &NamedGraph, width: usize) -> String {
    let name = |&vertex| printable(&named.names.of(vertex).to_string()).into_owned();
    if route.len() > LONGEST_SHOWN {
        let first: Vec<String> = route[..SAMPLE].iter().map(name).collect();
        let rest = grouped(route.len() - SAMPLE);
        return format!(
            "{} … and {rest} more vertices; save them with -o FILE\n",
            first.join(" → ")
        );
    }
    let (mut text, mut column) = (String::new(), 0);
    for name in route.iter().chain(route.first().filter(|_| shape == Shape::Circuit)).map(name) {
        let length = measure_text_width(&name);
        if column > 0 {
            let fits = column + length + 5 <= width;
            text += if fits { " → " } else { " →\n" };
            column = if fits { column + 3 } else { 0 };
        }
        text += &name;
        column += length;
    }
    text + "\n"
}

/// Also takes a name a line, commas, arrows, a JSON list, a TSPLIB tour, and a circuit whose first
/// vertex is repeated.
pub(super) fn read(
    text: &Text,
    shape: Shape,
    named: &NamedGraph,
) -> Result<Reading<Route>, ReadError> {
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
            match named.vertex_named(&word) {
                Ok(vertex) if route.len() < named.graph.order() + 2 => route.push(vertex),
                Ok(_) => return Ok(Reading::Solution(route)),
                Err(_) if word.is_empty() || ARROWS.contains(&&*word) => {}
                Err(verdict) => return Ok(Reading::Judged(Err(verdict))),
            }
        }
    }
    if shape == Shape::Circuit && route.len() > 1 && route.first() == route.last() {
        route.pop();
    }
    Ok(Reading::Solution(route))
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
