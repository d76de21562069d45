//! Joining the folders of an experiment's shards.

use std::path::{Path, PathBuf};

use super::roll::{self, Entry};
use crate::cli::failure::Failure;
use crate::cli::printer::Printer;
use crate::cli::tools::experiment::publish;
use crate::experiment::{Folder, Manifest, Row, Slot, outputs};
use crate::platform::Instant;
use crate::search::count::Shard;

type Content = (Manifest, Vec<(Slot, Row)>);

pub(super) fn merge(paths: &[PathBuf], output: &Path, printer: &Printer) -> Result<(), Failure> {
    let began = Instant::now();
    let shards = roll::call(paths.iter().map(|path| read(path)).collect())?;
    let mut whole = Manifest { shard: None, ..shards[0].0.clone() };
    let (manifests, rows): (Vec<_>, Vec<_>) = shards.into_iter().unzip();
    let all_rows: Vec<_> = rows.into_iter().flatten().collect();
    let outputs = outputs(&all_rows);
    for Manifest { format, inputs, machines, shard, .. } in manifests {
        for (name, hash) in inputs.into_iter().filter(|(name, _)| !outputs.contains(name)) {
            if *whole.inputs.entry(name.clone()).or_insert_with(|| hash.clone()) != hash {
                let shard = shard.unwrap_or(Shard::WHOLE);
                return Err(Failure::refused(format!(
                    "shard {shard} is from another run: its {name} is not that of the others"
                )));
            }
        }
        // The whole knows no more of its programs' files than its oldest shard.
        whole.format = whole.format.min(format);
        whole.add_machines(machines);
    }
    let mut folder = Folder::open(output, whole)?;
    folder.adopt(all_rows)?;
    publish(&folder, began, printer).map(drop)
}

fn read(path: &Path) -> Result<Entry<Content>, String> {
    let (manifest, records) = Folder::read(path).map_err(|error| error.to_string())?;
    let is_finished = manifest.slots().all(|slot| records.has(slot));
    Ok(Entry {
        name: path.display().to_string(),
        shard: manifest.shard.unwrap_or(Shard::WHOLE),
        run: manifest.fingerprint(),
        about: format!("'{}', with another spec or number of shards", manifest.title),
        is_finished,
        content: (manifest, records.rows),
    })
}
