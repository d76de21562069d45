//! What the runs of one cell cost, in one unit.

use super::intervals::{lower_place, upper_place};

/// A cost that is known, or of which only a lower bound is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cost {
    Exactly(f64),
    Over(f64),
}

impl Cost {
    pub(crate) fn exact(self) -> Option<f64> {
        match self {
            Self::Exactly(cost) => Some(cost),
            Self::Over(_) => None,
        }
    }

    pub(crate) fn at_least(self) -> f64 {
        let (Self::Exactly(cost) | Self::Over(cost)) = self;
        cost
    }
}

/// A quantile with its 95% interval, whose ends are `None` where the runs are too few.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quantile {
    pub(crate) value: Cost,
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<Cost>,
}

/// A fixed restart schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cutoff {
    pub(crate) length: f64,
    /// The expected cost to an answer, starts included.
    pub(crate) cost: f64,
}

/// At least one cost, in ascending order of what was spent.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    costs: Vec<Cost>,
    /// How many come before the first cut run. Only their places in the true order are known.
    known: usize,
}

impl Sample {
    pub(crate) fn new(mut costs: Vec<Cost>) -> Option<Self> {
        let is_cut = |cost: &Cost| cost.exact().is_none();
        costs.sort_by(|a, b| a.at_least().total_cmp(&b.at_least()).then(is_cut(a).cmp(&is_cut(b))));
        let known = costs.iter().position(is_cut).unwrap_or(costs.len());
        (!costs.is_empty()).then_some(Self { costs, known })
    }

    pub(crate) fn runs(&self) -> usize {
        self.costs.len()
    }

    /// The costs whose places in the true order are known.
    pub(crate) fn known(&self) -> impl Iterator<Item = f64> + '_ {
        self.costs[..self.known].iter().map(|cost| cost.at_least())
    }

    /// What the cheapest cut run spent, if there is one.
    pub(crate) fn first_cut(&self) -> Option<f64> {
        self.costs.get(self.known).map(|cost| cost.at_least())
    }

    /// The cost at `position` of the true order, interpolated between neighbours.
    fn at(&self, position: f64) -> Cost {
        let [below, above] = [position.floor(), position.ceil()].map(|place| place as usize);
        let [low, high] = [below, above].map(|place| self.costs[place].at_least());
        let cost = low + (high - low) * position.fract();
        if above < self.known { Cost::Exactly(cost) } else { Cost::Over(cost) }
    }

    /// By the usual definition of spreadsheets, NumPy and R.
    pub(crate) fn value_at(&self, share: f64) -> Cost {
        self.at(share * (self.runs() - 1) as f64)
    }

    pub(crate) fn quantile(&self, share: f64) -> Quantile {
        Quantile {
            value: self.value_at(share),
            low: lower_place(self.runs(), share).map(|place| self.costs[place].at_least()),
            high: upper_place(self.runs(), share).map(|place| self.at(place as f64)),
        }
    }

    fn total(&self) -> f64 {
        self.costs.iter().map(|cost| cost.at_least()).sum()
    }

    /// Known only if every run finished.
    pub(crate) fn mean(&self) -> Option<f64> {
        (self.known == self.runs()).then(|| self.total() / self.runs() as f64)
    }

    /// The mean with every cut run charged twice the `cap`.
    pub(crate) fn par2(&self, cap: Option<f64>) -> Option<f64> {
        let charged = self.costs.iter().map(|cost| cost.exact().or(cap.map(|cap| 2.0 * cap)));
        Some(charged.sum::<Option<f64>>()? / self.runs() as f64)
    }

    /// The expected cost to an answer, if every cut run is followed by a fresh one.
    pub(crate) fn expected(&self) -> Option<f64> {
        self.expected_with(0.0)
    }

    /// The same when each attempt costs `start` too.
    pub(crate) fn expected_with(&self, start: f64) -> Option<f64> {
        let finished = self.costs.iter().filter(|cost| cost.exact().is_some()).count();
        (finished > 0).then(|| (self.total() + start * self.runs() as f64) / finished as f64)
    }

    /// The cutoff with the least expected cost, when each attempt costs `start` before its work.
    ///
    /// An attempt cut at t costs start + min(T, t), and 1 / P(T ≤ t) of them are needed
    /// (Luby, Sinclair and Zuckerman). That is least where some run finished.
    pub(crate) fn best_cutoff(&self, start: f64) -> Option<Cutoff> {
        let runs = self.runs() as f64;
        let mut spent = 0.0;
        let candidates = (1..).map(f64::from).zip(self.known()).map(|(finished, cost)| {
            spent += cost;
            let length = cost.max(1.0);
            Cutoff { length, cost: (runs * start + spent + (runs - finished) * length) / finished }
        });
        candidates.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }
}

#[cfg(test)]
mod tests {
    use super::Cost::{Exactly, Over};
    use super::*;

    fn sample(finished: &[f64], cut: &[f64]) -> Sample {
        let costs = cut.iter().copied().map(Over).chain(finished.iter().copied().map(Exactly));
        Sample::new(costs.collect()).unwrap()
    }

    #[test]
    fn quantiles_are_known_only_below_the_first_cut_run() {
        let median = |finished, cut| sample(finished, cut).quantile(0.5).value;
        assert_eq!(median(&[7.0, 1.0, 3.0, 4.0], &[]), Exactly(3.5));
        assert_eq!(median(&[1.0, 10.0], &[10.0]), Exactly(10.0));
        assert_eq!(median(&[1.0, 2.0], &[10.0, 10.0]), Over(6.0));
        // A clock cut one run early, and it might have cost anything.
        assert_eq!(median(&[5.0, 6.0], &[2.0]), Over(5.0));
        let six = sample(&[1.0, 2.0, 3.0, 4.0, 5.0], &[9.0]).quantile(0.5);
        assert_eq!((six.low, six.high), (Some(1.0), Some(Over(9.0))));
    }

    #[test]
    fn averages_charge_for_cut_runs() {
        let cut = sample(&[2.0, 4.0, 6.0], &[10.0]);
        assert_eq!((cut.mean(), cut.par2(Some(10.0)), cut.par2(None)), (None, Some(8.0), None));
        assert_eq!(cut.expected(), Some(22.0 / 3.0));
        assert_eq!(sample(&[2.0, 4.0], &[]).mean(), Some(3.0));
        assert_eq!(sample(&[], &[5.0]).expected(), None);
    }

    #[test]
    fn a_dear_start_moves_the_best_cutoff_up() {
        let heavy_tailed = sample(&[10.0, 10.0, 100.0], &[1000.0]);
        // At 10, half of the attempts succeed; at 100, three quarters do, and cost 55 on average.
        assert_eq!(heavy_tailed.best_cutoff(1.0), Some(Cutoff { length: 10.0, cost: 22.0 }));
        assert_eq!(heavy_tailed.best_cutoff(245.0), Some(Cutoff { length: 100.0, cost: 400.0 }));
    }
}
