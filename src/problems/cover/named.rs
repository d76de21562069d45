//! An exact-cover problem as its owner states it, by the names of items and colours.

use std::ops::RangeInclusive;

use super::{Bounds, Colour, Cover, Entry};
use crate::error::Error;
use crate::human::quoted;
use crate::problems::names::Interner;

const MOST_COLOURS: usize = 1_000_000;
/// The most items in all options together.
pub(crate) const MOST_ENTRIES: usize = 20_000_000;

/// Something that the options of an [`ExactCover`] cover. A string is one to cover exactly once.
#[derive(Clone, Debug)]
pub struct Item {
    pub(crate) name: String,
    /// `None` for a secondary item.
    pub(crate) bounds: Option<Bounds>,
}

impl Item {
    /// A primary item, which must be covered a number of times within `times`.
    pub fn repeated(name: impl Into<String>, times: RangeInclusive<u32>) -> Self {
        Self {
            name: name.into(),
            bounds: Some(Bounds { least: *times.start(), most: *times.end() }),
        }
    }

    /// An item that may be covered once, or by any number of options that agree on its colour.
    pub fn secondary(name: impl Into<String>) -> Self {
        Self { name: name.into(), bounds: None }
    }
}

impl From<&str> for Item {
    fn from(name: &str) -> Self {
        Self::repeated(name, 1..=1)
    }
}

impl From<String> for Item {
    fn from(name: String) -> Self {
        Self::repeated(name, 1..=1)
    }
}

/// A choice of options that covers every item as often as it asks (Knuth's XCC and MCC).
///
/// A solution is the numbers of the chosen options, from 0 and ascending.
#[derive(Clone, Debug)]
pub struct ExactCover {
    pub(crate) cover: Cover,
    pub(super) items: Interner,
    colours: Interner,
    /// For each item, the last call of `add` that named it.
    last_named: Vec<u32>,
    calls: u32,
}

/// Why an option cannot be added.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("{0} is not one of the items")]
    Unknown(String),
    #[error("{0} is in this option twice")]
    Repeated(String),
    #[error("{0} is primary and takes no colour")]
    Coloured(String),
    #[error("{0} has no colour after its ':'")]
    Colourless(String),
    #[error("the limit is {} million {}", .0 / 1_000_000, .1)]
    Limit(usize, &'static str),
}

impl Flaw {
    pub(crate) const TOO_MANY_ENTRIES: Self =
        Self::Limit(MOST_ENTRIES, "items in all options together");
}

impl ExactCover {
    pub(crate) const MOST_ITEMS: usize = 2_000_000;

    /// A problem with these items, and no options yet.
    pub fn new(items: impl IntoIterator<Item: Into<Item>>) -> Result<Self, Error> {
        Self::with_items(items.into_iter().take(Self::MOST_ITEMS + 1).map(Into::into).collect())
    }

    fn with_items(mut list: Vec<Item>) -> Result<Self, Error> {
        if list.len() > Self::MOST_ITEMS {
            return Err(Error::refused(Flaw::Limit(Self::MOST_ITEMS, "items")));
        }
        list.sort_by_cached_key(|item| usize::from(item.bounds.is_none()));
        let (mut items, mut primaries) = (Interner::default(), Vec::new());
        for (number, Item { name, bounds }) in (0..).zip(&list) {
            let refusal = |cause| Error::refused(format!("the item {} {cause}", quoted(name)));
            if items.intern(name) != number {
                return Err(refusal("is named twice"));
            }
            if let Some(Bounds { least, most }) = *bounds {
                primaries.push(Bounds::new(least, most).map_err(refusal)?);
            }
        }
        let (secondaries, last_named) = (list.len() - primaries.len(), vec![0; list.len()]);
        let cover = Cover::new(primaries, secondaries);
        Ok(Self { cover, items, colours: Interner::default(), last_named, calls: 0 })
    }

    /// Adds an option that covers these items, and gives its number.
    ///
    /// One without a primary item is never chosen.
    pub fn option(&mut self, items: impl IntoIterator<Item: AsRef<str>>) -> Result<u32, Error> {
        self.colored_option(items, [("", ""); 0])
    }

    /// The same, for an option that also gives secondary items a colour, as (item, colour).
    pub fn colored_option<S: AsRef<str>>(
        &mut self,
        items: impl IntoIterator<Item: AsRef<str>>,
        colors: impl IntoIterator<Item = (S, S)>,
    ) -> Result<u32, Error> {
        let (items, colors): (Vec<_>, Vec<_>) = (Vec::from_iter(items), Vec::from_iter(colors));
        let plain = items.iter().map(|item| (item.as_ref(), None));
        let coloured = colors.iter().map(|(item, colour)| (item.as_ref(), Some(colour.as_ref())));
        self.add(plain.chain(coloured)).map_err(Error::refused)
    }

    pub(crate) fn add<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Result<u32, Flaw> {
        self.calls += 1;
        let option: Vec<Entry> =
            entries.map(|(name, colour)| self.entry(name, colour)).collect::<Result<_, _>>()?;
        if self.cover.entries() + option.len() > MOST_ENTRIES {
            return Err(Flaw::TOO_MANY_ENTRIES);
        }
        self.cover.add(option);
        Ok(self.cover.options().len() as u32 - 1)
    }

    fn entry(&mut self, name: &str, colour: Option<&str>) -> Result<Entry, Flaw> {
        let item = self.items.find(name).ok_or_else(|| Flaw::Unknown(quoted(name)))?;
        if std::mem::replace(&mut self.last_named[item as usize], self.calls) == self.calls {
            return Err(Flaw::Repeated(quoted(name)));
        }
        let colour = match colour {
            Some(_) if self.cover.is_primary(item) => return Err(Flaw::Coloured(quoted(name))),
            Some("") => return Err(Flaw::Colourless(quoted(name))),
            colour => colour.and_then(|colour| Colour::new(self.colours.intern(colour) + 1)),
        };
        if self.colours.len() > MOST_COLOURS {
            return Err(Flaw::Limit(MOST_COLOURS, "colours"));
        }
        Ok(Entry { item, colour })
    }

    /// The items of an option as Knuth's format writes them, if there is one of that number.
    pub(crate) fn option_text(&self, option: u32) -> Option<String> {
        let word = |&Entry { item, colour }: &Entry| match (self.items.name(item), colour) {
            (item, Some(colour)) => format!("{item}:{}", self.colours.name(colour.get() - 1)),
            (item, None) => item.to_owned(),
        };
        let exists = (option as usize) < self.cover.options().len();
        exists.then(|| self.cover.option(option).iter().map(word).collect::<Vec<_>>().join(" "))
    }
}
