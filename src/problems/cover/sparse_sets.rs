//! For each item, the entries of the options that are still possible.
//!
//! An entry leaves its list by a swap with the last. Going back reverses each swap, so the order of
//! a list depends on the path alone.

use std::ops::Range;

use super::Cover;
use crate::search::{Meter, Stop};

/// Entries are known by their places among those of all options.
#[derive(Clone)]
pub(super) struct SparseSets {
    slots: Vec<Slot>,
    /// The lists, one after another.
    pub(super) entries: Vec<u32>,
    /// Where each item's list ends in `entries`.
    pub(super) ends: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    item: u32,
    /// The entry's place in `entries`; after its removal, the place that it had.
    place: u32,
}

impl SparseSets {
    /// The full lists, and where each begins.
    pub(super) fn new(cover: &Cover, meter: &mut Meter<'_>) -> Result<(Self, Vec<u32>), Stop> {
        let mut starts = vec![0; cover.items + 1];
        for entry in cover.options.values() {
            meter.poll()?;
            starts[entry.item as usize + 1] += 1;
        }
        (0..cover.items).for_each(|item| starts[item + 1] += starts[item]);
        let (mut entries, mut ends) = (vec![0; cover.entries()], starts.clone());
        let mut slots = Vec::with_capacity(entries.len());
        for entry in cover.options.values() {
            meter.poll()?;
            let end = &mut ends[entry.item as usize];
            entries[*end as usize] = slots.len() as u32;
            slots.push(Slot { item: entry.item, place: *end });
            *end += 1;
        }
        Ok((Self { slots, entries, ends }, starts))
    }

    /// Takes the entries of `span` out of their lists, all but `spared`.
    #[inline(always)]
    pub(super) fn remove(&mut self, span: Range<usize>, spared: u32) {
        let (slots, entries, ends) =
            (&mut self.slots[..], &mut self.entries[..], &mut self.ends[..]);
        for entry in others(span, spared) {
            let Slot { item, place } = slots[entry];
            ends[item as usize] -= 1;
            let last = entries[ends[item as usize] as usize];
            entries[place as usize] = last;
            slots[last as usize].place = place;
        }
    }

    /// Undoes the latest [`remove`](Self::remove). The entry that each one displaced is still
    /// just past its list's end.
    #[inline(always)]
    pub(super) fn restore(&mut self, span: Range<usize>, spared: u32) {
        let (slots, entries, ends) =
            (&mut self.slots[..], &mut self.entries[..], &mut self.ends[..]);
        for entry in others(span, spared) {
            let Slot { item, place } = slots[entry];
            let last = std::mem::replace(&mut entries[place as usize], entry as u32);
            slots[last as usize].place = ends[item as usize];
            ends[item as usize] += 1;
        }
    }
}

/// It skips by arithmetic, since a branch on the spared entry's position is hard to predict.
#[inline(always)]
fn others(span: Range<usize>, spared: u32) -> impl Iterator<Item = usize> {
    let end = span.end - usize::from(span.contains(&(spared as usize)));
    (span.start..end).map(move |entry| entry + usize::from(entry >= spared as usize))
}
