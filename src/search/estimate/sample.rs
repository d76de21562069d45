//! The mean of many probes, and what it shows.
//!
//! The mean is unbiased, and so it is seldom far too high. But a branch that no probe met may hold any
//! number of nodes, and leaves no trace in their spread. So probes alone give a lower bound, and an
//! error bar takes knowledge of the tree.

use crate::magnitude::Magnitude;
use crate::search::tree::Sizes;

/// With fewer probes that saw any, or fewer effective ones, the spread is itself unknown.
const FEWEST_HITS: u64 = 20;
const FEWEST_EFFECTIVE: f64 = 10.0;
/// Skewed weights make an error bar too narrow. So it takes a quarter of the probes to be
/// effective, within these bounds.
const EFFECTIVE_FOR_A_BAR: (f64, f64) = (15.0, 200.0);
/// By Markov's inequality, the truth is under this share of the mean at most one time in twenty.
const MARKOV_SHARE: f64 = 0.05;

/// An estimated number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The mean over all probes.
    pub mean: Magnitude,
    /// One standard error over the mean, from the spread of the probes. It is 0 only for an exact
    /// number. Probes that all agree show no spread, so their error is 1.
    pub relative_error: f64,
    /// A lower bound with about 95% confidence, which holds on any tree.
    pub at_least: Magnitude,
    /// The probes that saw any.
    pub(crate) hits: u64,
    pub(crate) standing: Standing,
}

/// What a figure's mean and error are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It is exact, or the tree is even and the spread well measured.
    Trusted,
    /// The spread is measured, but a branch that no probe met may outweigh the rest.
    Open,
    /// A few probes carry nearly all the weight.
    Shaky,
}

impl Figure {
    /// Whether the error bounds the number from above too. If not, rely on [`at_least`](Self::at_least).
    ///
    /// It is true for a tree so small that it was walked, and for a plain board of queens with
    /// enough probes. Any other tree may hide most of its size in a branch that no probe met.
    pub fn is_trustworthy(&self) -> bool {
        self.standing == Standing::Trusted
    }

    fn exact(number: Magnitude, hits: u64) -> Self {
        let standing = Standing::Trusted;
        Self { mean: number, relative_error: 0.0, at_least: number, hits, standing }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.relative_error == 0.0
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

    fn figure(&self, probes: u64, is_even: bool) -> Option<Figure> {
        // Below this, a spread is the rounding of probes that all agree.
        const NOISE: f64 = 1e-10;
        let (n, hits) = (probes as f64, Some(self.hits).filter(|&hits| hits > 0)?);
        let spread = n * (self.squares / (self.sum * self.sum)) - 1.0;
        let error = (spread >= NOISE).then(|| (spread / (n - 1.0)).sqrt());
        // Kish's effective size: how many probes of equal weight would give this error.
        let effective = n / (1.0 + spread);
        let is_measured = hits >= FEWEST_HITS && effective >= FEWEST_EFFECTIVE;
        let has_bar =
            is_even && effective >= (n / 4.0).clamp(EFFECTIVE_FOR_A_BAR.0, EFFECTIVE_FOR_A_BAR.1);
        let (standing, share) = match error {
            _ if !is_measured => (Standing::Shaky, 0.0),
            Some(error) if has_bar => (Standing::Trusted, 1.0 - 2.0 * error),
            _ => (Standing::Open, 1.0 - 2.0 * error.unwrap_or(0.0)),
        };
        let mean = self.sum * n.recip();
        // By the rule of three, 3/n of all paths may be unlike any that was followed.
        let at_least = mean * (share - 3.0 / n).max(MARKOV_SHARE);
        Some(Figure { mean, relative_error: error.unwrap_or(1.0), at_least, hits, standing })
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
        let whole = total(levels);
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
    pub(super) fn estimate(&self, is_even: bool) -> Option<Estimate> {
        let seen = self.levels.iter().filter(|level| !level.checked.is_zero());
        Some(Estimate {
            probes: self.probes,
            checked: self.checked.figure(self.probes, is_even)?,
            nodes: self.nodes.figure(self.probes, is_even),
            solutions: self.solutions.figure(self.probes, is_even),
            levels: seen.map(|level| level.times((self.probes as f64).recip())).collect(),
        })
    }
}

fn total(levels: &[Sizes]) -> Sizes {
    let mut whole = Sizes::default();
    levels.iter().for_each(|level| whole.absorb(level));
    whole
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
    /// An estimate of the solutions alone, from the weights of some runs on a plain board of queens.
    pub(crate) fn of_runs(probes: u64, weights: Moments) -> Self {
        let unknown = Figure::exact(Magnitude::ZERO, 0);
        let checked = Figure { relative_error: 1.0, standing: Standing::Shaky, ..unknown };
        let solutions = weights.figure(probes, true);
        Self { probes, checked, nodes: None, solutions, levels: Vec::new() }
    }

    /// Puts the `levels` of a whole walk in place of the probes' means.
    pub(super) fn settle(&mut self, levels: Vec<Sizes>) {
        let exact = |number: Magnitude, probed: Option<Figure>| {
            (!number.is_zero()).then(|| Figure::exact(number, probed.map_or(0, |it| it.hits)))
        };
        let whole = total(&levels);
        self.checked = Figure::exact(whole.checked, self.probes);
        self.nodes = exact(whole.nodes, self.nodes);
        self.solutions = exact(whole.solutions, self.solutions);
        self.levels = levels;
    }
}
