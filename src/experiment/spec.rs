//! Reading an experiment's TOML file, and unfolding its grid into cells.

use std::collections::HashSet;
use std::path::Path;

use serde::Deserialize;
use toml::{Table, Value};

use super::grid::{self, Factor};
use super::{Caps, Cell, Design, template};
use crate::formats::{ReadError, Text, quantity};
use crate::human::{grouped, listed, quoted};

const LARGEST_SPEC: usize = 1 << 20;
/// The most bytes of one command, and of one value of the grid.
const LONGEST_COMMAND: usize = 4096;

/// What a spec asks for. Its commands are not yet checked.
pub(crate) struct Spec {
    pub(crate) title: String,
    /// The columns to sum up and draw, where the spec names them.
    pub(crate) measures: Vec<String>,
    pub(crate) design: Design,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: Option<String>,
    seed: Option<Value>,
    runs: Value,
    #[serde(alias = "commands")]
    command: Value,
    measure: Option<Value>,
    #[serde(default)]
    grid: Table,
}

impl Spec {
    /// Files in its commands are relative to `base`.
    pub(crate) fn read(text: &Text, base: &Path) -> Result<Self, ReadError> {
        if text.content().len() > LARGEST_SPEC {
            return Err(text.error("it is over the limit of 1 MiB for a spec"));
        }
        let written: Written = toml::from_str(text.content()).map_err(|error| {
            let before = error.span().and_then(|span| text.content().get(..span.start));
            let line = before.map(|before| before.matches('\n').count() + 1);
            let is_absence = error.message().starts_with("missing field");
            ReadError { line: line.filter(|_| !is_absence), ..text.error(error.message()) }
        })?;
        written.unfold(base).map_err(|cause| text.error(cause))
    }
}

impl Written {
    fn unfold(self, base: &Path) -> Result<Spec, String> {
        let number = |name, value, parse: fn(&str) -> Result<u64, String>| {
            parse(&scalar(name, value)?).map_err(|cause| format!("{name}: {cause}"))
        };
        let seed = self.seed.map_or(Ok(0), |seed| number("seed", seed, quantity::count))?;
        let runs = number("runs", self.runs, quantity::positive)?;
        let commands = scalars("command", self.command)?;
        let grid: Vec<Factor> = self.grid.into_iter().map(factor).collect::<Result<_, _>>()?;
        check_keys(&commands, &grid)?;
        let mut cells = Vec::new();
        for command in &commands {
            unfold_command(command, &grid, base, &mut cells)?;
        }
        let design = Design::new(seed, runs, &grid, cells)?;
        Ok(Spec {
            title: self.title.unwrap_or_else(|| "An experiment".to_owned()),
            measures: self.measure.map_or(Ok(Vec::new()), |names| scalars("measure", names))?,
            design,
        })
    }
}

fn factor((key, values): (String, Value)) -> Result<Factor, String> {
    let values = scalars(&format!("the grid's {}", quoted(&key)), values)?;
    let factor = Factor { key, values };
    factor.check().map(|()| factor)
}

fn scalar(name: &str, value: Value) -> Result<String, String> {
    match value {
        Value::String(text) if text.len() > LONGEST_COMMAND => {
            Err(format!("{name} is over the limit of {} bytes", grouped(LONGEST_COMMAND)))
        }
        Value::String(text) if text.contains('\0') => Err(format!("{name} holds a NUL character")),
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(truth) => Ok(truth.to_string()),
        other => Err(format!("{name} must be a number or a string; found: {}", other.type_str())),
    }
}

/// One value, or a list of at least one.
fn scalars(name: &str, value: Value) -> Result<Vec<String>, String> {
    match value {
        Value::Array(values) if values.is_empty() => Err(format!("{name} is an empty list")),
        Value::Array(values) => values.into_iter().map(|value| scalar(name, value)).collect(),
        value => Ok(vec![scalar(name, value)?]),
    }
}

/// A key on one side only is a typo.
fn check_keys(commands: &[String], grid: &[Factor]) -> Result<(), String> {
    let used = || commands.iter().flat_map(|command| template::keys(command));
    let keys = || grid.iter().map(|factor| factor.key.as_str());
    if let Some(unknown) = used().find(|used| !keys().any(|key| key == *used)) {
        let known = listed(keys().chain(["run"]).map(|key| format!("{{{key}}}")), "and");
        return Err(format!("the grid has no key for {{{unknown}}}; a command may use {known}"));
    }
    let used: HashSet<&str> = used().collect();
    match keys().find(|key| !used.contains(key)) {
        Some(idle @ ("title" | "seed" | "runs" | "command" | "measure")) => {
            Err(format!("no command uses the grid's '{idle}'; it may belong above [grid]"))
        }
        Some(idle) => Err(format!("no command uses the grid's {}", quoted(idle))),
        None => Ok(()),
    }
}

/// Adds a cell for each combination of the keys that `command` uses.
fn unfold_command(
    command: &str,
    grid: &[Factor],
    base: &Path,
    cells: &mut Vec<Cell>,
) -> Result<(), String> {
    let is_used = |factor: &Factor| template::keys(command).any(|key| key == factor.key);
    for values in grid::combinations(grid, is_used, cells.len())? {
        let value_of = |key: &str| {
            let place = grid.iter().position(|factor| factor.key == key);
            place.and_then(|place| values[place].as_deref()).unwrap_or_default()
        };
        let length = template::keys(command).map(|key| value_of(key).len()).sum::<usize>();
        if command.len() + length > LONGEST_COMMAND {
            return Err(format!(
                "a command is over the limit of {} bytes",
                grouped(LONGEST_COMMAND)
            ));
        }
        let mut words = template::fill(command, value_of, |name| base.join(name).is_file())
            .ok_or_else(|| format!("a quote is not closed in the command {}", quoted(command)))?;
        if words.first().is_some_and(|first| first == "queenside") {
            words.remove(0);
        }
        let (command, problem) = (command.to_owned(), String::new());
        cells.push(Cell { command, values, words, problem, caps: Caps::default() });
    }
    Ok(())
}
