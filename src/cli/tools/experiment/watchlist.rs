//! Holding the files of outside programs to what they were, and telling their outputs from those.
//!
//! Nothing says which argument a program writes. A file is taken for an output if it appears while
//! the runs go on, or changes again and again. A program or a script that was there never is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::named::{Finder, Named, is_code};
use crate::cli::failure::Failure;
use crate::experiment::files::{self, Stamp};
use crate::experiment::{Design, Folder, Row, Slot, Touched, outputs};
use crate::formats::io::ReadError;
use crate::platform::Instant;
use crate::search::Status;
use crate::search::parallel::lock;

/// Two writes that are closer than this may leave the same stamp.
const TICK: Duration = Duration::from_secs(2);

pub(super) struct Watchlist {
    finder: Finder,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    inputs: BTreeMap<String, Watched>,
    outputs: BTreeSet<String>,
}

struct Watched {
    path: PathBuf,
    stamp: Stamp,
    sha256: String,
    /// The runs that name it.
    runs: usize,
    /// When a run first left it changed.
    changed: Option<Instant>,
}

impl Watched {
    fn is_intact(&self) -> bool {
        files::sha256(&self.path).is_ok_and(|hash| hash == self.sha256)
    }
}

impl Watchlist {
    /// Hashes every file that a run of a program names.
    pub(super) fn new(finder: Finder, design: &Design) -> Result<Self, Failure> {
        let mut state = State::default();
        let slots: Vec<_> = design.slots(None).filter(|slot| is_outside(design, slot)).collect();
        for (name, (path, runs)) in tally(&finder, design, &slots) {
            let stamp = Stamp::of(&path);
            let sha256 = files::sha256(&path).map_err(|error| ReadError::io(&name, &error))?;
            state.inputs.insert(name, Watched { path, stamp, sha256, runs, changed: None });
        }
        Ok(Self { finder, state: state.into() })
    }

    pub(super) fn hashes(&self) -> BTreeMap<String, String> {
        let inputs = &lock(&self.state).inputs;
        inputs.iter().map(|(name, file)| (name.clone(), file.sha256.clone())).collect()
    }

    /// Fails if finished runs in `folder` name a file of which it has no hash: one that they lacked
    /// or, in a format that did not watch all, one that is newer than they are.
    pub(super) fn take_up(&self, folder: &Path) -> Result<(), Failure> {
        let mut state = lock(&self.state);
        let earlier = (!state.inputs.is_empty()).then(|| Folder::read(folder).ok()).flatten();
        let Some((earlier, records)) = earlier else { return Ok(()) };
        state.outputs = outputs(&records.rows);
        let slots = records.rows.iter().map(|&(slot, _)| slot);
        let slots: Vec<_> = slots.filter(|slot| is_outside(&earlier.design, slot)).collect();
        let written = Folder::last_written(folder).filter(|_| !earlier.watches_programs());
        for (name, (path, _)) in tally(&self.finder, &earlier.design, &slots) {
            let is_known = earlier.inputs.contains_key(&name) || state.outputs.contains(&name);
            if !is_known && Stamp::of(&path).modified > written {
                return Err(Folder::changed(folder, &name).into());
            }
        }
        Ok(())
    }

    /// Does one run of the program of `words`, and notes in its row the outputs that this reveals.
    pub(super) fn during(
        &self,
        words: &[String],
        run: impl FnOnce() -> Result<Row, Failure>,
    ) -> Result<Row, Failure> {
        let (mut named, began) = (self.finder.named(words), Instant::now());
        let row = run()?;
        named.extend(self.finder.named(words));
        let State { inputs, outputs } = &mut *lock(&self.state);
        let mut touched = Touched::default();
        for (name, path) in named {
            // Every row that names an output says so, since any one of them may be lost.
            let Some(file) = inputs.get_mut(&name).filter(|_| !outputs.contains(&name)) else {
                touched.wrote.insert(name);
                continue;
            };
            let stamp = Stamp::of(&path);
            let is_doubtful = match (stamp != file.stamp, file.changed) {
                (true, _) if is_code(&path) => true,
                (true, None) if file.runs > 1 => {
                    file.changed = Some(Instant::now());
                    false
                }
                (true, _) => {
                    outputs.insert(name.clone());
                    touched.wrote.insert(name.clone());
                    false
                }
                // A whole run has gone well without writing it, so someone else did.
                (false, Some(then)) => row.status == Status::Solved && began > then + TICK,
                (false, None) => false,
            };
            if is_doubtful && !file.is_intact() {
                return Err(changed(&name));
            }
            file.stamp = stamp;
        }
        Ok(row.touching(touched))
    }

    /// Fails for a change that the runs have not shown to be their own.
    pub(super) fn conclude(&self) -> Result<(), Failure> {
        let State { inputs, outputs } = &*lock(&self.state);
        let mut doubtful =
            inputs.iter().filter(|(name, file)| file.changed.is_some() && !outputs.contains(*name));
        doubtful.find(|(_, file)| !file.is_intact()).map_or(Ok(()), |(name, _)| Err(changed(name)))
    }
}

fn changed(name: &str) -> Failure {
    Failure::refused(format!(
        "{name} changed during the experiment; if the program writes it, \
         remove it and start in another folder"
    ))
}

fn is_outside(design: &Design, slot: &Slot) -> bool {
    design.cells[slot.cell].is_outside()
}

/// The files that `slots` name, each with the number of those that do. They are in grid order.
fn tally(finder: &Finder, design: &Design, slots: &[Slot]) -> BTreeMap<String, (PathBuf, usize)> {
    let mut all = BTreeMap::new();
    let mut add = |named: Named, runs: usize| {
        named.into_iter().for_each(|(name, path)| all.entry(name).or_insert((path, 0)).1 += runs);
    };
    for slots in slots.chunk_by(|a, b| a.cell == b.cell) {
        let cell = &design.cells[slots[0].cell];
        let steady = cell.arguments(slots[0]).into_iter().filter(|word| cell.words.contains(word));
        add(finder.named(&steady.collect::<Vec<_>>()), slots.len());
        for &slot in slots {
            let words = cell.arguments(slot);
            add(finder.named(words.iter().filter(|word| !cell.words.contains(word))), 1);
        }
    }
    all
}
