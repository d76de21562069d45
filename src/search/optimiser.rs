//! The loop over bounds: an incumbent and a proved bound close in on each other.
//!
//! The problem answers decision questions: is there a solution at least as good as a target? Or
//! its methods compete in a portfolio, which brings the optimiser what they find.

use std::fmt::Display;
use std::sync::Arc;

use num_integer::Integer;

use super::aims::Standing;
use super::lemmas::Lemmas;
use super::{Event, Meter, Method, Stop};
use crate::human::percent;

/// What an objective measures. The type must hold the difference of any two values.
pub(crate) trait Value: Integer + Copy + From<u8> + TryInto<i128> + Display {
    fn widened(self) -> i128 {
        self.try_into().unwrap_or(i128::MAX)
    }
}

impl<V: Integer + Copy + From<u8> + TryInto<i128> + Display> Value for V {}

/// How far the best value is from the bound, as a fraction of the best, or of 1 if that is 0.
pub(crate) fn gap(best: impl Value, bound: impl Value) -> f64 {
    best.widened().abs_diff(bound.widened()) as f64 / best.widened().unsigned_abs().max(1) as f64
}

/// The same for people.
pub(crate) fn gap_in_words(best: impl Value, bound: impl Value) -> String {
    format!("gap {}", percent(gap(best, bound)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Minimise,
    Maximise,
}

impl Sense {
    pub(crate) fn prefers<V: PartialOrd>(self, value: V, other: V) -> bool {
        if self == Self::Minimise { value < other } else { value > other }
    }
}

/// How the caller reads the values of an optimisation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Objective {
    pub(crate) sense: Sense,
    /// The decimals that a unit stands for.
    pub(crate) decimals: u32,
}

impl Objective {
    /// The number that the caller sees for so many units.
    pub(crate) fn number(self, units: f64) -> f64 {
        units / (0..self.decimals).map(|_| 10.0).product::<f64>()
    }
}

/// Which target a decision question has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The bound, which it may reach or tighten.
    Bound,
    /// Just past the incumbent.
    Incumbent,
    /// A quarter of the way from the bound. Refuting is the dear case, so after each refutation
    /// it asks for any improvement at all.
    Between,
}

/// What a problem has found out.
pub(crate) enum Finding<S, V, P> {
    Solution(S, V),
    /// No solution is better than this, for this reason.
    Bound(V, P),
}

/// An optimum: a solution has this value, and a proof shows that none is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proved<V>(V);

impl<V: Copy> Proved<V> {
    pub(crate) fn value(self) -> V {
        self.0
    }
}

/// Where an optimisation ended. Only an [`Optimiser`] builds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds<V> {
    best: V,
    bound: V,
    stop: Option<Stop>,
}

impl<V: Value> Bounds<V> {
    pub(crate) fn best(self) -> V {
        self.best
    }

    pub(crate) fn bound(self) -> V {
        self.bound
    }

    /// The limit that came before the two met. Without one, the method may still have given up.
    pub(crate) fn stop(self) -> Option<Stop> {
        self.stop
    }

    pub(crate) fn proved(self) -> Option<Proved<V>> {
        (self.best == self.bound).then_some(Proved(self.best))
    }
}

/// The best solution `S` so far, and the bound on its value `V` with the proof `P` of that.
#[derive(Clone)]
pub(crate) struct Optimiser<S, V, P = ()> {
    sense: Sense,
    incumbent: Option<(S, V)>,
    bound: V,
    proof: P,
    /// The one target, where the question is only whether that can be reached.
    fixed: Option<V>,
    /// No solution is worse, so a bound past this proves that there is none.
    worst: Option<V>,
    was_refuted: bool,
    pub(crate) lemmas: Lemmas,
    caption: Arc<dyn Fn(V, V) -> String + Send + Sync>,
}

impl<S, V: Value, P> Optimiser<S, V, P> {
    /// `proof` shows that no solution is better than `bound`.
    pub(crate) fn new(sense: Sense, bound: V, proof: P) -> Self {
        let caption = Arc::new(|best: V, bound: V| {
            format!("best {best}, bound {bound}, {}", gap_in_words(best, bound))
        });
        let (incumbent, fixed, worst) = (None, None, None);
        let lemmas = Lemmas::default();
        Self { sense, incumbent, bound, proof, fixed, worst, was_refuted: false, lemmas, caption }
    }

    /// With a target, it is settled as soon as that is reached or refuted.
    pub(crate) fn with_target(self, fixed: Option<V>) -> Self {
        Self { fixed, ..self }
    }

    /// For a problem that may have no solution, and has none worse than this.
    pub(crate) fn with_worst(self, worst: V) -> Self {
        Self { worst: Some(worst), ..self }
    }

    /// Sets the words in which the observer hears of the best value and the bound.
    pub(crate) fn with_caption(
        self,
        caption: impl Fn(V, V) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { caption: Arc::new(caption), ..self }
    }

    pub(crate) fn incumbent(&self) -> Option<&S> {
        self.incumbent.as_ref().map(|(solution, _)| solution)
    }

    pub(crate) fn best(&self) -> Option<V> {
        self.incumbent.as_ref().map(|&(_, value)| value)
    }

    pub(crate) fn bound(&self) -> V {
        self.bound
    }

    pub(crate) fn proof(&self) -> &P {
        &self.proof
    }

    fn beats(&self, value: V, other: V) -> bool {
        self.sense.prefers(value, other)
    }

    /// The value to ask for next, while it is not settled.
    pub(crate) fn target(&self, aim: Aim) -> V {
        let (None, Some(best)) = (self.fixed, self.best()) else {
            return self.fixed.or(self.worst.filter(|_| aim != Aim::Bound)).unwrap_or(self.bound);
        };
        let is_bold = aim == Aim::Between && !self.was_refuted;
        match self.sense {
            _ if aim == Aim::Bound => self.bound,
            Sense::Minimise if is_bold => self.bound + (best - self.bound) / V::from(4),
            Sense::Maximise if is_bold => self.bound - (self.bound - best) / V::from(4),
            Sense::Minimise => best - V::one(),
            Sense::Maximise => best + V::one(),
        }
    }

    /// The finding that no solution is as good as `target`.
    pub(crate) fn refutation(&self, target: V, proof: P) -> Finding<S, V, P> {
        match self.sense {
            Sense::Minimise => Finding::Bound(target + V::one(), proof),
            Sense::Maximise => Finding::Bound(target - V::one(), proof),
        }
    }

    /// The finding that nothing beats the incumbent, or without one that there is no solution.
    pub(crate) fn exhaustion(&self, proof: P) -> Finding<S, V, P> {
        self.refutation(self.target(Aim::Incumbent), proof)
    }

    pub(crate) fn is_settled(&self) -> bool {
        let target = self.fixed.unwrap_or(self.bound);
        self.fixed.or(self.worst).is_some_and(|worst| self.beats(worst, self.bound))
            || self.best().is_some_and(|best| !self.beats(target, best))
    }

    /// Keeps a better solution or a tighter bound, and says whether it was one.
    pub(crate) fn keep(&mut self, finding: Finding<S, V, P>) -> bool {
        match finding {
            Finding::Solution(solution, value)
                if self.best().is_none_or(|best| self.beats(value, best)) =>
            {
                (self.incumbent, self.was_refuted) = (Some((solution, value)), false);
            }
            Finding::Bound(bound, proof) if self.beats(self.bound, bound) => {
                (self.bound, self.proof, self.was_refuted) = (bound, proof, true);
            }
            _ => return false,
        }
        true
    }

    /// The same, and tells the observer.
    pub(crate) fn accept(&mut self, finding: Finding<S, V, P>, meter: &Meter<'_>) {
        if self.keep(finding)
            && let Some(best) = self.best()
        {
            meter.search.tell(Event::Bounds(&(self.caption)(best, self.bound)));
        }
    }

    /// Shows the incumbent to the caller, as `present` puts it. It fails once that has had enough.
    pub(crate) fn review<T: Send + 'static>(
        &self,
        method: Method,
        present: impl Fn(&S) -> T,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let (Some((solution, best)), None) = (&self.incumbent, self.fixed) else { return Ok(()) };
        meter.review(Standing {
            solution: &|| Box::new(present(solution)),
            method,
            sense: Some(self.sense),
            best: best.widened(),
            bound: Some(self.bound.widened()),
        })
    }

    /// Accepts what a copy has found out.
    pub(super) fn merge(&mut self, copy: Self, meter: &Meter<'_>) {
        copy.lemmas.publish();
        if let Some((solution, value)) = copy.incumbent {
            self.accept(Finding::Solution(solution, value), meter);
        }
        self.accept(Finding::Bound(copy.bound, copy.proof), meter);
    }

    /// Asks until it is settled, or the problem has nothing to say. `ask` takes its questions from
    /// [`target`](Self::target), and sees every state but a settled one.
    pub(crate) fn run<E>(
        &mut self,
        meter: &mut Meter<'_>,
        mut ask: impl FnMut(&Self, &mut Meter<'_>) -> Result<Option<Finding<S, V, P>>, E>,
    ) -> Result<(), E> {
        while !self.is_settled()
            && let Some(finding) = ask(self, meter)?
        {
            self.accept(finding, meter);
        }
        Ok(())
    }

    /// The incumbent with its bounds, and the proof of the bound. `stop` is what cut the run.
    pub(crate) fn finish(self, stop: Option<Stop>) -> (Option<(S, Bounds<V>)>, P) {
        let (bound, stop) = (self.bound, stop.filter(|_| !self.is_settled()));
        let bounded = |(solution, best)| (solution, Bounds { best, bound, stop });
        (self.incumbent.map(bounded), self.proof)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::search::{Observer, Search};

    #[derive(Default)]
    struct Captions(Mutex<Vec<String>>);

    impl Observer for Captions {
        fn notice(&self, event: Event<'_>) {
            if let Event::Bounds(caption) = event {
                self.0.lock().unwrap().push(caption.to_owned());
            }
        }
    }

    /// Optimises over a few numbers, always answering with the worst one that will do.
    fn optimise(sense: Sense, aim: Aim, mut questions: u32, search: &Search) -> Bounds<i64> {
        let sign = if sense == Sense::Minimise { 1 } else { -1 };
        let values = [40, 12, -7].map(|value| sign * value);
        let (mut optimiser, meter) =
            (Optimiser::new(sense, -sign * 9, ()), &mut Meter::new(search));
        optimiser.accept(Finding::Solution((), values[0]), meter);
        let asked = optimiser.run(meter, |optimiser, _| {
            let Some(left) = questions.checked_sub(1) else { return Ok(None) };
            let target = optimiser.target(aim);
            questions = left;
            Ok(Some(match values.iter().find(|&&value| sign * value <= sign * target) {
                Some(&value) => Finding::Solution((), value),
                None => optimiser.refutation(target, ()),
            }))
        });
        optimiser.finish(asked.err()).0.unwrap().1
    }

    #[test]
    fn every_aim_reaches_the_optimum_in_either_sense() {
        for aim in [Aim::Bound, Aim::Incumbent, Aim::Between] {
            for (sense, optimum) in [(Sense::Minimise, -7), (Sense::Maximise, 7)] {
                let proved = optimise(sense, aim, 3, &Search::new()).proved();
                assert_eq!(proved.map(Proved::value), Some(optimum), "{aim:?}");
            }
        }
    }

    #[test]
    fn a_search_that_gives_up_without_a_stop_has_proved_nothing() {
        let bounds = optimise(Sense::Minimise, Aim::Incumbent, 2, &Search::new());
        assert_eq!((bounds.best(), bounds.bound()), (-7, -9));
        assert_eq!((bounds.stop(), bounds.proved()), (None, None));
    }

    #[test]
    fn the_observer_hears_of_each_incumbent_and_bound() {
        let captions = Arc::new(Captions::default());
        optimise(
            Sense::Maximise,
            Aim::Incumbent,
            3,
            &Search::new().observed(Some(captions.clone())),
        );
        let heard = [
            "best -40, bound 9, gap 123%",
            "best -12, bound 9, gap 175%",
            "best 7, bound 9, gap 29%",
            "best 7, bound 7, gap 0%",
        ];
        assert_eq!(*captions.0.lock().unwrap(), heard);
    }
}
