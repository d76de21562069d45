//! Exact cover: choose options so that every primary item is covered as often as it asks, and
//! every secondary item at most once, or only by options that agree on its colour.
//!
//! The terms are Knuth's (The Art of Computer Programming, 7.2.2.1). Items and options count from 0.

mod census;
mod check;
mod compact;
mod dense;
mod form;
mod lists;
mod masks;
mod minima;
pub(crate) mod named;
mod portfolio;
mod problem;
mod sparse;
mod sparse_sets;
#[cfg(test)]
mod tests;
mod tree;

use std::num::NonZeroU32;

pub(crate) use self::check::Violation;
use self::lists::Lists;
pub(crate) use self::tree::{Meaning, Numbers, Wording};

/// How often a primary item must be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Bounds {
    pub(crate) const ONCE: Self = Self { least: 1, most: 1 };
    const LARGEST: u32 = 1_000_000_000;

    /// The bounds, or what is wrong with an item that has them.
    pub(crate) fn new(least: u32, most: u32) -> Result<Self, &'static str> {
        match most {
            _ if most > Self::LARGEST => Err("has a multiplicity above a billion"),
            _ if least > most => Err("has a lower bound above its upper bound"),
            0 => Err("has an upper bound of 0"),
            _ => Ok(Self { least, most }),
        }
    }
}

pub(crate) type Colour = NonZeroU32;

/// One item of an option. Only a secondary item has a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub(crate) item: u32,
    pub(crate) colour: Option<Colour>,
}

impl Entry {
    pub(crate) fn plain(item: u32) -> Self {
        Self { item, colour: None }
    }
}

/// An exact-cover problem. The primary items come first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cover {
    bounds: Vec<Bounds>,
    items: usize,
    options: Lists<Entry>,
}

impl Cover {
    /// A problem with a primary item for each of `bounds`, and no options yet.
    pub(crate) fn new(bounds: Vec<Bounds>, secondaries: usize) -> Self {
        Self { items: bounds.len() + secondaries, bounds, options: Lists::new() }
    }

    /// One item, and no option to cover it.
    pub(crate) fn unsolvable() -> Self {
        Self::new(vec![Bounds::ONCE], 0)
    }

    /// Adds an option, which names no item twice. One without a primary item is never chosen.
    pub(crate) fn add(&mut self, option: impl IntoIterator<Item = Entry>) {
        self.options.push(option);
    }

    /// The bounds of the primary items.
    pub(crate) fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    pub(crate) fn items(&self) -> usize {
        self.items
    }

    pub(crate) fn options(&self) -> impl ExactSizeIterator<Item = &[Entry]> {
        self.options.iter()
    }

    pub(crate) fn option(&self, option: u32) -> &[Entry] {
        self.options.get(option)
    }

    /// The entries of all options together.
    pub(crate) fn entries(&self) -> usize {
        self.options.values().len()
    }

    pub(crate) fn is_primary(&self, item: u32) -> bool {
        (item as usize) < self.bounds.len()
    }
}
