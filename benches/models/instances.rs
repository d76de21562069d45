//! Which instances of a suite to run.

use std::fs;
use std::path::{Path, PathBuf};

/// A model, and its data if it has any.
pub type Instance = Vec<PathBuf>;

pub fn listed(suite: &Path, list: &str) -> Vec<Instance> {
    let mut reader = csv::Reader::from_path(list).expect("a list of instances");
    let instance = |row: std::collections::HashMap<String, String>| {
        [&row["model"], &row["data"]]
            .iter()
            .filter(|path| !path.is_empty())
            .map(|path| suite.join(path))
            .collect()
    };
    reader.deserialize().map(|row| instance(row.expect("a row"))).collect()
}

/// The middle instance of so many families, evenly spread over the alphabet.
pub fn sampled(suite: &Path, count: usize) -> Vec<Instance> {
    let middle = |mut paths: Vec<PathBuf>| {
        paths.sort_by_key(|path| path.metadata().map_or(0, |file| file.len()));
        paths.get(paths.len() / 2).cloned()
    };
    let instance = |family: PathBuf| {
        let model = middle(files(&family, "mzn"))?;
        Some([model].into_iter().chain(middle(files(&family, "dzn"))).collect())
    };
    let all: Vec<Instance> = entries(suite).into_iter().filter_map(instance).collect();
    let count = count.min(all.len());
    (0..count).map(|place| all[place * all.len() / count].clone()).collect()
}

/// The files with this extension at any depth, in order.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.extension() {
        Some(own) if own == extension => vec![path],
        _ => files(&path, extension),
    };
    entries(folder).into_iter().flat_map(within).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
