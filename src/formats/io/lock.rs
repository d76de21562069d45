//! Keeping a second process away from a file.

use std::fs::{File, TryLockError};
use std::io;

/// Locks `file` until it is closed, which the system sees to even after a kill.
///
/// Some cluster file systems have no locks. There it succeeds, since the work is worth more than the guard.
pub(crate) fn claim(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another process is using it")),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}
