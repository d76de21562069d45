//! What the tree asks of a goal.

use crate::problems::pieces::Spot;
use crate::problems::pieces::squares::Squares;

/// What a goal adds to the tree. `open` holds, for each kind, the squares that it may still take,
/// and `left` how many of it are still to be placed.
pub(super) trait Rules<const W: usize>: Clone + Send + Sync + 'static {
    fn place(&mut self, spot: Spot, open: &mut [Squares<W>]);

    fn lift(&mut self, spot: Spot);

    /// Whether the goal is met, now that every piece is placed.
    fn is_met(&self) -> bool;

    /// Why it is not, or why `branch` finds no spot for the `pieces` that are left.
    fn objection(&self, pieces: u32) -> String;

    /// Adds spots to `branches` of which every solution uses one; none if there is no solution.
    /// `kind` is the first that has pieces left.
    fn branch(
        &mut self,
        kind: usize,
        left: &[u32],
        open: &mut [Squares<W>],
        branches: &mut Vec<Spot>,
    );
}
