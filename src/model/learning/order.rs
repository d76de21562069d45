//! Which literal to decide next: the one with the most recent conflicts (Moskewicz and others).

use super::literals::{Lit, Literals};

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.94;
const HEAVIEST: f64 = 1e100;

/// What is kept of a literal and its negation.
#[derive(Clone, Copy)]
struct Pair {
    activity: f64,
    /// Where it is in the heap.
    place: u32,
    /// Which of the two held last.
    phase: u32,
}

/// A pair that has had no conflict is not offered.
#[derive(Clone)]
pub(super) struct Order {
    pairs: Vec<Pair>,
    heap: Vec<u32>,
    /// What the next conflict weighs. It grows, so that old ones fade.
    bump: f64,
}

impl Order {
    pub(super) fn new(literals: &Literals) -> Self {
        let mut order = Self { pairs: Vec::new(), heap: Vec::new(), bump: 1.0 };
        order.fit(literals);
        order
    }

    pub(super) fn fit(&mut self, literals: &Literals) {
        self.pairs.resize(literals.len() / 2, Pair { activity: 0.0, place: ABSENT, phase: 0 });
    }

    /// The literal holds, so it joins the heap when it is opened.
    #[inline]
    pub(super) fn bump(&mut self, lit: Lit) {
        self.pairs[lit.pair()].activity += self.bump;
        if self.pairs[lit.pair()].place != ABSENT {
            self.sift_up(self.pairs[lit.pair()].place as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.bump /= DECAY;
        if self.bump > HEAVIEST {
            self.pairs.iter_mut().for_each(|pair| pair.activity /= HEAVIEST);
            self.bump /= HEAVIEST;
        }
    }

    /// A literal that held is open again.
    #[inline(always)]
    pub(super) fn open(&mut self, lit: Lit) {
        self.pairs[lit.pair()].phase = lit.0 % 2;
        if self.pairs[lit.pair()].place == ABSENT && self.pairs[lit.pair()].activity > 0.0 {
            self.heap.push(lit.pair() as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    /// The most active open literal, as it last held.
    pub(super) fn next(&mut self, literals: &Literals, work: &mut u64) -> Option<Lit> {
        loop {
            let pair = *self.heap.first()?;
            let lit = Lit(2 * pair + self.pairs[pair as usize].phase);
            if !literals.is_true(lit) && !literals.is_true(!lit) {
                return Some(lit);
            }
            *work += 70;
            self.pairs[self.heap.swap_remove(0) as usize].place = ABSENT;
            self.sift_down();
        }
    }

    #[inline(always)]
    fn weight(&self, place: usize) -> f64 {
        self.pairs[self.heap[place] as usize].activity
    }

    #[inline(always)]
    fn put(&mut self, pair: u32, place: usize) {
        (self.heap[place], self.pairs[pair as usize].place) = (pair, place as u32);
    }

    fn sift_up(&mut self, mut place: usize) {
        let (pair, weight) = (self.heap[place], self.weight(place));
        while place > 0 && self.weight((place - 1) / 2) < weight {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(pair, place);
    }

    fn sift_down(&mut self) {
        let (Some(&pair), mut place) = (self.heap.first(), 0) else { return };
        let weight = self.weight(0);
        while let mut child = 2 * place + 1
            && child < self.heap.len()
        {
            let sibling = (child + 1).min(self.heap.len() - 1);
            child += usize::from(self.weight(sibling) > self.weight(child));
            if self.weight(child) <= weight {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(pair, place);
    }
}
