//! What is made from a folder's records: CSV files, the charts, the page and a table.

mod charts;
mod comparisons;
mod doubts;
mod labels;
mod layout;
mod measure;
mod page;
mod quality;
mod quality_tables;
mod ranking;
pub(super) mod sheets;
mod summary;
mod tables;

use std::fs;
use std::path::Path;

pub(crate) use self::summary::Summary;
use super::names::{COMPARISONS, IMPROVEMENTS, PAGE, RANKING, RUNS, SUMMARY};
use super::{Manifest, Row, Slot};
use crate::formats::io::output::{Output, WriteError};

const EARLIER: &str = "earlier-";

/// Writes the files of a finished folder. A shard gets only its runs, so that it never looks like the whole.
pub(super) fn write<'a>(
    path: &Path,
    manifest: &'a Manifest,
    rows: &'a [(Slot, Row)],
) -> Result<Option<Summary<'a>>, WriteError> {
    let summary = manifest.shard.is_none().then(|| Summary::of(manifest, rows));
    let quality = summary.as_ref().map_or(&[][..], |summary| &summary.quality);
    sheets::write(&path.join(RUNS), sheets::runs(manifest, rows, quality))?;
    let Some(summary) = summary else { return Ok(None) };
    sheets::write(&path.join(SUMMARY), sheets::summary(&summary))?;
    let mut written = vec![RUNS, SUMMARY, PAGE];
    if !summary.quality.is_empty() {
        sheets::write(&path.join(IMPROVEMENTS), sheets::improvements(&manifest.design, rows))?;
        written.push(IMPROVEMENTS);
    }
    let tables =
        [(COMPARISONS, sheets::comparisons(&summary)), (RANKING, sheets::ranking(&summary))];
    for (file, table) in tables.into_iter().filter(|(_, (_, lines))| !lines.is_empty()) {
        sheets::write(&path.join(file), table)?;
        written.push(file);
    }
    let figures = charts::all(&summary);
    for figure in &figures {
        Output::write_whole(&path.join(&figure.file), figure.svg.as_bytes())?;
        written.push(&figure.file);
    }
    Output::write_whole(&path.join(PAGE), page::render(&summary, &figures).as_bytes())?;
    let is_stale = |file: &String| !written.contains(&file.as_str());
    for stale in files_in(path).filter(is_stale).map(|file| path.join(file)) {
        fs::remove_file(&stale).map_err(WriteError::at(&stale))?;
    }
    Ok(Some(summary))
}

/// Moves the files of `folder` that [`write`] would replace into a new `earlier-N` there.
pub(super) fn set_aside(folder: &Path) -> Result<(), WriteError> {
    let mut places = (1u64..).map(|number| folder.join(format!("{EARLIER}{number}")));
    let aside = places.find(|place| !place.exists()).unwrap_or_default();
    for file in files_in(folder).collect::<Vec<_>>() {
        fs::create_dir_all(&aside)
            .and_then(|()| fs::rename(folder.join(&file), aside.join(&file)))
            .map_err(WriteError::at(&aside))?;
    }
    Ok(())
}

/// The files of `folder` that [`write`] would replace.
pub(super) fn files_in(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| is_file(name))
}

/// Whether `folder` has a file by a name that only format 4 writes. In an earlier folder, it is the user's own.
pub(super) fn has_files_of_quality(folder: &Path) -> bool {
    let starts = [IMPROVEMENTS, RANKING, "chart-anytime", "chart-heat", "chart-profile"];
    files_in(folder).any(|file| starts.iter().any(|start| file.starts_with(start)))
}

/// Whether a report, or one that was set aside, has this name.
pub(super) fn is_part(name: &str) -> bool {
    is_file(name) || name.starts_with(EARLIER)
}

fn is_file(name: &str) -> bool {
    [RUNS, SUMMARY, COMPARISONS, IMPROVEMENTS, RANKING, PAGE].contains(&name)
        || charts::is_chart(name)
}
