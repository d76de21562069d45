//! Which charts an experiment gets. Each draws every series, or says why it does not.

mod anytime;
mod distributions;
mod heat;
mod scaling;
mod versus;

use super::measure::Measure;
use super::summary::Summary;
use crate::draw::chart::{Axis, Chart, Scale};

/// The first that an experiment has is its main chart.
const KINDS: [&str; 9] = [
    "anytime",
    "heat",
    "scaling",
    "distribution",
    "success",
    "profile",
    "solved",
    "versus",
    "survival",
];

/// A chart as a file.
pub(super) struct Figure {
    pub(super) file: String,
    pub(super) topic: Topic,
    pub(super) svg: String,
}

/// The part of the page that has a chart.
#[derive(Clone, PartialEq)]
pub(super) enum Topic {
    Ranking,
    Quality,
    Outcomes,
    Measure(Measure),
}

/// Its place among the kinds.
fn kind(file: &str) -> Option<usize> {
    let kind = file.strip_prefix("chart-")?.strip_suffix(".svg")?.split('-').next()?;
    KINDS.iter().position(|&known| known == kind)
}

pub(super) fn is_chart(file: &str) -> bool {
    kind(file).is_some()
}

pub(super) fn all(summary: &Summary<'_>) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add = |topic: &Topic, words: &[&str], pictures: Vec<String>| {
        let words = words.iter().map(|word| word.replace(|c: char| !c.is_alphanumeric(), "_"));
        let name = Vec::from_iter(words).join("-");
        for (page, svg) in (1..).zip(pictures) {
            let number = if page == 1 { String::new() } else { format!("-{page}") };
            figures.push(Figure {
                file: format!("chart-{name}{number}.svg"),
                topic: topic.clone(),
                svg,
            });
        }
    };
    for ([across, up], svg) in heat::maps(summary) {
        add(&Topic::Ranking, &["heat", across, up], vec![svg]);
    }
    add(&Topic::Quality, &["anytime"], pages(anytime::gaps(summary, &Measure::Seconds)));
    add(&Topic::Quality, &["profile"], pages(anytime::profile(summary)));
    for work in &Measure::WORK {
        add(&Topic::Quality, &["anytime", work.name()], pages(anytime::gaps(summary, work)));
    }
    add(&Topic::Outcomes, &["success"], pages(scaling::success(summary)));
    for measured in summary.shown() {
        let (topic, name) = (&Topic::Measure(measured.measure.clone()), measured.measure.name());
        add(topic, &["scaling", name], pages(scaling::medians(summary, measured)));
        add(topic, &["solved", name], pages(distributions::solved(summary, measured)));
        add(topic, &["versus", name], pages(versus::scatters(summary, measured)));
        add(topic, &["distribution", name], distributions::finished(summary, measured).pages());
        add(topic, &["survival", name], pages(distributions::survival(summary, measured)));
    }
    figures
}

fn pages(charts: impl IntoIterator<Item = Chart>) -> Vec<String> {
    charts.into_iter().flat_map(Chart::pages).collect()
}

impl Summary<'_> {
    pub(crate) fn main_chart(&self) -> Option<String> {
        all(self).into_iter().min_by_key(|figure| kind(&figure.file)).map(|figure| figure.svg)
    }

    /// What an axis says of a measure.
    fn caption(&self, measure: &Measure) -> String {
        let analysis = &self.manifest.analysis;
        let is_renamed = analysis.labels.contains_key(measure.name());
        let unit = match measure {
            Measure::Seconds | Measure::ToTarget => is_renamed.then_some("s"),
            Measure::Integral => Some("s"),
            _ => None,
        };
        analysis.caption(measure.name(), measure.label(), unit)
    }

    fn axis(&self, measure: &Measure) -> Axis {
        let scale = if *measure == Measure::Gap { Scale::Percent } else { Scale::Fitting };
        Axis::new(&self.caption(measure), scale)
    }
}

impl Measure {
    /// Why a chart of this measure lacks a curve.
    fn lack(&self) -> String {
        match self.is_cost() {
            true => format!("the runs count no {}", self.label()),
            false => format!("some runs have no {}", self.label()),
        }
    }
}
