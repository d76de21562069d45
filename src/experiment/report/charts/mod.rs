//! Which charts an experiment gets. Each draws every series, or says why it does not.

mod distributions;
mod scaling;
mod versus;

use super::measure::Measure;
use super::summary::Summary;
use crate::draw::chart::{Axis, Chart, Scale};

const KINDS: [&str; 6] = ["success", "scaling", "solved", "versus", "distribution", "survival"];

/// A chart as a file.
pub(super) struct Figure {
    pub(super) file: String,
    /// The name of its measure, if it is of one.
    pub(super) measure: Option<String>,
    pub(super) svg: String,
}

pub(super) fn is_chart(file: &str) -> bool {
    let kind = file.strip_prefix("chart-").and_then(|rest| rest.split(['-', '.']).next());
    file.ends_with(".svg") && kind.is_some_and(|kind| KINDS.contains(&kind))
}

pub(super) fn all(summary: &Summary<'_>) -> Vec<Figure> {
    let [success, of_a_measure @ ..] = KINDS;
    let mut charts = vec![(success, None, Vec::from_iter(scaling::success(summary)))];
    for measured in summary.shown() {
        let own = [
            Vec::from_iter(scaling::medians(summary, measured)),
            Vec::from_iter(distributions::solved(summary, measured)),
            versus::scatters(summary, measured),
            vec![distributions::finished(summary, measured)],
            Vec::from_iter(distributions::survival(summary, measured)),
        ];
        let name = Some(measured.measure.name());
        charts.extend(of_a_measure.into_iter().zip(own).map(|(kind, charts)| (kind, name, charts)));
    }
    let mut figures = Vec::new();
    for (kind, measure, charts) in charts {
        let name =
            measure.map(|name| format!("-{}", name.replace(|c: char| !c.is_alphanumeric(), "_")));
        for (page, svg) in (1..).zip(charts.into_iter().flat_map(Chart::pages)) {
            let number = if page == 1 { String::new() } else { format!("-{page}") };
            let file = format!("chart-{kind}{}{number}.svg", name.as_deref().unwrap_or_default());
            figures.push(Figure { file, measure: measure.map(String::from), svg });
        }
    }
    figures
}

impl Measure {
    fn axis(&self) -> Axis {
        Axis::new(self.label(), Scale::Fitting)
    }

    /// Why a chart of this measure lacks a curve.
    fn lack(&self) -> String {
        match self.is_cost() {
            true => format!("the runs count no {}", self.label()),
            false => format!("some runs have no {}", self.label()),
        }
    }
}
