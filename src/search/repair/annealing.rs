//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi): a random move, taken by Metropolis's rule.
//!
//! No one temperature or length suits every landscape, and some need no heat at all. So the schedule
//! descends for as long as that pays. It then cools in cycles that double, each from a higher
//! temperature, up to where a typical rise is often taken, and down to where the smallest never is.

use crate::rng::Rng;

/// The least steps that the descent waits for an improvement.
const LEAST_PATIENCE: u64 = 256;
/// The mean rise over the highest temperature, and the least rise over the lowest.
const HOT: f64 = 3.0;
const COLD: f64 = 20.0;
/// The cycle that first begins at the highest temperature.
const FIRST_HOT_CYCLE: u32 = 4;

pub(super) struct Annealing {
    temperature: f64,
    /// What each step multiplies it by.
    cooling: f64,
    /// The cycles begun. The descent comes before the first.
    cycles: u32,
    /// The steps of this cycle or of the descent: those taken, and all that it may take.
    steps: u64,
    length: u64,
    patience: u64,
    fewest_conflicts: u64,
    /// The uphill prices that this cycle has seen.
    rises: u64,
    total_rise: f64,
    least_rise: f64,
}

impl Annealing {
    /// `attempt` is the steps after which a plain search of the landscape would restart.
    pub(super) fn new(fixed: Option<f64>, attempt: u64) -> Self {
        let patience = if fixed.is_some() { u64::MAX } else { attempt.max(LEAST_PATIENCE) };
        Self {
            temperature: fixed.unwrap_or(0.0).max(0.0),
            cooling: 1.0,
            cycles: 0,
            steps: 0,
            length: patience,
            patience,
            fewest_conflicts: u64::MAX,
            rises: 0,
            total_rise: 0.0,
            least_rise: f64::MAX,
        }
    }

    /// Whether to take a move of this price from a state with these conflicts.
    pub(super) fn accepts(&mut self, price: i64, conflicts: u64, rng: &mut Rng) -> bool {
        if self.cycles == 0 && conflicts < self.fewest_conflicts {
            self.fewest_conflicts = conflicts;
            self.length = self.steps.saturating_add(self.patience.max(self.steps));
        }
        if self.steps == self.length {
            self.reheat();
        }
        self.steps += 1;
        self.temperature *= self.cooling;
        if price <= 0 {
            return true;
        }
        let rise = price as f64;
        (self.rises, self.total_rise) = (self.rises + 1, self.total_rise + rise);
        self.least_rise = self.least_rise.min(rise);
        rng.fraction() < libm::exp(-rise / self.temperature)
    }

    fn reheat(&mut self) {
        (self.cycles, self.steps, self.length) =
            (self.cycles + 1, 0, self.length.saturating_mul(2));
        if self.rises > 0 {
            let heat = f64::from(self.cycles.min(FIRST_HOT_CYCLE)) / f64::from(FIRST_HOT_CYCLE);
            self.temperature = heat * self.total_rise / self.rises as f64 / HOT;
            let fall = libm::log(self.least_rise / COLD / self.temperature);
            self.cooling = libm::exp(fall / self.length as f64);
        }
        (self.rises, self.total_rise) = (0, 0.0);
    }

    /// The temperature of the last step.
    pub(super) fn temperature(&self) -> f64 {
        self.temperature
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_is_taken_as_often_as_metropolis_says() {
        let (mut annealing, mut rng) = (Annealing::new(Some(2.0), 1), Rng::new(1));
        let taken = (0..100_000).filter(|_| annealing.accepts(3, 9, &mut rng)).count();
        assert!((taken as f64 / 1e5 - (-1.5f64).exp()).abs() < 0.005, "{taken}");
        assert!(
            annealing.accepts(0, 9, &mut rng)
                && !Annealing::new(Some(0.0), 1).accepts(1, 9, &mut rng)
        );
    }

    #[test]
    fn heat_waits_for_the_descent_to_stall_and_then_comes_by_degrees() {
        let (mut annealing, mut rng) = (Annealing::new(None, 1000), Rng::new(1));
        let mut heatings = Vec::new();
        for step in 0..100_000 {
            // The conflicts fall at steps 900 and 1,800.
            let before = annealing.temperature();
            annealing.accepts(12, 9 - (step / 900).min(2), &mut rng);
            if annealing.temperature() > before {
                heatings.push((step, annealing.temperature().round()));
            }
        }
        assert_eq!(heatings, [(3600, 1.0), (10_800, 2.0), (25_200, 3.0), (54_000, 4.0)]);
    }
}
