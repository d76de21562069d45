//! Adding up the shards of a count.

use std::path::{Path, PathBuf};

use super::roll::{self, Entry};
use crate::cli::failure::Failure;
use crate::cli::printer::Printer;
use crate::cli::record::Record;
use crate::cli::verbs::count::report::announce_whole;
use crate::formats::io::{ReadError, Source};
use crate::formats::stored::part::{Part, Question};
use crate::search::count::Tally;
use crate::search::{Method, Search, Status};

pub(super) fn merge(paths: &[PathBuf], printer: &Printer) -> Result<(), Failure> {
    let parts = roll::call(entries(paths))?;
    let mut tally = Tally::default();
    parts.iter().for_each(|part| tally.absorb(part.worklist.finished.clone()));
    let first = &parts[0];
    let mut record = Record {
        problem: first.question.problem.clone().into(),
        method: first.caption.method,
        status: Status::Complete,
        seed: first.caption.seed,
        fields: Default::default(),
        stats: tally.stats,
        seconds: parts.iter().map(|part| part.spent.as_secs_f64()).sum(),
        course: None,
        is_enough: false,
    };
    let headline = announce_whole(first, &tally.sums, &mut record, printer)?;
    printer.record(&record, None, &Search::new())?;
    printer.summary(&record, || headline);
    Ok(())
}

fn entries(paths: &[PathBuf]) -> Vec<Result<Entry<Part>, String>> {
    let parts = paths.iter().flat_map(|path| match read(path) {
        Ok(parts) => parts.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error.to_string())],
    });
    let parts: Vec<_> = parts.collect();
    let schemes = parts.iter().flatten().map(|(_, part)| &part.scheme);
    let newest = schemes.max_by_key(|scheme| scheme.fingerprint.is_some()).cloned();
    let by_tree = parts.iter().flatten().find(|(_, part)| part.caption.method == Method::Backtrack);
    let by_tree = by_tree.map(|(_, part)| part.question.clone());
    let entry = |(name, mut part): (String, Part)| {
        newest.iter().for_each(|newest| part.scheme.adopt_fingerprint(newest));
        let Part { question, scheme, caption, .. } = &part;
        // What `auto` has chosen adds up with the same method asked for by name.
        let answered = Question { method: caption.method, ..question.clone() };
        let mut about = format!("{} by {}, cut into {scheme}", caption.instance, question.method);
        if caption.method != Method::Backtrack && by_tree.as_ref() == Some(question) {
            about += "; count it with --method backtrack, as an earlier version did others";
        }
        Entry {
            name,
            shard: part.shard,
            run: serde_json::json!([answered, scheme]).to_string(),
            about,
            is_finished: part.is_finished(),
            content: part,
        }
    };
    parts.into_iter().map(|part| part.map(entry)).collect()
}

/// The parts in a file, each with the file's name.
fn read(path: &Path) -> Result<Vec<(String, Part)>, ReadError> {
    let text = Source::read(path)?.into_detected_text()?;
    match Part::read_all(&text)? {
        parts if parts.is_empty() => Err(text.error("it is empty, so its shard is unfinished")),
        parts => Ok(parts.into_iter().map(|part| (text.name().to_owned(), part)).collect()),
    }
}
