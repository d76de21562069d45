//! The things that are measured about a run. Each has its own unit, and no two share an axis.

use serde_json::Value;

use crate::experiment::stats::Cost;
use crate::experiment::{Caps, Cell, Row, Slot};
use crate::human::{duration, roughly};
use crate::magnitude::Magnitude;
use crate::search::Method;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Steps,
    Nodes,
    Clauses,
    Checked,
    Restarts,
    Tries,
    Seconds,
    /// Any other numeric column of `runs.csv`.
    Field(String),
}

impl Measure {
    /// What every summary has.
    pub(super) const USUAL: [Self; 4] = [Self::Steps, Self::Nodes, Self::Clauses, Self::Seconds];

    pub(super) fn named(name: &str) -> Self {
        let mut counters =
            Self::USUAL.into_iter().chain([Self::Checked, Self::Restarts, Self::Tries]);
        counters
            .find(|measure| measure.name().eq_ignore_ascii_case(name))
            .unwrap_or(Self::Field(name.to_owned()))
    }

    /// Its column in `runs.csv`.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Steps => "steps",
            Self::Nodes => "nodes",
            Self::Clauses => "clauses",
            Self::Checked => "checked",
            Self::Restarts => "restarts",
            Self::Tries => "tries",
            Self::Seconds => "seconds",
            Self::Field(name) => name,
        }
    }

    /// For headings.
    pub(super) fn noun(&self) -> &str {
        if *self == Self::Seconds { "time" } else { self.name() }
    }

    pub(super) fn label(&self) -> &str {
        match self {
            Self::Steps => "repair steps",
            Self::Nodes => "promising nodes",
            Self::Clauses => "clauses learnt",
            Self::Checked => "nodes checked",
            Self::Tries => "tries to start",
            _ => self.name(),
        }
    }

    /// Whether it grows while a run goes on, so that a cut run shows only a lower bound.
    pub(super) fn is_cost(&self) -> bool {
        !matches!(self, Self::Field(_))
    }

    pub(super) fn cap(&self, caps: Caps) -> Option<f64> {
        match self {
            Self::Steps => caps.steps.map(|cap| cap as f64),
            Self::Nodes => caps.nodes.map(|cap| cap as f64),
            Self::Clauses => caps.clauses.map(|cap| cap as f64),
            Self::Seconds => caps.seconds,
            _ => None,
        }
    }

    fn of(&self, row: &Row) -> Option<f64> {
        let stats = row.stats;
        Some(match self {
            Self::Steps => stats.steps as f64,
            Self::Nodes => stats.nodes as f64,
            Self::Clauses => stats.clauses as f64,
            Self::Checked => stats.checked as f64,
            Self::Restarts => stats.restarts as f64,
            Self::Tries => stats.tries as f64,
            Self::Seconds => row.seconds,
            Self::Field(name) => match row.fields().get(name)? {
                Value::String(number) => number.parse().ok().filter(|n: &f64| n.is_finite())?,
                Value::Bool(truth) => f64::from(*truth),
                other => other.as_f64()?,
            },
        })
    }

    /// The values of one cell's runs, unless it does not apply to them, or some run lacks it.
    pub(super) fn costs(&self, cell: &Cell, rows: &[(Slot, Row)]) -> Option<Vec<Cost>> {
        let applies = |row: &Row| match self {
            Self::Steps if row.method.is_some_and(Method::is_local) => true,
            // Local search may look at a tree's root, which is no measure of its work.
            Self::Nodes | Self::Checked if row.method.is_some_and(Method::is_local) => {
                self.of(row) > Some(1.0)
            }
            Self::Restarts => !cell.is_outside(),
            Self::Seconds | Self::Field(_) => true,
            _ => self.of(row) > Some(0.0),
        };
        let cost = |(_, row): &(Slot, Row)| {
            let value = self.of(row)?;
            Some(match self.cap(cell.caps) {
                // A quick crash or a wrong answer is no faster than a run that reached the limit.
                Some(cap) if row.is_fault(cell) => Cost::Over(cap.max(value)),
                _ if row.cut && self.is_cost() => Cost::Over(value),
                _ => Cost::Exactly(value),
            })
        };
        rows.iter().any(|(_, row)| applies(row)).then(|| rows.iter().map(cost).collect())?
    }

    /// A value for people.
    pub(super) fn show(&self, value: f64) -> String {
        match self {
            Self::Seconds => duration(value),
            _ if value < 0.0 => format!("-{}", self.show(-value)),
            _ => roughly(Magnitude::new(value)),
        }
    }
}
