//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi): a random move, taken by Metropolis's rule.
//!
//! No one temperature or length suits every landscape. So the schedule cools in cycles that double,
//! each from where a typical rise is often taken to where the smallest never is.

use crate::rng::Rng;

const FIRST_CYCLE: u64 = 256;
/// The mean rise over the first temperature, and the least rise over the last.
const HOT: f64 = 3.0;
const COLD: f64 = 20.0;

pub(super) struct Annealing {
    temperature: f64,
    /// What each step multiplies it by.
    cooling: f64,
    cycle: u64,
    steps_left: u64,
    /// The uphill prices that this cycle has seen.
    rises: u64,
    total_rise: f64,
    least_rise: f64,
}

impl Annealing {
    pub(super) fn new(fixed: Option<f64>) -> Self {
        Self {
            temperature: fixed.unwrap_or(0.0).max(0.0),
            cooling: 1.0,
            cycle: FIRST_CYCLE,
            // The first cycle only descends, and measures the prices.
            steps_left: if fixed.is_some() { u64::MAX } else { FIRST_CYCLE },
            rises: 0,
            total_rise: 0.0,
            least_rise: f64::MAX,
        }
    }

    pub(super) fn accepts(&mut self, price: i64, rng: &mut Rng) -> bool {
        if self.steps_left == 0 {
            self.reheat();
        }
        self.steps_left -= 1;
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
        self.cycle = self.cycle.saturating_mul(2);
        self.steps_left = self.cycle;
        if self.rises > 0 {
            self.temperature = self.total_rise / self.rises as f64 / HOT;
            let fall = libm::log(self.least_rise / COLD / self.temperature);
            self.cooling = libm::exp(fall / self.cycle as f64);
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
        let (mut annealing, mut rng) = (Annealing::new(Some(2.0)), Rng::new(1));
        let taken = (0..100_000).filter(|_| annealing.accepts(3, &mut rng)).count();
        assert!((taken as f64 / 1e5 - (-1.5f64).exp()).abs() < 0.005, "{taken}");
        assert!(annealing.accepts(0, &mut rng) && !Annealing::new(Some(0.0)).accepts(1, &mut rng));
    }
}
