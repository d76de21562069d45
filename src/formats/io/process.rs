//! Running an outside program under limits, and ending all that it started.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::source::LARGEST_INPUT;
use crate::platform::Instant;
use crate::search::{Search, Stop};

/// Standard error starts afresh at this size, since only its end is wanted.
const LONGEST_LOG: u64 = 1 << 20;
const LONGEST_COMPLAINT: u64 = 200;
/// A nap is a hundredth of the time so far within these, which is also the error of the time.
const SHORTEST_NAP: Duration = Duration::from_micros(20);
const LONGEST_NAP: Duration = Duration::from_millis(5);

pub(crate) enum Ending {
    Exited(ExitStatus),
    Stopped(Stop),
    /// Its output grew beyond what a solution's file may be.
    Flooded,
    /// The system cannot execute its file.
    Unstarted(io::Error),
}

pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) seconds: f64,
    /// The last line of its standard error.
    pub(crate) complaint: String,
    /// Each length that its output was seen to have, with the seconds until then.
    pub(crate) growth: Vec<(u64, f64)>,
}

/// Runs `command` with its standard output in the file `output`, until it or `search` ends.
///
/// The streams are files and not pipes, so that nothing waits for a child that keeps them open.
pub(crate) fn run(mut command: Command, output: &Path, search: &Search) -> io::Result<Finished> {
    let (answer, log) = (fresh(output)?, fresh(&log_of(output))?);
    command.stdin(Stdio::null()).stdout(answer.try_clone()?).stderr(log.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (began, search) = (Instant::now(), search.started());
    let mut family = match command.spawn() {
        Ok(child) => Family(child),
        // A machine that is short of room is no fault of the program.
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory) => {
            return Err(error);
        }
        Err(error) => {
            return Ok(Finished {
                ending: Ending::Unstarted(error),
                seconds: 0.0,
                complaint: String::new(),
                growth: Vec::new(),
            });
        }
    };
    let mut growth = vec![(0, 0.0)];
    let ending = loop {
        let (status, length) = (family.0.try_wait()?, answer.metadata()?.len());
        if growth.last().is_some_and(|&(last, _)| length > last) {
            growth.push((length, began.elapsed().as_secs_f64()));
        }
        if length > LARGEST_INPUT {
            break Ending::Flooded;
        }
        match (status, search.proceed()) {
            (Some(status), _) => break Ending::Exited(status),
            (None, Err(stop)) => break Ending::Stopped(stop),
            (None, Ok(())) => {
                thread::sleep((began.elapsed() / 100).clamp(SHORTEST_NAP, LONGEST_NAP))
            }
        }
        if log.metadata()?.len() > LONGEST_LOG {
            // Windows cannot shorten a file that is open for appending.
            let _ = log.set_len(0);
        }
    };
    let seconds = began.elapsed().as_secs_f64();
    drop(family);
    Ok(Finished { ending, seconds, complaint: last_line(log)?, growth })
}

/// The file that has the standard error of a run with this `output`.
pub(crate) fn log_of(output: &Path) -> PathBuf {
    output.with_extension("log")
}

/// A new file, which no stray child of an earlier run still has open.
fn fresh(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::options().read(true).append(true).create_new(true).open(path)
}

fn last_line(mut log: File) -> io::Result<String> {
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(LONGEST_COMPLAINT)))?;
    let mut tail = Vec::new();
    log.take(LONGEST_COMPLAINT).read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default().to_owned())
}

/// A program with all that it starts, none of which outlives this value.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        let Self(child) = self;
        if matches!(child.try_wait(), Ok(None)) {
            kill_descendants(Pid::from_u32(child.id()));
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        }
        let _ = child.kill();
        let _ = child.wait();
    }
}

/// Wrappers such as `timeout` and `minizinc` start their children outside the program's group.
fn kill_descendants(ancestor: Pid) {
    let Ok(mut system) = System::new() else { return };
    let only_parents = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
    let mut others: Vec<_> = system.processes().values().collect();
    let mut parents = vec![ancestor];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent() == Some(parent)) {
            let _ = child.kill();
            parents.push(child.pid());
        }
    }
}
