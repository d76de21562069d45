//! What an estimate says, as text and as JSON.

use serde_json::{Value, json};

use crate::draw::table::table;
use crate::human::{counted, grouped, long_duration, roughly};
use crate::magnitude::Magnitude;
use crate::search::Method;
use crate::search::estimate::{Estimate, Figure, Standing, WIDEST};
use crate::verbs::{Forecast, Reference};

/// The engine's speed comes from a short walk in one corner of the tree, and is taken to be this uncertain.
const TIMING_ERROR: f64 = 0.25;
const MOST_LEVELS_SHOWN: usize = 32;
const MOST_LEVELS_IN_JSON: usize = 10_000;

impl Forecast {
    fn seconds(&self) -> Figure {
        let checked = self.sizes.checked;
        let pace = self.seconds_per_check / self.threads as f64;
        Figure {
            mean: checked.mean * pace,
            relative_error: checked.relative_error.hypot(TIMING_ERROR),
            at_least: checked.at_least * (pace * (1.0 - 2.0 * TIMING_ERROR)),
            ..checked
        }
    }

    /// Why the probes show less than they could, and what to try.
    pub(super) fn cautions(&self, method: Method) -> Vec<String> {
        let Estimate { checked, solutions, .. } = &self.sizes;
        let wider = (self.width * 100).min(WIDEST);
        let better_tree = if method == Method::Textbook { " or --method backtrack" } else { "" };
        let advice = match self.references.is_empty() {
            true => format!("try more --probes, --width {wider}{better_tree}"),
            false => format!(
                "try --width {wider}{better_tree}, or for a plain board --method anneal, which reaches thousands of queens"
            ),
        };
        let shaky = |name: &str, figure: &Figure| {
            (figure.standing == Standing::Shaky).then(|| format!("the {name} have only a loose lower bound, since a few probes carry nearly all the weight; {advice}"))
        };
        let about_solutions = match solutions {
            None if checked.is_exact() => None,
            None => Some(format!(
                "no probe reached a solution, which does not prove that there is none; {advice}"
            )),
            Some(figure) => shaky("solutions", figure),
        };
        [shaky("nodes", checked), about_solutions].into_iter().flatten().collect()
    }

    /// The figures of one of several instances.
    pub(super) fn line(&self) -> String {
        let checked = stated(self.sizes.checked, roughly);
        format!("nodes checked: {checked}; solutions: {}", solutions_row(&self.sizes)[1])
    }

    pub(crate) fn json(&self, method: Method) -> Value {
        let levels = self.sizes.levels.iter().take(MOST_LEVELS_IN_JSON);
        let levels = levels.map(|level| json!({ "checked": number(level.checked), "nodes": number(level.nodes), "solutions": number(level.solutions) }));
        let mut json = json!({
            "checked": figure(self.sizes.checked),
            "nodes": self.sizes.nodes.map(figure),
            "solutions": self.sizes.solutions.map(figure),
            "seconds": figure(self.seconds()),
            "unpruned": self.unpruned.map(|size| format!("{size:.9}")),
            "count_core_hours": self.count.map(|seconds| number(seconds * 3600f64.recip())),
            "probes": self.sizes.probes,
            "probes_with_solutions": self.sizes.solutions.map_or(0, |figure| figure.hits),
            "width": self.width,
            "levels": levels.collect::<Vec<_>>(),
            "cautions": self.cautions(method),
        });
        self.references
            .iter()
            .for_each(|reference| json[reference.field] = number(reference.value).into());
        json
    }

    /// The main figures, as a table.
    pub(crate) fn figures(&self) -> String {
        let (seconds, threads) = (self.seconds(), counted(self.threads, "thread"));
        let mut rows = vec![
            estimated("nodes checked", Some(self.sizes.checked)),
            estimated("promising nodes", self.sizes.nodes),
            solutions_row(&self.sizes),
            row(
                "time to walk it",
                stated(seconds, long_duration),
                format!("{}, on {threads}", error(seconds, long_duration)),
            ),
        ];
        rows.extend(
            self.unpruned
                .map(|size| row("without pruning", roughly(size), "nodes, by formula".to_owned())),
        );
        rows.extend(self.references.iter().map(reference));
        rows.extend(self.count.map(|seconds| {
            let core_hours = roughly(seconds * 3600f64.recip());
            // That forecast probes a tree too, unless a plain board's own kernel gives it.
            let is_open = self.references.is_empty() && !self.sizes.checked.is_trustworthy();
            row(
                "time to count",
                long_duration(seconds) + if is_open { " or more" } else { "" },
                format!("on one core by count's own method: {core_hours} core-hours"),
            )
        }));
        table(&rows, 3)
    }

    /// The size of each level, or of every so many in a deep tree.
    pub(super) fn profile(&self) -> String {
        let levels = &self.sizes.levels;
        let every = levels.len().div_ceil(MOST_LEVELS_SHOWN);
        let shown = levels
            .iter()
            .enumerate()
            .filter(|(depth, _)| depth % every == 0 || depth + 1 == levels.len());
        let mut rows = vec![["level", "checked", "promising"].map(String::from).to_vec()];
        rows.extend(shown.map(|(depth, level)| {
            vec![grouped(depth), roughly(level.checked), roughly(level.nodes)]
        }));
        table(&rows, 0)
    }
}

/// An estimate of the solutions alone.
pub(super) struct Annealed {
    pub(super) estimate: Estimate,
    pub(super) references: Vec<Reference>,
}

impl Annealed {
    pub(super) fn caution(&self) -> Option<String> {
        let advice = "allow more with --probes, --time-limit or --max-steps";
        match self.estimate.solutions {
            None => Some(format!(
                "no run ended without conflicts, which does not prove that none can; {advice}"
            )),
            Some(figure) if figure.standing != Standing::Shaky => None,
            Some(_) => Some(format!(
                "there is only a loose lower bound, since a few runs carry nearly all the weight; {advice}"
            )),
        }
    }

    pub(super) fn json(&self) -> Value {
        let Estimate { probes, solutions, .. } = self.estimate;
        let mut json = json!({ "solutions": solutions.map(figure), "probes": probes, "cautions": Vec::from_iter(self.caution()) });
        for known in &self.references {
            json[known.field] = number(known.value).into();
            // Unlike the two figures, their ratio fits a float, and so a chart.
            json[format!("over_{}", known.field)] =
                solutions.map(|figure| figure.mean / known.value).into();
        }
        json
    }

    pub(super) fn figures(&self) -> String {
        let solutions = solutions_row(&self.estimate);
        table(
            &Vec::from_iter([solutions].into_iter().chain(self.references.iter().map(reference))),
            3,
        )
    }
}

fn number(number: Magnitude) -> String {
    format!("{number:.5}")
}

fn figure(figure: Figure) -> Value {
    json!({ "mean": number(figure.mean), "relative_error": figure.relative_error, "trusted": figure.is_trustworthy(), "at_least": number(figure.at_least) })
}

fn row(name: &str, value: String, remark: String) -> Vec<String> {
    vec![name.to_owned(), value, remark]
}

/// What is known of a number.
fn stated(figure: Figure, show: fn(Magnitude) -> String) -> String {
    match figure.is_trustworthy() {
        true => show(figure.mean),
        false => format!("at least {}", show(figure.at_least)),
    }
}

fn error(figure: Figure, show: fn(Magnitude) -> String) -> String {
    let (mean, percent) = (show(figure.mean), 100.0 * figure.relative_error);
    let bar = format!("± {percent:.*}%", usize::from(percent < 10.0) + usize::from(percent < 0.1));
    match figure.standing {
        Standing::Trusted if figure.is_exact() => "exact".to_owned(),
        Standing::Trusted => bar,
        Standing::Open if percent >= 100.0 => format!("{mean} if no rare path is heavier"),
        Standing::Open => format!("{mean} {bar} if no rare path is heavier"),
        Standing::Shaky => format!("the mean of {mean} cannot be trusted"),
    }
}

fn estimated(name: &str, figure: Option<Figure>) -> Vec<String> {
    match figure {
        Some(figure) => row(name, stated(figure, roughly), error(figure, roughly)),
        None => row(name, "none seen".to_owned(), String::new()),
    }
}

fn solutions_row(sizes: &Estimate) -> Vec<String> {
    match sizes.solutions {
        None if sizes.checked.is_exact() => row("solutions", "0".to_owned(), "exact".to_owned()),
        figure => estimated("solutions", figure),
    }
}

fn reference(known: &Reference) -> Vec<String> {
    row(&known.field.replace('_', " "), roughly(known.value), known.label.clone())
}
