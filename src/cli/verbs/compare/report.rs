//! A comparison as a table and as JSON.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::cli::findings::{plain, values};
use crate::cli::flags::with_flags;
use crate::draw::table::table;
use crate::experiment::stats::{Cost, Sample};
use crate::experiment::tidy;
use crate::human::{counted, duration, grouped, listed, roughly};
use crate::magnitude::Magnitude;
use crate::search::{Method, Outcome, Stats};
use crate::verbs::compare::{Attempt, Census, Entrant};

const BLANK: &str = "–";

type Counter = fn(Stats) -> u64;

/// How much of all solutions a local search found.
struct Coverage {
    /// The runs that found one.
    finds: usize,
    distinct: usize,
    /// The distinct solutions that as many uniform draws would give on average.
    if_uniform: f64,
    /// How often the commonest solution came up.
    most_often: usize,
    /// Pearson's χ² over its degrees of freedom, which is about 1 for uniform draws.
    unevenness: Option<f64>,
}

impl Entrant {
    fn times(&self, outcome: Outcome<()>) -> usize {
        self.attempts.iter().filter(|attempt| attempt.answer.outcome == outcome).count()
    }

    fn median(&self, cost: impl Fn(&Attempt) -> f64) -> Option<Cost> {
        let cost = |run: &Attempt| {
            if run.answer.is_cut() { Cost::Over(cost(run)) } else { Cost::Exactly(cost(run)) }
        };
        Some(Sample::new(self.attempts.iter().map(cost).collect())?.quantile(0.5).value)
    }

    fn seconds(&self) -> Option<Cost> {
        self.median(|attempt| attempt.seconds)
    }

    /// What the method's work is counted in.
    pub(super) fn unit_of_work(&self) -> Option<(&'static str, Counter)> {
        Some(match self.method {
            Method::Repair | Method::MinConflicts => ("steps", |stats| stats.steps),
            Method::Backtrack | Method::Textbook => ("nodes", |stats| stats.nodes),
            Method::Sat => ("clauses", |stats| stats.clauses),
            _ => return None,
        })
    }

    /// That unit, with the median.
    fn work(&self) -> Option<(&'static str, Cost)> {
        let (unit, counter) = self.unit_of_work()?;
        Some((unit, self.median(|attempt| counter(attempt.answer.stats) as f64)?))
    }

    /// The best value of any run.
    fn best(&self) -> Option<Value> {
        let best = self.attempts.iter().min_by(|a, b| a.cost().total_cmp(&b.cost()))?;
        let [best, _] = values(best.answer.bounds.as_ref()?);
        Some(best)
    }

    /// The median value as the command shows values.
    fn median_value(&self) -> Option<f64> {
        Some(self.attempts.first()?.answer.objective?.number(self.median_best()?))
    }

    fn coverage(&self, census: &Census) -> Option<Coverage> {
        let all = census.solutions().filter(|_| self.method.is_local())?.len() as f64;
        let mut tally: HashMap<u64, usize> = HashMap::new();
        for found in self.attempts.iter().filter_map(|attempt| attempt.fingerprint) {
            *tally.entry(found).or_default() += 1;
        }
        let finds = tally.values().sum::<usize>();
        let (draws, squares) =
            (finds as f64, tally.values().map(|times| times * times).sum::<usize>());
        Some(Coverage {
            finds,
            distinct: tally.len(),
            if_uniform: all * (1.0 - (1.0 - all.recip()).powf(draws)),
            most_often: tally.values().copied().max()?,
            unevenness: (all > 1.0).then(|| (all * squares as f64 / draws - draws) / (all - 1.0)),
        })
    }
}

/// The least median time that is known, unless it is too short for the clock.
fn fastest(entrants: &[Entrant]) -> Option<f64> {
    entrants
        .iter()
        .filter_map(|entrant| entrant.seconds()?.exact())
        .reduce(f64::min)
        .filter(|&least| least > 0.0)
}

pub(super) fn methods_json(entrants: &[Entrant], census: &Census) -> Value {
    let entry = |entrant: &Entrant| {
        let seconds = entrant.seconds().and_then(Cost::exact);
        let mut entry = json!({
            "method": entrant.method,
            "runs": entrant.attempts.len(),
            "solved": entrant.times(Outcome::Solved(())),
            "none": entrant.times(Outcome::NoSolution),
            "finished": entrant.finished(),
            "median_seconds": seconds,
            "ratio": seconds.zip(fastest(entrants)).map(|(own, best)| own / best),
        });
        if let Some((unit, work)) = entrant.work() {
            entry[format!("median_{unit}")] = work.exact().into();
        }
        if let Some(best) = entrant.best() {
            entry["best"] = best;
        }
        entry["median_best"] = entrant.median_value().map_or(Value::Null, tidy);
        if let Some(seconds) = entrant.seconds_to_best() {
            entry["median_seconds_to_best"] = seconds.into();
        }
        if let Some(Coverage { distinct, if_uniform, most_often, unevenness, .. }) =
            entrant.coverage(census)
        {
            entry["coverage"] = json!({ "distinct": distinct, "distinct_if_uniform": if_uniform, "most_often": most_often, "unevenness": unevenness });
        }
        entry
    };
    entrants.iter().filter(|entrant| entrant.refusal.is_none()).map(entry).collect()
}

pub(super) fn census_json(census: &Census) -> Value {
    match census {
        Census::Counted { count, seconds, .. } => {
            json!({ "count": count.to_string(), "seconds": seconds })
        }
        Census::Estimated(forecast) => json!({ "estimate": forecast.json(Method::Backtrack) }),
        Census::Unknown(reason) => json!({ "estimate": null, "reason": with_flags(reason) }),
    }
}

/// Which methods agree. That takes two that finished.
pub(super) fn verdict(entrants: &[Entrant]) -> String {
    let finishers = entrants.iter().filter(|entrant| entrant.finished() > 0);
    let methods: Vec<_> = finishers.map(|entrant| entrant.method).collect();
    let started = entrants.iter().filter(|entrant| entrant.refusal.is_none()).count();
    match methods[..] {
        [] => "and none finished".to_owned(),
        [only] => format!("and only {only} finished"),
        _ if methods.len() == started => "which agree".to_owned(),
        _ => format!("of which {} finished and agree", listed(methods, "and")),
    }
}

/// The comparison of one of several instances.
pub(super) fn line(entrants: &[Entrant]) -> String {
    let times = entrants.iter().filter_map(|entrant| {
        let value = entrant.median_value().map(|value| format!(" {value} in")).unwrap_or_default();
        Some(format!("{}{value} {}", entrant.method, shown(entrant.seconds()?, duration)))
    });
    times.collect::<Vec<_>>().join(", ")
}

pub(super) fn text(entrants: &[Entrant], census: &Census) -> String {
    let mut lines = vec![methods_table(entrants), census_text(census)];
    for entrant in entrants {
        lines.extend(
            entrant
                .refusal
                .as_ref()
                .map(|reason| format!("{} does not apply: {}", entrant.method, with_flags(reason))),
        );
        lines.extend(
            entrant.coverage(census).map(|coverage| format!("{} {coverage}", entrant.method)),
        );
    }
    lines.join("\n")
}

fn methods_table(entrants: &[Entrant]) -> String {
    let header = [
        "method",
        "solved",
        "none",
        "median",
        "best",
        "found after",
        "median work",
        "median time",
        "to the fastest",
    ];
    let row = |entrant: &Entrant| {
        let (seconds, none) = (entrant.seconds(), entrant.times(Outcome::NoSolution));
        let ratio = seconds.zip(fastest(entrants));
        [
            Some(entrant.method.to_string()),
            Some(format!(
                "{}/{}",
                grouped(entrant.times(Outcome::Solved(()))),
                grouped(entrant.attempts.len())
            )),
            (none > 0).then(|| grouped(none)),
            entrant.median_value().map(|value| value.to_string()),
            entrant.best().as_ref().map(plain),
            entrant.seconds_to_best().map(duration),
            entrant
                .work()
                .map(|(unit, work)| shown(work, |work| format!("{} {unit}", rounded(work)))),
            seconds.map(|seconds| shown(seconds, duration)),
            ratio.map(|(own, best)| {
                shown(own, |own| format!("{}×", rounded((own / best * 10.0).round() / 10.0)))
            }),
        ]
    };
    let entries: Vec<_> =
        entrants.iter().filter(|entrant| entrant.refusal.is_none()).map(row).collect();
    let filled =
        || (0..header.len()).filter(|&column| entries.iter().any(|row| row[column].is_some()));
    let mut rows = vec![filled().map(|column| header[column].to_owned()).collect()];
    rows.extend(
        entries.iter().map(|row| {
            filled().map(|column| row[column].clone().unwrap_or(BLANK.into())).collect()
        }),
    );
    table(&rows, 1)
}

fn census_text(census: &Census) -> String {
    match census {
        Census::Counted { count, seconds, optimum, .. } => {
            let noun = if optimum.is_some() { "optimal solution" } else { "solution" };
            format!("exhaustive search counts {} in {}", counted(count, noun), duration(*seconds))
        }
        Census::Estimated(forecast) => {
            format!(
                "exhaustive search is out of reach; its tree, by estimate:\n{}",
                forecast.figures()
            )
        }
        Census::Unknown(reason) => {
            format!(
                "exhaustive search is out of reach, and so is an estimate: {}",
                with_flags(reason)
            )
        }
    }
}

fn shown(cost: Cost, show: impl Fn(f64) -> String) -> String {
    match cost {
        Cost::Exactly(cost) => show(cost),
        Cost::Over(cost) => format!("over {}", show(cost)),
    }
}

fn rounded(number: f64) -> String {
    if number < 100.0 {
        format!("{}", (number * 10.0).round() / 10.0)
    } else {
        roughly(Magnitude::new(number.round()))
    }
}

impl std::fmt::Display for Coverage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (distinct, finds) = (grouped(self.distinct), counted(self.finds, "run"));
        write!(
            f,
            "found {distinct} of them in {finds} (uniform draws: {}), ",
            rounded(self.if_uniform)
        )?;
        write!(f, "the commonest {}", counted(self.most_often, "time"))?;
        self.unevenness
            .map_or(Ok(()), |ratio| write!(f, "; unevenness {ratio:.2} (uniform: about 1)"))
    }
}
