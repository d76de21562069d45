//! One measure of work for methods that take turns.

/// The work that a method may still do. It is counted and never timed, in units that take about a
/// nanosecond. A method may save it up, and one that overdraws it pays the debt from its next turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort(i64);

impl Effort {
    pub(crate) const MILLISECOND: u64 = 1_000_000;

    pub(crate) fn new(units: u64) -> Self {
        Self(0i64.saturating_add_unsigned(units))
    }

    pub(crate) fn left(self) -> u64 {
        self.0.max(0) as u64
    }

    pub(super) fn grant(&mut self, units: u64) {
        self.0 = self.0.saturating_add_unsigned(units);
    }

    pub(crate) fn spend(&mut self, units: u64) {
        self.0 = self.0.saturating_sub_unsigned(units);
    }

    /// Spends `units` if that many have been saved.
    pub(crate) fn afford(&mut self, units: u64) -> bool {
        let is_enough = units <= self.left();
        self.spend(if is_enough { units } else { 0 });
        is_enough
    }

    /// Spends all that is left on work of which `pace` pieces take a millisecond, and says how many.
    pub(crate) fn buy(&mut self, pace: u64) -> u64 {
        let units = self.left();
        self.spend(units);
        let pieces = u128::from(units) * u128::from(pace) / u128::from(Self::MILLISECOND);
        pieces.try_into().unwrap_or(u64::MAX)
    }
}
