//! A colouring in a file: a table or dict of vertices and colours, or just the colours in the vertices' order.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use crate::formats::instances::graph::{Graph, Names, naming};
use crate::formats::io::fields::{is_remark, is_whole, value};
use crate::formats::io::printed::Printed;
use crate::formats::io::table::{Row, Rows, Separator, Tally, header};
use crate::formats::io::{ReadError, Text, literal, printed, sheet};
use crate::human::{counted, quoted};
use crate::problems::adjacency::Vertex;
use crate::problems::color::{Colour, Colouring, UNCOLOURED};

/// The separator is told from this many lines.
const SAMPLE: usize = 100;
/// Later columns are not read.
const MOST_COLUMNS: usize = 1000;

/// How a file calls its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    FromOne,
    FromZero,
    /// By words such as "red", which are numbered as they first appear.
    Words,
}

/// What a readable file holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    /// The vertices that it leaves out are uncoloured.
    Colours(Colouring, Numbering),
    /// Why it is no colouring of this graph.
    Misshapen(String),
}

/// Writes CSV with a header, and the colours counted from 1.
pub(crate) fn write_table(
    names: &Names,
    colours: &[Colour],
    out: &mut dyn Write,
) -> io::Result<()> {
    let row = |(vertex, colour): (Vertex, Colour)| {
        [names.of(vertex).to_string(), (colour + 1).to_string()]
    };
    let header = ["vertex", "colour"].map(str::to_owned);
    sheet::write(out, std::iter::once(header).chain((0..).zip(colours.iter().copied()).map(row)))
}

/// Writes the colours alone, counted from 1.
pub(crate) fn write_list(colours: &[Colour], out: &mut dyn Write) -> io::Result<()> {
    let Some((first, rest)) = colours.split_first() else { return out.write_all(b"[]") };
    write!(out, "{}", first + 1)?;
    rest.iter().try_for_each(|colour| write!(out, " {}", colour + 1))
}

pub(crate) fn read(text: &Text, graph: &Graph) -> Result<Typed, ReadError> {
    let order = graph.graph.order();
    let palette =
        Palette { colours: vec![UNCOLOURED; order], words: HashMap::new(), numbers: false };
    let text = &printed::unframed(text.clone())?;
    let content = text.content();
    if let Some(mut members) = literal::flat_dict(content) {
        return read_dict(text, &mut members, &graph.names, palette);
    } else if content.contains('[')
        && content.contains(['=', '{', ':'])
        && let Printed::Numbers(numbers) = printed::read(text.clone(), order)?
    {
        return read_list(
            &mut numbers.iter().map(|it| (it.to_string().into(), None)),
            text,
            palette,
        );
    } else if let Some(items) = literal::assigned(content).map(literal::items).filter(|it| {
        it.clone()
            .all(|item| literal::inside(item).is_none() && !item.contains([' ', '\n', ';', '\t']))
    }) {
        return read_list(&mut items.map(|item| (literal::name(item), None)), text, palette);
    }
    let lines = text.filled_lines().filter(|line| !is_remark(line.text));
    let listed = lines.clone().flat_map(|line| entries(line.text).map(move |entry| (line, entry)));
    // Two numbers on a line are a row of a table, unless they are all that a list should have.
    let is_table = lines.clone().any(|line| entries(line.text).count() == 2)
        && (order != 2 || listed.clone().nth(2).is_some());
    if is_table || !listed.clone().all(|(_, entry)| is_whole(entry)) {
        return read_table(text, &graph.names, palette);
    }
    read_list(&mut listed.map(|(line, entry)| (entry.into(), Some(line.number))), text, palette)
}

/// The colours in the vertices' order, each with its line if that is known.
fn read_list(
    colours: &mut dyn Iterator<Item = (Cow<'_, str>, Option<usize>)>,
    text: &Text,
    mut palette: Palette,
) -> Result<Typed, ReadError> {
    let (order, mut length) = (palette.colours.len(), 0);
    for (colour, line) in colours {
        if length < order {
            palette
                .enter(length as Vertex, &colour)
                .map_err(|cause| ReadError { line, ..text.error(cause) })?;
        }
        length += 1;
    }
    if length != order {
        let (colours, vertices) = (counted(length, "colour"), counted(order, "vertex"));
        return Ok(Typed::Misshapen(format!("it lists {colours}, and the graph has {vertices}")));
    }
    Ok(palette.finish())
}

fn entries(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|it: char| it.is_whitespace() || ",;[]".contains(it)).filter(|it| !it.is_empty())
}

/// A dict or JSON object from the vertices' names to their colours.
fn read_dict(
    text: &Text,
    members: &mut dyn Iterator<Item = (&str, &str)>,
    names: &Names,
    mut palette: Palette,
) -> Result<Typed, ReadError> {
    for (key, colour) in members {
        let name = literal::name(key);
        // networkx writes a tuple to GML without its spaces.
        let vertex = naming::find(names, &name).or_else(|| names.find(&name.replace(", ", ",")));
        let Some(vertex) = vertex else { return Ok(unknown_vertex(&name)) };
        palette.enter(vertex, &literal::name(colour)).map_err(|cause| text.error(cause))?;
    }
    Ok(palette.finish())
}

fn unknown_vertex(name: &str) -> Typed {
    Typed::Misshapen(format!("the graph has no vertex {}", quoted(name)))
}

fn read_table(text: &Text, names: &Names, mut palette: Palette) -> Result<Typed, ReadError> {
    let separator = separator_of(text);
    let find = |name: &str| {
        naming::find(names, sheet::original(name)).or_else(|| naming::find(names, name))
    };
    let (mut has_rows, mut columns) = (false, None);
    let (mut rows, mut row) = (Rows::of(text, separator), Row::default());
    while rows.read(&mut row)? {
        let mut cells: Vec<&str> = row.cells.iter().take(MOST_COLUMNS).collect();
        let error = |cause: &str| text.error(cause).at(row.line);
        if !has_rows
            && columns.is_none()
            && let Some(headed) = headed_columns(&cells)
        {
            columns = Some(headed);
            continue;
        }
        if let Some(columns) = columns {
            cells = columns.iter().filter_map(|&column| cells.get(column).copied()).collect();
        }
        cells.retain(|cell| !cell.is_empty());
        let vertex = cells.first().and_then(|name| find(name));
        match (vertex, &cells[..]) {
            (_, []) => {}
            (Some(vertex), [name, _]) if palette.colours[vertex as usize] != UNCOLOURED => {
                let (name, line) = (quoted(name), row.line);
                return Ok(Typed::Misshapen(format!("line {line} colours {name} a second time")));
            }
            (Some(vertex), [_, colour]) => {
                palette.enter(vertex, colour).map_err(|cause| error(&cause))?;
                has_rows = true;
            }
            (None, _) if is_remark(&row.text) => {}
            (None, [name, colour]) if has_rows || is_whole(colour) => {
                return Ok(unknown_vertex(name));
            }
            // Titles and headers.
            (None, _) if !has_rows => {}
            _ => return Err(error("expected a vertex and its colour, such as 7,2")),
        }
    }
    if !has_rows && !palette.colours.is_empty() {
        return Err(text.error("no line has a vertex and its colour, such as 7,2"));
    }
    Ok(palette.finish())
}

/// The columns of the vertices and of the colours, if `cells` are a header that names the second.
fn headed_columns(cells: &[&str]) -> Option<[usize; 2]> {
    let headed = |names: [&str; 2]| names.iter().filter_map(|it| header::column(cells, it)).min();
    let colours = headed(["colour", "color"])?;
    let first_other = (0..cells.len()).find(|&it| it != colours && !cells[it].is_empty());
    Some([headed(["vertex", "node"]).or(first_other)?, colours])
}

fn separator_of(text: &Text) -> Separator {
    let sample = text.filled_lines().take(SAMPLE).map(|line| line.text);
    match Separator::of(sample.clone()) {
        // What we write has a comma on every line, whatever else the names hold.
        _ if sample.clone().all(|line| line.contains(',')) => Separator::Mark(b','),
        Separator::Spaces => {
            let Tally { separator, parted, rows } = Tally::of(sample, b"=:", &|_, _| true);
            if 2 * parted > rows { separator } else { Separator::Spaces }
        }
        mark => mark,
    }
}

/// The colours read so far, with numbers as they were written.
struct Palette {
    colours: Colouring,
    words: HashMap<String, Colour>,
    numbers: bool,
}

impl Palette {
    fn enter(&mut self, vertex: Vertex, colour: &str) -> Result<(), String> {
        let refusal = |cause: &str| format!("the colour {} {cause}", quoted(colour));
        let whole = value(colour).filter(|&number| number >= 0.0 && number.fract() == 0.0);
        self.colours[vertex as usize] = if let Some(number) = whole {
            self.numbers = true;
            let colour = Some(number as Colour).filter(|&colour| colour < UNCOLOURED);
            colour.ok_or_else(|| refusal("is too large"))?
        } else if colour.starts_with(|first: char| first.is_alphabetic() || first == '#') {
            let next = self.words.len() as Colour;
            *self.words.entry(colour.to_lowercase()).or_insert(next)
        } else {
            return Err(refusal("is neither a whole number nor a word"));
        };
        if self.numbers && !self.words.is_empty() {
            return Err(refusal("is unlike those before; use numbers or words, not both"));
        }
        Ok(())
    }

    fn finish(mut self) -> Typed {
        if !self.words.is_empty() {
            return Typed::Colours(self.colours, Numbering::Words);
        } else if self.colours.contains(&0) {
            return Typed::Colours(self.colours, Numbering::FromZero);
        }
        self.colours.iter_mut().filter(|colour| **colour != UNCOLOURED).for_each(|it| *it -= 1);
        Typed::Colours(self.colours, Numbering::FromOne)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::instances::graph;
    use crate::formats::io::Source;

    fn named(edges: &str) -> Graph {
        let source = Source::from_reader("graph", edges.as_bytes()).unwrap();
        graph::read(source, &graph::Hints::default(), &mut Vec::new()).unwrap().0.remove(0)
    }

    fn read_for_path(typed: &str) -> Result<Typed, ReadError> {
        read(&Text::new("c", typed), &named("p edge 3 2\ne 1 2\ne 2 3\n"))
    }

    #[test]
    fn what_is_written_is_read_back_whatever_the_names() {
        let graph = named(
            "from,to\ncolour,vertex\nvertex,\"a,b\"\n=1+1,'=1+1\n\"#x\",\"say \"\"hi\"\"\"\n-5,'-5\na;b;c,Zoë 1\n",
        );
        let colours: Colouring = graph.graph.vertices().collect();
        let (mut table, mut list) = (Vec::new(), Vec::new());
        write_table(&graph.names, &colours, &mut table).unwrap();
        write_list(&colours, &mut list).unwrap();
        for written in [table, list].map(|bytes| String::from_utf8(bytes).unwrap()) {
            assert!(!written.contains("\n="), "a formula in {written}");
            let typed = read(&Text::new("c", written), &graph);
            assert_eq!(typed, Ok(Typed::Colours(colours.clone(), Numbering::FromOne)));
        }
    }

    #[test]
    fn colourings_are_read_as_people_type_them() {
        for (typed, numbering) in [
            ("1 2 1", Numbering::FromOne),
            ("[0, 1, 0]", Numbering::FromZero),
            ("1\n2\n\n1\n", Numbering::FromOne),
            ("My plan\nNode;COLOR;\n3;1;\n# so far\n1;1;\n2;2;\n;;\n", Numbering::FromOne),
            (",Colour,note,vertex\n0,1.0,,1\n1,2.0,a b,2\n2,1.0,,3", Numbering::FromOne),
            (r#"{"3": 1, "1": 1, "2": 2}"#, Numbering::FromOne),
            ("{3: 0, 1: np.int64(0), 2: 1}", Numbering::FromZero),
            ("best = {'1': 'red', '2': 'tan', '3': 'red'}", Numbering::Words),
            (
                "k = 2;\ncolor = array1d(1..3, [1, 2, 1]);\n----------\n==========\n",
                Numbering::FromOne,
            ),
            ("color = [red, tan, red];\n----------\n", Numbering::Words),
            ("1 0\n2 1\n3 0", Numbering::FromZero),
            ("1: red\n2: Blue\n3: RED", Numbering::Words),
        ] {
            assert_eq!(
                read_for_path(typed),
                Ok(Typed::Colours(vec![0, 1, 0], numbering)),
                "{typed}"
            );
        }
    }

    #[test]
    fn what_is_wrong_is_named() {
        for (typed, cause) in [
            ("1 2 1 2", "it lists 4 colours, and the graph has 3 vertices"),
            ("1,1\n4,2", "the graph has no vertex '4'"),
            ("1,1\n2,2\n1,2", "line 3 colours '1' a second time"),
        ] {
            assert_eq!(read_for_path(typed), Ok(Typed::Misshapen(cause.to_owned())));
        }
        for typed in ["1,1\n2,-2", "1,1\n2,red", "1,1\n2,2,2", "1,1\n2,99999999999", "1,1\n2,"] {
            assert_eq!(read_for_path(typed).unwrap_err().line, Some(2), "{typed}");
        }
    }
}
