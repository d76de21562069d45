//! FlatZinc, the language that MiniZinc compiles a model to.

mod builtins;
mod completion;
mod entries;
mod expression;
mod indices;
mod items;
mod lexer;
pub(crate) mod notes;
mod output;
mod search;
mod shown;
mod stated;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod unbounded_tests;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use self::items::Items;
use self::notes::Note;
use self::output::{Cell, Output};
use self::search::Advice;
use self::stated::{Extent, Stated};
use crate::formats::io::{Contents, ReadError, Text};
use crate::human::quoted;
use crate::model::origin::{Label, Origin};
use crate::model::rule::Variable;
use crate::model::{Assignment, LARGEST, Model, Var};
use crate::search::{Halt, Search};

/// The model of a FlatZinc file, with the names of its output variables.
///
/// ```
/// use queenside::{Search, formats::Input};
///
/// let file = "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;";
/// let flat = Input::bytes("root", file)?.model()?.value;
/// let solution = queenside::solve(&flat.model, &Search::new())?.solution().unwrap();
/// let (name, vars) = flat.outputs().next().unwrap();
/// assert_eq!((name, solution.value(vars[0])), ("x", 7));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone)]
pub struct FlatZinc {
    /// The problem, for any verb. Its solutions differ in their output variables.
    pub model: Model,
    /// The files of yours that a MiniZinc model includes.
    pub included: Vec<PathBuf>,
    outputs: Vec<Output>,
}

pub(crate) fn read(text: &Text) -> Result<Contents<FlatZinc>, ReadError> {
    Ok(assemble(items::read(text, false)?, &mut std::iter::empty(), text))
}

/// The model with every constraint apart from the domains, under the labels that `name` gives for their notes.
pub(crate) fn read_labelled(
    text: &Text,
    name: impl FnOnce(&[Note]) -> Vec<Option<Arc<Label>>>,
) -> Result<Model, ReadError> {
    let mut items = items::read(text, true)?;
    let notes = items.notes.take().unwrap_or_default();
    let mut origins = notes.iter().zip(name(&notes)).map(|(note, label)| note.origin(label));
    Ok(assemble(items, &mut origins, text).value.model)
}

fn assemble(
    items: Items<'_>,
    origins: &mut dyn Iterator<Item = Origin>,
    text: &Text,
) -> Contents<FlatZinc> {
    let Items { variables, rules, outputs, objective, search, .. } = items;
    let is_mute = outputs.is_empty() && variables.len() > 1;
    let names = (0..).zip(&variables).filter_map(|(index, variable)| {
        let (low, high) = variable.domain.bounds()?;
        (high.max(-low) > LARGEST.into()).then(|| (index, quoted(variable.name)))
    });
    let names = names.collect();
    let variables =
        variables.into_iter().map(|it| Variable { domain: it.domain, is_defined: it.is_defined });
    let mut model = Model::of(variables.collect());
    rules.into_iter().for_each(|rule| model.state(rule, origins.next().unwrap_or(Origin::Given)));
    let outputs: Vec<_> =
        outputs.into_iter().map(|(shape, vars)| Output { shape, vars: vars.to_vec() }).collect();
    let Advice { phases, start, ignored } = search::advice(&search);
    model.shown =
        Some(outputs.iter().flat_map(|output| &output.vars).map(|var| var.index).collect());
    let optional = outputs.iter().filter(|it| matches!(it.shape.cell, Cell::Optional { .. }));
    let pairs = optional.flat_map(Output::cells).filter(|pair| pair[1].constant().is_none());
    model.occurrences = pairs.map(|pair| (pair[1].index, pair[0])).collect();
    model.objective = objective.map(|(var, sense)| (var.into(), sense));
    (model.names, model.phases) = (names, phases);
    model.start = (!start.is_empty()).then(|| start.into());

    let ignored = ignored.iter().map(|name| format!("the annotation {} is ignored", quoted(name)));
    let mute =
        is_mute.then(|| "no variable is marked for output, so all solutions are alike".to_owned());
    let warnings = ignored.chain(mute).map(|cause| text.error(cause)).collect();
    let value = FlatZinc { model, included: Vec::new(), outputs };
    Contents { value, format: "flatzinc", rows: None, warnings }
}

impl FlatZinc {
    /// The name of each output with its variables, row by row if it is an array. A set has a Boolean for each
    /// possible member, and an optional value has one before it that says whether it occurs.
    pub fn outputs(&self) -> impl Iterator<Item = (&str, &[Var])> {
        self.outputs.iter().map(|output| (output.name(), &output.vars[..]))
    }

    /// The outputs of a solution as the command's JSON has them: an object, with a list for each dimension.
    pub fn json(&self, solution: &Assignment) -> String {
        let mut json = Vec::new();
        self.write_json(solution, &mut json).expect("a vector takes any bytes");
        String::from_utf8_lossy(&json).into_owned()
    }

    /// Whether the compiler has put names of its own in place of the model's.
    #[cfg(feature = "cli")]
    pub(crate) fn lacks_names(&self) -> bool {
        self.outputs.iter().any(Output::is_nameless)
    }

    /// A variable of a search in terms of an output, or else by its number. `views` are the model's.
    #[cfg(feature = "cli")]
    pub(crate) fn name(&self, index: u32, views: &[Var]) -> String {
        let named = |output: &Output| {
            let mut seen = output.vars.iter().map(|var| var.seen_through(views)).enumerate();
            let (place, view) = seen.find(|(_, view)| view.index == index)?;
            Some(match view.offset {
                0 => output.element(place),
                offset => format!("({}{:+})", output.element(place), -offset),
            })
        };
        self.outputs.iter().find_map(named).unwrap_or_else(|| format!("#{index}"))
    }

    /// An assignment for each output, with `separator` between them.
    pub(crate) fn write_text(
        &self,
        solution: &Assignment,
        separator: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.outputs.iter().enumerate().try_for_each(|(place, output)| {
            out.write_all(if place > 0 { separator.as_bytes() } else { b"" })?;
            output.write_text(solution, out)
        })
    }

    pub(crate) fn write_json(&self, solution: &Assignment, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"{")?;
        for (place, output) in self.outputs.iter().enumerate() {
            out.write_all(if place > 0 { b"," } else { b"" })?;
            output.write_json(solution, out)?;
        }
        out.write_all(b"}")
    }

    /// Reads a claimed solution. The inner error says why it has the wrong shape.
    pub(crate) fn stated(&self, text: Text) -> Result<Result<Stated, String>, ReadError> {
        let objective = self.model.objective.as_ref().and_then(|(it, _)| it.as_var());
        stated::read(text, &self.outputs, Extent::Whole(objective))
    }

    /// Makes the values of a solution the model's start, as far as it has any, and gives the warnings.
    pub(crate) fn start_from(&mut self, text: Text) -> Result<Vec<String>, ReadError> {
        let name = text.name().to_owned();
        let misfit =
            |cause| ReadError::new(&name, format!("the start belongs to another model: {cause}"));
        let Stated { values, warnings } =
            stated::read(text, &self.outputs, Extent::Partial)?.map_err(misfit)?;
        self.model.start(values);
        Ok(warnings)
    }

    /// The whole solution that has the stated values. The inner error says why there is none.
    pub(crate) fn complete(
        &self,
        stated: &Stated,
        search: &Search,
    ) -> Result<Result<Assignment, String>, Halt> {
        completion::complete(&self.model, &self.outputs, &stated.values, search)
    }
}
