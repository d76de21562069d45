//! What an answer adds to a verb's record and summary.

use serde_json::{Map, Value, json};

use super::flags::with_flags;
use crate::human::{counted, percent};
use crate::verbs::{Answer, Bounds, Detail};

#[derive(Default)]
pub(crate) struct Findings {
    /// Further fields of the JSON.
    pub(crate) fields: Map<String, Value>,
    /// Further lines of the summary.
    pub(crate) remarks: Vec<String>,
}

impl Findings {
    pub(crate) fn of(bounds: Option<&Bounds>, details: Vec<Detail>) -> Self {
        let mut findings = Self::default();
        bounds.into_iter().for_each(|bounds| findings.add_bounds(bounds));
        for detail in details {
            match detail {
                Detail::Remark(remark) | Detail::Caveat(remark) => findings.remarks.push(remark),
                Detail::Advice(advice) => findings.remarks.push(with_flags(&advice)),
                Detail::Shown(reason) => findings.set("reason", with_flags(&reason)),
                Detail::Unique(is_unique) => findings.set("unique", is_unique),
                Detail::Total(total) => findings.set("total", total),
                Detail::Distance(distance) => findings.set("distance", distance),
                Detail::Closest { below, above } => {
                    findings.set("closest", json!({ "below": below, "above": above }));
                }
            }
        }
        findings
    }

    /// The same for the answer of `solve`.
    pub(crate) fn of_answer<S>(answer: &Answer<S>) -> Self {
        let mut findings = Self::of(answer.bounds.as_ref(), answer.details.clone());
        if let Some(changes) = answer.changes {
            findings.set("changes", changes);
            if answer.bounds.as_ref().is_none_or(|bounds| bounds.unit != Bounds::CHANGES) {
                findings
                    .remarks
                    .insert(0, format!("{} from the start", counted(changes, "change")));
            }
        }
        findings
    }

    fn add_bounds(&mut self, bounds: &Bounds) {
        let [best, bound] = values(bounds);
        let proved = match bounds.gap() {
            None => "no bound is proved".to_owned(),
            Some(gap) => {
                format!("the proved bound is {}, a gap of {}", plain(&bound), percent(gap))
            }
        };
        let standing = match bounds.stop {
            _ if bounds.optimal => "proved optimal".to_owned(),
            Some(stop) => format!("{proved}, and {stop}"),
            None => proved,
        };
        self.remarks.push(format!("{}: {}; {standing}", bounds.unit, plain(&best)));
        self.set("best", best);
        self.set("bound", bound);
        self.set("gap", bounds.gap());
        self.set("optimal", bounds.optimal);
    }

    fn set(&mut self, field: &str, value: impl Into<Value>) {
        self.fields.insert(field.to_owned(), value.into());
    }

    /// `headline` with the remarks below it.
    pub(crate) fn under(&self, headline: String) -> String {
        self.remarks.iter().fold(headline, |text, remark| text + "\n  " + remark)
    }
}

/// The best value and the bound: numbers, or decimal strings for amounts.
pub(crate) fn values(bounds: &Bounds) -> [Value; 2] {
    match bounds.written.clone() {
        Some(written) => written.map(Value::from),
        None => [Some(bounds.best), bounds.proved_bound()].map(|value| json!(value)),
    }
}

/// One of the [`values`], for people.
pub(crate) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
