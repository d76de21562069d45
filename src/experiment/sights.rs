//! What a function's runs saw besides the content of files. If any of it differs, all are done again.
//!
//! All of them, since one run may hand what it saw to the next in a cache. The runs that were made
//! under one state of things are an attempt, whose number is part of their origin.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};

use super::files::short_hash;
use super::journal::Attempts;
use super::{Touched, names, report};

/// Each kind of sight is stored as one of these and a name.
pub(super) const PATH: &str = "path ";
pub(super) const LISTING: &str = "listing ";
pub(super) const SETTING: &str = "setting ";

const NOTHING: &str = "none";

/// Says how things stand now.
pub(super) struct Sights<'a> {
    settings: &'a BTreeMap<String, String>,
    /// What the runs made is no part of what they found.
    outputs: BTreeSet<PathBuf>,
}

impl<'a> Sights<'a> {
    /// An earlier attempt's outputs may lie there before this one comes to write them.
    pub(super) fn new(settings: &'a BTreeMap<String, String>, attempts: &Attempts) -> Self {
        let mut sights = Self { settings, outputs: BTreeSet::new() };
        sights.add_outputs(attempts.values().flatten().flat_map(|run| &run.wrote));
        sights
    }

    /// The first attempt whose runs saw things as they are now, which may be one without runs.
    pub(super) fn current(&self, attempts: &Attempts) -> u32 {
        let holds = |runs: &Vec<Touched>| {
            let saw: BTreeSet<_> = runs.iter().flat_map(|run| &run.saw).collect();
            !runs.iter().any(|run| run.unknown)
                && saw.iter().all(|&(sight, then)| self.state(sight).is_none_or(|now| now == *then))
        };
        (0..u32::MAX).find(|number| attempts.get(number).is_none_or(holds)).unwrap_or(u32::MAX)
    }

    pub(super) fn add_outputs<'n>(&mut self, names: impl IntoIterator<Item = &'n String>) {
        self.outputs.extend(names.into_iter().filter_map(|name| path::absolute(name).ok()));
    }

    /// `None` for what is the experiment's own.
    pub(super) fn state(&self, sight: &str) -> Option<String> {
        let state = if let Some(name) = sight.strip_prefix(SETTING) {
            self.settings.get(name).map(|value| short_hash(value.as_bytes()))
        } else if let Some(folder) = sight.strip_prefix(LISTING) {
            self.listing(Path::new(folder))
        } else {
            let path = Some(Path::new(sight.strip_prefix(PATH)?)).filter(|it| !self.is_own(it))?;
            path.metadata().ok().map(|found| match found.is_dir() {
                true => "folder".to_owned(),
                false => format!("{} bytes", found.len()),
            })
        };
        Some(state.unwrap_or_else(|| NOTHING.to_owned()))
    }

    fn listing(&self, folder: &Path) -> Option<String> {
        let entries = fs::read_dir(folder).ok()?.flatten();
        let has_report = names::is_output(folder);
        let mut names: Vec<_> = entries
            .filter(|entry| !(has_report && report::is_part(&entry.file_name().to_string_lossy())))
            .filter(|entry| entry.file_name() != "__pycache__" && !self.is_own(&entry.path()))
            .map(|entry| entry.file_name().into_encoded_bytes())
            .collect();
        names.sort();
        Some(short_hash(&names.join(&0)))
    }

    fn is_own(&self, path: &Path) -> bool {
        names::is_output(path)
            || path::absolute(path).is_ok_and(|path| self.outputs.contains(&path))
    }
}
