//! Colourings on a terminal.

use console::{Style, truncate_str};

use crate::formats::graph::Names;
use crate::human::{counted, grouped, printable};
use crate::problems::adjacency::Vertex;
use crate::problems::color::{Colour, UNCOLOURED};

/// Terminal colours close to those of the pictures.
const SHADES: [u8; 8] = [32, 214, 36, 166, 175, 74, 227, 244];
/// Larger colourings are summed up.
const MOST_CLASSES: usize = 30;
const MOST_NAMED: usize = 300;
const MOST_SKETCHED_ROWS: usize = 20;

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

/// The colour of each vertex of a running search, unless there are too many.
pub(super) fn sketch(colours: &[Colour], width: usize) -> Option<String> {
    let cell = |&colour: &Colour| match colour {
        UNCOLOURED => "  ·".to_owned(),
        _ => shade(colour).for_stderr().apply_to(format!("{:>3}", colour + 1)).to_string(),
    };
    let rows = colours.chunks((width / 3).clamp(1, 20));
    (rows.len() <= MOST_SKETCHED_ROWS)
        .then(|| rows.map(|row| row.iter().map(cell).collect::<String>() + "\n").collect())
}
