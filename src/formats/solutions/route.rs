//! A route as text: vertex names with spaces between, in quotes where they are not plain words.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::formats::instances::graph::{Graph, naming};
use crate::formats::io::fields::{begins, words};
use crate::formats::io::printed::Printed;
use crate::formats::io::table::{Row, Rows, Separator};
use crate::formats::io::{Line, ReadError, Text, literal, printed};
use crate::human::{counted, quoted};
use crate::problems::adjacency::Vertex;
use crate::problems::hamilton::{Route, Shape};

/// What people put between the names.
const ARROWS: [&str; 6] = ["->", "→", "--", "-", "–", ">"];

/// What a file that claims to be a route holds.
pub(crate) enum Typed {
    /// With how it was read, where that is not plain.
    Route(Route, Option<String>),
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

/// Also takes a name a line, commas, arrows, TSPLIB tours, what Python and MiniZinc print, and a
/// circuit whose first vertex is repeated. `holds` is the checker, which chooses among readings.
pub(crate) fn read(
    text: Text,
    shape: Shape,
    named: &Graph,
    holds: &dyn Fn(&Route) -> bool,
) -> Result<Typed, ReadError> {
    let reader = Reader { named, shape, holds };
    let text = printed::unframed(text)?;
    let content = text.content();
    if let Some(section) = text.filled_lines().find(|line| begins(line.text, TOUR_SECTION)) {
        return Ok(reader.tours(&text, section));
    }
    let is_assigned =
        content.contains('=') && content.contains('[') && reader.find(content.trim()).is_none();
    if let Some(mut members) = literal::flat_dict(content) {
        return Ok(reader.dict(&mut members));
    } else if (is_assigned || content.trim_start().starts_with('{'))
        && let Printed::Numbers(numbers) = printed::read(text.clone(), named.graph.order())?
    {
        return Ok(reader.array(&numbers, content.contains("succ") || content.contains("next")));
    } else if let Some(items) = literal::assigned(content).map(literal::items) {
        let route: Option<Route> = items.map(|item| reader.find(&literal::name(item))).collect();
        if let Some(route) = route {
            return Ok(Typed::Route(reader.opened(route), None));
        }
    }
    reader.names(&text)
}

const TOUR_SECTION: &str = "TOUR_SECTION";

struct Reader<'a> {
    named: &'a Graph,
    shape: Shape,
    holds: &'a dyn Fn(&Route) -> bool,
}

fn unknown_vertex(name: &str) -> Typed {
    Typed::Misshapen(format!("the graph has no vertex {}", quoted(name)))
}

impl Reader<'_> {
    fn find(&self, name: &str) -> Option<Vertex> {
        naming::find(&self.named.names, name)
    }

    /// A circuit without its first vertex at its end.
    fn opened(&self, mut route: Route) -> Route {
        if self.shape == Shape::Circuit && route.len() > 1 && route.first() == route.last() {
            route.pop();
        }
        route
    }

    /// Each tour ends with -1. They are valid together only if each is.
    fn tours(&self, text: &Text, section: Line<'_>) -> Typed {
        let below = text
            .filled_lines()
            .filter(|line| line.number > section.number && !line.text.starts_with('#'));
        let first = section.text[TOUR_SECTION.len()..].trim_start_matches([' ', '\t', ':']);
        let names = std::iter::once(first).chain(below.map(|line| line.text)).flat_map(|line| {
            let is_name = self.find(line).is_some();
            is_name.then_some(line).into_iter().chain(words(line).filter(move |_| !is_name))
        });
        let (mut tour, mut tours, mut first) = (Route::new(), 0, None);
        for name in names.take_while(|name| !name.eq_ignore_ascii_case("EOF")).chain(["-1"]) {
            if name != "-1" {
                let Some(vertex) = self.find(name) else { return unknown_vertex(name) };
                tour.push(vertex);
            } else if !tour.is_empty() {
                let whole = self.opened(std::mem::take(&mut tour));
                tours += 1;
                if !(self.holds)(&whole) {
                    return Typed::Route(
                        whole,
                        Some(format!("the fault is in tour {tours} of the file")),
                    );
                }
                first.get_or_insert(whole);
            }
        }
        let note = format!("the file has {}, and each is valid", counted(tours, "tour"));
        Typed::Route(first.unwrap_or_default(), (tours > 1).then_some(note))
    }

    /// An array of the vertices in order, or of each one's successor, as MiniZinc's `circuit` has it.
    fn array(&self, numbers: &[u32], names_successors: bool) -> Typed {
        let order = self.named.graph.order();
        let by_name = numbers.iter().map(|number| self.find(itoa::Buffer::new().format(*number)));
        let by_place =
            numbers.iter().map(|number| number.checked_sub(1).filter(|&it| (it as usize) < order));
        let (vertices, note): (Route, _) = match (by_name.collect(), by_place.collect()) {
            (Some(vertices), _) => (vertices, None),
            (None, Some(vertices)) => {
                (vertices, Some("the numbers are read as the vertices' places, from 1".to_owned()))
            }
            (None, None) => {
                return Typed::Misshapen("the array has a number that is no vertex".to_owned());
            }
        };
        let (listed, followed) = (self.opened(vertices.clone()), follow(&vertices));
        let are_successors = self.shape == Shape::Circuit
            && vertices.len() == order
            && (names_successors || (!(self.holds)(&listed) && (self.holds)(&followed)));
        if are_successors {
            return Typed::Route(
                followed,
                Some("the array is read as each vertex's successor".to_owned()),
            );
        }
        Typed::Route(listed, note)
    }

    /// A dict from each vertex to the next.
    fn dict(&self, members: &mut dyn Iterator<Item = (&str, &str)>) -> Typed {
        let mut successors = vec![Vertex::MAX; self.named.graph.order()];
        for (from, to) in members {
            let (from, to) = (literal::name(from), literal::name(to));
            match (self.find(&from), self.find(&to)) {
                (Some(from), Some(to)) => successors[from as usize] = to,
                (known, _) => return unknown_vertex(if known.is_some() { &to } else { &from }),
            }
        }
        if self.shape == Shape::Circuit && successors.contains(&Vertex::MAX) {
            return Typed::Misshapen("the dict leaves a vertex without a successor".to_owned());
        }
        Typed::Route(
            follow(&successors),
            Some("the dict is read as each vertex's successor".to_owned()),
        )
    }

    fn names(&self, text: &Text) -> Result<Typed, ReadError> {
        let mut route = Route::new();
        for line in text
            .filled_lines()
            .filter(|it| !it.text.starts_with('#') || self.find(it.text).is_some())
        {
            for name in self.split(line)?.cells.iter() {
                match self.find(name).or_else(|| self.find(&literal::name(name))) {
                    Some(vertex) if route.len() < self.named.graph.order() + 2 => {
                        route.push(vertex)
                    }
                    Some(_) => return Ok(Typed::Route(route, None)),
                    None if name.is_empty() || ARROWS.contains(&name) => {}
                    None => return Ok(unknown_vertex(name)),
                }
            }
        }
        Ok(Typed::Route(self.opened(route), None))
    }

    fn split(&self, line: Line<'_>) -> Result<Row, ReadError> {
        let row = |cells| Row { cells, ..Row::default() };
        if self.find(line.text).is_some() {
            return Ok(row([line.text].into_iter().collect()));
        }
        let (mut line, mut cut) = (line, Row::default());
        if line.text.split_inclusive(')').next().is_none_or(|first| self.find(first).is_none()) {
            line.text = line.text.trim_matches(['[', ']', '(', ')']);
        }
        let separator = Separator::of([line.text].into_iter());
        Rows::of(&line.to_text(), separator).up_to(u64::MAX).read(&mut cut)?;
        let is_cut = cut.cells.iter().take(2).all(|name| self.find(name).is_some());
        Ok(match ARROWS.into_iter().find(|arrow| line.text.contains(arrow)) {
            Some(arrow) if !is_cut && !line.text.contains('"') => {
                row(line.text.split(arrow).collect())
            }
            _ => cut,
        })
    }
}

/// The route that successors make, from a vertex that is none's if there is one. It ends where it would repeat itself.
fn follow(successors: &[Vertex]) -> Route {
    let mut is_successor = vec![false; successors.len()];
    for &next in successors.iter().filter(|&&next| (next as usize) < successors.len()) {
        is_successor[next as usize] = true;
    }
    let start = is_successor.iter().position(|&it| !it).unwrap_or(0) as Vertex;
    let next = |&at: &Vertex| {
        successors.get(at as usize).copied().filter(|&it| it != start && it != Vertex::MAX)
    };
    let first = Some(start).filter(|_| !successors.is_empty());
    std::iter::successors(first, next).take(successors.len() + 1).collect()
}
