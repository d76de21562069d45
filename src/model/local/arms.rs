//! Sharing work among several kinds of move, by what each has lately gained for it.

/// The worst kind gets this share of what the best gets.
const FLOOR: f64 = 0.04;

#[derive(Clone, Copy, Default)]
struct Arm {
    gain: f64,
    work: f64,
    rate: f64,
    /// When its next turn comes.
    due: f64,
}

pub(crate) struct Arms {
    arms: Vec<Arm>,
    last: usize,
    /// After so much work on a kind, half of its record is forgotten.
    memory: f64,
}

impl Arms {
    pub(crate) fn new(kinds: usize, memory: u64) -> Self {
        Self { arms: vec![Arm::default(); kinds], last: 0, memory: memory as f64 }
    }

    pub(crate) fn next(&mut self) -> usize {
        let dues = self.arms.iter().map(|arm| arm.due).enumerate();
        self.last = dues
            .reduce(|first, own| if own.1 < first.1 { own } else { first })
            .map_or(0, |it| it.0);
        self.last
    }

    /// Tells how the last turn went.
    pub(crate) fn report(&mut self, gain: f64, work: u64) {
        let (arm, work) = (&mut self.arms[self.last], work.max(1) as f64);
        (arm.gain, arm.work) = (arm.gain + gain, arm.work + work);
        if arm.work > 2.0 * self.memory {
            (arm.gain, arm.work) = (arm.gain / 2.0, arm.work / 2.0);
        }
        // A kind with a short record gets the benefit of the doubt.
        arm.rate = (arm.gain + 0.1) / (arm.work + self.memory / 16.0);
        let best = self.arms.iter().map(|arm| arm.rate).fold(0.0, f64::max);
        let arm = &mut self.arms[self.last];
        arm.due += work / (arm.rate / best).max(FLOOR);
    }
}
