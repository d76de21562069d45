//! The summary as tables for people, in the terminal and on the page.

use super::measure::Measure;
use super::summary::{Measured, Outcomes, Statistics, Summary};
use crate::draw::table::folded;
use crate::experiment::stats::{Cost, Paired, Quantile};
use crate::human::{counted, grouped, printable, roughly};
use crate::magnitude::Magnitude;

const OVER_THE_CAP: &str = "over the cap";
/// Stands for a figure that does not apply, or that cut runs leave unknown.
pub(super) const BLANK: &str = "–";

/// A header and rows, of which the first `left` columns name the row.
pub(super) struct Table {
    pub(super) rows: Vec<Vec<String>>,
    pub(super) left: usize,
}

/// A heading, and the entry of each cell.
pub(super) struct Column(pub(super) String, pub(super) Vec<Option<String>>);

impl Summary<'_> {
    /// The main figures, for a terminal of `width` characters.
    pub(crate) fn text(&self, width: usize) -> String {
        let mut columns = self.outcome_columns();
        columns.extend(self.median_qualities());
        for measured in self.shown() {
            let (measure, name) = (&measured.measure, measured.measure.noun());
            columns.push(
                measured.column(format!("median {name}"), |f| Some(cost(measure, f.median.value))),
            );
            if *measure != Measure::Seconds {
                columns.push(measured.numbers(&format!("mean {name}"), |f| f.sample.mean()));
            }
            columns.push(measured.numbers("best cutoff", |f| Some(f.cutoff?.length)));
            columns.push(measured.gains());
        }
        let comparisons = self.shown().filter_map(|measured| self.comparison_table(measured));
        let tables =
            std::iter::once(self.table(columns)).chain(self.growth_table()).chain(comparisons);
        let tables = tables.chain(self.ranking_table());
        let remarks = self.ranking.iter().map(|ranking| ranking.verdict(self)).chain(self.doubts());
        let remarks = remarks.map(|remark| textwrap::fill(&printable(&remark), width) + "\n");
        let tables = tables.map(|Table { rows, left }| folded(&rows, left, width));
        tables.chain(remarks).collect::<Vec<_>>().join("\n")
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
            column("invalid", |o| (o.invalid > 0).then(|| grouped(o.invalid))),
            column("failed", |o| (o.failed > 0).then(|| grouped(o.failed))),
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
        let has_cuts = self.outcomes.iter().any(|o| o.cut + o.invalid + o.failed > 0);
        let columns = vec![
            quantile("10th percentile", |figures| figures.p10),
            quantile("median", |figures| figures.median),
            quantile("90th percentile", |figures| figures.p90),
            measured.numbers("mean", |figures| figures.sample.mean()),
            measured.numbers("PAR-2", |figures| figures.par2.filter(|_| has_cuts)),
            measured.numbers("expected cost", |figures| figures.expected.filter(|_| has_cuts)),
            measured.numbers("best cutoff", |figures| Some(figures.cutoff?.length)),
            measured.numbers("cost with it, starts included", |figures| Some(figures.cutoff?.cost)),
            measured.gains(),
        ];
        let mut table = self.table(columns);
        let mut applies = std::iter::once(true).chain(measured.cells.iter().map(Option::is_some));
        table.rows.retain(|_| applies.next() == Some(true));
        table
    }

    pub(super) fn growth_table(&self) -> Option<Table> {
        let size = self.layout.axis.as_ref()?.label.split(' ').next()?;
        let mut rows = vec![["growth of the median", "", "fit", "over"].map(String::from).to_vec()];
        for measured in self.shown() {
            for (series, growth) in self.layout.series.iter().zip(&measured.growth) {
                let Some(growth) = growth else { continue };
                let error = growth.error.map(|error| format!(" ± {error:.2}")).unwrap_or_default();
                let (name, fit) =
                    (measured.measure.name(), format!("{size}^{:.2}{error}", growth.exponent));
                let mut over = counted(series.cells.len(), "size");
                if growth.sizes < series.cells.len() {
                    over = format!("{} of {over}", growth.sizes);
                }
                rows.push(vec![name.to_owned(), series.label.clone(), fit, over]);
            }
        }
        (rows.len() > 1).then_some(Table { rows, left: 3 })
    }

    /// Each comparison in one measure, over all the instances that its two solvers share.
    pub(super) fn comparison_table(&self, measured: &Measured) -> Option<Table> {
        let rows = measured
            .comparisons
            .iter()
            .map(|comparison| paired_row(&self.rivals(comparison), comparison.overall));
        paired_table(&[measured.measure.noun(), "against"], rows.collect())
    }

    /// The same instance by instance, if any has several.
    pub(super) fn meeting_table(&self, measured: &Measured) -> Option<Table> {
        measured.comparisons.iter().find(|comparison| comparison.meetings.len() > 1)?;
        let rows = measured.comparisons.iter().flat_map(|comparison| {
            let [solver, against] = self.rivals(comparison);
            comparison.meetings.iter().map(move |meeting| {
                paired_row(
                    &[solver, against, &self.layout.instances[meeting.instance]],
                    meeting.paired,
                )
            })
        });
        paired_table(&[measured.measure.noun(), "against", "instance"], rows.collect())
    }

    /// One row a cell: what names it, and those of `figures` that are not blank all the way down.
    pub(super) fn table(&self, figures: Vec<Column>) -> Table {
        let design = &self.manifest.design;
        let names = self.layout.names.iter().map(|name| (!name.is_empty()).then(|| name.clone()));
        let heading = if design.has_series() { "series" } else { "command" };
        let mut columns = vec![Column(heading.to_owned(), names.collect())];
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

    fn gains(&self) -> Column {
        self.column("gain by restarts".to_owned(), |figures| Some(format!("{:.2}×", figures.gain?)))
    }

    fn numbers(&self, heading: &str, number: impl Fn(&Statistics) -> Option<f64>) -> Column {
        self.column(heading.to_owned(), |figures| Some(self.measure.show(number(figures)?)))
    }
}

fn paired_table(names: &[&str], mut rows: Vec<Vec<String>>) -> Option<Table> {
    let header = names.iter().chain(&["pairs", "less", "more", "median ratio"]);
    rows.insert(0, header.map(|&heading| heading.to_owned()).collect());
    (rows.len() > 1).then_some(Table { rows, left: names.len() })
}

fn paired_row(names: &[&str], paired: Paired) -> Vec<String> {
    let show = |ratio: f64| match ratio {
        f64::INFINITY => "∞".to_owned(),
        1e-6..0.1 => format!("{ratio:.*}", (1.0 - ratio.log10().floor()) as usize),
        _ => roughly(Magnitude::new(ratio)),
    };
    let range =
        |(low, high): (f64, f64), from: &str, up_to: &str| match (low > 0.0, high.is_finite()) {
            _ if low == high => Some(show(low)),
            (true, true) => Some(format!("{} to {}", show(low), show(high))),
            (true, false) => Some(format!("{from} {}", show(low))),
            (false, true) => Some(format!("{up_to} {}", show(high))),
            (false, false) => None,
        };
    let mut ratio = range(paired.median, "over", "under").unwrap_or_else(|| BLANK.to_owned());
    let interval =
        range(paired.interval, "from", "up to").filter(|_| paired.interval != paired.median);
    ratio.extend(interval.map(|interval| format!(" ({interval})")));
    let counts = [paired.pairs, paired.cheaper, paired.dearer].map(grouped);
    names.iter().map(|&name| name.to_owned()).chain(counts).chain([ratio]).collect()
}

fn cost(measure: &Measure, cost: Cost) -> String {
    let unknown = if *measure == Measure::Gap { "no solution" } else { OVER_THE_CAP };
    cost.exact().map_or(unknown.to_owned(), |cost| measure.show(cost))
}

pub(super) fn with_interval(measure: &Measure, Quantile { value, low, high }: Quantile) -> String {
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
