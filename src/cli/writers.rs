//! Writers that wrap another: one stops with its search, and one makes text safe for a terminal.

use std::io::{self, Write};

use super::record::Writing;
use crate::human::printable;
use crate::search::Search;

const BYTES_PER_LOOK: usize = 1 << 16;

/// Lets `write` write to `out` until `search` is stopped. Text that is cut short ends its line.
pub(crate) fn within(search: &Search, out: &mut dyn Write, write: &Writing<'_>) -> io::Result<()> {
    write(&mut Limited { out, search, unwatched: 0 })
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    search: &'a Search,
    /// The bytes since the last look at the clock.
    unwatched: usize,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unwatched >= BYTES_PER_LOOK {
            self.unwatched = 0;
            if let Err(stop) = self.search.proceed() {
                return self.out.write_all(b"\n").and(Err(io::Error::other(stop)));
            }
        }
        self.unwatched += bytes.len();
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Spells out the control characters of what passes through.
pub(super) struct Printable<'a>(pub(super) &'a mut dyn Write);

impl Write for Printable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for chunk in bytes.utf8_chunks() {
            self.0.write_all(printable(chunk.valid()).as_bytes())?;
            // These are the halves of a character that two writes share.
            self.0.write_all(chunk.invalid())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
