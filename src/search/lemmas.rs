//! What contenders tell each other beside solutions and bounds.

use std::sync::{Arc, PoisonError, RwLock};

/// Later ones are dropped.
const MOST_LEMMAS: usize = 1 << 20;

/// In every solution that beats the incumbent, one of these quantities, which the problem numbers, reaches its bound.
pub(crate) type Lemma = Arc<[(u32, i64)]>;

/// Its copies share what has been published. That happens only between rounds, so threads change nothing.
#[derive(Clone, Default)]
pub(crate) struct Lemmas {
    published: Arc<RwLock<Vec<Lemma>>>,
    pub(crate) drafts: Vec<Lemma>,
}

impl Lemmas {
    /// Those after the first so many.
    pub(crate) fn since(&self, read: usize) -> Vec<Lemma> {
        self.published.read().unwrap_or_else(PoisonError::into_inner)[read..].to_vec()
    }

    pub(super) fn publish(self) {
        let mut published = self.published.write().unwrap_or_else(PoisonError::into_inner);
        let room = MOST_LEMMAS - published.len();
        published.extend(self.drafts.into_iter().take(room));
    }
}
