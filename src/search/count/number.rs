//! A count that cannot overflow.

use std::fmt;

use num_bigint::BigUint;

/// An exact number of solutions, of any size.
///
/// ```
/// use queenside::{Queens, Search};
///
/// let count = queenside::count(&Queens::new(8), &Search::new())?.solution().unwrap();
/// assert_eq!((count.to_string().as_str(), count.to_u128()), ("92", Some(92)));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
