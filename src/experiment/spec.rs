//! Reading an experiment's TOML file, and unfolding its grid into cells.

use std::collections::HashSet;
use std::path::Path;

use serde::Deserialize;
use toml::{Table, Value};

use super::design::MOST_RUNS;
use super::{Caps, Cell, Design, template};
use crate::formats::{ReadError, Text, quantity};
use crate::human::{grouped, listed, quoted};

const LARGEST_SPEC: usize = 1 << 20;
const MOST_CELLS: usize = 10_000;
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

/// A key of the grid with its values.
struct Axis {
    key: String,
    values: Vec<String>,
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
        let grid: Vec<Axis> = self.grid.into_iter().map(Axis::new).collect::<Result<_, _>>()?;
        check_keys(&commands, &grid)?;
        let mut cells = Vec::new();
        for command in &commands {
            unfold_command(command, &grid, base, &mut cells)?;
        }
        if runs.saturating_mul(cells.len() as u64) > MOST_RUNS {
            return Err(format!("it is over the limit of {} runs in all", grouped(MOST_RUNS)));
        }
        let mut seen = HashSet::new();
        if let Some(twin) = cells.iter().find(|cell| !seen.insert(&cell.words)) {
            return Err(format!("two cells have the same command: {}", twin.line()));
        }
        let keys = grid.into_iter().map(|axis| axis.key).collect();
        Ok(Spec {
            title: self.title.unwrap_or_else(|| "An experiment".to_owned()),
            measures: self.measure.map_or(Ok(Vec::new()), |names| scalars("measure", names))?,
            design: Design { seed, runs: runs as u32, keys, cells },
        })
    }
}

impl Axis {
    fn new((key, values): (String, Value)) -> Result<Self, String> {
        if key == "run" {
            return Err("the grid cannot have a key 'run': {run} is the run's number".to_owned());
        }
        if key.is_empty() || !key.chars().all(template::is_key_character) {
            return Err(format!("the grid's key {} is not letters, digits, _ and -", quoted(&key)));
        }
        Ok(Self { values: scalars(&format!("the grid's {}", quoted(&key)), values)?, key })
    }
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
fn check_keys(commands: &[String], grid: &[Axis]) -> Result<(), String> {
    let used = || commands.iter().flat_map(|command| template::keys(command));
    let keys = || grid.iter().map(|axis| axis.key.as_str());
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

/// Adds a cell for each combination of the keys that `command` uses. The last key varies fastest.
fn unfold_command(
    command: &str,
    grid: &[Axis],
    base: &Path,
    cells: &mut Vec<Cell>,
) -> Result<(), String> {
    let is_used: Vec<bool> =
        grid.iter().map(|axis| template::keys(command).any(|key| key == axis.key)).collect();
    let used_axes = grid.iter().zip(&is_used).filter(|(_, is_used)| **is_used);
    let combinations =
        used_axes.fold(1usize, |all, (axis, _)| all.saturating_mul(axis.values.len()));
    if combinations > MOST_CELLS - cells.len() {
        return Err(format!("it is over the limit of {} cells", grouped(MOST_CELLS)));
    }
    for mut combination in 0..combinations {
        let mut values = vec![None; grid.len()];
        for (place, axis) in grid.iter().enumerate().rev().filter(|(place, _)| is_used[*place]) {
            values[place] = Some(axis.values[combination % axis.values.len()].clone());
            combination /= axis.values.len();
        }
        let value_of = |key: &str| {
            let place = grid.iter().position(|axis| axis.key == key);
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
