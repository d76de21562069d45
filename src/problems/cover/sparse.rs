//! The tree's state as a list of possible options for each item, for large problems and for
//! multiplicities. Memory is linear, and a node costs what it changes.
//!
//! An entry leaves a list by a swap with the last, and going back reverses each swap, so the order
//! of a list depends on the path alone.

use std::sync::Arc;

use super::lists::Lists;
use super::minima::Minima;
use super::tree::{Branch, Form};
use super::{Bounds, Cover, Entry};
use crate::search::backtrack::Node;
use crate::search::{Meter, Search, Stop};

/// Added to the width of an item that takes no more options.
const CLOSED: i32 = 1 << 30;

/// What never changes. Entries are known by their places in `options`.
struct Shape {
    options: Lists<Entry>,
    /// The option of each entry.
    owners: Vec<u32>,
    bounds: Vec<Bounds>,
}

#[derive(Clone, Copy, Default)]
struct Item {
    /// Its list is `lists[start..end]`.
    start: u32,
    end: u32,
    /// The options on the path that have it.
    covers: u32,
}

/// A change to an item, to be undone.
#[derive(Clone, Copy)]
enum Change {
    Covered(u32),
    Closed(u32),
}

/// One node of the path, with the lengths that the trails had before it.
#[derive(Clone, Copy)]
struct Level {
    option: Option<u32>,
    branch: Branch,
    removed: usize,
    changes: usize,
}

#[derive(Clone)]
pub(super) struct Sparse {
    shape: Arc<Shape>,
    state: State,
    levels: Vec<Level>,
}

#[derive(Clone)]
struct State {
    items: Vec<Item>,
    lists: Vec<u32>,
    /// Each entry's place in `lists`; after its removal, the place that it had.
    places: Vec<u32>,
    /// For each primary item, the children of a node that branches on it.
    widths: Minima,
    removed: Vec<u32>,
    changes: Vec<Change>,
}

impl Sparse {
    pub(super) fn new(cover: &Cover, search: &Search) -> Result<Self, Stop> {
        let mut meter = Meter::new(search);
        let mut items = vec![Item::default(); cover.items];
        for entry in cover.options.values() {
            meter.poll()?;
            items[entry.item as usize].end += 1;
        }
        let width = |(bounds, item): (&Bounds, &Item)| item.end as i32 + 1 - bounds.least as i32;
        let widths = Minima::new(cover.bounds.iter().zip(&items).map(width).collect());
        let mut start = 0;
        for item in &mut items {
            (*item, start) = (Item { start, end: start, covers: 0 }, start + item.end);
        }
        let (mut lists, mut places, mut owners) =
            (vec![0; cover.entries()], Vec::new(), Vec::new());
        for (option, entries) in (0..).zip(cover.options()) {
            for entry in entries {
                meter.poll()?;
                let end = &mut items[entry.item as usize].end;
                lists[*end as usize] = places.len() as u32;
                places.push(*end);
                owners.push(option);
                *end += 1;
            }
        }
        let shape = Shape { options: cover.options.clone(), owners, bounds: cover.bounds.clone() };
        let mut state = State { items, lists, places, widths, removed: vec![], changes: vec![] };
        let root = Level { option: None, branch: state.choose(&shape), removed: 0, changes: 0 };
        Ok(Self { shape: Arc::new(shape), state, levels: vec![root] })
    }
}

impl State {
    #[inline(always)]
    fn remove(&mut self, shape: &Shape, entry: usize) {
        let item = shape.options.values()[entry].item as usize;
        self.items[item].end -= 1;
        let (last, place) = (self.lists[self.items[item].end as usize], self.places[entry]);
        self.lists[place as usize] = last;
        self.places[last as usize] = place;
        self.removed.push(entry as u32);
        if item < shape.bounds.len() {
            self.widths.add(item, -1);
        }
    }

    #[inline(always)]
    fn restore(&mut self, shape: &Shape, entry: u32) {
        let item = shape.options.values()[entry as usize].item as usize;
        let (end, place) = (self.items[item].end, self.places[entry as usize]);
        let moved = std::mem::replace(&mut self.lists[place as usize], entry);
        self.lists[end as usize] = moved;
        self.places[moved as usize] = end;
        self.items[item].end += 1;
        if item < shape.bounds.len() {
            self.widths.add(item, 1);
        }
    }

    /// Takes the option of `entry` out of the lists of its other items.
    #[inline(always)]
    fn hide(&mut self, shape: &Shape, entry: usize) {
        for other in shape.options.span(shape.owners[entry]) {
            if other != entry {
                self.remove(shape, other);
            }
        }
    }

    /// Hides the options of an item, but for those that agree with the colour of `by`.
    #[inline(always)]
    fn hide_rivals(&mut self, shape: &Shape, by: Entry) {
        let Item { start, end, .. } = self.items[by.item as usize];
        for place in start..end {
            let entry = self.lists[place as usize] as usize;
            if by.colour.is_none() || shape.options.values()[entry].colour != by.colour {
                self.hide(shape, entry);
            }
        }
    }

    /// Lets a primary item take no further option. Its own list stays as it is.
    #[inline(always)]
    fn close(&mut self, shape: &Shape, item: u32) {
        self.widths.add(item as usize, CLOSED);
        self.changes.push(Change::Closed(item));
        self.hide_rivals(shape, Entry::plain(item));
    }

    /// Counts one more cover of an item by an option that is already hidden.
    #[inline(always)]
    fn cover(&mut self, shape: &Shape, entry: Entry) {
        self.items[entry.item as usize].covers += 1;
        self.changes.push(Change::Covered(entry.item));
        let covers = self.items[entry.item as usize].covers;
        match shape.bounds.get(entry.item as usize) {
            Some(bounds) => {
                self.widths.add(entry.item as usize, i32::from(covers <= bounds.least));
                if covers == bounds.most {
                    self.close(shape, entry.item);
                }
            }
            None if covers == 1 => self.hide_rivals(shape, entry),
            None => {}
        }
    }

    /// Whether one more option would fill a primary item.
    #[inline(always)]
    fn is_nearly_full(&self, shape: &Shape, item: u32) -> bool {
        self.items[item as usize].covers + 1 == shape.bounds[item as usize].most
    }

    /// Picks the item to branch on. One that every child would close is closed here, once for all.
    #[inline(always)]
    fn choose(&mut self, shape: &Shape) -> Branch {
        match self.widths.least() {
            (..=0, _) => Branch::HOPELESS,
            (CLOSED.., _) => Branch::COVERED,
            (width, item) => {
                if self.is_nearly_full(shape, item as u32) {
                    self.close(shape, item as u32);
                }
                Branch { item: item as u32, width: width as u32 }
            }
        }
    }

    /// Takes the option of this rank in the item's list and rules out the earlier ones, so that
    /// each set of options is met once. A rank past the list rules out all.
    #[inline(always)]
    fn take(&mut self, shape: &Shape, item: u32, rank: u32, option: Option<u32>) {
        let is_closed = self.is_nearly_full(shape, item);
        match option {
            _ if is_closed => {}
            None => self.close(shape, item),
            Some(_) => {
                let start = self.items[item as usize].start;
                for place in (start..start + rank + 1).rev() {
                    let entry = self.lists[place as usize] as usize;
                    self.hide(shape, entry);
                    self.remove(shape, entry);
                }
            }
        }
        for &entry in option.map_or(&[][..], |option| shape.options.get(option)) {
            if !is_closed || entry.item != item {
                self.cover(shape, entry);
            }
        }
    }

    #[inline(always)]
    fn undo(&mut self, shape: &Shape, level: Level) {
        for place in (level.removed..self.removed.len()).rev() {
            self.restore(shape, self.removed[place]);
        }
        self.removed.truncate(level.removed);
        for change in self.changes.drain(level.changes..) {
            match change {
                Change::Closed(item) => self.widths.add(item as usize, -CLOSED),
                Change::Covered(item) => {
                    let covers = &mut self.items[item as usize].covers;
                    if let Some(bounds) = shape.bounds.get(item as usize) {
                        self.widths.add(item as usize, -i32::from(*covers <= bounds.least));
                    }
                    *covers -= 1;
                }
            }
        }
    }
}

impl Form for Sparse {
    #[inline(always)]
    fn branch(&self) -> Branch {
        self.levels[self.levels.len() - 1].branch
    }

    #[inline(always)]
    fn option(&self, rank: u32) -> Option<u32> {
        let Item { start, end, .. } = self.state.items[self.branch().item as usize];
        let entry = self.state.lists[start as usize..end as usize].get(rank as usize)?;
        Some(self.shape.owners[*entry as usize])
    }

    #[inline(always)]
    fn enter(&mut self, rank: u32) -> Node {
        let (item, option) = (self.branch().item, self.option(rank));
        let (shape, state) = (&*self.shape, &mut self.state);
        let (removed, changes) = (state.removed.len(), state.changes.len());
        state.take(shape, item, rank, option);
        let level = Level { option, branch: state.choose(shape), removed, changes };
        match level.branch.node() {
            Node::Pruned => state.undo(shape, level),
            _ => self.levels.push(level),
        }
        level.branch.node()
    }

    #[inline(always)]
    fn leave(&mut self) {
        if let Some(level) = self.levels.pop() {
            self.state.undo(&self.shape, level);
        }
    }

    fn taken(&self) -> Vec<u32> {
        self.levels.iter().filter_map(|level| level.option).collect()
    }
}
