//! What a constraint item says of where it comes from, for explanations.

use std::ops::Range;
use std::sync::Arc;

use super::expression::{Annotations, Expression, Variable};
use crate::formats::io::Text;
use crate::model::origin::{Label, Origin, Parts};

/// The most characters of a constraint that stand for its name.
const LONGEST_NAME: usize = 100;

pub(crate) struct Note {
    /// Its bytes in the file.
    item: Range<usize>,
    /// The name of the model's constraint, and that of the expression within it.
    pub(crate) constraint: Option<String>,
    pub(crate) expression: Option<String>,
    /// The compiler's way to it, from the model down.
    pub(crate) path: String,
    /// The compiler's own variable that it defines.
    defines: Option<u32>,
}

impl Note {
    pub(super) fn new(
        item: Range<usize>,
        annotations: &Annotations<'_>,
        variables: &[Variable<'_>],
    ) -> Self {
        let first = |name| annotations.get(name)?.first();
        let [constraint, expression, path] =
            ["mzn_constraint_name", "mzn_expression_name", "mzn_path"]
                .map(|name| first(name)?.string());
        let defines = first("defines_var").and_then(Expression::term).map(|var| var.index);
        let defines = defines.filter(|&index| variables[index as usize].is_introduced);
        Self { item, constraint, expression, path: path.unwrap_or_default(), defines }
    }

    /// Without a label it belongs to the declarations.
    pub(super) fn origin(&self, label: Option<Arc<Label>>) -> Origin {
        match (label, self.defines) {
            (None, _) => Origin::Given,
            (Some(label), Some(index)) => Origin::Defines(label, index),
            (Some(label), None) => Origin::Labelled(label, 0),
        }
    }
}

/// The labels of a file that is all there is: each item's name or else its text, and its line.
pub(crate) fn own_labels(text: &Text, notes: &[Note]) -> Vec<Option<Arc<Label>>> {
    let (mut line, mut passed) = (1, 0);
    let label = |note: &Note| {
        line += text.content()[std::mem::replace(&mut passed, note.item.start)..note.item.start]
            .matches('\n')
            .count();
        let item = &text.content()[note.item.clone()];
        let unnamed = || source_line(item.split("::").next().unwrap_or(item), line);
        let name = note.expression.clone().or(note.constraint.clone()).unwrap_or_else(unnamed);
        Some(
            Label {
                name,
                place: format!("{}:{line}", text.name()),
                parts: Parts::Entries(Vec::new()),
            }
            .into(),
        )
    };
    notes.iter().map(label).collect()
}

/// A constraint item on one line. One that is cut short is told from others by the number of its line.
pub(crate) fn source_line(item: &str, line: usize) -> String {
    let words = Vec::from_iter(item.trim_start_matches("constraint").split_whitespace()).join(" ");
    match words.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}… on line {line}", &words[..end]),
        None => words,
    }
}
