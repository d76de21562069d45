//! Adding up the shards of a count.

use std::path::{Path, PathBuf};

use super::roll::{self, Entry};
use crate::cli::failure::Failure;
use crate::cli::printer::Printer;
use crate::cli::record::Record;
use crate::cli::verbs::count::report::announce_whole;
use crate::formats::part::Part;
use crate::formats::{ReadError, Source};
use crate::search::count::Tally;
use crate::search::{Search, Status};

pub(super) fn merge(paths: &[PathBuf], printer: &Printer) -> Result<(), Failure> {
    let entries = paths.iter().flat_map(|path| match read(path) {
        Ok(entries) => entries.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error.to_string())],
    });
    let parts = roll::call(entries.collect())?;
    let mut tally = Tally::default();
    parts.iter().for_each(|part| tally.absorb(part.ledger.finished.clone()));
    let first = &parts[0];
    let mut record = Record {
        problem: first.question.problem.clone().into(),
        method: first.caption.method,
        status: Status::Complete,
        seed: first.caption.seed,
        fields: Default::default(),
        stats: tally.stats,
        seconds: parts.iter().map(|part| part.spent.as_secs_f64()).sum(),
    };
    let headline = announce_whole(first, &tally.sums, &mut record, printer)?;
    printer.record(&record, None, &Search::new())?;
    if printer.is_talking() {
        printer.summary(&record, &headline);
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Entry<Part>>, ReadError> {
    let text = Source::read(path)?.into_text()?;
    let entry = |part: Part| Entry {
        name: text.name().to_owned(),
        shard: part.shard,
        run: serde_json::json!([part.question, part.scheme]).to_string(),
        about: format!("{} by {}", part.caption.instance, part.question.method),
        is_finished: part.is_finished(),
        content: part,
    };
    match Part::read_all(&text)? {
        parts if parts.is_empty() => Err(text.error("it is empty, so its shard is unfinished")),
        parts => Ok(parts.into_iter().map(entry).collect()),
    }
}
