//! The hash that tells the instances of stored counts apart.

use std::fmt::Display;

use sha2::{Digest, Sha256};

/// A hash of an instance. Stored files hold it, so what an instance adds must never change.
#[derive(Default)]
pub(crate) struct Identity(Sha256);

impl Identity {
    /// Adds one named part.
    pub(crate) fn add(&mut self, name: &str, value: impl Display) {
        self.0.update(format!("{name}={value};"));
    }

    /// Adds a named list of numbers, of any length.
    pub(crate) fn add_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = u64>) {
        let length = numbers.into_iter().map(|number| self.0.update(number.to_le_bytes())).count();
        self.add(name, length);
    }

    pub(crate) fn finish(self) -> String {
        format!("{:x}", self.0.finalize())
    }
}
