//! A machine word as a small set.

/// The positions of a word's set bits, lowest first. It makes cheap choices for a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ones(pub(crate) u64);

impl Ones {
    /// The positions `0..count`, for a count up to 64.
    #[inline(always)]
    pub(crate) fn first(count: usize) -> Self {
        Self(if count >= 64 { u64::MAX } else { (1 << count) - 1 })
    }

    /// The positions in a set of many words, lowest first.
    #[inline(always)]
    pub(crate) fn across(words: &[u64]) -> impl Iterator<Item = usize> {
        let positions = |(word, &bits): (usize, _)| Self(bits).map(move |bit| 64 * word + bit);
        words.iter().enumerate().flat_map(positions)
    }
}

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let position = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(position)
    }
}
