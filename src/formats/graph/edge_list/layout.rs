//! Where the edges are in a table: below which titles and header, and in which columns.

use std::borrow::Cow;

use crate::formats::graph::builder::{MOST_TITLE_LINES, skipped_title};
use crate::formats::graph::fields::{Separator, is_remark, is_whole, value};
use crate::formats::{Line, ReadError, Text};
use crate::human::counted;

/// The lines that the layout is told from.
const SAMPLE: usize = 40;
const MOST_COLUMNS: usize = 1000;
/// What people put between the ends of an edge.
const LINKS: [&str; 6] = ["-", "--", "->", "<->", "–", "—"];
/// What headers call the two ends, in lower case, without punctuation and without [`FILLERS`].
const HEADINGS: [[&str; 2]; 12] = [
    ["source", "target"],
    ["source", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "destination"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["first", "second"],
    ["u", "v"],
];
const FILLERS: [&str; 4] = ["node", "vertex", "id", "name"];

type Fields<'a> = Vec<Cow<'a, str>>;
/// The first lines that hold anything.
type Sample<'a> = [(Line<'a>, Fields<'a>)];
type Row<'a> = (Line<'a>, [Cow<'a, str>; 2]);

/// What a first line of two numbers is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FirstLine {
    Edge,
    /// The numbers of vertices and edges, as programming contests write them.
    Sizes,
    Unknown,
}

pub(super) struct Layout<'a> {
    pub(super) text: &'a Text,
    pub(super) header: Option<&'a str>,
    /// A line above the edges that may hold the number of vertices, and of edges.
    pub(super) sizes: Option<Line<'a>>,
    separator: Separator,
    /// The number of the first line of edges.
    start: usize,
    columns: [usize; 2],
    /// The most fields that a row may have.
    width: usize,
    is_numeric: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn of(
        text: &'a Text,
        first_line: FirstLine,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Self, ReadError> {
        let is_content =
            |line: &Line<'_>| !line.text.trim().is_empty() && !is_plain_remark(line.text.trim());
        let content = text.lines().filter(is_content).take(SAMPLE);
        let separator = Separator::of(content.clone().map(|line| line.text));
        let mut layout = Self {
            text,
            header: None,
            sizes: None,
            separator,
            start: 0,
            columns: [0, 1],
            width: 2,
            is_numeric: false,
        };
        let mut sample = Vec::new();
        for line in content {
            let mut fields = Vec::new();
            layout.split(line, &mut fields)?;
            sample.extend((!fields.is_empty()).then_some((line, fields)));
        }
        let above = layout.find_head(&sample);
        for (line, fields) in &sample[..above - usize::from(layout.header.is_some())] {
            if fields.len() <= 2 && fields.iter().all(|field| is_whole(field)) {
                layout.sizes.get_or_insert(*line);
            } else if !is_remark(line.text) && !line.text.starts_with("sep=") {
                warnings.push(skipped_title(*line));
            }
        }
        let mut rows = sample[above..].iter().filter(|(line, _)| !is_remark(line.text)).peekable();
        layout.start = sample[..above].last().map_or(0, |(line, _)| line.number + 1);
        layout.is_numeric = rows.peek().is_some() && rows.clone().all(|(_, it)| has_numbers(it));
        if let Some((line, fields)) = rows.find(|(_, fields)| fields.len() > 2) {
            layout.admit_further_columns(*line, fields, first_line)?;
            warnings.push(line.error("the other columns are ignored: an edge is its two ends"));
        }
        Ok(layout)
    }

    /// Notes the header, if there is one, and gives the number of lines above the edges.
    fn find_head(&mut self, sample: &Sample<'a>) -> usize {
        let mut note_header = |(line, fields): &(Line<'a>, Fields<'a>), columns| {
            (self.header, self.columns, self.width) =
                (Some(line.text.trim()), columns, fields.len());
        };
        if let Some((place, columns)) = known_header(sample) {
            note_header(&sample[place], columns);
            return place + 1;
        }
        let above = match words_above_numbers(sample) {
            0 => sample.iter().take(MOST_TITLE_LINES).take_while(|(_, it)| it.len() == 1).count(),
            words if sample[words - 1].1.len() == sample[words].1.len() => {
                note_header(&sample[words - 1], [0, 1]);
                return words;
            }
            words => words,
        };
        match &sample[above..] {
            // Sizes above edges with weights are one field short.
            [(_, sizes), (_, edge), ..]
                if has_numbers(sizes) && (sizes.len(), edge.len()) == (2, 3) =>
            {
                above + 1
            }
            [] => 0,
            _ => above,
        }
    }

    /// Without a header, a third field must be a weight, or the line could mean several things.
    fn admit_further_columns(
        &mut self,
        line: Line<'_>,
        fields: &Fields<'_>,
        first_line: FirstLine,
    ) -> Result<(), ReadError> {
        let is_weight = fields.len() == 3 && value(&fields[2]).is_some();
        if self.header.is_none() && !is_weight && first_line == FirstLine::Unknown {
            return Err(line.error(format!(
                "it has {}, and an edge has two; quote names that hold separators, or pass \
                 --input-format edges to read the first two columns",
                counted(fields.len(), "field")
            )));
        }
        if self.header.is_none() {
            self.width = fields.len();
        }
        Ok(())
    }

    /// The fields of a line, without trailing remarks, attributes and empty fields.
    fn split(&self, line: Line<'a>, fields: &mut Fields<'a>) -> Result<(), ReadError> {
        fields.clear();
        // Lists of numbers mix tabs and spaces.
        let is_mixed = self.separator == Separator::Mark('\t')
            && line.text.trim().contains(' ')
            && line.text.bytes().all(|byte| byte.is_ascii_digit() || b" \t.".contains(&byte));
        let separator = if is_mixed { Separator::Spaces } else { self.separator };
        let is_spaced = separator == Separator::Spaces;
        for field in separator.split(line).take(MOST_COLUMNS) {
            let field = field?;
            if is_spaced && fields.len() >= 2 && field.starts_with(['#', '{']) {
                break;
            }
            fields.push(field);
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.len() > 2 && LINKS.contains(&&*fields[1]) {
            fields.remove(1);
        }
        Ok(())
    }

    /// Each edge's line, and the names of its ends.
    pub(super) fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, ReadError>> {
        let mut fields = Vec::new();
        let lines = self.text.lines().skip_while(|line| line.number < self.start);
        lines.filter_map(move |line| self.row(line, &mut fields).transpose())
    }

    fn row(&self, line: Line<'a>, fields: &mut Fields<'a>) -> Result<Option<Row<'a>>, ReadError> {
        let text = line.text.trim();
        // Files joined end to end repeat their header.
        let is_header = self.header == Some(text);
        if is_header || is_plain_remark(text) || (self.is_numeric && is_remark(text)) {
            return Ok(None);
        }
        self.split(line, fields)?;
        // `#rust,#go` is an edge, and `#exported on Monday` is not.
        if fields.is_empty() || (is_remark(text) && fields.len() != self.width) {
            return Ok(None);
        }
        let width = fields.len();
        let ends =
            self.columns.map(|at| fields.get_mut(at).map(std::mem::take).unwrap_or_default());
        if ends.iter().any(|end| end.is_empty()) {
            Err(line.error("an edge needs two vertices"))
        } else if width > self.width || (width < self.width && self.header.is_none()) {
            let (found, usual) = (counted(width, "field"), self.width);
            Err(line.error(format!("it has {found}, where other lines have {usual}")))
        } else if ends[0].ends_with(':') {
            Err(line.error("it looks like an adjacency list; write one edge a line"))
        } else {
            Ok(Some((line, ends)))
        }
    }
}

/// The place of a line of known headings below any titles, and the columns that they name.
fn known_header(sample: &Sample<'_>) -> Option<(usize, [usize; 2])> {
    // A word that returns in another line is a vertex.
    let returns = |fields: &Fields<'_>, column: usize| {
        sample.iter().any(|(_, other)| other != fields && other.contains(&fields[column]))
    };
    sample.iter().enumerate().take(MOST_TITLE_LINES).find_map(|(place, (_, fields))| {
        let columns = headed_columns(fields)?;
        let is_edge = |above: &Fields<'_>| {
            above.len() == fields.len() && (returns(above, 0) || returns(above, 1))
        };
        let is_header = !columns.iter().any(|&column| returns(fields, column))
            && !sample[..place].iter().any(|(_, above)| is_edge(above));
        is_header.then_some((place, columns))
    })
}

/// The number of lines of words above edges that are all numbers.
fn words_above_numbers(sample: &Sample<'_>) -> usize {
    let words = sample.iter().take_while(|(_, fields)| !has_numbers(fields)).count();
    let (head, edges) = sample.split_at(words);
    let could_be_edge =
        |fields: &Fields<'_>| fields.len() == 2 && fields.iter().any(|it| is_whole(it));
    let is_head = words <= MOST_TITLE_LINES
        && edges.len() > 1
        && edges.iter().all(|(_, fields)| has_numbers(fields))
        && !head.iter().any(|(_, fields)| could_be_edge(fields));
    if is_head { words } else { 0 }
}

/// A remark that cannot be a name, as `#rust` can.
fn is_plain_remark(line: &str) -> bool {
    is_remark(line) && !line[1..].starts_with(char::is_alphanumeric)
}

fn has_numbers(fields: &Fields<'_>) -> bool {
    fields.len() >= 2 && fields[..2].iter().all(|field| is_whole(field))
}

/// The columns of the two ends, if `fields` are headings such as `Source` and `Target`, or
/// `node_1` and `node_2`.
fn headed_columns(fields: &[Cow<'_, str>]) -> Option<[usize; 2]> {
    let plain =
        |field: &Cow<'_, str>| field.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let plain: Vec<String> = fields.iter().map(plain).collect();
    let bare = |word: &String| FILLERS.iter().fold(word.clone(), |word, it| word.replace(it, ""));
    let bare: Vec<String> = plain.iter().map(bare).collect();
    let both = |pair: &[&str; 2], needs_filler: bool| {
        let column = |word| {
            (0..bare.len()).find(|&at| bare[at] == word && (!needs_filler || plain[at] != word))
        };
        Some([column(pair[0])?, column(pair[1])?])
    };
    let named = HEADINGS.iter().find_map(|pair| both(pair, false));
    named.or_else(|| [["1", "2"], ["a", "b"]].iter().find_map(|pair| both(pair, true)))
}
