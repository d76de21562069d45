//! The summary as tables for people, in the terminal and on the page.

use super::measure::Measure;
use super::summary::{Measured, Outcomes, Statistics, Summary};
use crate::draw::table::table;
use crate::experiment::stats::{Cost, Quantile};
use crate::human::{counted, grouped};

const OVER_THE_CAP: &str = "over the cap";
/// Stands for a figure that does not apply, or that cut runs leave unknown.
const BLANK: &str = "–";

/// A header and rows, of which the first `left` columns name the row.
pub(super) struct Table {
    pub(super) rows: Vec<Vec<String>>,
    pub(super) left: usize,
}

/// A heading, and the entry of each cell.
struct Column(String, Vec<Option<String>>);

impl Summary<'_> {
    /// The main figures, for a terminal.
    pub(crate) fn text(&self) -> String {
        let mut columns = self.outcome_columns();
        for measured in self.shown() {
            let (measure, name) = (&measured.measure, measured.measure.name());
            let name = if *measure == Measure::Seconds { "time" } else { name };
            columns.push(
                measured.column(format!("median {name}"), |f| Some(cost(measure, f.median.value))),
            );
            if *measure != Measure::Seconds {
                columns.push(measured.numbers(&format!("mean {name}"), |f| f.sample.mean()));
            }
        }
        let tables = std::iter::once(self.table(columns)).chain(self.growth_table());
        tables.map(|Table { rows, left }| table(&rows, left)).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn outcome_table(&self) -> Table {
        self.table(self.outcome_columns())
    }

    fn outcome_columns(&self) -> Vec<Column> {
        let column = |heading: &str, entry: fn(&Outcomes) -> Option<String>| {
            Column(heading.to_owned(), self.outcomes.iter().map(entry).collect())
        };
        vec![
            column("solved", |o| Some(format!("{}/{}", grouped(o.solved), grouped(o.runs)))),
            column("95% interval", |o| {
                Some(format!("{:.1}–{:.1}%", 100.0 * o.success.low, 100.0 * o.success.high))
            }),
            column("none", |o| (o.none > 0).then(|| grouped(o.none))),
            column("cut", |o| (o.cut > 0).then(|| grouped(o.cut))),
        ]
    }

    /// Every figure of one measure.
    pub(super) fn measure_table(&self, measured: &Measured) -> Table {
        let measure = &measured.measure;
        let quantile = |heading: &str, pick: fn(&Statistics) -> Quantile| {
            measured
                .column(heading.to_owned(), |figures| Some(with_interval(measure, pick(figures))))
        };
        // Without cut runs these two are the mean.
        let has_cuts = self.outcomes.iter().any(|outcomes| outcomes.cut > 0);
        let columns = vec![
            quantile("10th percentile", |figures| figures.p10),
            quantile("median", |figures| figures.median),
            quantile("90th percentile", |figures| figures.p90),
            measured.numbers("mean", |figures| figures.sample.mean()),
            measured.numbers("PAR-2", |figures| figures.par2.filter(|_| has_cuts)),
            measured.numbers("expected cost", |figures| figures.expected.filter(|_| has_cuts)),
            measured.numbers("best cutoff", |figures| Some(figures.cutoff?.length)),
            measured.numbers("cost with it, starts included", |figures| Some(figures.cutoff?.cost)),
        ];
        let mut table = self.table(columns);
        let mut applies = std::iter::once(true).chain(measured.cells.iter().map(Option::is_some));
        table.rows.retain(|_| applies.next() == Some(true));
        table
    }

    pub(super) fn growth_table(&self) -> Option<Table> {
        let size = &self.manifest.design.keys[self.layout.axis?.key];
        let mut rows = vec![["growth of the median", "", "fit", "over"].map(String::from).to_vec()];
        for measured in self.shown() {
            for (series, growth) in self.layout.series.iter().zip(&measured.growth) {
                let Some(growth) = growth else { continue };
                let error = growth.error.map(|error| format!(" ± {error:.2}")).unwrap_or_default();
                let (name, fit) =
                    (measured.measure.name(), format!("{size}^{:.2}{error}", growth.exponent));
                rows.push(vec![
                    name.to_owned(),
                    series.label.clone(),
                    fit,
                    counted(growth.sizes, "size"),
                ]);
            }
        }
        (rows.len() > 1).then_some(Table { rows, left: 3 })
    }

    /// One row a cell: what names it, and those of `figures` that are not blank all the way down.
    fn table(&self, figures: Vec<Column>) -> Table {
        let design = &self.manifest.design;
        let commands =
            self.layout.commands.iter().map(|words| (!words.is_empty()).then(|| words.clone()));
        let mut columns = vec![Column("command".to_owned(), commands.collect())];
        columns.extend(design.keys.iter().enumerate().map(|(place, key)| {
            Column(
                key.clone(),
                design.cells.iter().map(|cell| cell.values[place].clone()).collect(),
            )
        }));
        let is_filled = |Column(_, entries): &Column| entries.iter().any(Option::is_some);
        columns.retain(is_filled);
        let left = columns.len();
        columns.extend(figures.into_iter().filter(is_filled));
        let mut rows = vec![Vec::new(); design.cells.len() + 1];
        for Column(heading, entries) in columns {
            let entries =
                entries.into_iter().map(|entry| entry.unwrap_or_else(|| BLANK.to_owned()));
            rows.iter_mut()
                .zip(std::iter::once(heading).chain(entries))
                .for_each(|(row, entry)| row.push(entry));
        }
        Table { rows, left }
    }
}

impl Measured {
    fn column(&self, heading: String, entry: impl Fn(&Statistics) -> Option<String>) -> Column {
        Column(heading, self.cells.iter().map(|figures| entry(figures.as_ref()?)).collect())
    }

    fn numbers(&self, heading: &str, number: impl Fn(&Statistics) -> Option<f64>) -> Column {
        self.column(heading.to_owned(), |figures| Some(self.measure.show(number(figures)?)))
    }
}

fn cost(measure: &Measure, cost: Cost) -> String {
    cost.exact().map_or(OVER_THE_CAP.to_owned(), |cost| measure.show(cost))
}

fn with_interval(measure: &Measure, Quantile { value, low, high }: Quantile) -> String {
    let interval = match (low, high) {
        _ if value.exact().is_none() => String::new(),
        (Some(low), Some(high)) if Cost::Exactly(low) == high => String::new(),
        (Some(low), Some(high)) => format!(" ({} to {})", measure.show(low), cost(measure, high)),
        (Some(low), None) => format!(" (from {})", measure.show(low)),
        (None, Some(Cost::Exactly(high))) => format!(" (up to {})", measure.show(high)),
        (None, _) => String::new(),
    };
    cost(measure, value) + &interval
}
