//! The set of conflicted things that most landscapes keep.

/// A set of numbers below a bound, with constant-time changes and a slice to draw from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    members: Vec<u32>,
    /// For each number, one more than its place in `members`, or 0.
    places: Vec<u32>,
}

impl Pool {
    pub(crate) fn new(bound: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; bound] }
    }

    #[inline]
    pub(crate) fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub(crate) fn contains(&self, number: u32) -> bool {
        self.places[number as usize] > 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, number: u32) {
        if self.places[number as usize] == 0 {
            self.members.push(number);
            self.places[number as usize] = self.members.len() as u32;
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, number: u32, is_member: bool) {
        if is_member { self.insert(number) } else { self.remove(number) }
    }

    #[inline]
    pub(crate) fn remove(&mut self, number: u32) {
        let place = std::mem::take(&mut self.places[number as usize]);
        if place > 0 {
            self.members.swap_remove(place as usize - 1);
            if let Some(&moved) = self.members.get(place as usize - 1) {
                self.places[moved as usize] = place;
            }
        }
    }
}
