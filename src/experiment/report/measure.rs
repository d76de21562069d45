//! The things that are measured about a run. Each has its own unit, and no two share an axis.

use super::quality::Quality;
use crate::experiment::stats::Cost;
use crate::experiment::{Caps, Cell, Row, Slot};
use crate::human::{duration, percent, roughly};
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
    Gap,
    Integral,
    ToTarget,
    /// Any other numeric column of `runs.csv`.
    Field(String),
}

impl Measure {
    /// What every summary has.
    pub(super) const USUAL: [Self; 4] = [Self::Steps, Self::Nodes, Self::Clauses, Self::Seconds];

    /// The kinds of counted work.
    pub(super) const WORK: [Self; 3] = [Self::Steps, Self::Nodes, Self::Clauses];
    /// What that of an optimisation has as well.
    pub(super) const QUALITY: [Self; 3] = [Self::Gap, Self::Integral, Self::ToTarget];

    pub(super) fn named(name: &str) -> Self {
        let mut counters = Self::USUAL
            .into_iter()
            .chain([Self::Checked, Self::Restarts, Self::Tries])
            .chain(Self::QUALITY);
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
            Self::Gap => "gap_to_best",
            Self::Integral => "primal_integral",
            Self::ToTarget => "seconds_to_target",
            Self::Field(name) => name,
        }
    }

    /// For headings.
    pub(super) fn noun(&self) -> &str {
        match self {
            Self::Seconds => "time",
            Self::Gap | Self::Integral | Self::ToTarget => self.label(),
            _ => self.name(),
        }
    }

    pub(super) fn label(&self) -> &str {
        match self {
            Self::Steps => "repair steps",
            Self::Nodes => "promising nodes",
            Self::Clauses => "clauses learnt",
            Self::Checked => "nodes checked",
            Self::Tries => "tries to start",
            Self::Gap => "gap to the best known",
            Self::Integral => "primal integral",
            Self::ToTarget => "seconds to the target",
            _ => self.name(),
        }
    }

    /// Whether it grows while a run goes on, so that a cut run shows only a lower bound.
    pub(super) fn is_cost(&self) -> bool {
        !matches!(self, Self::Gap | Self::Integral | Self::Field(_))
    }

    pub(super) fn cap(&self, caps: Caps) -> Option<f64> {
        match self {
            Self::Steps => caps.steps.map(|cap| cap as f64),
            Self::Nodes => caps.nodes.map(|cap| cap as f64),
            Self::Clauses => caps.clauses.map(|cap| cap as f64),
            Self::Seconds | Self::ToTarget => caps.seconds,
            _ => None,
        }
    }

    pub(super) fn of(&self, row: &Row) -> Option<f64> {
        let stats = row.stats;
        Some(match self {
            Self::Steps => stats.steps as f64,
            Self::Nodes => stats.nodes as f64,
            Self::Clauses => stats.clauses as f64,
            Self::Checked => stats.checked as f64,
            Self::Restarts => stats.restarts as f64,
            Self::Tries => stats.tries as f64,
            Self::Seconds => row.seconds,
            Self::Field(name) => row.number(name)?,
            Self::Gap | Self::Integral | Self::ToTarget => return None,
        })
    }

    /// The values of one cell's runs, unless it does not apply to them, or some run lacks it.
    pub(super) fn costs(
        &self,
        cell: &Cell,
        rows: &[(Slot, Row)],
        quality: &[Option<Quality>],
    ) -> Option<Vec<Cost>> {
        if Self::QUALITY.contains(self) {
            return self.qualities(cell, rows, quality);
        }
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

    /// A run without a solution is worse than any with one, and one that missed the target would need longer than it had.
    fn qualities(
        &self,
        cell: &Cell,
        rows: &[(Slot, Row)],
        quality: &[Option<Quality>],
    ) -> Option<Vec<Cost>> {
        let worst = quality.iter().filter_map(|own| own.as_ref()?.gap).fold(1.0, f64::max);
        let longest =
            rows.iter().map(|(_, row)| row.seconds).chain(cell.caps.seconds).fold(0.0, f64::max);
        let cost = |place: usize| {
            let own = (*quality.get(place)?)?;
            Some(match self {
                Self::Gap => own.gap.map_or(Cost::Over(worst), Cost::Exactly),
                Self::ToTarget => own.to_target.map_or(Cost::Over(longest), Cost::Exactly),
                _ => Cost::Exactly(own.integral),
            })
        };
        (0..rows.len()).map(cost).collect()
    }

    /// A value for people.
    pub(super) fn show(&self, value: f64) -> String {
        match self {
            Self::Seconds | Self::Integral | Self::ToTarget => duration(value),
            Self::Gap if value < 0.01 => percent(value),
            Self::Gap => format!("{:.1}%", 100.0 * value),
            _ if value < 0.0 => format!("-{}", self.show(-value)),
            _ => roughly(Magnitude::new(value)),
        }
    }
}
