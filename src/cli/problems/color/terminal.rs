//! Colourings on a terminal.

use std::collections::BTreeMap;

use console::{Alignment, Style, measure_text_width, pad_str, truncate_str};

use crate::cli::terminal::Window;
use crate::formats::instances::graph::Names;
use crate::human::{counted, grouped, printable};
use crate::problems::adjacency::Vertex;
use crate::problems::color::{Colour, UNCOLOURED};

/// Terminal colours close to those of the pictures.
const SHADES: [u8; 8] = [32, 214, 36, 166, 175, 74, 227, 244];
/// Larger colourings are summed up.
const MOST_CLASSES: usize = 30;
const MOST_NAMED: usize = 300;
const LONGEST_SKETCHED_NAME: usize = 12;

fn shade(colour: Colour) -> Style {
    Style::new().color256(SHADES[colour as usize % SHADES.len()])
}

/// One line for each colour, with its vertices.
pub(super) fn classes(names: &Names, colours: &[Colour], width: usize) -> String {
    let mut classes: Vec<Vec<Vertex>> = Vec::new();
    for (vertex, &colour) in (0..).zip(colours) {
        classes.resize(classes.len().max(colour as usize + 1), Vec::new());
        classes[colour as usize].push(vertex);
    }
    let is_whole = colours.len() <= MOST_NAMED;
    let shown = if is_whole { classes.len() } else { MOST_CLASSES };
    let digits = classes.len().to_string().len();
    let mut text = String::new();
    for (colour, class) in (0..).zip(&classes).take(shown).filter(|(_, class)| !class.is_empty()) {
        let name = |&vertex: &Vertex| printable(&names.of(vertex).to_string()).into_owned();
        let members = class.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
        let label = shade(colour).apply_to(format!("● {:>digits$}", colour + 1));
        if is_whole {
            text += &format!("{label}  {members}\n");
        } else {
            let line = format!("{label}  {}: {members}", counted(class.len(), "vertex"));
            text += &format!("{}\n", truncate_str(&line, width, "…"));
        }
    }
    if !is_whole {
        text +=
            &format!("save the colours of all {} vertices with -o FILE\n", grouped(colours.len()));
    }
    text
}

/// Each vertex of a running search with its colour, unless there are too many.
pub(super) fn sketch(names: &Names, colours: &[Colour], width: usize) -> Option<String> {
    let cell = |(vertex, &colour): (Vertex, &Colour)| {
        let name = printable(&names.of(vertex).to_string()).replace('\t', " ");
        let name = truncate_str(&name, LONGEST_SKETCHED_NAME, "…");
        match colour {
            UNCOLOURED => format!("{name}:·"),
            _ => shade(colour).apply_to(format!("{name}:{}", colour + 1)).to_string(),
        }
    };
    let cells: Vec<String> =
        (colours.len() <= MOST_NAMED).then(|| (0..).zip(colours).map(cell).collect())?;
    let each = cells.iter().map(|cell| measure_text_width(cell)).max()? + 2;
    let line = |row: &[String]| {
        row.iter().map(|cell| pad_str(cell, each, Alignment::Left, None)).collect::<String>() + "\n"
    };
    Some(cells.chunks((width / each).clamp(1, 20)).map(line).collect())
}

/// How many vertices have a colour, and how many have each.
pub(super) fn summary(colours: &[Colour], room: Window) -> String {
    let mut sizes = BTreeMap::new();
    colours.iter().for_each(|&colour| *sizes.entry(colour).or_insert(0) += 1);
    let coloured = colours.len() - sizes.remove(&UNCOLOURED).unwrap_or(0);
    let class = |(&colour, size): (&Colour, &usize)| {
        shade(colour).apply_to(format!("{}×{}", colour + 1, grouped(size))).to_string()
    };
    let classes: Vec<String> = sizes.iter().take(room.width).map(class).collect();
    let (coloured, all) = (grouped(coloured), counted(colours.len(), "vertex"));
    format!(
        "{coloured} of {all} in {}\ncolour×vertices: {}\n",
        counted(sizes.len(), "colour"),
        classes.join(" ")
    )
}
