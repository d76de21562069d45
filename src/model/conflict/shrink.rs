//! From a set that cannot hold to a minimal one, by leaving out runs of it that halve (after Junker's QuickXplain).

use crate::error::Error;
use crate::search::{Halt, Stop};

/// What a test of some members has shown.
pub(crate) enum Verdict {
    Conflict,
    /// They hold together. Perhaps the solution also meets all that were left out but this one.
    Holds(Option<usize>),
    /// It may tell with more patience.
    Undecided,
    /// It never will.
    Undecidable,
}

/// Members that cannot hold together.
pub(crate) struct Shrunk {
    pub(crate) members: Vec<usize>,
    /// Whether each has been shown to be needed.
    pub(crate) is_minimal: bool,
    pub(crate) stop: Option<Stop>,
}

/// Gets the members to test, those that are left out for it, and how often the patience has grown.
pub(crate) type Test<'a> = dyn FnMut(&[usize], &[usize], u32) -> Result<Verdict, Halt> + 'a;

/// The members from 0 up cannot hold together. It tries to leave out each of these ascending `runs` of them, the last
/// first. A hard test waits until the easy ones have made the set small.
pub(crate) fn shrink(mut runs: Vec<Vec<usize>>, test: &mut Test<'_>) -> Result<Shrunk, Error> {
    let mut members = Vec::from_iter(0..runs.iter().map(Vec::len).sum());
    let (mut is_minimal, mut postponed, mut patience) = (true, Vec::new(), 0);
    loop {
        let Some(mut run) = runs.pop() else {
            if postponed.is_empty() {
                return Ok(Shrunk { members, is_minimal, stop: None });
            }
            (runs, patience) = (std::mem::take(&mut postponed), patience + 1);
            continue;
        };
        if run.is_empty() {
            continue;
        }
        let rest =
            Vec::from_iter(members.iter().copied().filter(|it| run.binary_search(it).is_err()));
        match test(&rest, &run, patience) {
            Ok(Verdict::Conflict) => members = rest,
            Ok(Verdict::Holds(Some(needed))) => {
                run.retain(|&member| member != needed);
                runs.push(run);
            }
            Ok(_) if run.len() > 1 => {
                let later = run.split_off(run.len() / 2);
                runs.extend([later, run]);
            }
            Ok(Verdict::Holds(None)) => {}
            Ok(Verdict::Undecided) => postponed.push(run),
            Ok(Verdict::Undecidable) => is_minimal = false,
            Err(Halt::Stopped(stop)) => {
                return Ok(Shrunk { members, is_minimal: false, stop: Some(stop) });
            }
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
}
