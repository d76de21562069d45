//! Refusing at once what will not fit in memory.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use crate::error::Error;
use crate::human;

/// Less than this is not worth asking the system about.
const NEGLIGIBLE: u64 = 64 << 20;

/// Fails unless `bytes` more can be had for `purpose`. It decides only whether a search runs, never how.
pub(crate) fn require(bytes: u64, purpose: impl Display) -> Result<(), Error> {
    if bytes < NEGLIGIBLE {
        return Ok(());
    }
    let shortage = match free_memory().into_iter().chain(group_limits()).min() {
        Some(available) if available < bytes => {
            format!("only {} is available", human::bytes(available))
        }
        _ if !can_reserve(bytes + NEGLIGIBLE) => "this process may not have that much".to_owned(),
        _ => return Ok(()),
    };
    Err(Error::refused(format!(
        "{purpose} would need {} of memory, and {shortage}",
        human::bytes(bytes)
    )))
}

/// Sees limits on the address space. The reservation is never touched, so it is instant.
fn can_reserve(bytes: u64) -> bool {
    let mut reservation = Vec::<u8>::new();
    let reserved =
        usize::try_from(bytes).is_ok_and(|bytes| reservation.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(&mut reservation);
    reserved
}

fn free_memory() -> Option<u64> {
    let report = fs::read_to_string("/proc/meminfo").ok()?;
    let kilobytes = |field: &str| {
        report.lines().find_map(|line| {
            line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok()
        })
    };
    Some((kilobytes("MemAvailable:")? + kilobytes("SwapFree:").unwrap_or(0)) * 1024)
}

/// The limits of our control group and of those above it, as containers and Slurm set them.
fn group_limits() -> Vec<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let limit = |group: &Path| {
            fs::read_to_string(Path::new(root).join(group).join(file))
                .ok()?
                .trim()
                .parse::<u64>()
                .ok()
        };
        limits.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit));
    }
    limits
}
