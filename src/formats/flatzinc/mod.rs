//! FlatZinc, the language that MiniZinc compiles a model to.
//!
//! The items become rules, aliases among the variables become views, open domains get bounds, and
//! only then is the model built.

mod aliases;
mod builtins;
mod completion;
mod domain;
mod entries;
mod expression;
mod items;
mod lexer;
mod output;
mod post;
mod rule;
mod search;
mod shown;
mod stated;
#[cfg(test)]
mod tests;
mod unbounded;

use std::io::{self, Write};

use self::aliases::Aliases;
use self::items::Items;
use self::output::Output;
use self::post::Views;
use self::stated::Stated;
use super::{Contents, ReadError, Text};
use crate::error::Halt;
use crate::human::{counted, quoted};
use crate::problems::model::{Assignment, Model, Var};
use crate::search::Search;
use crate::search::optimiser::Sense;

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
    outputs: Vec<Output>,
    /// The warning that a proof holds only within bounds that we chose.
    pub(crate) assumption: Option<ReadError>,
}

/// The assumption is not among the warnings, since only a proof rests on it.
pub(crate) fn read(text: &Text) -> Result<Contents<FlatZinc>, ReadError> {
    let Items { variables, mut rules, outputs, objective, search } = items::read(text)?;
    let names: Vec<_> = variables.iter().map(|variable| variable.name).collect();
    let mut aliases = Aliases::extract(variables, &mut rules);
    let guessed = unbounded::close(&mut aliases, &rules);
    let assumption = guessed.first().map(|&first| {
        let (low, high) = aliases.domains[first].bounds().unwrap_or_default();
        let others = if guessed.len() > 1 { format!(", like {}", counted(guessed.len() - 1, "other")) } else { String::new() };
        text.error(format!(
            "{} lacks usable bounds{others}, and is held to {low}..{high}; a count, an optimum or a \"none\" is proved only there",
            quoted(names[first])
        ))
    });

    let mut model = Model::new();
    let views = Views::new(aliases, &mut model);
    rules.into_iter().for_each(|rule| views.post(rule, &mut model));
    match objective {
        Some((term, Sense::Minimise)) => model.minimize(views.var(term)),
        Some((term, Sense::Maximise)) => model.maximize(views.var(term)),
        None => {}
    }
    let outputs: Vec<_> = outputs
        .into_iter()
        .map(|(shape, terms)| Output { shape, vars: views.vars(&terms) })
        .collect();
    model.show(outputs.iter().flat_map(|output| output.vars.iter().copied()));
    let (phases, ignored) = search::phases(&search, &views);
    model.phases = phases;

    let ignored = ignored.iter().map(|name| format!("the annotation {} is ignored", quoted(name)));
    let is_mute = outputs.is_empty() && names.len() > 1;
    let mute =
        is_mute.then(|| "no variable is marked for output, so all solutions are alike".to_owned());
    let warnings = ignored.chain(mute).map(|cause| text.error(cause)).collect();
    Ok(Contents {
        value: FlatZinc { model, outputs, assumption },
        format: "flatzinc",
        rows: None,
        warnings,
    })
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

    /// A variable in terms of an output, or else by its number.
    #[cfg(feature = "cli")]
    pub(crate) fn name(&self, index: u32) -> String {
        let named = |output: &Output| {
            let place = output.vars.iter().position(|var| var.index == index)?;
            Some(match output.vars[place].offset {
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
        stated::read(text, &self.outputs, self.model.objective.map(|(var, _)| var))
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
