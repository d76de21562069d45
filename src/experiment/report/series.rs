//! Reading a grid as curves: which key runs along the axis, and which cells join up.

use crate::experiment::{Cell, Design};
use crate::formats::quantity;

/// The key of the grid that charts put on their x axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) key: usize,
    /// Whether it is the size of the instance, so that a growth exponent means something.
    pub(super) is_size: bool,
}

/// The cells that differ only along the axis.
pub(super) struct Series {
    pub(super) label: String,
    /// Each cell's place in the design with its value on the axis, in ascending order of that.
    pub(super) cells: Vec<(usize, Option<f64>)>,
}

pub(super) struct Layout {
    pub(super) axis: Option<Axis>,
    pub(super) series: Vec<Series>,
    /// What tells each cell from the others.
    pub(super) labels: Vec<String>,
    /// What tells each cell's command from the spec's others; empty if there are none.
    pub(super) commands: Vec<String>,
}

impl Layout {
    pub(super) fn of(design: &Design) -> Self {
        let values = |key: usize| {
            distinct(design.cells.iter().filter_map(|cell| cell.values[key].as_deref()))
        };
        let varying: Vec<usize> =
            (0..design.keys.len()).filter(|&key| values(key).len() > 1).collect();
        let numeric =
            varying.iter().filter(|&&key| values(key).into_iter().all(|v| number(v).is_some()));
        let axes = numeric.map(|&key| Axis { key, is_size: is_size(design, &design.keys[key]) });
        let axis = axes.rev().max_by_key(|axis| (axis.is_size, values(axis.key).len()));
        let commands = differences(&design.cells);
        let label = |place: usize, skipped: Option<usize>| {
            let keys = varying.iter().filter(|&&key| Some(key) != skipped);
            let settings = keys.filter_map(|&key| {
                Some(setting(&design.keys[key], design.cells[place].values[key].as_deref()?))
            });
            let parts = std::iter::once(commands[place].clone()).chain(settings);
            parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
        };
        let mut series: Vec<Series> = Vec::new();
        for (place, cell) in design.cells.iter().enumerate() {
            let label = label(place, axis.map(|axis| axis.key));
            let point = (place, axis.and_then(|axis| number(cell.values[axis.key].as_deref()?)));
            match series.iter_mut().find(|series| series.label == label) {
                Some(series) => series.cells.push(point),
                None => series.push(Series { label, cells: vec![point] }),
            }
        }
        let x = |&(_, x): &(usize, Option<f64>)| x.unwrap_or(0.0);
        series.iter_mut().for_each(|series| series.cells.sort_by(|a, b| x(a).total_cmp(&x(b))));
        let labels = (0..design.cells.len()).map(|place| label(place, None)).collect();
        Self { axis, series, labels, commands }
    }
}

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    texts.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn number(value: &str) -> Option<f64> {
    let plain = value.parse().ok().filter(|number: &f64| number.is_finite());
    plain.or_else(|| quantity::count(value).ok().map(|count| count as f64))
}

/// A size is called so, or is the problem's own argument, or is the n of a random instance.
fn is_size(design: &Design, key: &str) -> bool {
    let placeholder = format!("{{{key}}}");
    let is_used_as_size = |cell: &Cell| {
        cell.command.split_whitespace().nth(2) == Some(&placeholder)
            || [':', ',']
                .iter()
                .any(|mark| cell.command.contains(&format!("{mark}n={placeholder}")))
    };
    matches!(key, "n" | "N" | "size") || design.cells.iter().any(is_used_as_size)
}

/// A word speaks for itself, and a number needs its key.
fn setting(key: &str, value: &str) -> String {
    match value {
        "" => format!("no {key}"),
        _ if number(value).is_some() || value == "none" => format!("{key}={value}"),
        _ => value.to_owned(),
    }
}

/// Each cell's command without the words that all commands begin and end with.
fn differences(cells: &[Cell]) -> Vec<String> {
    let commands = distinct(cells.iter().map(|cell| cell.command.as_str()));
    if commands.len() == 1 {
        return vec![String::new(); cells.len()];
    }
    let words: Vec<Vec<&str>> =
        commands.iter().map(|line| line.split_whitespace().collect()).collect();
    // Every command keeps at least one word.
    let spare = words.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let agree = |word: &dyn for<'a> Fn(&[&'a str]) -> &'a str| {
        words.iter().all(|own| word(own) == word(&words[0]))
    };
    let tail = (0..spare).take_while(|at| agree(&|own| own[own.len() - 1 - at])).count();
    let head = (0..spare - tail).take_while(|&at| agree(&|own| own[at])).count();
    let middle = |cell: &Cell| {
        let own: Vec<&str> = cell.command.split_whitespace().collect();
        own[head..own.len() - tail].join(" ")
    };
    cells.iter().map(middle).collect()
}
