//! Many short lists in one allocation.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lists<T> {
    values: Vec<T>,
    /// Where each list begins in `values`, and then where the last one ends.
    starts: Vec<u32>,
}

impl<T> Lists<T> {
    pub(super) fn new() -> Self {
        Self { values: Vec::new(), starts: vec![0] }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    /// The places of a list in [`values`](Self::values).
    #[inline(always)]
    pub(super) fn span(&self, list: u32) -> Range<usize> {
        let ends = &self.starts[list as usize..][..2];
        ends[0] as usize..ends[1] as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, list: u32) -> &[T] {
        &self.values[self.span(list)]
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.starts.windows(2).map(|ends| &self.values[ends[0] as usize..ends[1] as usize])
    }

    #[inline(always)]
    pub(super) fn values(&self) -> &[T] {
        &self.values
    }
}
