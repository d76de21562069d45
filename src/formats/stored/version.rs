//! What the files that outlive a release share: shards, checkpoints and experiment folders.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::search::Stats;

/// The release that writes.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// [`Stats`] as it is stored, without the counters that are 0.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Stats")]
pub(crate) struct StoredStats {
    #[serde(default, skip_serializing_if = "is_zero")]
    steps: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    restarts: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    checked: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    nodes: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    clauses: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    tries: u64,
    #[serde(skip)]
    conflicts_at_start: Option<u64>,
    #[serde(skip)]
    conflicts: Option<u64>,
}

fn is_zero(counter: &u64) -> bool {
    *counter == 0
}

/// Fails unless `stored` has a format from 1 to `newest`. `kind` says what it should be.
pub(crate) fn check_format(stored: &Value, newest: u64, kind: &str) -> Result<(), String> {
    match stored.get("format").and_then(Value::as_u64) {
        Some(format) if format > newest => {
            Err(format!("it has format {format}, which needs a later queenside than {VERSION}"))
        }
        Some(1..) => Ok(()),
        _ => Err(format!("it is not {kind}")),
    }
}
