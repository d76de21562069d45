//! Reading an experiment's TOML file, and unfolding its grid into cells.

mod patterns;
mod series;
mod values;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Deserialize;
use toml::{Table, Value};

use self::series::{Series, WrittenSeries};
use self::values::{scalar, scalars};
use super::analysis::Analysis;
use super::grid::Factor;
use super::known::Known;
use super::{Cell, Design};
use crate::formats::io::{ReadError, Source, Text, quantity};
use crate::human::quoted;

const LARGEST_SPEC: usize = 1 << 20;
const MOST_SERIES: usize = 100;
const MOST_KEYS: usize = 100;

/// What a spec asks for. Its commands are not yet checked.
pub(crate) struct Spec {
    pub(crate) title: String,
    /// The columns to sum up and draw, where the spec names them.
    pub(crate) measures: Vec<String>,
    pub(crate) x: Option<String>,
    pub(crate) analysis: Analysis,
    pub(crate) design: Design,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: Option<String>,
    seed: Option<Value>,
    runs: Value,
    command: Option<Value>,
    measure: Option<Value>,
    x: Option<String>,
    settings: Option<Vec<String>>,
    #[serde(default)]
    target: f64,
    known: Option<Value>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
    #[serde(default)]
    units: BTreeMap<String, String>,
    #[serde(default)]
    grid: Table,
    #[serde(default)]
    series: Vec<WrittenSeries>,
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
            match error.message() {
                lack @ "missing field `runs`" => text.error(lack),
                cause => ReadError { line, ..text.error(cause) },
            }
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
        let all = all_series(self.command, self.series, base)?;
        let grid = whole_grid(values::grid(self.grid, base)?, &all)?;
        let mut cells = Vec::new();
        for series in &all {
            series.unfold(&grid, base, &mut cells)?;
        }
        check_use(&grid, &cells)?;
        number_twins(&mut cells);
        let mut design = Design::new(seed, runs, &grid, cells)?;
        let Self { settings, target, labels, units, .. } = self;
        let analysis = Analysis { settings, target, labels, units, has_instance_per_run: false };
        analysis.check(self.x.as_ref(), &design.keys)?;
        if let Some(written) = self.known {
            known(written, &design.keys, &analysis, base)?.assign(&mut design, &analysis)?;
        }
        Ok(Spec {
            title: self.title.unwrap_or_else(|| "An experiment".to_owned()),
            measures: self.measure.map_or(Ok(Vec::new()), |names| scalars("measure", names))?,
            x: self.x,
            analysis,
            design,
        })
    }
}

/// The name of a table's file, or values by the names of their instances.
fn known(
    written: Value,
    keys: &[String],
    analysis: &Analysis,
    base: &Path,
) -> Result<Known, String> {
    let Value::Table(table) = written else {
        let text = Source::read(&base.join(scalar("known", written)?))
            .and_then(Source::into_detected_text);
        return text
            .and_then(|text| Known::read(&text, keys, analysis))
            .map_err(|error| error.to_string());
    };
    let mut known = Known::default();
    for (name, value) in table {
        let hint = "must be a number; put a name with a dot in quotes";
        let number = value.as_float().or(value.as_integer().map(|it| it as f64));
        known.add(name.clone(), number.ok_or_else(|| format!("known's {} {hint}", quoted(&name)))?);
    }
    Ok(known)
}

/// Each of a plain spec's commands is a series without a name.
fn all_series(
    command: Option<Value>,
    written: Vec<WrittenSeries>,
    base: &Path,
) -> Result<Vec<Series>, String> {
    match (command, written.len()) {
        (None, 0) => Err("it needs a `command`, or some [[series]]".to_owned()),
        (Some(command), 0) => {
            Ok(scalars("command", command)?.into_iter().map(Series::unnamed).collect())
        }
        (Some(_), _) => {
            Err("it has both a `command` and [[series]]; make the command a series too".to_owned())
        }
        (None, 1..=MOST_SERIES) => {
            for (place, series) in written.iter().enumerate() {
                if written[..place].iter().any(|earlier| earlier.name == series.name) {
                    return Err(format!("two series are named {}", quoted(&series.name)));
                }
            }
            written.into_iter().map(|series| series.read(base)).collect()
        }
        (None, _) => Err(format!("it is over the limit of {MOST_SERIES} series")),
    }
}

/// The spec's grid, followed by the keys that only some series have. Those get no values here.
fn whole_grid(mut grid: Vec<Factor>, all: &[Series]) -> Result<Vec<Factor>, String> {
    for Factor { key, .. } in all.iter().flat_map(|series| &series.grid) {
        if grid.iter().all(|known| known.key != *key) {
            grid.push(Factor { key: key.clone(), values: Vec::new() });
        }
        if grid.len() > MOST_KEYS {
            return Err(format!("it is over the limit of {MOST_KEYS} keys"));
        }
    }
    Ok(grid)
}

/// A key that nothing uses is a typo.
fn check_use(grid: &[Factor], cells: &[Cell]) -> Result<(), String> {
    let is_idle = |&place: &usize| cells.iter().all(|cell| cell.values[place].is_none());
    match (0..grid.len()).find(is_idle).map(|place| grid[place].key.as_str()) {
        Some(
            idle @ ("title" | "seed" | "runs" | "command" | "measure" | "x" | "settings" | "target"
            | "known"),
        ) => Err(format!("no command uses the grid's '{idle}'; it may belong above [grid]")),
        Some(idle) => Err(format!("no command uses the grid's {}", quoted(idle))),
        None => Ok(()),
    }
}

/// Series may overlap, and each keeps its own records. A repeat within one is left to be refused.
fn number_twins(cells: &mut [Cell]) {
    let mut owners: HashMap<Vec<String>, Vec<String>> = HashMap::new();
    for cell in cells {
        let names = owners.entry(cell.identity()).or_default();
        let Some(series) = &mut cell.series else { return };
        if !names.contains(&series.name) {
            names.push(series.name.clone());
        }
        series.twins = names.len() as u32 - 1;
    }
}
