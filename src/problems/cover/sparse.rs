//! The tree's state as a list of possible options for each item, for large problems and for
//! multiplicities. Memory is linear, and a node costs what it changes.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::form::{Branch, Form};
use super::lists::Lists;
use super::minima::Minima;
use super::sparse_sets::SparseSets;
use super::{Bounds, Cover, Entry};
use crate::search::tree::Node;
use crate::search::{Meter, Search, Stop};

/// Added to the width of an item that takes no more options.
const CLOSED: i32 = 1 << 30;
const NO_ENTRY: u32 = u32::MAX;

/// What never changes.
struct Shape {
    options: Lists<Entry>,
    /// The option of each entry.
    owners: Vec<u32>,
    /// Where each item's list begins.
    starts: Vec<u32>,
    bounds: Vec<Bounds>,
}

/// An option that has left the lists of its items, except perhaps for one entry.
#[derive(Clone, Copy)]
struct Hidden {
    option: u32,
    spared: u32,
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
    hidden: usize,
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
    sets: SparseSets,
    /// For each item, the options on the path that have it.
    covers: Vec<u32>,
    /// A node that branches on a primary item has a child for each of its options, plus one, less
    /// the covers that it still needs. That width is the end of its list plus this offset.
    offsets: Vec<i32>,
    narrowest: Minima,
    hidden: Vec<Hidden>,
    changes: Vec<Change>,
}

impl Sparse {
    pub(super) fn new(cover: &Cover, search: &Search) -> Result<Self, Stop> {
        let (sets, starts) = SparseSets::new(cover, &mut Meter::new(search))?;
        let offset = |(bounds, &start): (&Bounds, &u32)| 1 - bounds.least as i32 - start as i32;
        let mut state = State {
            sets,
            covers: vec![0; cover.items],
            offsets: cover.bounds.iter().zip(&starts).map(offset).collect(),
            narrowest: Minima::new(cover.bounds.len()),
            hidden: Vec::new(),
            changes: Vec::new(),
        };
        let owners = (0..)
            .zip(cover.options())
            .flat_map(|(option, entries)| iter::repeat_n(option, entries.len()));
        let (options, bounds) = (cover.options.clone(), cover.bounds.clone());
        let shape = Shape { options, owners: owners.collect(), starts, bounds };
        let root = Level { option: None, branch: state.choose(&shape), hidden: 0, changes: 0 };
        Ok(Self { shape: Arc::new(shape), state, levels: vec![root] })
    }

    #[inline(always)]
    fn branch(&self) -> Branch {
        self.levels[self.levels.len() - 1].branch
    }
}

impl State {
    #[inline(always)]
    fn list(&self, shape: &Shape, item: u32) -> Range<usize> {
        shape.starts[item as usize] as usize..self.sets.ends[item as usize] as usize
    }

    #[inline(always)]
    fn widen(&mut self, item: u32, change: i32) {
        self.offsets[item as usize] += change;
        self.narrowest.touch([item]);
    }

    #[inline(always)]
    fn hide(&mut self, shape: &Shape, option: u32, spared: u32) {
        self.sets.remove(shape.options.span(option), spared);
        self.narrowest.touch(shape.options.get(option).iter().map(|entry| entry.item));
        self.hidden.push(Hidden { option, spared });
    }

    /// Hides the options of an item, but for those that agree with the colour of `by`. The item's
    /// own list stays as it is.
    #[inline(always)]
    fn hide_rivals(&mut self, shape: &Shape, by: Entry) {
        for place in self.list(shape, by.item) {
            let entry = self.sets.entries[place];
            if by.colour.is_none() || shape.options.values()[entry as usize].colour != by.colour {
                self.hide(shape, shape.owners[entry as usize], entry);
            }
        }
    }

    /// Lets a primary item take no further option.
    #[inline(always)]
    fn close(&mut self, shape: &Shape, item: u32) {
        self.widen(item, CLOSED);
        self.changes.push(Change::Closed(item));
        self.hide_rivals(shape, Entry::plain(item));
    }

    /// Counts one more cover of an item by an option that is already hidden.
    #[inline(always)]
    fn cover(&mut self, shape: &Shape, entry: Entry) {
        self.covers[entry.item as usize] += 1;
        self.changes.push(Change::Covered(entry.item));
        let covers = self.covers[entry.item as usize];
        match shape.bounds.get(entry.item as usize) {
            Some(bounds) => {
                self.widen(entry.item, i32::from(covers <= bounds.least));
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
        self.covers[item as usize] + 1 == shape.bounds[item as usize].most
    }

    /// Picks the item to branch on. One that every child would close is closed here, once for all.
    #[inline(always)]
    fn choose(&mut self, shape: &Shape) -> Branch {
        let widths = |items: Range<usize>| {
            let pairs = self.sets.ends[items.clone()].iter().zip(&self.offsets[items]);
            pairs.map(|(&end, offset)| end as i32 + offset)
        };
        match self.narrowest.least(widths) {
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
                for place in self.list(shape, item).take(rank as usize + 1).rev() {
                    self.hide(shape, shape.owners[self.sets.entries[place] as usize], NO_ENTRY);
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
        for Hidden { option, spared } in self.hidden.drain(level.hidden..).rev() {
            self.sets.restore(shape.options.span(option), spared);
            self.narrowest.touch(shape.options.get(option).iter().map(|entry| entry.item));
        }
        for place in level.changes..self.changes.len() {
            match self.changes[place] {
                Change::Closed(item) => self.widen(item, -CLOSED),
                Change::Covered(item) => {
                    if let Some(bounds) = shape.bounds.get(item as usize) {
                        self.widen(item, -i32::from(self.covers[item as usize] <= bounds.least));
                    }
                    self.covers[item as usize] -= 1;
                }
            }
        }
        self.changes.truncate(level.changes);
    }
}

impl Form for Sparse {
    /// Ranks in the list of the branching item's options.
    type Choices = Range<u32>;

    fn node(&self) -> Node {
        self.branch().node()
    }

    #[inline(always)]
    fn choices(&self) -> Range<u32> {
        0..self.branch().width
    }

    #[inline(always)]
    fn option(&self, rank: u32) -> Option<u32> {
        let list = self.state.list(&self.shape, self.branch().item);
        let entry = self.state.sets.entries[list].get(rank as usize)?;
        Some(self.shape.owners[*entry as usize])
    }

    #[inline(always)]
    fn enter(&mut self, rank: u32) -> Node {
        let (item, option) = (self.branch().item, self.option(rank));
        let (shape, state) = (&*self.shape, &mut self.state);
        let (hidden, changes) = (state.hidden.len(), state.changes.len());
        state.take(shape, item, rank, option);
        let level = Level { option, branch: state.choose(shape), hidden, changes };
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

    fn starved(&self, rank: u32) -> Option<u32> {
        let mut state = self.state.clone();
        state.take(&self.shape, self.branch().item, rank, self.option(rank));
        let mut widths = state.sets.ends.iter().zip(&state.offsets);
        widths.position(|(&end, offset)| end as i32 + offset <= 0).map(|item| item as u32)
    }
}
