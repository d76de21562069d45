//! Dynamic programming over the sums.
//!
//! A cell stands for a sum so far, and says how the remaining items can complete it. At first no
//! items remain, and only the sums in the window are complete. Each item, from the last to the
//! first, then lets a cell draw on the cell that taking it leads to. Where size matters, there is a
//! layer of cells for each number of items taken.

mod count;
mod draw;
mod table;

use std::ops::Range;

pub(super) use count::{count, most_planes};
pub(super) use draw::draw;
pub(super) use table::Table;

use super::reduced::Reduced;

/// Unused cells before the first layer, so that a shifted word never begins below 0.
const MARGIN: usize = 64;
/// Laying out more pairs of an item and a layer than this would take too long itself.
const MOST_BANDS: usize = 1 << 22;

/// Where the sums lie in one flat array.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    layers: Vec<Layer>,
    pub(super) cells: usize,
    /// How many cells are updated, over all items.
    pub(super) updates: u64,
}

#[derive(Clone, Debug)]
struct Layer {
    lowest: i128,
    cells: Range<usize>,
}

/// A stretch of cells that draws on another.
#[derive(Clone, Copy, Debug)]
struct Shift {
    to: usize,
    from: usize,
    length: usize,
}

/// The sums in `layer` that the items before `place` might make and the others might complete.
fn band(reduced: &Reduced, place: usize, layer: usize) -> Option<(i128, i128)> {
    let totals = &reduced.totals;
    let (lowest, highest, room) = if reduced.size_matters {
        let lowest = totals[place] - totals[place.checked_sub(layer)?];
        (lowest, totals[layer], reduced.room_after(layer))
    } else {
        let lowest = totals[place] - totals[place.min(reduced.non_negatives)];
        (lowest, totals[place.min(reduced.positives)], 0..=reduced.len())
    };
    let (least, most) = reduced.reach(place, room)?;
    Some((lowest.max(reduced.goal.low - most), highest.min(reduced.goal.high - least)))
        .filter(|(lowest, highest)| lowest <= highest)
}

impl Layout {
    /// `None` if it would have more than `most_cells`.
    pub(super) fn new(reduced: &Reduced, most_cells: usize) -> Option<Self> {
        let layers = if reduced.size_matters { reduced.goal.most + 1 } else { 1 };
        (layers.saturating_mul(reduced.len()) <= MOST_BANDS).then_some(())?;
        let width = |(lowest, highest): (i128, i128)| {
            usize::try_from(highest - lowest)
                .ok()
                .filter(|&gap| gap < most_cells)
                .map(|gap| gap + 1)
        };
        let mut layout = Self { layers: Vec::new(), cells: MARGIN, updates: 0 };
        for layer in 0..layers {
            let mut span = None;
            for band in (0..=reduced.len()).filter_map(|place| band(reduced, place, layer)) {
                layout.updates += width(band)? as u64;
                let (lowest, highest) = span.unwrap_or(band);
                span = Some((band.0.min(lowest), band.1.max(highest)));
            }
            let cells = layout.cells..layout.cells + span.map_or(Some(0), width)?;
            layout.cells = Some(cells.end).filter(|&cells| cells <= most_cells)?;
            layout.layers.push(Layer { lowest: span.unwrap_or_default().0, cells });
        }
        Some(layout)
    }

    /// The cell of `taken` items that add up to `sum`.
    #[inline(always)]
    fn cell(&self, taken: usize, sum: i128) -> Option<usize> {
        let layer = &self.layers[taken.min(self.layers.len() - 1)];
        let offset = usize::try_from(sum - layer.lowest).ok()?;
        (offset < layer.cells.len()).then(|| layer.cells.start + offset)
    }

    /// The cells that are complete as they are.
    fn complete(&self, reduced: &Reduced) -> impl Iterator<Item = usize> {
        let cells = move |layer| {
            let (lowest, highest) = band(reduced, reduced.len(), layer)?;
            Some(self.cell(layer, lowest)?..=self.cell(layer, highest)?)
        };
        (0..self.layers.len()).filter_map(cells).flatten()
    }

    /// What the item at `place` does, in pieces of at most `longest` cells. No piece reads what an
    /// earlier one wrote, so the item is taken at most once.
    fn shifts(
        &self,
        reduced: &Reduced,
        place: usize,
        longest: usize,
    ) -> impl DoubleEndedIterator<Item = Shift> {
        let (value, step) = (reduced.values[place], usize::from(reduced.size_matters));
        let shift = move |layer: usize| {
            let (own, next) =
                (band(reduced, place, layer)?, band(reduced, place + 1, layer + step)?);
            let (lowest, highest) = (own.0.max(next.0 - value), own.1.min(next.1 - value));
            (lowest <= highest).then_some(())?;
            let (to, from) = (self.cell(layer, lowest)?, self.cell(layer + step, lowest + value)?);
            Some(Shift { to, from, length: (highest - lowest) as usize + 1 })
        };
        (0..self.layers.len() - step).filter_map(shift).flat_map(move |shift| shift.pieces(longest))
    }
}

impl Shift {
    fn pieces(self, longest: usize) -> impl DoubleEndedIterator<Item = Self> {
        let Self { to, from, length } = self;
        let pieces = length.div_ceil(longest);
        (0..pieces).map(move |piece| {
            let offset = longest * if from >= to { piece } else { pieces - 1 - piece };
            Self { to: to + offset, from: from + offset, length: longest.min(length - offset) }
        })
    }
}
