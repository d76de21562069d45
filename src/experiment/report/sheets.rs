//! The CSV files.

use std::path::Path;

use serde_json::Value;

use super::measure::Measure;
use super::quality::{self, Quality};
use super::summary::{Measured, Statistics, Summary};
use crate::experiment::course::{COUNTERS, counters};
use crate::experiment::journal::field_names;
use crate::experiment::stats::{Cost, Growth, Paired, Quantile, Standing};
use crate::experiment::{Design, Find, Manifest, Row, Slot};
use crate::formats::io::output::{Output, WriteError};
use crate::formats::io::sheet;

const RUN_COLUMNS: [&str; 10] = [
    "run", "seed", "status", "steps", "nodes", "checked", "restarts", "clauses", "tries", "seconds",
];
const OUTCOME_COLUMNS: [&str; 7] =
    ["runs", "solved", "none", "cut", "success", "success_low", "success_high"];

/// What only an outside program's runs can be.
const FAULT_COLUMNS: [&str; 2] = ["invalid", "failed"];
const COMPARISON_COLUMNS: [&str; 10] = [
    "measure",
    "method",
    "against",
    "instance",
    "pairs",
    "cheaper",
    "dearer",
    "ratio",
    "ratio_low",
    "ratio_high",
];

const RANKING_COLUMNS: [&str; 8] = [
    "place",
    "mean_rank",
    "mean_rank_low",
    "mean_rank_high",
    "wins",
    "ties",
    "contests",
    "behind_first",
];

/// What only a command's run has.
const COMMAND_COLUMNS: [&str; 2] = ["method", "replay"];

/// Whether `runs.csv` may have a column of ours by this name.
pub(crate) fn is_run_column(name: &str) -> bool {
    RUN_COLUMNS
        .iter()
        .chain(&COMMAND_COLUMNS)
        .chain(&["problem", "version"])
        .any(|&ours| ours == name)
}

/// The header of `runs.csv`, and a line for each run.
pub(crate) fn runs<'a>(
    manifest: &'a Manifest,
    rows: &'a [(Slot, Row)],
    quality: &'a [Option<Quality>],
) -> (Vec<String>, impl Iterator<Item = Vec<String>> + 'a) {
    let (design, fields) = (&manifest.design, field_names(rows));
    let [method, replay] = COMMAND_COLUMNS.map(|name| design.has_commands().then_some(name));
    let results = [Some("problem"), method, Some("version")].into_iter().flatten();
    let is_judged = !quality.is_empty() || fields.iter().any(|name| name == "best");
    let judged = quality::COLUMNS.map(|name| is_judged && !fields.iter().any(|it| it == name));
    let figures = quality::COLUMNS.into_iter().zip(judged).filter(|it| it.1).map(|it| it.0);
    let results = results.chain(fields.iter().map(String::as_str)).chain(figures);
    let result_column = |name: &str| match design.keys.iter().any(|key| key == name) {
        true => format!("result.{name}"),
        false => name.to_owned(),
    };
    let mut header = cell_columns(design);
    header.extend(RUN_COLUMNS.map(String::from));
    header.extend(results.map(result_column).chain(replay.map(String::from)));
    let cells = cell_values(design);
    let line = move |(place, (slot, row)): (usize, &(Slot, Row))| {
        let (counters, mut scalars) = (counters(row.stats), row.fields());
        let mut line = cells[slot.cell].clone();
        line.extend([slot.run.to_string(), slot.seed.to_string(), row.status.name().to_owned()]);
        let is_ours = !design.cells[slot.cell].is_outside();
        line.extend(counters.map(|counter| text(is_ours.then_some(counter))));
        line.extend([row.seconds.to_string(), design.cells[slot.cell].problem.clone()]);
        line.extend(method.map(|_| text(row.method)));
        line.push(row.version.to_string());
        line.extend(fields.iter().map(|name| match scalars.remove(name) {
            Some(Value::String(text)) => text,
            other => text(other),
        }));
        let figures =
            quality.get(place).copied().flatten().map(Quality::figures).unwrap_or_default();
        line.extend(figures.into_iter().zip(judged).filter(|it| it.1).map(|it| text(it.0)));
        line.extend(replay.map(|_| manifest.replay(*slot)));
        line
    };
    (header, rows.iter().enumerate().map(line))
}

/// The header of `improvements.csv`, and a line for each better solution.
pub(super) fn improvements<'a>(
    design: &'a Design,
    rows: &'a [(Slot, Row)],
) -> (Vec<String>, impl Iterator<Item = Vec<String>> + 'a) {
    let ours = ["run"].into_iter().chain(COUNTERS).chain(["seconds", "best"]);
    let (header, cells) =
        (beside(cell_columns(design), ours.map(String::from)), cell_values(design));
    let finds = rows.iter().flat_map(|(slot, row)| {
        row.course.iter().flat_map(|course| &course.finds).map(move |find| (slot, find))
    });
    let line = move |(slot, &Find(seconds, best, counters)): (&Slot, &Find)| {
        let (mut line, is_ours) = (cells[slot.cell].clone(), !design.cells[slot.cell].is_outside());
        line.push(slot.run.to_string());
        line.extend(counters.map(|counter| text(is_ours.then_some(counter))));
        line.extend([seconds, best].map(|number| number.to_string()));
        line
    };
    (header, finds.map(line))
}

/// The header of `ranking.csv`, and a line for each setting.
pub(crate) fn ranking(summary: &Summary<'_>) -> (Vec<String>, Vec<Vec<String>>) {
    let (design, layout) = (&summary.manifest.design, &summary.layout);
    let first_key = usize::from(design.has_series());
    let settings = |all: &[String]| {
        let is_shown = |column: usize| {
            column < first_key || !layout.instance_keys.contains(&(column - first_key))
        };
        Vec::from_iter((0..all.len()).filter(|&it| is_shown(it)).map(|it| all[it].clone()))
    };
    let header = beside(settings(&cell_columns(design)), RANKING_COLUMNS.map(String::from));
    let Some(ranking) = &summary.ranking else { return (header, Vec::new()) };
    let cells = cell_values(design);
    let line = |(place, standing): (usize, &Standing)| {
        let Standing { entrant, mean, interval: (low, high), wins, ties, is_behind } = *standing;
        let mut line = settings(&cells[layout.solvers[entrant].cells[&ranking.instances[0]]]);
        line.push(place.to_string());
        line.extend([mean, low, high].map(|rank| format!("{rank:.4}")));
        line.extend([wins, ties, ranking.contests].map(|count| count.to_string()));
        line.push(is_behind.to_string());
        line
    };
    (header, (1..).zip(&ranking.standings).map(line).collect())
}

/// The columns of the keys and then ours, to which a key gives way.
fn beside(mut keys: Vec<String>, ours: impl IntoIterator<Item = String>) -> Vec<String> {
    let ours = Vec::from_iter(ours);
    keys.iter_mut().filter(|key| ours.contains(key)).for_each(|key| key.insert_str(0, "grid."));
    [keys, ours].concat()
}

/// The header of `summary.csv`, and a line for each cell.
pub(crate) fn summary(summary: &Summary<'_>) -> (Vec<String>, Vec<Vec<String>>) {
    let design = &summary.manifest.design;
    let mut header = OUTCOME_COLUMNS.map(String::from).to_vec();
    let has_programs = design.has_programs();
    header.extend(FAULT_COLUMNS.map(String::from).into_iter().filter(|_| has_programs));
    let mut lines = cell_values(design);
    for (line, outcomes) in lines.iter_mut().zip(&summary.outcomes) {
        let (counts, rate) =
            ([outcomes.runs, outcomes.solved, outcomes.none, outcomes.cut], outcomes.success);
        line.extend(counts.map(|count| count.to_string()));
        line.extend([rate.share, rate.low, rate.high].map(|share| format!("{share:.6}")));
        line.extend(
            [outcomes.invalid, outcomes.failed]
                .iter()
                .filter(|_| has_programs)
                .map(usize::to_string),
        );
    }
    for Measured { measure, cells, growth, .. } in &summary.measured {
        header.extend(statistics(None, None).map(|(name, _)| name.replace('*', measure.name())));
        for (series, &growth) in summary.layout.series.iter().zip(growth) {
            for &(cell, _) in &series.cells {
                lines[cell]
                    .extend(statistics(cells[cell].as_ref(), growth).map(|(_, value)| text(value)));
            }
        }
    }
    let values: [(_, fn(&Row) -> _); 2] = [("best", Row::best), ("bound", Row::bound)];
    let has_values = summary.measured.iter().any(|it| it.measure == Measure::Gap);
    let keys = cell_columns(design).len();
    for (name, value) in values.into_iter().filter(|_| has_values) {
        // As a plain number it may have these columns already, which a run without it would leave empty.
        let columns = ["p10", "median", "p90"].map(|quantile| {
            let name = format!("{quantile}_{name}");
            header.iter().position(|it| *it == name).unwrap_or_else(|| {
                header.push(name);
                header.len() - 1
            })
        });
        for (cell, line) in lines.iter_mut().enumerate() {
            line.resize(keys + header.len(), String::new());
            let known =
                columns.into_iter().zip(summary.quantiles(cell, value)).filter(|it| it.1.is_some());
            known.for_each(|(column, figure)| line[keys + column] = text(figure));
        }
    }
    (beside(cell_columns(design), header), lines)
}

/// The header of `comparisons.csv`, and for each comparison a line over all instances and one for each.
pub(super) fn comparisons(summary: &Summary<'_>) -> (Vec<String>, Vec<Vec<String>>) {
    let mut lines = Vec::new();
    for Measured { measure, comparisons, .. } in &summary.measured {
        for comparison in comparisons {
            let [solver, against] = summary.rivals(comparison);
            let each = comparison
                .meetings
                .iter()
                .map(|meeting| (&*summary.layout.instances[meeting.instance], meeting.paired));
            for (instance, paired) in [("", comparison.overall)].into_iter().chain(each) {
                let Paired { pairs, cheaper, dearer, interval: (low, high), .. } = paired;
                let mut line =
                    [measure.name(), solver, against, instance].map(String::from).to_vec();
                line.extend([pairs, cheaper, dearer].map(|count| count.to_string()));
                let ratios = [paired.ratio(), (low > 0.0).then_some(low), Some(high)];
                line.extend(ratios.map(|ratio| text(ratio.filter(|ratio| ratio.is_finite()))));
                lines.push(line);
            }
        }
    }
    (COMPARISON_COLUMNS.map(String::from).to_vec(), lines)
}

/// The columns of one measure, whose name goes in place of the star.
fn statistics(
    figures: Option<&Statistics>,
    growth: Option<Growth>,
) -> [(&'static str, Option<f64>); 16] {
    let ends = |quantile: Option<Quantile>| match quantile {
        Some(Quantile { value, low, high }) => [value.exact(), low, high.and_then(Cost::exact)],
        None => [None; 3],
    };
    let [median, p10, p90] =
        [figures.map(|f| f.median), figures.map(|f| f.p10), figures.map(|f| f.p90)].map(ends);
    let cutoff = figures.and_then(|figures| figures.cutoff);
    [
        ("median_*", median[0]),
        ("median_*_low", median[1]),
        ("median_*_high", median[2]),
        ("p10_*", p10[0]),
        ("p10_*_low", p10[1]),
        ("p10_*_high", p10[2]),
        ("p90_*", p90[0]),
        ("p90_*_low", p90[1]),
        ("p90_*_high", p90[2]),
        ("mean_*", figures.and_then(|figures| figures.sample.mean())),
        ("par2_*", figures.and_then(|figures| figures.par2)),
        ("expected_*", figures.and_then(|figures| figures.expected)),
        ("growth_*", growth.map(|growth| growth.exponent)),
        ("growth_*_error", growth.and_then(|growth| growth.error)),
        ("best_cutoff_*", cutoff.map(|cutoff| cutoff.length)),
        ("best_cutoff_*_cost", cutoff.map(|cutoff| cutoff.cost)),
    ]
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn has_several_commands(design: &Design) -> bool {
    design.cells.iter().any(|cell| cell.command != design.cells[0].command)
}

/// The columns that say which cell a line is about. A key gives way to a column of ours.
fn cell_columns(design: &Design) -> Vec<String> {
    let series = ["series"].iter().chain(&FAULT_COLUMNS).filter(|_| design.has_series());
    let ours =
        RUN_COLUMNS.iter().chain(&OUTCOME_COLUMNS).chain(&["command", "replay"]).chain(series);
    let column = |key: &String| match ours.clone().any(|ours| ours == key) {
        true => format!("grid.{key}"),
        false => key.clone(),
    };
    let series = design.has_series().then(|| "series".to_owned());
    let command = has_several_commands(design).then(|| "command".to_owned());
    series.into_iter().chain(design.keys.iter().map(column)).chain(command).collect()
}

fn cell_values(design: &Design) -> Vec<Vec<String>> {
    let several = has_several_commands(design);
    let cells = design.cells.iter().map(|cell| {
        let series = cell.series.iter().map(|series| series.name.clone());
        let values = cell.values.iter().map(|value| value.clone().unwrap_or_default());
        series.chain(values).chain(several.then(|| cell.command.clone())).collect()
    });
    cells.collect()
}

pub(super) fn write(
    path: &Path,
    (header, lines): (Vec<String>, impl IntoIterator<Item = Vec<String>>),
) -> Result<(), WriteError> {
    let mut output = Output::create(path)?;
    sheet::write(&mut output, std::iter::once(header).chain(lines))
        .map_err(WriteError::at(path))?;
    output.commit()
}
