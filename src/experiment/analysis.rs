//! How the report reads the runs. No run depends on it, so it may change in a folder.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::human::{listed, quoted};

/// Keys that are taken to set the solver, where nothing else tells.
pub(super) const USUAL_SETTINGS: [&str; 12] = [
    "method",
    "solver",
    "algorithm",
    "heuristic",
    "policy",
    "strategy",
    "noise",
    "tabu",
    "temperature",
    "restarts",
    "shuffle",
    "pick",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Analysis {
    /// The keys that set the solver, where the caller names them. The others make the instance.
    pub(super) settings: Option<Vec<String>>,
    /// The gap to the best known that counts as reaching it.
    pub(super) target: f64,
    /// For the axes, by key or measure.
    pub(super) labels: BTreeMap<String, String>,
    pub(super) units: BTreeMap<String, String>,
    /// Whether a function draws its instance from the run's number.
    pub(super) has_instance_per_run: bool,
}

impl Analysis {
    /// Refuses what does not fit a grid with these `keys`, and an `x` that is none of them.
    pub(super) fn check(&self, x: Option<&String>, keys: &[String]) -> Result<(), String> {
        let settings = self.settings.iter().flatten().map(|key| ("settings has", key));
        let mut named = x.map(|x| ("x is", x)).into_iter().chain(settings);
        if let Some((role, key)) = named.find(|(_, key)| !keys.contains(key)) {
            let known = listed(keys.iter().map(|key| quoted(key)), "and");
            let known = if keys.is_empty() { "none" } else { &known };
            return Err(format!(
                "{role} {}, which is no key of a grid; there is {known}",
                quoted(key)
            ));
        }
        if !(0.0..=1.0).contains(&self.target) {
            return Err("the target is a gap from 0 to 1, such as 0.05 for 5%".to_owned());
        }
        Ok(())
    }

    /// Whether a key is known to set the solver, before any run.
    pub(super) fn is_setting(&self, key: &str) -> bool {
        self.settings
            .as_ref()
            .map_or(USUAL_SETTINGS.contains(&key), |it| it.iter().any(|it| it == key))
    }

    /// What an axis says of the key or measure `name`, which by itself has this `label` and `unit`.
    pub(super) fn caption(&self, name: &str, label: &str, unit: Option<&str>) -> String {
        let label = self.labels.get(name).map_or(label, String::as_str);
        match self.units.get(name).map(String::as_str).or(unit) {
            None | Some("") => label.to_owned(),
            Some(unit) => format!("{label} ({unit})"),
        }
    }
}
