//! A test that any landscape can take.

use super::{Chooser, Landscape};
use crate::rng::Rng;
use crate::search::{Meter, Search};

/// Walks `landscape` for up to `steps` steps, and compares the conflicts and the price of every
/// chosen move with `recount`, which must work from the solution alone.
pub(crate) fn audit_prices<L: Landscape>(
    mut landscape: L,
    seed: u64,
    steps: usize,
    recount: impl Fn(&L::Solution) -> u64,
) {
    let mut rng = Rng::new(seed);
    landscape.start(&mut rng, &mut Meter::new(&Search::new())).unwrap();
    for step in 0..steps {
        let before = recount(&landscape.solution());
        assert_eq!(landscape.conflicts(), before, "seed {seed}, step {step}");
        if before == 0 {
            break;
        }
        let mut chooser = Chooser::unbanned(&mut rng);
        landscape.candidates(&mut chooser);
        if let Some((chosen, price)) = chooser.chosen() {
            landscape.apply(chosen);
            let change = recount(&landscape.solution()) as i64 - before as i64;
            assert_eq!(price, change, "seed {seed}, step {step}");
        }
    }
}
