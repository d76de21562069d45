//! The mean of many probes, and how far to trust it.

use crate::search::Magnitude;
use crate::search::tree::Sizes;

/// An estimated number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The mean over all probes.
    pub mean: Magnitude,
    /// One standard error over the mean. A single probe gives no spread, so its error is 1.
    pub relative_error: f64,
    /// The probes that saw any.
    pub(crate) hits: u64,
    /// How many probes of equal weight would give this error (Kish's effective size).
    pub(crate) effective: f64,
}

impl Figure {
    /// With fewer effective probes, the mean is likely far too low, and the error far too small.
    const FEWEST_EFFECTIVE: f64 = 10.0;

    /// It is false when a few probes carry nearly all the weight.
    pub fn is_trustworthy(&self) -> bool {
        self.effective >= Self::FEWEST_EFFECTIVE || self.relative_error == 0.0
    }
}

/// Running sums of one quantity over probes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    sum: Magnitude,
    squares: Magnitude,

    hits: u64,
}

impl Moments {
    pub(crate) fn of(value: Magnitude) -> Self {
        Self { sum: value, squares: value * value, hits: u64::from(!value.is_zero()) }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.hits += other.hits;
    }

    fn figure(&self, probes: u64) -> Option<Figure> {
        // Below this, a spread is the rounding of probes that all agree.
        const NOISE: f64 = 1e-10;
        let n = probes as f64;
        let spread = n * (self.squares / (self.sum * self.sum)) - 1.0;
        let relative_error = match probes {
            1 => 1.0,
            _ if spread < NOISE => 0.0,
            _ => (spread / (n - 1.0)).sqrt(),
        };
        let effective = n / (1.0 + spread);
        (self.hits > 0).then_some(Figure {
            mean: self.sum * n.recip(),
            relative_error,
            hits: self.hits,
            effective,
        })
    }
}

/// What some probes found.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub(super) probes: u64,
    checked: Moments,
    nodes: Moments,
    solutions: Moments,
    levels: Vec<Sizes>,
}

impl Sample {
    pub(super) fn add_probe(&mut self, levels: &[Sizes]) {
        let mut whole = Sizes::default();
        levels.iter().for_each(|level| whole.absorb(level));
        self.probes += 1;
        self.checked.absorb(Moments::of(whole.checked));
        self.nodes.absorb(Moments::of(whole.nodes));
        self.solutions.absorb(Moments::of(whole.solutions));
        self.add_levels(levels);
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.probes += other.probes;
        self.checked.absorb(other.checked);
        self.nodes.absorb(other.nodes);
        self.solutions.absorb(other.solutions);
        self.add_levels(&other.levels);
    }

    fn add_levels(&mut self, levels: &[Sizes]) {
        self.levels.resize(self.levels.len().max(levels.len()), Sizes::default());
        self.levels.iter_mut().zip(levels).for_each(|(sum, level)| sum.absorb(level));
    }

    /// The estimate, unless no probe was finished.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        let seen = self.levels.iter().filter(|level| !level.checked.is_zero());
        Some(Estimate {
            probes: self.probes,
            checked: self.checked.figure(self.probes)?,
            nodes: self.nodes.figure(self.probes),
            solutions: self.solutions.figure(self.probes),
            levels: seen.map(|level| level.times((self.probes as f64).recip())).collect(),
        })
    }
}

/// The size of a tree, from random probes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The probes that were finished.
    pub probes: u64,
    /// The nodes that a whole walk would check. Annealing has no tree, and gives 0.
    pub checked: Figure,
    /// The promising nodes; `None` if the root is not one.
    pub nodes: Option<Figure>,
    /// The solutions; `None` if no probe met one, which does not prove that there are none.
    pub solutions: Option<Figure>,
    /// The mean of each level, from the root down.
    pub(crate) levels: Vec<Sizes>,
}

impl Estimate {
    /// An estimate of the solutions alone, from the weights of some runs.
    pub(crate) fn of_runs(probes: u64, weights: Moments) -> Self {
        let checked =
            Figure { mean: Magnitude::ZERO, relative_error: 0.0, hits: 0, effective: 0.0 };
        Self { probes, checked, nodes: None, solutions: weights.figure(probes), levels: Vec::new() }
    }
}
