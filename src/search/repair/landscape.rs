//! What a problem gives in order to be repaired.

use super::Chooser;
use crate::rng::Rng;
use crate::search::story::{Namer, Prospects};
use crate::search::{Meter, Stop};

/// A problem as a state with conflicts, and moves that change it.
///
/// Here 1 to 8 get signs that make them add up to 0. `examples/magic_square.rs` is a larger example.
///
/// ```
/// use queenside::{Chooser, Landscape, Meter, Rng, Search, Stop};
///
/// struct Signs(Vec<i64>);
///
/// impl Landscape for Signs {
///     /// The position of the number whose sign flips.
///     type Move = usize;
///     type Solution = Vec<i64>;
///
///     fn start(&mut self, rng: &mut Rng, _meter: &mut Meter<'_>) -> Result<(), Stop> {
///         self.0 = (1..=8).map(|number| [number, -number][rng.below(2)]).collect();
///         Ok(())
///     }
///
///     fn conflicts(&self) -> u64 {
///         self.0.iter().sum::<i64>().unsigned_abs()
///     }
///
///     fn candidates(&mut self, chooser: &mut Chooser<'_, usize>) {
///         let sum: i64 = self.0.iter().sum();
///         for (position, number) in self.0.iter().enumerate() {
///             chooser.offer(position, (sum - 2 * number).abs() - sum.abs());
///         }
///     }
///
///     fn apply(&mut self, position: usize) {
///         self.0[position] *= -1;
///     }
///
///     fn solution(&self) -> Vec<i64> {
///         self.0.clone()
///     }
/// }
///
/// let search = Search::new().max_steps(100_000);
/// let signed = queenside::repair(Signs(Vec::new()), &search)?.solution().unwrap();
/// assert_eq!(signed.iter().sum::<i64>(), 0);
/// # Ok::<(), queenside::Error>(())
/// ```
pub trait Landscape {
    /// A small change to the state.
    type Move: Copy;
    /// What a state without conflicts stands for.
    type Solution: 'static;

    /// Builds a fresh state, at the beginning and at each restart.
    ///
    /// A start that takes long should call [`Meter::poll`] as it goes.
    fn start(&mut self, rng: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Stop>;

    /// How far the state is from a solution, which has 0.
    fn conflicts(&self) -> u64;

    /// Offers some moves, each priced by the change in conflicts that it would make.
    fn candidates(&mut self, chooser: &mut Chooser<'_, Self::Move>);

    /// Makes a move that the last call of `candidates` offered.
    fn apply(&mut self, chosen: Self::Move);

    /// The present state.
    fn solution(&self) -> Self::Solution;

    /// The same at the end of a search, for a state that is too large to copy.
    fn into_solution(self) -> Self::Solution
    where
        Self: Sized,
    {
        self.solution()
    }

    /// The [attribute](Chooser::offer_with) of the moves that would undo `chosen`, which is about
    /// to be applied. Without one, [`Search::tabu`](crate::Search::tabu) forbids nothing.
    fn undoing(&self, _chosen: Self::Move) -> Option<u64> {
        None
    }

    /// A move that is about to be applied, in words. It serves animations alone.
    #[doc(hidden)]
    fn describe(&self, _chosen: Self::Move, _name: Namer<'_>) -> String {
        String::new()
    }

    /// The squares that such a move was chosen among, on a board.
    #[doc(hidden)]
    fn prospects(&self, _chosen: Self::Move) -> Option<Prospects> {
        None
    }

    /// Why the last call of `candidates` offered nothing, where there is more to say than that.
    #[doc(hidden)]
    fn impasse(&self, _name: Namer<'_>) -> Option<String> {
        None
    }
}
