//! One command or outside program of a spec, and its cells.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use toml::{Table, Value};

use super::patterns;
use super::values::{self, LONGEST_COMMAND, scalar, scalars};
use crate::experiment::Cell;
use crate::experiment::cell::Membership;
use crate::experiment::grid::{self, Factor};
use crate::experiment::template::{self, SEED};
use crate::formats::io::quantity;
use crate::human::{grouped, listed, quoted};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenSeries {
    pub(super) name: String,
    command: Option<Value>,
    program: Option<Value>,
    time_limit: Option<Value>,
    verify: Option<Value>,
    #[serde(default)]
    grid: Table,
}

pub(super) struct Series {
    name: Option<String>,
    action: Action,
    /// It adds to the spec's grid, and overrides it.
    pub(super) grid: Vec<Factor>,
}

enum Action {
    Command { line: String, limit: Option<Duration> },
    Program { words: Vec<String>, limit: Duration, verify: String },
}

impl WrittenSeries {
    pub(super) fn read(mut self, base: &Path) -> Result<Series, String> {
        let name = scalar("a series' name", std::mem::take(&mut self.name).into())?;
        if name.trim().is_empty() {
            return Err("a series has an empty name".to_owned());
        }
        let grid = values::grid(std::mem::take(&mut self.grid), base);
        let parts = grid.and_then(|grid| Ok((grid, self.action()?)));
        let (grid, action) = parts.map_err(|cause| within(&name, &cause))?;
        Ok(Series { name: Some(name), action, grid })
    }

    fn action(self) -> Result<Action, String> {
        let limit = self.time_limit.map(time_limit).transpose()?;
        let cause = match (self.command, self.program, self.verify, limit) {
            (Some(line), None, None, _) => {
                return Ok(Action::Command { line: scalar("command", line)?, limit });
            }
            (None, Some(words @ Value::Array(_)), Some(verify), Some(limit)) => {
                let (words, verify) = (scalars("program", words)?, scalar("verify", verify)?);
                return Ok(Action::Program { words, limit, verify });
            }
            (None, None, ..) | (Some(_), Some(_), ..) => {
                "it needs either a `command` or a `program`"
            }
            (Some(_), ..) => "`verify` is for a `program`; a command's answers are always checked",
            (_, Some(Value::Array(_)), None, _) => {
                r#"a program needs `verify`, the problem that its output solves, such as "queens {n}""#
            }
            (_, Some(Value::Array(_)), ..) => r#"a program needs a `time_limit`, such as "10s""#,
            _ => {
                r#"no shell runs a `program`, so it is a list of words, such as ["./solver", "{n}"]"#
            }
        };
        Err(cause.to_owned())
    }
}

fn time_limit(value: Value) -> Result<Duration, String> {
    match quantity::duration(&scalar("time_limit", value)?) {
        Ok(Duration::ZERO) => Err("time_limit must be more than 0".to_owned()),
        other => other.map_err(|cause| format!("time_limit: {cause}")),
    }
}

fn within(name: &str, cause: &str) -> String {
    format!("in the series {}: {cause}", quoted(name))
}

impl Series {
    pub(super) fn unnamed(line: String) -> Self {
        Self { name: None, action: Action::Command { line, limit: None }, grid: Vec::new() }
    }

    /// Adds a cell for each combination of the keys that it uses. `whole` has the keys of all series.
    pub(super) fn unfold(
        &self,
        whole: &[Factor],
        base: &Path,
        cells: &mut Vec<Cell>,
    ) -> Result<(), String> {
        let own = |shared: &Factor| self.grid.iter().find(|own| own.key == shared.key);
        let grid: Vec<_> =
            whole.iter().map(|shared| own(shared).unwrap_or(shared).clone()).collect();
        let is_used = |factor: &Factor| !factor.values.is_empty() && self.uses(&factor.key);
        let unfolded = self.check_keys(&grid).and_then(|()| {
            for values in grid::combinations(&grid, is_used, cells.len())? {
                cells.push(self.cell(&grid, values, base)?);
            }
            Ok(())
        });
        unfolded
            .map_err(|cause| self.name.as_ref().map_or(cause.clone(), |name| within(name, &cause)))
    }

    fn templates(&self) -> Vec<&str> {
        match &self.action {
            Action::Command { line, .. } => vec![line],
            Action::Program { words, verify, .. } => {
                words.iter().chain([verify]).map(String::as_str).collect()
            }
        }
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.templates().into_iter().flat_map(template::keys)
    }

    fn uses(&self, key: &str) -> bool {
        self.keys().any(|used| used == key)
    }

    /// A key on one side only is a typo.
    fn check_keys(&self, grid: &[Factor]) -> Result<(), String> {
        let filled = grid.iter().filter(|factor| !factor.values.is_empty());
        let mut known: Vec<&str> = filled.map(|factor| factor.key.as_str()).collect();
        known.push("run");
        known.extend((self.name.is_some() && !known.contains(&"seed")).then_some("seed"));
        if let Some(unknown) = self.keys().find(|used| !known.contains(used)) {
            let known = listed(known.iter().map(|key| format!("{{{key}}}")), "and");
            return Err(format!("the grid has no key for {{{unknown}}}; it may use {known}"));
        }
        match self.grid.iter().find(|factor| !self.uses(&factor.key)) {
            Some(idle) => Err(format!("it does not use its grid's {}", quoted(&idle.key))),
            None => Ok(()),
        }
    }

    fn cell(
        &self,
        grid: &[Factor],
        values: Vec<Option<String>>,
        base: &Path,
    ) -> Result<Cell, String> {
        let in_grid =
            |key: &str| values[grid.iter().position(|factor| factor.key == key)?].as_deref();
        // The one key that may lack a value stays until the run.
        let value_of = |key: &str| in_grid(key).unwrap_or(SEED);
        let parts = self.templates().into_iter().chain(self.keys().map(value_of));
        if parts.map(str::len).sum::<usize>() > LONGEST_COMMAND {
            return Err(format!(
                "a command is over the limit of {} bytes",
                grouped(LONGEST_COMMAND)
            ));
        }
        let split = |line: &str| {
            let mut words = template::fill(line, value_of, |name| base.join(name).is_file())
                .ok_or_else(|| format!("a quote is not closed in the command {}", quoted(line)))?;
            drop_leading("queenside", &mut words);
            Ok::<_, String>(words)
        };
        let (mut cell, mut verify) = (Cell::default(), None);
        match &self.action {
            Action::Command { line, limit } => {
                (cell.command, cell.words) = (line.clone(), split(line)?);
                if let Some(limit) = limit {
                    template::add_option(&mut cell.words, "--time-limit", limit.as_secs_f64());
                }
            }
            Action::Program { words, limit, verify: problem } => {
                cell.command = template::joined(words);
                let fill = |word: &String| {
                    let filled = template::substituted(word, in_grid);
                    let is_key =
                        template::keys(word).next().is_some_and(|key| key.len() + 2 == word.len());
                    patterns::pair(&filled, base).filter(|_| is_key).unwrap_or_else(|| vec![filled])
                };
                cell.words = words.iter().flat_map(fill).collect();
                cell.caps.seconds = Some(limit.as_secs_f64());
                drop_leading("verify", verify.insert(split(problem)?));
            }
        }
        cell.series = self.name.clone().map(|name| Membership { name, verify, twins: 0 });
        Ok(Cell { values, ..cell })
    }
}

/// People write a command as they would type it.
fn drop_leading(word: &str, words: &mut Vec<String>) {
    if words.first().is_some_and(|first| first == word) {
        words.remove(0);
    }
}
