//! Conditions that a solution should meet, and what it costs not to.

use super::origin::Origin;
use super::{Assignment, Condition, Expr, Model};
use crate::search::optimiser::Sense;

#[derive(Clone)]
pub(super) struct Preference {
    condition: Condition,
    weight: i64,
    origin: Origin,
}

impl Model {
    /// Wishes for a condition. The weights of the broken preferences are a cost: the whole objective, or else added to
    /// one that is minimised and taken from one that is maximised.
    #[track_caller]
    pub fn prefer(&mut self, condition: impl Into<Condition>, weight: i64) {
        let (condition, origin) = (condition.into(), self.origin());
        if weight < 0 {
            let name = origin.full_name("preference", self.preferences.len());
            self.refuse(format!(
                "the weight of {name} is {weight}, which is negative; prefer the opposite condition"
            ));
        }
        if self.accepts(condition.as_expr()) {
            self.preferences.push(Preference { condition, weight, origin });
        }
    }

    /// The objective with the cost of the preferences.
    pub(super) fn goal(&self) -> Option<(Expr, Sense)> {
        if self.preferences.is_empty() {
            return self.objective.clone();
        }
        let cost = Expr::weighted_sum(
            self.preferences.iter().map(|it| (it.weight, !it.condition.clone())),
        );
        Some(match self.objective.clone() {
            None => (cost, Sense::Minimise),
            Some((objective, Sense::Minimise)) => (objective + cost, Sense::Minimise),
            Some((objective, Sense::Maximise)) => (objective - cost, Sense::Maximise),
        })
    }

    /// Leaves the same solutions, with none better than another.
    pub(super) fn drop_goal(&mut self) {
        self.preferences.clear();
        // A solution gives the objective a value, whichever that is.
        if let Some((objective, _)) = self.objective.take().filter(|(it, _)| it.as_var().is_none())
        {
            self.label_at("that the objective has a value", "the objective", &[]);
            self.add(objective.clone().equals(objective));
        }
    }

    pub(super) fn unmet(&self, solution: &Assignment) -> Vec<String> {
        let conditions =
            Vec::from_iter(self.preferences.iter().map(|it| it.condition.clone().into()));
        let judged = self.preferences.iter().zip(solution.evaluate_all(&conditions)).enumerate();
        let unmet = judged.filter(|(_, (_, truth))| *truth != Some(1));
        unmet.map(|(number, (own, _))| own.origin.full_name("preference", number)).collect()
    }
}
