//! The files that an experiment writes in its folder.

use std::path::Path;

pub(super) const MANIFEST: &str = "experiment.json";
pub(super) const JOURNAL: &str = "records.jsonl";
pub(super) const RUNS: &str = "runs.csv";
pub(super) const SUMMARY: &str = "summary.csv";
pub(super) const COMPARISONS: &str = "comparisons.csv";
pub(super) const IMPROVEMENTS: &str = "improvements.csv";
pub(super) const RANKING: &str = "ranking.csv";
pub(crate) const PAGE: &str = "report.html";
pub(crate) const FILES: [&str; 8] =
    [MANIFEST, JOURNAL, RUNS, SUMMARY, COMPARISONS, IMPROVEMENTS, RANKING, PAGE];

/// Whether `path` is an experiment's folder, or one of those files in it.
pub(crate) fn is_output(path: &Path) -> bool {
    let is_own_file = FILES.iter().any(|file| path.ends_with(file));
    if is_own_file { path.with_file_name(MANIFEST) } else { path.join(MANIFEST) }.exists()
}
