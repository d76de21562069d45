//! The ranking and the values reached, as tables for people.

use super::measure::Measure;
use super::summary::{Statistics, Summary};
use super::tables::{BLANK, Column, Table, with_interval};
use crate::experiment::Row;
use crate::experiment::stats::Standing;
use crate::human::{duration, grouped};

impl Summary<'_> {
    pub(super) fn ranking_table(&self) -> Option<Table> {
        let row = |(place, own): (usize, &Standing)| {
            let (low, high) = own.interval;
            let behind = if own.is_behind { "yes" } else { "cannot tell" };
            vec![
                self.layout.solvers[own.entrant].label.clone(),
                format!("{:.2} ({low:.2} to {high:.2})", own.mean),
                grouped(own.wins),
                grouped(own.ties),
                if place == 0 { BLANK } else { behind }.to_owned(),
            ]
        };
        let mut rows = vec![
            ["setting", "mean rank", "wins", "ties", "behind the first"].map(String::from).to_vec(),
        ];
        rows.extend(self.ranking.as_ref()?.standings.iter().enumerate().map(row));
        Some(Table { rows, left: 1 })
    }

    pub(super) fn quality_table(&self) -> Table {
        let known = self.by_cell("best known", |cell| {
            let mut known = self.quality_of(cell).iter().flatten().map(|it| it.known);
            known.next()?.filter(|&first| known.all(|it| it == Some(first))).map(number)
        });
        let best = self.by_cell("best run", |cell| {
            let sign = self.sign(cell)?;
            let costs = self.runs_of(cell).iter().filter_map(|(_, row)| Some(sign * row.best()?));
            costs.reduce(f64::min).map(|cost| number(sign * cost))
        });
        let reached = self.by_cell("reached the target", |cell| {
            let judged = self.quality_of(cell).iter().flatten();
            let (reached, all) =
                (judged.clone().filter(|it| it.to_target.is_some()).count(), judged.count());
            (all > 0).then(|| format!("{}/{}", grouped(reached), grouped(all)))
        });
        let time = self.of_measure("median time to it", Measure::ToTarget, |it| {
            it.median.value.exact().map(duration)
        });
        let integral = self.of_measure("mean primal integral", Measure::Integral, |it| {
            it.sample.mean().map(duration)
        });
        self.table(
            [known, best]
                .into_iter()
                .chain(self.median_qualities())
                .chain([reached, time, integral])
                .collect(),
        )
    }

    pub(super) fn median_qualities(&self) -> [Column; 3] {
        let median = |heading, value| {
            self.by_cell(heading, |cell| self.quantiles(cell, value)[1].map(number))
        };
        let gap = |it: &Statistics| Some(with_interval(&Measure::Gap, it.median));
        [
            median("median value", Row::best),
            median("median bound", Row::bound),
            self.of_measure("median gap", Measure::Gap, gap),
        ]
    }

    fn by_cell(&self, heading: &str, entry: impl Fn(usize) -> Option<String>) -> Column {
        Column(heading.to_owned(), (0..self.outcomes.len()).map(entry).collect())
    }

    fn of_measure(
        &self,
        heading: &str,
        measure: Measure,
        entry: fn(&Statistics) -> Option<String>,
    ) -> Column {
        let measured = self.measured.iter().find(|it| it.measure == measure);
        self.by_cell(heading, |cell| entry(measured?.cells[cell].as_ref()?))
    }
}

/// A value of an objective, in full but for the noise of a median.
fn number(value: f64) -> String {
    if value.abs() >= 1e18 {
        return format!("{value:e}");
    }
    let digits = format!("{:.6}", value.abs());
    let (whole, fraction) = digits.split_at(digits.len() - 7);
    let sign = if value < 0.0 { "-" } else { "" };
    format!("{sign}{}{}", grouped(whole), fraction.trim_end_matches('0').trim_end_matches('.'))
}
