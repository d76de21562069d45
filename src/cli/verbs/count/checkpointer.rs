//! When a count goes on from its checkpoint, and when it saves.

use std::path::Path;
use std::time::Duration;

use crate::cli::failure::Failure;
use crate::cli::run::Run;
use crate::formats::stored::checkpoint::Checkpoint;
use crate::formats::stored::part::{Part, Question};
use crate::platform::Instant;
use crate::search::count::{Shard, Worklist};

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// Keeps the checkpoint of a count, if it has one.
pub(super) struct Checkpointer {
    checkpoint: Option<Checkpoint>,
    last_save: Instant,
    has_warned: bool,
}

impl Checkpointer {
    /// Gives what the file holds, unless that is of another question or shard.
    pub(super) fn open(
        path: Option<&Path>,
        question: &Question,
        shard: Shard,
    ) -> Result<(Self, Option<Part>), Failure> {
        let (checkpoint, saved) = path.map(Checkpoint::open).transpose()?.unzip();
        let checkpointer = Self { checkpoint, last_save: Instant::now(), has_warned: false };
        let Some(saved) = saved.flatten() else { return Ok((checkpointer, None)) };
        let (theirs, instance) = (&saved.question, &saved.caption.instance);
        let by_name = Question { method: saved.caption.method, ..theirs.clone() };
        let difference = if [theirs, &by_name].contains(&question) && saved.shard == shard {
            return Ok((checkpointer, Some(saved)));
        } else if (&theirs.problem, &theirs.identity) != (&question.problem, &question.identity) {
            format!("another instance or other options ({}: {instance})", theirs.problem)
        } else if saved.shard != shard {
            format!("shard {} of this count, not {shard}", saved.shard)
        } else {
            let shuffle = theirs.shuffle.map(|seed| format!(" --shuffle --seed {seed}"));
            format!("this count by --method {}{}", theirs.method, shuffle.unwrap_or_default())
        };
        Err(checkpointer.foreign(&difference))
    }

    fn foreign(&self, difference: &str) -> Failure {
        let path = self.checkpoint.as_ref().map_or(Path::new(""), Checkpoint::path).display();
        Failure::refused(format!(
            "{path} is the checkpoint of another run: {difference}; name another file"
        ))
    }

    pub(super) fn is_saving(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Takes the saved progress into `part`. It saves at once, so that a file that cannot be
    /// written is refused before the work.
    pub(super) fn begin(
        &mut self,
        part: &mut Part,
        saved: Option<Part>,
        run: &Run<'_>,
    ) -> Result<(), Failure> {
        if let Some(mut saved) = saved {
            saved.scheme.adopt_fingerprint(&part.scheme);
            if saved.scheme != part.scheme {
                return Err(self.foreign(&format!("the work was cut into {}", saved.scheme)));
            }
            (part.worklist, part.spent) = (saved.worklist, saved.spent);
            run.printer.note(format_args!("going on from {:.1}%", 100.0 * part.share_done()));
        }
        self.save(part)
    }

    /// A failed save does not end the count: the disk may recover, and the answer may be near.
    pub(super) fn save_if_due(&mut self, part: &Part, worklist: &Worklist, run: &Run<'_>) {
        if !self.is_saving() || self.last_save.elapsed() < SAVE_EVERY {
            return;
        }
        let spent = part.spent + run.began.elapsed();
        let saving = self.save(&Part { worklist: worklist.clone(), spent, ..part.clone() });
        if let (Err(failure), false) = (&saving, self.has_warned) {
            run.printer
                .warn(format_args!("{failure}; the last save stands, and the count goes on"));
        }
        self.has_warned = saving.is_err();
    }

    pub(super) fn finish(&mut self, part: &Part, run: &Run<'_>) -> Result<(), Failure> {
        self.save(part)?;
        if let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| !part.is_finished()) {
            run.printer.note(format_args!(
                "{:.1}% is saved in {}; the same command goes on from there",
                100.0 * part.share_done(),
                checkpoint.path().display()
            ));
        }
        Ok(())
    }

    fn save(&mut self, part: &Part) -> Result<(), Failure> {
        self.last_save = Instant::now();
        Ok(self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(part))?)
    }
}
