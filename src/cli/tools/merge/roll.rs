//! The roll call of shards: which are missing, repeated, unfinished or from another run.

use std::collections::BTreeMap;

use crate::cli::failure::Failure;
use crate::search::count::Shard;

/// Further complaints are only counted.
const MOST_COMPLAINTS: usize = 20;

/// A shard that was handed in.
pub(super) struct Entry<T> {
    /// Its file or folder.
    pub(super) name: String,
    pub(super) shard: Shard,
    /// What all shards of one run agree on.
    pub(super) run: String,
    /// A few words on what it is a shard of.
    pub(super) about: String,
    pub(super) is_finished: bool,
    pub(super) content: T,
}

/// The contents of one whole set of shards in their order, or everything that is wrong with the set.
/// A part that could not be read comes as its error.
pub(super) fn call<T>(parts: Vec<Result<Entry<T>, String>>) -> Result<Vec<T>, Failure> {
    let (mut entries, mut complaints) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Ok(entry) => entries.push(entry),
            Err(cause) => complaints.push(cause),
        }
    }
    let Some((run, of)) = majority(&entries) else { return Err(refusal(complaints, None)) };
    let mut present: BTreeMap<u64, Entry<T>> = BTreeMap::new();
    for entry in entries {
        let Entry { name, shard, about, .. } = &entry;
        if (&entry.run, shard.of) != (&run, of) {
            complaints.push(format!("{name} is from another run: shard {shard} of {about}"));
        } else if !entry.is_finished {
            complaints.push(format!("{name} is unfinished: shard {shard}"));
        } else if let Some(first) = present.get(&shard.index) {
            complaints.push(format!("shard {shard} is repeated: {} and {name}", first.name));
        } else {
            present.insert(shard.index, entry);
        }
    }
    let missing = gaps(present.keys().copied(), of);
    if complaints.is_empty() && missing.is_none() {
        return Ok(present.into_values().map(|entry| entry.content).collect());
    }
    Err(refusal(complaints, missing.map(|list| format!("missing, of {of} shards: --array={list}"))))
}

/// The run that most entries are from, or of equals the earliest, with its number of shards.
fn majority<T>(entries: &[Entry<T>]) -> Option<(String, u64)> {
    let mut votes = BTreeMap::new();
    for entry in entries {
        *votes.entry((&entry.run, entry.shard.of)).or_insert(0) += 1;
    }
    let winner = entries.iter().rev().max_by_key(|entry| votes[&(&entry.run, entry.shard.of)])?;
    Some((winner.run.clone(), winner.shard.of))
}

/// The numbers from 1 to `last` that are not among the ascending `present`, as `sbatch --array` takes them.
fn gaps(present: impl Iterator<Item = u64>, last: u64) -> Option<String> {
    let (mut stretches, mut next) = (Vec::new(), 1);
    for end in present.chain([last + 1]) {
        match end - next {
            0 => {}
            1 => stretches.push(next.to_string()),
            _ => stretches.push(format!("{next}-{}", end - 1)),
        }
        next = end + 1;
    }
    (!stretches.is_empty()).then(|| stretches.join(","))
}

fn refusal(mut complaints: Vec<String>, missing: Option<String>) -> Failure {
    if complaints.len() > MOST_COMPLAINTS {
        let more = complaints.drain(MOST_COMPLAINTS..).len();
        complaints.push(format!("and {more} more"));
    }
    complaints.extend(missing);
    Failure::refused(format!("these parts do not make a whole:\n  {}", complaints.join("\n  ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_listed_as_sbatch_takes_them() {
        assert_eq!(gaps([2, 4, 8].into_iter(), 9).unwrap(), "1,3,5-7,9");
        assert_eq!(gaps([].into_iter(), 3).unwrap(), "1-3");
        assert_eq!(gaps(1..=3, 3), None);
    }
}
