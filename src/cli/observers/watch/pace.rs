//! How fast a watched search goes, and the keys that change it.

use std::time::Duration;

use console::Key;

use crate::human::{counted, duration};

pub(super) const KEYS: &str = "space pause · n step · +/- speed · e end · q quit";

/// Steps a second at first. Unless a key is pressed they quicken, so that a long search still ends.
const FIRST_RATE: f64 = 5.0;
const STEPS_TO_DOUBLE: f64 = 40.0;
/// The doublings of that rate at the slowest, and from which nothing waits.
const SLOWEST: f64 = -4.0;
const FULL_SPEED: f64 = 11.0;

#[derive(Default)]
pub(super) struct Pace {
    doublings: f64,
    is_chosen: bool,
    is_paused: bool,
    /// The steps that were asked for during a pause.
    steps_owed: u32,
}

impl Pace {
    pub(super) fn press(&mut self, key: &Key) {
        match key {
            Key::Char(' ' | 'p') => (self.is_paused, self.steps_owed) = (!self.is_paused, 0),
            Key::Char('n' | '.') | Key::ArrowRight => {
                self.steps_owed += u32::from(self.is_paused);
                self.is_paused = true;
            }
            Key::Char('+' | '=') | Key::ArrowUp => self.doublings += 1.0,
            Key::Char('-' | '_') | Key::ArrowDown => self.doublings -= 1.0,
            Key::Char('e') | Key::End => (self.doublings, self.is_paused) = (FULL_SPEED, false),
            _ => return,
        }
        (self.doublings, self.is_chosen) =
            (self.doublings.round().clamp(SLOWEST, FULL_SPEED), true);
    }

    pub(super) fn is_chosen(&self) -> bool {
        self.is_chosen
    }

    /// How long a step stays, which in a pause is until a key.
    pub(super) fn rest(&self) -> Duration {
        match self.doublings {
            _ if self.is_paused => Duration::MAX,
            FULL_SPEED.. => Duration::ZERO,
            _ => Duration::from_secs_f64(self.rate().recip()),
        }
    }

    /// Whether the search may go on from a step that has stayed so long.
    pub(super) fn releases(&mut self, stayed: Duration) -> bool {
        if self.is_paused && self.steps_owed > 0 {
            self.steps_owed -= 1;
            return true;
        }
        let is_due = stayed >= self.rest();
        if is_due && !self.is_chosen {
            self.doublings = FULL_SPEED.min(self.doublings + STEPS_TO_DOUBLE.recip());
        }
        is_due
    }

    fn rate(&self) -> f64 {
        FIRST_RATE * self.doublings.exp2()
    }

    pub(super) fn caption(&self) -> String {
        let speed = match self.rate() {
            _ if self.doublings >= FULL_SPEED => "full speed".to_owned(),
            rate @ ..4.0 => format!("{} a step", duration(rate.recip())),
            rate => format!("{}/s", counted(rate.round(), "step")),
        };
        if self.is_paused { format!("paused ({speed})") } else { speed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(keys: &str) -> Pace {
        let mut pace = Pace::default();
        keys.chars().for_each(|key| pace.press(&Key::Char(key)));
        pace
    }

    #[test]
    fn left_alone_it_reaches_full_speed_within_a_quarter_of_a_minute() {
        let (mut pace, mut waited) = (after("x"), Duration::ZERO);
        while !pace.rest().is_zero() {
            waited += pace.rest();
            assert!(pace.releases(pace.rest()) && waited.as_secs() < 15);
        }
    }

    #[test]
    fn keys_hold_the_speed_and_grant_single_steps() {
        let mut slow = after("--+");
        assert!((0..100).all(|_| slow.releases(Duration::from_millis(400))));
        assert!(!slow.releases(Duration::from_millis(399)));
        let mut paused = after(" nn");
        let steps = [(); 3].map(|()| paused.releases(Duration::from_secs(100)));
        assert_eq!(steps, [true, true, false]);
        assert_eq!(after("n").caption(), "paused (5 steps/s)");
        assert_eq!(after(" e").caption(), "full speed");
        assert_eq!(after(&"-".repeat(99)).caption(), "3.20 s a step");
    }
}
