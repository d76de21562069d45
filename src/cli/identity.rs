//! The hash that tells instances apart, in stored counts and in experiments.

use std::fmt::Display;

use sha2::{Digest, Sha256};

/// A hash of an instance. Stored files hold it, so what an instance adds must never change.
#[derive(Default)]
pub(crate) struct Identity {
    hash: Sha256,
    ignores_rungs: bool,
}

impl Identity {
    /// One for which the rungs of the textbook's ladder are ways to search the same instance.
    pub(crate) fn without_rungs() -> Self {
        Self { ignores_rungs: true, ..Self::default() }
    }

    /// Adds an option that changes the tree and not its solutions.
    pub(crate) fn add_rung(&mut self, name: &str, is_taken: bool) {
        if !self.ignores_rungs {
            self.add(name, is_taken);
        }
    }

    /// Adds one named part.
    pub(crate) fn add(&mut self, name: &str, value: impl Display) {
        self.hash.update(format!("{name}={value};"));
    }

    /// Adds a named list of numbers, of any length.
    pub(crate) fn add_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = u64>) {
        let length =
            numbers.into_iter().map(|number| self.hash.update(number.to_le_bytes())).count();
        self.add(name, length);
    }

    pub(crate) fn finish(self) -> String {
        format!("{:x}", self.hash.finalize())
    }
}
