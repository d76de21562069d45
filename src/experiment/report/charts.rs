//! Which charts an experiment gets, and what is in them.

use super::series::Series;
use super::summary::{Measured, Summary};
use crate::draw::chart::{Axis, Band, Chart, Curve, Interpolation, MOST_CURVES, Scale};
use crate::experiment::stats::Sample;

/// More curves than fit in one chart go into further ones, up to this many.
const MOST_CHARTS_OF_A_KIND: usize = 3;
/// A distribution is drawn from about this many runs, and from its whole tail.
const MOST_STEPS: usize = 200;
const KINDS: [&str; 4] = ["success", "scaling", "distribution", "survival"];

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
    let [success, scaling, distribution, survival] = KINDS;
    let mut figures = files(success, None, summary.success_chart());
    for measured in summary.shown() {
        let measure = Some(measured.measure.name());
        figures.extend(files(scaling, measure, summary.scaling_chart(measured)));
        figures.extend(files(distribution, measure, Some(summary.distribution_chart(measured))));
        if measured.measure.is_cost() {
            figures.extend(files(survival, measure, Some(summary.survival_chart(measured))));
        }
    }
    figures
}

fn files(kind: &str, measure: Option<&str>, chart: Option<Chart>) -> Vec<Figure> {
    let Some(mut chart) = chart else { return Vec::new() };
    let mut curves = std::mem::take(&mut chart.curves);
    curves.retain(|curve| !curve.points.is_empty());
    let name =
        measure.map(|name| format!("-{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")));
    let pages = curves.chunks(MOST_CURVES).take(MOST_CHARTS_OF_A_KIND).enumerate();
    let figures = pages.filter_map(|(page, shown)| {
        let mut chart = Chart { curves: shown.to_vec(), ..chart.clone() };
        let first = page * MOST_CURVES;
        if shown.len() < curves.len() {
            chart.title +=
                &format!(" (curves {} to {} of {})", first + 1, first + shown.len(), curves.len());
        }
        let number = if page == 0 { String::new() } else { format!("-{}", page + 1) };
        let file = format!("chart-{kind}{}{number}.svg", name.as_deref().unwrap_or_default());
        Some(Figure { file, measure: measure.map(String::from), svg: chart.svg()? })
    });
    figures.collect()
}

impl Summary<'_> {
    /// A curve for each series, through what `point` gives for each of its cells.
    fn along_the_axis(
        &self,
        title: &str,
        y: Axis,
        point: impl Fn(usize) -> Option<(f64, Band)>,
    ) -> Option<Chart> {
        let key = &self.manifest.design.keys[self.layout.axis?.key];
        let curve = |series: &Series| {
            let points = series.cells.iter().filter_map(|&(cell, x)| Some((x?, point(cell)?)));
            let (points, bands) = points.map(|(x, (y, band))| ((x, y), band)).unzip();
            Curve {
                label: series.label.clone(),
                points,
                bands,
                interpolation: Interpolation::Linear,
            }
        };
        let curves = self.layout.series.iter().map(curve).collect();
        Some(Chart { title: title.to_owned(), x: Axis::new(key, Scale::Fitting), y, curves })
    }

    fn success_chart(&self) -> Option<Chart> {
        self.outcomes.iter().find(|outcomes| outcomes.solved < outcomes.runs)?;
        let y = Axis::new("share of runs solved", Scale::Share);
        self.along_the_axis("Runs solved, with 95% intervals", y, |cell| {
            let rate = self.outcomes[cell].success;
            Some((rate.share, Band { low: rate.low, high: rate.high }))
        })
    }

    fn scaling_chart(&self, measured: &Measured) -> Option<Chart> {
        let y = Axis::new(measured.measure.label(), Scale::Fitting);
        self.along_the_axis("Median, with the 10th to 90th percentile", y, |cell| {
            let figures = measured.cells[cell].as_ref()?;
            let band =
                Band { low: figures.p10.value.at_least(), high: figures.p90.value.at_least() };
            Some((figures.median.value.exact()?, band))
        })
    }

    fn distribution_chart(&self, measured: &Measured) -> Chart {
        let is_cost = measured.measure.is_cost();
        Chart {
            title: if is_cost { "Run-length distribution" } else { "Distribution" }.to_owned(),
            x: Axis::new(measured.measure.label(), Scale::Fitting),
            y: Axis::new(
                if is_cost { "share of runs finished" } else { "share of runs" },
                Scale::Share,
            ),
            curves: self.staircases(measured, |share| share),
        }
    }

    fn survival_chart(&self, measured: &Measured) -> Chart {
        let mut curves = self.staircases(measured, |share| 1.0 - share);
        curves
            .retain(|curve| curve.points.first().map(|p| p.0) != curve.points.last().map(|p| p.0));
        Chart {
            title: "Survival: a straight line is a heavy tail".to_owned(),
            x: Axis::new(measured.measure.label(), Scale::Logarithmic),
            y: Axis::new("share of runs not yet finished", Scale::Logarithmic),
            curves,
        }
    }

    /// A curve for each cell or, where they are too many, for the last of each series whose median is known.
    fn staircases(&self, measured: &Measured, height: fn(f64) -> f64) -> Vec<Curve> {
        let has_median = |&cell: &usize| {
            measured.cells[cell]
                .as_ref()
                .is_some_and(|figures| figures.median.value.exact().is_some())
        };
        let cells: Vec<usize> = if measured.cells.iter().flatten().count() <= MOST_CURVES {
            (0..measured.cells.len()).collect()
        } else {
            let last = |series: &Series| {
                let mut cells = series.cells.iter().map(|&(cell, _)| cell);
                cells.clone().rfind(has_median).or(cells.next())
            };
            self.layout.series.iter().filter_map(last).collect()
        };
        let curve = |cell: usize| {
            let steps = staircase(&measured.cells[cell].as_ref()?.sample);
            let points = steps.into_iter().map(|(cost, share)| (cost, height(share))).collect();
            let label = self.layout.labels[cell].clone();
            Some(Curve { label, points, bands: Vec::new(), interpolation: Interpolation::Step })
        };
        cells.into_iter().filter_map(curve).collect()
    }
}

/// Each cost with the share of runs that finished within it. It ends at the first cut run, beyond
/// which the share is unknown.
fn staircase(sample: &Sample) -> Vec<(f64, f64)> {
    let (runs, known) = (sample.runs(), sample.known().count());
    let mut steps: Vec<_> = sample.known().take(1).map(|first| (first, 0.0)).collect();
    let mut next = 1;
    for (finished, cost) in (1..).zip(sample.known()) {
        if finished == next || finished == known {
            steps.push((cost, finished as f64 / runs as f64));
            next += (runs / MOST_STEPS).min((runs - finished) / 20).max(1);
        }
    }
    steps.extend(
        sample.first_cut().filter(|_| known > 0).map(|cap| (cap, known as f64 / runs as f64)),
    );
    steps
}
