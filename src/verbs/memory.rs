//! Refusing at once what will not fit in memory.

use std::fmt::Display;

use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::Error;
use crate::human;
use crate::platform::IS_BROWSER;

/// Less than this is not worth asking the system about.
const NEGLIGIBLE: u64 = 64 << 20;
/// A browser does not say what it has. This is a quarter of what 32 bits can address.
const IN_A_BROWSER: u64 = 1 << 30;

/// Fails unless `bytes` more can be had for `purpose`. It decides only whether a search runs, never how.
pub(crate) fn require(bytes: u64, purpose: impl Display) -> Result<(), Error> {
    if bytes < NEGLIGIBLE {
        return Ok(());
    }
    let shortage = match available() {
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

/// The free memory, or what our control group has left if that is less, as containers and Slurm limit it.
fn available() -> Option<u64> {
    if IS_BROWSER {
        return Some(IN_A_BROWSER);
    }
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing(),
    );
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0)? + system.free_swap();
    let group = system.process(own).and_then(|process| process.cgroup_limits());
    Some(group.map_or(free, |group| room_in(&group).min(free)))
}

/// The group's own `free_memory` counts cached files as used, though the system would give them up.
fn room_in(group: &CGroupLimits) -> u64 {
    group.total_memory.saturating_sub(group.rss)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_has_room_for_its_limit_less_what_its_processes_hold() {
        let full_of_cache =
            |rss| CGroupLimits { total_memory: 1000, free_memory: 0, free_swap: 0, rss };
        assert_eq!([0, 700, 1200].map(|rss| room_in(&full_of_cache(rss))), [1000, 300, 0]);
    }
}
