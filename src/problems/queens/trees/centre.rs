//! The order in which rows and columns are tried.

/// `0..n` from the middle outwards. Central queens attack the most, so they are placed first.
pub(crate) fn centre_out(n: u32) -> impl Iterator<Item = u32> {
    (0..n).map(move |k| if k % 2 == 0 { n / 2 + k / 2 } else { n / 2 - 1 - k / 2 })
}
