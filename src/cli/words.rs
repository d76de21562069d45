//! Work and input in words.

use serde_json::{Map, Value};

use super::findings::plain;
use crate::human::counted;
use crate::search::{Level, Stats};

/// Where a step has left its search.
pub(crate) fn level(level: Level) -> String {
    match level {
        Level::Conflicts(conflicts) => counted(conflicts, "conflict"),
        Level::Depth(depth) | Level::Pruned(depth) => format!("depth {depth}"),
    }
}

/// The counters that are not 0, in words.
pub(crate) fn work(stats: &Stats) -> Vec<String> {
    let is_local = stats.tries > 0;
    let words = [
        is_local.then(|| format!("{} to start", counted(stats.tries, "try"))),
        (is_local || stats.steps > 0).then(|| counted(stats.steps, "step")),
        (stats.checked > 0).then(|| format!("{} checked", counted(stats.checked, "node"))),
        (stats.nodes > 0).then(|| counted(stats.nodes, "promising node")),
        (stats.clauses > 0).then(|| counted(stats.clauses, "clause")),
        (stats.restarts > 0).then(|| counted(stats.restarts, "restart")),
    ];
    words.into_iter().flatten().collect()
}

/// How a file was read, such as "input: format csv · encoding UTF-8 · column Amount".
pub(crate) fn reading(facts: &Map<String, Value>) -> String {
    let known = facts.iter().filter(|(_, value)| !value.is_null());
    format!(
        "input: {}",
        known
            .map(|(name, value)| format!("{name} {}", plain(value)))
            .collect::<Vec<_>>()
            .join(" · ")
    )
}
