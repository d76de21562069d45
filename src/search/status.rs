//! How a run ended, in the words of records and summaries.

use serde::{Deserialize, Serialize};

use super::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solved,
    /// It is proved that there is no solution.
    None,
    /// A count, list, tree, estimate or comparison finished.
    Complete,
    /// A finished shard, or a list ended by `--limit`.
    Partial,
    /// A limit came first.
    Unknown,
    Interrupted,
    Valid,
    Invalid,
    /// An outside program of an experiment ended with an error.
    Failed,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::None => "none",
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Unknown => "unknown",
            Self::Interrupted => "interrupted",
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Failed => "failed",
        }
    }

    /// Whether the run gave what was asked for.
    pub(crate) fn is_success(self) -> bool {
        matches!(self, Self::Solved | Self::Complete | Self::Partial | Self::Valid)
    }

    /// Whether a limit or a signal ended the run.
    pub(crate) fn is_cut(self) -> bool {
        matches!(self, Self::Unknown | Self::Interrupted)
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Interrupted { Self::Interrupted } else { Self::Unknown }
    }
}
